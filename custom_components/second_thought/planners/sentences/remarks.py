"""Drop a remark that only explains a request, even if some of its words are unknown.

A remark stays whenever it could change what is asked: it may hold a place, a time, a value or a
second thought. Its unknown words then leave the sentence to the model. Each rule has an example
on either side, and a table in tests/sentences/test_rules.py.
"""

from itertools import takewhile

from .sentence_type import has_bare_verb, is_bare_verb
from .tokens import NAMES, TARGETS, Role, Token, Tokens, aims, operates, roles_of, values_of

_QUALIFIES = frozenset({Role.LATER, Role.EXCEPT, Role.CANCEL, Role.CORRECTION})
_NOT_IN_REASON = NAMES | _QUALIFIES | {Role.POWER, Role.COLOR, Role.NUMBER}
_NOT_IN_PREDICATE = TARGETS | _QUALIFIES | {Role.NUMBER, Role.QUESTION, Role.INQUIRY, Role.MENTION}
_BEFORE_PLACE = frozenset({Role.TO, Role.AT, Role.PREPOSITION, Role.DIRECTION})
_CLAUSE_ENDS = frozenset({Role.FINAL, Role.REMARK, Role.ATTRIBUTIVE})
_OBJECTS = TARGETS | {Role.PRONOUN, Role.ASPECT}
_TELLS_DEVICE = frozenset({Role.THING, Role.KIND, Role.ASPECT, Role.COLOR})
_GOVERNS_VERB = frozenset({Role.TO, Role.NEGATION, Role.ARTICLE})


def without_remarks(tokens: Tokens, *, head_last: bool) -> Tokens:
    """Return the request alone, or all of the tokens if in doubt."""
    if head_last:
        return _without_leading_reason(tokens)
    return _without_trailing_reason(_without_leading_statement(tokens))


def _without_leading_statement(tokens: Tokens) -> Tokens:
    """Drop a statement before an order, but for its subject.

    Dropped: "the lamp (is too harsh), turn it down". Kept: "I am off to the pantry, lights on".
    """
    verbs = (at for at, t in enumerate(tokens) if Role.STATEMENT in t or Role.ASIDE in t)
    start = next(verbs, len(tokens))
    subject = tokens[:start]
    if not _is_bare_subject(subject):
        return tokens
    for end in range(start + 2, len(tokens)):
        predicate, order = tokens[start + 1 : end], tokens[end:]
        if _may_end_statement(predicate) and _is_whole_order(order):
            can_drop = _only_describes(subject, predicate) and _tells_device(subject, order)
            return [*subject, *order] if can_drop else tokens
    return tokens


def _without_trailing_reason(tokens: Tokens) -> Tokens:
    """Drop a reason after an order, with or without its "because".

    Dropped: "lights off (because I am knitting)". Kept: "lights off because I leave tomorrow".
    """
    for at, token in enumerate(tokens):
        request, reason = tokens[:at], tokens[at + 1 :]
        is_aside = Role.ASIDE in token and operates(request) and _is_plain_statement(reason)
        if Role.BECAUSE in token or is_aside:
            return request if operates(request) and _only_explains(reason, request) else tokens
    return tokens


def _without_leading_reason(tokens: Tokens) -> Tokens:
    """Drop a reason before an order, but keep a room or a device that is its subject.

    Dropped: 「(本を読むので)電気をつけて」. Kept: 「寝室に行くから電気を消して」.
    """
    markers = [at for at in range(1, len(tokens)) if _ends_reason(tokens[at - 1], tokens[at])]
    if not markers:
        return tokens
    reason, request = tokens[: markers[-1]], tokens[markers[-1] + 1 :]
    if not operates(request):
        return tokens
    if _only_explains(reason, request):
        return request
    subject = _subject_of(reason)
    if subject and _is_plain_state(reason[len(subject) :]) and _tells_device(subject, request):
        return [*subject, *request]
    return tokens


def _is_bare_subject(words: Tokens) -> bool:
    """Return whether the words before "is" ask for nothing.

    Yes: "the lamp (is …)". No: "make sure the lamp (is …)".
    """
    return not (operates(words) or roles_of(words) & {Role.VERB, Role.ENSURE, Role.QUESTION})


def _may_end_statement(predicate: Tokens) -> bool:
    """Return whether a verb after it starts an order.

    Yes: "(I am) tired". No: "(I am) about to".
    """
    only_links = all(Role.LINK in token for token in predicate)
    return not (predicate[-1].among(_GOVERNS_VERB) or only_links)


def _is_whole_order(words: Tokens) -> bool:
    """Return whether the words open on a verb, and say what to do and to what.

    Yes: "dim the lamp". No: "dim, turn it up", where "dim" ends the statement.
    """
    first, second = words[0], roles_of(words[1:2])
    is_adjective = Role.ASPECT in first and second & {Role.VERB, Role.PAUSE, Role.WISH}
    opens_order = (is_bare_verb(first) and not is_adjective) or Role.WISH in first
    return opens_order and operates(words) and bool(roles_of(words) & _OBJECTS)


def _only_describes(subject: Tokens, predicate: Tokens) -> bool:
    """Return whether a statement holds no target, time, number or doubt.

    Yes: "the lamp is not enough". No: "I am not sure", which may be about the order.
    """
    negations = [token for token in predicate if Role.NEGATION in token]
    if negations and not (aims(subject) and all(Role.CONTRAST in each for each in negations)):
        return False
    return not (roles_of(predicate) & _NOT_IN_PREDICATE or _may_name_place(predicate))


def _tells_device(subject: Tokens, order: Tokens) -> bool:
    """Return whether the kind of device is clear without the statement.

    Yes: "the hall is gloomy, brighten it". No: "the hall is noisy, turn it off".
    """
    return not aims(subject) or bool(roles_of((*subject, *order)) & _TELLS_DEVICE)


def _is_plain_statement(words: Tokens) -> bool:
    """Return whether the words hold no negation and no order.

    Yes: "(I am) knitting". No: "(I am) not sure", "(I am) cold, turn the fan off".
    """
    return bool(words) and Role.NEGATION not in roles_of(words) and not has_bare_verb(words)


def _ends_reason(before: Token, token: Token) -> bool:
    """Return whether the token means "because". Yes: 「寝るから」. No: 「赤から」, "from red"."""
    return Role.BECAUSE in token or (Role.FROM in token and before.among(_CLAUSE_ENDS))


def _subject_of(clause: Tokens) -> list[Token]:
    """Return 「寝室が」 of 「寝室が暗い」, and nothing of 「寝室に行く」."""
    phrase = list(takewhile(lambda t: t.among(TARGETS) or Role.LINK in t, clause))
    return phrase if aims(phrase) and Role.SUBJECT in phrase[-1] else []


def _is_plain_state(predicate: Tokens) -> bool:
    """Return whether a statement holds no target, time or second thought.

    Yes: 「暗い」. No: 「廊下より暗い」, which names another place.
    """
    return not roles_of(predicate) & (TARGETS | _QUALIFIES) and not _may_name_place(predicate)


def _only_explains(reason: Tokens, request: Tokens) -> bool:
    """Return whether the request means the same without its reason.

    Yes: "(lights on because) I am knitting". No: "(lights on because) the hall is dark".
    """
    holds_target = aims(reason) and not aims(request)
    if holds_target or roles_of(reason) & _NOT_IN_REASON:
        return False
    return not _may_name_place(reason) or bool(roles_of(request) & NAMES)


def _may_name_place(remark: Tokens) -> bool:
    """Return whether an unknown word may be a room.

    Yes: "going to the pantry". No: "knitting".
    """
    roles = roles_of(remark)
    suggests_place = roles & _BEFORE_PLACE or "light" in values_of(remark, Role.REMARK)
    return bool(suggests_place) and Role.UNKNOWN in roles
