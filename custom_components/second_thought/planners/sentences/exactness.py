"""Tell a request whose every word matched from one that was partly guessed."""

from ...consent.candidate import Candidate, Kind
from .tokens import Role, Token, Tokens, roles_of

_LEFT_UNUSED = frozenset({Role.UNKNOWN, Role.REMARK, Role.CORRECTION, Role.CANCEL})


def is_exact(heard: Tokens, used: Tokens, candidate: Candidate) -> bool:
    """Return whether the candidate rests on all that was heard, and on no guess."""
    if len(used) != len(heard) or roles_of((*heard, *used)) & _LEFT_UNUSED:
        return False
    return not any(token.is_guess or _is_part_of_name(token, candidate) for token in used)


def _is_part_of_name(token: Token, candidate: Candidate) -> bool:
    """Hold for "the lamp", which is looked for in names. "The blinds" can mean every cover."""
    means_kind = token.meaning.get(Role.KIND) == Kind.COVER and not any(
        step.target.name or step.target.exceptions for step in candidate.steps
    )
    return Role.CALLED in token and not means_kind
