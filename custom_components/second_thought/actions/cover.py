"""Blinds and curtains. A cover that is a door, a gate or a window is another kind."""

from enum import auto

from homeassistant.components.cover import CoverEntityFeature as Feature

from ..consent.candidate import Kind, Step
from ..consent.plan import Effect, EntityState
from ..consent.policy import BLIND_CLASSES
from ..languages import BaseReplyKey, ReplyKey
from ..languages.roles import Role
from .declarations import DeviceAction, Halt, KindSpec
from .errors import IncoherentError, LeftOutError
from .frame import Frame, Operation
from .instructions import Command, Commands, Instruction, require_feature
from .ports import Words
from .shared import CONTROL, PERCENT

SET_POSITION = "set_position"

_CLOSED, _OPEN = 0, 100

_COMMANDS = Commands(
    on=Command(Instruction.plain("open", "open_cover"), Feature.OPEN),
    off=Command(Instruction.plain("close", "close_cover"), Feature.CLOSE),
    stop=Command(Instruction.plain("stop", "stop_cover"), Feature.STOP),
)


class CoverReply(BaseReplyKey):
    """This module's keys under `replies` in the language files."""

    MISSING_SET_POSITION = auto()
    AT_POSITION = auto()


def _set_position(step: Step, state: EntityState, scale: str) -> Instruction:
    return _move_to(round(float(step.values["position"])), state)


def _move_to(position: int, state: EntityState) -> Instruction:
    if position in (_CLOSED, _OPEN):
        return _COMMANDS.for_word("on" if position else "off", state)
    require_feature(Feature.SET_POSITION, state)
    return Instruction.setting("position", position, "set_cover_position", position=position)


def _undo(effect: Effect, before: EntityState, now: EntityState) -> Instruction:
    ends = {"open": _OPEN, "closed": _CLOSED}
    position = before.attributes.get("current_position", ends.get(before.state))
    if position is None:
        raise LeftOutError(ReplyKey.CANNOT_UNDO)
    return _move_to(round(position), now)


def _is_already(effect: Effect, state: EntityState) -> bool:
    """Go by the position too, as a blind counts as open from its first inch."""
    position = state.attributes.get("current_position")
    if effect.verb == "open":
        return state.state == "open" and position == _OPEN
    return effect.verb == "close" and state.state == "closed" and not position


def _describe(state: EntityState, plain: str, words: Words) -> str | None:
    position = state.attributes.get("current_position") or _CLOSED
    if state.state == "open" and _CLOSED < position < _OPEN:
        return words.language.say(CoverReply.AT_POSITION, value=position)
    return None


def read_clause(frame: Frame) -> Operation:
    """Read "stop", or a position."""
    if frame.is_only(Role.COMMAND, "stop"):
        return CONTROL, {"command": str(frame.take(Role.COMMAND))}
    frame.take_aspect("position")
    opening = frame.take(Role.OPENING)
    direction = frame.take(Role.DIRECTION)
    is_opening = opening == "open" if opening else direction == "up"
    if frame.has(Role.BY, Role.DEGREE):
        raise IncoherentError
    if values := frame.take_amount("position", 0, "percent"):
        # "Close it 30 %" leaves 70 % open, and "close it to 30 %" leaves 30.
        if (opening or direction) and not is_opening and not frame.is_absolute:
            values = {"position": 100 - int(values["position"])}
        return SET_POSITION, values
    if (opening or direction) and not frame.has(Role.SLIGHT):
        return SET_POSITION, {"position": 100 if is_opening else 0}
    return SET_POSITION, {}


DECLARATIONS = (
    CoverReply,
    KindSpec(
        Kind.COVER,
        domain="cover",
        device_classes=BLIND_CLASSES,
        is_uniform=True,
        read_clause=read_clause,
        aspects=("position",),
        commands=_COMMANDS,
        undo_command=_undo,
        prompts_commands=False,
        halt=Halt("stop", ("opening", "closing"), is_motion=True),
        is_already=_is_already,
        describe=_describe,
        usual_state="open",
    ),
    DeviceAction(
        name=SET_POSITION,
        arguments={"position": PERCENT},
        prompt=f"position ({_CLOSED} closed, {_OPEN} open). For blinds and curtains.",
        question=CoverReply.MISSING_SET_POSITION,
        instruct={Kind.COVER: _set_position},
        settings=("position",),
        undo=_undo,
        level="position",
    ),
)
