"""Find a request that is taken back, negated or put off, even if some words are unknown.

Such a request never reaches a model. Each rule has an example on either side, and a table in
tests/sentences/test_rules.py.
"""

from itertools import pairwise

from ...consent.candidate import Refusal
from .home_topic import DEVICES_AND_PLACES, SETTINGS, is_about_home
from .sentence_type import gives_order, has_bare_verb, is_bare_verb, is_question
from .tokens import ASIDES, ASKING, CONTENT, OPERATIONS, Role, Tokens, operates, roles_of

_AFTER_CANCEL = ASIDES | {Role.QUESTION_MARK, Role.CORRECTION, Role.FINAL, Role.LINK}
_LAST_HOUR = 12
_FULL_PERCENT = 100


def refusal(tokens: Tokens) -> Refusal | None:
    """Return why a request about the home must not be carried out."""
    is_request = _is_request(tokens)
    is_timer_or_list = Role.MENTION in roles_of(tokens)
    if _is_retracted(tokens, is_request=is_request or is_timer_or_list):
        return Refusal.RETRACTED
    if not (is_request or _forbids(tokens)) or _is_plain_question(tokens):
        return None
    if _negates_change(tokens):
        return Refusal.NEGATED
    # A timer's length is no delay, unless the home is to change after it.
    if _has_time(tokens) and (is_about_home(tokens) or not is_timer_or_list):
        return Refusal.SCHEDULED
    return None


def is_deferred(tokens: Tokens) -> bool:
    """Return whether an order has a time or a condition.

    Yes: "make it cosy at sunset". No: "when is sunset".
    """
    return has_bare_verb(tokens) and _has_time(tokens)


def _is_request(tokens: Tokens) -> bool:
    """Return whether it is about the home, or an order whose every word is known.

    Yes: "don't dim", in which every word is known. No: "don't make dinner".
    """
    roles = roles_of(tokens)
    is_known_order = Role.UNKNOWN not in roles and bool(roles & (SETTINGS | {Role.VERB}))
    return is_known_order or is_about_home(tokens)


def _forbids(tokens: Tokens) -> bool:
    """Return whether a negated verb is aimed at a device or place.

    Yes: "don't make the kitchen cosy". No: "make the kitchen cosy, not gloomy".
    """
    return bool(roles_of(tokens) & DEVICES_AND_PLACES) and any(
        is_bare_verb(right) and (Role.NEGATION in left or Role.NEGATION in right)
        for left, right in pairwise(tokens)
    )


def _negates_change(tokens: Tokens) -> bool:
    """Return whether it has a negation and something to do.

    Yes: "don't turn it off". No: "not the kitchen".
    """
    roles = roles_of(tokens)
    return Role.NEGATION in roles and bool(roles & (OPERATIONS | {Role.VERB}))


def _is_plain_question(tokens: Tokens) -> bool:
    """Return whether it only asks, so that its negation or time binds no order.

    Yes: "is the lamp not on". No: "if it is dark turn the lamp on".
    """
    roles = roles_of(tokens)
    if roles & ASKING:
        return not gives_order(tokens)
    is_qualified_order = roles & {Role.LATER, Role.NEGATION} and has_bare_verb(tokens)
    return is_question(tokens) and not is_qualified_order


def _is_retracted(tokens: Tokens, *, is_request: bool) -> bool:
    """Return whether it ends on a cancel phrase.

    Yes: "lights off, no wait". No: "make the music stop".
    """
    end = len(tokens)
    while end and (Role.CANCEL in tokens[end - 1] or tokens[end - 1].only(_AFTER_CANCEL)):
        end -= 1
    request, tail = tokens[:end], tokens[end:]
    cancels = [token for token in tail if Role.CANCEL in token]
    if not cancels:
        return False
    if not is_request:
        return _can_only_retract(tail)
    may_be_command = len(cancels) == 1 and cancels[0].among(CONTENT)
    return operates(request) or not may_be_command


def _can_only_retract(tail: Tokens) -> bool:
    """Return whether a closing cancel phrase takes back even unknown words.

    Yes: "(make it cosy), no wait". No: "(where is the bus) stop", "(nice day), no?".
    """
    last = max(at for at, token in enumerate(tail) if Role.CANCEL in token)
    if any(Role.CANCEL in token and Role.RETRACTION in token for token in tail):
        return True
    is_set_off = bool(roles_of(tail[:last]) & {Role.PAUSE, Role.CORRECTION})
    return is_set_off and Role.QUESTION_MARK not in roles_of(tail[last:])


def _has_time(tokens: Tokens) -> bool:
    """Return whether it has a time, a length of time or a condition.

    Yes: "tomorrow", "for five minutes", "at nine". No: "at 40 percent".
    """
    return Role.LATER in roles_of(tokens) or any(
        (Role.SECONDS in right and (Role.NUMBER in left or Role.LEVEL in left))
        or (Role.AT in left and Role.NUMBER in right and _is_hour(tokens, at))
        for at, (left, right) in enumerate(pairwise(tokens), 1)
    )


def _is_hour(tokens: Tokens, at: int) -> bool:
    """Return whether the number after "at" is a time.

    Yes: "lights off at nine". No: "set the lights at 40".
    """
    following = roles_of(tokens[at + 1 : at + 2])
    if Role.UNIT in following:
        return False
    if Role.NUMBER in following or operates([*tokens[:at], *tokens[at + 1 :]]):
        return True
    could_be_percent = _LAST_HOUR < float(tokens[at].meaning[Role.NUMBER]) <= _FULL_PERCENT
    return Role.ASPECT not in roles_of(tokens) and not could_be_percent
