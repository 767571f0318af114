"""The one object that moves a conversation's proposal.

Theory of operation
-------------------

A session holds one proposal at most, and a revision. Other code reports what happened by
calling the method named after the event. It never picks a move: every move is made here, from
the table in transitions.py. Times come in as arguments, all from one monotonic clock.

1. `plan_made` starts a proposal. Its lease starts when its read-back ends.
2. A confirm phrase that began within the lease issues the one permit. The phrase comes from
   the listener (`words_heard`) or straight to the agent (`message_arrived`).
3. After the listener's permit comes the commit window. `speech_began` holds the permit until
   its words are known, and only politeness or more of the phrase releases it.
   `window_closed` revokes it unless the whole answer was heard.
   `answer_arrived` then hands it to the agent.
4. The gateway `spend`s the permit, with no await between that and the first call.

A quick change starts at step 4. Its window has passed before the agent gets the request, so
`quick_plan_made` issues the permit at once, if that window left no doubt.

Any other speech or message raises the revision. That revokes an unspent permit, stops the rest
of a plan that is being sent, and outdates a plan or a phrase that was begun before it.
"""

from collections.abc import Callable, Collection
from math import inf

from .events import Decision, Message, Onset, Ruling, Window, Words
from .phrases import Meaning
from .plan import Result
from .proposal import LIFETIME, NEXT_CALL_WITHIN, PERMIT_GRACE, Basis, Permit, Proposal, Speaker
from .transitions import PENDING, REVOCABLE, TRANSITIONS, UNANSWERED, WAS_SENT, Move, Reason, State

# A pipeline prepares its agent just before it calls the listener, if that agent is ours.
_LISTENER_JOINS_WITHIN = 1.0
# Without the listener, only a run's start and end are known. Its speech is
# taken to have begun no longer than this before the end.
_LONGEST_ANSWER = 5.0
# For this long after its last call, a cancel phrase puts a quick change back.
_PUT_BACK_WITHIN = 15.0
_KEEPS_WAITING = {
    Meaning.AGREEMENT: Ruling.REMIND,
    Meaning.NEAR_MISS: Ruling.REMIND,
    Meaning.REPEAT: Ruling.READ_AGAIN,
    Meaning.WHICH: Ruling.READ_AGAIN,
}
_WORTH_OFFERING_AGAIN = (Reason.SPEECH, Reason.UNCLEAR, Reason.CUT_OFF)


class Session:
    """Decides whether a plan may be sent."""

    def __init__(
        self,
        new_id: Callable[[], str],
        on_move: Callable[[Proposal], None],
        on_revision: Callable[[], None],
    ) -> None:
        """Start with nothing proposed. `new_id` makes the id of a permit."""
        self.revision = 0
        self.speaker: Speaker | None = None
        self.proposal: Proposal | None = None
        # The proposal, even one that has ended, until the talk moves on to something else.
        self.topic: Proposal | None = None
        self._run_began_at: float | None = None
        # Until when a cancel phrase is about the quick change that was sent last.
        self._put_back_until = -inf
        self._new_id, self._on_move, self._on_revision = new_id, on_move, on_revision

    def current(self, states: Collection[State]) -> Proposal | None:
        """Return the proposal if it is in one of these states."""
        if self.proposal is not None and self.proposal.state in states:
            return self.proposal
        return None

    def is_in_run(self, now: float) -> bool:
        """Return whether a message that arrives now was spoken into an open microphone."""
        return self._run_began_at is not None and now - self._run_began_at <= LIFETIME

    def can_put_back(self, now: float) -> bool:
        """Return whether a cancel phrase would be about a quick change that has been sent."""
        return now <= self._put_back_until

    # From anywhere.

    def time_passed(self, now: float) -> None:
        """End what is pending if its time is up."""
        if (proposal := self.current(PENDING)) and now > proposal.expires_at:
            self._move(proposal, Move.EXPIRE, Reason.TIMED_OUT)

    def stopped(self, reason: Reason) -> None:
        """End what is pending, and the rest of a plan that is being sent."""
        self._move_from(PENDING, Move.CANCEL, reason)
        self._raise_revision(reason)

    def history_cleared(self) -> None:
        """Stop, and let nothing refer to the last proposal."""
        self.stopped(Reason.CANCEL_ACTION)
        self.topic, self._put_back_until = None, -inf

    # From a satellite and its pipeline.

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
            self._start_lease(proposal, now)

    def playback_failed(self) -> None:
        """Drop a proposal whose read-back had no audio."""
        self._move_from({State.READING_BACK}, Move.DROP, Reason.UNHEARD)

    def satellite_listened(self, now: float) -> None:
        """Note that the satellite has opened its microphone, for any agent."""
        self.playback_ended(now)
        self._raise_revision(Reason.NEW_RUN)

    def satellite_lost(self) -> None:
        """Drop what is pending, as a "wait" could no longer reach us."""
        self._drop(Reason.SATELLITE_DEAF)

    def run_began(self, now: float) -> None:
        """Note that a pipeline has opened a microphone for this agent."""
        if self._run_began_at is not None:
            # The last run never reached the agent: it may have held a "stop" with no text.
            self._drop(Reason.GARBLED)
        self._raise_revision(Reason.NEW_RUN)
        self._run_began_at = now
        self._await_answer(now)

    # From the listener.

    def listener_joined(self, now: float) -> bool:
        """Return whether the listener's run is for this agent. Another's ends what is pending."""
        if self._take_run(now, _LISTENER_JOINS_WITHIN) is None:
            self._drop(Reason.NEW_RUN)
            return False
        return True

    def silence_began(self, now: float) -> None:
        """Let the lease run on, as nobody is answering."""
        if proposal := self.current(PENDING):
            proposal.is_being_answered = False
        self.time_passed(now)

    def speech_began(self, now: float) -> Onset:
        """Hold a permit that is in its commit window, and revoke any other."""
        proposal = self.current({State.PERMITTED})
        if proposal and proposal.is_window_open:
            proposal.is_being_answered = True
            self._move(proposal, Move.SOUND)
        else:
            self._raise_revision(Reason.SPEECH)
            self._await_answer(now)
        return Onset(now, self.revision)

    def words_heard(self, words: Words, now: float) -> Proposal | None:
        """Take an answer, or speech in the window. Return the proposal if it got its permit."""
        if words.meaning is Meaning.CANCEL:
            self._move_from(PENDING, Move.CANCEL, Reason.CANCEL_PHRASE)
        elif words.meaning is Meaning.CONFIRM and not self.current(REVOCABLE):
            if confirmed := self._confirm(words.onset, now):
                confirmed.is_window_open = True
                if not words.are_complete:
                    self._drop(Reason.SPEECH)
            return confirmed
        elif words.meaning not in (Meaning.POLITENESS, Meaning.CONFIRM) or not words.are_complete:
            self._drop(Reason.SPEECH)
        elif held := self.current({State.HELD}):
            self._open_window(held, Move.POLITENESS, now)
        return None

    def window_closed(self, proposal: Proposal, window: Window) -> None:
        """Revoke the permit unless all of the answer was heard, and nothing else."""
        if proposal is not self.current(REVOCABLE):
            return
        proposal.is_window_open = False
        if doubt := _doubt(window, proposal.speaker):
            self._drop(doubt)
        else:
            proposal.was_watched_to_end = not window.stream_ended

    def nothing_heard(self) -> None:
        """End what is pending, as a run with no text may never reach the agent."""
        self._drop(Reason.GARBLED)
        self._raise_revision(Reason.GARBLED)

    # From the agent.

    def message_arrived(self, message: Message, now: float) -> Decision:
        """Revoke, cancel or confirm at once."""
        run_began_at = self._receive(message.speaker, now)
        if message.meaning is Meaning.CANCEL:
            return self._take_cancel_phrase(now)
        if message.meaning is Meaning.CONFIRM:
            began_at = now if run_began_at is None else max(run_began_at, now - _LONGEST_ANSWER)
            return self._take_confirm_phrase(message, began_at, now)
        waiting = self.current(UNANSWERED)
        if waiting and (ruling := _KEEPS_WAITING.get(message.meaning)):
            self._raise_revision(Reason.NEW_MESSAGE)
            self.silence_began(now)
            return Decision(ruling if waiting.state in UNANSWERED else Ruling.ENDED, waiting)
        if message.meaning in _KEEPS_WAITING and self.topic and self.topic.state is State.EXPIRED:
            self._raise_revision(Reason.NEW_MESSAGE)
            return Decision(Ruling.NOT_CONFIRMED, self.topic)
        if message.meaning is Meaning.OTHER:
            # A "never mind" is now about this message, whatever comes of it.
            self._put_back_until = -inf
        self._move_on()
        return Decision(Ruling.MOVED_ON, waiting)

    def answer_arrived(self, speaker: Speaker, proposal: Proposal, now: float) -> Decision:
        """Take up a proposal that the listener heard confirmed, with or without success."""
        self._receive(speaker, now)
        if proposal.speaker != speaker:
            return Decision(Ruling.NOT_CONFIRMED)
        if proposal.state is State.PERMITTED:
            return self._commit(proposal)
        if proposal.reason not in _WORTH_OFFERING_AGAIN or proposal.is_second_offer:
            return Decision(Ruling.ENDED, proposal)
        if proposal is not self.proposal:
            return Decision(Ruling.SUPERSEDED)
        self._move_on()
        return Decision(Ruling.OFFER_AGAIN, proposal)

    def plan_made(self, proposal: Proposal, revision: int, *, awaits_playback: bool) -> bool:
        """Take on a proposal, unless something was said since it was planned.

        If no satellite will report the playback, the lease starts when it should be over.
        """
        if revision != self.revision:
            return False
        self._adopt(proposal)
        self._on_move(proposal)
        if not awaits_playback and proposal.state is State.READING_BACK:
            self._start_lease(proposal, proposal.made_at + proposal.speaking_time)
        return True

    def read_again(self, speaking_time: float, now: float, *, awaits_playback: bool) -> None:
        """Start the read-back over, and with it the lease. The proposal lives no longer for it."""
        if proposal := self.current(UNANSWERED):
            proposal.speaking_time, proposal.playing_since = speaking_time, None
            proposal.deadline = inf
            self._move_from({State.AWAITING}, Move.READ_AGAIN, None)
            if not awaits_playback and proposal.state is State.READING_BACK:
                self._start_lease(proposal, now + speaking_time)

    def quick_plan_made(
        self, proposal: Proposal, permit_id: str, revision: int, window: Window, closed_at: float
    ) -> Decision:
        """Permit a plan with no read-back, if its request is the last word and was heard whole."""
        if revision != self.revision:
            return Decision(Ruling.SUPERSEDED)
        if _doubt(window, proposal.speaker) or proposal.made_at > closed_at + PERMIT_GRACE:
            return Decision(Ruling.OFFER_AGAIN)
        self._adopt(proposal)
        proposal.permit = Permit(permit_id, proposal.id, revision, proposal.made_at)
        proposal.was_watched_to_end = not window.stream_ended
        self._open_window(proposal, Move.GO_QUICK, closed_at)
        return self._commit(proposal)

    def message_missed(self) -> None:
        """Note a message that was turned away before it reached the agent."""
        self._raise_revision(Reason.NEW_MESSAGE)

    def turn_ended(self, proposal: Proposal) -> None:
        """Revoke the permit of a turn that is over, as nobody is listening for "wait" now."""
        if proposal is self.current(REVOCABLE):
            self._drop(Reason.STREAM_BROKEN)

    # From the gateway.

    def refuse(self, permit: Permit, reason: Reason) -> None:
        """End an unused permit that failed one of the gateway's checks."""
        if (proposal := self.current(REVOCABLE)) and proposal.permit is permit:
            self._move(proposal, Move.REFUSE, reason)

    def spend(self, permit: Permit, speaker: Speaker, now: float) -> bool:
        """Use the permit up. True means that the first call must go out now."""
        self._drop_unless_for(speaker)
        self.time_passed(now)
        proposal = self.current({State.PERMITTED})
        if proposal is None or proposal.permit is not permit:
            return False
        proposal.calls_left = len(proposal.plan.calls)
        self._count_call(proposal, now)
        self._move(proposal, Move.SEND)
        return True

    def spend_next(self, permit: Permit, now: float) -> bool:
        """Return whether the next call of a plan under way must go out now."""
        proposal = self.current({State.SENT})
        if (
            proposal is None
            or proposal.permit is not permit
            or permit.revision != self.revision
            or now > proposal.deadline
        ):
            return False
        self._count_call(proposal, now)
        return True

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

    def _receive(self, speaker: Speaker, now: float) -> float | None:
        """Hand the session to whoever is talking, and return when their run began."""
        run_began_at = self._take_run(now, LIFETIME)
        self._drop_unless_for(speaker)
        if speaker != self.speaker:
            self.speaker, self.topic, self._put_back_until = speaker, None, -inf
        self.time_passed(now)
        return run_began_at

    def _take_run(self, now: float, within: float) -> float | None:
        began_at, self._run_began_at = self._run_began_at, None
        if began_at is not None and now - began_at > within:
            self._drop(Reason.GARBLED)
            return None
        return began_at

    def _take_cancel_phrase(self, now: float) -> Decision:
        pending, is_in_time = self.current(PENDING), self.can_put_back(now)
        self._put_back_until = -inf
        self.stopped(Reason.CANCEL_PHRASE)
        if is_in_time:
            self.topic = None  # A "do it" must now stop the putting back, and not join the change.
            return Decision(Ruling.PUT_BACK, self.proposal)
        return Decision(Ruling.CANCELLED, pending)

    def _take_confirm_phrase(self, message: Message, began_at: float, now: float) -> Decision:
        topic = self.topic
        if message.proposal_id not in (None, topic and topic.id):
            self._raise_revision(Reason.NEW_MESSAGE)
            return Decision(Ruling.OTHER_PROPOSAL)
        if topic and topic.is_committed and topic.state in (State.PERMITTED, *WAS_SENT):
            # The same confirmation again joins the first, and does not take it back.
            return Decision(Ruling.ALREADY_COMMITTED, topic)
        if message.came_through_listener:
            self._drop(Reason.GARBLED)
        self._raise_revision(Reason.NEW_MESSAGE)
        if confirmed := self._confirm(Onset(began_at, self.revision), now):
            return self._commit(confirmed)
        return Decision(Ruling.NOT_CONFIRMED, topic)

    def _confirm(self, onset: Onset, now: float) -> Proposal | None:
        """Issue the permit, if the phrase followed the read-back in time and is the last word."""
        self.time_passed(now)
        if (proposal := self.current(UNANSWERED)) is None:
            return None
        if proposal.state is State.READING_BACK or onset.at < proposal.made_at:
            self._move(proposal, Move.DROP, Reason.UNHEARD)
        elif onset.at > proposal.deadline:
            self._move(proposal, Move.EXPIRE, Reason.TIMED_OUT)
        elif onset.revision != self.revision:
            self._move(proposal, Move.DROP, Reason.NEW_MESSAGE)
        else:
            proposal.permit = Permit(self._new_id(), proposal.id, self.revision, now)
            self._open_window(proposal, Move.CONFIRM, now)
            return proposal
        return None

    def _adopt(self, proposal: Proposal) -> None:
        self._drop(Reason.NEW_MESSAGE)
        self.proposal = self.topic = proposal
        self._put_back_until = -inf

    def _commit(self, proposal: Proposal) -> Decision:
        proposal.is_committed = True
        return Decision(Ruling.COMMIT, proposal)

    def _start_lease(self, proposal: Proposal, at: float) -> None:
        proposal.lease_began = at
        proposal.deadline = at + proposal.terms.lease
        self._move(proposal, Move.READ_BACK)

    def _await_answer(self, now: float) -> None:
        """Keep the proposal while an answer that began in time is recognised."""
        self.time_passed(now)
        if proposal := self.current({State.AWAITING}):
            proposal.is_being_answered = True

    def _open_window(self, proposal: Proposal, move: Move, now: float) -> None:
        proposal.is_being_answered = False
        proposal.deadline = now + proposal.terms.window + PERMIT_GRACE
        self._move(proposal, move)

    def _count_call(self, proposal: Proposal, now: float) -> None:
        proposal.calls_left -= 1
        proposal.deadline = now + NEXT_CALL_WITHIN
        if proposal.basis is Basis.REQUEST:
            self._put_back_until = now + _PUT_BACK_WITHIN

    def _move_on(self) -> None:
        self._drop(Reason.NEW_MESSAGE)
        self.topic = None
        self._raise_revision(Reason.NEW_MESSAGE)

    def _raise_revision(self, reason: Reason) -> None:
        self.revision += 1
        self._on_revision()
        self._move_from(REVOCABLE, Move.DROP, reason)
        if proposal := self.current({State.SENT}):
            proposal.calls_left = 0

    def _drop_unless_for(self, speaker: Speaker) -> None:
        if self.proposal and self.proposal.speaker != speaker:
            self._drop(Reason.OTHER_SPEAKER)

    def _drop(self, reason: Reason) -> None:
        self._move_from(PENDING, Move.DROP, reason)

    def _move_from(self, states: Collection[State], move: Move, reason: Reason | None) -> None:
        if proposal := self.current(states):
            self._move(proposal, move, reason)

    def _move(self, proposal: Proposal, move: Move, reason: Reason | None = None) -> None:
        proposal.state = TRANSITIONS[proposal.state][move]
        proposal.reason = reason
        self._on_move(proposal)


def _doubt(window: Window, speaker: Speaker) -> Reason | None:
    """Return why a "wait" may have gone unheard."""
    if window.was_muted:
        return Reason.SATELLITE_DEAF
    if window.stream_broke:
        return Reason.STREAM_BROKEN
    # In a browser or on a phone, only the person ends the stream, by letting go of a button.
    if window.was_cut_short and (speaker.satellite_id or window.assist_ends_streams):
        return Reason.CUT_OFF
    if window.audio_is_missing:
        return Reason.UNCLEAR
    return Reason.SPEECH if window.had_other_voice else None
