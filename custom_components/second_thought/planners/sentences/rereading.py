"""Settle the words whose meaning depends on the rest, and drop what is only a reason."""

from ...consent.candidate import Kind
from .tokens import (
    ASIDES,
    CONTENT,
    NAMES,
    OPERATIONS,
    TARGETS,
    Role,
    Token,
    Tokens,
    aims,
    operates,
    roles_of,
    values_of,
)

_NOT_IN_REASON = NAMES | {
    Role.POWER,
    Role.COLOR,
    Role.NUMBER,
    Role.LATER,
    Role.EXCEPT,
    Role.CANCEL,
    Role.CORRECTION,
}
_OLD_VALUES = frozenset({Role.COLOR, Role.KELVIN, Role.NUMBER, Role.LEVEL, Role.UNIT})


def reread(tokens: Tokens, *, head_last: bool) -> list[Token]:
    """Return the tokens that the request rests on."""
    # Read backwards, a marker that follows its phrase is one that precedes it.
    step = -1 if head_last else 1
    kept = _without_old_values(_without_reason(tokens[::step]))[::step]
    return [_settled(kept, at) for at in range(len(kept))]


def _without_reason(tokens: Tokens) -> Tokens:
    """Drop "because I am reading", unless it could change what is asked."""
    for at, token in enumerate(tokens):
        if Role.BECAUSE in token:
            request, reason = tokens[:at], tokens[at + 1 :]
            roles = roles_of(reason)
            if operates(request) and not roles & _NOT_IN_REASON:
                if aims(request) or not aims(reason):
                    return request
            break
    return tokens


def _without_old_values(tokens: Tokens) -> list[Token]:
    """Drop "from blue" in "from blue to red"."""
    if not roles_of(tokens) >= {Role.FROM, Role.TO}:
        return list(tokens)
    kept, dropping = [], False
    for token in tokens:
        if not (dropping and token.among(_OLD_VALUES)):
            kept.append(token)
            dropping = Role.FROM in token
    return kept


def _settled(tokens: Tokens, at: int) -> Token:
    token = tokens[at]
    if Role.UNWANTED in token and _wants_dark([*tokens[:at], *tokens[at + 1 :]]):
        return token.read_as({Role.POWER: "off", Role.FINAL: ""})
    if Role.CONTRAST in token and operates(tokens[:at]) and _is_bare_name(tokens[at:]):
        return token.read_as({Role.EXCEPT: ""})
    if Role.PREPOSITION in token and _is_preposition(tokens, at):
        return token.read_as({Role.LINK: ""})
    return token


def _wants_dark(rest: Tokens) -> bool:
    """Tell "I don't need the light" from "I don't need the light off"."""
    return values_of(rest, Role.KIND) == {Kind.LIGHT} and not roles_of(rest) & (
        OPERATIONS | {Role.VERB, Role.UNKNOWN, Role.ASPECT, Role.ALL}
    )


def _is_bare_name(tokens: Tokens) -> bool:
    roles = roles_of(tokens)
    return bool(roles & NAMES) and not roles & (OPERATIONS | {Role.VERB})


def _is_preposition(tokens: Tokens, at: int) -> bool:
    before, after = tokens[:at], tokens[at + 1 :]
    if before and Role.VERB in before[-1] and not before[-1].among(OPERATIONS):
        return False
    following = next((t for t in after if not t.only(ASIDES | {Role.LINK})), None)
    if following is None or not following.among(TARGETS | {Role.UNKNOWN}):
        return False
    if Role.PAUSE in after[0]:
        return False
    clause = [*_until_and(before[::-1]), *_until_and(after)]
    return operates(clause) or (
        Role.FLOOR in following and bool(roles_of(clause) & CONTENT) and operates(before)
    )


def _until_and(tokens: Tokens) -> Tokens:
    breaks = {Role.AND, Role.CORRECTION, Role.PAUSE}
    ends = (at for at, token in enumerate(tokens) if breaks & token.meaning.keys())
    return tokens[: next(ends, len(tokens))]
