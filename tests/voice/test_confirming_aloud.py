"""The main job by voice, and the answers that do not count."""

from dataclasses import replace
import sys

from homeassistant.components import assist_pipeline
import pytest

from rig.audio import RATE
from rig.calls import sent
from rig.scene import Sound, mumbled, said, saying

REQUEST = "lights off"
KITCHEN_OFF = [("light.turn_off", ["light.kitchen"])]
DONE = [("done", None)]
AWAITING = [("awaiting_confirmation", None)]
# Home Assistant's own voice detection is blind at first, and misses a very short answer.
STOCK_REQUEST, STOCK_ANSWER, STOCK_LEAD = "turn off the lights", "yes, go ahead please", 0.8


@pytest.mark.parametrize(
    ("language", "request_", "confirmation"),
    [("ja", "電気を消して", "実行して"), ("en", REQUEST, "do it")],
)
def test_the_light_changes_once(room, request_, confirmation):
    asked = room.ask(saying(request_))
    assert (asked.calls, asked.proposals, asked.asks_again) == ([], AWAITING, True)
    run = room.answer(saying(confirmation))
    assert (sent(run.calls), run.proposals) == (KITCHEN_OFF, DONE)
    assert 0.9 < run.call_delays[0] < 1.5
    assert not room.model.requests


@pytest.mark.parametrize(
    "parts",
    [
        ("do it now",),
        ("do it", 0.1, "now"),
        ("do it", 0.25, "now"),
        ("just do it",),
        ("just", 0.2, "do it"),
        ("just", 0.7, "do it"),
        ("do it", 0.15, "do it"),
        ("do it", 0.6, "do it"),
    ],
    ids=str,
)
def test_the_phrase_may_be_emphatic(room, parts):
    room.ask(saying(REQUEST))
    run = room.answer(saying(*parts))
    assert (sent(run.calls), run.proposals) == (KITCHEN_OFF, DONE)


@pytest.mark.parametrize(
    ("pause", "in_context"), [(0.2, "do it no"), (0.2, "do it"), (0.6, "do it now")]
)
def test_a_no_that_is_written_as_now_confirms_nothing(room, pause, in_context):
    scene = saying("do it", pause, replace(said("no"), words="now"))
    room.ask(saying(REQUEST))
    run = room.answer(scene, lambda audio: scene.words_in(audio).replace("do it now", in_context))
    assert "now" in [job.text for job in run.jobs]
    assert (run.calls, run.reason) == ([], "speech")


@pytest.mark.parametrize("words", ["what?", "which ones?", "yes", "confirmed", "do it?"])
def test_a_question_or_a_near_miss_keeps_the_proposal(room, words):
    room.ask(saying(REQUEST))
    kept = room.answer(saying(words))
    assert (kept.calls, kept.proposals, kept.asks_again) == ([], AWAITING, True)
    assert '"do it"' in kept.reply
    run = room.answer(saying("do it"))
    assert (sent(run.calls), run.proposals) == (KITCHEN_OFF, DONE)


@pytest.mark.parametrize("seconds", [0.3, 0.6, 1.1])
def test_the_echo_of_a_short_read_back_is_no_new_request(room, seconds):
    room.ask(saying(REQUEST))
    tail = said("Kitchen light off?", -15).signal[-round(seconds * RATE) :]
    run = room.answer(saying(Sound(0, tail, "kitchen light off"), 0.5, "do it", lead=0))
    assert (run.transcript, sent(run.calls), run.proposals) == ("do it", KITCHEN_OFF, DONE)


def test_in_an_app_what_is_typed_and_what_is_said_are_one_conversation(room):
    assert room.ask(saying("turn off the kitchen light"), in_app=True).asks_again
    run = room.answer(saying("do it", 0.4, "wait"), in_app=True)
    assert (run.calls, run.proposals) == ([], [("revoked", "cancel_phrase")])
    assert room.type("do it").startswith("Nothing is waiting")
    room.type("turn off the kitchen light")
    run = room.answer(saying("yes", 0.5, "do it", 0.4, "please"), in_app=True)
    assert (sent(run.calls), run.proposals[1:]) == (KITCHEN_OFF, DONE)


def test_another_satellite_confirms_nothing(room):
    room.ask(saying(REQUEST))
    run = room.answer(saying("do it"), satellite=room.other_satellite)
    assert (run.transcript, run.calls, run.proposals) == ("do it", [], AWAITING)
    assert sent(room.answer(saying("do it")).calls) == KITCHEN_OFF


@pytest.mark.parametrize("play", [0, 0.1, 0.3])
def test_a_read_back_that_was_cut_short_is_not_confirmed(room, play):
    room.ask(saying(REQUEST), play=play)
    run = room.answer(saying("do it"))
    assert (run.transcript, run.calls, run.proposals) == ("do it", [], [("dropped", "unheard")])


def test_a_garbled_answer_ends_the_proposal(room):
    room.ask(saying(REQUEST))
    assert "didn't catch that" in room.answer(saying(mumbled())).reply
    run = room.answer(saying("do it"))
    assert (run.transcript, run.calls, run.proposals) == ("do it", [], [("dropped", "garbled")])


def test_a_mumble_before_the_phrase_is_not_overlooked(room):
    room.ask(saying(REQUEST))
    run = room.answer(saying(mumbled(), 0.6, "do it"))
    assert (run.transcript, run.calls) == ("do it", [])
    assert run.proposals == [("dropped", "speech"), *AWAITING]


def without_the_listener(room, *parts, **how):
    return room.answer(saying(*parts, lead=STOCK_LEAD), pipeline="no listener", **how)


def test_without_the_listener_a_confirmation_still_works(room):
    without_the_listener(room, STOCK_REQUEST)
    run = without_the_listener(room, STOCK_ANSWER)
    assert (sent(run.calls), run.proposals) == (KITCHEN_OFF, DONE)


def test_without_the_listener_a_wordless_answer_ends_it(room):
    without_the_listener(room, STOCK_REQUEST)
    assert without_the_listener(room, mumbled("stop stop stop")).error == "stt-no-text-recognized"
    run = without_the_listener(room, STOCK_ANSWER)
    assert (run.transcript, run.calls) == (STOCK_ANSWER, [])
    assert run.proposals == [("dropped", "garbled")]


@pytest.mark.parametrize(("aborts", "reason"), [(False, "new_run"), (True, "stream_broken")])
def test_without_the_listener_a_new_run_revokes(room, aborts, reason):
    def wake_word():
        if aborts:
            room.abort_run()
        return room.async_answer(saying("what time is it", lead=STOCK_LEAD), pipeline="no listener")

    without_the_listener(room, STOCK_REQUEST)
    run = without_the_listener(room, STOCK_ANSWER, cues={"permitted": wake_word})
    assert (run.calls, run.proposals) == ([], [("revoked", reason)])


@pytest.mark.parametrize(
    ("module", "name"),
    [
        ("audio_enhancer", None),
        ("vad", None),
        ("audio_enhancer", "MicroVadSpeexEnhancer"),
        ("vad", "VoiceCommandSegmenter"),
    ],
)
def test_it_works_without_the_names_of_assists_own_detector(
    room, monkeypatch, caplog, module, name
):
    # Only for an engine that is not quick does the listener look for them.
    room.set_engine_delay(2)
    if name:
        monkeypatch.delattr(getattr(assist_pipeline, module), name)
    else:
        monkeypatch.delattr(assist_pipeline, module)
        monkeypatch.setitem(sys.modules, f"{assist_pipeline.__name__}.{module}", None)
    caplog.set_level("DEBUG", "custom_components.second_thought")
    assert room.ask(saying(REQUEST)).proposals == AWAITING
    assert sent(room.answer(saying("do it")).calls) == KITCHEN_OFF
    assert caplog.text.count("end of speech cannot be followed") == 2


@pytest.mark.parametrize("options", [{"own_room_only": ["assist_satellite.room"]}])
def test_a_satellite_can_be_kept_to_its_room(room):
    refused = room.ask(saying("turn off the hall light"))
    assert refused.transcript == "turn off the hall light"
    assert "only control this room" in refused.reply
    run = room.answer(saying("do it"))
    assert (refused.calls, run.calls, run.proposals) == ([], [], [])
    assert room.ask(saying("turn off the kitchen light")).proposals == AWAITING


@pytest.mark.parametrize("options", [{"lease": 5}])
def test_the_lease_ends_at_the_start_of_the_answer(room):
    room.ask(saying(REQUEST))
    room.wait(4)
    late = room.answer(saying("do it", lead=1.2))
    assert (late.transcript, late.calls, late.proposals) == (
        "do it",
        [],
        [("expired", "timed_out")],
    )

    room.ask(saying(REQUEST))
    room.wait(4)
    in_time = room.answer(saying("yes, go ahead please", lead=0.6))
    assert in_time.speech_end > 1.5
    assert (sent(in_time.calls), in_time.proposals) == (KITCHEN_OFF, DONE)
