"""Tell talk about the home from general talk. None of this needs every word to be known.

A model's answer that is about the home is not spoken, as it may claim to have acted. Each rule
has an example on either side, and a table in tests/sentences/test_rules.py.
"""

from collections.abc import Iterator
from itertools import groupby, pairwise, zip_longest

from ...consent.candidate import Scope
from .sentence_type import ACTS, STATES
from .tokens import ASIDES, NAMES, OPERATIONS, Role, Token, Tokens, roles_of, values_of

DEVICES_AND_PLACES = NAMES | {Role.KIND}
# A number or "more" alone says too little to be a setting.
SETTINGS = OPERATIONS - {Role.NUMBER, Role.DEGREE} | {Role.UNIT}

_AROUND_STATE = ASIDES | {Role.STATEMENT, Role.FINAL, Role.VERB, Role.TO, Role.LINK, Role.ARTICLE}
_ENDS_CLAUSE = frozenset({Role.PAUSE, Role.AND, Role.CANCEL})


def is_about_home(tokens: Tokens) -> bool:
    """Return whether it asks for, or tells of, a change or a state in the home.

    Yes: "I've turned it off". No: "what is the speed of light".
    """
    return (
        _switches_device(tokens)
        or any(_is_switching(left, right) for left, right in pairwise(tokens))
        or _claims_success(tokens)
        or any(map(_phrase_is_about_home, _known_phrases(tokens)))
    )


def names_part_of_home(tokens: Tokens) -> bool:
    """Return whether it names an entity or a place, and not the whole home.

    Yes: "make the study cosy". No: "make it cosy everywhere except the study".
    """
    roles = roles_of(tokens)
    is_wide = Scope.HOME in values_of(tokens, Role.SCOPE) or Role.EXCEPT in roles
    return bool(roles & (NAMES | {Role.CALLED})) and not is_wide


def _switches_device(tokens: Tokens) -> bool:
    """Return whether it has a switching verb and a device or place, however far apart.

    Yes: "turn off the wobbly lamp". No: "turn off the motorway".
    """
    has_verb = any(Role.VERB in token and token.among(STATES) for token in tokens)
    return has_verb and bool(roles_of(tokens) & DEVICES_AND_PLACES)


def _is_switching(left: Token, right: Token) -> bool:
    """Return whether two words tell of switching, whatever follows.

    Yes: "turned off", "everything off". No: "turned out", "everything on (the menu)".
    """
    if Role.POWER not in right or Role.NEEDS_NOUN in right:
        return False
    is_done = Role.VERB in left and Role.PARTICIPLE in left
    return is_done or (Role.ALL in left and Role.PREPOSITION not in right)


def _claims_success(tokens: Tokens) -> bool:
    """Return whether it says that a job is done.

    Yes: "all done!", "added it to the list". No: "the cake is done".
    """
    if roles_of(tokens) >= {Role.MENTION, Role.PARTICIPLE}:
        return True
    clauses = (roles_of(each) for _, each in groupby(tokens, lambda token: Role.PAUSE in token))
    return any(Role.CLAIM in roles and Role.UNKNOWN not in roles for roles in clauses)


def _known_phrases(tokens: Tokens) -> Iterator[Tokens]:
    """Yield each run of known words, with the unknown one that ends it."""
    phrase: list[Token] = []
    for token in tokens:
        phrase.append(token)
        if Role.UNKNOWN in token:
            yield phrase
            phrase = []
    yield phrase


def _phrase_is_about_home(phrase: Tokens) -> bool:
    """Judge one phrase. The vaguer its subject, the more it must say about it."""
    roles = roles_of(phrase)
    if roles & NAMES:
        return _acts(phrase) or _sets(phrase) or _is_sentence_about_device(phrase)
    if Role.KIND in roles:
        return _acts(phrase) or _changes_kind(phrase) or _states_setting(phrase)
    if roles >= {Role.ASPECT, Role.VERB}:
        return _acts(phrase) or _sets(phrase)
    if roles & {Role.PRONOUN, Role.ALL, Role.SCOPE} and Role.VERB in roles:
        return _ends_in_state(phrase) or bool(roles & {Role.COLOR, Role.UNIT})
    return Role.STATEMENT in roles and _ends_in_state(phrase)


def _has_predicate(phrase: Tokens) -> bool:
    return bool(roles_of(phrase) & {Role.VERB, Role.STATEMENT, Role.QUESTION})


def _acts(phrase: Tokens) -> bool:
    """Return whether the phrase switches or commands something.

    Yes: "light on". No: "(sheds) light on the matter".
    """
    return _ends_in_state(phrase) or any(
        token.among(ACTS) and (Role.PREPOSITION not in token or _has_predicate(phrase))
        for token in phrase
    )


def _sets(phrase: Tokens) -> bool:
    """Return whether the phrase has a value to set. Yes: "kitchen blue". No: "kitchen 2"."""
    return bool(roles_of(phrase) & (SETTINGS - ACTS))


def _is_sentence_about_device(phrase: Tokens) -> bool:
    """Return whether the phrase says something of a named device or an aspect.

    Yes: "the desk lamp is (lovely)". No: "the kitchen is (spotless)".
    """
    return _has_predicate(phrase) and bool(roles_of(phrase) & {Role.THING, Role.ASPECT})


def _changes_kind(phrase: Tokens) -> bool:
    """Return whether the phrase asks for or forbids a change to a kind of device.

    Yes: "make the lights blue", "don't change the lights". No: "blue light".
    """
    roles = roles_of(phrase)
    is_request = roles & {Role.VERB, Role.PARTICIPLE, Role.WISH, Role.UNIT}
    return (_sets(phrase) and bool(is_request)) or roles >= {Role.VERB, Role.NEGATION}


def _states_setting(phrase: Tokens) -> bool:
    """Return whether a setting follows the noun.

    Yes: "the lights are blue". No: "blue light is".
    """
    words = [token for token in phrase if not token.only(_AROUND_STATE | {Role.SLIGHT})]
    return any(Role.KIND in left and right.among(SETTINGS) for left, right in pairwise(words))


def _ends_in_state(phrase: Tokens) -> bool:
    """Return whether a clause ends on a state.

    Yes: "it is off now", 「消しました」. No: "it is open on Sundays".
    """
    words = [token for token in phrase if not token.only(_AROUND_STATE) or Role.PAUSE in token]
    return any(
        token.among(STATES)
        and Role.NEEDS_NOUN not in token
        and (after is None or after.among(_ENDS_CLAUSE))
        for token, after in zip_longest(words, words[1:])
    )
