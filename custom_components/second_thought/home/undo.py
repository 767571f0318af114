"""Work out the order that reverses a change."""

from ..consent.candidate import Action, Kind, Step, Value
from ..consent.plan import Change
from .device_orders import order_for
from .light_orders import restoring_light
from .orders import LeftOutError, Order
from .view import EntityState

_OPPOSITE_COMMANDS = {
    "play": "pause",
    "pause": "play",
    "mute": "unmute",
    "unmute": "mute",
    "next": "previous",
    "previous": "next",
}


def was_so_already(change: Change, before: EntityState) -> bool:
    """Return whether switching the entity changed nothing, so that there is nothing to undo."""
    return change.effect.verb == before.state and before.state in ("on", "off")


def reversal(change: Change, before: EntityState, now: EntityState) -> Order:
    """Return the order that puts one entity back, or raise `LeftOutError`."""
    if change.kind is Kind.LIGHT and change.effect.verb not in ("on", "off"):
        return restoring_light(before)
    action, values = _earlier(change, before)
    known = {key: value for key, value in values.items() if value is not None}
    if not known:
        raise LeftOutError("cannot_undo")
    return order_for(Step(action, values=known), change.kind, now)


def _earlier(change: Change, before: EntityState) -> tuple[Action, dict[str, Value | None]]:
    verb, attributes = change.effect.verb, before.attributes
    settings = dict(change.effect.settings)
    if change.kind is Kind.COVER:
        ends = {"open": 100, "closed": 0}
        position = attributes.get("current_position", ends.get(before.state))
        return Action.SET_POSITION, {"position": position}
    if change.kind is Kind.VACUUM:
        return Action.CONTROL, {"command": "dock" if verb == "start" else None}
    if verb in ("on", "off") or (before.state == "off" and settings.keys() & {"mode", "speed"}):
        return Action.SET_POWER, {"power": "off" if before.state == "off" else "on"}
    if change.kind is Kind.FAN:
        return Action.SET_FAN_SPEED, {"speed": attributes.get("percentage")}
    if change.kind is Kind.CLIMATE:
        set_point = None if settings.keys() == {"mode"} else attributes.get("temperature")
        mode = before.state if "mode" in settings else None
        return Action.SET_CLIMATE, {"mode": mode, "temperature": set_point}
    if verb == "set" and (level := attributes.get("volume_level")) is not None:
        return Action.SET_VOLUME, {"volume": level * 100}
    return Action.CONTROL, {"command": _OPPOSITE_COMMANDS.get(verb)}
