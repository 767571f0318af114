"""Every release opens what earlier ones stored. Add folders to tests/fixtures; change none."""

import asyncio
import json
from pathlib import Path
from types import MappingProxyType

from homeassistant.config_entries import ConfigEntry, ConfigEntryState
from homeassistant.exceptions import ServiceValidationError
from homeassistant.helpers import entity_registry as er
from homeassistant.util import dt as dt_util
from homeassistant.util.json import load_json
import pytest

from custom_components.second_thought.consent.candidate import Kind
from custom_components.second_thought.settings import Settings
from rig.agent import Chat, Panel, diagnostics, entity_id, record_moves, stored_permits
from rig.calls import sent
from rig.loopback import until
from rig.model import API_KEY
from rig.pipelines import add_pipeline
from rig.repairs import open_issues

FIXTURES = Path(__file__).parents[1] / "fixtures"
# Written by that commit, through its forms, with no option left at its default.
EVERY_OPTION = FIXTURES / "commit_10f35fb"
FORMATS = [*sorted(FIXTURES.glob("format_*")), EVERY_OPTION]
ENTRY_FIELDS = ("entry_id", "domain", "title", "version", "minor_version", "source", "unique_id")


@pytest.fixture(params=FORMATS, ids=lambda folder: folder.name)
def folder(request):
    return request.param


@pytest.fixture
async def entry(hass, home, model, folder):
    return await open_stored(hass, model, folder, ("ledger", "preferences"))


async def open_stored(hass, model, folder, stores, changes=()):
    """Add a stored entry, with this home's ids and today's date in place of its own."""

    def read(name):
        text = (folder / f"{name}.json").read_text()
        for then, now in changes:
            text = text.replace(then, now)
        return text

    stored = json.loads(read("config_entry"))
    for name in stores:
        key = f"second_thought.{stored['entry_id']}.{name}"
        await asyncio.to_thread(Path(hass.config.path(".storage", key)).write_text, read(name))
    entry = ConfigEntry(
        **{field: stored[field] for field in ENTRY_FIELDS},
        data=stored["data"] | {"base_url": model.url},
        options=stored["options"],
        discovery_keys=MappingProxyType({}),
        subentries_data=None,
    )
    await hass.config_entries.async_add(entry)
    assert entry.state is ConfigEntryState.LOADED
    return entry


@pytest.mark.parametrize("folder", [FIXTURES / "format_1"], ids=["format_1"])
async def test_the_options_and_switches_still_hold(hass, entry, panel, calls):
    assert hass.states.is_state(entity_id(hass, entry, "quiet"), "on")
    assert not open_issues(hass)
    assert (await panel.ask("turn on the floor lamp"))["reason"] == "forbidden"
    assert 15 < (await panel.ask("turn off the kitchen light"))["expires_in"] <= 20
    await panel.ask("make it so")
    assert len(calls) == 1


async def test_a_confirmation_in_the_ledger_still_does_not_act_again(hass, entry, calls):
    panel = Panel(hass, "panel")
    # Each confirmation's request id is the state that it ended in.
    for state in ("done", "failed", "partial", "unknown", "revoked"):
        assert (await panel.ask("do it", state))["state"] == state
    await panel.ask("turn off the kitchen light")
    with pytest.raises(ServiceValidationError, match="Use a new request id"):
        await panel.ask("do it", "done")
    assert not calls


async def test_the_records_outlast_the_next_write(hass, entry, folder, panel):
    await panel.ask("turn off the kitchen light")
    done = await panel.ask("do it")
    stored = json.loads((folder / "ledger.json").read_text())
    await hass.async_block_till_done()
    *kept, new = stored_permits(hass, entry)
    assert (kept, new["permit_id"]) == (stored["data"]["permits"], done["permit_id"])


async def test_what_the_owner_has_yet_to_mend_is_still_shown(hass, model, add_satellite):
    select = (await add_satellite("Kitchen")).registered("select", "pipeline")
    ids = [("5f0c2a7be1d94c3f8a6b7d1e2c3f4a5b", select.id)]
    entry = await open_stored(hass, model, FIXTURES / "settings_2", ["preferences"], ids)
    assert open_issues(hass).keys() >= {"satellite_left", "model_retired", "preferences_damaged"}
    assert hass.states.is_state(entity_id(hass, entry, "use_model"), "off")
    assert entry.options["not_doors"] == ["switch.gate_fountain"]


@pytest.fixture
async def satellite(add_satellite):
    return await add_satellite("Kitchen")


@pytest.fixture
async def upgraded(hass, model, satellite, recogniser, synthesiser):
    """The entry with every option set, in a home like the one that it was stored in."""
    data = load_json(EVERY_OPTION / "config_entry.json")["data"]
    [(select_id, former_id)] = data["moved_from"].items()
    [day] = load_json(EVERY_OPTION / "preferences.json")["data"]["calls"]
    voice = {"tts": synthesiser.entity_id}
    former = await add_pipeline(hass, "Former", stt=recogniser.entity_id, **voice)
    changes = [
        (day, dt_util.now().date().isoformat()),
        (select_id, satellite.registered("select", "pipeline").id),
        (former_id, former.id),
    ]
    for entity, registry_id in data["registry_ids"].items():
        changes.append((registry_id, er.async_get(hass).async_get(entity).id))
    ours = {"agent": "conversation.second_thought", "stt": "stt.second_thought_listener"}
    for code, pipeline_id in data["pipelines"].items():
        pipeline = await add_pipeline(hass, f"Ours {code}", language=code, **ours, **voice)
        changes.append((pipeline_id, pipeline.id))
    await hass.async_block_till_done()
    await satellite.select_pipeline("Ours en")
    entry = await open_stored(hass, model, EVERY_OPTION, ("ledger", "preferences"), changes)
    await hass.async_block_till_done()
    return entry


async def test_stored_permissions_hold(hass, upgraded, satellite, calls, is_reply):
    chat = Chat(hass, entity_id(hass, upgraded, "agent"))
    for request in ("turn on the floor lamp", "close the curtains"):
        assert is_reply(await chat.insist(request), "forbidden"), request
    in_kitchen = Chat(hass, chat.agent_id, satellite_id=satellite.entity_id)
    assert is_reply(await in_kitchen.insist("turn off the hall light"), "own_room_only")
    assert not calls
    await chat.say("run good night", "do it")
    assert sent(calls)[0] == ("script.turn_on", ["script.good_night"])


async def test_stored_phrases_and_times_hold(hass, upgraded, calls):
    panel, moves = Panel(hass), record_moves(hass, upgraded)
    assert 4 < (await panel.ask("turn on the bedroom fan"))["expires_in"] <= 5
    await panel.ask("belay that")
    assert 19 < (await panel.ask("turn off the kitchen light"))["expires_in"] <= 20
    await panel.ask("make it so")
    assert moves.latest == [("cancelled", "cancel_phrase"), ("done", None)]
    assert sent(calls) == [("light.turn_off", ["light.kitchen"])]
    # These act only on audio, where tests/voice shows their effect.
    settings = Settings.of(upgraded.data, upgraded.options)
    windows = [settings.policy.terms[kind].window for kind in (Kind.LIGHT, Kind.FAN)]
    assert (windows, settings.patience) == ([0.6, 1.5], 1.5)


async def test_the_stored_model_its_limits_and_its_count_hold(hass, upgraded, model, jump):
    panel = Panel(hass)
    model.fail("hang")
    asking = asyncio.create_task(panel.ask("why is the sky blue"))
    await until(lambda: model.generations)
    # The stored deadline is 3 s, and the default 6 s.
    jump(3)
    assert (await asyncio.wait_for(asking, 2))["reason"] == "model_timeout"
    [request] = model.generations
    assert "/gemini-3.6-flash:" in request.path
    assert API_KEY in request.headers.values()
    assert "Be brief." in json.dumps(request.body)
    # One of the day's two calls was made before the upgrade.
    assert (await panel.ask("why is the sea blue"))["reason"] == "model_cap"


async def test_stored_switches_engine_and_pipelines_hold(hass, upgraded, satellite):
    found = await diagnostics(hass, upgraded)
    assert upgraded.options == load_json(EVERY_OPTION / "config_entry.json")["options"]
    assert found["switches"] == {"pause": False, "model": True, "listener": False, "quiet": True}
    assert found["recent_recognition_seconds"] == [0.05]
    assert (found["satellites"], found["problems"]) == ([satellite.entity_id], [])
    pipelines = [(each["name"], each["uses_listener"]) for each in found["pipelines"]]
    assert pipelines == [("Ours en", True), ("Ours ja", True)]
    await hass.config_entries.async_remove(upgraded.entry_id)
    assert hass.states.is_state(satellite.registered("select", "pipeline").entity_id, "Former")
