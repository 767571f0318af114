"""Pick the names that an utterance is most likely about, so that a prompt stays small."""

import asyncio
from collections.abc import Callable, Iterable
from itertools import batched, pairwise
from operator import itemgetter
import zlib

from ..consent.text import fold
from ..home.catalogue import Catalogue, Named, Room, Thing

MAX_THINGS = 60
MAX_ROOMS = 60
_BITS = 2048  # A collision only makes a name look a little more alike.
_NEARBY = 0.5
# The event loop gets a turn after so many names. New ones take about 2 ms.
_BATCH = 128

# For each key of a name, its set of neighbouring letters and the size of that set.
type _LetterPairs = tuple[tuple[int, int], ...]


class Shortlister:
    """Keeps the letter pairs of a home's names from one request to the next."""

    def __init__(self) -> None:
        """Start with no names."""
        self._known: dict[frozenset[str], _LetterPairs] = {}

    async def async_pick(
        self, catalogue: Catalogue, utterance: str, room_id: str | None
    ) -> tuple[list[Room], list[Thing]]:
        """Return a small home whole, and of a big one the likeliest names."""
        rooms, things = catalogue.rooms.values(), catalogue.things.values()
        if len(rooms) <= MAX_ROOMS and len(things) <= MAX_THINGS:
            # The same list every time, which a local server need not read again.
            return list(rooms), list(things)
        if len(self._known) > 2 * (len(rooms) + len(things)):
            self._known.clear()  # Most of these names have left the home.
        key = fold(utterance)
        said = _bits(map("".join, pairwise(key))) | _bits(key)
        by_room: dict[str | None, float] = {}

        def room_score(room: Room) -> float:
            by_room[room.id] = self._likeness(room, said) + _NEARBY * (room.id == room_id)
            return by_room[room.id]

        def thing_score(thing: Thing) -> float:
            return self._likeness(thing, said) + by_room.get(thing.room_id, 0.0)

        return (
            await _async_best(MAX_ROOMS, rooms, room_score),
            await _async_best(MAX_THINGS, things, thing_score),
        )

    def _likeness(self, named: Named, said: int) -> float:
        if (letter_pairs := self._known.get(named.keys)) is None:
            letter_pairs = self._known[named.keys] = _letter_pairs(named.keys)
        best = 0.0
        for pairs, count in letter_pairs:
            shared = (pairs & said).bit_count()
            # Favour a name that is there in full, and then a longer one.
            if (score := shared * (shared / count / count + 0.01)) > best:
                best = score
        return best


async def _async_best[T](count: int, items: Iterable[T], score: Callable[[T], float]) -> list[T]:
    """Return the items with the highest scores, and of equals the earlier."""
    best: list[tuple[float, T]] = []
    for number, batch in enumerate(batched(items, _BATCH, strict=False)):
        if number:
            await asyncio.sleep(0)
        to_beat = best[-1][0] if len(best) == count else -1.0
        best += [(points, item) for item in batch if (points := score(item)) > to_beat]
        best = sorted(best, key=itemgetter(0), reverse=True)[:count]
    return [item for _, item in best]


def _letter_pairs(keys: frozenset[str]) -> _LetterPairs:
    sets = (_bits(map("".join, pairwise(key))) or _bits(key) for key in keys)
    return tuple((pairs, pairs.bit_count()) for pairs in sets)


def _bits(members: Iterable[str]) -> int:
    """Return a set as a number, as thousands are intersected for one prompt."""
    places = {zlib.crc32(each.encode(errors="replace")) % _BITS for each in members}
    return sum(1 << place for place in places)
