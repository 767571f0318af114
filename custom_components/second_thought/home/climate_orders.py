"""Turn a step into the mode and set points that one thermostat supports."""

from collections.abc import Mapping
from dataclasses import replace
from functools import reduce
from typing import Any

from homeassistant.components.climate import ClimateEntityFeature as Feature

from ..consent.candidate import Step
from ..consent.plan import Effect, EntityState
from ..consent.scales import CELSIUS, FAHRENHEIT, converted
from ..languages import ReplyKey
from .orders import LeftOutError, Order, shifted
from .view import ObjectionError

_DEFAULT_LIMITS = (7, 35)
# Thermostats refuse a range whose ends are too close.
_LEAST_WIDTH = {CELSIUS: 2, FAHRENHEIT: 3}


def climate_order(step: Step, state: EntityState, scale: str) -> Order:
    """Return the order for a mode, a set point or both. `scale` is the home's."""
    orders = []
    mode = step.values.get("mode")
    has_degrees = step.values.keys() & {"temperature", "temperature_change"}
    if has_degrees and mode == step.target.duty and _runs_on_range(state):
        mode = None  # "The heating to 21" is the low end, and no reason to stop cooling.
    if mode:
        modes = state.attributes.get("hvac_modes", ())
        if mode == "auto" and mode not in modes:
            mode = "heat_cool"
        if mode not in modes:
            raise LeftOutError(ReplyKey.CANNOT)
        orders.append(_mode(str(mode)))
    if has_degrees:
        orders.append(_set_points(step, state, str(mode or state.state), scale))
    if not orders:
        raise LeftOutError(ReplyKey.CANNOT)
    order = reduce(Order.then, orders)
    return order if mode else _as_it_runs(order, state)


def restoring_climate(effect: Effect, before: EntityState, now: EntityState) -> Order:
    """Return the order that puts back the mode and the set points that were changed."""
    changed, attributes = dict(effect.settings).keys(), before.attributes
    orders = [_mode(before.state)] if "mode" in changed else []
    if changed - {"mode"}:
        if _has_range(attributes, before.state):
            orders.append(_range(attributes["target_temp_low"], attributes["target_temp_high"]))
        elif attributes.get("temperature") is not None:
            orders.append(_single(attributes["temperature"]))
    if not orders or before.state == "unknown":
        raise LeftOutError(ReplyKey.CANNOT_UNDO)
    order = reduce(Order.then, orders)
    return order if "mode" in changed else _as_it_runs(order, now)


def _as_it_runs(order: Order, state: EntityState) -> Order:
    """Say so if the set point will do nothing for now."""
    if state.state != "off":
        return order
    return replace(order, effect=replace(order.effect, verb="set_while_off"))


def _mode(mode: str) -> Order:
    return Order.setting("mode", mode, "set_hvac_mode", hvac_mode=mode)


def _single(degrees: float) -> Order:
    degrees = round(float(degrees), 1)
    return Order.setting("temperature", degrees, "set_temperature", temperature=degrees)


def _range(low: float, high: float) -> Order:
    low, high = round(float(low), 1), round(float(high), 1)
    return Order(
        Effect("set", (("low", low), ("high", high))),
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


def _set_points(step: Step, state: EntityState, mode: str, scale: str) -> Order:
    attributes = state.attributes
    lowest = attributes.get("min_temp", _DEFAULT_LIMITS[0])
    highest = attributes.get("max_temp", _DEFAULT_LIMITS[1])
    goal, change = _amounts(step.values, attributes, scale)
    if goal is not None and not lowest <= goal <= highest:
        said = str(step.values.get("scale", scale))
        low, high = (converted(each, scale, said) for each in (lowest, highest))
        digits = 1 if said == scale else 0
        raise ObjectionError(
            ReplyKey.BETWEEN, low=f"{round(low, digits):g}", high=f"{round(high, digits):g}"
        )
    if _has_range(attributes, mode):
        low, high = attributes["target_temp_low"], attributes["target_temp_high"]
        side = step.target.duty if step.target.duty in ("heat", "cool") else mode
        gap = min(high - low, _LEAST_WIDTH[scale])
        # Heating keeps to the low end and cooling to the high one. The other end only gives way.
        if side == "heat":
            low = _moved(low, goal, change, lowest, highest - gap)
            return _range(low, max(high, low + gap))
        if side == "cool":
            high = _moved(high, goal, change, lowest + gap, highest)
            return _range(min(low, high - gap), high)
        width = high - low
        start = None if goal is None else _on_step(goal - width / 2, attributes)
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
    return _single(shifted(current, change, lowest, highest))


def _moved(now: float, goal: float | None, change: float, lowest: float, highest: float) -> float:
    if goal is None:
        return shifted(now, change, lowest, highest)
    return max(min(goal, highest), lowest)


def _amounts(
    values: Mapping[str, Any], attributes: Mapping[str, Any], scale: str
) -> tuple[float | None, float]:
    """Return the goal, or else the change, in the home's scale."""
    goal, change = values.get("temperature"), values.get("temperature_change", 0)
    if (said := values.get("scale", scale)) == scale:
        return goal, change
    if goal is not None:
        return _on_step(converted(goal, said, scale), attributes), 0
    change = converted(change, said, scale) - converted(0, said, scale)
    return None, _on_step(change, attributes) or change


def _on_step(degrees: float, attributes: Mapping[str, Any]) -> float:
    step: float = attributes.get("target_temp_step") or 0.1
    return round(round(degrees / step) * step, 1)
