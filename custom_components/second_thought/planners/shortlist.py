"""Pick the names that an utterance is most likely about, so that a prompt stays small."""

from collections.abc import Iterable
from functools import lru_cache
import heapq
from itertools import pairwise
import zlib

from ..consent.text import fold
from ..home.catalogue import Catalogue, Named, Room, Thing

MAX_THINGS = 60
MAX_ROOMS = 60
_BITS = 2048  # A collision only makes a name look a little more alike.
_NEARBY = 0.5


def shortlist(
    catalogue: Catalogue, utterance: str, room_id: str | None
) -> tuple[list[Room], list[Thing]]:
    """Return a small home whole, and of a big one the likeliest. A thing gains from its room."""
    if len(catalogue.rooms) <= MAX_ROOMS and len(catalogue.things) <= MAX_THINGS:
        # The same list every time, which a local server need not read again.
        return list(catalogue.rooms.values()), list(catalogue.things.values())
    key = fold(utterance)
    said = _bits(map("".join, pairwise(key))) | _bits(key)
    by_room: dict[str | None, float] = {
        room.id: score + _NEARBY * (room.id == room_id)
        for room, score in _likeness(catalogue.rooms.values(), said).items()
    }
    by_thing = {
        thing: score + by_room.get(thing.room_id, 0.0)
        for thing, score in _likeness(catalogue.things.values(), said).items()
    }
    return (
        heapq.nlargest(MAX_ROOMS, catalogue.rooms.values(), key=lambda room: by_room[room.id]),
        heapq.nlargest(MAX_THINGS, by_thing, key=by_thing.__getitem__),
    )


def _likeness[T: Named](named: Iterable[T], said: int) -> dict[T, float]:
    scores = {}
    for each in named:
        best = 0.0
        for pairs, count in _letter_pairs(each.keys):
            shared = (pairs & said).bit_count()
            # Favour a name that is there in full, and then a longer one.
            if (score := shared * (shared / count / count + 0.01)) > best:
                best = score
        scores[each] = best
    return scores


@lru_cache(maxsize=16384)
def _letter_pairs(keys: frozenset[str]) -> tuple[tuple[int, int], ...]:
    """Return each key's set of neighbouring letters, and the size of that set."""
    sets = (_bits(map("".join, pairwise(key))) or _bits(key) for key in keys)
    return tuple((pairs, pairs.bit_count()) for pairs in sets)


def _bits(members: Iterable[str]) -> int:
    """Return a set as a number, as thousands are intersected for one prompt."""
    places = {zlib.crc32(each.encode(errors="replace")) % _BITS for each in members}
    return sum(1 << place for place in places)
