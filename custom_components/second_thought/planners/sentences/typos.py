"""Find the word of the grammar that an unknown word is one slip away from.

The shorter a word, the more real words lie one slip away ("house", "hose"), so the fewer slips
count. The first letter must be right, and a letter in place of another never counts.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping

_SHORTEST_TO_SWAP = 5  # Also for a doubled letter.
_SHORTEST_TO_DROP = 6
_SHORTEST_TO_ADD = 8


class Typos:
    """The misspellings of one language's words."""

    def __init__(self, words: Iterable[str], meanings: Mapping[str, object]) -> None:
        """`meanings` has every key of the language, and `words` those that are single words."""
        self._meanings = meanings
        self._words = frozenset(words)
        self._meant: dict[str, set[str]] = defaultdict(set)
        for word in self._words:
            for slip in _slips(word):
                self._meant[slip].add(word)
        # Phrases that end in a double letter, by their spelling with one: "turn of".
        self.short_endings = {
            key[:-1]: key
            for key in meanings
            if len(key) > _SHORTEST_TO_DROP and key[-1] == key[-2] and key[:-1] not in meanings
        }

    def correct(self, typed: str) -> str | None:
        """Return the word that was meant, unless words of different meanings could be."""
        if typed in self._meanings:
            return None
        found = set(self._meant.get(typed, ()))
        if len(typed) > _SHORTEST_TO_ADD:
            found |= self._words & {typed[:at] + typed[at + 1 :] for at in range(1, len(typed) - 1)}
        first, *others = sorted(found) or [""]
        agree = all(self._meanings[other] == self._meanings[first] for other in others)
        return first if first and agree else None


def _slips(word: str) -> Iterator[str]:
    for at in range(1, len(word)):
        head, letter, tail = word[:at], word[at], word[at + 1 :]
        if len(word) >= _SHORTEST_TO_SWAP:
            yield head + letter + letter + tail
            yield head + tail[:1] + letter + tail[1:]
        if len(word) >= (_SHORTEST_TO_DROP if tail else _SHORTEST_TO_ADD):
            yield head + tail
