"""What sort of sentence this is. None of it needs every word to be known."""

from collections.abc import Iterator
from itertools import groupby, pairwise

from ...consent.candidate import Refusal, Scope
from .tokens import (
    ASIDES,
    CONTENT,
    NAMES,
    OPERATIONS,
    Role,
    Tokens,
    operates,
    roles_of,
    values_of,
)

_SUBJECTS = NAMES | {Role.KIND}
_ACTS = frozenset({Role.POWER, Role.OPENING, Role.LOCKING, Role.COMMAND})
_SETTINGS = OPERATIONS - {Role.NUMBER, Role.DEGREE} | {Role.UNIT}
_ASKING = frozenset({Role.QUESTION, Role.INQUIRY, Role.STATUS})
_AFTER_CANCEL = ASIDES | {Role.QUESTION_MARK, Role.CORRECTION, Role.FINAL, Role.LINK}
_LAST_HOUR = 12
_FULL = 100


def is_question(tokens: Tokens) -> bool:
    """Return whether it asks or tells how things are, and so requests nothing."""
    roles = roles_of(tokens)
    if roles & _ASKING:
        return True
    if Role.STATEMENT in roles:
        return Role.ENSURE not in roles
    if roles & {Role.WISH, Role.ENSURE}:
        return False
    if Role.PARTICIPLE in roles:
        return True
    first = next((token for token in tokens if not token.only(ASIDES)), None)
    is_order = first is not None and Role.VERB in first
    return Role.QUESTION_MARK in roles and not is_order


def is_about_home(tokens: Tokens) -> bool:
    """Return whether it asks for, or tells of, a change or a state in the home."""
    if roles_of(tokens) & _SUBJECTS and any(
        Role.VERB in token and token.among(_ACTS - {Role.COMMAND}) for token in tokens
    ):
        return True
    return _claims_success(tokens) or any(map(_is_homely, _known_runs(tokens)))


def names_part_of_home(tokens: Tokens) -> bool:
    """Return whether it names an entity or a place, and not the whole home."""
    return (
        bool(roles_of(tokens) & (NAMES | {Role.CALLED}))
        and Scope.HOME not in values_of(tokens, Role.SCOPE)
        and Role.EXCEPT not in roles_of(tokens)
    )


def refusal(tokens: Tokens) -> Refusal | None:
    """Return why a request about the home must not be carried out."""
    roles = roles_of(tokens)
    is_request = is_about_home(tokens) or (
        Role.UNKNOWN not in roles and bool(roles & (_SETTINGS | {Role.VERB}))
    )
    is_errand = Role.MENTION in roles
    if (is_request or is_errand) and _is_retracted(tokens):
        return Refusal.RETRACTED
    if not is_request or _is_plain_question(tokens):
        return None
    if Role.NEGATION in roles and roles & (OPERATIONS | {Role.VERB}):
        return Refusal.NEGATED
    if _has_time(tokens) and (is_about_home(tokens) or not is_errand):
        return Refusal.SCHEDULED
    return None


def _is_plain_question(tokens: Tokens) -> bool:
    """Tell "is it on" from "if it is dark, turn it on", which also has a statement."""
    roles = roles_of(tokens)
    is_order = any(Role.VERB in t and Role.PARTICIPLE not in t for t in tokens)
    return bool(roles & _ASKING) or (
        is_question(tokens) and not (is_order and roles & {Role.LATER, Role.NEGATION})
    )


def _known_runs(tokens: Tokens) -> Iterator[Tokens]:
    for is_unknown, run in groupby(tokens, lambda token: Role.UNKNOWN in token):
        if not is_unknown:
            yield list(run)


def _is_homely(run: Tokens) -> bool:
    roles = roles_of(run)
    has_verb = bool(roles & {Role.VERB, Role.STATEMENT, Role.QUESTION})
    # "Sheds light on the matter" has no verb of ours, and "on" does not end it.
    acts = any(
        token.among(_ACTS) and (has_verb or Role.PREPOSITION not in token) for token in run
    ) or any(
        left.among(_SUBJECTS) and Role.POWER in right and Role.LINK not in after
        for left, right, after in zip(run, run[1:], [*run[2:], run[-1]], strict=False)
    )
    sets = bool(roles & _SETTINGS - _ACTS)
    if roles & NAMES:
        return acts or sets or (has_verb and bool(roles & {Role.THING, Role.ASPECT}))
    if Role.KIND in roles:
        return (
            acts
            or Role.DIRECTION in roles
            or (sets and bool(roles & {Role.VERB, Role.WISH, Role.UNIT}))
            or roles >= {Role.VERB, Role.NEGATION}
            or _states_setting(run)
        )
    if roles & {Role.PRONOUN, Role.ALL, Role.SCOPE, Role.ASPECT} and Role.VERB in roles:
        return acts or sets
    return Role.STATEMENT in roles and _ends_in_state(run)


def _states_setting(run: Tokens) -> bool:
    """Find "the lights are blue", and not "blue light is"."""
    words = [token for token in run if not token.only(ASIDES)]
    return any(Role.STATEMENT in left and right.among(_SETTINGS) for left, right in pairwise(words))


def _ends_in_state(run: Tokens) -> bool:
    """Find "it is off now" and 「消しました」."""
    states = [at for at, token in enumerate(run) if token.among(_ACTS - {Role.COMMAND})]
    return bool(states) and Role.PAUSE in roles_of(run[states[-1] :][:3])


def _claims_success(tokens: Tokens) -> bool:
    sentences = groupby(tokens, lambda token: Role.PAUSE in token)
    return any(
        Role.CLAIM in roles and Role.UNKNOWN not in roles
        for roles in (roles_of(sentence) for _, sentence in sentences)
    )


def _is_retracted(tokens: Tokens) -> bool:
    """Return whether a request is followed by a cancel phrase and nothing more."""
    end = len(tokens)
    while end and (Role.CANCEL in tokens[end - 1] or tokens[end - 1].only(_AFTER_CANCEL)):
        end -= 1
    request, tail = tokens[:end], tokens[end:]
    cancels = [token for token in tail if Role.CANCEL in token]
    if not cancels:
        return False
    # A single "stop" may be the request: "make the music stop".
    is_command = len(cancels) == 1 and cancels[0].among(CONTENT)
    return operates(request) or not is_command


def _has_time(tokens: Tokens) -> bool:
    if Role.LATER in roles_of(tokens):
        return True
    for at, (left, right) in enumerate(pairwise(tokens)):
        if Role.SECONDS in right and (Role.NUMBER in left or Role.LEVEL in left):
            return True
        if Role.AT in left and Role.NUMBER in right and _is_hour(tokens, at + 1):
            return True
    return False


def _is_hour(tokens: Tokens, at: int) -> bool:
    """Tell "off at nine" from "set the lights at 40"."""
    following = roles_of(tokens[at + 1 : at + 2])
    if Role.UNIT in following:
        return False
    if Role.NUMBER in following or operates([*tokens[:at], *tokens[at + 1 :]]):
        return True
    number = float(tokens[at].meaning[Role.NUMBER])
    return Role.ASPECT not in roles_of(tokens) and not _LAST_HOUR < number <= _FULL
