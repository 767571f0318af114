"""Turn a step into absolute values that one light supports."""

from collections.abc import Mapping
from typing import Any

from homeassistant.components.light import (
    brightness_supported,
    color_supported,
    color_temp_supported,
)
from homeassistant.util.color import COLORS

from ..consent.candidate import Value
from ..consent.plan import Effect, EntityState
from ..consent.text import fold
from ..languages import ReplyKey
from .orders import LeftOutError, Order, shifted
from .view import ObjectionError

_DEFAULT_KELVIN_RANGE = (2000, 6500)
_NEUTRAL_KELVIN = 4000
_COLOR_ATTRIBUTES = {
    "color_temp": "color_temp_kelvin",
    **{mode: f"{mode}_color" for mode in ("hs", "xy", "rgb", "rgbw", "rgbww")},
}

type _Setting = tuple[str, Value, str]  # Its name in the read-back, value and field.


def light_order(values: Mapping[str, Any], state: EntityState) -> Order:
    """Return the order for a change of brightness, colour or both."""
    if values.get("brightness") == 0:
        return Order.plain("off", "turn_off")
    level = _level(values, state)
    # A plain dimmer still takes the brightness of "dim and warm".
    is_plain = level and "color" not in values and not _has_whites(state)
    color = None if is_plain else _color(values, state)
    settings = [setting for setting in (color, level) if setting]
    return Order(
        Effect("set", tuple((name, value) for name, value, _ in settings)),
        (("turn_on", {field: value for _, value, field in settings}),),
    )


def restoring_light(before: EntityState) -> Order:
    """Return the order that puts a light back as it was."""
    if before.state != "on":
        return Order.plain("off", "turn_off")
    fields = ("brightness", _COLOR_ATTRIBUTES.get(before.attributes.get("color_mode", "")))
    data = {f: before.attributes[f] for f in fields if f and before.attributes.get(f)}
    return Order.plain("restore" if data else "on", "turn_on", **data)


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
        current = round((state.attributes.get("brightness") or 0) / 2.55)
        current = current if state.state == "on" else 0
        level = shifted(current, values["brightness_change"], 1, 100)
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
            raise ObjectionError(ReplyKey.UNKNOWN_COLOR)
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
        kelvin = shifted(current, values["kelvin_change"], low, high)
    return "kelvin", round(min(max(kelvin, low), high)), "color_temp_kelvin"
