"""The consent of one conversation: its revision and its latest proposal."""

from collections.abc import Callable, Collection

from .plan import Result
from .proposal import NEXT_CALL_WITHIN, PERMIT_GRACE, Permit, Proposal, Speaker
from .transitions import PENDING, REVOCABLE, TRANSITIONS, UNANSWERED, Move, Reason, State


class Consent:
    """Decides whether a plan may be sent. Times are on one monotonic clock."""

    def __init__(self, observer: Callable[[Proposal], None]) -> None:
        """Start with nothing proposed. The observer is told of every move."""
        self.revision = 0
        self.proposal: Proposal | None = None
        self._observer = observer

    def current(self, states: Collection[State]) -> Proposal | None:
        """Return the proposal if it is in one of these states."""
        if self.proposal is not None and self.proposal.state in states:
            return self.proposal
        return None

    def interrupt(self, reason: Reason) -> int:
        """Note new speech or a new message, and return the new revision."""
        self.revision += 1
        self._move_from(REVOCABLE, Move.DROP, reason)
        if proposal := self.current({State.SENT}):
            proposal.calls_left = 0
        return self.revision

    def cancel(self, reason: Reason) -> None:
        """End what is pending because someone asked to."""
        self._move_from(PENDING, Move.CANCEL, reason)

    def drop(self, reason: Reason) -> None:
        """End what is pending because something else happened."""
        self._move_from(PENDING, Move.DROP, reason)

    def expire(self, now: float) -> None:
        """End what is pending if its time is up."""
        if (proposal := self.current(PENDING)) and now > proposal.expires_at:
            self._move(proposal, Move.EXPIRE, Reason.TIMED_OUT)

    def propose(self, proposal: Proposal, revision: int) -> bool:
        """Take on a proposal, unless something was said since it was planned."""
        if revision != self.revision:
            return False
        self.drop(Reason.NEW_MESSAGE)
        self.proposal = proposal
        self._observer(proposal)
        return True

    def playback_began(self, now: float) -> None:
        """Note that a satellite has started on the read-back."""
        if proposal := self.current({State.READING_BACK}):
            proposal.playing_since = now

    def playback_ended(self, now: float) -> None:
        """Start the lease, unless the read-back ended too soon to have been heard."""
        proposal = self.current({State.READING_BACK})
        if proposal is None or proposal.playing_since is None:
            return
        if now - proposal.playing_since < proposal.speaking_time / 2:
            self._move(proposal, Move.DROP, Reason.UNHEARD)
        else:
            self.start_lease(now)

    def start_lease(self, at: float) -> None:
        """Start the time to answer in, now or when the read-back should be over."""
        if proposal := self.current({State.READING_BACK}):
            proposal.lease_began = at
            proposal.deadline = at + proposal.terms.lease
            self._move(proposal, Move.READ_BACK)

    def answer_began(self, now: float) -> None:
        """Keep the proposal while an answer that began in time is recognised."""
        self.expire(now)
        if proposal := self.current({State.AWAITING}):
            proposal.answering = True

    def answer_ended(self, now: float) -> None:
        """Let the lease run on after an answer that settled nothing."""
        if proposal := self.current(PENDING):
            proposal.answering = False
        self.expire(now)

    def admit(self, speaker: Speaker) -> None:
        """End what is pending if someone else is now talking."""
        if (proposal := self.current(PENDING)) and proposal.speaker != speaker:
            self._move(proposal, Move.DROP, Reason.OTHER_SPEAKER)

    def confirm(self, permit_id: str, revision: int, began_at: float, now: float) -> Permit | None:
        """Issue the permit for a confirm phrase that began at `began_at`."""
        self.expire(now)
        if (proposal := self.current(UNANSWERED)) is None:
            return None
        if proposal.state is State.READING_BACK or began_at < proposal.made_at:
            self._move(proposal, Move.DROP, Reason.UNHEARD)
        elif began_at > proposal.deadline:
            self._move(proposal, Move.EXPIRE, Reason.TIMED_OUT)
        elif revision != self.revision:
            self._move(proposal, Move.DROP, Reason.NEW_MESSAGE)
        else:
            proposal.permit = Permit(permit_id, proposal.id, revision, now)
            self._open_window(proposal, Move.CONFIRM, now)
        return proposal.permit

    def hold(self) -> None:
        """Stop the permit on a sound, until it is known what was said."""
        if proposal := self.current({State.PERMITTED}):
            proposal.answering = True
            self._move(proposal, Move.SOUND)

    def release(self, now: float) -> None:
        """Start the commit window again, as the sound was only politeness."""
        if proposal := self.current({State.HELD}):
            self._open_window(proposal, Move.POLITENESS, now)

    def refuse(self, permit: Permit, reason: Reason) -> None:
        """End an unused permit that failed one of the gateway's checks."""
        if (proposal := self.current(REVOCABLE)) and proposal.permit is permit:
            self._move(proposal, Move.REFUSE, reason)

    def spend(self, permit: Permit, speaker: Speaker, now: float) -> bool:
        """Use the permit up. True means that the first call must go out now."""
        self.admit(speaker)
        self.expire(now)
        proposal = self.current({State.PERMITTED})
        if proposal is None or proposal.permit is not permit:
            return False
        proposal.calls_left = len(proposal.plan.calls)
        self.call_began(proposal, now)
        self._move(proposal, Move.SEND)
        return True

    def may_continue(self, permit: Permit, now: float) -> bool:
        """Return whether the next call of a plan under way may go out."""
        proposal = self.current({State.SENT})
        return (
            proposal is not None
            and proposal.permit is permit
            and permit.revision == self.revision
            and now <= proposal.deadline
        )

    def call_began(self, proposal: Proposal, now: float) -> None:
        """Count a call of a plan under way, and start the time for the next."""
        proposal.calls_left -= 1
        proposal.deadline = now + NEXT_CALL_WITHIN

    def finish(self, proposal: Proposal, results: Collection[Result]) -> None:
        """Close a sent proposal, which a newer one may have replaced by now."""
        if Result.UNKNOWN in results:
            move = Move.LOSE_TRACK
        elif Result.DONE not in results:
            move = Move.FAIL
        elif set(results) == {Result.DONE}:
            move = Move.SUCCEED
        else:
            move = Move.SUCCEED_IN_PART
        self._move(proposal, move)

    def _open_window(self, proposal: Proposal, move: Move, now: float) -> None:
        proposal.answering = False
        proposal.deadline = now + proposal.terms.window + PERMIT_GRACE
        self._move(proposal, move)

    def _move_from(self, states: Collection[State], move: Move, reason: Reason) -> None:
        if proposal := self.current(states):
            self._move(proposal, move, reason)

    def _move(self, proposal: Proposal, move: Move, reason: Reason | None = None) -> None:
        proposal.state = TRANSITIONS[proposal.state][move]
        proposal.reason = reason
        self._observer(proposal)
