"""What came of sending a plan."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from .plan import Call, EntityState, Plan, Result

_STATE_AFTER = {"turn_on": "on", "turn_off": "off"}


@dataclass(frozen=True, slots=True)
class Outcome:
    """The result for each entity of each change, and the states to undo to."""

    plan: Plan
    results: tuple[Mapping[str, Result], ...]
    before: Mapping[str, EntityState]

    @property
    def was_sent_whole(self) -> bool:
        """Return whether no entity was left out by a stop."""
        return all(Result.NOT_SENT not in each.values() for each in self.results)


def overall(results: Iterable[Result]) -> Result:
    """Sum up the entities of a call, or the calls that one entity takes."""
    distinct = set(results)
    if Result.UNKNOWN in distinct:
        return Result.UNKNOWN
    return distinct.pop() if len(distinct) == 1 else Result.FAILED


def by_change(plan: Plan, by_call: Sequence[Mapping[str, Result]]) -> tuple[dict[str, Result], ...]:
    """Regroup the results of a plan's calls by its changes."""
    remaining = iter(by_call)
    grouped = []
    for change in plan.changes:
        each: dict[str, list[Result]] = {item.entity_id: [] for item in change.items}
        for _ in change.calls:
            for entity_id, result in next(remaining).items():
                each[entity_id].append(result)
        grouped.append({entity_id: overall(results) for entity_id, results in each.items()})
    return tuple(grouped)


def entity_result(
    result: Result, before: EntityState | None, after: EntityState | None, call: Call
) -> Result:
    """Return one entity's result. A call fails if any entity does, so the states decide."""
    if before is None:
        return Result.FAILED
    if after is None:
        return Result.UNKNOWN if result is Result.DONE else result
    if len(call.entity_ids) == 1:
        return result
    was_already = not call.data and after.state == _STATE_AFTER.get(call.service)
    return Result.DONE if after is not before or was_already else result
