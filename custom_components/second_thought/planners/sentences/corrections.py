"""Apply "sorry, in the study" to the words before it."""

from ...actions.errors import IncoherentError
from .tokens import CONTENT, NAMES, OPERATIONS, PLACES, Role, Token, Tokens, roles_of

_MARKERS = frozenset({Role.CORRECTION, Role.CANCEL})
_WHERE = PLACES | {Role.SCOPE, Role.ALL}
_WHAT = frozenset({Role.THING, Role.KIND})
_HOW = OPERATIONS | {Role.UNIT, Role.SECONDS, Role.SLIGHT, Role.BY}


def corrected(tokens: Tokens) -> list[Token]:
    """Return the request as it stands after every correction in it."""
    request: list[Token] = []
    part: list[Token] = []
    for at, token in enumerate(tokens):
        if not token.among(_MARKERS) or token.among(OPERATIONS):
            part.append(token)
        elif Role.CORRECTION in token or Role.PAUSE in roles_of(tokens[at + 1 : at + 2]):
            request, part = _amended(request, part), []
        else:
            raise IncoherentError  # "Cancel the lights off".
    if request and not roles_of(part) & CONTENT:
        raise IncoherentError  # The correction is still to come.
    return _amended(request, part)


def _amended(request: list[Token], change: list[Token]) -> list[Token]:
    old, new = roles_of(request), roles_of(change)
    if not old & CONTENT:
        return change
    if not new & CONTENT:
        return request
    if (old | new) & {Role.AND, Role.EXCEPT} and not (new & NAMES and new & OPERATIONS):
        raise IncoherentError  # Which part is being corrected?
    replaced: set[Role] = {Role.AND, Role.EXCEPT, Role.FINAL, Role.PAUSE}
    for group in (_WHERE, _WHAT, _HOW):
        if new & group:
            replaced |= group
    if Role.THING in new:
        replaced |= _WHERE
    if new & OPERATIONS and Role.ASPECT in new:
        replaced.add(Role.ASPECT)
    if new & _WHAT and not new & (_WHERE | {Role.THING}) and Role.THING in old:
        raise IncoherentError  # The old name may hold a room that still applies.
    kept = [token for token in request if replaced.isdisjoint(token.meaning)]
    return [*kept, *change]
