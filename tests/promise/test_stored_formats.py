"""Every release opens what earlier ones stored. Add folders to tests/fixtures; change none."""

import json
from pathlib import Path
import shutil
from types import MappingProxyType

from homeassistant.config_entries import ConfigEntry, ConfigEntryState
from homeassistant.exceptions import ServiceValidationError
from homeassistant.util.json import load_json
import pytest

from rig.agent import Panel, entity_id
from rig.repairs import open_issues

FIXTURES = Path(__file__).parents[1] / "fixtures"
FORMATS = sorted(FIXTURES.glob("format_*"))
ENTRY_FIELDS = ("entry_id", "domain", "title", "version", "minor_version", "source", "unique_id")


@pytest.fixture(params=FORMATS, ids=lambda folder: folder.name)
def folder(request):
    return request.param


@pytest.fixture
async def entry(hass, home, model, folder):
    return await open_stored(hass, model, folder, ("ledger", "preferences"))


async def open_stored(hass, model, folder, stores, registry_ids=()):
    """Add a stored entry, with the ids of this home's registry in place of its own."""
    text = (folder / "config_entry.json").read_text()
    for stored_id, present_id in registry_ids:
        text = text.replace(stored_id, present_id)
    stored = json.loads(text)
    for name in stores:
        key = f"second_thought.{stored['entry_id']}.{name}"
        shutil.copy(folder / f"{name}.json", hass.config.path(".storage", key))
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


async def test_the_options_and_switches_still_hold(hass, entry, panel, calls):
    assert hass.states.is_state(entity_id(hass, entry, "quiet"), "on")
    assert not open_issues(hass)
    assert not (await panel.ask("turn on the floor lamp"))["plan"]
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
    written = load_json(hass.config.path(".storage", stored["key"]))
    old, new = ([r["permit_id"] for r in each["data"]["permits"]] for each in (stored, written))
    assert new == [*old, done["permit_id"]]


async def test_what_the_owner_has_yet_to_mend_is_still_shown(hass, model, add_satellite):
    select = (await add_satellite("Kitchen")).registered("select", "pipeline")
    ids = [("5f0c2a7be1d94c3f8a6b7d1e2c3f4a5b", select.id)]
    entry = await open_stored(hass, model, FIXTURES / "settings_2", ["preferences"], ids)
    assert open_issues(hass).keys() >= {"satellite_left", "model_retired", "preferences_damaged"}
    assert hass.states.is_state(entity_id(hass, entry, "use_model"), "off")
    assert entry.options["not_doors"] == ["switch.gate_fountain"]
