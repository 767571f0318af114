"""Answer questions about the home from its states."""

from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from ..actions import KINDS
from ..actions.errors import RequestError
from ..consent.candidate import Kind, Scope, Step, Target
from ..consent.plan import Item
from ..consent.scales import SCALE_OF_UNIT, converted
from ..home.catalogue import Thing
from ..home.selection import as_items
from ..home.view import HomeView
from ..languages import ReplyKey
from .air_sensors import MEASURED_BY_CLIMATE, air_sensors, outdoor_thermometers
from .conditions import UNKNOWN, is_in_state, value_of
from .naming import NAMES_AT_MOST, Detail
from .predicates import moment_in, predicate
from .subjects import Subjects
from .wording import Wording, capitalised

_UNIT_OF_SCALE = {scale: unit for unit, scale in SCALE_OF_UNIT.items()}
_NAMED_AT_MOST = 10  # The rest are counted.
_STATE_IS_LAST_USE = ("scene.", "button.", "input_button.", "event.")
_PAIRS = (("on", "off"), ("open", "closed"), ("locked", "unlocked"))
_OPPOSITE = dict((*_PAIRS, *(pair[::-1] for pair in _PAIRS)))


class StateReader:
    """Answers one question for one speaker."""

    def __init__(self, view: HomeView, wording: Wording, last: Sequence[str]) -> None:
        """Answer from this view. `last` is what "it" and "them" mean."""
        self._view = view
        self._wording = wording
        self._subjects = Subjects(view)
        self._scale: str | None = None
        self._last = last
        self._asked = Target()
        # What the answer was about, once a question has been answered.
        self.subject: Sequence[Thing] | None = None

    def of_entities(self, step: Step) -> str:
        """Say how the step's targets are."""
        self.subject, target = (), step.target
        self._asked = target
        self._scale = str(step.values["scale"]) if "scale" in step.values else None
        if not (target.name or target.kind or target.scope is Scope.LAST):
            is_about_openings = step.values.get("state") in ("open", "closed")
            return self._openings(step) if is_about_openings else self.of_room(step)
        if target.kind in MEASURED_BY_CLIMATE and not target.name:
            return self._air(step, target.kind)
        things, asked = self._subjects.of_question(step, self._last)
        self.subject = things
        if open_doors := self._open_despite_locks(step, things, asked):
            return self._wording.sentences((self._each(things), self._each(open_doors)))
        if len(things) == 1:
            return self._one(things[0], asked, target.kind)
        usual = asked or KINDS[things[0].kind].usual_state
        return self._count(things, usual) if usual else self._each(things)

    def _open_despite_locks(
        self, step: Step, locks: Sequence[Thing], asked: str | None
    ) -> Sequence[Thing]:
        """Return the open doors that would make "everything is locked" mislead."""
        target = step.target
        if target.name or target.scope is Scope.LAST or asked not in ("locked", "unlocked"):
            return ()
        if not all(is_in_state(lock, "locked", self._view) for lock in locks):
            return ()
        return self._matching_and_unsure(self._subjects.doors(step, target), "open")[0]

    def _openings(self, step: Step) -> str:
        doors = self._subjects.doors(step, step.target)
        windows = self._subjects.of_kind(step, step.target, Kind.WINDOW)
        self.subject = [*doors, *windows]
        if not self.subject:
            raise RequestError(ReplyKey.NONE, kind=Kind.DOOR)
        return self._wording.sentences(
            self._count(each, "open") if len(each) > 1 else self._each(each)
            for each in (doors, windows)
        )

    def of_room(self, step: Step) -> str:
        """Say how the lights are, what else is running, and how warm it is."""
        target = replace(self._subjects.placed(step), name=None)
        place, self._asked = target.room or target.floor, target
        self.subject = lights = self._subjects.of_kind(step, target, Kind.LIGHT)
        others = [
            thing
            for spec in KINDS.values()
            if spec.running_state
            for thing in self._subjects.of_kind(step, target, spec.kind)
        ]
        switched = [thing for thing in others if KINDS[thing.kind].running_state == "on"]
        running, unsure = self._matching_and_unsure(switched, "on")
        running += [
            thing
            for thing in others
            if "on" != KINDS[thing.kind].running_state == value_of(thing, self._view)
        ]
        air = air_sensors(step, target, Kind.TEMPERATURE, self._view) if place else ()
        parts = [
            self._count(lights, "on") if len(lights) > 1 else self._each(lights),
            self._each(running),
            self._each(unsure),
            self._each([t for t in air[:1] if t.kind is not Kind.CLIMATE]),
        ]
        if any(parts):
            return self._wording.sentences(parts)
        if others:
            return self._wording.say(ReplyKey.NOTHING_ON)
        raise RequestError(
            ReplyKey.NONE_THERE if place else ReplyKey.NONE, kind=Kind.OTHER, place=place
        )

    def _air(self, step: Step, kind: Kind) -> str:
        """Read the air in the satellite's room, or anywhere if nothing there measures it."""
        if step.target.scope is Scope.LAST:  # The "it" of "how warm is it".
            step = replace(step, target=replace(step.target, scope=None))
        targets = [step.target]
        if step.target.scope is Scope.HERE:
            targets = [self._subjects.placed(step)]
        elif not step.target.is_named and step.target.scope is None and self._view.room_id:
            targets.insert(0, self._subjects.placed(step))
        for target in targets:
            if things := air_sensors(step, target, kind, self._view):
                return self._each(things, kind)
        place = target.room or target.floor
        raise RequestError(ReplyKey.NONE_THERE if place else ReplyKey.NONE, kind=kind, place=place)

    def of_weather(self, step: Step) -> str:
        """Say how it is outside."""
        self.subject = ()
        wants_degrees = step.target.kind is Kind.TEMPERATURE
        if not (wants_degrees and (thermometers := outdoor_thermometers(step, self._view))):
            return self._conditions(step)
        parts = [self._each(thermometers)]
        if value_of(thermometers[0], self._view) in UNKNOWN:
            with suppress(RequestError):
                parts.append(self._conditions(step))
        return self._wording.sentences(parts)

    def _conditions(self, step: Step) -> str:
        thing = self._subjects.gather(step, Target(Kind.WEATHER, step.target.name))[0]
        state = self._view.available_state(thing.id)
        if state is None or state.attributes.get("temperature") is None:
            return self._each([thing])
        return self._wording.say(
            ReplyKey.WEATHER,
            condition=self._wording.word(state.state),
            temperature=self._measure(
                state.attributes["temperature"], state.attributes.get("temperature_unit", "")
            ),
        )

    def _one(self, thing: Thing, asked: str | None, kind: Kind | None) -> str:
        plain = self._each([thing], kind)
        if asked is None or thing.kind is Kind.LIST or value_of(thing, self._view) in UNKNOWN:
            return plain
        if (is_so := is_in_state(thing, asked, self._view)) is None:
            is_lock_stuck = thing.kind is Kind.LOCK and asked in ("locked", "unlocked")
            return plain if is_lock_stuck else self._wording.say(ReplyKey.CANNOT_TELL, answer=plain)
        clause = self._clause(ReplyKey.IS, [thing], self._state(thing, kind))
        return self._wording.say(ReplyKey.YES if is_so else ReplyKey.NO, answer=clause)

    def _each(self, things: Sequence[Thing], kind: Kind | None = None) -> str:
        """Say how each is, with those that are alike in one sentence."""
        alike: dict[tuple[ReplyKey, str], list[Thing]] = defaultdict(list)
        for thing in things[:_NAMED_AT_MOST]:
            alike[self._verb(thing, kind), self._state(thing, kind)].append(thing)
        sentences = [
            capitalised(self._clause(verb, each, state)) for (verb, state), each in alike.items()
        ]
        if rest := things[_NAMED_AT_MOST:]:
            sentences.append(self._wording.say(ReplyKey.AND_MORE, count=len(rest)))
        return self._wording.sentences(sentences)

    def _clause(self, verb: ReplyKey, things: Sequence[Thing], state: str) -> str:
        wording, items = self._wording, self._items(things)
        return wording.language.say(
            verb, things=self._names(things), count=wording.number_of(items), state=state
        )

    def _verb(self, thing: Thing, kind: Kind | None) -> ReplyKey:
        value = value_of(thing, self._view)
        if thing.kind is Kind.LIST and value.isdecimal() and int(value):
            return ReplyKey.HOLDS
        if thing.id.startswith(_STATE_IS_LAST_USE) and moment_in(value):
            return ReplyKey.LAST_USED
        is_reading = thing.kind is Kind.CLIMATE and self._measured(thing, kind)
        return ReplyKey.READS if is_reading else ReplyKey.IS

    def _count(self, things: Sequence[Thing], asked: str) -> str:
        matching, unsure = self._matching_and_unsure(things, asked)
        # Whoever asks if all is locked or closed needs to hear what is not.
        insecure = [
            thing
            for thing in things
            if asked in ("locked", "closed") and is_in_state(thing, asked, self._view) is False
        ]
        rest = self._wording.sentences((self._each(insecure), self._each(unsure)))
        if len(insecure) + len(unsure) == len(things):
            return rest
        # A shutter that is named like a door counts as one.
        of_kind = [thing for thing in things if thing.kind is things[0].kind]
        nouns = self._wording.nouns(self._items(of_kind), len(things))
        if len(nouns) > 1 and len(things) <= NAMES_AT_MOST:
            return self._each(things)  # "Both blinds and curtains" would be four.
        none = ReplyKey.NO_OTHERS_ARE if unsure else ReplyKey.NONE_ARE
        every = ReplyKey.BOTH_ARE if len(things) == 2 else ReplyKey.ALL_ARE
        count = self._wording.say(
            {0: none, len(things): every}.get(len(matching), ReplyKey.SOME_ARE),
            count=len(matching),
            total=len(things),
            kind=self._wording.join(nouns, "and" if matching else "or"),
            unit=self._wording.counter(things[0].kind),
            state=predicate(self._wording, things[0], asked),
            opposite=predicate(self._wording, things[0], _OPPOSITE[asked]),
            things=matching and self._names(matching),
        )
        parts = (count, rest)
        return self._wording.sentences(parts if matching else reversed(parts))

    def _matching_and_unsure(
        self, things: Sequence[Thing], asked: str
    ) -> tuple[list[Thing], list[Thing]]:
        """Return those that are as asked, and those of which that is not known."""
        answers = {thing: is_in_state(thing, asked, self._view) for thing in things}
        return (
            [thing for thing, is_so in answers.items() if is_so],
            [thing for thing, is_so in answers.items() if is_so is None],
        )

    def _names(self, things: Sequence[Thing]) -> str:
        detail = Detail.LISTED if self._asked.room else Detail.USUAL
        return self._wording.names(self._items(things), at_most=_NAMED_AT_MOST, detail=detail)

    def _items(self, things: Sequence[Thing]) -> Sequence[Item]:
        return as_items(things, self._view, self._asked.name)

    def _measured(self, thing: Thing, kind: Kind | None) -> str | None:
        state = self._view.available_state(thing.id)
        if state is None:
            return None
        if kind in MEASURED_BY_CLIMATE and thing.kind is Kind.CLIMATE:
            value = state.attributes.get(MEASURED_BY_CLIMATE[kind])
            unit = _UNIT_OF_SCALE[self._view.scale] if kind is Kind.TEMPERATURE else "%"
        else:
            value, unit = state.state, state.attributes.get("unit_of_measurement", "")
        return self._measure(value, unit) if unit and value not in (None, "unknown") else None

    def _state(self, thing: Thing, kind: Kind | None) -> str:
        value = self._measured(thing, kind) or value_of(thing, self._view)
        plain = predicate(self._wording, thing, value)
        state = self._view.available_state(thing.id)
        describe = KINDS[thing.kind].describe
        if describe and state and value == state.state and value != "off":
            return describe(state, plain, self._wording) or plain
        return plain

    def _measure(self, value: object, unit: str) -> str:
        speech = self._wording.speech
        template = speech.measure.get(unit, speech.measure[""])
        try:
            amount = float(str(value))
        except ValueError:
            return template.format(value=value, unit=unit).strip()
        if scale := SCALE_OF_UNIT.get(unit):
            wanted = self._scale or scale
            amount = converted(amount, scale, wanted)
            if self._scale or scale != self._view.scale:
                template = speech.scales[wanted]
        return template.format(value=self._wording.word(amount), unit=unit).strip()
