"""A preferences file that cannot be trusted leaves the agent on the safe side."""

import json
from pathlib import Path

from homeassistant.config_entries import ConfigEntryState

from rig.agent import DOMAIN, Chat, Panel, add_agent, entity_id
from rig.instance import boot
from rig.repairs import open_issues, submit_repair

SOUND = {"switches": {"pause": True, "model": False}, "calls": {}, "recognisers": {}}
SWITCHES = ("pause", "use_model", "use_listener")


def stored(data, **envelope):
    return json.dumps({"version": 1, "minor_version": 1, "data": data} | envelope)


DAMAGE = (
    *("", '{"version": 1, "da', "{}", "[]", "null", "7", '{"version": 1}', '{"data": {}}'),
    *map(stored, (None, {}, [], "text", {"calls": {}, "recognisers": {}})),
    *(stored(SOUND | {"switches": each}) for each in (None, [], {"pause": 0}, {"model": "off"})),
    stored(SOUND | {"switches": {"pausf": True}}),
    stored(SOUND | {"calls": {"2027-01-04": "many"}}),
    stored(SOUND | {"recognisers": {"stt.whisper": [None]}}),
    *(stored(SOUND | {"switches": {}}, version=each) for each in (2, "1")),
    stored(SOUND | {"switches": {}}, minor_version=2),
)


def path_of(hass, entry):
    return Path(hass.config.path(".storage", f"{DOMAIN}.{entry.entry_id}.preferences"))


def switches(hass, entry, keys=SWITCHES):
    return [hass.states.get(entity_id(hass, entry, key)).state for key in keys]


async def start_with(hass, entry, content):
    """Start the agent on a file with this content, or with None on a folder in its place."""
    await hass.config_entries.async_unload(entry.entry_id)
    path = path_of(hass, entry)
    for each in path.parent.glob(f"{path.name}*"):
        each.unlink()
    path.mkdir() if content is None else path.write_text(content)
    await hass.config_entries.async_setup(entry.entry_id)
    await hass.async_block_till_done()


async def test_every_sort_of_damage(hass, recogniser, synthesiser, model, gemini_entry, calls):
    assert switches(hass, gemini_entry) == ["off", "on", "on"]
    for content in (*DAMAGE, None):
        await start_with(hass, gemini_entry, content)
        assert gemini_entry.state is ConfigEntryState.LOADED, content
        assert switches(hass, gemini_entry) == ["on", "off", "off"], content
        assert list(open_issues(hass)) == ["preferences_damaged"], content
    panel = Panel(hass)
    assert (await panel.ask("Turn off the kitchen light"))["reason"] == "paused"
    await panel.ask("Do it")
    assert (await panel.ask("Why is the sky blue"))["reason"] == "model_off"
    assert not calls
    assert not model.requests


async def test_it_stays_safe_until_the_owner_chooses(tmp_path, model):
    async with boot(tmp_path) as hass:
        entry = await add_agent(hass, model)
    path = path_of(hass, entry)
    path.write_text("{")
    for _ in range(2):
        async with boot(tmp_path) as hass:
            assert switches(hass, entry, SWITCHES[:2]) == ["on", "off"]
            assert "preferences_damaged" in open_issues(hass)
    async with boot(tmp_path) as hass:
        await submit_repair(hass, "preferences_damaged", pause=False)
    async with boot(tmp_path) as hass:
        assert switches(hass, entry, SWITCHES[:2]) == ["off", "off"]
        assert not open_issues(hass)


async def test_a_crash_after_the_file_was_moved_aside_is_no_first_run(hass, entry):
    await hass.config_entries.async_unload(entry.entry_id)
    path = path_of(hass, entry)
    path.rename(f"{path}.corrupt.2027-01-04")
    await hass.config_entries.async_setup(entry.entry_id)
    assert switches(hass, entry, ["pause"]) == ["on"]


async def test_a_newer_file_is_kept_and_the_switch_clears_the_repair(hass, entry, calls):
    path, newer = path_of(hass, entry), stored({"anything": 1}, version=2)
    await start_with(hass, entry, newer)
    await hass.config_entries.async_reload(entry.entry_id)
    assert path.read_text() == newer
    pause = {"entity_id": entity_id(hass, entry, "pause")}
    await hass.services.async_call("switch", "turn_off", pause, blocking=True)
    assert not open_issues(hass)
    assert [kept.read_text() for kept in path.parent.glob(f"{path.name}.*")] == [newer]
    await hass.config_entries.async_reload(entry.entry_id)
    await Chat(hass, entity_id(hass, entry, "agent")).say("Turn off the kitchen light", "Do it")
    assert [call.name for call in calls] == ["switch.turn_off", "light.turn_off"]
