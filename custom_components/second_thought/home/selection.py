"""Find the entities that a step means. In doubt, ask or refuse; never widen."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field, replace

from ..consent.candidate import Kind, Scope, Step
from ..consent.plan import Extent, Item
from ..consent.policy import reach
from ..consent.text import fold
from .catalogue import Floor, Named, Room, Thing, things_called
from .view import IncompleteError, ObjectionError, View

# "The lights" and "the blinds" mean all in the room. "The plug" means one.
_ONE_AT_A_TIME = frozenset(
    {Kind.SWITCH, Kind.CLIMATE, Kind.MEDIA_PLAYER, Kind.VACUUM, Kind.WEATHER, Kind.LIST}
)
_BY_NAME_ONLY = frozenset({Kind.SCENE, Kind.SCRIPT})


@dataclass(frozen=True, slots=True)
class Selection:
    """Some things, and the part of the home that they were gathered from."""

    things: tuple[Thing, ...]
    extent: Extent = field(default_factory=Extent)


def as_items(things: Iterable[Thing], view: View) -> tuple[Item, ...]:
    """Return the things with the names to say."""
    rooms = view.catalogue.rooms
    return tuple(
        Item(
            thing.id,
            thing.name,
            rooms[thing.room_id].name if thing.room_id in rooms else None,
        )
        for thing in things
    )


def select(step: Step, kinds: Collection[Kind], view: View, last: Sequence[str] = ()) -> Selection:
    """Return what the step is about. `kinds` are those that its action works on."""
    return _Search(step, kinds, view).run(last)


class _Search:
    def __init__(self, step: Step, kinds: Collection[Kind], view: View) -> None:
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
        elif target.scope is Scope.LAST and not place and (again := self._again(last)):
            found = again
        else:
            found = self._by_kind(place)
        return self._without_exceptions(found) if target.exceptions else found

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
            raise IncompleteError("which_room", replace(self._step, target=unplaced))
        if not found:
            raise ObjectionError("unknown_name", heard=name)
        return found[0]

    def _pool(self, place: Named | None) -> Collection[Thing]:
        return self._catalogue.within(place) if place else self._catalogue.things.values()

    def _by_name(self, name: str, place: Room | Floor | None) -> Selection:
        if place is None and self._target.scope is Scope.HERE:
            place = self._here
        pool = self._pool(place)
        found = self._visible(self._catalogue.called(name, Thing))
        if place:
            found = [thing for thing in found if thing in pool]
        if not found:
            found = self._visible(thing for thing in things_called(name, pool) if self._fits(thing))
        if not found:
            raise ObjectionError("unknown_name", heard=name)
        # A thing that the action does not fit is kept, to be refused by name.
        found = [thing for thing in found if self._fits(thing)] or found
        if self._target.scope is Scope.HOME:
            return Selection(tuple(found))
        if place is None and self._here:
            nearby = [thing for thing in found if thing.room_id == self._here.id]
            if nearby:
                found, place = nearby, self._here
        return self._the_one(found, place)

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
            "which_one",
            replace(self._step, target=target),
            choices=as_items(found, self._view),
        )

    def _again(self, last: Sequence[str]) -> Selection | None:
        known = self._catalogue.things
        things = self._visible(known[each] for each in last if each in known)
        fitting = tuple(thing for thing in things if self._fits(thing))
        return Selection(fitting) if fitting else None

    def _by_kind(self, place: Room | Floor | None) -> Selection:
        kind = self._target.kind
        # With nothing for "it" to mean, "turn it up" may be about the music.
        if kind is None and len(self._kinds) == 1 and self._target.scope is not Scope.LAST:
            [kind] = self._kinds
        if kind is None or kind in _BY_NAME_ONLY:
            raise IncompleteError("which_device", self._step)
        everywhere = place is None and self._target.scope is Scope.HOME
        if place is None and not everywhere:
            place = self._implied_room(kind)
        found = self._visible(t for t in self._pool(place) if t.kind is kind)
        if not found:
            where = place.name if place else None
            raise ObjectionError("none_there" if where else "none", kind=kind, place=where)
        if not everywhere and place is None:
            return self._the_one(found, None)
        if kind in _ONE_AT_A_TIME and self._target.scope is not Scope.HOME:
            return self._the_one(self._in_use(found), place)
        return Selection(
            tuple(found),
            Extent(
                room=place.name if isinstance(place, Room) else None,
                floor=place.name if isinstance(place, Floor) else None,
                whole_home=everywhere,
            ),
        )

    def _implied_room(self, kind: Kind) -> Room | None:
        """Return the satellite's room, or None to look for "the vacuum" anywhere."""
        if kind is not Kind.LIGHT and self._target.scope is not Scope.HERE:
            nearby = self._pool(self._here) if self._here else ()
            return self._here if any(thing.kind is kind for thing in nearby) else None
        if self._here is None:
            raise IncompleteError("which_room", self._step)
        return self._here

    def _in_use(self, found: Sequence[Thing]) -> Sequence[Thing]:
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
            matches = self._catalogue.with_key(fold(name)) or things_called(name, found.things)
            if not matches:
                raise ObjectionError("unknown_name", heard=name)
            names.extend(match.name for match in matches)
            for match in matches:
                for thing in self._catalogue.within(match):
                    spared.update(self._reach(thing))
        # A group that holds a spared light would switch it all the same.
        kept = tuple(t for t in found.things if spared.isdisjoint(self._reach(t)))
        if not kept:
            raise ObjectionError("nothing_left")
        exceptions = tuple(dict.fromkeys(names))
        return Selection(kept, replace(found.extent, exceptions=exceptions))

    def _reach(self, thing: Thing) -> Iterable[str]:
        facts = self._view.facts_of(thing.id)
        return (facts and facts.members and reach(thing.id, self._view.facts_of)) or (thing.id,)
