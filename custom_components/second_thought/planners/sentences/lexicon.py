"""Every word of one language, by its folded key."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from itertools import chain
import re

from ...consent.text import fold
from ...languages import Language
from .numbers import Numerals
from .templates import Templates
from .tokens import Meaning, Role, parse_meaning

_PHRASE_ROLES = {
    "cancel": Role.CANCEL,
    "hesitation": Role.HESITATION,
    "politeness": Role.FILLER,
    "wake_words": Role.FILLER,
}
_SYMBOLS: Mapping[str, Meaning] = {
    **dict.fromkeys(",.;!、。…—", parse_meaning("pause")),
    "?": parse_meaning("pause question_mark"),
    "%": parse_meaning("unit=percent"),
    "°": parse_meaning("unit=degrees"),
    "&": parse_meaning("and"),
}
_LONG_WORD = re.compile(r"[a-z]{6,}")  # Shorter words are one slip away from too many others.


class Lexicon:
    """The `grammar` section of a language's file, expanded for quick look-up."""

    symbols = _SYMBOLS

    def __init__(self, language: Language) -> None:
        """Expand every template. This takes a moment."""
        grammar = language.grammar
        self.templates = Templates(grammar.get("rules", {}))
        self.head_last: bool = grammar.get("head_last", False)
        self.numerals = Numerals(grammar.get("numbers", {}))
        self.place_endings = tuple(map(fold, grammar.get("place_endings", ())))
        self.longest_ending = max(map(len, self.place_endings), default=0)
        self.openings = self._expand(grammar.get("openings", {}))
        self.words = self._expand(grammar.get("words", {}))
        for section, role in _PHRASE_ROLES.items():
            for phrase in getattr(language.phrases, section):
                self.words.setdefault(fold(phrase), {})[role] = ""
        self.synonyms: dict[str, set[str]] = defaultdict(set)
        for group in map(self.templates.keys, grammar.get("places", ())):
            for key in group:
                self.synonyms[key] |= group
        self.longest_key = max(map(len, (*self.words, *self.synonyms)), default=0)
        written = chain(
            grammar.get("rules", {}).values(),
            grammar.get("places", ()),
            *grammar.get("words", {}).values(),
        )
        self._slips = {
            slip: key
            for key in sorted(_long_words(written) & {*self.words, *self.synonyms})
            for slip in _slips(key)
        }

    def mend(self, word: str) -> str | None:
        """Return the long word that this one misspells by one slip."""
        return self._slips.get(word)

    def _expand(self, section: Mapping[str, list[str]]) -> dict[str, dict[Role, str]]:
        words: dict[str, dict[Role, str]] = {}
        for written, templates in section.items():
            meaning = parse_meaning(written)
            for template in templates:
                for key in self.templates.keys(template):
                    words.setdefault(key, {}).update(meaning)
        return words


def _long_words(templates: Iterable[str]) -> set[str]:
    """Return the single words to mend, as a slip in a phrase is often another word."""
    return set(_LONG_WORD.findall(" ".join(templates).lower()))


def _slips(word: str) -> Iterable[str]:
    """Yield the word with one inner letter dropped, doubled or swapped."""
    for at in range(1, len(word) - 1):
        head, letter, tail = word[:at], word[at], word[at + 1 :]
        yield head + tail
        yield head + letter + letter + tail
        yield head + tail[0] + letter + tail[1:]
