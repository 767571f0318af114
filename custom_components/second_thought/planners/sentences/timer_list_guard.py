"""Timers and lists need no confirmation, so only a plain order may change them."""

from itertools import dropwhile, pairwise

from ...consent.candidate import Refusal
from .sentence_type import gives_order, is_question
from .tokens import ASIDES, ASKING, Role, Tokens, roles_of

_SECOND_THOUGHTS = frozenset({Role.CORRECTION, Role.RETRACTION})


def why_not_act(tokens: Tokens, *, head_last: bool) -> Refusal | None:
    """Return why nothing may act at once on these words, whatever a model makes of them."""
    roles = roles_of(tokens)
    if Role.NEGATION in roles and not is_question(tokens):
        return Refusal.NEGATED
    if Role.NEGATION in roles or not _may_be_order(tokens, head_last=head_last):
        return Refusal.NOT_UNDERSTOOD
    has_hour = any(Role.AT in left and Role.NUMBER in right for left, right in pairwise(tokens))
    if Role.LATER in roles or (has_hour and not head_last):
        return Refusal.SCHEDULED
    # An opening "no," replies to the last turn. Without the comma it negates: "no timer".
    request = dropwhile(lambda t: t.among(_SECOND_THOUGHTS) or t.only(ASIDES), tokens)
    opens_with_no = Role.CANCEL in tokens[0] and Role.CORRECTION in tokens[0]
    if (opens_with_no and Role.PAUSE not in roles_of(tokens[1:2])) or Role.EXCEPT in roles:
        return Refusal.NOT_UNDERSTOOD
    return Refusal.NOT_UNDERSTOOD if roles_of(request) & _SECOND_THOUGHTS else None


def is_asked(tokens: Tokens, *, head_last: bool) -> bool:
    """Find 「追加する？」, which only its question mark tells from an order."""
    return head_last and Role.QUESTION_MARK in tokens[-1] and not gives_order(tokens)


def _may_be_order(tokens: Tokens, *, head_last: bool) -> bool:
    if head_last:
        return gives_order(tokens)  # An order shows in its ending, even on an unknown verb.
    roles = roles_of(tokens)
    is_remark = is_question(tokens) or (Role.ASIDE in roles and Role.WISH not in roles)
    return not roles & ASKING and (gives_order(tokens) or not is_remark)
