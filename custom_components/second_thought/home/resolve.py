"""Check a Candidate's changes and resolve them to a plan."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache, partial
from itertools import groupby

from ..actions import DEVICE_ACTIONS, KIND_OF_COMMAND, KINDS
from ..actions.errors import IncompleteError, LeftOutError, RequestError
from ..actions.instructions import Instruction
from ..actions.shared import CONTROL, UNDO
from ..consent.candidate import Kind, Step
from ..consent.outcome import Outcome
from ..consent.plan import Call, Change, Effect, EntityState, Extent, Item, Plan, Result
from ..consent.policy import CHANGEABLE_KINDS
from ..languages import BaseReplyKey, ReplyKey
from .catalogue import Thing, without_groups
from .groups import contents_of, why_left_out
from .pronouns import adapt_to_last_kinds
from .selection import Selection, as_items, select
from .thermostats import why_unsuitable
from .undo import member_states, reversal, to_put_back
from .view import HomeView

MAX_TARGETS = 2500

# Whoever dims a room does not expect its unlit lamps to change, nor to hear about them.
_GOES_WITHOUT_SAYING = (ReplyKey.IS_OFF, ReplyKey.AT_LIMIT)


@dataclass(frozen=True, slots=True)
class Resolution:
    """A plan, and the entities left out of it by the key of the reason."""

    plan: Plan
    left_out: Mapping[BaseReplyKey, tuple[Item, ...]]


def resolve(
    steps: Sequence[Step], view: HomeView, last: Sequence[str], done: Outcome | None
) -> Resolution:
    """Return the plan, or raise `RequestError`. One bad step refuses them all."""
    # Nothing can change in the meantime, and a whole home has thousands of entities to look up.
    builder = _Builder(replace(view, facts_of=cache(view.facts_of)))
    for index, step in enumerate(steps):
        try:
            if step.action == UNDO:
                builder.add_undo(done)
            else:
                last = builder.add(step, last)
        except IncompleteError as error:
            error.index = index
            raise
    resolution = builder.resolution()
    if not resolution.plan.changes and not resolution.left_out:
        raise RequestError(ReplyKey.NOTHING_TO_UNDO)
    return resolution


def resolve_halt(things: Iterable[Thing], view: HomeView, *, only_motion: bool) -> Resolution:
    """Return the plan that stops those that move or, if none does, those that play."""
    running: dict[bool, dict[Thing, str]] = {True: {}, False: {}}
    for thing in things:
        halt, state = KINDS[thing.kind].halt, view.state_of(thing.id)
        if halt and state and state.state in halt.states and not view.why_off_limits(thing.id):
            running[halt.is_motion][thing] = halt.command
    builder = _Builder(view)
    builder.add_commands(running[True] if running[True] or only_motion else running[False])
    return builder.resolution()


def _kinds(step: Step) -> tuple[Kind, ...]:
    """Return the kinds that the step can be about."""
    kinds = tuple(DEVICE_ACTIONS[step.action].instruct)
    if step.target.kind not in (None, *CHANGEABLE_KINDS):
        raise RequestError(ReplyKey.FORBIDDEN)
    if step.target.kind not in (None, *kinds) and not step.target.name:
        raise RequestError(ReplyKey.UNSUPPORTED)
    if step.action == CONTROL and not (step.target.name or step.target.kind):
        if "command" not in step.values:
            return (Kind.MEDIA_PLAYER,)  # The likeliest, so that the command can be asked for.
        if implied := KIND_OF_COMMAND.get(str(step.values["command"])):
            return (implied,)
    return kinds


class _Builder:
    def __init__(self, view: HomeView) -> None:
        self._view = view
        self._changes: list[Change] = []
        self._left_out: dict[BaseReplyKey, list[Thing]] = defaultdict(list)
        self._passed_over: list[str] = []
        # The name by which each entity was asked for.
        self._said: dict[str, str] = {}

    def add(self, step: Step, last: Sequence[str]) -> Sequence[str]:
        """Add a step, and return what "it" means in the next."""
        known = self._view.catalogue.things
        step = adapt_to_last_kinds(step, {known[each].kind for each in last if each in known})
        action, kinds = DEVICE_ACTIONS[step.action], _kinds(step)
        selection = self._allowed(select(step, kinds, self._view, last))
        if selection.things and action.question and not step.values:
            raise IncompleteError(action.question, step)

        def instruct(thing: Thing, state: EntityState) -> Instruction:
            if thing.kind not in kinds:
                raise LeftOutError(ReplyKey.CANNOT)
            if reason := why_unsuitable(step, state):
                raise LeftOutError(reason)
            return action.instruct[thing.kind](step, state, self._view.scale)

        if name := step.target.name:
            self._said.update((thing.id, name) for thing in selection.things)
        instructions = self._instructions(self._meant(step, selection.things), instruct)
        needed = self._needed(instructions) if selection.extent.is_place else instructions
        # "Lights to 20%?" would be untrue of a room in which some could, and will not, change.
        extent, rest = selection.extent, [t for t in selection.things if t not in instructions]
        if not any(self._view.available_state(thing.id) for thing in rest):
            extent = replace(extent, stands_for=len(selection.things))
        self._group(_as_relative(needed or instructions, step), extent, seems_done=not needed)
        return [thing.id for thing in selection.things]

    def add_undo(self, done: Outcome | None) -> None:
        if done is None:
            raise RequestError(ReplyKey.NOTHING_TO_UNDO)
        known = self._view.catalogue.things
        for change, results in zip(done.plan.changes[::-1], done.results[::-1], strict=True):
            before = {
                thing: states
                for entity_id, result in results.items()
                if result is Result.DONE and entity_id in known
                for thing, states in to_put_back(
                    change, known[entity_id], done.before[entity_id], self._view
                )
            }
            if before:
                allowed = self._allowed(Selection(tuple(before))).things
                instructions = self._instructions(allowed, partial(_reversal, change, before))
                self._said.update((i.entity_id, i.name) for i in change.items if i.is_named)
                self._group(instructions, replace(change.extent, stands_for=0))

    def add_commands(self, commands: Mapping[Thing, str]) -> None:
        def instruct(thing: Thing, state: EntityState) -> Instruction:
            return KINDS[thing.kind].commands.for_word(commands[thing], state)

        self._group(self._instructions(without_groups(list(commands)), instruct), Extent())

    def resolution(self) -> Resolution:
        plan = Plan(tuple(self._changes), tuple(self._passed_over))
        left_out = {key: self._items(dict.fromkeys(each)) for key, each in self._left_out.items()}
        if sum(len(change.items) for change in plan.changes) > MAX_TARGETS:
            raise RequestError(ReplyKey.TOO_MANY_TARGETS, limit=MAX_TARGETS)
        return Resolution(plan, left_out)

    def _allowed(self, selection: Selection) -> Selection:
        if len(selection.things) > MAX_TARGETS:
            raise RequestError(ReplyKey.TOO_MANY_TARGETS, limit=MAX_TARGETS)
        for group in selection.groups:
            self._left_out[why_left_out(group, self._view)].append(group)
        reasons = {thing: self._view.why_off_limits(thing.id) for thing in selection.things}
        allowed = tuple(thing for thing, reason in reasons.items() if reason is None)
        for thing, reason in reasons.items():
            if reason is None:
                continue
            if not allowed:
                raise RequestError(reason, things=as_items([thing], self._view), count=1)
            key = reason if reason is ReplyKey.LIKE_A_DOOR else ReplyKey.OFF_LIMITS
            self._left_out[key].append(thing)
        return replace(selection, things=allowed)

    def _meant(self, step: Step, things: Sequence[Thing]) -> Sequence[Thing]:
        """Leave out what the action takes only as a last resort, if there is anything else."""
        is_last_resort = DEVICE_ACTIONS[step.action].is_last_resort
        if is_last_resort is None:
            return things
        states = {t: state for t in things if (state := self._view.available_state(t.id))}
        spared = {thing for thing, state in states.items() if is_last_resort(step, state)}
        return [t for t in things if t not in spared] if len(spared) < len(states) else things

    def _needed(self, instructions: dict[Thing, Instruction]) -> dict[Thing, Instruction]:
        """Leave out what is surely so already."""
        earlier = {change.effect for change in self._changes}

        def is_needless(thing: Thing, effect: Effect) -> bool:
            state = self._view.state_of(thing.id)
            return (
                state is not None
                and KINDS[thing.kind].is_already(effect, state)
                # A group is on if any member is.
                and not (thing.is_group or state.attributes.get("assumed_state"))
                # After "all off, and", the states no longer tell what "the hall on" needs.
                and earlier <= {effect}
            )

        needed = {t: each for t, each in instructions.items() if not is_needless(t, each.effect)}
        if 0 < len(needed) < len(instructions):
            self._passed_over.extend(thing.id for thing in instructions if thing not in needed)
        return needed

    def _items(self, things: Iterable[Thing]) -> tuple[Item, ...]:
        if not self._said:
            return as_items(things, self._view)
        runs = groupby(things, lambda thing: self._said.get(thing.id))
        return tuple(item for said, run in runs for item in as_items(run, self._view, said))

    def _instructions(
        self, things: Iterable[Thing], instruct: Callable[[Thing, EntityState], Instruction]
    ) -> dict[Thing, Instruction]:
        instructions = {}
        left_out: list[tuple[BaseReplyKey, Thing]] = []
        for thing in things:
            if (state := self._view.available_state(thing.id)) is None:
                left_out.append((ReplyKey.UNAVAILABLE, thing))
                continue
            try:
                instructions[thing] = instruct(thing, state)
            except LeftOutError as error:
                left_out.append((error.key, thing))
        for key, thing in left_out:
            if not (instructions and key in _GOES_WITHOUT_SAYING):
                self._left_out[key].append(thing)
        return instructions

    def _group(
        self, instructions: Mapping[Thing, Instruction], extent: Extent, *, seems_done: bool = False
    ) -> None:
        """Make one change of each effect, and in it one call of each service."""
        alike: dict[tuple[Kind, Effect], list[Thing]] = defaultdict(list)
        # Service data cannot be hashed, so its text is the key. Making that is slow, and
        # thousands of things may share one object, so it is made once for each.
        shared = {id(instruction): instruction for instruction in instructions.values()}
        keys = {identity: repr(instruction.services) for identity, instruction in shared.items()}
        # Hashing an effect is slow too.
        lists: dict[tuple[Kind, int], list[Thing]] = {}
        for thing, instruction in instructions.items():
            if (key := (thing.kind, id(instruction))) not in lists:
                lists[key] = alike[thing.kind, instruction.effect]
            lists[key].append(thing)
        if len(alike) > 1:
            extent = replace(extent, stands_for=0)
        for (kind, effect), things in alike.items():
            same: dict[str, list[Thing]] = defaultdict(list)
            for thing in things:
                same[keys[id(instructions[thing])]].append(thing)
            calls = tuple(
                Call(kind.value, service, tuple(thing.id for thing in batch), data)
                for batch in same.values()
                for service, data in instructions[batch[0]].services
            )
            items = tuple(
                item._replace(contents=contents_of(thing, self._view)) if thing.is_group else item
                for thing, item in zip(things, self._items(things), strict=True)
            )
            members = {t.id: member_states(t, self._view) for t in things if t.is_group}
            self._append(Change(kind, effect, items, extent, calls, members, seems_done))

    def _append(self, change: Change) -> None:
        if change not in self._changes:
            self._changes.append(change)


def _reversal(
    change: Change, before: Mapping[Thing, Sequence[EntityState]], thing: Thing, now: EntityState
) -> Instruction:
    return reversal(change, before[thing], now)


def _as_relative(instructions: dict[Thing, Instruction], step: Step) -> dict[Thing, Instruction]:
    """Say "20% dimmer" once, in place of each light's own new level."""
    relative = {
        words.replaces: (words.up if float(amount) > 0 else words.down, abs(float(amount)))
        for key, words in DEVICE_ACTIONS[step.action].relative.items()
        if (amount := step.values.get(key)) and "scale" not in step.values
    }
    if not relative or len({each.effect.settings for each in instructions.values()}) < 2:
        return instructions
    return {
        thing: replace(
            instruction,
            effect=replace(
                instruction.effect,
                settings=tuple(relative.get(each[0], each) for each in instruction.effect.settings),
            ),
        )
        for thing, instruction in instructions.items()
    }
