"""Adapt "turn it up" to whatever "it" was."""

from collections.abc import Collection

from ..actions import DEVICE_ACTIONS
from ..actions.climate import DEGREE_STEP, SET_CLIMATE
from ..actions.light import KELVIN_STEP, SET_LIGHT
from ..consent.candidate import Kind, Scope, Step, Target


def adapt_to_last_kinds(step: Step, last_kinds: Collection[Kind]) -> Step:
    """Return a step about "it" as it applies to the kinds of the last turn.

    A planner does not know those. It reads a small bare number as a fan's speed, "warmer" as a
    temperature, and any other amount as a brightness.
    """
    if step.target != Target(scope=Scope.LAST):
        return step
    if "speed_number" in step.values and set(last_kinds) != {Kind.FAN}:
        step = Step(SET_LIGHT, step.target, {"brightness": step.values["speed_number"]})
    if step.action == SET_CLIMATE:
        change = step.values.get("temperature_change")
        is_one_step = change in (DEGREE_STEP, -DEGREE_STEP) and len(step.values) == 1
        if set(last_kinds) == {Kind.LIGHT} and is_one_step:
            # A warmer white has fewer kelvins.
            kelvins = -KELVIN_STEP if change == DEGREE_STEP else KELVIN_STEP
            return Step(SET_LIGHT, step.target, {"kelvin_change": kelvins})
        return Step(step.action, Target(Kind.CLIMATE, scope=Scope.LAST), step.values)
    if step.action == SET_LIGHT and len(last_kinds) == 1:
        return _as_level_of(next(iter(last_kinds)), step)
    return step


def _as_level_of(kind: Kind, step: Step) -> Step:
    """Turn a brightness into the kind's own level, such as a volume, if it has one."""
    for action in DEVICE_ACTIONS.values():
        if action.only_kind is kind and action.level:
            keys = {"brightness": action.level, "brightness_change": action.level_change}
            values = {own: value for key, value in step.values.items() if (own := keys.get(key))}
            if len(values) == len(step.values):
                return Step(action.name, step.target, values)
    return step
