"""Requests whose right call is known, for timing one agent beside another."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from rig.calls import Call
from rig.entities import Furniture


@dataclass(frozen=True)
class Command:
    """A request, the service that it asks for, its targets and the state that they start in."""

    text: str
    service: str
    entity_ids: tuple[str, ...]
    before: str

    async def prepare(self, furniture: Mapping[str, Furniture]) -> None:
        """Give the request something to change."""
        for thing in map(furniture.__getitem__, self.entity_ids):
            await thing.change(**thing.initial(self.before))

    def called_at(self, calls: Sequence[Call]) -> float | None:
        """Return when the first device was called, or None unless just the right ones were."""
        # The built-in agent reaches some devices by way of `homeassistant.turn_on`.
        calls = [call for call in calls if call.domain != "homeassistant"]
        made = sorted((call.service, each) for call in calls for each in call.entity_ids)
        is_right = made == sorted((self.service, each) for each in self.entity_ids)
        return calls[0].at if is_right else None
