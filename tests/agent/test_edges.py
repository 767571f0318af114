"""What devices cannot do, names that mean several things, and answers in detail."""

import pytest

from rig.agent import Chat, Panel, entity_id
from rig.calls import sent
from rig.home import add_device, furnish
from rig.loopback import until

AC = "climate.living_room"
HOME = {
    "floors": [{"name": "Attic"}],
    "areas": [
        {"name": "North Loft", "floor": "Attic", "aliases": ["Snug"]},
        {"name": "South Loft", "floor": "Downstairs", "aliases": ["Snug"]},
    ],
    "entities": [
        *(
            {"entity_id": f"light.{side}_spot", "name": f"{side} Spot", "area": "North Loft"}
            | {"state": "on", "attributes": {"brightness": level}}
            for side, level in (("left", 100), ("right", 200))
        ),
        {"entity_id": "cover.awning", "name": "Canopy", "state": "open"}
        | {"attributes": {"device_class": "awning", "supported_features": 3}},
        {"entity_id": "sensor.mood", "name": "Parrot", "state": "chatty"},
    ],
}

# A request, and the reason that it is turned down or questioned for.
TURNED_DOWN = [
    ("dim the hall light", "cannot"),
    ("make the hall light warm white", "cannot"),
    ("make the floor lamp black", "unknown_color"),
    ("make the bedroom light warmer", "is_off"),
    ("make the kitchen light brighter", "at_limit"),
    ("set the temperature to 90", "between"),
    ("set the air conditioner to fan only", "cannot"),
    ("turn off the kitchen lights except the kitchen light", "nothing_left"),
    ("turn on the spot light in the north loft", "which_one"),
    ("turn on the lights in the snug", "which_room"),
    ("what's the temperature in here", "which_room"),
    ("what's the humidity in the kitchen", "none_there"),
    ("what's on in the south loft", "none_there"),
    ("set the canopy to 40%", "cannot"),
    ("set a timer", "missing_timer"),
    ("make the floor lamp less red", "not_understood"),
    ("make the floor lamp warm white red", "not_understood"),
    ("give the floor lamp a softer colour", "not_understood"),
    ("set the floor lamp colour temperature to max", "not_understood"),
    ("undo the hall light", "not_understood"),
    ("dock the TV", "not_understood"),
    ("mute the vacuum", "not_understood"),
]

# Turns that end in a read-back, and the call that confirming makes.
CARRIED_OUT = [
    (["set the desk lamp to 0%"], "light.turn_off", ["light.desk_lamp"]),
    (["make the living room light warmer"], "light.turn_on", ["light.living_room"]),
    (["is the living room light on", "make it cooler"], "light.turn_on", ["light.living_room"]),
    (["make the bedroom light white"], "light.turn_on", ["light.bedroom"]),
    (["set the floor lamp to red and 40%"], "light.turn_on", ["light.floor_lamp"]),
    (["are the curtains open", "close it"], "cover.close_cover", ["cover.curtains"]),
    (["is the air conditioner on", "make it warmer"], "climate.set_temperature", [AC]),
    (["play movie time"], "scene.turn_on", ["scene.movie"]),
]

# A change to confirm first, a question, and a part of its answer.
ANSWERED = [
    ("make the floor lamp blue", "is the floor lamp on", "blue"),
    ("set the fan to 66%", "is the fan on", "66% speed"),
    ("open the curtains halfway", "are the curtains open", "50% open"),
    ("set the air conditioner to cool", "is the air conditioner on", "21 degrees"),
    (None, "what's the temperature in here", "degrees"),
    (None, "what's the temperature", "degrees"),
    (None, "is anything on in here", "Both lights"),
    (None, "is the study window open", "open"),
    (None, "what's the status of the parrot", "chatty"),
]

# What a model may suggest that no sentence would, and the reason or the call.
SUGGESTED = [
    ("set_power", {"kind": "lock", "power": "off"}, "forbidden"),
    ("set_light_power", {"kind": "fan", "power": "on"}, "unsupported"),
    ("set_light", {"name": "Coffee Maker", "brightness": 10}, "cannot"),
    ("control", {"name": "TV", "command": "dock"}, "cannot"),
    ("set_light_power", {"room": "Hall", "except": ["Pantry"], "power": "on"}, "unknown_something"),
    ("set_light_power", {"name": "Spot", "scope": "home", "power": "on"}, "light.turn_on"),
    ("control", {"command": "pause"}, "media_player.media_pause"),
    ("set_light_power", {"room": "Snug", "floor": "Attic", "power": "on"}, "light.turn_on"),
]


@pytest.fixture(autouse=True)
async def more_home(hass, home):
    await furnish(hass, HOME)


async def test_what_cannot_be_done_is_told_why(hass, entry, calls):
    reasons = []
    for text, _ in TURNED_DOWN:
        panel = Panel(hass, session_id=text)
        reasons.append((text, (await panel.ask(text))["reason"]))
        await panel.ask("do it")
    assert reasons == TURNED_DOWN
    assert not calls


async def test_less_usual_requests_make_their_one_call(hass, entry, calls):
    for turns, name, entities in CARRIED_OUT:
        calls.clear()
        await Chat(hass, entity_id(hass, entry, "agent")).say(*turns, "do it")
        # A scene goes on to call its lights.
        own = [call for call in calls if name.startswith(call.domain)]
        assert [each[:2] for each in sent(own)] == [(name, entities)], turns


async def test_lights_at_different_levels_each_move_by_the_same_step(chat, calls):
    await chat.say("dim the north loft", "do it")
    assert [call.data["brightness_pct"] for call in calls] == [19, 58]


async def test_a_mode_and_a_set_point_are_confirmed_as_one(chat, calls):
    await chat.say("set the air conditioner to heat at 22 degrees", "do it")
    assert [call.service for call in calls] == ["set_hvac_mode", "set_temperature"]


async def test_answers_tell_the_setting_too(hass, chat, calls):
    chat.device_id = await add_device(hass, "Living Room")
    for change, question, part in ANSWERED:
        if change:
            await chat.say(change, "do it")
        calls.clear()
        assert part in await chat.say(question), question
        assert not calls


async def test_a_timer_is_picked_by_its_length(chat, add_satellite):
    satellite = await add_satellite("Kitchen")
    chat.device_id = satellite.device_id
    await chat.say("set a timer for ten minutes", "set a timer for two minutes")
    await chat.say("cancel the two minute timer")
    await until(lambda: len(satellite.timer_events) == 3)
    assert satellite.timer_events == ["started", "started", "cancelled"]


@pytest.mark.parametrize("options", [{"never_touch": ["todo.shopping_list"]}])
async def test_a_list_can_be_put_off_limits(hass, panel):
    assert (await panel.ask("add milk to the shopping list"))["reason"] == "forbidden"
    assert hass.states.is_state("todo.shopping_list", "0")


async def test_a_model_is_held_to_what_devices_can_do(hass, gemini_entry, model, calls):
    outcomes = []
    for number, (action, args, _) in enumerate(SUGGESTED):
        model.script({"action": action, "args": args})
        panel = Panel(hass, session_id=str(number))
        calls.clear()
        reason = (await panel.ask("work your usual magic"))["reason"]
        await panel.ask("do it")
        outcomes.append([call.name for call in calls] or [reason])
    assert outcomes == [[outcome] for *_, outcome in SUGGESTED]
