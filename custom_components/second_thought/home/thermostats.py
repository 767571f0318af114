"""Tell the thermostats that heat from those that cool."""

from collections.abc import Sequence
from enum import IntEnum, auto

from ..consent.candidate import AIR_CONDITIONING, Step
from ..consent.plan import EntityState
from ..languages import ReplyKey
from .catalogue import Thing
from .view import HomeView

_OPPOSITE = {"heat": "cool", "cool": "heat"}
_MODES = {"heat": ("heat",), "cool": ("cool", "dry")}
_BUSY = {"heat": "heating", "cool": "cooling"}
_AUTOMATIC = ("auto", "heat_cool")
_IDLE = ("off", "unknown", "unavailable")


class _Fit(IntEnum):
    """How well a thermostat suits a purpose, best first."""

    DOES = auto()
    MAY = auto()  # It is off, and can both heat and cool.
    COULD = auto()  # It is set to do something else.
    CANNOT = auto()


def why_unsuitable(step: Step, state: EntityState) -> ReplyKey | None:
    """Return the key of the reason that a thermostat is not what the step means."""
    purpose = step.target.purpose
    if purpose is None or "mode" in step.values or not _does_otherwise(state, purpose):
        return None
    return (
        ReplyKey.CANNOT_COOL if purpose == AIR_CONDITIONING else ReplyKey(f"not_set_to_{purpose}")
    )


def best_for(step: Step, things: Sequence[Thing], view: HomeView) -> Sequence[Thing]:
    """Return those that "the heating" or "the cooling" most likely means."""
    if (purpose := step.target.purpose) is None:
        return things
    ranks = {thing: _rank(view.state_of(thing.id), purpose, step) for thing in things}
    best = min(ranks.values(), default=None)
    return [thing for thing, rank in ranks.items() if rank == best]


def is_better_elsewhere(step: Step, nearby: Sequence[Thing], view: HomeView) -> bool:
    """Return whether a thermostat in another room suits the step better than these."""
    if (purpose := step.target.purpose) is None:
        return False
    states = {
        thing: state
        for thing in view.catalogue.thermostats
        if view.may_read(thing.id) and (state := view.available_state(thing.id))
    }
    if "mode" in step.values and any(_can(states[t], purpose) for t in nearby if t in states):
        # A nearby device can take the mode, so only a single-purpose one such as a boiler is
        # a rival, and only if the step would change it.
        states = {
            thing: state
            for thing, state in states.items()
            if not all(_can(state, each) for each in _OPPOSITE)
            and step.values != {"mode": state.state}
        }
    return set(nearby).isdisjoint(best_for(step, [*nearby, *states], view))


def _does_otherwise(state: EntityState, purpose: str) -> bool:
    """Return whether it is set to do something else, or can only do the opposite."""
    if purpose == AIR_CONDITIONING:
        return _can(state, "heat") and not _can(state, "cool")
    opposite = _OPPOSITE[purpose]
    if state.state in _AUTOMATIC and state.attributes.get("hvac_action") == _BUSY[opposite]:
        return True
    if state.state in (*_IDLE, *_AUTOMATIC):
        return _can(state, opposite) and not _can(state, purpose)
    return state.state not in _MODES[purpose]


def _rank(state: EntityState | None, purpose: str, step: Step) -> _Fit:
    if state is None:
        return _Fit.CANNOT
    if _does_otherwise(state, purpose):
        return _Fit.COULD if _can(state, purpose) else _Fit.CANNOT
    # A unit that is off and can also cool is not surely "the heating", nor the reverse.
    is_in_doubt = purpose in _OPPOSITE and state.state in _IDLE and _can(state, _OPPOSITE[purpose])
    return _Fit.MAY if is_in_doubt and "mode" not in step.values else _Fit.DOES


def _can(state: EntityState, purpose: str) -> bool:
    mode = "cool" if purpose == AIR_CONDITIONING else purpose
    return not {mode, "heat_cool"}.isdisjoint(state.attributes.get("hvac_modes", ()))
