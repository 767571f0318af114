"""Put plans and outcomes into words. No model writes any of this."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import groupby
import re

from ..consent.candidate import Kind
from ..consent.outcome import Outcome
from ..consent.plan import Change, Effect, Extent, Item, Plan, Result
from ..consent.text import fold
from ..languages import BaseReplyKey, Language, ReplyKey, inflect
from ..languages.schema import Conjunction

_NAMES_AT_MOST = 3
_NOT_DONE = {
    Result.FAILED: ReplyKey.FAILED,
    Result.UNKNOWN: ReplyKey.UNKNOWN,
    Result.NOT_SENT: ReplyKey.NOT_SENT,
}

type _Part = tuple[Change, Sequence[Item]]


class Wording:
    """Sentences in one language."""

    def __init__(self, language: Language) -> None:
        """Use the language's file."""
        self.language = language
        self.speech = language.speech

    def say(self, key: BaseReplyKey, /, **values: object) -> str:
        """Return a reply as a sentence."""
        return _capitalised(self.language.say(key, **values))

    def sentences(self, parts: Iterable[str]) -> str:
        """Put sentences one after another."""
        return self.speech.gap.join(filter(None, parts))

    def speaking_time(self, text: str) -> float:
        """Return about how many seconds the text takes to say."""
        return len(text) / self.language.characters_per_second

    def plan(self, plan: Plan) -> str:
        """Say what will change, where, and how many."""
        return _capitalised(self._clauses([(each, each.items) for each in plan.changes], 0))

    def read_back(self, plan: Plan, *, terse: bool, names_each: bool = False) -> str:
        """Offer the plan."""
        if terse:
            return self.say(ReplyKey.READ_BACK_TERSE, plan=self.plan(plan))
        clauses = self._clauses([(each, each.items) for each in plan.changes], 0)
        return self.say(ReplyKey.READ_BACK, plan=clauses)

    def left_out(self, items_by_reason: Mapping[BaseReplyKey, Sequence[Item]]) -> str:
        """Say which entities a plan leaves out, and why."""
        return self.sentences(
            self.say(key, things=self.names(items), count=len(items))
            for key, items in items_by_reason.items()
        )

    def outcome(self, outcome: Outcome) -> str:
        """Say what was done, then each part that was not."""
        done: list[_Part] = []
        problems: dict[BaseReplyKey, list[Item]] = {}
        for change, results in zip(outcome.plan.changes, outcome.results, strict=True):
            if items := [i for i in change.items if results[i.entity_id] is Result.DONE]:
                done.append((change, items))
            for item in change.items:
                if results[item.entity_id] is not Result.DONE:
                    problems.setdefault(_NOT_DONE[results[item.entity_id]], []).append(item)
        success = self.say(ReplyKey.DONE, plan=self._clauses(done, 1)) if done else ""
        return self.sentences((success, self.left_out(problems)))

    def join(self, parts: Iterable[str], conjunction: Conjunction = "and") -> str:
        """Make a list in words."""
        *first, last = parts
        between, before_last = self.speech.lists[conjunction]
        return f"{between.join(first)}{before_last}{last}" if first else last

    def names(
        self, items: Sequence[Item], conjunction: Conjunction = "and", at_most: int = _NAMES_AT_MOST
    ) -> str:
        """Name a few entities, and count the rest."""
        if len(items) <= at_most + 1:
            return self.join(map(self.item, items), conjunction)
        first = self.speech.lists[conjunction][0].join(map(self.item, items[:at_most]))
        return self.speech.more.format(items=first, count=len(items) - at_most)

    def item(self, item: Item) -> str:
        """Name an entity, with its room unless the name holds it."""
        if template := self.speech.named.get(item.entity_id.partition(".")[0]):
            return template.format(name=item.name)
        if item.room is None or fold(item.room) in fold(item.name):
            return self.name(item.name)
        return self.speech.in_room.format(things=self.name(item.name), room=self.name(item.room))

    def name(self, name: str) -> str:
        """Give a name the article that it needs."""
        return _by_pattern(self.speech.name, name)

    def kind(self, kind: Kind, count: int) -> str:
        """Return the noun for this many of a kind."""
        return inflect(self.speech.kinds[kind], count)

    def word(self, value: object) -> str:
        """Say a number, a colour, a mode or a state."""
        if isinstance(value, int | float):
            return f"{round(value, 1):.12g}".replace(".", self.language.decimal_mark)
        return self.speech.words.get(str(value), str(value).replace("_", " "))

    def _clauses(self, parts: Iterable[_Part], tense: int) -> str:
        """Merge neighbours with one effect, but keep apart any that has its own exceptions."""
        runs = groupby(parts, lambda part: (part[0].effect, part[0].extent.exceptions and part))
        return self.join((self._clause(key[0], run, tense) for key, run in runs), "clauses")

    def _clause(self, effect: Effect, parts: Iterable[_Part], tense: int) -> str:
        settings = [
            self.speech.settings[name].format(value=self.word(value))
            for name, value in effect.settings
        ]
        return self.speech.verbs[effect.verb][tense].format(
            things=self.join(self._subject(*part) for part in parts),
            settings=self.join(settings, "together") if settings else "",
        )

    def _subject(self, change: Change, items: Sequence[Item]) -> str:
        extent = change.extent if len(items) == len(change.items) else Extent()
        devices = [item for item in items if item.contents is None]
        groups = [item for item in items if item.contents is not None]
        parts = [self._devices(change.kind, devices, extent)] if devices else []
        things = self.join([*parts, self._groups(change.kind, groups)] if groups else parts)
        if len(items) == 1 or not extent.exceptions:
            return things
        exceptions = self.join(map(self.name, extent.exceptions), "or")
        return self.speech.excluding.format(things=things, exceptions=exceptions)

    def _devices(self, kind: Kind, items: Sequence[Item], extent: Extent) -> str:
        count = len(items)
        if count == 1 or (count <= _NAMES_AT_MOST and extent == Extent()):
            return self.names(items)
        things = self.speech.counted.format(count=count, kind=self.kind(kind, count))
        rooms = {item.room for item in items}
        if extent.floor:
            return _by_pattern(self.speech.floor, extent.floor, things=things)
        if extent.whole_home or None in rooms:
            return self.speech.in_home.format(things=things)
        if len(rooms) == 1:
            return self.speech.in_room.format(things=things, room=self.name(str(*rooms)))
        return self.speech.in_rooms.format(things=things, count=len(rooms))

    def _groups(self, kind: Kind, groups: Sequence[Item]) -> str:
        """Name the groups, and tell of what they hold that is not exposed."""
        names = self.names(groups)
        contents = [group.contents for group in groups if group.contents]
        count = len({entity_id for each in contents for entity_id in each.unexposed})
        if any(each.has_unlisted for each in contents):
            return inflect(self.speech.with_unlisted, len(groups)).format(things=names)
        if count:
            kinds = self.kind(kind, count)
            return self.speech.with_unexposed.format(things=names, count=count, kind=kinds)
        return names


def _by_pattern(templates: Iterable[tuple[str, str]], name: str, **values: object) -> str:
    template = next(each for pattern, each in templates if re.search(pattern, name, re.IGNORECASE))
    return template.format(name=name, **values)


def _capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]
