"""What sort of sentence this is. None of it needs every word to be known."""

from collections.abc import Iterator
from itertools import groupby, pairwise, zip_longest

from ...consent.candidate import Refusal, Scope
from .tokens import (
    ASIDES,
    CONTENT,
    NAMES,
    OPERATIONS,
    Role,
    Token,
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
_STATES = _ACTS - {Role.COMMAND}
_AFTER_STATE = ASIDES | {Role.STATEMENT, Role.FINAL, Role.VERB, Role.TO, Role.LINK, Role.ARTICLE}
_ENDS_STATE = frozenset({Role.PAUSE, Role.AND, Role.CANCEL})
_IDLE = frozenset({Role.FILLER, Role.REMARK, Role.HESITATION, Role.PAUSE, Role.QUESTION_MARK})
_BEFORE_ORDER = frozenset({Role.PAUSE, Role.REMARK, Role.WISH})
_LAST_HOUR = 12
_FULL = 100


def is_question(tokens: Tokens) -> bool:
    """Return whether anything in it asks or tells how things are."""
    roles = roles_of(tokens)
    if roles & _ASKING:
        return True
    if Role.STATEMENT in roles:
        return Role.ENSURE not in roles
    if roles & {Role.WISH, Role.ENSURE}:
        return False
    if Role.PARTICIPLE in roles:
        return Role.QUESTION_MARK in roles or not gives_order(tokens)  # "Get it turned off".
    return Role.QUESTION_MARK in roles and not gives_order(tokens)


def only_asks(tokens: Tokens) -> bool:
    """Return whether it is a question or a report, with no room for a wish."""
    roles = roles_of(tokens)
    if not roles & (_ASKING | {Role.QUESTION_MARK, Role.FINAL}) and any(map(is_bare_verb, tokens)):
        return False  # "The light is poor so turn it up".
    is_marked = roles & (_ACTS | {Role.QUESTION_MARK, Role.FINAL, Role.PARTICIPLE})
    if not is_marked and roles_of(tokens[:1]) & {Role.REMARK, Role.ASIDE}:
        return False  # "I can't see what I am cooking".
    is_pointed = roles & (_ASKING | _ACTS | {Role.QUESTION_MARK, Role.PARTICIPLE, Role.VERB})
    return bool(is_pointed) and is_question(tokens) and not gives_order(tokens)


def gives_order(tokens: Tokens) -> bool:
    """Return whether a sentence opens on a bare verb or closes on a wish."""
    words = [token for token in tokens if not token.only(_IDLE)]
    if not words or (words[0].among(_ASKING) and Role.FINAL not in words[0]):
        return False
    if Role.FINAL in words[-1] and Role.WISH in words[-1]:
        return not roles_of(words[-3:]) & (_ASKING | {Role.STATEMENT})
    openers = [words[0], *(b for a, b in pairwise(tokens) if a.among(_BEFORE_ORDER))]
    is_head_last = Role.FINAL in roles_of(tokens)
    return not is_head_last and any(map(is_bare_verb, openers))


def is_bare_verb(token: Token) -> bool:
    """Return whether it is a verb in the form that gives an order."""
    return Role.VERB in token and Role.PARTICIPLE not in token


def is_about_home(tokens: Tokens) -> bool:
    """Return whether it asks for, or tells of, a change or a state in the home."""
    if roles_of(tokens) & _SUBJECTS and any(
        Role.VERB in token and token.among(_STATES) for token in tokens
    ):
        return True
    if any(_is_switching(left, right) for left, right in pairwise(tokens)):
        return True
    return _claims_success(tokens) or any(map(_is_homely, _known_runs(tokens)))


def names_part_of_home(tokens: Tokens) -> bool:
    """Return whether it names an entity or a place, and not the whole home."""
    return (
        bool(roles_of(tokens) & (NAMES | {Role.CALLED}))
        and Scope.HOME not in values_of(tokens, Role.SCOPE)
        and Role.EXCEPT not in roles_of(tokens)
    )


def is_deferred(tokens: Tokens) -> bool:
    """Return whether it has a verb of ours, and a time or a condition."""
    return any(map(is_bare_verb, tokens)) and _has_time(tokens)


def refusal(tokens: Tokens) -> Refusal | None:
    """Return why a request about the home must not be carried out."""
    roles = roles_of(tokens)
    is_request = is_about_home(tokens) or (
        Role.UNKNOWN not in roles and bool(roles & (_SETTINGS | {Role.VERB}))
    )
    is_errand = Role.MENTION in roles
    if _is_retracted(tokens, is_request=is_request or is_errand):
        return Refusal.RETRACTED
    if not (is_request or _forbids(tokens)) or _is_plain_question(tokens):
        return None
    if Role.NEGATION in roles and roles & (OPERATIONS | {Role.VERB}):
        return Refusal.NEGATED
    if _has_time(tokens) and (is_about_home(tokens) or not is_errand):
        return Refusal.SCHEDULED
    return None


def _forbids(tokens: Tokens) -> bool:
    """Find "don't make the kitchen cosy", where what is not to be done is an unknown word."""
    return bool(roles_of(tokens) & _SUBJECTS) and any(
        is_bare_verb(right) and (Role.NEGATION in left or Role.NEGATION in right)
        for left, right in pairwise(tokens)
    )


def _is_plain_question(tokens: Tokens) -> bool:
    """Tell "is it on" from "if it is dark turn it on", which also has a statement."""
    roles = roles_of(tokens)
    if roles & _ASKING:
        return not gives_order(tokens)
    is_qualified = roles & {Role.LATER, Role.NEGATION} and any(map(is_bare_verb, tokens))
    return is_question(tokens) and not is_qualified


def _is_switching(left: Token, right: Token) -> bool:
    """Find "turned off" and "everything off", whatever follows."""
    is_done = Role.VERB in left and Role.PARTICIPLE in left
    is_plain = Role.POWER in right and Role.NEEDS_NOUN not in right
    return is_plain and (is_done or (Role.ALL in left and Role.PREPOSITION not in right))


def _known_runs(tokens: Tokens) -> Iterator[Tokens]:
    """Yield each stretch of known words, with the unknown one that ends it."""
    run: list[Token] = []
    for token in tokens:
        run.append(token)
        if Role.UNKNOWN in token:
            yield run
            run = []
    yield run


def _is_homely(run: Tokens) -> bool:
    roles = roles_of(run)
    has_verb = bool(roles & {Role.VERB, Role.STATEMENT, Role.QUESTION})
    # "Sheds light on the matter" has no verb of ours, and "on" does not end it.
    acts = _ends_in_state(run) or any(
        token.among(_ACTS) and (has_verb or Role.PREPOSITION not in token) for token in run
    )
    sets = bool(roles & _SETTINGS - _ACTS)
    if roles & NAMES:
        return acts or sets or (has_verb and bool(roles & {Role.THING, Role.ASPECT}))
    if Role.KIND in roles:
        return (
            acts
            or (sets and bool(roles & {Role.VERB, Role.PARTICIPLE, Role.WISH, Role.UNIT}))
            or roles >= {Role.VERB, Role.NEGATION}
            or _states_setting(run)
        )
    if roles >= {Role.ASPECT, Role.VERB}:
        return acts or sets
    if roles & {Role.PRONOUN, Role.ALL, Role.SCOPE} and Role.VERB in roles:
        return _ends_in_state(run) or bool(roles & {Role.COLOR, Role.UNIT})
    return Role.STATEMENT in roles and _ends_in_state(run)


def _states_setting(run: Tokens) -> bool:
    """Find "the lights are blue" and "lights dimmer", and not "blue light is"."""
    words = [t for t in run if not t.only(_AFTER_STATE | {Role.SLIGHT})]
    return any(Role.KIND in left and right.among(_SETTINGS) for left, right in pairwise(words))


def _ends_in_state(run: Tokens) -> bool:
    """Find "it is off now" and 「消しました」, and not "it is open on Sundays"."""
    words = [token for token in run if not token.only(_AFTER_STATE) or Role.PAUSE in token]
    return any(
        token.among(_STATES)
        and Role.NEEDS_NOUN not in token
        and (after is None or after.among(_ENDS_STATE))
        for token, after in zip_longest(words, words[1:])
    )


def _claims_success(tokens: Tokens) -> bool:
    if roles_of(tokens) >= {Role.MENTION, Role.PARTICIPLE}:
        return True
    sentences = groupby(tokens, lambda token: Role.PAUSE in token)
    return any(
        Role.CLAIM in roles and Role.UNKNOWN not in roles
        for roles in (roles_of(sentence) for _, sentence in sentences)
    )


def _is_retracted(tokens: Tokens, *, is_request: bool) -> bool:
    """Return whether a request is followed by a cancel phrase and nothing more."""
    end = len(tokens)
    while end and (Role.CANCEL in tokens[end - 1] or tokens[end - 1].only(_AFTER_CANCEL)):
        end -= 1
    request, tail = tokens[:end], tokens[end:]
    cancels = [token for token in tail if Role.CANCEL in token]
    if not cancels:
        return False
    if not is_request:
        # "Stop" and "no" also end other sentences: "where is the bus stop".
        at = tail.index(cancels[-1])
        is_apart = bool(roles_of(tail[:at]) & {Role.PAUSE, Role.CORRECTION})
        is_tag = Role.QUESTION_MARK in roles_of(tail[at:])
        return Role.RETRACTION in roles_of(cancels) or (is_apart and not is_tag)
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
