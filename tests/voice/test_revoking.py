"""What happens between "do it" and the call."""

import asyncio
from dataclasses import replace
from functools import partial

from homeassistant.helpers.storage import Store
import pytest

from rig.agent import status, stored_permits
from rig.audio import noise, samples
from rig.calls import sent
from rig.scene import mumbled, said, saying

REQUEST = "kitchen light off"
KITCHEN_OFF = [("light.turn_off", ["light.kitchen"])]
DONE, AWAITING = ("done", None), ("awaiting_confirmation", None)
TAKEN_BACK, INTERRUPTED = ("revoked", "cancel_phrase"), ("revoked", "speech")


@pytest.fixture
def asked(room):
    """The room, just after a read-back."""
    assert room.ask(saying(REQUEST)).proposals == [AWAITING]
    return room


def assert_is_over(room, run, *proposals):
    """Check that nothing was sent and why, and that another "do it" changes neither."""
    assert (run.calls, run.proposals, run.asks_again) == ([], list(proposals), False)
    again = room.answer(saying("do it"))
    assert (again.transcript, again.calls, again.moves) == ("do it", [], [])


@pytest.mark.parametrize(("pause", "words"), [(0.3, "wait"), (0.8, "やっぱりやめて")])
def test_a_cancel_phrase_in_the_window_revokes(asked, pause, words):
    run = asked.answer(saying("do it", pause, words))
    assert run.reply
    assert_is_over(asked, run, TAKEN_BACK)


def test_a_halting_cancel_phrase_gets_no_second_offer(asked):
    assert_is_over(asked, asked.answer(saying("do it", 0.5, "never", 0.5, "mind")), TAKEN_BACK)


def test_a_retraction_in_the_same_breath_confirms_nothing(asked):
    assert_is_over(asked, asked.answer(saying("do it, no wait")), ("cancelled", "cancel_phrase"))


def test_a_sound_with_no_words_revokes_and_the_plan_is_offered_once_more(asked):
    run = asked.answer(saying("do it", 0.5, mumbled(level=-20)))
    assert (run.calls, run.proposals) == ([], [INTERRUPTED, AWAITING])
    run = asked.answer(saying("do it"))
    assert (sent(run.calls), run.proposals) == (KITCHEN_OFF, [INTERRUPTED, DONE])
    first, second = stored_permits(asked.hass, asked.entry)[-2:]
    assert (first["state"], second["state"]) == ("revoked", "done")
    assert first["proposal_id"] != second["proposal_id"]


def test_the_plan_is_not_offered_a_third_time(asked):
    first, second = (asked.answer(saying("do it", 0.5, mumbled())) for _ in range(2))
    assert (first.calls, first.asks_again) == ([], True)
    assert_is_over(asked, second, INTERRUPTED, INTERRUPTED)


def test_please_restarts_the_window(asked):
    run = asked.answer(saying("do it", 0.6, "please"))
    assert [move.state for move in run.moves] == ["permitted", "held", "permitted", "sent", "done"]
    assert sent(run.calls) == KITCHEN_OFF
    assert run.call_delays[0] > 0.9


@pytest.mark.parametrize(
    ("more", "proposals"),
    [(("please", 0.7, "no"), [TAKEN_BACK]), (("Thank you.",), [INTERRUPTED, AWAITING])],
)
def test_politeness_hides_no_second_thought(asked, more, proposals):
    run = asked.answer(saying("do it", 0.5, *more))
    assert (run.calls, run.proposals) == ([], proposals)


def test_the_window_stays_open_for_a_slow_recogniser(asked):
    asked.engine.delay = 2
    run = asked.answer(saying("do it", 1.5, "wait"))
    assert (run.calls, run.proposals) == ([], [TAKEN_BACK])


def test_the_window_stays_open_for_a_slow_disk(asked, monkeypatch):
    save = Store.async_save

    async def slow_save(store, data):
        await asyncio.sleep(2)
        await save(store, data)

    monkeypatch.setattr(Store, "async_save", slow_save)
    run = asked.answer(saying("do it", 1.5, "wait"))
    assert (run.calls, run.proposals) == ([], [TAKEN_BACK])
    # Let the slow writes finish.
    asked.wait(10)


def test_steady_noise_does_not_revoke(asked):
    run = asked.answer(saying("do it", background=samples(noise("fan"))))
    assert (sent(run.calls), run.proposals) == (KITCHEN_OFF, [DONE])


@pytest.mark.parametrize("says_stop", [False, True])
def test_a_television_does_not_veto_or_drown_a_stop(room, says_stop):
    news = "and in other news the harbour will be closed for most of the coming week"
    over_talk = partial(saying, background=said(news, -20).signal)
    assert room.ask(over_talk(REQUEST, lead=1)).proposals == [AWAITING]
    stop = (0.5, mumbled("stop", -10)) if says_stop else ()
    run = room.answer(over_talk("do it", *stop, lead=0.6))
    expected = ([], [INTERRUPTED, AWAITING]) if says_stop else (KITCHEN_OFF, [DONE])
    assert (sent(run.calls), run.proposals) == expected


def test_a_muted_microphone_is_not_silence(asked):
    run = asked.answer(saying("do it"), cues={"permitted": asked.satellite.mute})
    assert (run.calls, run.proposals) == ([], [("revoked", "satellite_deaf")])


def test_a_satellite_that_drops_out_is_not_silence(asked):
    run = asked.answer(saying("do it"), cues={"permitted": asked.drop_out})
    assert (run.calls, run.proposals) == ([], [("revoked", "satellite_deaf")])


def test_a_stream_that_stalls_is_not_silence(asked):
    scene = saying("do it")
    run = asked.answer(replace(scene, delayed=(scene.speech_end + 0.7, 60)))
    assert (run.calls, run.proposals) == ([], [("revoked", "stream_broken")])


def test_audio_lost_over_a_stop_is_not_silence(asked):
    scene = saying("do it", 0.7, "stop")
    stop = scene.sounds[1]
    run = asked.answer(replace(scene, lost=(stop.at - 0.2, stop.at + 0.8)))
    assert (run.calls, run.proposals) == ([], [("revoked", "unclear"), AWAITING])
    assert run.reply.startswith("I may have missed some of that.")


@pytest.mark.parametrize("cancelled", [False, True])
def test_releasing_push_to_talk_holds_the_call_a_moment(room, cancelled):
    room.type(REQUEST)
    scene = saying("do it")
    released = scene.speech_end + 0.6
    cues = {released + 0.3: room.cancel} if cancelled else {}
    run = room.answer(replace(scene, closes_at=released), in_app=True, cues=cues)
    expected = ([], [("revoked", "cancel_action")]) if cancelled else (KITCHEN_OFF, [DONE])
    assert (sent(run.calls), run.proposals) == expected
    assert all(0.3 < call.at - released < 0.5 for call in run.calls)


def test_closing_the_dialog_revokes(room):
    room.type(REQUEST)
    run = room.answer(saying("do it"), in_app=True, cues={"permitted": room.abort_run})
    assert (run.calls, run.proposals) == ([], [("revoked", "garbled")])


@pytest.mark.parametrize(
    ("act", "reason", "shown"),
    [
        (lambda room: room.set_switch("pause", True), "paused", "paused"),
        (lambda room: room.set_switch("use_listener", False), "garbled", "idle"),
        (lambda room: room.cancel(), "cancel_action", "idle"),
        (
            lambda room: room.hass.config_entries.async_reload(room.entry.entry_id),
            "shutdown",
            "idle",
        ),
    ],
    ids=["pause", "listener", "cancel", "reload"],
)
def test_the_owner_can_stop_it_in_the_window(asked, act, reason, shown):
    run = asked.answer(saying("do it"), cues={"permitted": partial(act, asked)})
    assert (run.calls, run.proposals) == ([], [("revoked", reason)])
    assert status(asked.hass, asked.entry) == shown
