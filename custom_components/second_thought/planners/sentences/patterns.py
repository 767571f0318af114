"""The regular expressions of a language's file."""

from collections.abc import Iterable
import re

from ...consent.text import normalise, words

NOTHING = "(?!)"
_NOT_IN_LATIN_WORD = "(?:(?<![a-z])|(?![a-z]))"


class Patterns:
    """Finds any of some expressions in folded words."""

    def __init__(self, expressions: Iterable[str]) -> None:
        """Compile them, to match whole Latin words and anywhere in other scripts."""
        options = "|".join(map(normalise, expressions)) or NOTHING
        self._pattern = re.compile(f"{_NOT_IN_LATIN_WORD}(?:{options}){_NOT_IN_LATIN_WORD}")

    def found_in(self, text: str) -> bool:
        """Return whether one of them is in the text."""
        return bool(self._pattern.search(" ".join(words(text))))
