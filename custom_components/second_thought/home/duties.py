"""Tell the thermostats that heat from those that cool."""

from collections.abc import Sequence

from ..consent.candidate import Step
from ..consent.plan import EntityState
from .catalogue import Thing
from .view import View

_OPPOSITE = {"heat": "cool", "cool": "heat"}
_MODES = {"heat": ("heat",), "cool": ("cool", "dry")}
_BUSY = {"heat": "heating", "cool": "cooling"}
_AUTOMATIC = ("auto", "heat_cool")
_IDLE = ("off", "unknown", "unavailable")


def does_otherwise(state: EntityState, duty: str) -> bool:
    """Return whether it is set to do something else, or can only do the opposite."""
    opposite = _OPPOSITE[duty]
    if state.state in _AUTOMATIC and state.attributes.get("hvac_action") == _BUSY[opposite]:
        return True
    if state.state in (*_IDLE, *_AUTOMATIC):
        return _can(state, opposite) and not _can(state, duty)
    return state.state not in _MODES[duty]


def best_for(step: Step, things: Sequence[Thing], view: View) -> Sequence[Thing]:
    """Return those that "the heating" or "the cooling" most likely means."""
    if (duty := step.target.duty) is None:
        return things
    ranks = {thing: _rank(view.state_of(thing.id), duty, step) for thing in things}
    best = min(ranks.values(), default=0)
    return [thing for thing, rank in ranks.items() if rank == best]


def is_done_elsewhere(step: Step, nearby: Sequence[Thing], view: View) -> bool:
    """Return whether a thermostat in another room suits the step better than these."""
    if (duty := step.target.duty) is None:
        return False
    rivals = [
        thing
        for thing in view.catalogue.thermostats
        if view.may_read(thing.id)
        and (state := view.available_state(thing.id))
        # This room's air conditioner can change its mode as well as another room's.
        and not ("mode" in step.values and _can(state, _OPPOSITE[duty]))
    ]
    return set(nearby).isdisjoint(best_for(step, [*nearby, *rivals], view))


def _rank(state: EntityState | None, duty: str, step: Step) -> int:
    if state is None or does_otherwise(state, duty):
        return 2 if state and _can(state, duty) else 3
    # An air conditioner that is off may as well be there for the opposite.
    return int(state.state in _IDLE and _can(state, _OPPOSITE[duty]) and "mode" not in step.values)


def _can(state: EntityState, duty: str) -> bool:
    return not {duty, "heat_cool"}.isdisjoint(state.attributes.get("hvac_modes", ()))
