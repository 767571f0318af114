"""Each guard between a read-back and a call, on a clock that the test writes."""

from dataclasses import replace

import pytest

from custom_components.second_thought.consent.candidate import Kind
from custom_components.second_thought.consent.events import (
    Decision,
    Message,
    Onset,
    Ruling,
    Window,
    Words,
)
from custom_components.second_thought.consent.phrases import Meaning
from custom_components.second_thought.consent.plan import Call, Change, Effect, Extent, Plan, Result
from custom_components.second_thought.consent.policy import Terms
from custom_components.second_thought.consent.proposal import Permit, Proposal, Speaker
from custom_components.second_thought.consent.session import Session
from custom_components.second_thought.consent.transitions import (
    OPEN,
    PENDING,
    REVOCABLE,
    TRANSITIONS,
    UNANSWERED,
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


def new_proposal(**more):
    return Proposal("proposal", "request", PLAN, ME, Terms(), MADE, speaking_time=2, **more)


class Story:
    """One proposal, taken as far as a state. Its permit, if any, came from the listener."""

    def __init__(self, state, **more):
        self.seen, self.outdated = [], []
        self.session = session = Session(
            lambda: "permit",
            lambda proposal: self.seen.append(proposal.state),
            lambda: self.outdated.append(True),
        )
        self.say(Meaning.OTHER, MADE)
        self.proposal = new_proposal(**more)
        awaits_playback = state is State.READING_BACK
        assert session.plan_made(self.proposal, 1, awaits_playback=awaits_playback) is True
        if state in (State.PERMITTED, State.HELD, State.SENT):
            assert self.hear(Meaning.CONFIRM) is self.proposal
            self.permit = self.proposal.permit
        if state is State.HELD:
            self.onset = session.speech_began(CONFIRMED)
        if state is State.SENT:
            session.window_closed(self.proposal, Window())
            assert self.hand_over() == Decision(Ruling.COMMIT, self.proposal)
            assert session.spend(self.permit, ME, CONFIRMED) is True
        assert self.now == (state, None)

    @property
    def now(self):
        return self.proposal.state, self.proposal.reason

    def hear(self, meaning, now=CONFIRMED, **more):
        """Speak to the listener."""
        return self.session.words_heard(Words(self.session.speech_began(now), meaning, **more), now)

    def say(self, meaning, now=CONFIRMED, speaker=ME, **more):
        """Send the agent a message."""
        return self.session.message_arrived(Message(speaker, meaning, **more), now)

    def hand_over(self, speaker=ME):
        return self.session.answer_arrived(speaker, self.proposal, CONFIRMED)


def test_the_main_job_announces_each_move():
    story = Story(State.SENT)
    story.session.finish(story.proposal, [Result.DONE])
    assert story.seen == ["reading_back", "awaiting_confirmation", "permitted", "sent", "done"]
    assert story.permit == Permit("permit", "proposal", 2, CONFIRMED)
    assert story.proposal.lease_began == LEASE_BEGAN
    assert len(story.outdated) == story.session.revision == 2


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


# Each event that ends a proposal early, its reason, and how far a proposal can be for that.
ENDINGS = {
    "stopped": (lambda s: s.stopped(Reason.PAUSED), Reason.PAUSED, PENDING),
    "cleared": (lambda s: s.history_cleared(), Reason.CANCEL_ACTION, PENDING),
    "cancel said": (
        lambda s: s.message_arrived(Message(ME, Meaning.CANCEL), 106),
        Reason.CANCEL_PHRASE,
        PENDING,
    ),
    "cancel heard": (
        lambda s: s.words_heard(Words(Onset(106, 0), Meaning.CANCEL), 106),
        Reason.CANCEL_PHRASE,
        PENDING,
    ),
    "words": (
        lambda s: s.words_heard(Words(Onset(106, 0), Meaning.OTHER), 106),
        Reason.SPEECH,
        PENDING,
    ),
    "request": (
        lambda s: s.message_arrived(Message(ME, Meaning.OTHER), 106),
        Reason.NEW_MESSAGE,
        PENDING,
    ),
    "stranger": (
        lambda s: s.message_arrived(Message(YOU, Meaning.CONFIRM), 106),
        Reason.OTHER_SPEAKER,
        PENDING,
    ),
    "newer plan": (
        lambda s: s.plan_made(new_proposal(), s.revision, awaits_playback=True),
        Reason.NEW_MESSAGE,
        PENDING,
    ),
    "offline": (lambda s: s.satellite_lost(), Reason.SATELLITE_DEAF, PENDING),
    "no text": (lambda s: s.nothing_heard(), Reason.GARBLED, PENDING),
    "other agent": (lambda s: s.listener_joined(106), Reason.NEW_RUN, PENDING),
    "no audio": (lambda s: s.playback_failed(), Reason.UNHEARD, {State.READING_BACK}),
    "listening": (lambda s: s.satellite_listened(106), Reason.NEW_RUN, REVOCABLE),
    "run": (lambda s: s.run_began(106), Reason.NEW_RUN, REVOCABLE),
    "missed": (lambda s: s.message_missed(), Reason.NEW_MESSAGE, REVOCABLE),
    "misnamed": (
        lambda s: s.message_arrived(Message(ME, Meaning.CONFIRM, "other"), 106),
        Reason.NEW_MESSAGE,
        REVOCABLE,
    ),
    "abandoned": (
        lambda s: s.turn_ended(s.proposal or new_proposal()),
        Reason.STREAM_BROKEN,
        REVOCABLE,
    ),
}
CANCELS = ("stopped", "cleared", "cancel said", "cancel heard")
RAISE_REVISION = (
    *("stopped", "cleared", "cancel said", "request", "stranger", "no text"),
    *("listening", "run", "missed", "misnamed"),
)


@pytest.mark.parametrize("name", ENDINGS)
def test_what_ends_a_proposal(name):
    event, reason, ends = ENDINGS[name]
    for state in OPEN:
        story = Story(state)
        revision = story.session.revision
        event(story.session)
        if state not in ends:
            assert story.now == (state, None)
        elif state in REVOCABLE:
            assert story.now == (State.REVOKED, reason)
        else:
            assert story.now == (State.CANCELLED if name in CANCELS else State.DROPPED, reason)
        assert (story.session.revision > revision) == (name in RAISE_REVISION)


def test_with_nothing_proposed_nothing_moves():
    seen, permit = [], Permit("permit", "proposal", 0, 0)
    session = Session(str, seen.append, list)
    for timed in ("time_passed", "playback_began", "playback_ended", "silence_began"):
        getattr(session, timed)(1)
    for name, (event, *_) in ENDINGS.items():
        if name != "newer plan":
            event(session)
    for meaning in Meaning:
        assert session.words_heard(Words(session.speech_began(1), meaning), 1) is None
        assert session.message_arrived(Message(ME, meaning), 1).proposal is None
    session.refuse(permit, Reason.STORAGE)
    assert session.spend(permit, ME, 1) is False
    assert session.spend_next(permit, 1) is False
    assert not seen


def test_a_plan_from_before_the_latest_word_is_not_taken_on():
    story = Story(State.AWAITING)
    assert story.session.speech_began(110) == Onset(110, 2)
    assert story.session.plan_made(new_proposal(), 1, awaits_playback=True) is False
    assert story.session.proposal is story.proposal


def test_a_proposal_that_is_cancelled_as_it_appears_gets_no_lease():
    session = Session(str, lambda _: session.stopped(Reason.CANCEL_ACTION), list)
    session.plan_made(proposal := new_proposal(), 0, awaits_playback=False)
    assert (proposal.state, proposal.lease_began) == (State.CANCELLED, None)


@pytest.mark.parametrize("event", [Session.playback_ended, Session.satellite_listened])
@pytest.mark.parametrize(
    ("played", "outcome"),
    [(1 - INSTANT, (State.DROPPED, Reason.UNHEARD)), (1, (State.AWAITING, None))],
)
def test_a_read_back_must_play_for_half_its_time(event, played, outcome):
    story = Story(State.READING_BACK)
    event(story.session, MADE + 5)
    assert story.now == (State.READING_BACK, None)
    story.session.playback_began(MADE + 6)
    event(story.session, MADE + 6 + played)
    assert story.now == outcome


def test_a_later_playback_does_not_renew_the_lease():
    story = Story(State.AWAITING)
    story.session.playback_began(110)
    story.session.playback_ended(115)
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
    story.session.time_passed(end)
    assert story.now == (state, None)
    story.session.time_passed(end + INSTANT)
    assert story.now == (State.EXPIRED, Reason.TIMED_OUT)


def test_a_late_read_back_does_not_lengthen_a_life():
    story = Story(State.READING_BACK)
    story.session.playback_began(MADE)
    story.session.playback_ended(LIFE_END - 1)
    assert story.say(Meaning.CONFIRM, LIFE_END + INSTANT) == Decision(
        Ruling.NOT_CONFIRMED, story.proposal
    )
    assert story.now == (State.EXPIRED, Reason.TIMED_OUT)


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
    onset = replace(story.session.speech_began(110), at=began_at)
    confirmed = story.session.words_heard(Words(onset, Meaning.CONFIRM), now)
    assert story.now == outcome
    assert (confirmed is not None) == (outcome[0] is State.PERMITTED)


@pytest.mark.parametrize(
    ("run_began", "now", "outcome"),
    [
        (LEASE_END, LEASE_END + 3, (State.PERMITTED, None)),
        (110, LEASE_END + 5, (State.PERMITTED, None)),
        (110, LEASE_END + 5 + INSTANT, (State.EXPIRED, Reason.TIMED_OUT)),
        (MADE - INSTANT, MADE + 3, (State.DROPPED, Reason.UNHEARD)),
        (MADE - 60, MADE + 3, (State.DROPPED, Reason.GARBLED)),
    ],
)
def test_without_the_listener_an_answer_counts_from_its_run(run_began, now, outcome):
    story = Story(State.AWAITING)
    story.session.run_began(run_began)
    story.say(Meaning.CONFIRM, now)
    assert story.now == outcome


def test_a_run_is_open_until_it_is_taken_or_a_minute_old():
    session = Story(State.AWAITING).session
    assert not session.is_in_run(110)
    session.run_began(110)
    assert session.is_in_run(170)
    assert not session.is_in_run(170 + INSTANT)
    assert session.listener_joined(111) is True
    assert not session.is_in_run(111)
    assert session.current({State.AWAITING})


@pytest.mark.parametrize("event", [Session.run_began, Session.listener_joined])
def test_a_run_that_never_reached_us_may_have_held_a_stop(event):
    story = Story(State.AWAITING)
    story.session.run_began(110)
    assert not event(story.session, 111 + INSTANT)
    assert story.now == (State.DROPPED, Reason.GARBLED)


def test_another_agents_run_is_not_ours():
    assert Story(State.AWAITING).session.listener_joined(110) is False


def test_an_answer_that_begins_late_holds_nothing_off():
    story = Story(State.AWAITING)
    story.session.speech_began(LEASE_END + INSTANT)
    assert story.now == (State.EXPIRED, Reason.TIMED_OUT)


def test_an_answer_that_settles_nothing_lets_the_lease_run_out():
    story = Story(State.AWAITING)
    story.session.speech_began(110)
    story.session.silence_began(LEASE_END + INSTANT)
    assert story.now == (State.EXPIRED, Reason.TIMED_OUT)


def test_an_answer_during_the_read_back_confirms_nothing():
    story = Story(State.READING_BACK)
    assert story.hear(Meaning.CONFIRM) is None
    assert story.now == (State.DROPPED, Reason.UNHEARD)


def test_an_answer_with_speech_after_it_confirms_nothing():
    story = Story(State.AWAITING)
    onset = story.session.speech_began(CONFIRMED)
    story.session.speech_began(CONFIRMED)
    assert story.session.words_heard(Words(onset, Meaning.CONFIRM), CONFIRMED) is None
    assert story.now == (State.DROPPED, Reason.NEW_MESSAGE)


def test_a_phrase_with_a_word_left_out_confirms_nothing():
    story = Story(State.AWAITING)
    assert story.hear(Meaning.CONFIRM, are_complete=False) is story.proposal
    assert story.now == (State.REVOKED, Reason.SPEECH)


def test_a_phrase_that_the_listener_passed_on_as_mere_words_confirms_nothing():
    story = Story(State.AWAITING)
    assert story.say(Meaning.CONFIRM, came_through_listener=True).ruling is Ruling.NOT_CONFIRMED
    assert story.now == (State.DROPPED, Reason.GARBLED)


@pytest.mark.parametrize("named", [None, "proposal"])
def test_a_second_confirmation_joins_the_first(named):
    story = Story(State.AWAITING)
    assert story.say(Meaning.CONFIRM, proposal_id=named) == Decision(Ruling.COMMIT, story.proposal)
    permit, again = story.proposal.permit, Decision(Ruling.ALREADY_COMMITTED, story.proposal)
    assert story.say(Meaning.CONFIRM, proposal_id=named) == again
    assert story.session.spend(permit, ME, CONFIRMED)
    assert story.say(Meaning.CONFIRM, proposal_id=named) == again
    assert story.session.spend_next(permit, CONFIRMED)


def test_a_confirmation_joins_no_permit_that_is_in_its_window_or_revoked():
    story = Story(State.PERMITTED)
    assert story.say(Meaning.CONFIRM).ruling is Ruling.NOT_CONFIRMED
    assert story.now == (State.REVOKED, Reason.NEW_MESSAGE)
    story = Story(State.AWAITING)
    story.say(Meaning.CONFIRM)
    story.session.message_missed()
    assert story.say(Meaning.CONFIRM).ruling is Ruling.NOT_CONFIRMED


def test_a_proposal_stays_the_topic_until_the_talk_moves_on():
    for name in ("request", "stranger", "cleared", "cancel said"):
        story = Story(State.SENT)
        ENDINGS[name][0](story.session)
        assert (story.session.topic is story.proposal) == (name == "cancel said")
    story = Story(State.SENT)
    assert story.say(Meaning.CONFIRM, proposal_id="other") == Decision(Ruling.OTHER_PROPOSAL)


def test_a_cancel_phrase_is_about_what_is_pending():
    story = Story(State.AWAITING)
    assert story.say(Meaning.CANCEL) == Decision(Ruling.CANCELLED, story.proposal)
    assert story.say(Meaning.CANCEL) == Decision(Ruling.CANCELLED)


def test_a_message_after_the_lease_finds_it_expired():
    story = Story(State.AWAITING)
    assert story.say(Meaning.OTHER, LEASE_END + INSTANT) == Decision(Ruling.MOVED_ON)
    assert story.now == (State.EXPIRED, Reason.TIMED_OUT)


@pytest.mark.parametrize(
    ("meaning", "ruling"),
    [
        (Meaning.AGREEMENT, Ruling.REMIND),
        (Meaning.NEAR_MISS, Ruling.REMIND),
        (Meaning.REPEAT, Ruling.READ_AGAIN),
        (Meaning.WHICH, Ruling.READ_AGAIN),
    ],
)
def test_some_answers_keep_a_proposal_while_its_lease_lasts(meaning, ruling):
    story = Story(State.AWAITING)
    for _ in range(2):
        assert story.say(meaning) == Decision(ruling, story.proposal)
    assert (story.now, story.session.revision) == ((State.AWAITING, None), 3)
    assert story.say(meaning, LEASE_END + 1) == Decision(Ruling.NOT_CONFIRMED, story.proposal)
    assert (story.now[0], story.session.revision) == (State.EXPIRED, 4)
    story = Story(State.PERMITTED)
    assert story.say(meaning) == Decision(Ruling.MOVED_ON)
    assert story.now == (State.REVOKED, Reason.NEW_MESSAGE)


@pytest.mark.parametrize("state", sorted(UNANSWERED))
def test_a_read_back_that_is_repeated_must_be_heard_again(state):
    story = Story(state)
    story.session.playback_began(MADE)
    story.session.read_again(8, 110, awaits_playback=True)
    story.session.playback_ended(120)
    assert (story.now, story.proposal.expires_at) == ((State.READING_BACK, None), LIFE_END)
    story.session.playback_began(120)
    story.session.playback_ended(124 - INSTANT)
    assert story.now == (State.DROPPED, Reason.UNHEARD)


def test_a_repeated_read_back_starts_the_lease_anew_and_revives_nothing():
    story = Story(State.AWAITING)
    story.session.read_again(3, 110, awaits_playback=False)
    assert (story.now, story.proposal.expires_at) == ((State.AWAITING, None), 128)
    story.session._on_move = lambda _: story.session.stopped(Reason.CANCEL_ACTION)
    story.session.read_again(3, 110, awaits_playback=False)
    assert story.now == (State.CANCELLED, Reason.CANCEL_ACTION)
    story = Story(State.PERMITTED)
    story.session.read_again(3, 110, awaits_playback=False)
    assert story.proposal.expires_at == PERMIT_END


def test_a_bare_yes_does_not_lengthen_the_lease():
    story = Story(State.AWAITING)
    story.session.run_began(110)
    assert story.say(Meaning.AGREEMENT, LEASE_END + 1) == Decision(Ruling.ENDED, story.proposal)


@pytest.mark.parametrize(
    ("fact", "reason", "ruling"),
    [
        ("was_muted", Reason.SATELLITE_DEAF, Ruling.ENDED),
        ("stream_broke", Reason.STREAM_BROKEN, Ruling.ENDED),
        ("was_cut_short", Reason.CUT_OFF, Ruling.OFFER_AGAIN),
        ("audio_is_missing", Reason.UNCLEAR, Ruling.OFFER_AGAIN),
        ("had_other_voice", Reason.SPEECH, Ruling.OFFER_AGAIN),
    ],
)
def test_a_window_in_doubt_revokes_and_the_plan_is_offered_once_more(fact, reason, ruling):
    for is_second_offer in (False, True):
        story = Story(State.PERMITTED, is_second_offer=is_second_offer)
        story.session.window_closed(
            story.proposal, Window(**{fact: True}, assist_ends_streams=True)
        )
        assert story.now == (State.REVOKED, reason)
        expected = Ruling.ENDED if is_second_offer else ruling
        assert story.hand_over() == Decision(expected, story.proposal)
        assert (story.session.topic is None) == (expected is Ruling.OFFER_AGAIN)


@pytest.mark.parametrize("stream_ended", [False, True])
def test_a_quiet_window_leaves_the_permit_standing_until_more_is_said(stream_ended):
    story = Story(State.PERMITTED)
    story.session.window_closed(story.proposal, Window(stream_ended=stream_ended))
    assert story.now == (State.PERMITTED, None)
    assert story.proposal.was_watched_to_end is not stream_ended
    story.session.speech_began(CONFIRMED)
    assert story.now == (State.REVOKED, Reason.SPEECH)


def test_only_away_from_a_satellite_may_the_person_end_the_window_early():
    for speaker, state in ((ME, State.PERMITTED), (Speaker(satellite_id="den"), State.REVOKED)):
        story = Story(State.PERMITTED)
        story.proposal.speaker = speaker
        story.session.window_closed(story.proposal, Window(was_cut_short=True))
        assert story.proposal.state is state


def test_an_older_window_or_answer_touches_no_newer_proposal():
    story = Story(State.PERMITTED)
    story.hear(Meaning.OTHER)
    story.session.plan_made(newer := new_proposal(), story.session.revision, awaits_playback=False)
    story.session.window_closed(story.proposal, Window(was_muted=True))
    assert story.hand_over() == Decision(Ruling.SUPERSEDED)
    assert newer.state is State.AWAITING


def test_an_answer_from_another_speaker_commits_nothing():
    story = Story(State.PERMITTED)
    assert story.hand_over(YOU) == Decision(Ruling.NOT_CONFIRMED)
    assert story.now == (State.REVOKED, Reason.OTHER_SPEAKER)


@pytest.mark.parametrize("state", [State.PERMITTED, State.HELD, State.SENT])
def test_a_proposal_yields_one_permit(state):
    story = Story(state)
    words = Words(Onset(CONFIRMED, story.session.revision), Meaning.CONFIRM)
    assert story.session.words_heard(words, CONFIRMED) is None
    assert story.proposal.permit is story.permit
    assert story.now == (state if state is State.SENT else State.PERMITTED, None)


def test_a_permit_is_spent_once():
    story = Story(State.SENT)
    assert story.session.spend(story.permit, ME, CONFIRMED) is False


def test_a_permit_is_not_spent_late_or_by_another_or_as_a_copy():
    for copy, speaker, now in ((True, ME, 106), (False, YOU, 106), (False, ME, PERMIT_END + 1)):
        story = Story(State.PERMITTED)
        permit = replace(story.permit) if copy else story.permit
        assert story.session.spend(permit, speaker, now) is False
        assert State.SENT not in story.seen


def test_a_sound_holds_the_permit_and_politeness_restarts_its_window():
    story = Story(State.HELD)
    assert story.session.spend(story.permit, ME, CONFIRMED) is False
    story.session.words_heard(Words(story.onset, Meaning.POLITENESS), 120)
    assert story.now == (State.PERMITTED, None)
    assert story.proposal.expires_at == 126


def test_politeness_revives_nothing_and_hides_nothing():
    story = Story(State.HELD)
    story.session.speech_began(CONFIRMED)
    story.session.words_heard(Words(story.onset, Meaning.POLITENESS), CONFIRMED)
    assert story.now == (State.REVOKED, Reason.SPEECH)
    story = Story(State.PERMITTED)
    story.hear(Meaning.POLITENESS, are_complete=False)
    assert story.now == (State.REVOKED, Reason.SPEECH)


@pytest.mark.parametrize("state", [State.PERMITTED, State.HELD])
def test_a_refusal_ends_only_its_own_permit(state):
    story = Story(state)
    story.session.refuse(replace(story.permit), Reason.PAUSED)
    assert story.now == (state, None)
    story.session.refuse(story.permit, Reason.STORAGE)
    assert story.now == (State.REFUSED, Reason.STORAGE)


def test_the_rest_of_a_plan_needs_the_same_permit_revision_and_time():
    unsent = Story(State.PERMITTED)
    assert unsent.session.spend_next(unsent.permit, CONFIRMED) is False
    story, due = Story(State.SENT), CONFIRMED + NEXT_CALL_WITHIN
    assert not story.session.spend_next(story.permit, due + INSTANT)
    assert not story.session.spend_next(replace(story.permit), CONFIRMED)
    assert story.session.spend_next(story.permit, due) is True
    story.session.speech_began(due)
    assert not story.session.spend_next(story.permit, due)


def test_a_plan_that_keeps_going_outlives_its_permit_and_its_proposal():
    story = Story(State.SENT)
    for now in range(CONFIRMED, LIFE_END + 30, NEXT_CALL_WITHIN):
        assert story.session.spend_next(story.permit, now)


def test_a_proposal_can_be_cancelled_until_its_last_call_begins():
    assert all(Story(state).proposal.can_cancel for state in PENDING)
    story = Story(State.SENT)
    for _ in CALLS[1:]:
        assert story.proposal.can_cancel
        story.session.spend_next(story.permit, CONFIRMED)
    assert not story.proposal.can_cancel

    stopped, finished = Story(State.SENT), Story(State.SENT)
    stopped.session.speech_began(CONFIRMED)
    finished.session.finish(finished.proposal, [Result.DONE, Result.NOT_SENT])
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
    story.session.plan_made(newer := new_proposal(), story.session.revision, awaits_playback=True)
    story.session.finish(story.proposal, results)
    assert (story.proposal.state, newer.state) == (state, State.READING_BACK)
