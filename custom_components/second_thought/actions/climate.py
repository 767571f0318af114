"""Thermostats and air conditioners."""

from collections.abc import Mapping
from dataclasses import replace
from enum import auto
from functools import reduce
from typing import Any

from homeassistant.components.climate import ClimateEntityFeature as Feature

from ..consent.candidate import Kind, Step
from ..consent.plan import ANY_MODE, Effect, EntityState
from ..consent.scales import CELSIUS, FAHRENHEIT, converted
from ..consent.wire import Choice, Number
from ..languages import BaseReplyKey, ReplyKey
from ..languages.roles import Role
from .declarations import Amounts, DeviceAction, KindSpec, Relative, Unnamed
from .errors import IncoherentError, LeftOutError, RequestError
from .frame import Frame, Operation, switch_or_set
from .instructions import SET, TURN_OFF, TURN_ON, Command, Commands, Instruction, changed_by
from .ports import Words
from .shared import SET_POWER

SET_CLIMATE = "set_climate"

DEGREE_STEP = 1
SCALE = Choice((CELSIUS, FAHRENHEIT))  # The home's own, if left out.

_DEFAULT_LIMITS = (7, 35)
# Thermostats refuse a range whose ends are too close.
_LEAST_WIDTH = {CELSIUS: 2, FAHRENHEIT: 3}


class _ClimateCommands(Commands):
    def for_word(self, word: str, state: EntityState) -> Instruction:
        """Have the read-back of "on" give the mode, as far as that can be known."""
        instruction = super().for_word(word, state)
        if word != "on":
            return instruction
        modes = [mode for mode in state.attributes.get("hvac_modes", ()) if mode != "off"]
        mode = str(modes[0]) if len(modes) == 1 else ANY_MODE
        return replace(instruction, effect=replace(instruction.effect, mode=mode))


_COMMANDS = _ClimateCommands(
    on=Command(TURN_ON, Feature.TURN_ON), off=Command(TURN_OFF, Feature.TURN_OFF)
)


class ClimateReply(BaseReplyKey):
    """This module's keys under `replies` in the language files."""

    MISSING_SET_CLIMATE = auto()
    AT_SET_POINT = auto()
    AT_RANGE = auto()


def _set_climate(step: Step, state: EntityState, scale: str) -> Instruction:
    parts = []
    mode = step.values.get("mode")
    has_degrees = step.values.keys() & {"temperature", "temperature_change"}
    if has_degrees and mode == step.target.purpose and _runs_on_range(state):
        mode = None  # "The heating to 21" is the low end, and no reason to stop cooling.
    if mode:
        modes = state.attributes.get("hvac_modes", ())
        if mode == "auto" and mode not in modes:
            mode = "heat_cool"
        if mode not in modes:
            raise LeftOutError(ReplyKey.CANNOT)
        parts.append(_mode(str(mode)))
    if has_degrees:
        parts.append(_set_points(step, state, str(mode or state.state), scale))
    if not parts:
        raise LeftOutError(ReplyKey.CANNOT)
    instruction = reduce(Instruction.then, parts)
    return instruction if mode else _noting_mode(instruction, state)


def _undo(effect: Effect, before: EntityState, now: EntityState) -> Instruction:
    """Put back the mode and the set points that were changed."""
    changed, attributes = dict(effect.settings).keys(), before.attributes
    if before.state == "off" and "mode" in changed:
        return _COMMANDS.for_word("off", now)
    parts = [_mode(before.state)] if "mode" in changed else []
    if changed - {"mode"}:
        if _has_range(attributes, before.state):
            parts.append(_range(attributes["target_temp_low"], attributes["target_temp_high"]))
        elif attributes.get("temperature") is not None:
            parts.append(_single(attributes["temperature"]))
    if not parts or before.state == "unknown":
        raise LeftOutError(ReplyKey.CANNOT_UNDO)
    instruction = reduce(Instruction.then, parts)
    return instruction if "mode" in changed else _noting_mode(instruction, now)


def _noting_mode(instruction: Instruction, state: EntityState) -> Instruction:
    """Have the read-back give the mode that a set point is for, or say that it stays off."""
    if state.state == "off":
        return replace(instruction, effect=replace(instruction.effect, verb="set_while_off"))
    mode = None if state.state == "unknown" else state.state
    return replace(instruction, effect=replace(instruction.effect, mode=mode))


def _mode(mode: str) -> Instruction:
    return Instruction.setting("mode", mode, "set_hvac_mode", hvac_mode=mode)


def _single(degrees: float) -> Instruction:
    degrees = round(float(degrees), 1)
    return Instruction.setting("temperature", degrees, "set_temperature", temperature=degrees)


def _range(low: float, high: float) -> Instruction:
    low, high = round(float(low), 1), round(float(high), 1)
    return Instruction(
        Effect(SET, (("low", low), ("high", high))),
        (("set_temperature", {"target_temp_low": low, "target_temp_high": high}),),
    )


def _has_range(attributes: Mapping[str, Any], mode: str) -> bool:
    """Return whether the thermostat goes by two set points in this mode."""
    if None in (attributes.get("target_temp_low"), attributes.get("target_temp_high")):
        return False
    if not attributes.get("supported_features", 0) & Feature.TARGET_TEMPERATURE:
        return True
    return mode == "heat_cool" or (mode in ("auto", "off") and not attributes.get("temperature"))


def _runs_on_range(state: EntityState) -> bool:
    return state.state in ("heat_cool", "auto") and _has_range(state.attributes, state.state)


def _set_points(step: Step, state: EntityState, mode: str, scale: str) -> Instruction:
    attributes = state.attributes
    lowest = attributes.get("min_temp", _DEFAULT_LIMITS[0])
    highest = attributes.get("max_temp", _DEFAULT_LIMITS[1])
    goal, change = _amounts(step.values, attributes, scale)
    if goal is not None and not lowest <= goal <= highest:
        said = str(step.values.get("scale", scale))
        low, high = (converted(each, scale, said) for each in (lowest, highest))
        digits = 1 if said == scale else 0
        raise RequestError(
            ReplyKey.BETWEEN, low=f"{round(low, digits):g}", high=f"{round(high, digits):g}"
        )
    if _has_range(attributes, mode):
        low, high = attributes["target_temp_low"], attributes["target_temp_high"]
        side = step.target.purpose if step.target.purpose in ("heat", "cool") else mode
        gap = min(high - low, _LEAST_WIDTH[scale])
        # Heating moves the low end and cooling the high one. The other moves only to keep the gap.
        if side == "heat":
            low = _moved(low, goal, change, lowest, highest - gap)
            return _range(low, max(high, low + gap))
        if side == "cool":
            high = _moved(high, goal, change, lowest + gap, highest)
            return _range(min(low, high - gap), high)
        width = high - low
        start = None if goal is None else _rounded_to_step(goal - width / 2, attributes)
        low = _moved(low, start, change, lowest, highest - width)
        return _range(low, low + width)
    features = attributes.get("supported_features", Feature.TARGET_TEMPERATURE)
    # Its range is not known while it is in another mode.
    needs_range = mode == "heat_cool" and features & Feature.TARGET_TEMPERATURE_RANGE
    if not features & Feature.TARGET_TEMPERATURE or (needs_range and state.state != mode):
        raise LeftOutError(ReplyKey.IS_OFF if mode == "off" else ReplyKey.CANNOT)
    if goal is not None:
        return _single(goal)
    if (current := attributes.get("temperature")) is None:
        raise LeftOutError(ReplyKey.IS_OFF if state.state == "off" else ReplyKey.CANNOT)
    return _single(changed_by(current, change, lowest, highest))


def _moved(now: float, goal: float | None, change: float, lowest: float, highest: float) -> float:
    if goal is None:
        return changed_by(now, change, lowest, highest)
    return max(min(goal, highest), lowest)


def _amounts(
    values: Mapping[str, Any], attributes: Mapping[str, Any], scale: str
) -> tuple[float | None, float]:
    """Return the goal, or else the change, in the home's scale."""
    goal, change = values.get("temperature"), values.get("temperature_change", 0)
    if (said := values.get("scale", scale)) == scale:
        return goal, change
    if goal is not None:
        return _rounded_to_step(converted(goal, said, scale), attributes), 0
    change = converted(change, said, scale) - converted(0, said, scale)
    return None, _rounded_to_step(change, attributes) or change


def _rounded_to_step(degrees: float, attributes: Mapping[str, Any]) -> float:
    step: float = attributes.get("target_temp_step") or 0.1
    return round(round(degrees / step) * step, 1)


def _in_spoken_units(step: Step, said: Amounts) -> Step:
    """Put back the number and the scale that were said, as the model may have converted them."""
    if said.scale is None:
        return step
    values = dict(step.values)
    if "temperature" in values and values["temperature"] not in said.numbers:
        other = CELSIUS if said.scale == FAHRENHEIT else FAHRENHEIT
        for number in said.numbers:
            if abs(converted(number, said.scale, other) - float(values["temperature"])) <= 1:
                return replace(step, values=values | {"temperature": number, "scale": said.scale})
    amount = values.get("temperature", abs(float(values.get("temperature_change", 0))))
    return replace(step, values=values | {"scale": said.scale}) if amount in said.numbers else step


def describe_range(state: EntityState, plain: str, words: Words) -> str | None:
    """Add both set points, for an entity that runs between two."""
    low, high = state.attributes.get("target_temp_low"), state.attributes.get("target_temp_high")
    if state.state not in ("heat_cool", "auto") or None in (low, high):
        return None
    return words.language.say(
        ClimateReply.AT_RANGE, state=plain, low=words.word(low), high=words.word(high)
    )


def _describe(state: EntityState, plain: str, words: Words) -> str | None:
    if with_range := describe_range(state, plain, words):
        return with_range
    if goal := state.attributes.get("temperature"):
        return words.language.say(ClimateReply.AT_SET_POINT, state=plain, value=words.word(goal))
    return None


def read_clause(frame: Frame) -> Operation:
    """Read a power, or a mode and a temperature."""
    power = frame.take_power()
    is_setting = frame.take_aspect("temperature")
    mode = frame.take(Role.MODE)
    if power.get("power") == "off" and not frame.operates:
        return SET_POWER, power
    is_clear = is_setting or mode == "heat" or frame.number is not None
    if frame.has(Role.LEVEL) or (frame.has(Role.DIRECTION) and not is_clear):
        raise IncoherentError  # "Turn the air conditioner up" can mean colder.
    frame.warmth_as_direction()
    values = frame.take_amount("temperature", DEGREE_STEP, "degrees")
    if values and frame.scale:
        values["scale"] = frame.scale
    if mode and "temperature_change" not in values:
        values["mode"] = mode
    return switch_or_set(
        power,
        SET_POWER,
        SET_CLIMATE,
        values if values or is_setting else None,
    )


DECLARATIONS = (
    ClimateReply,
    KindSpec(
        Kind.CLIMATE,
        domain="climate",
        unnamed=Unnamed.ONE,
        read_clause=read_clause,
        aspects=("temperature",),
        commands=_COMMANDS,
        describe=_describe,
        running_state="on",
    ),
    DeviceAction(
        name=SET_CLIMATE,
        arguments={
            "mode": Choice(("heat", "cool", "auto", "dry", "fan_only")),
            "temperature": Number(0, 110),
            "temperature_change": Number(-20, 20),
            "scale": SCALE,
        },
        rivals=({"temperature", "temperature_change"},),
        prompt=(
            "mode; temperature or temperature_change, as said and never converted; "
            "scale, only if they say Celsius or Fahrenheit"
        ),
        question=ClimateReply.MISSING_SET_CLIMATE,
        instruct={Kind.CLIMATE: _set_climate},
        verbs=("set_while_off",),
        settings=("mode", "temperature", "low", "high"),
        relative={"temperature_change": Relative("temperature", down="colder", up="hotter")},
        undo=_undo,
        level="temperature",
        in_spoken_units=_in_spoken_units,
    ),
)
