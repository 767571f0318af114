"""Choosing quick changes, and how they show."""

from homeassistant.config_entries import ConfigEntryDisabler, ConfigEntryState
from homeassistant.data_entry_flow import InvalidData
from homeassistant.helpers import entity_registry as er
import pytest

from rig.agent import Chat, add_agent, diagnostics, entity_id, pipeline_of, set_options
from rig.calls import sent
from rig.pipelines import add_pipeline

REQUEST = "Turn off the kitchen light"
KITCHEN_OFF = ("light.turn_off", ["light.kitchen"])
WAITING = "awaiting_confirmation"


@pytest.fixture
def outcome(hass):
    """Type a request, or say it at a satellite. Return the state that its proposal is left in."""

    async def ask(entry, text=REQUEST, at=None):
        if at:
            await at.select_pipeline(pipeline_of(hass, entry))
        await (at or Chat(hass, entity_id(hass, entry, "agent"))).say(text)
        return hass.states.get(entity_id(hass, entry, "proposal")).attributes["event_type"]

    return ask


async def test_kinds_and_exclusions(entry, calls, submit_options, outcome):
    await submit_options(entry, "quick", quick_kinds=["light"], quick_excluded=["light.hall"])
    for request in ("Turn on the coffee maker", "Turn off the hall light"):
        assert await outcome(entry, request) == WAITING
    assert await outcome(entry) == "done"
    await submit_options(entry, "quick", quick_kinds=[])
    assert await outcome(entry, "Turn on the desk lamp") == WAITING
    assert sent(calls) == [KITCHEN_OFF]
    assert entry.options["quick_excluded"] == ["light.hall"]


async def test_only_what_can_be_quick_is_offered(entry, open_options, submit_options):
    fields = (await open_options(entry, "quick"))["data_schema"].schema
    assert list(fields) == ["quick_kinds", "quick_excluded"]
    kinds = fields["quick_kinds"].config["options"]
    assert kinds == ["light", "switch", "fan", "cover", "media_player"]
    with pytest.raises(InvalidData):
        await submit_options(entry, "quick", quick_kinds=["climate"])


async def test_a_limit_outlasts_its_satellites(
    hass, add_satellite, calls, open_options, submit_options, outcome
):
    chosen, other = await add_satellite("Hall"), await add_satellite("Study", name="Other")
    entry, chosen_id = await add_agent(hass), chosen.entity_id
    await submit_options(entry, "quick", quick_kinds=["light"], quick_satellites=[chosen_id])
    assert await outcome(entry, at=chosen) == "done"

    await hass.config_entries.async_remove(chosen.entry.entry_id)
    shown = (await open_options(entry, "quick"))["data_schema"]({})
    assert shown["quick_satellites"] == [chosen_id]
    for answers in ({}, shown):
        await submit_options(entry, "quick", **answers)
        assert entry.options["quick_satellites"] == [chosen_id]
    await hass.config_entries.async_reload(entry.entry_id)
    assert await outcome(entry, "Turn off the hall light", other) == WAITING
    assert sent(calls) == [KITCHEN_OFF]

    await submit_options(entry, "quick", quick_satellites=[])
    assert await outcome(entry, "Turn off the hall light", other) == "done"


@pytest.mark.parametrize("is_running", [True, False])
async def test_limits_follow_a_new_entity_id(hass, add_satellite, calls, outcome, is_running):
    satellite_id, entries = (await add_satellite("Study")).entity_id, hass.config_entries
    entry = await add_agent(
        hass, quick_kinds=["light"], quick_satellites=[satellite_id], quick_excluded=["light.hall"]
    )
    if not is_running:
        await entries.async_set_disabled_by(entry.entry_id, ConfigEntryDisabler.USER)
    er.async_get(hass).async_update_entity("light.hall", new_entity_id="light.corridor")
    er.async_get(hass).async_update_entity(satellite_id, new_entity_id="assist_satellite.desk")
    await entries.async_set_disabled_by(entry.entry_id, None)
    await hass.async_block_till_done()
    assert await outcome(entry, "Turn off the hall light") == WAITING
    assert entry.options["quick_satellites"] == ["assist_satellite.desk"]
    assert await outcome(entry) == "done"
    assert sent(calls) == [KITCHEN_OFF]


@pytest.mark.parametrize("key", ["quick_kinds", "quick_satellites", "quick_excluded"])
async def test_damage_turns_it_off(hass, entry, calls, submit_options, outcome, key):
    intact = {"quick_kinds": ["light"], "quick_satellites": [], "quick_excluded": []}
    for value in (None, True, 0, "", "light", {"light": True}, [None], [["light"]], [{}], ["?"]):
        await set_options(hass, entry, **intact | {key: value})
        assert entry.state is ConfigEntryState.LOADED, value
        assert await outcome(entry) == WAITING, value
        assert (await diagnostics(hass, entry))["options"]["quick_kinds"] == []
        await submit_options(entry, "quick")
        assert await outcome(entry) == WAITING, value
    assert not calls
    await set_options(hass, entry, **{key: None})
    await submit_options(entry, "quick", quick_kinds=["light"])
    assert await outcome(entry) == "done"


@pytest.mark.parametrize("options", [{"quick_kinds": ["scene", "toaster", "light"]}])
async def test_a_kind_that_cannot_be_quick_is_ignored(entry, calls, submit_options, outcome):
    assert await outcome(entry, "Activate movie time") == WAITING
    assert await outcome(entry) == "done"
    assert sent(calls) == [KITCHEN_OFF]
    await submit_options(entry, "quick")
    assert entry.options["quick_kinds"] == ["light"]


@pytest.mark.parametrize("options", [{"quick_kinds": ["light"], "quick_excluded": ["light.hall"]}])
async def test_diagnostics_count_them_apart(hass, entry, chat, options):
    await chat.say(REQUEST, "Wait", REQUEST, "Turn off the hall light", "Do it")
    data = await diagnostics(hass, entry)
    assert data["options"].items() >= (options | {"quick_satellites": []}).items()
    confirmed, quick = data["statistics"]["light"], data["statistics"]["quick_light"]
    assert confirmed["counts"]["done"] == confirmed["seconds"]["time_to_confirm"]["samples"] == 1
    assert quick == {"counts": {"permitted": 3, "sent": 3, "done": 3, "put_back": 1}, "seconds": {}}


@pytest.mark.parametrize("options", [{"quick_kinds": ["light"]}])
async def test_a_repair_tells_of_a_pipeline_that_cannot_use_them(
    hass, recogniser, synthesiser, entry, open_repair, issues
):
    assert pipeline_of(hass, entry).stt_engine == entity_id(hass, entry, "listener")
    assert not issues()
    engines = {"stt": recogniser.entity_id, "tts": synthesiser.entity_id}
    await add_pipeline(hass, "Own", agent=entity_id(hass, entry, "agent"), **engines)
    assert (await open_repair("no_listener"))["description_placeholders"]["pipeline"] == "Own"
