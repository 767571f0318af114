"""Lights."""

from collections.abc import Mapping
from enum import auto
from typing import Any

from homeassistant.components.light import (
    brightness_supported,
    color_supported,
    color_temp_supported,
)
from homeassistant.util.color import COLORS

from ..consent.candidate import Kind, Step, Value
from ..consent.plan import Effect, EntityState
from ..consent.text import fold
from ..consent.wire import Number, Text
from ..languages import BaseReplyKey, ReplyKey
from ..languages.roles import Role
from .declarations import DeviceAction, KindSpec, Relative
from .errors import IncoherentError, LeftOutError, RequestError
from .frame import Frame, Operation, Values, switch_or_set
from .instructions import SET, TURN_OFF, TURN_ON, Command, Commands, Instruction, changed_by
from .ports import Words
from .shared import PERCENT, PERCENT_CHANGE, POWER

SET_LIGHT_POWER = "set_light_power"
SET_LIGHT = "set_light"

BRIGHTNESS_STEP = 20
KELVIN_STEP = 700

_KELVIN = Number(1000, 12000)
_DEFAULT_KELVIN_RANGE = (2000, 6500)
_NEUTRAL_KELVIN = 4000
_COLOR_ATTRIBUTES = {
    "color_temp": "color_temp_kelvin",
    **{mode: f"{mode}_color" for mode in ("hs", "xy", "rgb", "rgbw", "rgbww")},
}
# Each colour that a light is said to have, and the hue in degrees where it ends.
_HUES = {
    "red": 15,
    "orange": 45,
    "yellow": 70,
    "green": 160,
    "cyan": 195,
    "blue": 260,
    "purple": 305,
    "pink": 345,
}
_LEAST_SATURATION = 15

_COMMANDS = Commands(on=Command(TURN_ON), off=Command(TURN_OFF))

type _Setting = tuple[str, Value, str]  # Its name in the read-back, value and field.


class LightReply(BaseReplyKey):
    """This module's keys under `replies` in the language files."""

    MISSING_SET_LIGHT_POWER = auto()
    MISSING_SET_LIGHT = auto()
    UNKNOWN_COLOR = auto()
    AT_LEVEL = auto()
    AT_LEVEL_IN_COLOR = auto()


def _set_light(step: Step, state: EntityState, scale: str) -> Instruction:
    values = step.values
    if values.get("brightness") == 0:
        return TURN_OFF
    level = _level(values, state)
    # A plain dimmer still takes the brightness of "dim and warm".
    is_plain = level and "color" not in values and not _has_whites(state)
    color = None if is_plain else _color(values, state)
    settings = [setting for setting in (color, level) if setting]
    return Instruction(
        Effect(SET, tuple((name, value) for name, value, _ in settings)),
        (("turn_on", {field: value for _, value, field in settings}),),
    )


def _is_unlit_for_brighter(step: Step, state: EntityState) -> bool:
    """Have "brighter" light a lamp only where none is lit."""
    return state.state != "on" and float(step.values.get("brightness_change", 0)) > 0


def _undo(effect: Effect, before: EntityState, now: EntityState) -> Instruction:
    if before.state != "on":
        return TURN_OFF
    fields = ("brightness", _COLOR_ATTRIBUTES.get(before.attributes.get("color_mode", "")))
    data = {f: before.attributes[f] for f in fields if f and before.attributes.get(f)}
    return Instruction.plain("restore" if data else "on", "turn_on", **data)


def _level(values: Mapping[str, Any], state: EntityState) -> _Setting | None:
    if not values.keys() & {"brightness", "brightness_change"}:
        return None
    if not brightness_supported(state.attributes.get("supported_color_modes")):
        raise LeftOutError(ReplyKey.CANNOT)
    if "brightness" in values:
        level = max(values["brightness"], 1)
    else:
        if state.state != "on" and values["brightness_change"] < 0:
            raise LeftOutError(ReplyKey.IS_OFF)
        current = _percent(state.attributes.get("brightness") or 0) if state.state == "on" else 0
        level = changed_by(current, values["brightness_change"], 1, 100)
    return "brightness", round(level), "brightness_pct"


def _has_whites(state: EntityState) -> bool:
    # Home Assistant mixes a white for a colour light that has none of its own.
    modes = state.attributes.get("supported_color_modes")
    return color_temp_supported(modes) or color_supported(modes)


def _color(values: Mapping[str, Any], state: EntityState) -> _Setting | None:
    attributes = state.attributes
    modes = attributes.get("supported_color_modes")
    kelvin = values.get("kelvin")
    if "color" in values:
        name = fold(values["color"])
        if name not in COLORS or name == "black":
            raise RequestError(LightReply.UNKNOWN_COLOR)
        if color_supported(modes):
            return "color", name, "color_name"
        if name != "white":
            raise LeftOutError(ReplyKey.CANNOT)
        kelvin = _NEUTRAL_KELVIN
    if kelvin is None and "kelvin_change" not in values:
        return None
    if not _has_whites(state):
        raise LeftOutError(ReplyKey.CANNOT)
    low = attributes.get("min_color_temp_kelvin") or _DEFAULT_KELVIN_RANGE[0]
    high = attributes.get("max_color_temp_kelvin") or _DEFAULT_KELVIN_RANGE[1]
    if kelvin is None:
        if state.state != "on":
            raise LeftOutError(ReplyKey.IS_OFF)
        current = attributes.get("color_temp_kelvin") or _NEUTRAL_KELVIN
        kelvin = changed_by(current, values["kelvin_change"], low, high)
    return "kelvin", round(min(max(kelvin, low), high)), "color_temp_kelvin"


def _percent(brightness: float) -> int:
    return round(brightness / 2.55)


def _describe(state: EntityState, plain: str, words: Words) -> str | None:
    if not (brightness := state.attributes.get("brightness")):
        return None
    level = max(_percent(brightness), 1)
    if color := _color_name(state):
        return words.language.say(
            LightReply.AT_LEVEL_IN_COLOR, value=level, color=words.word(color)
        )
    return words.language.say(LightReply.AT_LEVEL, value=level)


def _color_name(state: EntityState) -> str | None:
    hue, saturation = state.attributes.get("hs_color") or (0, 0)
    if state.attributes.get("color_mode") == "color_temp" or saturation < _LEAST_SATURATION:
        return None
    return next((name for name, end in _HUES.items() if hue < end), "red")


def read_clause(frame: Frame) -> Operation:
    """Read a power, or a brightness and a colour."""
    if frame.peek(Role.OPENING) == "closed" and frame.peek(Role.DIRECTION) == "down":
        frame.take(Role.DIRECTION)  # "Shut the lights down".
    power = frame.take_power()
    if power.get("power") == "on" and frame.is_only(Role.DIRECTION, "up"):
        frame.take(Role.DIRECTION)  # "Light the kitchen up".
    about_white = frame.take_aspect("color_temperature", "temperature")
    about_color = frame.take_aspect("color")
    about_brightness = frame.take_aspect("brightness", "strength")
    if about_white and frame.has(Role.KELVIN):
        frame.take(Role.DIRECTION)  # "Raise the colour temperature to daylight".
    if frame.has(Role.SPEED) and not frame.has(Role.DIRECTION, Role.LEVEL):
        frame.speed_as_level()
    values = _take_white(frame)
    if not values and not about_brightness:
        values = _take_kelvin(frame, about_white=about_white)
    if color := frame.take(Role.COLOR):
        if values and color != "white":
            raise IncoherentError
        if not frame.has(Role.DIRECTION) and frame.take_degree() < 0:
            raise IncoherentError  # "Less red".
        values = values or {"color": color}
    if about_color and not values and frame.operates:
        raise IncoherentError  # "A softer colour" is not a brightness.
    values |= frame.take_amount("brightness", BRIGHTNESS_STEP, "percent")
    is_setting = values or about_white or about_color or about_brightness or frame.has(Role.TO)
    return switch_or_set(power, SET_LIGHT_POWER, SET_LIGHT, values if is_setting else None)


def _take_white(frame: Frame) -> Values:
    if kelvin := frame.take(Role.KELVIN):
        return {"kelvin": int(kelvin)}
    if warmth := frame.take(Role.WARMTH):
        change = frame.step(KELVIN_STEP) * frame.take_degree()
        return {"kelvin_change": -change if warmth == "up" else change}
    return {}


def _take_kelvin(frame: Frame, *, about_white: bool) -> Values:
    is_kelvin = frame.unit is None and (frame.number or 0) >= _KELVIN.low
    if about_white or frame.unit == "kelvin" or is_kelvin:
        if frame.has(Role.LEVEL):
            raise IncoherentError
        return frame.take_amount("kelvin", KELVIN_STEP, "kelvin")
    return {}


DECLARATIONS = (
    LightReply,
    KindSpec(
        Kind.LIGHT,
        domain="light",
        is_local=True,
        is_uniform=True,
        read_clause=read_clause,
        aspects=("brightness", "color", "color_temperature"),
        commands=_COMMANDS,
        prompts_commands=False,
        describe=_describe,
        usual_state="on",
    ),
    DeviceAction(
        name=SET_LIGHT_POWER,
        arguments={"power": POWER},
        prompt="power",
        question=LightReply.MISSING_SET_LIGHT_POWER,
        instruct={Kind.LIGHT: _COMMANDS.instruct},
    ),
    DeviceAction(
        name=SET_LIGHT,
        arguments={
            "brightness": PERCENT,
            "brightness_change": PERCENT_CHANGE,
            "color": Text(30),
            "kelvin": _KELVIN,
            "kelvin_change": Number(-5000, 5000),
        },
        rivals=({"brightness", "brightness_change"}, {"color", "kelvin", "kelvin_change"}),
        prompt=(
            f"brightness (0-100) or brightness_change (+-{BRIGHTNESS_STEP} if unsaid); "
            "color (CSS name), kelvin or kelvin_change"
        ),
        question=LightReply.MISSING_SET_LIGHT,
        instruct={Kind.LIGHT: _set_light},
        verbs=("restore",),
        settings=("brightness", "color", "kelvin"),
        relative={
            "brightness_change": Relative("brightness", down="dimmer", up="brighter"),
            "kelvin_change": Relative("kelvin", down="warmer", up="cooler"),
        },
        undo=_undo,
        is_last_resort=_is_unlit_for_brighter,
    ),
)
