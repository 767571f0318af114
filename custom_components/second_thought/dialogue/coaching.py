"""Say which phrase confirms, until someone has shown that they know."""

from collections import Counter

from ..consent.proposal import Proposal, Speaker
from ..consent.transitions import OPEN, State

_CONFIRMATIONS_TO_LEARN = 3


class Coaching:
    """Counts the confirmations in a row at each satellite, and from each user elsewhere."""

    def __init__(self) -> None:
        """Start with everyone new to it."""
        self._in_a_row: Counter[str | None] = Counter()

    def is_needed(self, speaker: Speaker) -> bool:
        """Return whether a read-back should name the phrase."""
        return self._in_a_row[audience_of(speaker)] < _CONFIRMATIONS_TO_LEARN

    def start_over(self, speaker: Speaker) -> None:
        """Name the phrase again, for someone who seems not to know it."""
        del self._in_a_row[audience_of(speaker)]

    def observe(self, proposal: Proposal) -> None:
        """Follow a move of a proposal."""
        if proposal.is_quick:
            return
        speaker, state = proposal.speaker, proposal.state
        went_unconfirmed = state not in OPEN and proposal.permit is None
        if state is State.SENT:
            self._in_a_row[audience_of(speaker)] += 1
        # Saying "no" breaks a row, but does not undo what has been learned.
        elif went_unconfirmed and (state is State.EXPIRED or self.is_needed(speaker)):
            self.start_over(speaker)


def audience_of(speaker: Speaker) -> str | None:
    """Return who hears a reply: a satellite's room, or else one user."""
    return speaker.satellite_id or speaker.user_id
