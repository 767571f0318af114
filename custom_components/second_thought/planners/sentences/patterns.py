"""The regular expressions of a language's file."""

from collections.abc import Iterable
import re

from ...consent.text import normalise, words
from ...languages.spacing import spaced_letter

_NOTHING = "(?!)"


class Patterns:
    """Finds any of some expressions in folded words."""

    def __init__(self, expressions: Iterable[str]) -> None:
        """Compile them, to match whole words, or anywhere in a script without spaces."""
        options = "|".join(map(normalise, expressions)) or _NOTHING
        edge = f"(?:(?<!{spaced_letter()})|(?!{spaced_letter()}))"
        self._pattern = re.compile(f"{edge}(?:{options}){edge}")

    def found_in(self, text: str) -> bool:
        """Return whether one of them is in the text."""
        return bool(self._pattern.search(" ".join(words(text))))
