"""A snapshot of the names in the home: exposed entities, rooms and floors."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from operator import attrgetter
import re

from ..consent.candidate import Kind
from ..consent.text import fold, words
from ..languages.spacing import has_unspaced, plural_endings

_MODEL_NUMBER = re.compile(r"[A-Za-z]-?\d\d|\d[A-Za-z]\d")


@dataclass(slots=True, eq=False)
class Named:
    """Anything with a name and aliases."""

    id: str
    names: tuple[str, ...]
    keys: frozenset[str] = field(init=False)
    # Each name as a line of its words, with a space on both sides of every word.
    lines: str = field(init=False)
    # Each key as a line, to search them all at once.
    key_lines: str = field(init=False)

    def __post_init__(self) -> None:
        """Fold the names once, as snapshots share what has not changed."""
        self.keys = frozenset(filter(None, map(fold, self.names)))
        self.lines = "\n".join(f" {' '.join(words(name))} " for name in self.names)
        self.key_lines = "\n".join(self.keys)

    @property
    def name(self) -> str:
        """Return the name to say."""
        return self.names[0]

    def name_for(self, said: str | None) -> str:
        """Return the name that was said, or else one that holds it, or else one fit to say."""
        if len(self.names) == 1:
            return self.names[0]
        key = fold(said or "")
        return min(
            self.names,
            key=lambda name: (
                fold(name) != key,
                key not in fold(name),
                bool(_MODEL_NUMBER.search(name)),
            ),
        )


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
    device_class: str | None = None


def things_called(part: str, things: Iterable[Thing]) -> list[Thing]:
    """Return the things with "lamp" or "lamps" in a name, and not those with "clamp"."""
    if not (key := fold(part)):
        return []
    if has_unspaced(key):
        return [thing for thing in things if key in thing.key_lines]
    phrase = " ".join(words(part))
    forms = [f" {phrase}{ending} " for ending in ("", *plural_endings())]
    likely = [thing for thing in things if phrase in thing.lines]  # One search rules most out.
    return [thing for thing in likely if any(form in thing.lines for form in forms)]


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
        self._by_key: Mapping[str, Sequence[Named]] = {}
        self._by_room: Mapping[str | None, Sequence[Thing]] = {}
        self._kind_counts: Counter[Kind] = Counter()
        self.longest_key = 0  # An upper bound, which removing a name does not lower.
        self._reindex((), (*self.things.values(), *self._places()))

    def updated(
        self, changes: Mapping[str, Thing | None], rooms: Iterable[Room], floors: Iterable[Floor]
    ) -> Catalogue:
        """Return a copy with these places, and these things changed, added or (None) removed.

        Indexing a big home anew would stall the event loop, so only what differs is indexed.
        """
        new: Catalogue = Catalogue((), (), ())
        new._by_key, new._by_room = self._by_key, self._by_room
        new._kind_counts, new.longest_key = self._kind_counts, self.longest_key
        new.rooms = {room.id: room for room in rooms}
        new.floors = {floor.id: floor for floor in floors}
        added = {entity_id: thing for entity_id, thing in changes.items() if thing}
        removed = [self.things[entity_id] for entity_id in changes if entity_id in self.things]
        new.things = self.things | added
        if len(new.things) > len(self.things):
            new.things = {entity_id: new.things[entity_id] for entity_id in sorted(new.things)}
        for entity_id in changes.keys() - added.keys():
            new.things.pop(entity_id, None)
        before, after = self._places(), new._places()
        new._reindex((*removed, *(before - after)), (*added.values(), *(after - before)))
        return new

    def _places(self) -> set[Named]:
        return {*self.rooms.values(), *self.floors.values()}

    def _reindex(self, removed: Collection[Named], added: Collection[Named]) -> None:
        """Replace each index, as an earlier catalogue may share it."""
        old_things = [each for each in removed if isinstance(each, Thing)]
        new_things = [each for each in added if isinstance(each, Thing)]
        self._by_key = _reindexed(self._by_key, removed, added, lambda named: named.keys)
        self._by_room = _reindexed(self._by_room, old_things, new_things, lambda t: (t.room_id,))
        self._kind_counts = (
            self._kind_counts
            + Counter(thing.kind for thing in new_things)
            - Counter(thing.kind for thing in old_things)
        )
        self.kinds = frozenset(self._kind_counts)
        self.longest_key = max([self.longest_key, *(len(k) for each in added for k in each.keys)])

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


def _reindexed[K, T: Named](
    index: Mapping[K, Sequence[T]],
    removed: Iterable[T],
    added: Iterable[T],
    keys_of: Callable[[T], Iterable[K]],
) -> dict[K, Sequence[T]]:
    """Return a copy of the index with those changes. Each key's entries are in order of id."""
    gone = set(removed)
    touched: dict[K, list[T]] = defaultdict(
        list, {key: [] for each in gone for key in keys_of(each)}
    )
    for each in added:
        for key in keys_of(each):
            touched[key].append(each)
    result = dict(index)
    for key, entries in touched.items():
        entries.extend(each for each in index.get(key, ()) if each not in gone)
        if entries:
            result[key] = sorted(entries, key=attrgetter("id"))
        else:
            del result[key]
    return result
