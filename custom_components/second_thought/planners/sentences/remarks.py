"""Drop what only explains a request, unless it could change what is asked."""

from itertools import takewhile

from .cues import is_bare_verb
from .tokens import NAMES, TARGETS, Role, Token, Tokens, aims, operates, roles_of, values_of

_QUALIFIES = frozenset({Role.LATER, Role.EXCEPT, Role.CANCEL, Role.CORRECTION})
_NOT_IN_REASON = NAMES | _QUALIFIES | {Role.POWER, Role.COLOR, Role.NUMBER}
_NOT_IN_PREDICATE = TARGETS | _QUALIFIES | {Role.NUMBER, Role.QUESTION, Role.INQUIRY, Role.MENTION}
_MAY_PLACE = frozenset({Role.TO, Role.AT, Role.PREPOSITION, Role.DIRECTION})
_CLAUSE_ENDS = frozenset({Role.FINAL, Role.REMARK, Role.ATTRIBUTIVE})
_OBJECTS = TARGETS | {Role.PRONOUN, Role.ASPECT}
_WHAT = frozenset({Role.THING, Role.KIND, Role.ASPECT, Role.COLOR})
_BINDS_VERB = frozenset({Role.TO, Role.NEGATION, Role.ARTICLE})


def without_remarks(tokens: Tokens, *, head_last: bool) -> Tokens:
    """Return the request alone."""
    if head_last:
        return _without_leading_reason(tokens)
    return _without_trailing_reason(_without_preamble(tokens))


def _without_preamble(tokens: Tokens) -> Tokens:
    """Drop "is too harsh" in "the lamp is too harsh, turn it down", and "I am tired"."""
    openers = (at for at, t in enumerate(tokens) if Role.STATEMENT in t or Role.ASIDE in t)
    start = next(openers, len(tokens))
    subject = tokens[:start]
    if operates(subject) or roles_of(subject) & {Role.VERB, Role.ENSURE, Role.QUESTION}:
        return tokens
    for end in range(start + 2, len(tokens)):
        predicate, order = tokens[start + 1 : end], tokens[end:]
        if _opens_order(order, predicate):
            is_idle = _only_describes(predicate) and (aims(subject) or not _denies(predicate))
            return [*subject, *order] if is_idle and _says_what(subject, order) else tokens
    return tokens


def _says_what(subject: Tokens, order: Tokens) -> bool:
    """In "the hall is noisy, turn it off", the room does not stand for its lights."""
    return not aims(subject) or bool(roles_of((*subject, *order)) & _WHAT)


def _opens_order(order: Tokens, before: Tokens) -> bool:
    if before[-1].among(_BINDS_VERB) or all(Role.LINK in token for token in before):
        return False
    # "Dim" in "is rather dim, turn it up" is no verb.
    is_verb = is_bare_verb(order[0]) and not (
        Role.ASPECT in order[0] and roles_of(order[1:2]) & {Role.VERB, Role.PAUSE, Role.WISH}
    )
    has_object = any(token.among(_OBJECTS) for token in order)
    return (is_verb or Role.WISH in order[0]) and has_object and operates(order)


def _only_describes(predicate: Tokens) -> bool:
    roles = roles_of(predicate)
    forbids = any(Role.NEGATION in token and Role.CONTRAST not in token for token in predicate)
    return not (roles & _NOT_IN_PREDICATE or forbids or _may_name_place(predicate))


def _denies(remark: Tokens) -> bool:
    """Find "I am not sure", which may be about the request itself."""
    return Role.NEGATION in roles_of(remark)


def _without_trailing_reason(tokens: Tokens) -> Tokens:
    """Drop "because I am reading", with or without its "because"."""
    for at, token in enumerate(tokens):
        request, reason = tokens[:at], tokens[at + 1 :]
        is_aside = Role.ASIDE in token and operates(request) and reason and not _denies(reason)
        if Role.BECAUSE in token or (is_aside and not any(map(is_bare_verb, reason))):
            return request if operates(request) and _is_idle(reason, request) else tokens
    return tokens


def _without_leading_reason(tokens: Tokens) -> Tokens:
    """Drop 「本を読むので」. Of 「寝室が暗いので」, keep the room."""
    for at in reversed(range(1, len(tokens))):
        reason, request = tokens[:at], tokens[at + 1 :]
        # 「から」 is "from" after a noun and "because" after a clause.
        is_marker = Role.BECAUSE in tokens[at] or (
            Role.FROM in tokens[at] and reason[-1].among(_CLAUSE_ENDS)
        )
        if not is_marker:
            continue
        if not operates(request):
            break
        if _is_idle(reason, request):
            return request
        subject = _subject_of(reason)
        if subject and _is_state(reason[len(subject) :]) and _says_what(subject, request):
            return [*subject, *request]
        break
    return tokens


def _subject_of(clause: Tokens) -> list[Token]:
    phrase = list(takewhile(lambda t: t.among(TARGETS) or Role.LINK in t, clause))
    return phrase if aims(phrase) and Role.SUBJECT in phrase[-1] else []


def _is_state(predicate: Tokens) -> bool:
    return not roles_of(predicate) & (TARGETS | _QUALIFIES) and not _may_name_place(predicate)


def _is_idle(reason: Tokens, request: Tokens) -> bool:
    if roles_of(reason) & _NOT_IN_REASON or (aims(reason) and not aims(request)):
        return False
    return not _may_name_place(reason) or bool(roles_of(request) & NAMES)


def _may_name_place(remark: Tokens) -> bool:
    """Find "the pantry is dark" and "going to the pantry" in a home with no pantry."""
    roles = roles_of(remark)
    may_place = roles & _MAY_PLACE or "light" in values_of(remark, Role.REMARK)
    return bool(may_place) and Role.UNKNOWN in roles
