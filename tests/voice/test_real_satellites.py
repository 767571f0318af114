"""What only real sockets, Home Assistant's own satellite entities and real time can show.

To save waiting, several satellites talk at once. Each asks for another kind of device, by which
the proposal events tell them apart.
"""

import asyncio
from contextlib import AsyncExitStack
import json
from pathlib import Path

import aiohttp
from homeassistant.core import callback
from homeassistant.helpers.event import async_track_state_change_event
import pytest

from rig import voice_app
from rig.agent import DOMAIN, add_agent, entity_id, pipeline_of, set_switch
from rig.calls import record_calls, sent
from rig.esphome_satellite import EsphomeSatellite
from rig.instance import base_url
from rig.loopback import until
from rig.pipelines import add_pipeline
from rig.synthesiser import Synthesiser
from rig.users import access_token
from rig.wyoming_satellite import WyomingSatellite

REQUESTS = {
    "light": "hall light off",
    "fan": "bedroom fan on",
    "switch": "coffee maker on",
    "cover": "close curtains",
    "media_player": "TV off",
    "vacuum": "start the vacuum",
}
HALL_OFF = ("light.turn_off", ["light.hall"])
FAN_ON = ("fan.turn_on", ["fan.bedroom"])
DONE, UNHEARD = ("done", None), ("dropped", "unheard")
# The share of a read-back that is enough to have heard it.
MOST = 0.7


@pytest.fixture
async def entry(hass, home, model, recogniser, synthesiser, options):
    """An agent with short read-backs, whose listener has learnt that the engine is quick."""
    entry = await add_agent(hass, model, **options)
    await hass.config_entries.async_unload(entry.entry_id)
    path = Path(hass.config.path(".storage", f"{DOMAIN}.{entry.entry_id}.preferences"))
    stored = json.loads(await asyncio.to_thread(path.read_text))
    stored["data"]["recognisers"] = {recogniser.entity_id: [recogniser.delay] * 3}
    await asyncio.to_thread(path.write_text, json.dumps(stored))
    await hass.config_entries.async_setup(entry.entry_id)
    await set_switch(hass, entry, "quiet", True)
    return entry


@pytest.fixture
def pipeline(hass, entry):
    return pipeline_of(hass, entry)


@pytest.fixture
def calls(hass, entry):
    return record_calls(hass, ignore=(DOMAIN, "conversation"))


@pytest.fixture
async def latest(hass, entry):
    """The state and reason of the latest proposal, by its kind of device."""
    latest = {}

    @callback
    def note(event):
        if (state := event.data["new_state"]) and "kind" in (moved := state.attributes):
            latest[moved["kind"]] = moved["event_type"], moved["reason"]

    async_track_state_change_event(hass, entity_id(hass, entry, "proposal"), note)
    return latest


@pytest.fixture
def at_once(add_satellite, pipeline):
    """Run scripts side by side. Each is given a new satellite, and a kind of device."""

    async def run(*parts):
        scripts = []
        for device, (kind, script) in zip(REQUESTS, parts, strict=False):
            satellite = await add_satellite("Kitchen", pipeline, kind=kind, name=f"Booth {device}")
            scripts.append((script, satellite, device))
        await asyncio.gather(*(script(*given) for script, *given in scripts))

    return run


def on_both_kinds(*scripts):
    return [(kind, script) for script in scripts for kind in (WyomingSatellite, EsphomeSatellite)]


async def test_a_confirmed_change_is_sent_once(at_once, calls, latest, model):
    async def confirm(satellite, device):
        await satellite.say(REQUESTS[device], play=MOST)
        assert device not in [call.domain for call in calls]
        answer = await satellite.say("do it", lead=0.3, play=0)
        assert answer.is_follow_up is isinstance(satellite, EsphomeSatellite)
        [call] = (call for call in calls if call.domain == device)
        assert call.at - answer.speech_end > 0.9

    await at_once(*on_both_kinds(confirm))
    assert (sorted(sent(calls)), latest) == ([FAN_ON, HALL_OFF], {"light": DONE, "fan": DONE})
    assert not model.requests


@pytest.mark.parametrize("options", [{"quick_kinds": ["light", "fan"]}])
async def test_a_quick_change_is_sent_after_its_window(at_once, calls, latest):
    async def ask(satellite, device):
        turn = await satellite.say(REQUESTS[device], lead=0.3, play=0)
        [call] = (call for call in calls if call.domain == device)
        assert call.at - turn.speech_end > 0.55

    await at_once(*on_both_kinds(ask))
    assert (sorted(sent(calls)), latest) == ([FAN_ON, HALL_OFF], {"light": DONE, "fan": DONE})


async def test_a_wait_a_mute_or_a_lost_connection_in_the_window_revokes(at_once, calls, latest):
    async def say_wait(satellite, device):
        await satellite.say(REQUESTS[device], play=MOST)
        assert (await satellite.say("do it", 0.5, "wait", lead=0.3, play=0)).reply
        assert latest[device] == ("revoked", "cancel_phrase")

    def go_deaf(how, *reasons):
        async def script(satellite, device):
            await satellite.say(REQUESTS[device], play=MOST)
            await satellite.start("do it", lead=0.3, play=0)
            await until(lambda: latest[device][0] == "permitted")
            await how(satellite)
            await until(lambda: latest[device][0] != "permitted")
            assert latest[device] in [("revoked", reason) for reason in reasons]

        return script

    async def disconnect(satellite):
        satellite.disconnect()

    muted = go_deaf(lambda satellite: satellite.mute(), "satellite_deaf")
    # Home Assistant cancels the run and marks the satellite unavailable, in either order.
    lost = go_deaf(disconnect, "garbled", "satellite_deaf")
    await at_once(*on_both_kinds(say_wait, muted, lost))
    assert (calls, len(latest)) == ([], 6)


async def test_a_read_back_that_was_cut_short_is_not_confirmed(hass, entry, at_once, calls, latest):
    # Long read-backs, so that even a busy machine cuts them before the middle.
    await set_switch(hass, entry, "quiet", False)

    async def cut_short(satellite, device):
        await satellite.say(REQUESTS[device], play=0)
        assert (await satellite.say("do it", play=0)).transcript == "do it"

    def interrupt(*, with_stop_word):
        async def script(satellite, device):
            turn = await satellite.start(REQUESTS[device])
            await until(lambda: turn.first_audio_at)
            if with_stop_word:
                satellite.stop_word()
            assert (await satellite.say("do it", play=0)).transcript == "do it"

        return EsphomeSatellite, script

    await at_once(
        *on_both_kinds(cut_short), interrupt(with_stop_word=True), interrupt(with_stop_word=False)
    )
    assert (calls, list(latest.values())) == ([], [UNHEARD] * 4)


async def test_a_read_back_that_could_not_be_spoken_is_not_confirmed(
    hass, entry, at_once, calls, latest
):
    ours = {"agent": entity_id(hass, entry, "agent"), "stt": entity_id(hass, entry, "listener")}

    async def suffer(kind, fault, *, asks_again=False):
        name = f"{kind.__name__} {fault}"
        voice = await stack.enter_async_context(Synthesiser(name=name))
        pipeline = await add_pipeline(hass, name, tts=await voice.add_to(hass), **ours)

        async def script(satellite, device):
            await satellite.select_pipeline(pipeline)
            voice.fault = fault
            turn = await satellite.start(REQUESTS[device])
            await until(lambda: voice.texts)
            if fault == "fail":
                await turn
            voice.fault = None
            assert (await satellite.say("do it", play=0)).transcript == "do it"
            assert latest[device] == UNHEARD
            assert device not in [call.domain for call in calls]
            if asks_again:
                await satellite.say(REQUESTS[device], play=MOST)
                await satellite.say("do it", lead=0.3, play=0)

        return kind, script

    async with AsyncExitStack() as stack:
        await at_once(
            await suffer(WyomingSatellite, "hang", asks_again=True),
            await suffer(WyomingSatellite, "disconnect", asks_again=True),
            await suffer(WyomingSatellite, "fail"),
            await suffer(EsphomeSatellite, "fail"),
        )
    assert sorted(sent(calls)) == [FAN_ON, HALL_OFF]


async def test_the_timer_of_the_last_reply_does_not_cut_a_read_back_short(
    hass, entry, add_satellite, pipeline, calls, latest
):
    await set_switch(hass, entry, "quiet", False)
    satellite = await add_satellite("Kitchen", pipeline)
    # Home Assistant's timer goes off 2 s after the end of the audio, however little was played.
    await satellite.say("thanks", play=0)
    read_back = await satellite.start(REQUESTS["light"], play=MOST)
    await until(lambda: read_back.first_audio_at)
    await until(lambda: satellite.state == "idle")
    assert latest == {"light": ("reading_back", None)}
    await read_back
    await satellite.say("do it", lead=0.3, play=0)
    assert (sent(calls), latest) == ([HALL_OFF], {"light": DONE})


async def test_the_listener_follows_a_satellites_setting_and_works_ahead(at_once, model):
    async def relaxed(satellite, _device):
        await satellite.set_vad_sensitivity("relaxed")
        turn = await satellite.say("hall light off", 0.9, "and the TV", play=0)
        assert turn.transcript == "hall light off and the TV"

    async def vague(satellite, _device):
        model.script({"action": "set_light_power", "args": {"room": "Kitchen", "power": "on"}})
        turn = await satellite.say("it is too gloomy", play=0)
        [request] = model.generations
        assert request.at < turn.transcript_at

    await at_once(*on_both_kinds(relaxed), (WyomingSatellite, vague))


async def test_in_the_browser(pipeline, recogniser, open_dialog, calls, latest):
    async def open_and_ask(device):
        dialog = await open_dialog(pipeline, voice=recogniser.voice)
        assert (await dialog.type(REQUESTS[device])).continue_conversation
        return dialog

    async def confirm(device):
        await (await open_and_ask(device)).say("do it", lead=0.3, play=0)

    async def say_wait(device):
        await (await open_and_ask(device)).say("do it", 0.4, "wait", lead=0.3, play=0)

    def once_permitted(act):
        async def script(device):
            dialog = await open_and_ask(device)
            await dialog.start("do it", lead=0.3, play=0)
            await until(lambda: latest[device][0] == "permitted")
            await act(dialog)
            await until(lambda: latest[device][0] not in ("permitted", "sent"))

        return script

    await asyncio.gather(
        confirm("light"),
        once_permitted(lambda dialog: dialog.release())("fan"),
        say_wait("switch"),
        once_permitted(lambda dialog: dialog.disconnect())("cover"),
    )
    assert sorted(sent(calls)) == [FAN_ON, HALL_OFF]
    assert latest == {
        "light": DONE,
        "fan": DONE,
        "switch": ("revoked", "cancel_phrase"),
        "cover": ("revoked", "garbled"),
    }


@pytest.mark.skipif(not voice_app.IS_AVAILABLE, reason="This Home Assistant has no voice support")
async def test_a_stream_that_voice_support_ends_is_no_push_to_talk(
    hass, add_satellite, pipeline, recogniser, open_dialog, calls, moves
):
    satellite = await add_satellite("Kitchen", pipeline)
    dialog = await open_dialog(pipeline, voice=recogniser.voice)
    await satellite.say(REQUESTS["light"], play=MOST)
    await dialog.type(REQUESTS["fan"])
    async with voice_app.VoiceApp(pause=0.4) as app:
        await app.add_to(hass)
        turns = await asyncio.gather(
            *(each.say("do it", 0.7, "wait", lead=0.3, play=0) for each in (satellite, dialog))
        )
    assert len(app.runs) == 2
    assert all(turn.reply.startswith("The microphone closed") for turn in turns)
    assert (calls, moves.latest[:2]) == ([], [("revoked", "cut_off")] * 2)


async def test_a_failing_wyoming_recogniser_ends_the_proposal(
    pipeline, recogniser, open_dialog, calls, moves
):
    dialog = await open_dialog(pipeline, voice=recogniser.voice)
    for recogniser.fault in ("fail", "disconnect"):
        await dialog.type(REQUESTS["light"])
        assert "recognition" in (await dialog.say("do it", play=0)).reply
    assert (calls, moves.latest) == ([], [("dropped", "garbled")] * 2)


async def test_speech_through_the_http_api_reaches_no_model(hass, entry, recogniser, model):
    content = "format=wav; codec=pcm; sample_rate=16000; bit_rate=16; channel=1; language=en"
    headers = {"Authorization": f"Bearer {await access_token(hass)}", "X-Speech-Content": content}
    audio = await recogniser.voice("it is too gloomy")
    url = f"{base_url(hass)}/api/stt/{entity_id(hass, entry, 'listener')}"
    async with aiohttp.request("POST", url, data=audio, headers=headers) as response:
        assert (await response.json())["text"] == "it is too gloomy"
    assert not model.requests
