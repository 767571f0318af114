"""Look inside groups, so that a request reaches what it means and no more."""

from collections.abc import Iterable
from dataclasses import dataclass

from ..consent.plan import Contents
from ..consent.policy import Facts, Grouping
from ..languages import ReplyKey
from .catalogue import Floor, Named, Room, Thing
from .names import without_kind
from .view import HomeView


@dataclass(frozen=True, slots=True)
class Members:
    """The devices in a group, and in the groups within it."""

    listed: dict[str, Facts]
    unlisted: list[str]  # The groups among them that list no members.

    @property
    def is_complete(self) -> bool:
        """Return whether every member is known."""
        return not self.unlisted


def members_of(group: Thing, view: HomeView) -> Members:
    """Return the members that are known now."""
    listed: dict[str, Facts] = {}
    unlisted: list[str] = []
    seen, waiting = {group.id}, [group.id]
    while waiting:
        entity_id = waiting.pop()
        if (facts := view.facts_of(entity_id)) is None:
            continue
        if facts.grouping is Grouping.LISTED:
            new = [each for each in facts.members or () if each not in seen]
            seen.update(new)
            waiting.extend(new)
        elif facts.grouping is Grouping.UNLISTED:
            unlisted.append(entity_id)
        else:
            listed[entity_id] = facts
    return Members(dict(sorted(listed.items())), unlisted)


def contents_of(group: Thing, view: HomeView) -> Contents:
    """Return what a read-back must tell of the group."""
    members = members_of(group, view)
    unexposed = frozenset(each for each in members.listed if each not in view.catalogue.things)
    return Contents(unexposed, has_unlisted=not members.is_complete)


def expand_groups(
    things: Iterable[Thing], view: HomeView, place: Room | Floor | None
) -> tuple[tuple[Thing, ...], tuple[Thing, ...]]:
    """Replace each group with its exposed members that are in the place.

    Return the devices, and the groups that had no such member.
    """
    things = list(things)
    devices = dict.fromkeys(thing for thing in things if not thing.is_group)
    empty: dict[Thing, Members] = {}
    for group in (thing for thing in things if thing.is_group):
        members = members_of(group, view)
        # A member with no room is taken to be in its group's, unless the group spans rooms.
        is_spread = place is not None and reaches_outside(members, place, view)
        inside = [
            thing
            for entity_id, facts in members.listed.items()
            if (thing := view.catalogue.things.get(entity_id))
            and thing.kind is group.kind
            and view.may_read(entity_id)
            and not _is_elsewhere(facts, place, view)
            and not (is_spread and facts.room_id is None)
        ]
        devices.update(dict.fromkeys(inside))
        if not inside:
            empty[group] = members
    rooms = {device.room_id for device in devices}

    def is_covered(group: Thing, members: Members) -> bool:
        if members.listed:
            return all(_is_elsewhere(facts, place, view) for facts in members.listed.values())
        # A group that lists nothing most likely holds the devices beside it.
        return group.room_id is None or group.room_id in rooms

    rest = (group for group in empty if not (devices and is_covered(group, empty[group])))
    return tuple(devices), tuple(rest)


def stands_for_room(group: Thing, view: HomeView) -> bool:
    """Return whether the group is all that its room exposes of its kind, and stays in it.

    Of a group that lists no members, only a name such as "Den" says that it stays in the den.
    """
    room = view.catalogue.rooms.get(group.room_id or "")
    if room is None or any(
        thing.kind is group.kind and not thing.is_group for thing in view.catalogue.within(room)
    ):
        return False
    members = members_of(group, view)
    if reaches_outside(members, room, view) or any(
        each in view.catalogue.things for each in members.listed
    ):
        return False
    return members.is_complete or place_in_name(group.name, view) is room


def why_left_out(group: Thing, view: HomeView) -> ReplyKey:
    """Return the reply for a skipped group. It suggests asking by name only if that works."""
    has_own_name = any(place_in_name(name, view) is None for name in group.names)
    return (
        ReplyKey.IS_GROUP
        if has_own_name or stands_for_room(group, view)
        else ReplyKey.IS_ROOM_GROUP
    )


def reaches_outside(members: Members, place: Room | Floor, view: HomeView) -> bool:
    """Return whether a member is known to be outside the place."""
    return any(_is_elsewhere(facts, place, view) for facts in members.listed.values())


def place_in_name(name: str, view: HomeView) -> Room | Floor | None:
    """Return the den for "Den Lights", which are also the words for the lights in the den."""
    for each in (name, without_kind(name)):
        rooms, floors = view.catalogue.called(each, Room), view.catalogue.called(each, Floor)
        if places := rooms or floors:
            return places[0] if len(places) == 1 else None
    return None


def spared_by(named: Named, view: HomeView) -> set[str]:
    """Return the entities that an exception spares. A member with no room is in its group's."""
    spared: set[str] = set()
    for thing in view.catalogue.within(named):
        spared.add(thing.id)
        if not thing.is_group:
            continue
        members = members_of(thing, view)
        if named is thing:
            spared.update(members.listed)
        peers = (peer for group in members.unlisted for peer in view.peers_of(group))
        spared.update(
            entity_id
            for entity_id in (*members.listed, *peers)
            if (facts := view.facts_of(entity_id)) and facts.room_id is None
        )
    return spared


def _is_elsewhere(facts: Facts, place: Room | Floor | None, view: HomeView) -> bool:
    room = view.catalogue.rooms.get(facts.room_id or "")
    if place is None or room is None:
        return False
    return place.id != (room.id if isinstance(place, Room) else room.floor_id)
