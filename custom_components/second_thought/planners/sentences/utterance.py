"""Folded text, which remembers how each part of it was written."""

from functools import lru_cache
import unicodedata

from ...consent.text import fold, normalise
from ...languages.spacing import has_unspaced

_LONG_WORD = 4  # A match this long is unlikely to be part of another word by chance.


@lru_cache(maxsize=4096)
def script_of(character: str) -> str:
    """Return the writing system: LATIN, DIGIT, KATAKANA, CJK and so on."""
    name = unicodedata.name(character, "UNNAMED")
    return name.replace("-", " ").split()[0].replace("IDEOGRAPHIC", "CJK")


@lru_cache(maxsize=4096)
def _folded(character: str) -> tuple[str, bool]:
    """Return a character's part of the key, and whether it separates words."""
    key = fold(character)
    return key, not key and bool(normalise(character))


class Utterance:
    """Positions count characters of `key`, which has no spaces or punctuation."""

    def __init__(self, text: str) -> None:
        """Fold the text and find where a word may start or end."""
        self._written = unicodedata.normalize("NFKC", text)
        self._origins: list[int] = []
        self.gaps: dict[int, str] = {}  # What stood before each position.
        letters: list[str] = []
        for origin, character in enumerate(self._written):
            key, separates = _folded(character)
            if separates:
                self.gaps[len(letters)] = self.gaps.get(len(letters), "") + character
            letters.extend(key)
            self._origins.extend([origin] * len(key))
        self.key = "".join(letters)
        self.edges = [at for at in range(len(letters) + 1) if self._is_edge(at)]

    def written(self, start: int, end: int) -> str:
        """Return a span as it was written."""
        return self._written[self._origins[start] : self._origins[end - 1] + 1]

    def script(self, at: int) -> str:
        """Return the writing system that a position was written in."""
        return script_of(self._written[self._origins[at]])

    def is_unspaced(self, at: int) -> bool:
        """Return whether a position is in a script that puts no spaces between words."""
        return has_unspaced(self.key[at])

    def is_whole_word(self, start: int, end: int) -> bool:
        """Return whether a span is unlikely to be part of a longer word: いや in いやほん."""
        if end in self.gaps or end - start >= _LONG_WORD:
            return True
        if end < len(self.key):
            return self.script(end - 1) != self.script(end)
        return start == 0 or start in self.gaps or self.script(start - 1) != self.script(start)

    def _is_edge(self, at: int) -> bool:
        if at in self.gaps or at in (0, len(self.key)):
            return True
        return self.script(at - 1) != self.script(at) or self.is_unspaced(at)
