"""What a planner suggests. A Candidate names things as people do and can do nothing."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any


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


class Action(StrEnum):
    """The names that the built-in sentences use. `actions` holds the allowlist."""

    SET_LIGHT_POWER = "set_light_power"
    SET_LIGHT = "set_light"
    SET_POWER = "set_power"
    SET_POSITION = "set_position"
    SET_FAN_SPEED = "set_fan_speed"
    SET_CLIMATE = "set_climate"
    SET_VOLUME = "set_volume"
    CONTROL = "control"
    UNDO = "undo"
    GET_ROOM_STATUS = "get_room_status"
    GET_STATE = "get_state"
    GET_TIME = "get_time"
    GET_DATE = "get_date"
    GET_WEATHER = "get_weather"
    TIMER = "timer"
    ADD_TO_LIST = "add_to_list"
    ANSWER = "answer"
    DECLINE = "decline"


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
    duty: str | None = None  # "heat" for "the heating", "cool", or AIR_CONDITIONING.

    @property
    def is_named(self) -> bool:
        """Return whether an entity, a room or a floor is named."""
        return bool(self.name or self.room or self.floor)


type Value = str | int | float


@dataclass(frozen=True, slots=True)
class Step:
    """One action on one target. A value left out is asked for, never guessed."""

    action: Any  # The name that a module in `actions` declares.
    target: Target = Target()
    values: Mapping[str, Value] = field(default_factory=dict)

    def __post_init__(self) -> None:
        """Let the built-in sentences compare actions by identity."""
        action = Action(self.action) if self.action in Action else self.action
        object.__setattr__(self, "action", action)


@dataclass(frozen=True, slots=True)
class Candidate:
    """The steps of one request, which stand or fall together."""

    steps: tuple[Step, ...]

    @classmethod
    def declined(cls, reason: Refusal) -> Candidate:
        """Return the suggestion to do nothing."""
        return cls((Step(Action.DECLINE, values={"reason": reason}),))
