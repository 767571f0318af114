"""Every word of one language, by its folded key."""

from collections import defaultdict
from collections.abc import Mapping
from functools import cache
from itertools import chain
import re

from ...consent.text import fold, normalise
from ...languages import Language
from ...languages.roles import Meaning, Role, parse_meaning
from ...languages.spacing import spaced_letter
from ...languages.templates import Templates
from .numbers import Numerals
from .patterns import Patterns
from .plain_orders import PlainOrders
from .typos import Typos

_SYMBOLS: Mapping[str, Meaning] = {
    **dict.fromkeys(",.;!、。…—", parse_meaning("pause")),
    "?": parse_meaning("pause question_mark"),
    "%": parse_meaning("unit=percent"),
    "°": parse_meaning("unit=degrees"),
    "&": parse_meaning("and"),
}


class Lexicon:
    """The `grammar` section of a language's file, expanded for quick look-up."""

    symbols = _SYMBOLS

    def __init__(self, language: Language) -> None:
        """Expand every template. This takes a moment."""
        self.grammar = grammar = language.grammar
        self._templates = Templates(grammar.rules)
        self.numerals = Numerals(language)
        self.place_endings = tuple(map(fold, grammar.place_endings))
        self.longest_ending = max(map(len, self.place_endings), default=0)
        self.at_clause_start = self._expand(grammar.at_clause_start)
        self.words = self._expand(grammar.words)
        for phrases, role in (
            (language.phrases.cancel, Role.CANCEL),
            (language.phrases.hesitation, Role.HESITATION),
            (language.phrases.politeness, Role.FILLER),
            (language.phrases.wake_words, Role.FILLER),
        ):
            for phrase in phrases:
                self.words.setdefault(fold(phrase), {})[role] = ""
        self.synonyms: dict[str, set[str]] = defaultdict(set)
        for group in map(self._templates.keys, grammar.places):
            for key in group:
                self.synonyms[key] |= group
        self.longest_key = max(map(len, (*self.words, *self.synonyms)), default=0)
        # Only single words are corrected, as a slip in a phrase is often another phrase.
        written = " ".join(chain(grammar.rules.values(), grammar.places, *grammar.words.values()))
        meanings: dict[str, object] = {**self.synonyms, **self.words}
        single_words = re.findall(f"{spaced_letter()}+", normalise(written))
        self.typos = Typos(meanings.keys() & single_words, meanings)
        self.plain_orders = PlainOrders(language)
        self._names = Patterns(f"^(?:{each})$" for each in grammar.address.names)
        self._not_names = Patterns((*grammar.address.never, *grammar.unfit_phrases.negations))

    def is_name_like(self, key: str) -> bool:
        """Return whether an unknown word could be a name for the assistant."""
        is_other = key in self.synonyms or self._not_names.found_in(key)
        return not is_other and self._names.found_in(key)

    def _expand(self, section: Mapping[str, list[str]]) -> dict[str, dict[Role, str]]:
        words: dict[str, dict[Role, str]] = {}
        for written, templates in section.items():
            meaning = parse_meaning(written)
            for template in templates:
                for key in self._templates.keys(template):
                    words.setdefault(key, {}).update(meaning)
        return words


@cache
def lexicon_of(language: Language) -> Lexicon:
    """Expand a language once per process. Nothing about a home is kept in the result."""
    return Lexicon(language)
