"""Fit the names of entities and places into a sentence."""

from collections import Counter
from collections.abc import Iterable, Sequence
from enum import Enum, auto
from functools import cache
import re

from ..consent.candidate import Kind
from ..consent.plan import Item
from ..consent.text import fold
from ..home.names import head_of
from ..languages import Language, inflect
from ..languages.schema import Conjunction

NAMES_AT_MOST = 3

_WORD = re.compile(r"[^\W_]+(?:['’][^\W_]+)?")


class Detail(Enum):
    """How much of a name is said."""

    FULL = auto()  # With its room, for someone who may be anywhere.
    USUAL = auto()  # Without a room that the speaker is in, or has no need of.
    LISTED = auto()  # With no room added.
    HERE = auto()  # Not even with the room that is in it, as all is in the speaker's room.


class Naming:
    """Names, lists and counts in one language. A name stays text, whatever it holds."""

    def __init__(self, language: Language) -> None:
        """Use the language's file."""
        self.language = language
        self.speech = language.speech

    def join(self, parts: Iterable[str], conjunction: Conjunction = "and") -> str:
        """Make a list in words."""
        *first, last = parts
        between, before_last = self.speech.lists[conjunction]
        return f"{between.join(first)}{before_last}{last}" if first else last

    def and_more(self, parts: Iterable[str], count: int, conjunction: Conjunction = "and") -> str:
        """Make a list that ends in a count of the rest, if there is a rest."""
        if not count:
            return self.join(parts, conjunction)
        first = self.speech.lists[conjunction][0].join(parts)
        return self.speech.more[conjunction].format(items=first, count=count)

    def names(
        self,
        items: Sequence[Item],
        conjunction: Conjunction = "and",
        at_most: int = NAMES_AT_MOST,
        detail: Detail = Detail.USUAL,
        *,
        article: bool = True,
    ) -> str:
        """Name a few entities, and count the rest. Those that sound alike are named in full."""
        named = items if len(items) <= at_most + 1 else items[:at_most]
        parts = [self.item(item, detail, article=article) for item in named]
        times = Counter(map(str.casefold, parts))
        if detail is Detail.HERE and len(items) > 1:
            # "The light and the floor lamp" does not tell which light.
            times.update(self.name(self._noun(i, 1), article=article).casefold() for i in named)
        distinct = (
            part if times[part.casefold()] == 1 else self.item(item, Detail.FULL, article=article)
            for item, part in zip(named, parts, strict=True)
        )
        return self.and_more(distinct, len(items) - len(named), conjunction)

    def item(self, item: Item, detail: Detail = Detail.USUAL, *, article: bool = True) -> str:
        """Name an entity, with its room unless that goes without saying."""
        if template := self.speech.named.get(item.domain):
            return template.format(name=item.name)
        name = self._with_noun(item)
        if item.room is None:
            return self.name(name, article=article)
        if detail is Detail.HERE:
            return self.name(self._without_room(name, item.room), article=article)
        is_known = detail is Detail.LISTED or (
            detail is Detail.USUAL and (item.is_here or item.is_named)
        )
        things = self.name(name, article=article)
        return things if is_known or fold(item.room) in fold(name) else self.at(things, item.room)

    def name(self, name: str, *, article: bool = True) -> str:
        """Give a name the case and the article that it needs within a sentence."""
        if not re.search(self.speech.proper_name, name, re.IGNORECASE) and all(
            self._is_common(word) for word in _WORD.findall(name) if word.istitle()
        ):
            name = _WORD.sub(lambda word: word[0].lower() if word[0].istitle() else word[0], name)
        return _template_for(self.speech.name, name).format(name=name) if article else name

    def place(self, name: str) -> str:
        """Say where a room or a floor is: "in the kitchen", "upstairs"."""
        return _template_for(self.speech.place, name).format(name=self.name(name))

    def at(self, things: str, place: str) -> str:
        """Put things in a room or on a floor."""
        return self.speech.in_place.format(things=things, place=self.place(place))

    def kind(self, kind: Kind, count: int) -> str:
        """Return the noun for this many of a kind."""
        return inflect(self.speech.kinds[kind], count)

    def nouns(self, items: Sequence[Item], count: int) -> list[str]:
        """Return the closest noun for each sort among the items: "blinds", "curtains"."""
        sorts = {(item.kind, item.device_class): item for item in items}
        if len({kind for kind, _ in sorts}) > 1:
            return [self.kind(Kind.OTHER, count)]
        return sorted({self._noun(item, count) for item in sorts.values()})

    def counter(self, kind: Kind) -> str:
        """Return the word that follows a number of this kind, in a language that has one."""
        return self.speech.counters.get(kind, self.speech.counters.get(Kind.OTHER, ""))

    def counted(self, items: Sequence[Item]) -> str:
        """Count the items: "4 lights", "2 blinds and 3 curtains"."""
        nouns = self.nouns(items, 2)
        sorts = (
            [[i for i in items if self._noun(i, 2) == n] for n in nouns] if nouns[1:] else [items]
        )
        return self.join(
            self.speech.counted.format(
                count=len(each),
                kind=self.nouns(each, len(each))[0],
                unit=self.counter(each[0].kind),
            )
            for each in sorts
        )

    def number_of(self, items: Sequence[Item]) -> int:
        """Return the count that a verb agrees with, which is 2 for "the curtains"."""
        if len(items) != 1:
            return len(items)
        if items[0].domain in self.speech.named:
            return 1
        last = head_of(self._with_noun(items[0])).rpartition(" ")[2]
        return 2 if last not in _common_words(self.language) and self._is_common(last) else 1

    def languages(self, languages: Iterable[Language]) -> str:
        """List some languages, each by its English name if this one has no word for it."""
        return self.join(self.speech.languages.get(each.code, each.name) for each in languages)

    def word(self, value: object) -> str:
        """Say a number, a colour, a mode or a state."""
        if isinstance(value, int | float):
            return f"{round(value, 1):.12g}".replace(".", self.language.decimal_mark)
        return self.speech.words.get(str(value), str(value).replace("_", " "))

    def _noun(self, item: Item, count: int) -> str:
        forms = self.speech.classes.get(item.kind, {}).get(item.device_class or "")
        return inflect(forms or self.speech.kinds[item.kind], count)

    def _with_noun(self, item: Item) -> str:
        """Make "Kitchen light" of a light that is called just "Kitchen"."""
        if item.room is None or item.kind is Kind.OTHER or fold(item.name) != fold(item.room):
            return item.name
        noun = self._noun(item, 2 if item.contents else 1)
        return self.speech.of_room.format(room=item.name, kind=noun)

    def _without_room(self, name: str, room: str) -> str:
        """Make "Light" of "Kitchen Light", where what is left can stand as a name."""
        if name[: len(room)].casefold() != room.casefold():
            return name
        found = re.fullmatch(self.speech.after_room, name[len(room) :], re.IGNORECASE)
        return found[1] if found else name

    def _is_common(self, word: str) -> bool:
        word, known = word.lower(), _common_words(self.language)
        return word in known or any(
            word.removesuffix(plural) + singular in known
            for plural, singular in self.speech.noun_endings.items()
            if word.endswith(plural)
        )


@cache
def _common_words(language: Language) -> frozenset[str]:
    return frozenset(language.speech.common_words.split())


def _template_for(templates: Iterable[tuple[str, str]], name: str) -> str:
    return next(each for pattern, each in templates if re.search(pattern, name, re.IGNORECASE))
