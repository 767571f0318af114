"""What the agent is doing and has just done, for the entities and the card."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from enum import StrEnum

from homeassistant.core import HomeAssistant
from homeassistant.helpers.dispatcher import async_dispatcher_send

from ..consent.proposal import Proposal
from ..consent.transitions import REVOCABLE, UNANSWERED, State
from .signals import SIGNAL_CHANGED, SIGNAL_MOVED

RECENT_PROPOSALS = 10


class Status(StrEnum):
    """The status sensor's states."""

    IDLE = "idle"
    LISTENING = "listening"
    THINKING = "thinking"
    AWAITING_CONFIRMATION = "awaiting_confirmation"
    COMMITTING = "committing"
    PAUSED = "paused"


_STATUS_IN_STATE = {
    **dict.fromkeys(UNANSWERED, Status.AWAITING_CONFIRMATION),
    **dict.fromkeys((*REVOCABLE, State.SENT), Status.COMMITTING),
}


class Activity:
    """Sums up every conversation."""

    def __init__(self, hass: HomeAssistant, entry_id: str) -> None:
        """Start idle."""
        self._hass = hass
        self._moved = SIGNAL_MOVED.format(entry_id)
        self.open: dict[Proposal, Status] = {}
        self.recent: list[Proposal] = []
        self._busy: Counter[Status] = Counter()

    @property
    def status(self) -> Status:
        """Return the furthest that any conversation has come."""
        return next((each for each in reversed(Status) if self._busy[each]), Status.IDLE)

    def notify(self) -> None:
        """Have the entities and the card look again."""
        async_dispatcher_send(self._hass, SIGNAL_CHANGED)

    @contextmanager
    def busy(self, status: Status) -> Iterator[None]:
        """Count one conversation as listening or thinking."""
        self._busy[status] += 1
        self.notify()
        try:
            yield
        finally:
            self._busy[status] -= 1
            self.notify()

    def observe(self, proposal: Proposal) -> None:
        """Follow a move of a proposal."""
        if earlier := self.open.pop(proposal, None):
            self._busy[earlier] -= 1
        if status := _STATUS_IN_STATE.get(proposal.state):
            self.open[proposal] = status
            self._busy[status] += 1
        else:
            self.recent = [proposal, *self.recent[: RECENT_PROPOSALS - 1]]
        async_dispatcher_send(self._hass, self._moved, proposal)
        self.notify()
