"""Work out the orders that reverse a change."""

from collections.abc import Iterator, Sequence

from ..consent.candidate import Action, Kind, Step, Value
from ..consent.plan import Change, EntityState
from ..languages import ReplyKey
from .catalogue import Thing
from .climate_orders import restoring_climate
from .device_orders import order_for
from .groups import members_of
from .light_orders import restoring_light
from .orders import LeftOutError, Order
from .view import View

_OPPOSITE_COMMANDS = {
    "play": "pause",
    "pause": "play",
    "mute": "unmute",
    "unmute": "mute",
    "next": "previous",
    "previous": "next",
}


def member_states(group: Thing, view: View) -> dict[str, EntityState]:
    """Return how a group's members are now, or nothing if that is not known of them all."""
    members = members_of(group, view)
    states = {each: view.state_of(each) for each in members.listed if members.is_complete}
    return {entity_id: state for entity_id, state in states.items() if state}


def to_put_back(
    change: Change, thing: Thing, before: EntityState, view: View
) -> Iterator[tuple[Thing, Sequence[EntityState]]]:
    """Yield what to call in order to undo, with how each device that it reaches was."""
    for each, states in _as_they_were(change, thing, before, view).items():
        reached = [state for state in states if state.state != "unavailable"]
        if not (states and all(was_so_already(change, state) for state in reached)):
            yield each, reached


def _as_they_were(
    change: Change, thing: Thing, before: EntityState, view: View
) -> dict[Thing, list[EntityState]]:
    """Return the things to call. One with no states cannot be put back."""
    if (members := change.members.get(thing.id)) is None:
        return {thing: [before]}
    if not members:
        # A group is on if any member is, so only "off" tells how each of them was.
        return {thing: [before] if before.state == "off" else []}
    known = view.catalogue.things
    changed = {each: state for each, state in members.items() if not was_so_already(change, state)}
    if all(each in known and known[each].kind is thing.kind for each in changed):
        return {known[each]: [state] for each, state in changed.items()}
    has_same_members = members.keys() == members_of(thing, view).listed.keys()
    return {thing: list(members.values()) if has_same_members else []}


def reversal(change: Change, before: Sequence[EntityState], now: EntityState) -> Order:
    """Return the one order that puts every device back, or raise `LeftOutError`."""
    orders = [_reversal(change, each, now) for each in before]
    if not orders or any(order != orders[0] for order in orders):
        raise LeftOutError(ReplyKey.CANNOT_UNDO)
    return orders[0]


def was_so_already(change: Change, before: EntityState) -> bool:
    """Return whether switching the entity changed nothing, so that there is nothing to undo."""
    return change.effect.verb == before.state and before.state in ("on", "off")


def _reversal(change: Change, before: EntityState, now: EntityState) -> Order:
    if change.kind is Kind.LIGHT and change.effect.verb not in ("on", "off"):
        return restoring_light(before)
    was_started = before.state == "off" and "mode" in dict(change.effect.settings)
    if change.kind is Kind.CLIMATE and change.effect.settings and not was_started:
        return restoring_climate(change.effect, before, now)
    action, values = _earlier(change, before)
    known = {key: value for key, value in values.items() if value is not None}
    if not known:
        raise LeftOutError(ReplyKey.CANNOT_UNDO)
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
    if verb == "set" and (level := attributes.get("volume_level")) is not None:
        return Action.SET_VOLUME, {"volume": level * 100}
    return Action.CONTROL, {"command": _OPPOSITE_COMMANDS.get(verb)}
