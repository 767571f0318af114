"""A satellite stays with the agent, or the owner is told that it has left."""

from functools import partial

from homeassistant.components.assist_pipeline import (
    async_get_pipeline,
    async_get_pipelines,
    async_setup_pipeline_store,
    async_update_pipeline,
)
from homeassistant.components.wyoming import data as wyoming_data
from homeassistant.config_entries import ConfigEntryDisabler
import pytest

from rig.agent import add_agent, entity_id, pipeline_of
from rig.esphome_satellite import EsphomeSatellite
from rig.instance import boot
from rig.loopback import until
from rig.pipelines import add_pipeline
from rig.repairs import open_issues, submit_repair
from rig.wyoming_satellite import WyomingSatellite

LEFT = "satellite_left"


def chosen(satellite, key="pipeline"):
    return satellite.hass.states.get(satellite.registered("select", key).entity_id).state


async def choose(satellite, option, key="pipeline"):
    data = {"entity_id": satellite.registered("select", key).entity_id, "option": option}
    await satellite.hass.services.async_call("select", "select_option", data, blocking=True)
    await satellite.hass.async_block_till_done()


async def change(hass, pipeline, **changes):
    await async_update_pipeline(hass, async_get_pipeline(hass, pipeline.id), **changes)
    await hass.async_block_till_done()


async def inspected(hass, entry):
    """Return the repairs after a fresh inspection."""
    await hass.config_entries.async_reload(entry.entry_id)
    await hass.async_block_till_done()
    return list(open_issues(hass))


@pytest.fixture
async def entry(hass, home, recogniser, synthesiser):
    return await add_agent(hass)


@pytest.fixture
async def store(hass):
    return (await async_setup_pipeline_store(hass)).pipeline_store


@pytest.fixture
def ours(hass, entry):
    return pipeline_of(hass, entry)


async def test_every_select_follows_a_rename(hass, entry, ours, add_satellite, calls, moves):
    wyoming = await add_satellite("Kitchen", ours)
    esphome = await add_satellite("Hall", ours, kind=EsphomeSatellite, name="Other")
    japanese = pipeline_of(hass, entry, "ja")
    await choose(esphome, japanese.name, "pipeline_2")
    for name in ("Butler", "Second Thought", "Jeeves"):
        await change(hass, ours, name=name)
        await change(hass, japanese, name=f"{name} 2")
        assert [chosen(wyoming), chosen(esphome)] == [name, name]
        assert chosen(esphome, "pipeline_2") == f"{name} 2"
    await wyoming.say("Turn off the kitchen light")
    assert moves.latest == [("awaiting_confirmation", None)]
    assert not [call for call in calls if call.domain == "light"]
    assert not await inspected(hass, entry)


async def test_a_rename_is_followed_after_an_absence(hass, entry, ours, add_satellite):
    satellite, entries = await add_satellite("Kitchen", ours), hass.config_entries
    for name, absent in (("Butler", satellite.entry), ("Jeeves", entry)):
        await hass.async_block_till_done()
        await entries.async_set_disabled_by(absent.entry_id, ConfigEntryDisabler.USER)
        former = async_get_pipeline(hass, ours.id).name
        await change(hass, ours, name=name)
        if absent is satellite.entry:
            await add_pipeline(hass, former)
        await entries.async_set_disabled_by(absent.entry_id, None)
        await hass.async_block_till_done()
        assert chosen(satellite) == name


async def test_a_crash_after_a_rename_and_a_restart_after_leaving(tmp_path, monkeypatch):
    # Home Assistant would wait eight seconds at each start for a satellite that is gone.
    impatient = partial(wyoming_data.load_wyoming_info, retry_wait=0)
    monkeypatch.setattr(wyoming_data, "load_wyoming_info", impatient)
    saved_states = tmp_path / ".storage" / "core.restore_state"
    async with WyomingSatellite() as satellite:
        async with boot(tmp_path) as hass:
            entry = await add_agent(hass)
            await satellite.add_to(hass, pipeline=pipeline_of(hass, entry))
        before_the_rename = saved_states.read_text()
        async with boot(tmp_path) as hass:
            await change(hass, pipeline_of(hass, entry), name="Butler")
        saved_states.write_text(before_the_rename)
        async with boot(tmp_path) as hass:
            await satellite.add_to(hass)
            assert chosen(satellite) == "Butler"
            await choose(satellite, "preferred")
        async with boot(tmp_path) as hass:
            await satellite.add_to(hass)
            assert chosen(satellite) == "preferred"
            assert LEFT in open_issues(hass)
    async with boot(tmp_path) as hass:
        assert (await submit_repair(hass, LEFT))["errors"] == {"base": "not_moved"}
        await submit_repair(hass, LEFT, remedy="accept")
    async with boot(tmp_path) as hass:
        assert LEFT not in open_issues(hass)


@pytest.mark.parametrize("route", ["deleted", "agent", "preferred", "select", "second select"])
async def test_leaving_is_reported_and_put_back(
    hass, entry, ours, store, add_satellite, repair, route
):
    satellite = await add_satellite("Kitchen", ours, kind=EsphomeSatellite)
    stock, key = async_get_pipeline(hass), "pipeline_2" if route == "second select" else "pipeline"
    await choose(satellite, ours.name, key)
    if route == "deleted":
        await store.async_delete_item(ours.id)
    elif route == "agent":
        await change(hass, ours, conversation_engine=stock.conversation_engine)
    elif route == "preferred":
        store.async_set_preferred_item(ours.id)
        await choose(satellite, "preferred")
        store.async_set_preferred_item(stock.id)
    else:
        await choose(satellite, stock.name, key)
    assert (await repair(LEFT))["type"] == "create_entry"
    [now] = [each for each in async_get_pipelines(hass) if each.name == chosen(satellite, key)]
    assert (now.conversation_engine, now.language) == (entity_id(hass, entry, "agent"), "en")
    assert not await inspected(hass, entry)


async def test_one_that_was_moved_away_is_not_pulled_back(
    hass, entry, ours, add_satellite, submit_options, repair
):
    satellite = await add_satellite("Kitchen", ours)
    await hass.async_block_till_done()
    await choose(satellite, "preferred")
    await change(hass, ours, name="Butler")
    assert chosen(satellite) == "preferred"
    await submit_options(entry, "satellites")
    assert await inspected(hass, entry) == [LEFT]
    await repair(LEFT, remedy="accept")
    assert chosen(satellite) == "preferred"
    assert not await inspected(hass, entry)


async def test_a_name_that_another_pipeline_has(hass, ours, add_satellite, repair, issues):
    satellite = await add_satellite("Kitchen", ours)
    await hass.async_block_till_done()
    await change(hass, ours, name="Home Assistant")
    assert (await repair(LEFT))["errors"] == {"base": "name_taken"}
    await change(hass, ours, name="Butler")
    assert chosen(satellite) == "Butler"
    await until(lambda: not issues())


async def test_no_repair_for_the_options_or_another_of_our_agents(
    hass, entry, model, recogniser, synthesiser, add_satellite, submit_options
):
    former = await add_pipeline(hass, "Former", stt=recogniser.entity_id, tts=synthesiser.entity_id)
    satellite, second = await add_satellite("Kitchen", former), await add_agent(hass, model)
    for each in (entry, second):
        await submit_options(each, "satellites", satellites=[satellite.entity_id])
    assert chosen(satellite) == pipeline_of(hass, second).name
    await submit_options(second, "satellites", satellites=[])
    await submit_options(entry, "satellites", satellites=[])
    assert chosen(satellite) == "Former"
    assert not await inspected(hass, entry)
    assert not await inspected(hass, second)
