"""The home as one speaker may see and change it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, Protocol

from ..consent.candidate import Step
from ..consent.policy import FactsOf, Policy, reach
from .catalogue import Catalogue


class EntityState(Protocol):
    """The part of Home Assistant's `State` that decisions read."""

    @property
    def state(self) -> str:
        """Return the main value."""

    @property
    def attributes(self) -> Mapping[str, Any]:
        """Return the other values."""


class ObjectionError(Exception):
    """A request cannot go ahead as it stands. `key` names the reply."""

    def __init__(self, key: str, **values: Any) -> None:
        """Keep what the reply needs out of the message, and so out of logs."""
        super().__init__(key)
        self.key = key
        self.values = values


class IncompleteError(ObjectionError):
    """A step lacks something that the person can be asked for."""

    def __init__(self, key: str, step: Step, **values: object) -> None:
        """Keep the step that the answer will complete."""
        super().__init__(key, **values)
        self.step = step
        self.index = 0  # Its place among the request's steps.


@dataclass(frozen=True, slots=True)
class View:
    """The callables are live, so a view also serves the checks just before a call."""

    catalogue: Catalogue
    policy: Policy
    state_of: Callable[[str], EntityState | None]
    facts_of: FactsOf
    is_exposed: Callable[[str], bool]
    may_read: Callable[[str], bool]
    may_control: Callable[[str], bool]
    room_id: str | None = None
    own_room_only: bool = False

    def bar(self, entity_id: str) -> str | None:
        """Return the key of the reason that this speaker cannot change the entity."""
        reached = reach(entity_id, self.facts_of)
        if reached is None or not self.policy.allows(reached):
            return "forbidden"
        if not all(map(self.may_control, reached)):
            return "no_permission"
        if self.own_room_only and not all(
            self.room_id is not None and facts.room_id == self.room_id
            for facts in reached.values()
            if not facts.members
        ):
            return "own_room_only"
        return None

    def available_state(self, entity_id: str) -> EntityState | None:
        """Return the entity's state if it can be reached now."""
        state = self.state_of(entity_id)
        return None if state is None or state.state == "unavailable" else state
