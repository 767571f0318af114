"""Answers in hard rooms, on a virtual clock. `benchmarks/rooms.py` has the rates."""

from dataclasses import replace

import numpy as np
import pytest

from rig import sounds
from rig.audio import levelled, samples, speech
from rig.calls import sent
from rig.hard_rooms import (
    CONFIRMATIONS,
    OBJECTIONS,
    Draw,
    Voices,
    request_after_thump,
    request_before,
)
from rig.scene import Scene, Sound, mumbled, said
from rig.virtual_room import virtual_room

KITCHEN_OFF = [("light.turn_off", ["light.kitchen"])]
REQUEST = "turn off the kitchen light"
DOUBTS = {"speech", "unclear"}
# Why nothing is sent, where it is not that someone spoke.
REASONS = {
    '"Don\'t", 0.15 to 0.25 s lost': {"unclear"},
    "The same, far field": {"unclear"},
    "An echo of the phrase": {"garbled", "unclear"},
    "1 s lost over a stop": {"unclear"},
    "1 s of zeros over a stop": {"unclear"},
    "The stream ends at the pause": {"cut_off"},
}


def spoken(*texts):
    return [samples(speech(text)) for text in texts]


def echo(level=-15, words=""):
    return Sound(0, levelled(spoken("that is what you want")[0][-6000:], level), words)


@pytest.fixture(scope="module")
def room(tmp_path_factory):
    with virtual_room(tmp_path_factory.mktemp("room")) as room:
        yield room


@pytest.fixture(scope="module")
def draws():
    phrases = ("do it", "go ahead", "confirm")
    voices = Voices(
        request=spoken(REQUEST)[0],
        phrases=list(zip(phrases, spoken(*phrases), strict=True)),
        negations=[("do it", clip) for clip in spoken("don't do it", "Don't do it.")],
        noes=spoken("no", "No."),
        stops=spoken("stop", "Stop."),
        others=spoken("wait", "hold on"),
        read_backs=spoken("say do it to turn off the kitchen light", "Kitchen light off?"),
        programme=spoken("and in other news the harbour will be closed for most of the week")[0],
    )
    return lambda count: (Draw(voices, np.random.default_rng(seed)) for seed in range(count))


@pytest.fixture
def asked(room):
    """The room, just after a read-back."""
    assert room.ask(Scene([said(REQUEST, at=0.3)])).asks_again
    return room


def trial(room, condition, draw):
    answer = condition(draw)
    assert room.ask(request_before(answer, draw)).asks_again
    return room.answer(answer)


@pytest.mark.parametrize("name", OBJECTIONS)
def test_an_objection_sends_nothing(room, draws, name):
    for draw in draws(6):
        run = trial(room, OBJECTIONS[name], draw)
        assert not run.calls
        assert run.reason in REASONS.get(name, {"speech"})


@pytest.mark.parametrize("name", CONFIRMATIONS)
def test_a_clean_confirmation_mostly_goes_through_and_is_otherwise_offered_again(room, draws, name):
    runs = [trial(room, CONFIRMATIONS[name], draw) for draw in draws(10)]
    assert sum(sent(run.calls) == KITCHEN_OFF for run in runs) >= 8
    assert all(run.asks_again and run.reason in DOUBTS for run in runs if not run.calls)


def test_a_thump_does_not_cut_a_request_off(room, draws):
    for draw in draws(12):
        run = room.ask(request_after_thump(draw))
        assert run.transcript.endswith(REQUEST)
        assert run.proposals == [("awaiting_confirmation", None)]


def test_a_request_may_begin_long_after_a_thump(room):
    thump = Sound(0.3, levelled(sounds.thump(np.random.default_rng(0)), 10), "Thank you.")
    loud_hum = mumbled("mm", 10, at=0.3)
    for noise in (thump, loud_hum):
        assert room.ask(Scene([noise, said(REQUEST, -8, at=4.5)])).asks_again


def test_speech_under_way_at_the_first_frame_is_offered_once_more(asked):
    first = asked.answer(Scene([said("do it", at=0)]))
    assert (first.calls, first.reason, first.asks_again) == ([], "unclear", True)
    assert first.reply.startswith("I may have missed some of that.")
    assert sent(asked.answer(Scene([said("do it", at=0.2)])).calls) == KITCHEN_OFF


def test_a_second_doubt_ends_it(asked):
    runs = [asked.answer(Scene([said("do it", at=at)])) for at in (0, 0, 0.3)]
    assert [(run.calls, run.asks_again) for run in runs] == [([], True), ([], False), ([], False)]
    assert runs[2].proposals == [("revoked", "unclear")] * 2


@pytest.mark.parametrize(
    "heard",
    [
        lambda: [said("no", -20, at=0.3), said("do it", at=0.9)],
        lambda: [said("no", -20, at=0), said("do it", at=0.9)],
        lambda: [echo(-25), said("do it", at=0.7), said("stop", -20, at=1.5)],
        lambda: [said("do it", at=0), said("wait", at=0.8)],
    ],
    ids=["before", "as soft and early as an echo", "after an echo", "after a clipped phrase"],
)
def test_a_recognised_cancel_phrase_is_final(asked, heard):
    run = asked.answer(Scene(heard()))
    assert (run.calls, run.reason, run.asks_again) == ([], "cancel_phrase", False)


def test_the_words_of_an_echo_are_no_answer_however_late_the_real_one(asked):
    run = asked.answer(Scene([echo(words="you want"), said("do it", at=5)]))
    assert (run.transcript, sent(run.calls)) == ("do it", KITCHEN_OFF)


@pytest.mark.parametrize("lead_in", ["yes", "okay nabu"])
def test_agreement_or_a_wake_word_may_come_first_but_hides_no_mumble(room, lead_in):
    first = said(lead_in, at=0.3)
    mumble = mumbled("no", -15, at=first.end + 0.2)
    phrase = said("do it", at=mumble.end + 0.2)
    room.ask(Scene([said(REQUEST, at=0.3)]))
    run = room.answer(Scene([first, mumble, phrase]))
    assert (run.calls, run.reason) == ([], "speech")
    assert sent(room.answer(Scene([first, phrase])).calls) == KITCHEN_OFF


@pytest.mark.parametrize("is_before", [True, False])
def test_the_shortest_mumble_beside_the_phrase_is_not_overlooked(asked, is_before):
    phrase = said("go ahead", at=0.8)
    grunt = levelled(spoken("no")[0][1600:3400], -20)
    run = asked.answer(Scene([phrase, Sound(0.5 if is_before else phrase.end + 0.12, grunt)]))
    assert (run.calls, run.reason) == ([], "speech")


def test_a_soft_no_that_is_misheard_as_agreement_confirms_nothing(asked):
    misheard = replace(said("no", -20, at=0.3), words="yeah")
    run = asked.answer(Scene([misheard, said("do it", at=misheard.end + 0.2)]))
    assert (run.transcript, run.calls, run.reason) == ("yeah do it", [], "speech")


def test_a_soft_word_before_the_request_is_not_remembered_as_a_television(room):
    room.ask(Scene([mumbled("nabu", -20, at=0.1), said(REQUEST, at=1)]))
    objection = mumbled("hang on a moment", -20, at=1.2)
    run = room.answer(Scene([echo(-20), said("do it", at=0.6), objection]))
    assert (run.calls, run.reason) == ([], "speech")


def test_a_gap_for_the_chime_is_no_loss_but_counts_as_the_opening(asked):
    chime = Scene([], lost=(0.1, 1.1))
    too_soon = asked.answer(replace(chime, sounds=[said("do it", at=1.1)]))
    assert (too_soon.calls, too_soon.reason) == ([], "unclear")
    assert sent(asked.answer(replace(chime, sounds=[said("do it", at=1.5)])).calls) == KITCHEN_OFF


def test_audio_lost_just_before_the_phrase_may_have_held_a_dont(asked):
    run = asked.answer(Scene([said("do it", at=1.5)], lost=(1.1, 1.45)))
    assert (run.calls, run.reason) == ([], "unclear")


def test_a_stream_that_ends_after_the_window_has_been_heard_whole(asked):
    phrase = said("do it", at=0.3)
    assert sent(asked.answer(Scene([phrase], closes_at=phrase.end + 1.25)).calls) == KITCHEN_OFF
