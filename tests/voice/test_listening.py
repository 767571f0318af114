"""When a turn ends, what working ahead costs, and what happens when a part fails."""

import aiohttp
from homeassistant.helpers import entity_registry as er
import pytest

from custom_components.second_thought.listening import listener, microphone
from custom_components.second_thought.listening.pacing import Pacing
from custom_components.second_thought.storage.preferences import Switch
from rig.agent import entity_id
from rig.audio import speech
from rig.calls import sent
from rig.instance import base_url
from rig.loopback import until
from rig.pipelines import add_pipeline
from rig.users import access_token

VAGUE = "it is far too gloomy for cooking"
LIGHT_ON = {"action": "set_light_power", "args": {"room": "Kitchen", "power": "on"}}


def offered(entry):
    """Return the entities of each plan that was proposed."""
    activity = entry.runtime_data.activity
    return [sorted(each.plan.entity_ids) for each in (*activity.recent, *activity.open)]


@pytest.mark.parametrize(
    ("language", "first", "pause", "rest", "lights"),
    [
        ("en", "turn off the", 1.0, "hall light", 1),
        ("ja", "廊下の", 1.0, "電気を消して", 1),
        ("en", "all the lights off", 0.9, "except the hall", 5),
        ("en", "turn off the lights", 0.6, "in the hall", 1),
    ],
)
async def test_a_pause_does_not_cut_a_request_off(
    entry, satellite, model, first, pause, rest, lights
):
    await satellite.say(first, pause, rest, play=0)
    [entities] = offered(entry)
    assert len(entities) == lights
    assert ("light.hall" in entities) is (lights == 1)
    assert not model.requests


async def test_what_acts_at_once_is_given_full_patience(satellite):
    turn = await satellite.say("set a timer for five minutes", 0.9, "no wait", play=0)
    assert turn.transcript.endswith("no wait")
    assert not satellite.timer_events


async def test_a_relaxed_satellite_waits_even_after_a_complete_request(entry, satellite):
    await satellite.set_vad_sensitivity("relaxed")
    await satellite.say("turn off the hall light", 1.0, "and the kitchen light", play=0)
    assert offered(entry) == [["light.hall", "light.kitchen"]]


@pytest.mark.parametrize("options", [{"patience": 2}])
async def test_patience_is_an_option(entry, satellite):
    await satellite.say("turn off the", 1.8, "hall light", play=0)
    assert offered(entry) == [["light.hall"]]


async def test_the_model_works_while_the_microphone_is_open_and_is_asked_once(
    satellite, model, calls
):
    model.script(LIGHT_ON)
    turn = await satellite.say(VAGUE, play=0.6)
    [request] = model.generations
    assert request.at < turn.transcript_at
    await satellite.say("do it", play=0)
    assert sent(calls) == [("light.turn_on", ["light.kitchen"])]


@pytest.mark.parametrize("has_words", [True, False])
async def test_speech_while_the_model_works_drops_its_result(
    entry, satellite, model, mumble, has_words
):
    model.default = LIGHT_ON
    model.gate.clear()
    turn = await satellite.start(VAGUE, play=0)
    await until(lambda: model.generations)
    await satellite.interject("never mind" if has_words else mumble)
    await until(lambda: model.generations[0].abandoned)
    model.gate.set()
    assert (await turn).reply
    assert not offered(entry)


async def test_an_utterance_costs_two_model_calls_at_most(satellite, model):
    model.default, model.delay = LIGHT_ON, 1
    parts = ("it is gloomy", 0.6, "and I am cooking", 0.6, "a big meal", 1.5, "for everyone")
    await satellite.say(*parts, play=0)
    assert len(model.generations) == 2


async def test_the_engine_gets_audio_as_it_arrives(satellite, recogniser):
    turn = await satellite.say("turn off the hall light", play=0)
    assert recogniser.jobs[0].chunk_times[0] < turn.speech_end - 0.5


@pytest.mark.parametrize(("pauses", "jobs_at_most"), [((0.4, 0.6), 1), ((0.95, 0.95), 2)])
async def test_a_slow_engine_is_given_few_jobs_and_cuts_nobody_off(
    entry, satellite, recogniser, pauses, jobs_at_most
):
    for _ in range(3):
        entry.runtime_data.preferences.note_recognition(recogniser.entity_id, 5)
    await satellite.say("turn off", pauses[0], "the", pauses[1], "hall light", lead=0.8, play=0)
    assert len(recogniser.jobs) <= jobs_at_most
    assert offered(entry) == [["light.hall"]]


async def test_speech_for_another_agent_reaches_no_model(
    hass, entry, add_satellite, recogniser, synthesiser, model, calls
):
    ours = entity_id(hass, entry, "listener")
    pipeline = await add_pipeline(hass, "Other", stt=ours, tts=synthesiser.entity_id)
    satellite = await add_satellite("Kitchen", pipeline)
    assert (await satellite.say(VAGUE, play=0)).transcript == VAGUE

    content = "format=wav; codec=pcm; sample_rate=16000; bit_rate=16; channel=1; language=en"
    headers = {"Authorization": f"Bearer {await access_token(hass)}", "X-Speech-Content": content}
    audio = await recogniser.voice(VAGUE)
    url = f"{base_url(hass)}/api/stt/{ours}"
    async with aiohttp.request("POST", url, data=audio, headers=headers) as response:
        assert (await response.json())["text"] == VAGUE
    assert not model.requests


async def test_silence_and_endless_speech_end(satellite, model, monkeypatch):
    monkeypatch.setattr(listener, "MAX_SILENCE", 1)
    monkeypatch.setattr(microphone, "MAX_SPEECH", 2)
    assert (await satellite.say()).error == "stt-no-text-recognized"
    satellite.background = speech("on and on and on and on")
    assert "too long" in (await satellite.say(play=0)).reply
    assert not model.requests


async def test_switched_off_the_listener_takes_no_audio(entry, satellite, recogniser):
    await entry.runtime_data.async_set_switch(Switch.LISTENER, False)
    assert (await satellite.say("hall light off", play=0)).reply
    assert not recogniser.jobs


@pytest.mark.parametrize("fault", ["fail", "hang", "disconnect", "gone"])
async def test_a_failing_recogniser_ends_the_proposal_and_says_why(
    hass, entry, satellite, recogniser, calls, monkeypatch, fault
):
    monkeypatch.setattr(Pacing, "recognition_deadline", 1)
    await entry.runtime_data.async_set_switch(Switch.QUIET, True)
    await satellite.say("hall light off", play=0.7)
    engine = er.async_get(hass).async_get(recogniser.entity_id).config_entry_id
    if fault == "gone":
        await hass.config_entries.async_unload(engine)
    else:
        recogniser.fault = fault
    assert "recognition" in (await satellite.say("do it", play=0)).reply
    recogniser.fault = None
    await hass.config_entries.async_reload(engine)
    assert (await satellite.say("do it", play=0)).transcript == "do it"
    assert not calls


@pytest.mark.parametrize("fault", ["hang", "disconnect"])
async def test_the_turn_after_a_failing_synthesiser_works(
    entry, satellite, synthesiser, calls, fault
):
    await entry.runtime_data.async_set_switch(Switch.QUIET, True)
    synthesiser.fault = fault
    await satellite.start("hall light off")
    await until(lambda: synthesiser.texts)
    synthesiser.fault = None
    await satellite.say("do it", play=0.7)
    assert not calls
    await satellite.say("kitchen light off", play=0.7)
    await satellite.say("do it", play=0)
    assert sent(calls) == [("light.turn_off", ["light.kitchen"])]
