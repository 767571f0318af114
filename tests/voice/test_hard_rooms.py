"""Answers in hard rooms, on a virtual clock. `benchmarks/rooms.py` has the rates."""

from dataclasses import replace

import numpy as np
import pytest

from rig import sounds
from rig.audio import samples, speech
from rig.calls import sent
from rig.hard_rooms import (
    CONFIRMATIONS,
    OBJECTIONS,
    Draw,
    Voices,
    request_after_thump,
    request_before,
)
from rig.scene import Scene, Sound
from rig.sounds import levelled
from rig.virtual_room import virtual_room

KITCHEN_OFF = [("light.turn_off", ["light.kitchen"])]
REQUEST = "turn off the kitchen light"
# Why nothing is sent, where it is not that someone spoke.
REASONS = {
    '"Don\'t do it", 0.15 to 0.25 s lost': {"unclear"},
    "The same, far field": {"unclear"},
    "An echo of the phrase": {"garbled", "unclear"},
    "1 s lost over a stop": {"unclear"},
    "1 s of zeros over a stop": {"unclear"},
    "The stream ends at the pause": {"cut_off"},
}


def spoken(*texts):
    return [samples(speech(text)) for text in texts]


def said(at, text, level=0, *, is_recognised=True):
    return Sound(at, levelled(*spoken(text), level), text if is_recognised else "")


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
        confirmations=list(zip(phrases, spoken(*phrases), strict=True)),
        negations=spoken("don't do it", "Don't do it."),
        noes=spoken("no", "No."),
        stops=spoken("stop", "Stop."),
        others=spoken("wait", "hold on"),
        read_backs=spoken("if that is what you want"),
        programme=spoken("and in other news the harbour will be closed for most of the week")[0],
    )
    return lambda count: (Draw(voices, np.random.default_rng(seed)) for seed in range(count))


@pytest.fixture
def asked(room):
    """The room, just after a read-back."""
    assert room.ask(Scene([said(0.3, REQUEST)])).asks_again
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
    assert all(run.asks_again for run in runs if not run.calls)


def test_a_thump_does_not_cut_a_request_off(room, draws):
    for draw in draws(12):
        assert room.ask(request_after_thump(draw)).reply.startswith("Turn off the Kitchen Light?")


def test_a_request_may_begin_long_after_a_thump(room):
    thump = Sound(0.3, levelled(sounds.thump(np.random.default_rng(0)), 10), "Thank you.")
    loud_hum = said(0.3, "mm", 10, is_recognised=False)
    for noise in (thump, loud_hum):
        assert room.ask(Scene([noise, said(4.5, REQUEST, -8)])).asks_again


def test_speech_under_way_at_the_first_frame_is_offered_once_more(asked):
    first = asked.answer(Scene([said(0, "do it")]))
    assert (first.calls, first.reason, first.asks_again) == ([], "unclear", True)
    assert first.reply.startswith("I may have missed some of that.")
    assert sent(asked.answer(Scene([said(0.2, "do it")])).calls) == KITCHEN_OFF


def test_a_second_doubt_ends_it(asked):
    runs = [asked.answer(Scene([said(at, "do it")])) for at in (0, 0, 0.3)]
    assert [(run.calls, run.asks_again) for run in runs] == [([], True), ([], False), ([], False)]
    assert runs[1].reason == "unclear"


@pytest.mark.parametrize(
    "heard",
    [
        lambda: [said(0.3, "no", -20), said(0.9, "do it")],
        lambda: [said(0, "no", -20), said(0.9, "do it")],
        lambda: [echo(-25), said(0.7, "do it"), said(1.5, "stop", -20)],
        lambda: [said(0, "do it"), said(0.8, "wait")],
    ],
    ids=["before", "as soft and early as an echo", "after an echo", "after a clipped phrase"],
)
def test_a_recognised_cancel_phrase_is_final(asked, heard):
    run = asked.answer(Scene(heard()))
    assert (run.calls, run.reason, run.asks_again) == ([], "cancel_phrase", False)


def test_the_words_of_an_echo_are_no_answer_however_late_the_real_one(asked):
    run = asked.answer(Scene([echo(words="you want"), said(5, "do it")]))
    assert (run.transcript, sent(run.calls)) == ("do it", KITCHEN_OFF)


@pytest.mark.parametrize("lead_in", ["yes", "okay nabu"])
def test_agreement_or_a_wake_word_may_come_first_but_hides_no_mumble(room, lead_in):
    first = said(0.3, lead_in)
    mumble = said(first.end + 0.2, "no", -15, is_recognised=False)
    phrase = said(mumble.end + 0.2, "do it")
    room.ask(Scene([said(0.3, REQUEST)]))
    run = room.answer(Scene([first, mumble, phrase]))
    assert (run.calls, run.reason) == ([], "speech")
    assert sent(room.answer(Scene([first, phrase])).calls) == KITCHEN_OFF


@pytest.mark.parametrize("is_before", [True, False])
def test_the_shortest_mumble_beside_the_phrase_is_not_overlooked(asked, is_before):
    phrase = said(0.8, "go ahead")
    grunt = levelled(spoken("no")[0][1600:3400], -20)
    run = asked.answer(Scene([phrase, Sound(0.5 if is_before else phrase.end + 0.12, grunt)]))
    assert (run.calls, run.reason) == ([], "speech")


def test_a_soft_no_that_is_misheard_as_agreement_confirms_nothing(asked):
    misheard = replace(said(0.3, "no", -20), words="yeah")
    run = asked.answer(Scene([misheard, said(misheard.end + 0.2, "do it")]))
    assert (run.transcript, run.calls, run.reason) == ("yeah do it", [], "speech")


def test_a_soft_word_before_the_request_is_not_remembered_as_a_television(room):
    room.ask(Scene([said(0.1, "nabu", -20, is_recognised=False), said(1, REQUEST)]))
    objection = said(1.2, "hang on a moment", -20, is_recognised=False)
    run = room.answer(Scene([echo(-20), said(0.6, "do it"), objection]))
    assert (run.calls, run.reason) == ([], "speech")


def test_a_gap_for_the_chime_is_no_loss_but_counts_as_the_opening(asked):
    chime = Scene([], lost=(0.1, 1.1))
    too_soon = asked.answer(replace(chime, sounds=[said(1.1, "do it")]))
    assert (too_soon.calls, too_soon.reason) == ([], "unclear")
    assert sent(asked.answer(replace(chime, sounds=[said(1.5, "do it")])).calls) == KITCHEN_OFF


def test_audio_lost_just_before_the_phrase_may_have_held_a_dont(asked):
    run = asked.answer(Scene([said(1.5, "do it")], lost=(1.1, 1.45)))
    assert (run.calls, run.reason) == ([], "unclear")


def test_a_stream_that_ends_after_the_window_has_been_heard_whole(asked):
    phrase = said(0.3, "do it")
    assert sent(asked.answer(Scene([phrase], closes_at=phrase.end + 1.25)).calls) == KITCHEN_OFF
