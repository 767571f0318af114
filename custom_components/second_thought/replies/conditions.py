"""Whether an entity is on, open or locked: yes, no, or not known."""

from ..consent.candidate import Kind
from ..home.catalogue import Thing
from ..home.view import HomeView

UNKNOWN = frozenset({"unavailable", "unknown"})

_RESTING = frozenset({"off", "closed", "docked", "standby"})
_OPEN = frozenset({"open", "opening", "closing", "ajar", "tilted"})
# A lock that is jammed or still turning is neither.
_UNLOCKED = frozenset({"unlocked", "open", "opening"})
_BINARY_VALUES = {
    **dict.fromkeys(("door", "garage_door", "opening", "window"), ("closed", "open")),
    "lock": ("locked", "unlocked"),
}


def value_of(thing: Thing, view: HomeView) -> str:
    """Return the state, with a contact's "on" as "open"."""
    if (state := view.available_state(thing.id)) is None:
        return "unavailable"
    values = _BINARY_VALUES.get(state.attributes.get("device_class", ""))
    if values and state.state in ("off", "on"):
        return values[state.state == "on"]
    return state.state


def is_in_state(thing: Thing, asked: str, view: HomeView) -> bool | None:
    """Return whether it is as asked, or None if its state does not tell."""
    value = value_of(thing, view)
    if value in UNKNOWN or (thing.kind is Kind.LOCK) != (asked in ("locked", "unlocked")):
        return None
    if asked in ("on", "off"):
        return (value in _RESTING) == (asked == "off")
    shut, not_shut = ("locked", _UNLOCKED) if thing.kind is Kind.LOCK else ("closed", _OPEN)
    if value != shut and value not in not_shut:
        return None
    return (value == shut) == (asked == shut)
