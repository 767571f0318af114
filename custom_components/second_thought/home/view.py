"""The home as one speaker may see and change it."""

from collections.abc import Callable, Collection
from dataclasses import dataclass
from typing import Any

from ..consent.candidate import Kind, Step
from ..consent.plan import EntityState
from ..consent.policy import Facts, FactsOf, Grouping, Policy, reach
from ..consent.scales import CELSIUS
from ..languages import ReplyKey
from .catalogue import Catalogue


class ObjectionError(Exception):
    """A request cannot go ahead as it stands. `key` names the reply."""

    def __init__(self, key: ReplyKey, **values: Any) -> None:
        """Keep what the reply needs out of the message, and so out of logs."""
        super().__init__(key)
        self.key = key
        self.values = values


class IncompleteError(ObjectionError):
    """A step lacks something that the person can be asked for."""

    def __init__(self, key: ReplyKey, step: Step, **values: object) -> None:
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
    peers_of: Callable[[str], Collection[str]]
    is_exposed: Callable[[str], bool]
    may_read: Callable[[str], bool]
    may_control: Callable[[str], bool]
    room_id: str | None = None
    own_room_only: bool = False
    scale: str = CELSIUS

    def why_off_limits(self, entity_id: str) -> ReplyKey | None:
        """Return why this speaker cannot change the entity."""
        if (reached := reach(entity_id, self.facts_of)) is None:
            return ReplyKey.FORBIDDEN
        for group in [each for each in reached if reached[each].grouping is Grouping.UNLISTED]:
            reached |= self._guarded_peers(group, reached[group].kind)
        if not self.policy.allows(reached):
            is_door = any(self.policy.takes_for_door(*each) for each in reached.items())
            return ReplyKey.LIKE_A_DOOR if is_door else ReplyKey.FORBIDDEN
        if not all(map(self.may_control, reached)):
            return ReplyKey.NO_PERMISSION
        if self.own_room_only and not all(
            self.room_id is not None and facts.room_id == self.room_id
            for facts in reached.values()
            if not facts.members
        ):
            return ReplyKey.OWN_ROOM_ONLY
        return None

    def _guarded_peers(self, group_id: str, kind: Kind) -> dict[str, Facts]:
        """Return the possible members of an unlisted group that the policy might refuse."""
        must_check_all = self.own_room_only or kind in (Kind.SWITCH, Kind.COVER)
        return {
            peer: facts
            for peer in self.peers_of(group_id)
            if must_check_all or peer in self.policy.never_touch or not self.may_control(peer)
            if (facts := self.facts_of(peer)) and not facts.grouping
        }

    def available_state(self, entity_id: str) -> EntityState | None:
        """Return the entity's state if it can be reached now."""
        state = self.state_of(entity_id)
        return None if state is None or state.state == "unavailable" else state
