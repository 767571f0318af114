"""A request resolved to exact service calls, with what is needed to read it back."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any, NamedTuple, Protocol

from .candidate import Kind, Value

_TARGET_FIELDS = frozenset({"entity_id", "device_id", "area_id", "floor_id", "label_id"})

# A thermostat that is turned on picks its own mode, and does not tell which beforehand.
ANY_MODE = "any_mode"


class EntityState(Protocol):
    """The part of Home Assistant's `State` that decisions read."""

    @property
    def state(self) -> str:
        """Return the main value."""

    @property
    def attributes(self) -> Mapping[str, Any]:
        """Return the other values."""


@dataclass(frozen=True, slots=True)
class Call:
    """One service call, with explicit entities and absolute values."""

    domain: str
    service: str
    entity_ids: tuple[str, ...]
    data: Mapping[str, object]

    def __post_init__(self) -> None:
        """Refuse data that would reach other entities than those that were checked."""
        if not _TARGET_FIELDS.isdisjoint(self.data):
            raise ValueError("A call's data cannot hold a target")


@dataclass(frozen=True, slots=True)
class Contents:
    """What a call to a group reaches that the speaker could not ask for by name."""

    unexposed: frozenset[str]
    has_unlisted: bool


class Item(NamedTuple):
    """An entity, named as it was when the plan was made. A tuple, as a plan can hold thousands."""

    entity_id: str
    name: str  # The one of its own names that the request used, or else its first.
    room: str | None
    kind: Kind = Kind.OTHER
    device_class: str | None = None
    is_here: bool = False  # In the speaker's room.
    is_named: bool = False  # Asked for by a name that leaves no doubt of its room.
    contents: Contents | None = None  # Only for a group that is to be called.

    @property
    def domain(self) -> str:
        """Return the first part of the entity id."""
        return self.entity_id.partition(".")[0]


@dataclass(frozen=True, slots=True)
class Extent:
    """The part of the home that a request covered, to sum up many entities."""

    room: str | None = None
    floor: str | None = None
    whole_home: bool = False
    exceptions: tuple[str, ...] = ()
    # How many entities were gathered there, if this one change is all that they need.
    stands_for: int = 0

    @property
    def is_place(self) -> bool:
        """Return whether the entities were gathered from a place, and not named."""
        return bool(self.room or self.floor or self.whole_home)


@dataclass(frozen=True, slots=True)
class Effect:
    """What happens to an entity. The words are keys into a language's file."""

    verb: str
    settings: tuple[tuple[str, Value], ...] = ()
    mode: str | None = None  # What a thermostat will run in, where no setting says so.


@dataclass(frozen=True, slots=True)
class Change:
    """One effect on some entities: one clause of the read-back."""

    kind: Kind
    effect: Effect
    items: tuple[Item, ...]
    extent: Extent
    calls: tuple[Call, ...]
    # For undoing: how the members of each group among the items were.
    members: Mapping[str, Mapping[str, EntityState]] = field(default_factory=dict, compare=False)
    # Every state says that it is so already. It is still offered, as states can be stale.
    seems_done: bool = False


@dataclass(frozen=True, slots=True)
class Plan:
    """Everything that one confirmation covers."""

    changes: tuple[Change, ...]
    # What the request covered and needs no call, as it is so already.
    passed_over: tuple[str, ...] = ()

    @property
    def calls(self) -> tuple[Call, ...]:
        """Return the calls in the order they are sent."""
        return tuple(call for change in self.changes for call in change.calls)

    @property
    def entity_ids(self) -> tuple[str, ...]:
        """Return each entity once."""
        return tuple(
            dict.fromkeys(item.entity_id for change in self.changes for item in change.items)
        )

    @property
    def is_here(self) -> bool:
        """Return whether all of it is in the speaker's room."""
        return all(item.is_here for change in self.changes for item in change.items)

    @property
    def kind(self) -> Kind:
        """Return the kind that the plan is counted under."""
        return self.changes[0].kind


class Result(StrEnum):
    """What came of a call, or of one entity in it."""

    DONE = "done"
    FAILED = "failed"
    UNKNOWN = "unknown"
    NOT_SENT = "not_sent"
