"""Fill the gap in an earlier step with a fragment such as "the kitchen" or "blue"."""

from dataclasses import replace

from ...actions import DEVICE_ACTIONS, WRITING_ACTIONS, only_kind_of
from ...actions.errors import IncoherentError
from ...actions.light import SET_LIGHT_POWER
from ...actions.shared import SET_POWER
from ...actions.timers import TIMER, needs_length
from ...consent.candidate import Kind, Scope, Step, Target
from ...consent.wire import MAX_STEPS
from ...home.catalogue import Catalogue, things_called
from ...languages.plurals import singular_of
from .clauses import Clause, split_clauses
from .framing import frame_of
from .numbers import seconds_in
from .operations import step_for
from .targets import targets_of
from .tokens import ASIDES, Role, Token, Tokens, aims, operates, roles_of
from .utterance import Utterance

_NOT_IN_FRAGMENT = frozenset(
    {Role.NEGATION, Role.LATER, Role.QUESTION, Role.INQUIRY, Role.MENTION, Role.UNSUPPORTED}
)
_AROUND_DURATION = ASIDES | {Role.VERB, Role.FINAL, Role.PRONOUN, Role.STATEMENT}


def filled(
    step: Step, tokens: Tokens, said: Utterance, home: Catalogue, *, head_last: bool
) -> tuple[Step, ...]:
    """Return the step with the fragment in its gap, once for each target named."""
    if roles_of(tokens) & _NOT_IN_FRAGMENT:
        raise IncoherentError
    if step.action == TIMER:
        return (
            _with_duration(step, tokens)
            if _has_length(tokens)
            else _with_label(step, tokens, said),
        )
    words = _named_by_part(step, _without_one(tokens), said, home)
    if Role.UNKNOWN in roles_of(words) or aims(words) == operates(words):
        raise IncoherentError
    if aims(words):
        clauses = split_clauses(words, head_last=head_last)
        if len(clauses) > MAX_STEPS or Role.ASPECT in roles_of(words):
            raise IncoherentError
        return tuple(_with_target(step, clause, home) for clause in clauses)
    if step.values or step.action not in (*DEVICE_ACTIONS, *WRITING_ACTIONS):
        raise IncoherentError
    kind = step.target.kind or only_kind_of(step)
    frame = frame_of(words, head_last=head_last, asked=True)
    return (step_for(frame, replace(step.target, kind=kind)),)


def _has_length(tokens: Tokens) -> bool:
    return Role.SECONDS in roles_of(tokens)


def _with_label(step: Step, tokens: Tokens, said: Utterance) -> Step:
    """Read "the pasta one", when asked which timer."""
    words = [t for t in _without_one(tokens) if not t.among(_AROUND_DURATION | {Role.LINK})]
    if needs_length(step) or len(words) != 1 or Role.UNKNOWN not in words[0]:
        raise IncoherentError
    label = said.written(words[0].start, words[0].end)
    return replace(step, values={**step.values, "label": label})


def _with_duration(step: Step, tokens: Tokens) -> Step:
    seconds = seconds_in([t for t in _without_one(tokens) if not t.among(_AROUND_DURATION)])
    if seconds is None:
        raise IncoherentError
    key = "seconds" if needs_length(step) else "start_seconds"
    return replace(step, values={**step.values, key: seconds})


def _without_one(tokens: Tokens) -> list[Token]:
    """Drop the last word of "the kitchen one"."""
    words = [token for token in tokens if not token.only(ASIDES)]
    is_pointer = len(words) > 1 and words[-1].meaning.get(Role.NUMBER) == "1"
    is_value = operates(words[:-1]) and not _has_length(words)
    return words[:-1] if is_pointer and not is_value else words


def _named_by_part(step: Step, words: Tokens, said: Utterance, home: Catalogue) -> Tokens:
    """Read "the desk" as the one lamp that has it in its name."""
    unknown = [token for token in words if Role.UNKNOWN in token]
    if len(unknown) != 1 or not step.target.name:
        return words
    (word,) = unknown
    choices = things_called(singular_of(step.target.name) or step.target.name, home.things.values())
    found = things_called(said.written(word.start, word.end), choices)
    if len(found) != 1:
        return words
    name = Token({Role.THING: found[0].name}, word.start, word.end, found)
    return [name if token is word else token for token in words]


def _with_target(step: Step, clause: Clause, home: Catalogue) -> Step:
    words = clause.words
    new, *others = targets_of(clause, home)
    old = step.target
    kind = old.kind or only_kind_of(step)
    if others or (kind and new.kind and new.kind is not kind):
        raise IncoherentError
    if Role.ALL in roles_of(words) and not (new.is_named or new.kind):
        # "All of them" means those that were on offer.
        new = replace(new, scope=Scope.HOME)
        keeps_place = Role.SCOPE not in roles_of(words)
    else:
        keeps_place = not (new.room or new.floor or new.scope)
    target = Target(
        kind=new.kind or old.kind,
        name=new.name or old.name,
        room=old.room if keeps_place else new.room,
        floor=old.floor if keeps_place else new.floor,
        scope=new.scope,
        exceptions=old.exceptions + new.exceptions,
        purpose=old.purpose,
    )
    is_lights = target.kind is Kind.LIGHT or not (target.kind or target.name)
    if step.action == SET_POWER and is_lights:
        target = replace(target, kind=Kind.LIGHT)
        return Step(SET_LIGHT_POWER, target, step.values)
    return replace(step, target=target)
