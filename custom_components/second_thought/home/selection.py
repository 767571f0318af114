"""Find the entities that a step means. In doubt, ask or refuse; never widen."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field, replace

from ..actions import KINDS
from ..actions.declarations import Unnamed
from ..actions.errors import IncompleteError, RequestError
from ..consent.candidate import Kind, Scope, Step, Target
from ..consent.plan import Extent, Item
from ..consent.text import fold
from ..languages import ReplyKey
from ..languages.plurals import singular_of
from .catalogue import Floor, Named, Room, Thing, things_called, without_groups
from .groups import (
    expand_groups,
    members_of,
    place_in_name,
    reaches_outside,
    spared_by,
    stands_for_room,
)
from .names import holds
from .thermostats import best_for, is_better_elsewhere
from .view import HomeView


@dataclass(frozen=True, slots=True)
class Selection:
    """Some things, and the part of the home that they were gathered from."""

    things: tuple[Thing, ...]
    extent: Extent = field(default_factory=Extent)
    # Groups that were left out, and have no member among the things.
    groups: tuple[Thing, ...] = ()


def as_items(things: Iterable[Thing], view: HomeView, said: str | None = None) -> tuple[Item, ...]:
    """Return the things with the names to say. `said` is the name in the request."""
    catalogue, here = view.catalogue, view.room_id
    rooms = catalogue.rooms
    called = catalogue.called(said, Thing) if said else []
    named = called[0] if len(called) == 1 else None
    if named and here not in (None, named.room_id) and KINDS[named.kind].is_local:
        named = None  # Whoever asks for "the ceiling light" may not know that it is elsewhere.
    return tuple(
        Item(
            thing.id,
            thing.name_for(said),
            rooms[thing.room_id].name if thing.room_id in rooms else None,
            thing.kind,
            thing.device_class,
            here is not None and thing.room_id == here,
            thing is named,
        )
        for thing in things
    )


def select(
    step: Step, kinds: Collection[Kind], view: HomeView, last: Sequence[str] = ()
) -> Selection:
    """Return what the step is about. `kinds` are those that its action works on."""
    return _Search(step, kinds, view).run(last)


class _Search:
    def __init__(self, step: Step, kinds: Collection[Kind], view: HomeView) -> None:
        self._step = step
        self._target = step.target
        self._view = view
        self._catalogue = view.catalogue
        self._kinds = kinds
        self._here = view.catalogue.rooms.get(view.room_id or "")

    def run(self, last: Sequence[str]) -> Selection:
        target = self._target
        place = self._place()
        if target.name:
            found = self._by_name(target.name, place)
        elif target.scope is Scope.LAST and not place and (again := self._from_last_turn(last)):
            found = again
        else:
            found = self._by_kind(place)
        return (
            self._without_exceptions(found) if target.exceptions else self._with_room_groups(found)
        )

    def _with_room_groups(self, found: Selection, spared: Collection[str] = ()) -> Selection:
        """Add each group that is all its room exposes, unless it may hold an excepted entity."""

        def is_taken(group: Thing) -> bool:
            if KINDS[group.kind].unnamed is Unnamed.ONE or not stands_for_room(group, self._view):
                return False
            members = members_of(group, self._view)
            if members.is_complete:
                return members.listed.keys().isdisjoint(spared)
            return not self._target.exceptions

        taken = dict.fromkeys(filter(is_taken, found.groups))
        rest = tuple(group for group in found.groups if group not in taken)
        return Selection((*found.things, *taken), found.extent, rest)

    def _visible(self, things: Iterable[Thing]) -> list[Thing]:
        return [thing for thing in things if self._view.may_read(thing.id)]

    def _place(self) -> Room | Floor | None:
        name = self._target.room or self._target.floor
        if name is None:
            return None
        rooms = self._catalogue.called(name, Room)
        floors = self._catalogue.called(name, Floor)
        found = (rooms or floors) if self._target.room else (floors or rooms)
        if len(found) > 1 and self._target.floor:
            floor_ids = {f.id for f in self._catalogue.called(self._target.floor, Floor)}
            found = [room for room in rooms if room.floor_id in floor_ids]
        if len(found) > 1:
            unplaced = replace(self._target, room=None, floor=None)
            raise IncompleteError(ReplyKey.WHICH_ROOM, replace(self._step, target=unplaced))
        if not found:
            raise RequestError(ReplyKey.UNKNOWN_NAME, heard=name)
        return found[0]

    def _pool(self, place: Named | None) -> Collection[Thing]:
        return self._catalogue.within(place) if place else self._catalogue.things.values()

    def _by_name(self, name: str, named_place: Room | Floor | None) -> Selection:
        if named_place is None and self._target.scope is Scope.HERE:
            named_place = self._here
        place, pool = named_place, self._pool(named_place)
        exact = self._visible(self._catalogue.called(name, Thing))
        if place:
            exact = [thing for thing in exact if thing in pool]
        singular = None if exact else singular_of(name)
        found = exact or without_groups(
            self._visible(filter(self._fits, things_called(singular or name, pool)))
        )
        if not found:
            raise RequestError(ReplyKey.UNKNOWN_NAME, heard=name)
        # A thing that the action does not fit is kept, to be refused by name.
        found = [thing for thing in found if self._fits(thing)] or found
        if self._target.scope is Scope.HOME and len(found) > 1:
            return self._expanded(found, None)
        if place is None and self._here:
            nearby = [thing for thing in found if thing.room_id == self._here.id]
            if nearby:
                found, place = nearby, self._here
        if singular and place:
            return self._expanded(found, place)
        [thing] = self._the_one(found, place).things
        if exact and thing.is_group:
            return self._named_group(thing, name, named_place)
        return self._expanded([thing], place)

    def _named_group(self, group: Thing, name: str, place: Room | Floor | None) -> Selection:
        """Return the group itself, unless the words mean less than it holds."""
        members = members_of(group, self._view)
        if meant := place_in_name(name, self._view):
            exposed = [each for each in members.listed if each in self._catalogue.things]
            is_partly_exposed = 0 < len(exposed) < len(members.listed)
            if (
                is_partly_exposed
                or not members.is_complete
                or reaches_outside(members, meant, self._view)
            ):
                # "Den Lights" are all the lights there. "Den Lamps" are only those of the group.
                pool = self._pool(meant) if holds(name, "lights") else ()
                things = (thing for thing in pool if thing.kind is group.kind)
                room = self._expanded([group, *self._visible(things)], meant)
                if room.things or members.is_complete or self._target.exceptions:
                    return replace(room, extent=_extent(meant, self._target))
        if self._target.exceptions or (place and reaches_outside(members, place, self._view)):
            return self._expanded([group], place)
        return Selection((group,))

    def _expanded(self, things: Iterable[Thing], place: Room | Floor | None) -> Selection:
        devices, groups = expand_groups(dict.fromkeys(things), self._view, place)
        return Selection(devices, groups=groups)

    def _fits(self, thing: Thing) -> bool:
        return thing.kind in self._kinds and self._target.kind in (None, thing.kind)

    def _the_one(self, found: Sequence[Thing], place: Room | Floor | None) -> Selection:
        if len(found) == 1:
            return Selection(tuple(found))
        # Keep the room, so that "all of them" means those that were asked about.
        target = self._target
        if isinstance(place, Room):
            target = replace(target, room=place.name)
        raise IncompleteError(
            ReplyKey.WHICH_ONE,
            replace(self._step, target=target),
            choices=tuple(item._replace(is_here=False) for item in as_items(found, self._view)),
        )

    def _from_last_turn(self, last: Sequence[str]) -> Selection | None:
        known = self._catalogue.things
        things = self._visible(known[each] for each in last if each in known)
        fitting = tuple(thing for thing in things if self._fits(thing))
        if len(fitting) > 1:
            return self._expanded(fitting, None)  # A group among "them" may not have been named.
        return Selection(fitting) if fitting else None

    def _by_kind(self, place: Room | Floor | None) -> Selection:
        kind = self._target.kind
        # With nothing for "it" to mean, "turn it up" may be about the music.
        if kind is None and len(self._kinds) == 1 and self._target.scope is not Scope.LAST:
            [kind] = self._kinds
        if kind is None or KINDS[kind].unnamed is Unnamed.NONE:
            raise IncompleteError(ReplyKey.WHICH_DEVICE, self._step)
        everywhere = place is None and (self._target.scope is Scope.HOME or self._spares_afar())
        if place is None and not everywhere:
            place = self._implied_room(kind)
        found = self._visible(t for t in self._pool(place) if t.kind is kind)
        if not found:
            where = place.name if place else None
            raise RequestError(
                ReplyKey.NONE_THERE if where else ReplyKey.NONE, kind=kind, place=where
            )
        if not everywhere and place is None:
            return self._the_one(best_for(self._step, without_groups(found), self._view), None)
        selection = self._expanded(found, place)
        things = best_for(self._step, selection.things, self._view)
        if things and KINDS[kind].unnamed is Unnamed.ONE and self._target.scope is not Scope.HOME:
            return self._the_one(self._in_use(things), place)
        return replace(selection, things=tuple(things), extent=_extent(place, self._target))

    def _spares_afar(self) -> bool:
        """Return whether an exception shows that more than the speaker's room is meant."""
        nearby = self._pool(self._here) if self._here else ()
        return self._target.scope is None and not all(
            any(thing in nearby for thing in self._catalogue.called(name, Thing))
            for name in self._target.exceptions
        )

    def _implied_room(self, kind: Kind) -> Room | None:
        """Return the satellite's room, or None to look for "the vacuum" anywhere."""
        if not KINDS[kind].is_local and self._target.scope is not Scope.HERE:
            nearby = [t for t in self._pool(self._here) if t.kind is kind] if self._here else []
            is_here = nearby and not is_better_elsewhere(self._step, nearby, self._view)
            return self._here if is_here else None
        if self._here is None:
            raise IncompleteError(ReplyKey.WHICH_ROOM, self._step)
        return self._here

    def _in_use(self, found: Sequence[Thing]) -> Sequence[Thing]:
        """Prefer what is playing, unless the request is to switch something on."""
        playing = [
            thing
            for thing in found
            if (state := self._view.state_of(thing.id)) and state.state == "playing"
        ]
        return playing if playing and self._step.values.get("power") != "on" else found

    def _without_exceptions(self, found: Selection) -> Selection:
        spared: set[str] = set()
        names: list[str] = []
        for name in self._target.exceptions:
            matches = self._excepted(name, found)
            names.extend(match.name_for(name) for match in matches)
            for match in matches:
                spared |= spared_by(match, self._view)
        if any(thing.is_group for thing in found.things):
            found = self._expanded(found.things, None)
        # Spare every entity of a device: a switch shown as a light, or a strip's segments.
        spared.update(*map(self._parts, spared.copy()))
        kept = tuple(
            thing
            for thing in found.things
            if thing.id not in spared and spared.isdisjoint(self._parts(thing.id))
        )
        groups = tuple(group for group in found.groups if group.id not in spared)
        if not (kept or groups):
            raise RequestError(ReplyKey.NOTHING_LEFT)
        exceptions = tuple(dict.fromkeys(names))
        extent = replace(found.extent, exceptions=exceptions)
        return self._with_room_groups(Selection(kept, extent, groups), spared)

    def _excepted(self, name: str, found: Selection) -> Sequence[Named]:
        matches = self._catalogue.with_key(fold(name)) or things_called(name, found.things)
        if not matches:
            raise RequestError(ReplyKey.UNKNOWN_NAME, heard=name)
        unlisted = [
            match
            for match in matches
            if isinstance(match, Thing) and not members_of(match, self._view).is_complete
        ]
        if not unlisted:
            return matches
        if (place := place_in_name(name, self._view)) is None:
            raise RequestError(ReplyKey.UNLISTED_GROUP, group=unlisted[0].name)
        return [place, *(match for match in matches if match not in unlisted)]

    def _parts(self, entity_id: str) -> Iterable[str]:
        facts = self._view.facts_of(entity_id)
        if facts is None or facts.grouping or facts.kind is Kind.SCENE:
            return ()
        return facts.members or ()


def _extent(place: Room | Floor | None, target: Target) -> Extent:
    name = place.name_for(target.room or target.floor or place.name) if place else None
    return Extent(
        room=name if isinstance(place, Room) else None,
        floor=name if isinstance(place, Floor) else None,
        whole_home=place is None,
    )
