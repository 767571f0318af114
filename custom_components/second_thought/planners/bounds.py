"""Refuse a model's Candidate where it goes beyond what the person said."""

from collections.abc import Callable
from dataclasses import replace

from ..actions import DEVICE_ACTIONS, INSTANT_ACTIONS, acts_at_once, only_kind_of
from ..actions.questions import ANSWER, GET_ROOM_STATUS
from ..consent.candidate import Candidate, Kind, Refusal, Scope, Step, Target
from ..consent.text import fold
from ..consent.wire import Text
from .reading import Reading


def within_bounds(
    candidate: Candidate, text: str, reading: Reading, speaks_of_home: Callable[[str], bool]
) -> Candidate:
    """Return the Candidate, or a refusal if it goes beyond the utterance."""
    changes = [step for step in candidate.steps if step.action in DEVICE_ACTIONS]
    if reading.unknown_name and not any(
        step.target.name or step.target.room for step in candidate.steps
    ):
        # "The pantry lights" in a home with no pantry. Resolving this names the cause.
        return unknown_name(reading.unknown_name)
    if changes and reading.is_deferred:
        return Candidate.declined(Refusal.SCHEDULED)
    if changes and _oversteps(changes, reading):
        return Candidate.declined(Refusal.NOT_UNDERSTOOD)
    if reading.why_not_act and any(map(acts_at_once, candidate.steps)):
        return Candidate.declined(reading.why_not_act)
    if not all(_is_grounded(step, text, reading, speaks_of_home) for step in candidate.steps):
        return Candidate.declined(Refusal.NOT_UNDERSTOOD)
    steps = _with_purpose(candidate.steps, reading.purpose)
    return Candidate(tuple(_in_spoken_units(_kept_here(step), reading) for step in steps))


def unknown_name(name: str) -> Candidate:
    """Return a Candidate that can only be answered with "I don't know that"."""
    return Candidate((Step(GET_ROOM_STATUS, Target(room=name)),))


def _oversteps(changes: list[Step], reading: Reading) -> bool:
    targets = [step.target for step in changes]
    broad = [target for target in targets if not (target.name or target.exceptions)]
    whole_home = any(t.scope is Scope.HOME and not t.is_named for t in broad)
    return (
        reading.is_question
        or (whole_home and (reading.names_part_of_home or bool(reading.unknown_name)))
        or (whole_home and reading.has_exception)
        or (reading.has_exception and len(broad) == len(targets) == 1)
    )


def _is_grounded(
    step: Step, text: str, reading: Reading, speaks_of_home: Callable[[str], bool]
) -> bool:
    """Check the steps that take effect, or are spoken, with no read-back."""
    if step.action == ANSWER:
        return not reading.about_home and not speaks_of_home(str(step.values.get("text", "")))
    if (action := INSTANT_ACTIONS.get(step.action)) and action.writes:
        quoted = (v for key, v in step.values.items() if isinstance(action.arguments[key], Text))
        return (
            step.action in reading.mentions
            and step.values.get("operation", step.action) not in reading.ruled_out
            and all(fold(str(words)) in fold(text) for words in quoted)
        )
    return True


def _kept_here(step: Step) -> Step:
    """Keep a model's exception from widening a step that names no place to the whole home."""
    target = step.target
    if target.exceptions and not (target.is_named or target.scope):
        return replace(step, target=replace(target, scope=Scope.HERE))
    return step


def _with_purpose(steps: tuple[Step, ...], purpose: str | None) -> tuple[Step, ...]:
    """Mark "the heating" on the one step that is about a thermostat. Among several, mark none."""
    about_climate = [
        step for step in steps if Kind.CLIMATE in (step.target.kind, only_kind_of(step))
    ]
    return tuple(
        replace(step, target=replace(step.target, purpose=purpose))
        if about_climate == [step]
        else step
        for step in steps
    )


def _in_spoken_units(step: Step, reading: Reading) -> Step:
    action = DEVICE_ACTIONS.get(step.action)
    if action and action.in_spoken_units:
        return action.in_spoken_units(step, reading.amounts)
    return step
