"""The shape of a language's file. docs/development/languages.md explains each part."""

from collections.abc import Iterable, Iterator
from dataclasses import asdict, dataclass
from string import Formatter
from typing import Literal

from ..consent.candidate import Kind
from ..consent.phrases import PhraseLists
from .grammar import Grammar, check_patterns
from .reply_keys import BaseReplyKey

# These are no `type` statements, as the schema would let any value through for those.
# One text, or a pair of them for one and for several.
Forms = str | list[str]
Conjunction = Literal["and", "or", "together", "clauses"]
NameList = Literal[
    "doors",
    "garages",
    "rollers",
    "shutters",
    "controls",
    "fittings",
    "locators",
    "lookalikes",
    "windows",
    "keys",
    "kinds",
    "lights",
    "outdoors",
    "appliances",
]

_HAVE_PATTERNS = ("claim", "name", "place", "proper_name", "after_room")
# Every value that the code passes to a reply or to a part of speech.
_PLACEHOLDERS = frozenset({
    "answer", "choices", "color", "condition", "count", "day", "exceptions", "group", "half_day",
    "heard", "high", "hour", "item", "items", "kind", "label", "languages", "length", "limit",
    "low", "minute", "mode", "month", "name", "opposite", "outcome", "permit_id", "place", "plan",
    "pronoun", "room", "settings", "state", "temperature", "things", "total", "unit", "value",
    "weekday", "year",
})  # fmt: skip


def inflect(forms: Forms, count: object) -> str:
    """Pick the form for this many."""
    return forms if isinstance(forms, str) else forms[count != 1]


@dataclass(frozen=True, slots=True)
class Speech:
    """The parts that read-backs and answers are built from."""

    gap: str
    # What goes between the items of a list, and before the last one.
    lists: dict[Conjunction, tuple[str, str]]
    more: dict[Conjunction, str]
    # Pairs of a pattern and a template. The first pattern found in a name wins.
    name: list[tuple[str, str]]
    place: list[tuple[str, str]]
    proper_name: str
    common_words: str
    noun_endings: dict[str, str]
    after_room: str
    named: dict[str, str]
    in_place: str
    of_room: str
    in_rooms: str
    in_home: str
    excluding: str
    counted: str
    counters: dict[Kind, str]
    with_unexposed: str
    with_unlisted: Forms
    kinds: dict[Kind, Forms]
    classes: dict[Kind, dict[str, Forms]]
    # As it is offered, as it was done, and at its shortest.
    verbs: dict[str, tuple[str, str, str]]
    in_mode: str
    pronoun: Forms
    # One text, or the usual one and a shorter one.
    settings: dict[str, Forms]
    words: dict[str, str]
    predicates: dict[str, str]
    # By domain, or by domain and device class. The key "" is for any other state.
    predicates_of: dict[str, dict[str, str]]
    predicate: str
    moment: str
    languages: dict[str, str]
    items: Forms
    measure: dict[str, str]
    scales: dict[str, str]
    units: dict[str, Forms]
    half_days: tuple[str, str]
    clock_hours: list[int]
    weekdays: list[str]
    months: list[str]
    claim: str

    def __post_init__(self) -> None:
        """Refuse a pattern or a template that would fail only when it is needed."""
        rules = (*self.name, *self.place)
        patterns = (self.claim, self.proper_name, self.after_room)
        check_patterns((*patterns, *(pattern for pattern, _ in rules)))
        _check_placeholders(template for _, template in rules)
        _check_placeholders(
            _texts([value for key, value in asdict(self).items() if key not in _HAVE_PATTERNS])
        )


@dataclass(frozen=True, slots=True, eq=False)
class Language:
    """The sections of one language's file. Compared by identity, so it can key a cache."""

    code: str
    name: str
    characters_per_second: int
    decimal_mark: str
    thousands_mark: str
    # The inside of a regular expression's [], or empty if spaces part all words.
    unspaced_letters: str
    plural_endings: list[str]
    phrases: PhraseLists
    speech: Speech
    replies: dict[str, Forms]
    names: dict[NameList, list[str]]
    grammar: Grammar

    def __post_init__(self) -> None:
        """Check what does not depend on the actions. `actions.check_language` does the rest."""
        if missing := {*Kind} - {*self.speech.kinds}:
            raise ValueError(f"no words for {', '.join(sorted(missing))}")
        _check_placeholders(_texts(self.replies))
        if self.unspaced_letters:
            check_patterns([f"[{self.unspaced_letters}]"])

    def say(self, key: BaseReplyKey, /, **values: object) -> str:
        """Fill in a reply. The values stay text, whatever they hold."""
        return inflect(self.replies[key], values.get("count")).format(**values)


def _texts(value: object) -> Iterator[str]:
    """Yield every text in nested lists and mappings."""
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list | tuple):
        for each in value.values() if isinstance(value, dict) else value:
            yield from _texts(each)


def _check_placeholders(texts: Iterable[str]) -> None:
    for text in texts:
        for _, field, _, _ in Formatter().parse(text):
            if field is not None and field not in _PLACEHOLDERS:
                raise ValueError(f"unknown placeholder {{{field}}} in {text!r}")
