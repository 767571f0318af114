"""Each guard between a read-back and a call, on a clock that the test writes."""

from dataclasses import replace

import pytest

from custom_components.second_thought.consent.candidate import Kind
from custom_components.second_thought.consent.plan import Call, Change, Effect, Extent, Plan, Result
from custom_components.second_thought.consent.policy import Terms
from custom_components.second_thought.consent.proposal import Permit, Proposal, Speaker
from custom_components.second_thought.consent.session import Session
from custom_components.second_thought.consent.transitions import (
    PENDING,
    TRANSITIONS,
    WAS_SENT,
    Move,
    Reason,
    State,
)

ME, YOU = Speaker("me"), Speaker("you")
MADE, LEASE_BEGAN, CONFIRMED = 100, 102, 105
LEASE_END, PERMIT_END, LIFE_END = 117, 111, 160
INSTANT = 0.001
NEXT_CALL_WITHIN = 15
CALLS = (Call("light", "turn_on", ("light.hall",), {}),) * 3
PLAN = Plan((Change(Kind.LIGHT, Effect("on"), (), Extent(), CALLS),))


def new_proposal():
    return Proposal("proposal", "request", PLAN, ME, Terms(), MADE, speaking_time=2)


class Story:
    """One proposal, taken as far as a state."""

    def __init__(self, state):
        self.seen = []
        self.consent = consent = Session(lambda proposal: self.seen.append(proposal.state))
        self.proposal = new_proposal()
        assert consent.propose(self.proposal, 0) is True
        if state is not State.READING_BACK:
            consent.start_lease(LEASE_BEGAN)
        if state in (State.PERMITTED, State.HELD, State.SENT):
            self.permit = self.confirm(CONFIRMED)
        if state is State.HELD:
            consent.hold()
        if state is State.SENT:
            assert consent.spend(self.permit, ME, CONFIRMED) is True
        assert self.now == (state, None)

    @property
    def now(self):
        return self.proposal.state, self.proposal.reason

    def confirm(self, began_at, now=None):
        return self.consent.confirm("permit", self.consent.revision, began_at, now or began_at)


def test_the_main_job_announces_each_move():
    story = Story(State.SENT)
    story.consent.finish(story.proposal, [Result.DONE])
    assert story.seen == ["reading_back", "awaiting_confirmation", "permitted", "sent", "done"]
    assert story.permit == Permit("permit", "proposal", 0, CONFIRMED)
    assert story.proposal.lease_began == LEASE_BEGAN


def test_only_a_permit_leads_to_sent_and_nothing_leads_back():
    into_sent = [
        (state, move)
        for state, moves in TRANSITIONS.items()
        for move, target in moves.items()
        if target is State.SENT
    ]
    assert into_sent == [(State.PERMITTED, Move.SEND)]
    assert TRANSITIONS.keys() == {*PENDING, State.SENT}
    assert set(TRANSITIONS[State.SENT].values()) == WAS_SENT - {State.SENT}


def test_with_nothing_proposed_nothing_happens():
    seen, permit = [], Permit("permit", "proposal", 0, 0)
    consent = Session(seen.append)
    for timed in ("expire", "playback_began", "playback_ended", "start_lease", "release"):
        getattr(consent, timed)(1)
    consent.answer_began(1)
    consent.answer_ended(1)
    consent.hold()
    consent.admit(ME)
    consent.cancel(Reason.CANCEL_PHRASE)
    consent.refuse(permit, Reason.STORAGE)
    assert consent.confirm("permit", 0, 1, 1) is None
    assert consent.spend(permit, ME, 1) is False
    assert consent.may_continue(permit, 1) is False
    assert not seen


@pytest.mark.parametrize(
    ("state", "interrupted", "cancelled", "dropped"),
    [
        (State.READING_BACK, State.READING_BACK, State.CANCELLED, State.DROPPED),
        (State.AWAITING, State.AWAITING, State.CANCELLED, State.DROPPED),
        (State.PERMITTED, State.REVOKED, State.REVOKED, State.REVOKED),
        (State.HELD, State.REVOKED, State.REVOKED, State.REVOKED),
        (State.SENT, State.SENT, State.SENT, State.SENT),
    ],
)
def test_what_ends_a_proposal(state, interrupted, cancelled, dropped):
    for act, argument, ending, reason in (
        (Session.interrupt, Reason.SPEECH, interrupted, Reason.SPEECH),
        (Session.cancel, Reason.PAUSED, cancelled, Reason.PAUSED),
        (Session.drop, Reason.GARBLED, dropped, Reason.GARBLED),
        (Session.admit, YOU, dropped, Reason.OTHER_SPEAKER),
        (Session.admit, ME, state, None),
    ):
        story = Story(state)
        act(story.consent, argument)
        assert story.now == (ending, None if ending is state else reason)


def test_a_plan_from_before_the_latest_word_is_not_taken_on():
    story = Story(State.AWAITING)
    assert story.consent.interrupt(Reason.SPEECH) == 1
    assert story.consent.propose(new_proposal(), 0) is False
    assert story.consent.proposal is story.proposal
    assert story.consent.propose(new_proposal(), 1) is True
    assert story.now == (State.DROPPED, Reason.NEW_MESSAGE)


@pytest.mark.parametrize(
    ("played", "outcome"),
    [(1 - INSTANT, (State.DROPPED, Reason.UNHEARD)), (1, (State.AWAITING, None))],
)
def test_a_read_back_must_play_for_half_its_time(played, outcome):
    story = Story(State.READING_BACK)
    story.consent.playback_ended(MADE + 5)
    assert story.now == (State.READING_BACK, None)
    story.consent.playback_began(MADE + 6)
    story.consent.playback_ended(MADE + 6 + played)
    assert story.now == outcome


def test_a_later_playback_does_not_renew_the_lease():
    story = Story(State.AWAITING)
    story.consent.playback_began(110)
    story.consent.playback_ended(115)
    story.consent.start_lease(115)
    assert story.proposal.expires_at == LEASE_END


@pytest.mark.parametrize(
    ("state", "end"),
    [
        (State.READING_BACK, LIFE_END),
        (State.AWAITING, LEASE_END),
        (State.PERMITTED, PERMIT_END),
        (State.HELD, LIFE_END),
    ],
)
def test_each_state_runs_out(state, end):
    story = Story(state)
    story.consent.expire(end)
    assert story.now == (state, None)
    story.consent.expire(end + INSTANT)
    assert story.now == (State.EXPIRED, Reason.TIMED_OUT)


def test_a_late_read_back_does_not_lengthen_a_life():
    story = Story(State.READING_BACK)
    story.consent.start_lease(LIFE_END - 1)
    assert story.confirm(LIFE_END + INSTANT) is None


@pytest.mark.parametrize(
    ("began_at", "now", "outcome"),
    [
        (MADE - INSTANT, 110, (State.DROPPED, Reason.UNHEARD)),
        (MADE, 110, (State.PERMITTED, None)),
        (LEASE_END, 140, (State.PERMITTED, None)),
        (LEASE_END + INSTANT, 140, (State.EXPIRED, Reason.TIMED_OUT)),
        (110, LIFE_END + INSTANT, (State.EXPIRED, Reason.TIMED_OUT)),
    ],
)
def test_an_answer_counts_from_when_it_began(began_at, now, outcome):
    story = Story(State.AWAITING)
    story.consent.answer_began(110)
    permit = story.confirm(began_at, now)
    assert story.now == outcome
    assert (permit is not None) == (outcome[0] is State.PERMITTED)


def test_an_answer_that_begins_late_holds_nothing_off():
    story = Story(State.AWAITING)
    story.consent.answer_began(LEASE_END + INSTANT)
    assert story.now == (State.EXPIRED, Reason.TIMED_OUT)


def test_an_answer_that_settles_nothing_lets_the_lease_run_out():
    story = Story(State.AWAITING)
    story.consent.answer_began(110)
    story.consent.answer_ended(LEASE_END + INSTANT)
    assert story.now == (State.EXPIRED, Reason.TIMED_OUT)


def test_an_answer_during_the_read_back_confirms_nothing():
    story = Story(State.READING_BACK)
    assert story.confirm(MADE + 1) is None
    assert story.now == (State.DROPPED, Reason.UNHEARD)


def test_an_answer_with_speech_after_it_confirms_nothing():
    story = Story(State.AWAITING)
    story.consent.interrupt(Reason.SPEECH)
    assert story.consent.confirm("permit", 0, CONFIRMED, CONFIRMED) is None
    assert story.now == (State.DROPPED, Reason.NEW_MESSAGE)


@pytest.mark.parametrize("state", [State.PERMITTED, State.HELD, State.SENT])
def test_a_proposal_yields_one_permit(state):
    story = Story(state)
    assert story.confirm(CONFIRMED) is None
    assert story.proposal.permit is story.permit


def test_a_permit_is_spent_once():
    story = Story(State.SENT)
    assert story.consent.spend(story.permit, ME, CONFIRMED) is False


def test_a_permit_is_not_spent_late_or_by_another_or_as_a_copy():
    for copy, speaker, now in ((True, ME, 106), (False, YOU, 106), (False, ME, PERMIT_END + 1)):
        story = Story(State.PERMITTED)
        permit = replace(story.permit) if copy else story.permit
        assert story.consent.spend(permit, speaker, now) is False
        assert State.SENT not in story.seen


def test_a_sound_holds_the_permit_and_politeness_restarts_its_window():
    story = Story(State.HELD)
    assert story.consent.spend(story.permit, ME, CONFIRMED) is False
    story.consent.release(120)
    assert story.now == (State.PERMITTED, None)
    assert story.proposal.expires_at == 126


def test_politeness_revives_nothing():
    story = Story(State.HELD)
    story.consent.interrupt(Reason.SPEECH)
    story.consent.release(CONFIRMED)
    assert story.now == (State.REVOKED, Reason.SPEECH)


@pytest.mark.parametrize("state", [State.PERMITTED, State.HELD])
def test_a_refusal_ends_only_its_own_permit(state):
    story = Story(state)
    story.consent.refuse(replace(story.permit), Reason.PAUSED)
    assert story.now == (state, None)
    story.consent.refuse(story.permit, Reason.STORAGE)
    assert story.now == (State.REFUSED, Reason.STORAGE)


def test_the_rest_of_a_plan_needs_the_same_permit_revision_and_time():
    unsent = Story(State.PERMITTED)
    assert not unsent.consent.may_continue(unsent.permit, CONFIRMED)
    story = Story(State.SENT)
    assert story.consent.may_continue(story.permit, CONFIRMED + NEXT_CALL_WITHIN)
    assert not story.consent.may_continue(story.permit, CONFIRMED + NEXT_CALL_WITHIN + INSTANT)
    assert not story.consent.may_continue(replace(story.permit), CONFIRMED)
    story.consent.interrupt(Reason.SPEECH)
    assert not story.consent.may_continue(story.permit, CONFIRMED)


def test_a_plan_that_keeps_going_outlives_its_permit_and_its_proposal():
    story = Story(State.SENT)
    story.consent.call_began(story.proposal, LIFE_END)
    assert story.consent.may_continue(story.permit, LIFE_END + NEXT_CALL_WITHIN)
    assert not story.consent.may_continue(story.permit, LIFE_END + NEXT_CALL_WITHIN + INSTANT)


def test_a_proposal_can_be_cancelled_until_its_last_call_begins():
    assert all(Story(state).proposal.can_cancel for state in PENDING)
    story = Story(State.SENT)
    for _ in CALLS[1:]:
        assert story.proposal.can_cancel
        story.consent.call_began(story.proposal, CONFIRMED)
    assert not story.proposal.can_cancel

    stopped, finished = Story(State.SENT), Story(State.SENT)
    stopped.consent.interrupt(Reason.SPEECH)
    finished.consent.finish(finished.proposal, [Result.DONE, Result.NOT_SENT])
    assert not stopped.proposal.can_cancel
    assert not finished.proposal.can_cancel


@pytest.mark.parametrize(
    ("results", "state"),
    [
        ([Result.DONE, Result.DONE], State.DONE),
        ([Result.DONE, Result.FAILED], State.PARTIAL),
        ([Result.DONE, Result.NOT_SENT], State.PARTIAL),
        ([Result.FAILED, Result.NOT_SENT], State.FAILED),
        ([Result.DONE, Result.UNKNOWN], State.UNKNOWN),
    ],
)
def test_results_close_a_proposal_even_after_a_newer_one(results, state):
    story = Story(State.SENT)
    story.consent.propose(newer := new_proposal(), 0)
    story.consent.finish(story.proposal, results)
    assert (story.proposal.state, newer.state) == (state, State.READING_BACK)
