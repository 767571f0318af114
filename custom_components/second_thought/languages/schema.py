"""The shape of a language's file. docs/development/languages.md explains each part."""

from dataclasses import dataclass
from string import Formatter
from typing import Any, Literal

from ..consent.candidate import Kind
from ..consent.phrases import PhraseLists
from .reply_keys import ReplyKey

# One text, or a pair of them for one and for several.
type Forms = str | list[str]
type Conjunction = Literal["and", "or", "together", "clauses"]
type NameList = Literal[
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


def inflect(forms: Forms, count: object) -> str:
    """Pick the form for this many."""
    return forms if isinstance(forms, str) else forms[count != 1]


@dataclass(frozen=True, slots=True)
class Speech:
    """The parts that read-backs and answers are built from."""

    gap: str
    # What goes between the items of a list, and before the last one.
    lists: dict[Conjunction, tuple[str, str]]
    more: str
    # Pairs of a pattern and a template. The first pattern found in a name wins.
    name: list[tuple[str, str]]
    floor: list[tuple[str, str]]
    named: dict[str, str]
    in_room: str
    in_rooms: str
    in_home: str
    excluding: str
    counted: str
    with_unexposed: str
    with_unlisted: Forms
    kinds: dict[Kind, Forms]
    # For the read-back, and for the outcome.
    verbs: dict[str, tuple[str, str]]
    settings: dict[str, str]
    words: dict[str, str]
    predicates: dict[str, str]
    predicate: str
    items: Forms
    measure: dict[str, str]
    scales: dict[str, str]
    units: dict[str, Forms]
    half_days: tuple[str, str]
    clock_hours: list[int]
    weekdays: list[str]
    months: list[str]
    claim: str


@dataclass(frozen=True, slots=True)
class Language:
    """The sections of one language's file."""

    code: str
    name: str
    characters_per_second: int
    decimal_mark: str
    phrases: PhraseLists
    speech: Speech
    replies: dict[ReplyKey, Forms]
    names: dict[NameList, list[str]]
    grammar: dict[str, Any]

    def __post_init__(self) -> None:
        """Refuse a file that would fail only when one of its replies is needed."""
        missing = {*ReplyKey} - {*self.replies} | {*Kind} - {*self.speech.kinds}
        if missing:
            raise ValueError(f"{self.code}.yaml has no words for {', '.join(sorted(missing))}")

    def placeholders(self) -> set[str]:
        """Return the names of the values that the replies use."""
        texts = (inflect(forms, count) for forms in self.replies.values() for count in (1, 2))
        return {field for text in texts for _, field, _, _ in Formatter().parse(text) if field}

    def say(self, key: ReplyKey, /, **values: object) -> str:
        """Fill in a reply. The values stay text, whatever they hold."""
        return inflect(self.replies[key], values.get("count")).format(**values)
