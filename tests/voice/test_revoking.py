"""What happens between "do it" and the call."""

import asyncio

import pytest

from custom_components.second_thought.storage.preferences import Switch
from rig import voice_app
from rig.audio import at_level, noise, speech
from rig.calls import sent
from rig.esphome_satellite import EsphomeSatellite
from rig.loopback import until
from rig.wyoming_satellite import WyomingSatellite

KITCHEN_OFF = [("light.turn_off", ["light.kitchen"])]
both_kinds = pytest.mark.parametrize("kind", [WyomingSatellite, EsphomeSatellite])


@pytest.fixture
async def asked(entry, satellite):
    """A satellite that has just read a plan back, tersely to save time."""
    await entry.runtime_data.async_set_switch(Switch.QUIET, True)
    await satellite.say("kitchen light off", play=0.7)
    return satellite


async def permit_issued(entry):
    await until(lambda: entry.runtime_data.ledger.records)


@both_kinds
@pytest.mark.parametrize(("pause", "words"), [(0.3, "wait"), (0.8, "やっぱりやめて")])
async def test_a_cancel_phrase_in_the_window_revokes(asked, calls, pause, words):
    taken_back = await asked.voice(words, "en" if words.isascii() else "ja")
    assert (await asked.say("do it", pause, taken_back, play=0.7)).reply
    await asked.say("do it", play=0)
    assert not calls


async def test_a_halting_cancel_phrase_gets_no_second_offer(asked, calls):
    await asked.say("do it", 0.5, "never", 0.5, "mind", play=0.7)
    await asked.say("do it", play=0)
    assert not calls


async def test_a_retraction_in_the_same_breath_confirms_nothing(asked, calls):
    await asked.say("do it, no wait", play=0.7)
    await asked.say("do it", play=0)
    assert not calls


async def test_a_sound_with_no_words_revokes_and_the_plan_is_offered_once_more(
    entry, asked, calls, mumble
):
    await asked.say("do it", 0.5, at_level(mumble, -20), play=0.7)
    assert not calls
    await asked.say("do it", play=0)
    assert sent(calls) == KITCHEN_OFF
    first, second = entry.runtime_data.ledger.records.values()
    assert (first.state, second.state) == ("revoked", "done")
    assert first.proposal_id != second.proposal_id


async def test_the_plan_is_not_offered_a_third_time(asked, calls, mumble):
    for _ in range(2):
        await asked.say("do it", 0.5, mumble, play=0.7)
    await asked.say("do it", play=0)
    assert not calls


async def test_please_restarts_the_window(asked, calls):
    turn = await asked.say("do it", 0.6, "please", play=0)
    assert sent(calls) == KITCHEN_OFF
    assert calls[0].at - turn.speech_end > 0.9


@pytest.mark.parametrize("more", [("please", 0.7, "no"), ("Thank you.",)])
async def test_politeness_hides_no_second_thought(asked, calls, more):
    await asked.say("do it", 0.5, *more, play=0)
    assert not calls


async def test_the_window_stays_open_for_a_slow_recogniser(asked, recogniser, calls):
    recogniser.delay = 2
    await asked.say("do it", 1.5, "wait", play=0)
    assert not calls


async def test_the_window_stays_open_for_a_slow_disk(entry, asked, calls, monkeypatch):
    ledger = entry.runtime_data.ledger
    save = ledger.async_save

    async def slow_save():
        await asyncio.sleep(2)
        return await save()

    monkeypatch.setattr(ledger, "async_save", slow_save)
    await asked.say("do it", 1.5, "wait", play=0)
    assert not calls


async def test_steady_noise_does_not_revoke(asked, calls):
    asked.background = noise("fan")
    await asked.say("do it", play=0)
    assert sent(calls) == KITCHEN_OFF


@pytest.mark.parametrize("says_stop", [False, True])
async def test_a_television_does_not_veto_or_drown_a_stop(entry, satellite, calls, says_stop):
    programme = speech("and in other news the harbour will be closed for most of the coming week")
    satellite.background = at_level(programme, -20)
    await satellite.say("kitchen light off", lead=1, play=0.6)
    stop = (0.5, at_level(speech("stop"), -10)) if says_stop else ()
    await satellite.say("do it", *stop, lead=0.6, play=0)
    assert sent(calls) == ([] if says_stop else KITCHEN_OFF)


@both_kinds
@pytest.mark.parametrize("how", ["mute", "disconnect", "stall"])
async def test_a_microphone_that_goes_dead_is_not_silence(entry, asked, calls, how):
    await asked.start("do it", play=0)
    await permit_issued(entry)
    if how == "mute":
        await asked.mute()
    else:
        getattr(asked, how)()
    await until(lambda: not entry.runtime_data.activity.open, within=10)
    assert not calls


async def test_audio_lost_over_a_stop_is_not_silence(entry, asked, calls):
    turn = await asked.start("do it", 0.7, "stop", play=0)
    await permit_issued(entry)
    asked.stall()
    await asyncio.sleep(1)
    asked.stall(False)
    assert (await turn).reply.startswith("I may have missed some of that.")
    assert not calls


@pytest.mark.parametrize("cancelled", [False, True])
async def test_releasing_push_to_talk_holds_the_call_a_moment(
    hass, entry, pipeline, recogniser, open_dialog, calls, cancelled
):
    dialog = await open_dialog(pipeline, voice=recogniser.voice)
    await dialog.type("kitchen light off")
    turn = await dialog.start("do it", play=0)
    await permit_issued(entry)
    await dialog.release()
    await until(lambda: turn.transcript)
    assert not calls
    if cancelled:
        await hass.services.async_call("second_thought", "cancel", blocking=True)
    await turn
    assert sent(calls) == ([] if cancelled else KITCHEN_OFF)


@pytest.mark.skipif(not voice_app.IS_AVAILABLE, reason="This Home Assistant has no voice support")
@pytest.mark.parametrize("microphone", ["satellite", "browser"])
async def test_a_stream_that_voice_support_ends_is_no_push_to_talk(
    hass, asked, pipeline, recogniser, open_dialog, calls, microphone
):
    talker = asked
    if microphone == "browser":
        talker = await open_dialog(pipeline, voice=recogniser.voice)
        await talker.type("kitchen light off")
    async with voice_app.VoiceApp(pause=0.4) as app:
        await app.add_to(hass)
        turn = await talker.say("do it", 0.7, "wait", play=0)
    assert len(app.runs) == 1
    assert turn.reply.startswith("The microphone closed")
    assert not calls


async def test_closing_the_dialog_revokes(entry, pipeline, recogniser, open_dialog, calls):
    dialog = await open_dialog(pipeline, voice=recogniser.voice)
    await dialog.type("kitchen light off")
    await dialog.start("do it")
    await permit_issued(entry)
    await dialog.disconnect()
    await until(lambda: not entry.runtime_data.activity.open)
    assert not calls


@pytest.mark.parametrize("what", ["pause", "listener", "cancel", "reload"])
async def test_the_owner_can_stop_it_in_the_window(hass, entry, asked, calls, what):
    runtime = entry.runtime_data
    turn = await asked.start("do it", play=0)
    await permit_issued(entry)
    if what == "cancel":
        await hass.services.async_call("second_thought", "cancel", blocking=True)
    elif what == "reload":
        await hass.config_entries.async_reload(entry.entry_id)
    else:
        await runtime.async_set_switch(Switch(what), what == "pause")
    await turn
    assert not runtime.activity.open
    assert not calls
