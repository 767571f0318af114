"""The shape of a file's `grammar` section, which checks itself when it is loaded."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import chain
import re

from ..consent.text import normalise
from .roles import parse_meaning
from .templates import Templates

_SLOTS = frozenset({"seconds", "start_seconds", "label", "item", "list", "weather"})
_PART = re.compile(r"<(\w+)>")
_GROUP = re.compile(r"\((?!\?)")


def check_patterns(patterns: Iterable[str]) -> None:
    """Raise `ValueError` for the first regular expression that does not compile."""
    for pattern in patterns:
        try:
            re.compile(pattern)
        except re.PatternError as error:
            raise ValueError(f"bad regular expression {pattern!r}: {error}") from error


def _check_folded_patterns(*lists: list[str]) -> None:
    check_patterns(map(normalise, chain(*lists)))


@dataclass(frozen=True, slots=True)
class Numbers:
    """Number words beyond those that Unicode's spelling rules give."""

    extra_values: dict[str, int] = field(default_factory=dict)
    extra_multipliers: dict[str, int] = field(default_factory=dict)
    point: list[str] = field(default_factory=list)
    # What recognisers write for a digit in a name, and what must then follow it.
    homophones: dict[str, int] = field(default_factory=dict)
    homophones_before: list[str] = field(default_factory=list)


@dataclass(frozen=True, slots=True)
class Address:
    """Regular expressions for a word that may be a name for the assistant."""

    names: list[str] = field(default_factory=list)
    never: list[str] = field(default_factory=list)

    def __post_init__(self) -> None:
        """Check the expressions."""
        _check_folded_patterns(self.names, self.never)


@dataclass(frozen=True, slots=True)
class UnfitPhrases:
    """Regular expressions for what an owner cannot add as a confirm or cancel phrase."""

    negations: list[str] = field(default_factory=list)
    questions: list[str] = field(default_factory=list)

    def __post_init__(self) -> None:
        """Check the expressions."""
        _check_folded_patterns(self.negations, self.questions)


@dataclass(frozen=True, slots=True)
class PlainOrders:
    """Regular expressions for the shapes of a change that is sure enough to be quick."""

    shapes: list[str] = field(default_factory=list)
    # What `<name>` stands for, in a shape or in a later part.
    parts: dict[str, str] = field(default_factory=dict)

    def __post_init__(self) -> None:
        """Check the expressions."""
        check_patterns(self.expressions())

    def expressions(self) -> list[str]:
        """Return the shapes with their parts filled in, folded and without spaces."""
        parts: dict[str, str] = {}

        def filled(written: str) -> str:
            if unknown := set(_PART.findall(written)) - parts.keys():
                raise ValueError(f"no earlier part is called {min(unknown)!r}")
            # Groups that capture make a long expression several times slower.
            expression = _GROUP.sub("(?:", "".join(normalise(written).split()))
            return _PART.sub(lambda found: f"(?:{parts[found[1]]})", expression)

        for name, written in self.parts.items():
            parts[name] = filled(written)
        return list(map(filled, self.shapes))


@dataclass(frozen=True, slots=True)
class WholeSentenceSection:
    """Templates for the time, date, weather, timers, lists and help, and their guards."""

    templates: dict[str, list[str]] = field(default_factory=dict)
    before: str = ""
    after: str = ""
    not_an_order: list[str] = field(default_factory=list)
    not_free_text: list[str] = field(default_factory=list)
    ruled_out_by: dict[str, list[str]] = field(default_factory=dict)

    def __post_init__(self) -> None:
        """Check the expressions. `actions.check_language` checks the keys."""
        _check_folded_patterns(self.not_an_order, self.not_free_text, *self.ruled_out_by.values())


@dataclass(frozen=True, slots=True)
class Grammar:
    """The words and sentences that the built-in planner understands."""

    # Templates, under the roles that they have.
    words: dict[str, list[str]]
    at_clause_start: dict[str, list[str]] = field(default_factory=dict)
    rules: dict[str, str] = field(default_factory=dict)
    head_last: bool = False
    compounding_scripts: list[str] = field(default_factory=list)
    loanword_scripts: list[str] = field(default_factory=list)
    places: list[str] = field(default_factory=list)
    place_endings: list[str] = field(default_factory=list)
    numbers: Numbers = field(default_factory=Numbers)
    address: Address = field(default_factory=Address)
    unfit_phrases: UnfitPhrases = field(default_factory=UnfitPhrases)
    plain_orders: PlainOrders = field(default_factory=PlainOrders)
    whole_sentences: WholeSentenceSection = field(default_factory=WholeSentenceSection)

    def __post_init__(self) -> None:
        """Check every role and template."""
        for written in (*self.words, *self.at_clause_start):
            parse_meaning(written)
        templates, sentences = Templates(self.rules), self.whole_sentences
        for rule in self.rules.values():
            templates.slots(rule)
        courtesies = filter(None, (sentences.before, sentences.after))
        for word in chain(
            *self.words.values(), *self.at_clause_start.values(), self.places, courtesies
        ):
            if templates.slots(word):
                raise ValueError(f"a word cannot have a slot: {word!r}")
        for sentence in chain(*sentences.templates.values()):
            slots = templates.slots(sentence)
            if not _SLOTS.issuperset(slots):
                raise ValueError(f"unknown slot in {sentence!r}")
            if len(slots) > len(set(slots)):
                raise ValueError(f"a slot is used twice in {sentence!r}")
