"""What a planner suggests. A Candidate names things as people do and can do nothing."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum


class Kind(StrEnum):
    """A sort of entity, as people speak of it."""

    LIGHT = "light"
    SWITCH = "switch"
    FAN = "fan"
    COVER = "cover"  # Blinds and curtains only.
    CLIMATE = "climate"
    MEDIA_PLAYER = "media_player"
    VACUUM = "vacuum"
    SCENE = "scene"
    SCRIPT = "script"
    # The rest can be asked about, and never changed.
    LOCK = "lock"
    DOOR = "door"  # Door, garage and gate covers, and their contact sensors.
    WINDOW = "window"
    TEMPERATURE = "temperature"
    HUMIDITY = "humidity"
    WEATHER = "weather"
    LIST = "list"
    OTHER = "other"


class Scope(StrEnum):
    """Where to look when no name, room or floor says."""

    HERE = "here"
    HOME = "home"
    LAST = "last"  # "It" and "them".


class Refusal(StrEnum):
    """Why a planner suggests doing nothing."""

    NEGATED = "negated"
    RETRACTED = "retracted"
    SCHEDULED = "scheduled"
    FORBIDDEN = "forbidden"
    UNSUPPORTED = "unsupported"
    NOT_UNDERSTOOD = "not_understood"


DECLINE = "decline"

# The purpose of any thermostat that can cool, even one that is heating now.
AIR_CONDITIONING = "air_conditioning"


@dataclass(frozen=True, slots=True)
class Target:
    """Which entities a step is about. A room or floor narrows a name."""

    kind: Kind | None = None
    name: str | None = None
    room: str | None = None
    floor: str | None = None
    scope: Scope | None = None
    exceptions: tuple[str, ...] = ()  # Names of entities, rooms or floors.
    # What a thermostat is there for: "heat" for "the heating", "cool", or AIR_CONDITIONING.
    purpose: str | None = None

    @property
    def is_named(self) -> bool:
        """Return whether an entity, a room or a floor is named."""
        return bool(self.name or self.room or self.floor)


type Value = str | int | float


@dataclass(frozen=True, slots=True)
class Step:
    """One action on one target. A value left out is asked for, never guessed."""

    action: str  # The name that a module in `actions` declares.
    target: Target = Target()
    values: Mapping[str, Value] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class Candidate:
    """The steps of one request, which stand or fall together."""

    steps: tuple[Step, ...]

    @classmethod
    def declined(cls, reason: Refusal) -> Candidate:
        """Return the suggestion to do nothing."""
        return cls((Step(DECLINE, values={"reason": reason}),))
