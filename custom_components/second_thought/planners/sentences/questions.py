"""Read a question about how things are."""

from dataclasses import replace

from ...actions import KINDS
from ...actions.errors import IncoherentError
from ...actions.questions import GET_ROOM_STATUS, GET_STATE
from ...consent.candidate import Kind, Scope, Step, Target
from .tokens import OPERATIONS, Role, Tokens, roles_of, value_of, values_of

_STATES = frozenset({Role.POWER, Role.OPENING, Role.LOCKING})
_ABOUT_A_VALUE = frozenset({Role.DIRECTION, Role.WARMTH, Role.COMMAND})
_UNANSWERABLE = (OPERATIONS - _STATES - _ABOUT_A_VALUE) | {
    Role.LATER,
    Role.SECONDS,
    Role.MENTION,
}
# The kinds that only measure an aspect: "temperature" alone asks a thermometer.
_SENSORS = {
    aspect: spec.kind for spec in KINDS.values() if not spec.read_clause for aspect in spec.aspects
}


def question_for(words: Tokens, target: Target) -> Step:
    """Return the step that answers the question."""
    roles = roles_of(words)
    states = {state for role in _STATES for state in values_of(words, role)}
    aspects = values_of(words, Role.ASPECT)
    if Role.WARMTH in roles:
        aspects.add("temperature")
    if Role.POWER in roles and (mode := value_of(words, Role.MODE)) in ("heat", "cool"):
        return _about_purpose(roles, target, mode)
    if roles & _UNANSWERABLE or len(aspects) > 1:
        raise IncoherentError
    if not roles & {Role.QUESTION, Role.QUESTION_MARK, Role.STATUS} and not states:
        raise IncoherentError  # "It is cold in here" may be a wish.
    values = {"state": states.pop()} if len(states) == 1 else {}
    scale = {"scale": said} if (said := value_of(words, Role.SCALE)) else {}
    if target.kind is None and aspects & _SENSORS.keys():
        return Step(GET_STATE, replace(target, kind=_SENSORS[aspects.pop()]), scale)
    if target.kind is None and aspects == {"volume"}:
        target = replace(target, kind=Kind.MEDIA_PLAYER)
    if target.kind is None and Role.LOCKING in roles:
        target = replace(target, kind=Kind.LOCK)
    if target.kind is None:
        return _without_kind(target, roles, values)
    if not aspects.issubset(KINDS[target.kind].aspects or aspects):
        raise IncoherentError  # "What is the speed of light?"
    if not (roles & (_STATES | {Role.STATUS}) or aspects or target.is_named):
        raise IncoherentError  # "What is light?"
    return Step(GET_STATE, target, values | scale)


def _about_purpose(roles: set[Role], target: Target, mode: str | None) -> Step:
    """Ask for no yes or no, as a thermostat that is on may be doing the opposite."""
    if roles & (_UNANSWERABLE - {Role.MODE}) or target.kind not in (None, Kind.CLIMATE):
        raise IncoherentError
    return Step(GET_STATE, replace(target, kind=Kind.CLIMATE, purpose=target.purpose or mode))


def _without_kind(target: Target, roles: set[Role], values: dict[str, str]) -> Step:
    if roles & (_ABOUT_A_VALUE | {Role.ASPECT}):
        raise IncoherentError
    if target.scope is Scope.LAST:
        if not values:
            raise IncoherentError
        return Step(GET_STATE, target, values)
    if Role.ALL in roles and values.get("state") in ("open", "closed"):
        return Step(GET_STATE, target, values)  # "Is anything open?"
    is_placed = target.is_named or Role.SCOPE in roles
    asks_what_is_on = Role.POWER in roles and roles & {Role.ALL, Role.QUESTION}
    if asks_what_is_on or (is_placed and roles & {Role.POWER, Role.STATUS}):
        return Step(GET_ROOM_STATUS, target)
    raise IncoherentError
