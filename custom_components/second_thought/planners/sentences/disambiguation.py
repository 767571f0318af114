"""Settle the words whose meaning depends on the rest."""

from ...consent.candidate import Kind
from .remarks import without_remarks
from .tokens import (
    ASIDES,
    NAMES,
    OPERATIONS,
    PLACES,
    TARGETS,
    Role,
    Token,
    Tokens,
    operates,
    roles_of,
    values_of,
)

_NOUNS = frozenset({Role.KIND, Role.THING})
_DESCRIBED = _NOUNS | {Role.ASPECT, Role.COLOR, Role.TO}
_NEEDS = {Role.NEEDS_NOUN: _NOUNS, Role.NEEDS_COLOR: frozenset({Role.COLOR, Role.KELVIN})}
_AMOUNTS = frozenset({Role.UNIT, Role.LEVEL})
_OLD_VALUES = frozenset({Role.COLOR, Role.KELVIN, Role.NUMBER, Role.LEVEL, Role.UNIT})


def disambiguate(tokens: Tokens, *, head_last: bool) -> list[Token]:
    """Return the request's tokens, without remarks and each with one meaning."""
    # Read backwards, a marker that follows its phrase is one that precedes it.
    step = -1 if head_last else 1
    kept = _without_old_values(without_remarks(tokens, head_last=head_last)[::step])[::step]
    kept = _without_old_color(kept, head_last=head_last)
    return [_in_context(kept, at) for at in range(len(kept))]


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


def _without_old_color(tokens: Tokens, *, head_last: bool) -> list[Token]:
    """Drop "white" in "change the white light to blue"."""
    colors = [at for at, token in enumerate(tokens) if Role.COLOR in token]
    if len(colors) == 2 and not roles_of(tokens) & {Role.AND, Role.CORRECTION}:
        old, new = colors
        marker = tokens[new + 1 : new + 3] if head_last else tokens[old + 2 : new]
        if Role.KIND in tokens[old + 1] and Role.TO in roles_of(marker):
            return [*tokens[:old], *tokens[old + 1 :]]
    return list(tokens)


def _in_context(tokens: Tokens, at: int) -> Token:
    token = tokens[at]
    if Role.UNWANTED in token and _is_only_light([*tokens[:at], *tokens[at + 1 :]]):
        return token.read_as({Role.POWER: "off", Role.FINAL: ""})
    is_definite = at and tokens[at - 1].meaning.get(Role.ARTICLE) == "the"
    if is_definite and _describes(token, tokens[at + 1 : at + 2]):
        return token.read_as({Role.UNKNOWN: ""})
    if Role.ASIDE in token and Role.STATEMENT not in token:
        return token.read_as({Role.UNKNOWN: ""})
    if Role.CALLED in token and _asks_for_object(tokens, at):
        return token.read_as({Role.UNKNOWN: ""})
    if Role.WANTED in token and _is_only_light(tokens):
        # A little light is more than there is.
        change = {Role.DIRECTION: "up"} if Role.SLIGHT in roles_of(tokens) else {Role.POWER: "on"}
        return token.read_as({**token.meaning, **change})
    if Role.IMPLIES in token and roles_of(tokens) & _NOUNS and not _changes(tokens):
        return token.read_as({**token.meaning, Role.POWER: token.meaning[Role.IMPLIES]})
    if Role.POSITIVE in token and at and tokens[at - 1].among(_AMOUNTS):
        return token.read_as({Role.ASPECT: token.meaning[Role.ASPECT]})
    if any(role in token and not roles_of(tokens) & needs for role, needs in _NEEDS.items()):
        return token.read_as({Role.UNKNOWN: ""})
    if Role.ATTRIBUTIVE in token:
        return _adjective_in_context(token, tokens[at + 1 : at + 2])
    if Role.CONTRAST in token and operates(tokens[:at]) and _is_bare_name(tokens[at:]):
        return token.read_as({Role.EXCEPT: ""})
    if Role.PREPOSITION in token and _is_preposition(tokens, at):
        return token.read_as({Role.LINK: ""})
    return token


def _adjective_in_context(token: Token, following: Tokens) -> Token:
    roles = roles_of(following)
    if Role.COLOR in roles and "up" in token.meaning.values():
        return token.read_as({Role.LINK: ""})  # 「明るい緑」 is a shade.
    if roles & _DESCRIBED:
        return token
    return token.read_as({Role.REMARK: token.meaning[Role.ATTRIBUTIVE]})


def _asks_for_object(tokens: Tokens, at: int) -> bool:
    """Find "get a red lamp" and 「電球が欲しい」, which ask for the object."""
    roles = roles_of(tokens)
    is_any = "any" in values_of(tokens[max(0, at - 2) : at], Role.ARTICLE)
    return Role.POWER not in roles and (is_any or Role.WANTED in roles)


def _describes(token: Token, following: Tokens) -> bool:
    """Find the name of something unknown in "the back lights" and "the blue room"."""
    if token.only(frozenset({Role.FILLER, Role.SLIGHT, Role.ALSO})):
        return True
    return token.among(OPERATIONS) and Role.SCOPE in roles_of(following)


def _is_only_light(words: Tokens) -> bool:
    """Tell "I don't need the light" from "I don't need the light off"."""
    return values_of(words, Role.KIND) == {Kind.LIGHT} and not roles_of(words) & (
        OPERATIONS | {Role.VERB, Role.UNKNOWN, Role.ASPECT, Role.ALL}
    )


def _changes(words: Tokens) -> bool:
    return operates(words) or bool(roles_of(words) & {Role.ASPECT, Role.TO})


def _is_bare_name(tokens: Tokens) -> bool:
    roles = roles_of(tokens)
    return bool(roles & NAMES) and not roles & (OPERATIONS | {Role.VERB})


def _is_preposition(tokens: Tokens, at: int) -> bool:
    before, after = tokens[:at], tokens[at + 1 :]
    if before and Role.VERB in before[-1] and not before[-1].among(OPERATIONS):
        return False
    following = next((t for t in after if not t.only(ASIDES | {Role.LINK, Role.ARTICLE})), None)
    if following is None or not following.among(TARGETS | {Role.UNKNOWN}):
        return False
    if Role.PAUSE in after[0]:
        return False
    clause = [*_until_and(before[::-1]), *_until_and(after)]
    if operates(clause):
        return True
    roles = roles_of(clause)
    if roles & {Role.VERB, Role.WISH}:
        return Role.FLOOR in following and operates(before)
    return Role.FLOOR in following or (following.among(PLACES) and not roles & _NOUNS)


def _until_and(tokens: Tokens) -> Tokens:
    breaks = {Role.AND, Role.CORRECTION, Role.PAUSE}
    ends = (at for at, token in enumerate(tokens) if breaks & token.meaning.keys())
    return tokens[: next(ends, len(tokens))]
