"""The main job by voice, through each kind of microphone."""

import pytest

from rig.agent import entity_id, set_options
from rig.calls import sent
from rig.esphome_satellite import EsphomeSatellite
from rig.loopback import until
from rig.pipelines import add_pipeline
from rig.wyoming_satellite import WyomingSatellite

REQUEST = "lights off"
KITCHEN_OFF = [("light.turn_off", ["light.kitchen"])]
both_kinds = pytest.mark.parametrize("kind", [WyomingSatellite, EsphomeSatellite])


@both_kinds
@pytest.mark.parametrize(
    ("language", "request_", "confirmation"),
    [("en", REQUEST, "do it"), ("ja", "電気を消して", "実行して")],
)
async def test_the_light_changes_once(satellite, calls, model, kind, request_, confirmation):
    await satellite.say(request_, play=0.6)
    assert not calls
    answer = await satellite.say(confirmation, play=0)
    assert answer.is_follow_up is (kind is EsphomeSatellite)
    assert sent(calls) == KITCHEN_OFF
    assert calls[0].at - answer.speech_end > 0.9
    assert not model.requests


async def test_in_the_browser(pipeline, recogniser, open_dialog, calls):
    dialog = await open_dialog(pipeline, voice=recogniser.voice)
    assert (await dialog.say("turn off the kitchen light", play=0)).continue_conversation
    await dialog.say("do it", 0.4, "wait", play=0)
    await dialog.type("do it")
    assert not calls
    await dialog.type("turn off the kitchen light")
    await dialog.say("yes", 0.5, "do it", 0.4, "please", play=0)
    assert sent(calls) == KITCHEN_OFF


async def test_another_satellite_confirms_nothing(satellite, add_satellite, pipeline, calls):
    other = await add_satellite("Kitchen", pipeline, name="Other")
    await satellite.say(REQUEST, play=0.6)
    await other.say("do it", play=0)
    assert not calls
    await satellite.say("do it", play=0)
    assert sent(calls) == KITCHEN_OFF


async def test_a_satellite_can_be_kept_to_its_room(hass, entry, satellite, calls):
    await set_options(hass, entry, own_room_only=[satellite.entity_id])
    await satellite.say("turn off the hall light", play=0.6)
    await satellite.say("do it", play=0)
    assert not calls


@both_kinds
async def test_a_read_back_that_was_cut_short_is_not_confirmed(satellite, calls):
    await satellite.say(REQUEST, play=0.1)
    await satellite.say("do it", play=0)
    assert not calls


@pytest.mark.parametrize("kind", [EsphomeSatellite])
@pytest.mark.parametrize("word", ["wake", "stop"])
async def test_a_wake_word_or_stop_word_interrupts_the_read_back(satellite, calls, word):
    turn = await satellite.start(REQUEST)
    await until(lambda: turn.first_audio_at)
    if word == "stop":
        satellite.stop_word()
    await satellite.say("do it", play=0)
    assert not calls


async def test_the_timer_of_the_last_reply_does_not_cut_a_read_back_short(satellite, calls):
    await satellite.say("no")
    await satellite.say(REQUEST, lead=0, play=0.6)
    await satellite.say("do it", play=0)
    assert sent(calls) == KITCHEN_OFF


@both_kinds
async def test_a_read_back_that_could_not_be_spoken_is_not_confirmed(satellite, synthesiser, calls):
    synthesiser.fault = "fail"
    await satellite.say(REQUEST)
    synthesiser.fault = None
    await satellite.say("do it", play=0)
    assert not calls


async def test_a_garbled_answer_ends_the_proposal(satellite, calls, mumble):
    await satellite.say(REQUEST, play=0.6)
    assert (await satellite.say(mumble, play=0)).reply
    await satellite.say("do it", play=0)
    assert not calls


async def test_a_mumble_before_the_phrase_is_not_overlooked(satellite, calls, mumble):
    await satellite.say(REQUEST, play=0.6)
    await satellite.say(mumble, 0.6, "do it", play=0)
    assert not calls


@pytest.mark.parametrize("options", [{"lease": 5}])
async def test_the_lease_ends_at_the_start_of_the_answer(satellite, calls, advance):
    await satellite.say(REQUEST, play=0.6)
    turn = await satellite.start("do it", lead=1, play=0)
    await until(lambda: satellite.state == "listening")
    advance(5)
    await turn
    assert not calls

    await satellite.say(REQUEST, play=0.6)
    advance(3.5)
    turn = await satellite.start("yes, go ahead please", play=0)
    await until(lambda: satellite.turn.spoken and satellite._sent_seconds > 0.8)
    advance(2)
    await turn
    assert sent(calls) == KITCHEN_OFF


@pytest.fixture
async def stock_satellite(hass, entry, add_satellite, recogniser, synthesiser, kind):
    """A satellite whose pipeline has our agent but not the listener."""
    agent = entity_id(hass, entry, "agent")
    pipeline = await add_pipeline(
        hass, "Stock", agent=agent, stt=recogniser.entity_id, tts=synthesiser.entity_id
    )
    return await add_satellite("Kitchen", pipeline, kind=kind)


async def test_without_the_listener_a_confirmation_still_works(stock_satellite, calls):
    await stock_satellite.say("turn off the lights", lead=0.8, play=0.6)
    await stock_satellite.say("yes, go ahead please", lead=0.8, play=0)
    assert sent(calls) == KITCHEN_OFF


async def test_without_the_listener_a_wordless_answer_ends_it(stock_satellite, calls, mumble):
    await stock_satellite.say("turn off the lights", lead=0.8, play=0.6)
    assert (await stock_satellite.say(mumble * 3, lead=0.8)).error
    await stock_satellite.say("yes, go ahead please", lead=0.8, play=0)
    assert not calls


@pytest.mark.parametrize("kind", [EsphomeSatellite])
async def test_without_the_listener_a_new_run_revokes(entry, stock_satellite, calls):
    await stock_satellite.say("turn off the lights", lead=0.8, play=0.6)
    await stock_satellite.start("yes, go ahead please", lead=0.8)
    await until(lambda: entry.runtime_data.ledger.records)
    await stock_satellite.say("what time is it", lead=0.8, play=0)
    assert not calls
