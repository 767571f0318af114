"""Work out the instructions that reverse a change."""

from collections.abc import Iterator, Sequence

from ..actions import KINDS, undo_for
from ..actions.errors import LeftOutError
from ..actions.instructions import Instruction
from ..consent.plan import Change, EntityState
from ..languages import ReplyKey
from .catalogue import Thing
from .groups import members_of
from .view import HomeView


def member_states(group: Thing, view: HomeView) -> dict[str, EntityState]:
    """Return how a group's members are now, or nothing if that is not known of them all."""
    members = members_of(group, view)
    states = {each: view.state_of(each) for each in members.listed if members.is_complete}
    return {entity_id: state for entity_id, state in states.items() if state}


def to_put_back(
    change: Change, thing: Thing, before: EntityState, view: HomeView
) -> Iterator[tuple[Thing, Sequence[EntityState]]]:
    """Yield what to call in order to undo, with how each device that it reaches was."""
    for each, states in _as_they_were(change, thing, before, view).items():
        reached = [state for state in states if state.state != "unavailable"]
        if not (states and all(was_so_already(change, state) for state in reached)):
            yield each, reached


def _as_they_were(
    change: Change, thing: Thing, before: EntityState, view: HomeView
) -> dict[Thing, list[EntityState]]:
    """Return the things to call. One with no states cannot be put back."""
    if (members := change.members.get(thing.id)) is None:
        return {thing: [before]}
    if not members:
        # A group is on if any member is, so only "off" tells how each of them was.
        return {thing: [before] if before.state == "off" else []}
    known = view.catalogue.things
    changed = {each: state for each, state in members.items() if not was_so_already(change, state)}
    if all(each in known and known[each].kind is thing.kind for each in changed):
        return {known[each]: [state] for each, state in changed.items()}
    has_same_members = members.keys() == members_of(thing, view).listed.keys()
    return {thing: list(members.values()) if has_same_members else []}


def reversal(change: Change, before: Sequence[EntityState], now: EntityState) -> Instruction:
    """Return the one instruction that puts every device back, or raise `LeftOutError`."""
    undo = undo_for(change.kind, change.effect)
    instructions = [undo(change.effect, each, now) for each in before] if undo else []
    if not instructions or any(each != instructions[0] for each in instructions):
        raise LeftOutError(ReplyKey.CANNOT_UNDO)
    return instructions[0]


def was_so_already(change: Change, before: EntityState) -> bool:
    """Return whether the entity was as asked before, so that there is nothing to undo."""
    return KINDS[change.kind].is_already(change.effect, before)
