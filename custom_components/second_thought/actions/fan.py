"""Fans."""

from dataclasses import replace
from enum import auto

from homeassistant.components.fan import FanEntityFeature as Feature

from ..consent.candidate import Kind, Step
from ..consent.plan import Effect, EntityState
from ..consent.wire import Number
from ..languages import BaseReplyKey, ReplyKey
from ..languages.roles import Role
from .declarations import Amounts, DeviceAction, KindSpec
from .errors import LeftOutError, RequestError
from .frame import Frame, Operation, Values, switch_or_set
from .instructions import TURN_OFF, TURN_ON, Command, Commands, Instruction, require_feature
from .ports import Words
from .shared import PERCENT, SET_POWER

SET_FAN_SPEED = "set_fan_speed"

# A bare number up to this is one of a fan's speeds, and never a percentage.
MAX_SPEED_NUMBER = 10
_STEPLESS = 100  # The number of speeds of a fan that takes any percentage.

_COMMANDS = Commands(on=Command(TURN_ON, Feature.TURN_ON), off=Command(TURN_OFF, Feature.TURN_OFF))


class FanReply(BaseReplyKey):
    """This module's keys under `replies` in the language files."""

    MISSING_SET_FAN_SPEED = auto()
    NO_NUMBERED_SPEEDS = auto()
    AT_SPEED = auto()


def _set_speed(step: Step, state: EntityState, scale: str) -> Instruction:
    require_feature(Feature.SET_SPEED, state)
    if "speed" in step.values:
        return _run_at(round(float(step.values["speed"])))
    return _run_at(_percentage_of(round(float(step.values["speed_number"])), state))


def _run_at(speed: int) -> Instruction:
    return Instruction.setting("speed", speed, "set_percentage", percentage=speed)


def _percentage_of(number: int, state: EntityState) -> int:
    """Return the percentage for "speed 2". A high number is a percentage already."""
    count: int = round(100 / (state.attributes.get("percentage_step") or 1))
    if number <= count < _STEPLESS:
        return number * 100 // count
    if number > MAX_SPEED_NUMBER:
        return number
    if count >= _STEPLESS:
        raise LeftOutError(FanReply.NO_NUMBERED_SPEEDS)
    raise RequestError(ReplyKey.BETWEEN, low=1, high=count)


def _undo_speed(effect: Effect, before: EntityState, now: EntityState) -> Instruction:
    if before.state == "off":
        return _COMMANDS.for_word("off", now)
    if (speed := before.attributes.get("percentage")) is None:
        raise LeftOutError(ReplyKey.CANNOT_UNDO)
    require_feature(Feature.SET_SPEED, now)
    return _run_at(round(speed))


def _undo_power(effect: Effect, before: EntityState, now: EntityState) -> Instruction:
    """Bring the speed back too, as many fans come on at full."""
    has_speeds = now.attributes.get("supported_features", 0) & Feature.SET_SPEED
    if before.state == "on" and has_speeds and (speed := before.attributes.get("percentage")):
        return _run_at(round(speed))
    return _COMMANDS.undo(effect, before, now)


def _in_spoken_units(step: Step, said: Amounts) -> Step:
    """Tell "speed 2" from "2 percent" by the words, whichever the model chose."""
    speed = step.values.get("speed", step.values.get("speed_number"))
    if speed is None or speed not in said.numbers:
        return step
    is_numbered = not said.has_percent and float(speed) >= 1
    return replace(step, values={"speed_number" if is_numbered else "speed": speed})


def _describe(state: EntityState, plain: str, words: Words) -> str | None:
    speed = state.attributes.get("percentage")
    return words.language.say(FanReply.AT_SPEED, value=speed) if speed else None


def read_clause(frame: Frame) -> Operation:
    """Read a power or a speed."""
    power = frame.take_power()
    is_setting = frame.take_aspect("speed", "strength") or frame.operates
    if speed := frame.take(Role.SPEED):
        frame.take(Role.DIRECTION)
        frame.take(Role.LEVEL)
        values: Values = {"speed": int(speed)}
    else:
        key = "speed_number" if frame.is_bare_count else "speed"
        values = frame.take_amount(key, 0, "percent")
        values.pop(f"{key}_change", None)  # Fans have no relative step, so ask.
    return switch_or_set(power, SET_POWER, SET_FAN_SPEED, values if is_setting else None)


DECLARATIONS = (
    FanReply,
    KindSpec(
        Kind.FAN,
        domain="fan",
        read_clause=read_clause,
        aspects=("speed",),
        commands=_COMMANDS,
        undo_command=_undo_power,
        describe=_describe,
        usual_state="on",
        running_state="on",
    ),
    DeviceAction(
        name=SET_FAN_SPEED,
        arguments={"speed": PERCENT, "speed_number": Number(1, 100)},
        rivals=({"speed", "speed_number"},),
        prompt='speed (percent), or speed_number for a number with no unit ("speed 2")',
        question=FanReply.MISSING_SET_FAN_SPEED,
        instruct={Kind.FAN: _set_speed},
        settings=("speed",),
        undo=_undo_speed,
        level="speed",
        in_spoken_units=_in_spoken_units,
    ),
)
