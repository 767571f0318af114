"""Say what a plan changes: to offer it, to report it, or in as few words as can be checked."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import IntEnum
from itertools import groupby

from ..actions import KINDS
from ..consent.candidate import Kind
from ..consent.plan import ANY_MODE, Change, Effect, Extent, Item
from ..consent.text import fold
from ..home.names import holds
from ..languages import inflect
from .naming import NAMES_AT_MOST, Detail, Naming

# More names than this would use up the time in which a proposal can be confirmed.
_LISTED_AT_MOST = 15
_ROOMS_AT_MOST = 8

type Part = tuple[Change, Sequence[Item]]


class Form(IntEnum):
    """The forms of a verb, in the order of the language files."""

    OFFERED = 0  # "Turn off the light".
    DONE = 1  # "Turned off the light".
    SHORT = 2  # "Light off", which has no tense.


@dataclass(frozen=True, slots=True)
class Clauses:
    """Words changes in one manner."""

    naming: Naming
    form: Form
    detail: Detail = Detail.USUAL
    names_each: bool = False

    def of(self, parts: Iterable[Part]) -> str:
        """Merge neighbours with one effect, but keep apart any that has its own exceptions."""
        runs = groupby(parts, lambda part: (part[0].effect, part[0].extent.exceptions and part))
        return self.naming.join((self._clause(key[0], list(run)) for key, run in runs), "clauses")

    @property
    def _is_terse(self) -> bool:
        return self.form is Form.SHORT and self.detail is not Detail.FULL

    def _clause(self, effect: Effect, parts: Sequence[Part]) -> str:
        naming, speech = self.naming, self.naming.speech
        settings = [
            inflect(speech.settings[name], 2 if self._is_terse else 1).format(
                value=naming.word(value)
            )
            for name, value in effect.settings
        ]
        clause = speech.verbs[effect.verb][self.form].format(
            things=naming.join(self._subject(*part) for part in parts),
            settings=naming.join(settings, "together") if settings else "",
            mode=self._mode(effect.mode),
            pronoun=inflect(
                speech.pronoun, naming.number_of([i for _, each in parts for i in each])
            ),
        )
        change, items = parts[0]
        if not change.extent.exceptions or not 1 < len(items) == len(change.items):
            return clause
        exceptions = naming.join(map(naming.name, change.extent.exceptions), "or")
        return speech.excluding.format(plan=clause, exceptions=exceptions)

    def _mode(self, mode: str | None) -> str:
        if mode is None or (mode == ANY_MODE and self.form is not Form.OFFERED):
            return ""
        return self.naming.speech.in_mode.format(value=self.naming.word(mode))

    def _subject(self, change: Change, items: Sequence[Item]) -> str:
        extent = change.extent if len(items) == len(change.items) else Extent()
        devices = [item for item in items if item.contents is None]
        groups = [item for item in items if item.contents is not None]
        is_plain = KINDS[change.kind].is_uniform and not (groups or extent.exceptions)
        if self._is_terse and is_plain and extent.room and extent.stands_for:
            return self._all_in_room(devices, extent.room, extent.stands_for)
        parts = [self._devices(change.kind, devices, extent)] if devices else []
        return self.naming.join([*parts, self._groups(change.kind, groups)] if groups else parts)

    def _all_in_room(self, items: Sequence[Item], room: str, count: int) -> str:
        naming = self.naming
        noun = naming.join(naming.nouns(items, count))
        if all(item.is_here for item in items):
            return noun
        return naming.speech.of_room.format(room=naming.name(room, article=False), kind=noun)

    def _devices(self, kind: Kind, items: Sequence[Item], extent: Extent) -> str:
        if len(items) <= NAMES_AT_MOST:
            return self._named(items, extent)
        if not KINDS[kind].is_uniform:
            # If some must go unnamed, the freezer is not among them.
            return self._listed(sorted(items, key=lambda item: not holds(item.name, "appliances")))
        if not self.names_each:
            return self._counted(items, extent)
        is_in_one_room = len({item.room for item in items}) == 1
        if len(items) <= _LISTED_AT_MOST + 1 or is_in_one_room:
            return self._listed(items)
        return self._by_room(items)

    def _named(self, items: Sequence[Item], extent: Extent) -> str:
        """Name each, and say only once the room that they are all in."""
        room = items[0].room
        is_in_one_room = (len(items) > 1 or extent.room) and all(i.room == room for i in items)
        if room is None or not is_in_one_room or any(fold(room) in fold(i.name) for i in items):
            return self._names(items, self.detail)
        if items[0].is_here and self.detail is not Detail.FULL:
            return self._names(items, self.detail)
        return self.naming.at(self._names(items, Detail.LISTED), extent.room or room)

    def _listed(self, items: Sequence[Item]) -> str:
        return self._names(items, Detail.LISTED if self.detail is Detail.USUAL else self.detail)

    def _names(self, items: Sequence[Item], detail: Detail) -> str:
        article = self.form is not Form.SHORT
        return self.naming.names(items, at_most=_LISTED_AT_MOST, detail=detail, article=article)

    def _counted(self, items: Sequence[Item], extent: Extent) -> str:
        naming, speech = self.naming, self.naming.speech
        things, rooms = naming.counted(items), {item.room for item in items}
        if extent.floor:
            return naming.at(things, extent.floor)
        if extent.whole_home or (None in rooms and not extent.room):
            return speech.in_home.format(things=things)
        if self.detail is not Detail.FULL and all(item.is_here for item in items):
            return things
        if extent.room or len(rooms) == 1:
            return naming.at(things, extent.room or str(*rooms))
        return speech.in_rooms.format(things=things, count=len(rooms))

    def _by_room(self, items: Sequence[Item]) -> str:
        naming = self.naming
        rooms: dict[str, list[Item]] = defaultdict(list)
        for item in items:
            if item.room:
                rooms[item.room].append(item)
        told = list(rooms.items())[:_ROOMS_AT_MOST]
        parts = (naming.at(naming.counted(inside), room) for room, inside in told)
        return naming.and_more(parts, len(items) - sum(len(inside) for _, inside in told))

    def _groups(self, kind: Kind, groups: Sequence[Item]) -> str:
        """Name the groups, and tell of what they hold that is not exposed."""
        speech = self.naming.speech
        # A group may reach beyond the speaker's room, so its name keeps the room.
        names = self._names(groups, Detail.USUAL if self.detail is Detail.HERE else self.detail)
        contents = [group.contents for group in groups if group.contents]
        count = len({entity_id for each in contents for entity_id in each.unexposed})
        if any(each.has_unlisted for each in contents):
            return inflect(speech.with_unlisted, len(groups)).format(things=names)
        if count:
            kinds = self.naming.kind(kind, count)
            return speech.with_unexposed.format(things=names, count=count, kind=kinds)
        return names
