"""Each repair appears, fixes its cause in one step, and clears itself."""

import asyncio
import json

from homeassistant.components.assist_pipeline import async_get_pipeline, async_update_pipeline
from homeassistant.components.homeassistant.exposed_entities import async_expose_entity
from homeassistant.components.repairs import repairs_flow_manager
from homeassistant.config_entries import ConfigEntryDisabler
from homeassistant.helpers import entity_registry as er, issue_registry as ir, storage
from homeassistant.util.file import WriteError
import pytest

from custom_components.second_thought.home import registry
from custom_components.second_thought.status import health
from rig.agent import DOMAIN, Chat, add_agent, entity_id, ledger_path, pipeline_of, set_options
from rig.home import area_id
from rig.instance import boot
from rig.loopback import until
from rig.pipelines import add_pipeline
from rig.recogniser import Recogniser
from rig.synthesiser import Synthesiser


async def remove(hass, engine_id):
    await hass.config_entries.async_remove(er.async_get(hass).async_get(engine_id).config_entry_id)


async def test_a_sound_home_has_none(recogniser, synthesiser, gemini_entry, issues):
    assert not issues()


async def test_prefer_local(hass, entry, calls, open_dialog, repair, issues, moves):
    await add_pipeline(hass, "Not ours", prefer_local=True)
    await async_update_pipeline(hass, pipeline_of(hass, entry), prefer_local_intents=True)
    await repair("prefer_local")
    assert not issues()
    await (await open_dialog(pipeline_of(hass, entry))).type("Turn off the kitchen light")
    assert not calls
    assert moves.latest == [("awaiting_confirmation", None)]


async def test_one_that_was_fixed_by_hand_clears_itself(hass, entry, open_repair, issues):
    await async_update_pipeline(hass, pipeline_of(hass, entry), prefer_local_intents=True)
    form = await open_repair("prefer_local")
    await async_update_pipeline(hass, pipeline_of(hass, entry), prefer_local_intents=False)
    await until(lambda: not issues())
    result = await repairs_flow_manager(hass).async_configure(form["flow_id"], {})
    assert result["reason"] == "outdated"


async def test_no_listener(hass, recogniser, synthesiser, entry, repair):
    engines = {"stt": recogniser.entity_id, "tts": synthesiser.entity_id}
    own = await add_pipeline(hass, "Own", agent=entity_id(hass, entry, "agent"), **engines)
    await repair("no_listener")
    assert async_get_pipeline(hass, own.id).stt_engine == entity_id(hass, entry, "listener")


async def test_speech_engines_come_and_go(hass, entry, repair, issues):
    async with Recogniser() as first, Recogniser(name="Second") as second, Synthesiser() as voice:
        await first.add_to(hass)
        await repair("engine_added")
        assert pipeline_of(hass, entry).stt_engine == entity_id(hass, entry, "listener")
        await voice.add_to(hass)
        await repair("no_voice")
        assert pipeline_of(hass, entry).tts_engine == voice.entity_id

        await second.add_to(hass)
        await remove(hass, first.entity_id)
        await repair("engine_removed")
        assert entry.options["stt_engine"] == second.entity_id
        await remove(hass, voice.entity_id)
        await until(lambda: "voice_removed" in issues())
        await remove(hass, second.entity_id)
        await repair("engine_removed")
    assert pipeline_of(hass, entry).stt_engine is None
    assert not hass.states.async_entity_ids("stt")
    assert not issues()


async def test_a_retired_model(hass, model, gemini_entry, repair, issues):
    model.closed_models.add(gemini_entry.options["model"])
    await Chat(hass, entity_id(hass, gemini_entry, "agent")).say("Why is the sky blue")
    assert (await repair("model_retired", model="gemini-2.5-pro"))["errors"] == {"base": "missing"}
    await repair("model_retired")
    model.requests.clear()
    await Chat(hass, entity_id(hass, gemini_entry, "agent")).say("Why is the sea blue")
    assert "/gemini-3.1-flash-lite:" in model.generations[0].path
    assert not issues()


async def test_nothing_exposed(hass, chat, calls, repair):
    for each in hass.states.async_entity_ids():
        async_expose_entity(hass, "conversation", each, False)
    assert (await repair("nothing_exposed", entities=[]))["errors"] == {"base": "none_chosen"}
    await repair("nothing_exposed", entities=["light.kitchen"])
    await chat.say("Turn off the hall light", "Do it", "Turn off the kitchen light", "Do it")
    assert [call.entity_ids for call in calls] == [["light.kitchen"]]


async def test_a_satellite_with_no_room(hass, add_satellite, calls, repair):
    entry = await add_agent(hass)
    satellite = await add_satellite(None, pipeline_of(hass, entry))
    await repair("no_room", area_id=area_id(hass, "Kitchen"))
    chat = Chat(hass, entity_id(hass, entry, "agent"), satellite_id=satellite.entity_id)
    await chat.say("Turn off the lights", "Do it")
    assert [call.entity_ids for call in calls] == [["light.kitchen"]]


async def test_a_ledger_that_cannot_be_written(hass, entry, chat, calls, repair, moves):
    ledger_path(hass, entry).mkdir()
    await chat.say("Turn off the kitchen light", "Do it")
    assert (await repair("ledger_unwritable"))["errors"] == {"base": "storage"}
    ledger_path(hass, entry).rmdir()
    await repair("ledger_unwritable")
    assert not calls
    assert moves.latest == [("refused", "storage")]
    await chat.say("Turn off the kitchen light", "Do it")
    assert len(calls) == 1


async def test_a_disk_that_recovers_clears_its_repair(hass, home, issues, monkeypatch):
    monkeypatch.setattr(health, "ROUND", health.ROUND / 3000)
    entry = await add_agent(hass)
    ledger_path(hass, entry).mkdir()
    await Chat(hass, entity_id(hass, entry, "agent")).say("Turn off the kitchen light", "Do it")
    assert "ledger_unwritable" in issues()
    ledger_path(hass, entry).rmdir()
    await until(lambda: not issues())


@pytest.mark.parametrize(("version", "key"), [(1, "ledger_unreadable"), (99, "ledger_newer")])
async def test_a_ledger_that_cannot_be_read(hass, entry, chat, calls, repair, version, key):
    path, content = ledger_path(hass, entry), json.dumps({"version": version, "data": {"x": 1}})
    path.write_text(content)
    await hass.config_entries.async_reload(entry.entry_id)
    await repair(key)
    assert [kept.read_text() for kept in path.parent.glob(f"{path.name}.*")] == [content]
    await chat.say("Turn off the kitchen light", "Do it")
    assert len(calls) == 1


async def test_they_outlast_a_reload_but_not_the_entry(hass, entry, open_repair, issues):
    entries = hass.config_entries
    await async_update_pipeline(hass, pipeline_of(hass, entry), prefer_local_intents=True)
    form = await open_repair("prefer_local")
    ir.async_ignore_issue(hass, DOMAIN, issues()["prefer_local"].issue_id, True)
    await entries.async_reload(entry.entry_id)
    assert issues()["prefer_local"].dismissed_version
    await entries.async_set_disabled_by(entry.entry_id, ConfigEntryDisabler.USER)
    assert not issues()
    result = await repairs_flow_manager(hass).async_configure(form["flow_id"], {})
    assert result["reason"] == "outdated"
    await entries.async_set_disabled_by(entry.entry_id, None)
    assert issues()
    await entries.async_remove(entry.entry_id)
    assert not issues()


async def test_a_restart_keeps_only_what_is_still_true(tmp_path):
    def ours(hass):
        return [each for each in ir.async_get(hass).issues.values() if each.domain == DOMAIN]

    async with boot(tmp_path) as hass:
        entry = await add_agent(hass)
        ledger_path(hass, entry).write_text(json.dumps({"version": 99, "data": {}}))
        await async_update_pipeline(hass, pipeline_of(hass, entry), prefer_local_intents=True)
        await hass.config_entries.async_reload(entry.entry_id)
        assert len(ours(hass)) == 2
    ledger_path(hass, entry).unlink()
    async with boot(tmp_path) as hass:
        assert [(each.translation_key, each.active) for each in ours(hass)] == [
            ("prefer_local", True)
        ]


async def test_saving_an_option_mends_no_model(hass, model, gemini_entry, submit_options, issues):
    chat = Chat(hass, entity_id(hass, gemini_entry, "agent"))
    model.closed_models.add(gemini_entry.options["model"])
    await chat.say("Why is the sky blue")
    model.outage = "overloaded"
    await chat.say("Why is the sky blue")
    await submit_options(gemini_entry, "confirmation", lease=20)
    assert "model_retired" in issues()
    model.outage, model.closed_models = None, set()
    await chat.say("Why is the sky blue")
    assert not issues()


async def test_saving_an_option_mends_no_disk(chat, entry, submit_options, issues, monkeypatch):
    def fail(*_, **__):
        raise WriteError

    monkeypatch.setattr(storage, "write_utf8_file_atomic", fail)
    await chat.say("Turn off the kitchen light", "Do it")
    await submit_options(entry, "confirmation", lease=20)
    assert list(issues()) == ["ledger_unwritable"]


async def test_a_satellite_that_cannot_be_heard(hass, add_satellite, repair, issues):
    async with Recogniser(name="English", languages=("en",)) as english:
        entry = await add_agent(hass)
        satellite = await add_satellite("Kitchen", pipeline_of(hass, entry, "ja"))
        await english.add_to(hass)
        await remove(hass, entry.options["stt_engine"])
        assert (await repair("engine_removed"))["errors"] == {"base": "engine_lacks_language"}
        await set_options(hass, entry, stt_engine=english.entity_id)
        assert list(issues()) == ["cannot_hear"]
        await satellite.select_pipeline(pipeline_of(hass, entry))
        await until(lambda: not issues())


async def test_a_model_that_was_tried_again_is_not_retired(
    hass, model, gemini_entry, submit_options, issues
):
    first = gemini_entry.options["model"]
    model.closed_models.add(first)
    await Chat(hass, entity_id(hass, gemini_entry, "agent")).say("Why is the sky blue")
    assert "model_retired" in issues()
    model.closed_models.clear()
    for name in ("gemini-3.6-flash", first):
        await submit_options(gemini_entry, "model", model=name)
        assert not issues()


async def test_an_inspection_lets_the_loop_run_among_many_new_entities(hass, entry, monkeypatch):
    reads, should_expose = [], registry.async_should_expose
    monkeypatch.setattr(
        registry, "async_should_expose", lambda *args: reads.append(args) or should_expose(*args)
    )
    for number in range(1000):
        hass.states.async_set(f"sensor.meter_{number}", "1")
    most_at_once = 0
    async with asyncio.timeout(10):
        while (before := len(reads)) < 1000:
            await asyncio.sleep(0)
            most_at_once = max(most_at_once, len(reads) - before)
    assert most_at_once <= 200
