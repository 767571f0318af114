"""Gather what a clause says to do into the frame that the reader of its kind takes apart."""

from ...actions.errors import IncoherentError
from ...actions.frame import Frame
from .tokens import OPERATIONS, Role, Tokens, roles_of, value_of, values_of

_NEVER_IN_COMMAND = frozenset(
    {Role.UNKNOWN, Role.NEGATION, Role.LATER, Role.SECONDS, Role.MENTION, Role.CLAIM}
)


def frame_of(words: Tokens, *, head_last: bool, asked: bool = False) -> Frame:
    """Collect the values. After a question, a bare number is a value too."""
    roles = roles_of(words)
    if roles & _NEVER_IN_COMMAND:
        raise IncoherentError
    frame = Frame(
        {role: value_of(words, role) or "" for role in OPERATIONS & roles},
        roles - OPERATIONS,
        aspects=values_of(words, Role.ASPECT),
        unit=value_of(words, Role.UNIT),
        scale=value_of(words, Role.SCALE),
        remarks=values_of(words, Role.REMARK),
        is_absolute=_has_goal(words, head_last=head_last),
    )
    if frame.remarks and not frame.operates:
        raise IncoherentError  # A complaint alone is for the model to make sense of.
    is_value = asked or frame.unit or frame.aspects or frame.is_absolute
    if frame.has(Role.NUMBER) and not (is_value or frame.has(Role.BY)):
        raise IncoherentError  # "Light 3" is a name that the home does not have.
    return frame


def _has_goal(words: Tokens, *, head_last: bool) -> bool:
    """Return whether the number is where to go to, as in "down to 20"."""
    for at, token in enumerate(words):
        if Role.NUMBER in token or Role.LEVEL in token:
            near = words[at + 1 :] if head_last else words[max(0, at - 2) : at]
            return bool(roles_of(near) & {Role.TO, Role.AT})
    return False
