"""What came of sending a plan."""

from collections.abc import Mapping
from dataclasses import dataclass

from ..consent.plan import Plan, Result
from .view import EntityState


@dataclass(frozen=True, slots=True)
class Outcome:
    """The result for each entity of each change, and the states to undo to."""

    plan: Plan
    results: tuple[Mapping[str, Result], ...]
    before: Mapping[str, EntityState]
