"""Which changes the owner lets through with no read-back."""

from collections.abc import Iterable
from dataclasses import dataclass

from .candidate import Kind, Scope, Step
from .plan import Plan
from .policy import FactsOf, Grouping, reach
from .proposal import Speaker

QUICK_KINDS = (Kind.LIGHT, Kind.SWITCH, Kind.FAN, Kind.COVER, Kind.MEDIA_PLAYER)
# Seconds of silence after a spoken request, before it is sent.
QUICK_WINDOW = 0.6


@dataclass(frozen=True, slots=True)
class QuickPolicy:
    """With no kinds, every change is read back. With no satellites, all of them count."""

    kinds: frozenset[Kind] = frozenset()
    satellites: frozenset[str] = frozenset()
    excluded: frozenset[str] = frozenset()

    def kinds_for(self, speaker: Speaker) -> frozenset[Kind]:
        """Return the kinds that are quick where this speaker is."""
        if self.satellites and speaker.satellite_id not in (None, *self.satellites):
            return frozenset()
        return self.kinds.intersection(QUICK_KINDS)

    def allows(self, plan: Plan, speaker: Speaker, facts_of: FactsOf) -> bool:
        """Return whether all that a plan reaches is quick, and in one room or named singly."""
        kinds, rooms = self.kinds_for(speaker), set()
        for change in plan.changes:
            if change.kind not in kinds or change.extent.floor or change.extent.whole_home:
                return False
            for item in change.items:
                reached = reach(item.entity_id, facts_of)
                if reached is None or not self.excluded.isdisjoint(reached):
                    return False
                groupings = {facts.grouping for facts in reached.values()} - {None}
                its_rooms = {facts.room_id for facts in reached.values()} - {None}
                # A group is a quick way to name the whole home, unless it is within one room.
                if Grouping.UNLISTED in groupings or (groupings and len(its_rooms) != 1):
                    return False
                rooms |= its_rooms
        is_by_room = any(change.extent.room for change in plan.changes)
        return len(rooms) <= 1 or not is_by_room


def names_its_targets(steps: Iterable[Step]) -> bool:
    """Return whether no step is about a floor, the whole home or "it"."""
    return not any(
        step.target.floor or step.target.scope in (Scope.HOME, Scope.LAST) for step in steps
    )
