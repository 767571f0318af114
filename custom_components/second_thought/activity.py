"""What the agent is doing and has just done, for the entities and the card."""

from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from enum import StrEnum

from .consent.proposal import Proposal
from .consent.transitions import REVOCABLE, UNANSWERED, State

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

    def __init__(self) -> None:
        """Start idle."""
        self.open: dict[Proposal, Status] = {}
        self.recent: list[Proposal] = []
        self._busy: Counter[Status] = Counter()
        self._listeners: list[Callable[[Proposal | None], None]] = []

    @property
    def status(self) -> Status:
        """Return the furthest that any conversation has come."""
        return next((each for each in reversed(Status) if self._busy[each]), Status.IDLE)

    def subscribe(self, listener: Callable[[Proposal | None], None]) -> Callable[[], None]:
        """Call back on every change, with the proposal if one moved."""
        self._listeners.append(listener)
        return lambda: self._listeners.remove(listener)

    def notify(self, proposal: Proposal | None = None) -> None:
        """Tell the listeners."""
        for listener in list(self._listeners):
            listener(proposal)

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
        self.notify(proposal)
