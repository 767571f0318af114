"""Find the entities that can answer a question."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from ..actions.errors import IncompleteError, RequestError
from ..consent.candidate import Kind, Scope, Step, Target
from ..home.catalogue import Floor, Room, Thing, things_called, without_groups
from ..home.groups import place_in_name
from ..home.names import holds
from ..home.selection import select
from ..home.view import HomeView
from ..languages import ReplyKey

_ALL_KINDS = tuple(Kind)
_CONTACTS = (Kind.DOOR, Kind.WINDOW)
# Whether a door is open is read from its contact, and whether it is locked from its lock.
_KINDS_THAT_SHOW: dict[str | None, tuple[Kind, ...]] = {
    **dict.fromkeys(("open", "closed"), _CONTACTS),
    **dict.fromkeys(("locked", "unlocked"), (Kind.LOCK,)),
}
# 「鍵は開いてる？」 calls an unlocked lock open.
_AS_LOCK_STATE: dict[str | None, str] = {"open": "unlocked", "closed": "locked"}


class Subjects:
    """Searches one speaker's view. Reading changes nothing, so it may look wider than a call."""

    def __init__(self, view: HomeView) -> None:
        """Search this view."""
        self._view = view
        self._catalogue = view.catalogue

    def of_question(self, step: Step, last: Sequence[str]) -> tuple[Sequence[Thing], str | None]:
        """Return what a question about a state is about, and the state that it asks for."""
        target = step.target
        asked = str(step.values["state"]) if "state" in step.values else None
        if target.kind is Kind.LOCK and (not target.name or holds(target.name, "keys")):
            asked = _AS_LOCK_STATE.get(asked, asked)
        kinds = _KINDS_THAT_SHOW.get(asked, ())
        if target.name:
            return self._named(step, target.name, kinds), asked
        if target.kind is Kind.DOOR and Kind.LOCK in kinds:
            return self.gather(step, replace(target, kind=Kind.LOCK)), asked
        if target.kind in (Kind.DOOR, Kind.COVER) and target.scope is not Scope.LAST:
            return self._doors_or_blinds(step, target, target.kind), asked
        if target.scope is Scope.LAST and (others := self._counterparts(last, kinds)):
            return others, asked
        return self._lights_here(step) or self.gather(step, target, last), asked

    def gather(self, step: Step, target: Target, last: Sequence[str] = ()) -> Sequence[Thing]:
        """Find all of a kind in the place, or else in the home."""
        if target.scope is Scope.HERE and not target.is_named:
            target = self.placed(replace(step, target=target))
        if not target.name and target.scope is not Scope.LAST:
            target = replace(target, scope=Scope.HOME)
        found = select(replace(step, target=target), _ALL_KINDS, self._view, last)
        return (*found.things, *found.groups)

    def of_kind(self, step: Step, target: Target, kind: Kind) -> Sequence[Thing]:
        """Find all of a kind, which may be none."""
        try:
            return self.gather(step, replace(target, kind=kind))
        except RequestError as error:
            if error.key in (ReplyKey.NONE, ReplyKey.NONE_THERE):
                return ()
            raise

    def placed(self, step: Step) -> Target:
        """Return the target, in the satellite's room if it names no place."""
        target = step.target
        if target.room or target.floor or target.scope is Scope.HOME:
            return target
        if (room := self._catalogue.rooms.get(self._view.room_id or "")) is None:
            raise IncompleteError(ReplyKey.WHICH_ROOM, step)
        return replace(target, room=room.name, scope=None)

    def rooms(self, target: Target) -> list[Room]:
        """Return the rooms that a target covers."""
        catalogue, name = self._catalogue, target.room or target.floor
        if name is None:
            return list(catalogue.rooms.values())
        floors = {floor.id for floor in catalogue.called(name, Floor)}
        on_floor = [room for room in catalogue.rooms.values() if room.floor_id in floors]
        return catalogue.called(name, Room) or on_floor

    def doors(self, step: Step, target: Target) -> Sequence[Thing]:
        """Find the doors, with the shutters that are named like one."""
        shutters = filter(self._is_door, self.of_kind(step, target, Kind.COVER))
        return [*self.of_kind(step, target, Kind.DOOR), *shutters]

    def _lights_here(self, step: Step) -> Sequence[Thing]:
        """Return the satellite's own lights for "are the lights on"."""
        if step.target != Target(Kind.LIGHT) or self._view.room_id is None:
            return ()
        return self.of_kind(step, self.placed(step), Kind.LIGHT)

    def _named(self, step: Step, name: str, kinds: Collection[Kind]) -> Sequence[Thing]:
        target = step.target
        exact = {thing.kind for thing in self._catalogue.called(name, Thing)}
        if suited := [kind for kind in kinds if kind in exact]:
            return self.gather(step, replace(target, kind=suited[0]))
        if Kind.COVER not in (target.kind, *exact) and (found := self._called(name, kinds, target)):
            return found
        if target.kind is Kind.DOOR and not exact:
            # "The garage door" may be called just "Door", or have only a lock.
            if (place := place_in_name(name, self._view)) and (
                found := self.doors(step, Target(room=place.name))
            ):
                return found
            if found := self._called(name, (Kind.LOCK,), target):
                return found
        return self.gather(step, target)

    def _counterparts(self, last: Sequence[str], kinds: Collection[Kind]) -> Sequence[Thing]:
        """Find the lock for "is it locked" after a question about the door, and the reverse."""
        thing = self._catalogue.things.get(last[0]) if len(last) == 1 else None
        if thing is None or thing.kind in (*kinds, Kind.COVER):
            return ()
        return self._called(thing.name, kinds, Target())

    def _called(self, name: str, kinds: Collection[Kind], target: Target) -> Sequence[Thing]:
        """Find "Back Door Sensor" for "Back Door"."""
        if not kinds:
            return ()
        rooms = {room.id for room in self.rooms(target)}
        pool = [
            thing
            for thing in self._catalogue.things.values()
            if thing.kind in kinds
            and self._view.may_read(thing.id)
            and (thing.room_id in rooms or not (target.room or target.floor))
        ]
        exact = [thing for thing in self._catalogue.called(name, Thing) if thing in pool]
        return exact or without_groups(things_called(name, pool))

    def _doors_or_blinds(self, step: Step, target: Target, kind: Kind) -> Sequence[Thing]:
        if kind is Kind.DOOR:
            found = self.doors(step, target)
        else:
            found = [t for t in self.of_kind(step, target, kind) if not self._is_door(t)]
        return found or self.gather(step, target)

    def _is_door(self, cover: Thing) -> bool:
        facts = self._view.facts_of(cover.id)
        return facts is not None and self._view.policy.takes_for_door(cover.id, facts)
