"""The ready-made pipelines, from set-up to removal."""

from dataclasses import replace

from homeassistant.components.assist_pipeline import (
    async_get_pipeline,
    async_get_pipelines,
    async_setup_pipeline_store,
    async_update_pipeline,
)
from homeassistant.config_entries import ConfigEntryDisabler
from homeassistant.helpers import entity_registry as er
import pytest

from custom_components.second_thought.assist.pipeline_selects import async_select
from rig.agent import add_agent, entity_id, pipeline_of
from rig.esphome_satellite import EsphomeSatellite
from rig.loopback import until
from rig.pipelines import add_pipeline
from rig.recogniser import Recogniser
from rig.synthesiser import Synthesiser
from rig.wyoming_satellite import WyomingSatellite


def names(hass):
    return [pipeline.name for pipeline in async_get_pipelines(hass)]


def chosen(satellite):
    return satellite.hass.states.get(satellite.registered("select", "pipeline").entity_id).state


@pytest.fixture
async def store(hass):
    return (await async_setup_pipeline_store(hass)).pipeline_store


@pytest.fixture
async def former(hass, recogniser, synthesiser):
    engines = {"stt": recogniser.entity_id, "tts": synthesiser.entity_id}
    return await add_pipeline(hass, "Former", language="ja", tts_voice="installed", **engines)


@pytest.mark.parametrize(("language", "order"), [("en", ["en", "ja"]), ("ja", ["ja", "en"])])
async def test_one_for_each_language(hass, recogniser, synthesiser, entry, order):
    preferred, *ours = async_get_pipelines(hass)
    assert async_get_pipeline(hass) == preferred
    assert [pipeline.language for pipeline in ours] == order
    for pipeline in ours:
        assert pipeline.conversation_engine == entity_id(hass, entry, "agent")
        assert pipeline.stt_engine == entity_id(hass, entry, "listener")
        assert pipeline.tts_engine == synthesiser.entity_id
        assert not pipeline.prefer_local_intents


async def test_none_for_a_language_that_cannot_be_spoken(hass, recogniser):
    async with Synthesiser(languages=("en",)) as synthesiser:
        await synthesiser.add_to(hass)
        await add_agent(hass)
    assert names(hass) == ["Home Assistant", "Second Thought"]


async def test_chat_works_without_speech_engines(hass, entry, calls, open_dialog, moves):
    dialog = await open_dialog(pipeline_of(hass, entry))
    await dialog.type("Turn off the kitchen light")
    assert not calls
    assert moves.latest == [("awaiting_confirmation", None)]
    await dialog.type("Do it")
    assert len(calls) == 1


async def test_the_voice_and_wake_word_in_use_are_copied(hass, former):
    wake_word = {"wake_word_entity": "wake_word.open", "wake_word_id": "hey_jarvis"}
    await async_update_pipeline(hass, former, **wake_word)
    ours = pipeline_of(hass, await add_agent(hass), "ja")
    assert (ours.tts_voice, ours.wake_word_id) == ("installed", "hey_jarvis")


async def test_they_are_made_once(hass, recogniser, synthesiser, entry, store):
    await store.async_delete_item(pipeline_of(hass, entry, "ja").id)
    await async_update_pipeline(hass, pipeline_of(hass, entry), name="Mine", stt_engine=None)
    await hass.config_entries.async_reload(entry.entry_id)
    assert names(hass) == ["Home Assistant", "Mine"]
    assert pipeline_of(hass, entry).stt_engine is None


async def test_they_follow_new_entity_ids(hass, recogniser, synthesiser, entry):
    for old, new in (
        (entity_id(hass, entry, "agent"), "conversation.butler"),
        (entity_id(hass, entry, "listener"), "stt.ears"),
        (recogniser.entity_id, "stt.whisper"),
    ):
        er.async_get(hass).async_update_entity(old, new_entity_id=new)
        await hass.async_block_till_done()
    ours = pipeline_of(hass, entry)
    assert (ours.conversation_engine, ours.stt_engine) == ("conversation.butler", "stt.ears")
    assert entry.options["stt_engine"] == "stt.whisper"
    assert hass.states.get("stt.ears").state != "unavailable"


@pytest.mark.parametrize("kind", [WyomingSatellite, EsphomeSatellite])
async def test_a_satellite_moves_in_its_language_and_back(
    hass, add_satellite, former, submit_options, kind
):
    satellite = await add_satellite("Kitchen", former, kind=kind)
    entry = await add_agent(hass)
    await submit_options(entry, "satellites", satellites=[satellite.entity_id])
    assert chosen(satellite) == pipeline_of(hass, entry, "ja").name
    await submit_options(entry, "satellites", satellites=[])
    assert chosen(satellite) == "Former"
    await submit_options(entry, "satellites", satellites=[satellite.entity_id])
    await hass.config_entries.async_remove(entry.entry_id)
    assert chosen(satellite) == "Former"
    assert names(hass) == ["Home Assistant", "Former"]


async def test_a_satellite_is_not_moved_to_where_it_would_be_deaf(
    hass, add_satellite, submit_options
):
    satellite, entry = await add_satellite("Kitchen"), await add_agent(hass)
    await satellite.select_pipeline(pipeline_of(hass, entry))
    form = await submit_options(entry, "satellites", satellites=[])
    assert form["errors"] == {"base": "not_moved"}
    await satellite.select_pipeline("preferred")
    for language in ("en", "ja"):
        await async_update_pipeline(hass, pipeline_of(hass, entry, language), tts_engine=None)
    form = await submit_options(entry, "satellites", satellites=[satellite.entity_id])
    assert form["errors"] == {"base": "no_voice"}


async def test_removal_leaves_a_working_satellite(hass, add_satellite, calls):
    entry = await add_agent(hass)
    satellite = await add_satellite("Kitchen", pipeline_of(hass, entry))
    await hass.config_entries.async_remove(entry.entry_id)
    assert names(hass) == ["Home Assistant", chosen(satellite)]
    await satellite.say("Turn off the kitchen light")
    assert [call.name for call in calls if call.domain == "light"] == ["light.turn_off"]


async def test_an_offline_satellite_moves_and_comes_back_on_removal(
    hass, add_satellite, former, submit_options
):
    satellite = await add_satellite("Kitchen", former, kind=EsphomeSatellite)
    entry = await add_agent(hass)
    await satellite.__aexit__()
    await until(lambda: satellite.state == "unavailable")
    await submit_options(entry, "satellites", satellites=[satellite.entity_id])
    assert chosen(satellite) == pipeline_of(hass, entry, "ja").name
    await hass.config_entries.async_remove(entry.entry_id)
    assert chosen(satellite) == "Former"


async def test_removal_keeps_the_preferred_and_the_owners_own(hass, recogniser, entry, store):
    ours = pipeline_of(hass, entry)
    store.async_set_preferred_item(ours.id)
    own = await add_pipeline(hass, "Own", agent=ours.conversation_engine, stt=ours.stt_engine)
    await hass.config_entries.async_remove(entry.entry_id)
    assert names(hass) == ["Home Assistant", "Home Assistant 2", "Own"]
    for pipeline in (async_get_pipeline(hass), async_get_pipeline(hass, own.id)):
        assert pipeline.conversation_engine == "conversation.home_assistant"
        assert pipeline.stt_engine == recogniser.entity_id


async def test_a_satellite_that_cannot_be_moved_is_logged_and_left(
    hass, entry, add_satellite, caplog
):
    select = (await add_satellite("Kitchen")).registered("select", "pipeline")
    await async_select(hass, select, replace(pipeline_of(hass, entry), name="Deleted just now"))
    assert f"Could not change the pipeline of {select.entity_id}" in caplog.text
    assert hass.states.is_state(select.entity_id, "preferred")


@pytest.mark.parametrize("is_running", [True, False])
async def test_they_follow_ids_that_change_together(
    hass, recogniser, synthesiser, entry, is_running
):
    registry, entries = er.async_get(hass), hass.config_entries
    if not is_running:
        await entries.async_set_disabled_by(entry.entry_id, ConfigEntryDisabler.USER)
    for room in ("hall", "den"):
        for key in ("listener", "agent"):
            old = entity_id(hass, entry, key)
            registry.async_update_entity(old, new_entity_id=f"{old.split('.')[0]}.{room}")
    await entries.async_set_disabled_by(entry.entry_id, None)
    await hass.async_block_till_done()
    engines = [(each.conversation_engine, each.stt_engine) for each in async_get_pipelines(hass)]
    assert engines[1:] == [("conversation.den", "stt.den")] * 2
    await entries.async_remove(entry.entry_id)
    assert names(hass) == ["Home Assistant"]


async def test_one_that_points_at_a_missing_agent_is_mended(hass, recogniser, synthesiser, entry):
    japanese = pipeline_of(hass, entry, "ja")
    await async_update_pipeline(hass, japanese, conversation_engine="conversation.former_id")
    await hass.config_entries.async_reload(entry.entry_id)
    await hass.async_block_till_done()
    assert async_get_pipeline(hass, japanese.id) == japanese
    await async_update_pipeline(hass, japanese, conversation_engine="conversation.former_id")
    await hass.config_entries.async_remove(entry.entry_id)
    assert names(hass) == ["Home Assistant"]


async def test_removal_keeps_the_owners_name(hass, entry, store):
    ours = pipeline_of(hass, entry)
    store.async_set_preferred_item(ours.id)
    await async_update_pipeline(hass, ours, name="Second Thought (upstairs)")
    await hass.config_entries.async_remove(entry.entry_id)
    assert names(hass) == ["Home Assistant", "Second Thought (upstairs)"]


async def test_set_up_takes_an_engine_that_knows_the_language(hass, synthesiser):
    async with Recogniser(name="A", languages=("fr",)) as french, Recogniser(name="B") as other:
        await french.add_to(hass)
        await other.add_to(hass)
        assert (await add_agent(hass)).options["stt_engine"] == other.entity_id
