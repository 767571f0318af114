"""The home as one speaker may see and change it."""

from collections.abc import Callable, Collection
from dataclasses import dataclass

from ..consent.candidate import Kind
from ..consent.plan import EntityState
from ..consent.policy import MAY_WORK_DOORS, Facts, FactsOf, Grouping, Policy, reach
from ..consent.scales import CELSIUS
from ..languages import ReplyKey
from .catalogue import Catalogue


@dataclass(frozen=True, slots=True)
class HomeView:
    """One speaker's view. Its callables read the live home, so it also serves a last check."""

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
        must_check_all = self.own_room_only or kind in MAY_WORK_DOORS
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
