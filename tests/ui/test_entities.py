"""The device's entities, its diagnostics, and what is left after it."""

import asyncio
from collections import Counter
import json
from pathlib import Path

from homeassistant.components.recorder import get_instance
from homeassistant.const import EVENT_STATE_CHANGED
from homeassistant.core import callback
from homeassistant.helpers import device_registry as dr, entity_registry as er
from homeassistant.helpers.translation import async_get_translations
from homeassistant.util import dt as dt_util
import pytest

from rig.agent import DOMAIN, Chat, Panel, add_agent, diagnostics, entity_id, stored_permits
from rig.home import area_id
from rig.instance import boot, set_up
from rig.model import API_KEY
from rig.pipelines import add_pipeline
from rig.users import add_user

REQUEST = "Turn off the kitchen light"


async def operate(hass, entry, key, service):
    target = entity_id(hass, entry, key)
    domain = target.partition(".")[0]
    await hass.services.async_call(domain, service, {"entity_id": target}, blocking=True)


def state(hass, entry, key):
    return hass.states.get(entity_id(hass, entry, key)).state


def light_calls(calls):
    return [call for call in calls if call.domain == "light"]


def follow(hass, entry, key):
    states, target = [], entity_id(hass, entry, key)

    @callback
    def note(event):
        if event.data["entity_id"] == target:
            states.append(event.data["new_state"])

    hass.bus.async_listen(EVENT_STATE_CHANGED, note)
    return states


async def test_one_device_holds_them_all(hass, recogniser, gemini_entry):
    entities = er.async_entries_for_config_entry(er.async_get(hass), gemini_entry.entry_id)
    assert len({entity.device_id for entity in entities}) == 1
    assert sorted(entity.entity_id.replace("second_thought", "") for entity in entities) == [
        "button._cancel_now",
        "button._clear_history",
        "conversation.",
        "event._proposal",
        "sensor._model_calls_today",
        "sensor._status",
        "stt._listener",
        "switch._pause_actions",
        "switch._quiet_mode",
        "switch._take_audio",
        "switch._use_the_model",
    ]


async def test_status_and_events_follow_a_proposal(hass, entry, chat):
    statuses, events = follow(hass, entry, "status"), follow(hass, entry, "proposal")
    await chat.say(REQUEST)
    assert state(hass, entry, "status") == "awaiting_confirmation"
    await chat.say("Do it")
    assert [each.state for each in statuses[-2:]] == ["committing", "idle"]
    moves = [event.attributes for event in events]
    assert [move["event_type"] for move in moves[-4:]] == [
        "awaiting_confirmation",
        "permitted",
        "sent",
        "done",
    ]
    [record] = stored_permits(hass, entry)
    assert {move["proposal_id"] for move in moves} == {record["proposal_id"]}
    assert moves[-1]["permit_id"] == record["permit_id"]
    assert {move["quick"] for move in moves} == {False}
    assert "kitchen" not in repr(moves).lower()


@pytest.mark.parametrize("options", [{"quick_kinds": ["light"]}])
async def test_the_events_of_a_quick_change(hass, entry, chat):
    events = follow(hass, entry, "proposal")
    await chat.say(REQUEST)
    moves = [(event.attributes["event_type"], event.attributes["quick"]) for event in events]
    assert moves == [("permitted", True), ("sent", True), ("done", True)]
    texts = await async_get_translations(hass, "en", "entity", [DOMAIN])
    for key in events[0].attributes.keys() - {"event_type", "event_types", "friendly_name"}:
        assert texts[f"component.{DOMAIN}.entity.event.proposal.state_attributes.{key}.name"]


@pytest.mark.parametrize(
    ("key", "service"), [("pause", "turn_on"), ("cancel", "press"), ("clear_history", "press")]
)
async def test_what_stops_a_pending_change(hass, entry, chat, calls, key, service, moves):
    await chat.say(REQUEST)
    await operate(hass, entry, key, service)
    await chat.say("Do it")
    assert not light_calls(calls)
    assert moves.latest == [("cancelled", "paused" if key == "pause" else "cancel_action")]


async def test_the_pause_holds_until_it_is_lifted_itself(hass, entry, chat, calls, is_reply):
    device_id = er.async_get(hass).async_get(entity_id(hass, entry, "pause")).device_id
    dr.async_get(hass).async_update_device(device_id, area_id=area_id(hass, "Hall"))
    await operate(hass, entry, "pause", "turn_on")
    await hass.services.async_call("switch", "turn_off", {"area_id": "hall"}, blocking=True)
    assert is_reply(await chat.insist(REQUEST), "paused")
    assert (state(hass, entry, "status"), light_calls(calls)) == ("paused", [])
    await operate(hass, entry, "pause", "turn_off")
    await chat.say(REQUEST, "Do it")
    assert len(light_calls(calls)) == 1


async def test_model_calls_are_counted_and_can_be_switched_off(hass, model, gemini_entry):
    chat = Chat(hass, entity_id(hass, gemini_entry, "agent"))
    await chat.say("Why is the sky blue", REQUEST)
    await operate(hass, gemini_entry, "use_model", "turn_off")
    await chat.say("Why is the sea blue")
    assert (state(hass, gemini_entry, "model_calls"), len(model.generations)) == ("1", 1)


async def test_the_switches_survive_a_restart(tmp_path, model):
    async with boot(tmp_path) as hass:
        entry = await add_agent(hass, model)
        for key in ("pause", "quiet", "use_model"):
            await operate(hass, entry, key, "toggle")
    async with boot(tmp_path) as hass:
        states = [state(hass, entry, key) for key in ("pause", "quiet", "use_model")]
    assert states == ["on", "on", "off"]


@pytest.mark.parametrize("boot_options", [{"logbook": True}])
async def test_the_lights_logbook_names_the_permit_and_the_person(hass, activity):
    user = await add_user(hass, "Guest")
    panel = Panel(hass, user_id=user.id)
    await panel.ask(REQUEST)
    response = await panel.ask("Do it")
    lines = await activity(entity_ids=["light.kitchen"])
    [line] = [line for line in lines if response["permit_id"] in line.get("message", "")]
    assert line["context_user_id"] == user.id


@pytest.fixture
def activity(hass, entry, open_dialog):
    """Read the logbook's rows since the agent was added."""
    began = dt_util.utcnow().isoformat()

    async def read(**filters):
        await hass.async_block_till_done()
        await get_instance(hass).async_block_till_done()
        dialog = await open_dialog()
        return await dialog.command("logbook/get_events", start_time=began, **filters)

    return read


@pytest.mark.parametrize("boot_options", [{"logbook": True}])
async def test_activity_has_no_untouched_light(chat, activity):
    await chat.say("Turn off the lights downstairs", "Do it")
    await chat.say("Set the kitchen light to 30 percent", "Do it")
    await chat.say("Set the kitchen light to 60 percent", "Do it")
    await chat.say("Set the kitchen light to 60 percent", "Do it")
    lines = await activity()
    changed = Counter(line["entity_id"] for line in lines if "permit" in line.get("message", ""))
    assert changed == {"light.kitchen": 3, "light.living_room": 1, "light.hall": 1}


EXCLUDED = {
    "entities": [
        "conversation.second_thought",
        "event.second_thought_proposal",
        "sensor.second_thought_status",
    ]
}


@pytest.mark.parametrize(
    "boot_options", [{"logbook": True, "config": {"logbook": {"exclude": EXCLUDED}}}]
)
async def test_with_three_entities_excluded_activity_is_only_about_the_light(hass, chat, activity):
    await chat.say(REQUEST, "Do it")
    assert [line["entity_id"] for line in await activity()] == ["light.kitchen"] * 2


async def test_diagnostics_hold_figures_and_no_words(hass, home, model):
    words = {"instructions": "xyzzy", "confirm_phrases": ["plugh"], "cancel_phrases": ["plover"]}
    entry = await add_agent(hass, model, **words)
    agent = entity_id(hass, entry, "agent")
    await add_pipeline(hass, "Hasty", agent=agent, prefer_local=True)
    trigger = {"trigger": "conversation", "command": "open sesame"}
    automation = {"alias": "Cave", "triggers": [trigger], "actions": []}
    await set_up(hass, ["automation"], {"automation": [automation]})
    await Chat(hass, agent).say("Why is the sky blue", REQUEST, "Yes", "Do it")
    data = await diagnostics(hass, entry)
    for secret in (API_KEY, model.url, "xyzzy", "plugh", "plover", "sesame", "sky", "kitchen"):
        assert secret not in json.dumps(data).lower()
    light = data["statistics"]["light"]
    assert (light["counts"]["done"], light["counts"]["bare_yes"]) == (1, 1)
    assert light["seconds"]["time_to_confirm"]["samples"] == 1
    assert data["acts_before_the_agent"] == {
        "sentence_triggers": 1,
        "automations_with_sentence_triggers": ["automation.cave"],
        "prefer_local_pipelines": ["Hasty"],
    }


async def test_reloading_leaks_nothing_and_ends_what_is_pending(
    hass, recogniser, chat, entry, calls, moves
):
    def listeners():
        # Stores listen for the final write for as long as they have something to save.
        return hass.bus.async_listeners() | {"homeassistant_final_write": 0}

    await chat.say(REQUEST)
    before = listeners()
    for _ in range(3):
        assert await hass.config_entries.async_reload(entry.entry_id)
    await hass.async_block_till_done()
    assert listeners() == before
    await chat.say("Do it")
    assert not calls
    assert moves.latest == [("cancelled", "shutdown")]


async def test_removal_leaves_nothing(hass, recogniser, entry, chat):
    await chat.say(REQUEST, "Do it", REQUEST)
    await hass.config_entries.async_remove(entry.entry_id)
    await hass.async_block_till_done()
    assert not [each for each in hass.states.async_entity_ids() if DOMAIN in each]
    assert not list(Path(hass.config.path(".storage")).glob(f"{DOMAIN}*"))  # noqa: ASYNC240
    assert not [task for task in asyncio.all_tasks() if DOMAIN in task.get_name()]
