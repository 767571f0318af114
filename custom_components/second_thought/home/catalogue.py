"""A snapshot of the names in the home: exposed entities, rooms and floors."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from ..consent.candidate import Kind
from ..consent.text import fold, words


@dataclass(slots=True, eq=False)
class Named:
    """Anything with a name and aliases."""

    id: str
    names: tuple[str, ...]
    keys: frozenset[str] = field(init=False)
    # Each name as a line of its words, with a space on both sides of every word.
    lines: str = field(init=False)

    def __post_init__(self) -> None:
        """Fold the names once, as snapshots share what has not changed."""
        self.keys = frozenset(filter(None, map(fold, self.names)))
        self.lines = "\n".join(f" {' '.join(words(name))} " for name in self.names)

    @property
    def name(self) -> str:
        """Return the name to say."""
        return self.names[0]


@dataclass(slots=True, eq=False)
class Floor(Named):
    """A floor."""


@dataclass(slots=True, eq=False)
class Room(Named):
    """An area."""

    floor_id: str | None = None
    # The entities that the owner chose for the area's temperature and humidity.
    sensor_ids: tuple[str, ...] = ()


@dataclass(slots=True, eq=False)
class Thing(Named):
    """An entity that is exposed to Assist."""

    kind: Kind
    room_id: str | None = None
    is_group: bool = False
    is_diagnostic: bool = False


def things_called(part: str, things: Iterable[Thing]) -> list[Thing]:
    """Return the things with "lamp" or "lamps" in a name, and not those with "clamp"."""
    if not (key := fold(part)):
        return []
    if not key.isascii():  # Such scripts may have no spaces.
        return [thing for thing in things if any(key in each for each in thing.keys)]
    phrase = " ".join(words(part))
    one, several = f" {phrase} ", f" {phrase}s "
    return [thing for thing in things if one in thing.lines or several in thing.lines]


def without_groups(things: Sequence[Thing]) -> list[Thing]:
    """Return the devices, or the groups if there is nothing else."""
    return [thing for thing in things if not thing.is_group] or list(things)


class Catalogue:
    """Looks things up by name, room and kind. It is replaced, never changed."""

    def __init__(
        self, things: Iterable[Thing], rooms: Iterable[Room], floors: Iterable[Floor]
    ) -> None:
        """Index the home."""
        self.things = {thing.id: thing for thing in things}
        self.rooms = {room.id: room for room in rooms}
        self.floors = {floor.id: floor for floor in floors}
        self._by_key: dict[str, list[Named]] = defaultdict(list)
        self._by_room: dict[str | None, list[Thing]] = defaultdict(list)
        for group in (self.things, self.rooms, self.floors):
            for named in group.values():
                for key in named.keys:
                    self._by_key[key].append(named)
        for thing in self.things.values():
            self._by_room[thing.room_id].append(thing)
        self.longest_key = max(map(len, self._by_key), default=0)
        self.kinds = frozenset(thing.kind for thing in self.things.values())

    @cached_property
    def thermostats(self) -> Sequence[Thing]:
        """Return the climate entities."""
        return [thing for thing in self.things.values() if thing.kind is Kind.CLIMATE]

    def with_key(self, key: str) -> Sequence[Named]:
        """Return everything with a name that folds to the key."""
        return self._by_key.get(key, ())

    def called[T: Named](self, name: str, sort: type[T]) -> list[T]:
        """Return the things, rooms or floors with this name or alias."""
        return [each for each in self.with_key(fold(name)) if isinstance(each, sort)]

    def within(self, place: Named) -> Sequence[Thing]:
        """Return what is on a floor or in a room. A thing holds only itself."""
        if isinstance(place, Thing):
            return (place,)
        if isinstance(place, Room):
            return self._by_room.get(place.id, ())
        return [
            thing
            for room in self.rooms.values()
            if room.floor_id == place.id
            for thing in self.within(room)
        ]
