"""Answer questions about the home from its states."""

from collections.abc import Sequence
from dataclasses import replace

from ..consent.candidate import Action, Kind, Scope, Step, Target
from ..home.catalogue import Thing
from ..home.selection import as_items, select
from ..home.view import IncompleteError, ObjectionError, View
from .details import in_detail
from .wording import Wording

_ALL_KINDS = tuple(Kind)
_RESTING = frozenset({"off", "closed", "docked", "standby", "unavailable", "unknown"})
_RUNNING_KINDS = (Kind.SWITCH, Kind.FAN, Kind.CLIMATE, Kind.MEDIA_PLAYER)
_USUAL_QUESTION = {
    **dict.fromkeys((Kind.LIGHT, *_RUNNING_KINDS), "on"),
    **dict.fromkeys((Kind.COVER, Kind.DOOR, Kind.WINDOW), "open"),
    Kind.LOCK: "locked",
}
_MEASURED_BY_CLIMATE = {
    Kind.TEMPERATURE: "current_temperature",
    Kind.HUMIDITY: "current_humidity",
}
_LISTED_AT_MOST = 4


class StateReader:
    """Reads states for one speaker. `subject` is what the last answer was about."""

    def __init__(self, view: View, wording: Wording, temperature_unit: str) -> None:
        """Answer from this view."""
        self._view = view
        self._wording = wording
        self._temperature_unit = temperature_unit
        self.subject: Sequence[Thing] = ()

    def answer(self, step: Step, last: Sequence[str]) -> str:
        """Answer a question about a room, the weather or some entities."""
        if step.action is Action.GET_WEATHER:
            return self._weather(step)
        target = step.target
        if step.action is Action.GET_ROOM_STATUS or not (
            target.name or target.kind or target.scope is Scope.LAST
        ):
            return self._room(step)
        if target.kind in _MEASURED_BY_CLIMATE and not target.name:
            return self._air(step, target.kind)
        self.subject = self._lights_here(step) or self._gather(step, last)
        asked = step.values.get("state")
        if len(self.subject) == 1:
            return self._one(self.subject[0], str(asked) if asked else None, target.kind)
        usual = asked or _USUAL_QUESTION.get(self.subject[0].kind)
        return self._count(self.subject, str(usual)) if usual else self._each(self.subject)

    def _lights_here(self, step: Step) -> Sequence[Thing]:
        """Return the satellite's own lights for "are the lights on"."""
        if step.target != Target(Kind.LIGHT) or self._view.room_id is None:
            return ()
        return self._found(step, self._placed(step), Kind.LIGHT)

    def _gather(self, step: Step, last: Sequence[str] = ()) -> Sequence[Thing]:
        """Find all of a kind in the place, or else in the home."""
        target = step.target
        if target.scope is Scope.HERE and not target.is_named:
            target = self._placed(step)
        if not target.name and target.scope is not Scope.LAST:
            target = replace(target, scope=Scope.HOME)
        return select(replace(step, target=target), _ALL_KINDS, self._view, last).things

    def _found(self, step: Step, target: Target, kind: Kind) -> Sequence[Thing]:
        try:
            return self._gather(replace(step, target=replace(target, kind=kind)))
        except ObjectionError as error:
            if error.key in ("none", "none_there"):
                return ()
            raise

    def _placed(self, step: Step) -> Target:
        target = step.target
        if target.room or target.floor or target.scope is Scope.HOME:
            return target
        if (room := self._view.catalogue.rooms.get(self._view.room_id or "")) is None:
            raise IncompleteError("which_room", step)
        return replace(target, room=room.name, scope=None)

    def _room(self, step: Step) -> str:
        target = replace(self._placed(step), name=None)
        self.subject = lights = self._found(step, target, Kind.LIGHT)
        running = [
            thing
            for kind in _RUNNING_KINDS
            for thing in self._found(step, target, kind)
            if self._matches(thing, "on")
        ]
        parts = [
            self._count(lights, "on") if len(lights) > 1 else self._each(lights),
            self._each(running),
            self._each(self._found(step, target, Kind.TEMPERATURE)[:1]),
        ]
        place = target.room or target.floor
        if not any(parts):
            raise ObjectionError("none_there" if place else "none", kind=Kind.OTHER, place=place)
        return self._wording.sentences(parts)

    def _air(self, step: Step, kind: Kind) -> str:
        """Read a sensor, or else a thermostat: in the satellite's room if it has one."""
        targets = [step.target]
        if not step.target.is_named and step.target.scope is None and self._view.room_id:
            targets.insert(0, self._placed(step))
        for target in targets:
            things = self._found(step, target, kind) or [
                thing
                for thing in self._found(step, target, Kind.CLIMATE)
                if self._measured(thing, kind)
            ]
            if things:
                return self._each(things, kind)
        place = step.target.room or step.target.floor
        raise ObjectionError("none_there" if place else "none", kind=kind, place=place)

    def _weather(self, step: Step) -> str:
        target = Target(Kind.WEATHER, step.target.name)
        thing = self._gather(replace(step, target=target))[0]
        state = self._view.available_state(thing.id)
        if state is None or state.attributes.get("temperature") is None:
            return self._each([thing])
        return self._wording.say(
            "weather",
            condition=self._wording.word(state.state),
            temperature=self._measure(
                state.attributes["temperature"], state.attributes.get("temperature_unit", "")
            ),
        )

    def _one(self, thing: Thing, asked: str | None, kind: Kind | None) -> str:
        has_no_answer = thing.kind is Kind.LIST or self._value(thing) in ("unavailable", "unknown")
        if asked is None or has_no_answer:
            return self._each([thing], kind)
        key = "yes" if self._matches(thing, asked) else "no"
        return self._wording.say(key, answer=self._clause(thing, kind))

    def _each(self, things: Sequence[Thing], kind: Kind | None = None) -> str:
        return self._wording.sentences(
            self._wording.say(self._verb(thing, kind), **self._parts(thing, kind))
            for thing in things[:_LISTED_AT_MOST]
        )

    def _verb(self, thing: Thing, kind: Kind | None) -> str:
        if thing.kind is Kind.LIST and self._value(thing).isdecimal():
            return "holds"
        is_reading = thing.kind is Kind.CLIMATE and self._measured(thing, kind)
        return "reads" if is_reading else "is"

    def _clause(self, thing: Thing, kind: Kind | None) -> str:
        return self._wording.language.say("is", **self._parts(thing, kind))

    def _count(self, things: Sequence[Thing], asked: str) -> str:
        matching = [thing for thing in things if self._matches(thing, asked)]
        every = "both_are" if len(things) == 2 else "all_are"
        key = {0: "none_are", len(things): every}.get(len(matching), "some_are")
        return self._wording.say(
            key,
            count=len(matching),
            total=len(things),
            kind=self._wording.kind(things[0].kind, len(things)),
            state=self._predicate(asked),
            things=matching and self._wording.names(as_items(matching, self._view)),
        )

    def _value(self, thing: Thing) -> str:
        state = self._view.available_state(thing.id)
        if state is None:
            return "unavailable"
        if thing.kind in (Kind.DOOR, Kind.WINDOW):
            return {"on": "open", "off": "closed"}.get(state.state, state.state)
        return state.state

    def _matches(self, thing: Thing, asked: str) -> bool:
        value = self._value(thing)
        return value not in _RESTING if asked == "on" else value == asked

    def _measured(self, thing: Thing, kind: Kind | None) -> str | None:
        state = self._view.available_state(thing.id)
        if state is None:
            return None
        if kind in _MEASURED_BY_CLIMATE and thing.kind is Kind.CLIMATE:
            value = state.attributes.get(_MEASURED_BY_CLIMATE[kind])
            unit = self._temperature_unit if kind is Kind.TEMPERATURE else "%"
        else:
            value, unit = state.state, state.attributes.get("unit_of_measurement", "")
        return self._measure(value, unit) if unit and value not in (None, "unknown") else None

    def _parts(self, thing: Thing, kind: Kind | None) -> dict[str, object]:
        value = self._measured(thing, kind) or self._value(thing)
        predicate = self._predicate(value)
        state = self._view.available_state(thing.id)
        if state and value == state.state and value != "off":
            predicate = in_detail(predicate, thing.kind, state, self._wording)
        names = self._wording.names(as_items([thing], self._view))
        return {"things": names, "count": 1, "state": predicate}

    def _predicate(self, value: str) -> str:
        speech = self._wording.speech
        return str(
            speech["predicates"].get(value)
            or speech["predicate"].format(value=self._wording.word(value))
        )

    def _measure(self, value: object, unit: str) -> str:
        templates = self._wording.speech["measure"]
        try:
            number = self._wording.word(float(str(value)))
        except ValueError:
            number = str(value)
        return str(templates.get(unit, templates[""])).format(value=number, unit=unit).strip()
