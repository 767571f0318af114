"""Fit "turn it up" to whatever "it" was."""

from collections.abc import Collection, Mapping

from ..consent.candidate import Action, Kind, Scope, Step, Target

_KELVIN_PER_DEGREE = -700  # A warmer white has fewer kelvins.

# A planner that knows no kind says brightness for any amount. This is each kind's own.
_AMOUNTS: Mapping[Kind, tuple[Action, Mapping[str, str]]] = {
    Kind.MEDIA_PLAYER: (
        Action.SET_VOLUME,
        {"brightness": "volume", "brightness_change": "volume_change"},
    ),
    Kind.FAN: (Action.SET_FAN_SPEED, {"brightness": "speed"}),
    Kind.COVER: (Action.SET_POSITION, {"brightness": "position"}),
    Kind.CLIMATE: (Action.SET_CLIMATE, {"brightness": "temperature"}),
}


def fitted(step: Step, last_kinds: Collection[Kind]) -> Step:
    """Return the step as it applies to the kinds of the last turn."""
    if step.target != Target(scope=Scope.LAST):
        return step
    if "speed_number" in step.values and set(last_kinds) != {Kind.FAN}:
        step = Step(Action.SET_LIGHT, step.target, {"brightness": step.values["speed_number"]})
    if step.action is Action.SET_CLIMATE:
        change = step.values.get("temperature_change")
        if set(last_kinds) == {Kind.LIGHT} and change in (1, -1) and len(step.values) == 1:
            return Step(
                Action.SET_LIGHT, step.target, {"kelvin_change": int(change) * _KELVIN_PER_DEGREE}
            )
        return Step(step.action, Target(Kind.CLIMATE, scope=Scope.LAST), step.values)
    if step.action is Action.SET_LIGHT and len(last_kinds) == 1:
        action, keys = _AMOUNTS.get(next(iter(last_kinds)), (step.action, {}))
        if step.values.keys() <= keys.keys():
            return Step(action, step.target, {keys[k]: value for k, value in step.values.items()})
    return step
