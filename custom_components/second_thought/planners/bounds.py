"""Hold a model's Candidate to what the person's own words can bear."""

from collections.abc import Callable

from ..consent.candidate import Action, Candidate, Refusal, Scope, Step, Target
from ..consent.policy import CHANGES, acts_at_once
from ..consent.text import fold
from .amounts import as_said
from .reading import Reading


def within_bounds(
    candidate: Candidate, text: str, reading: Reading, speaks_of_home: Callable[[str], bool]
) -> Candidate:
    """Return the Candidate, or a refusal if it goes beyond the utterance."""
    changes = [step for step in candidate.steps if step.action in CHANGES]
    if reading.unknown_name and not any(
        step.target.name or step.target.room for step in candidate.steps
    ):
        # "The pantry lights" in a home with no pantry. Resolving this names the cause.
        return unknown_name(reading.unknown_name)
    if changes and reading.is_deferred:
        return Candidate.declined(Refusal.SCHEDULED)
    if changes and _oversteps(changes, reading):
        return Candidate.declined(Refusal.NOT_UNDERSTOOD)
    if reading.misgiving and any(map(acts_at_once, candidate.steps)):
        return Candidate.declined(reading.misgiving)
    if not all(_is_grounded(step, text, reading, speaks_of_home) for step in candidate.steps):
        return Candidate.declined(Refusal.NOT_UNDERSTOOD)
    return as_said(candidate, reading)


def unknown_name(name: str) -> Candidate:
    """Return a Candidate that can only be answered with "I don't know that"."""
    return Candidate((Step(Action.GET_ROOM_STATUS, Target(room=name)),))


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
    if step.action is Action.ANSWER:
        return not reading.about_home and not speaks_of_home(str(step.values.get("text", "")))
    if step.action in (Action.TIMER, Action.ADD_TO_LIST):
        quoted = (step.values.get(key, "") for key in ("item", "label"))
        return (
            step.action in reading.mentions
            and step.values.get("operation", step.action) not in reading.ruled_out
            and all(fold(str(words)) in fold(text) for words in quoted)
        )
    return True
