"""Tell which kind a clause is about, and have that kind's module read it."""

from dataclasses import replace

from ...actions import KIND_OF_COMMAND, KINDS, climate, cover, fan, light
from ...actions.errors import IncoherentError
from ...actions.frame import Frame, Operation
from ...actions.shared import CONTROL, SET_POWER, UNDO
from ...consent.candidate import Kind, Scope, Step, Target
from ...consent.policy import FORBIDDEN_KINDS
from ...home.names import is_like_door
from .tokens import Role

_KIND_OF_ASPECT = {
    aspect: spec.kind for spec in KINDS.values() if spec.read_clause for aspect in spec.aspects
}


class ForbiddenError(Exception):
    """The command is aimed at something that is never changed."""


def step_for(frame: Frame, target: Target) -> Step:
    """Return the step, provided that it uses everything the frame says."""
    if frame.take(Role.UNDO) is not None:
        frame.finish()
        if target.kind is Kind.VACUUM:
            return Step(CONTROL, target, {"command": "dock"})  # 「掃除機を戻して」.
        if target.is_named or target.kind:
            raise IncoherentError
        return Step(UNDO)
    kind = target.kind or _implied_kind(frame, target)
    if kind is None and target == Target() and frame.has(Role.FINAL) and frame.operates:
        target = Target(scope=Scope.LAST)  # 「消して」 needs no pronoun.
    if frame.has(Role.LOCKING) or kind in FORBIDDEN_KINDS:
        raise ForbiddenError if frame.operates else IncoherentError
    if kind is Kind.SWITCH and _handles_appliance(frame, target):
        raise IncoherentError
    mode = frame.peek(Role.MODE)
    if kind is None:
        action, values = _unknown_kind(frame, target)
    elif read_clause := KINDS[kind].read_clause:
        action, values = read_clause(frame)
    else:
        raise IncoherentError
    frame.finish()
    if target == Target() and kind is Kind.LIGHT:
        target = Target(scope=Scope.LAST)
    # "The heating" says which device is meant. "The air conditioner to heat" does not.
    if mode in ("heat", "cool") and not (target.kind and "mode" in values):
        target = replace(target, purpose=mode)
    return Step(action, replace(target, kind=kind), values)


def _handles_appliance(frame: Frame, target: Target) -> bool:
    """Find "close the fridge" and 「冷凍庫に入れて」, which are not about its plug."""
    if target.name and is_like_door([target.name], Kind.SWITCH):
        return False  # The policy refuses a gate's relay, and says why.
    return frame.has(Role.OPENING) or (frame.has(Role.NEEDS_NOUN) and frame.has(Role.TO))


def _implied_kind(frame: Frame, target: Target) -> Kind | None:
    """Return the kind that "brighter" or "pause" is about when no noun says."""
    is_placed = target.is_named or target.scope in (Scope.HERE, Scope.HOME)
    # "Change to orange" sets something. "Get an orange" and "the White House" do not.
    sets = frame.has(Role.VERB) and (target.scope or frame.has(Role.TO, Role.FINAL))
    if frame.has(Role.COLOR, Role.KELVIN) or frame.unit == "kelvin":
        wishes = target.scope is Scope.HERE and frame.has(Role.WISH)
        if not (target.is_named or sets or wishes or frame.aspects):
            raise IncoherentError
        return Kind.LIGHT
    if frame.aspects:
        return _KIND_OF_ASPECT.get(min(frame.aspects))
    if frame.has(Role.MODE, Role.WARMTH) or frame.unit == "degrees":
        if target.scope is Scope.LAST and frame.has(Role.WARMTH):
            return None  # The room, or the light?
        return Kind.CLIMATE
    if frame.has(Role.COMMAND, Role.OPENING):
        command = frame.peek(Role.COMMAND) or ""
        return None if command == "start" else KIND_OF_COMMAND.get(command)  # Anything can start.
    if frame.remarks & {"light", "sight"}:
        return Kind.LIGHT
    if frame.has(Role.DIRECTION, Role.DEGREE) and frame.number is None:
        return None  # "Turn it up in here" may be about the music.
    if not (frame.operates or target.is_named):
        return None
    # 「最大にして」 means the lights in Home Assistant's sentences. "Set to max" implies no kind.
    sets_level = sets and frame.has(Role.FINAL) and not frame.has(Role.DIRECTION)
    sets_level = sets_level and (frame.has(Role.LEVEL) or frame.unit == "percent")
    return Kind.LIGHT if is_placed or (sets_level and target.scope is None) else None


def _unknown_kind(frame: Frame, target: Target) -> Operation:
    """Read "turn it off" and "close it", whose kind the last turn will tell."""
    is_last = target.scope is Scope.LAST
    if power := frame.take(Role.POWER):
        return SET_POWER, {"power": power}
    if is_last and frame.has(Role.WARMTH):
        return climate.read_clause(frame)
    if is_last and frame.has(Role.OPENING):
        return cover.read_clause(frame)
    if is_last and frame.operates and not frame.has(Role.COMMAND):
        may_be_speed = frame.is_bare_count and (frame.number or 0) <= fan.MAX_SPEED_NUMBER
        action, values = light.read_clause(frame)
        if may_be_speed and values.keys() == {"brightness"}:
            return fan.SET_FAN_SPEED, {"speed_number": values["brightness"]}
        return action, values
    raise IncoherentError
