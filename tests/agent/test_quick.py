"""Typed changes that need no read-back, and all that still does."""

import asyncio

from homeassistant.helpers import device_registry as dr, entity_registry as er
import pytest

from rig.agent import Chat, Panel, entity_id, set_switch, stored_permits
from rig.calls import sent
from rig.home import furnish
from rig.loopback import until

ALL_KINDS = ["light", "switch", "fan", "cover", "media_player"]
KITCHEN_OFF = ("light.turn_off", ["light.kitchen"])
REQUEST = "turn off the kitchen light"


@pytest.fixture
def options():
    return {"quick_kinds": ALL_KINDS}


@pytest.fixture
def in_living_room(hass, entry):
    """A chat from a device in the living room."""
    devices = dr.async_get(hass)
    device = devices.async_get_or_create(
        config_entry_id=entry.entry_id, identifiers={("test", "tablet")}
    )
    area_id = er.async_get(hass).async_get("light.living_room").area_id
    devices.async_update_device(device.id, area_id=area_id)
    return Chat(hass, entity_id(hass, entry, "agent"), device_id=device.id)


@pytest.mark.parametrize("options", [{}])
async def test_nothing_is_quick_by_default(panel, calls):
    assert (await panel.ask(REQUEST))["state"] == "awaiting_confirmation"
    assert not calls


@pytest.mark.parametrize(
    ("language", "text", "expected"),
    [
        ("en", REQUEST, [KITCHEN_OFF]),
        ("en", "KITCHEN  lights off, please", [KITCHEN_OFF]),
        ("en", "switch on the coffee maker", [("switch.turn_on", ["switch.coffee_maker"])]),
        ("en", "close the curtains", [("cover.close_cover", ["cover.curtains"])]),
        ("en", "pause the TV", [("media_player.media_pause", ["media_player.tv"])]),
        (
            "en",
            "turn off the kitchen light and turn on the bedroom fan",
            [KITCHEN_OFF, ("fan.turn_on", ["fan.bedroom"])],
        ),
        ("ja", "キッチンの電気を消して", [KITCHEN_OFF]),
    ],
)
async def test_an_exact_request_is_sent_at_once(hass, entry, panel, calls, moves, text, expected):
    response = await panel.ask(text)
    assert sent(calls) == expected
    assert (response["state"], response["quick"]) == ("done", True)
    assert not response["continue_conversation"]
    assert [move.state for move in moves] == ["permitted", "sent", "done"]
    assert hass.states.get(entity_id(hass, entry, "proposal")).attributes["quick"] is True
    assert [each["permit_id"] for each in stored_permits(hass, entry)] == [response["permit_id"]]


@pytest.mark.parametrize(
    ("language", "text", "state"),
    [
        ("en", "don't turn off the kitchen light", "refused"),
        ("en", "turn off the kitchen light, no wait", "refused"),
        ("en", "turn off the kitchen light in ten minutes", "refused"),
        ("en", "is the kitchen light off", "answered"),
        ("en", "turn off the lights", "question"),
        ("en", "turn off the lights downstairs", "awaiting_confirmation"),
        ("en", "turn off all the lights", "awaiting_confirmation"),
        ("en", "everything off but the hall", "awaiting_confirmation"),
        ("en", "turn off the lights in the hall and in the living room", "awaiting_confirmation"),
        ("en", "turn on the lamp in the study", "awaiting_confirmation"),
        ("en", "turn off the hall light, sorry, the kitchen light", "awaiting_confirmation"),
        ("en", "I'm going to bed, turn off the kitchen light", "awaiting_confirmation"),
        ("en", "turn off the kitchen light and start the vacuum", "awaiting_confirmation"),
        ("en", "activate movie time", "awaiting_confirmation"),
        ("en", "open the garage door", "refused"),
        ("ja", "キッチンの電気を消さないで", "refused"),
        ("ja", "キッチンの電気は消えてる？", "answered"),
        ("ja", "1階の電気を消して", "awaiting_confirmation"),
    ],
)
async def test_these_never_act_unasked(panel, calls, text, state):
    assert (await panel.ask(text))["state"] == state
    assert not calls


@pytest.mark.parametrize(
    "texts",
    [
        ("is the kitchen light on", "turn it off"),
        ("turn off the lights", "the kitchen"),
        ("start the vacuum", "no, turn off the kitchen light"),
    ],
)
async def test_what_leans_on_earlier_words_is_read_back(panel, calls, texts):
    responses = [await panel.ask(text) for text in texts]
    assert responses[-1]["state"] == "awaiting_confirmation"
    assert not calls


async def test_a_models_suggestion_is_read_back(hass, model, gemini_entry, calls):
    model.default = {"action": "set_light_power", "args": {"name": "Desk Lamp", "power": "on"}}
    response = await Panel(hass).ask("I can hardly see my keyboard")
    assert (response["state"], len(model.requests)) == ("awaiting_confirmation", 1)
    assert not calls


async def test_speech_that_the_listener_did_not_hear_is_read_back(hass, entry, calls):
    response = await Panel(hass, client_type="voice").ask(REQUEST)
    assert (response["state"], response["quick"]) == ("awaiting_confirmation", False)
    assert not calls


@pytest.mark.parametrize(
    "options",
    [
        {"quick_kinds": ["fan", "climate"]},
        {"quick_kinds": ["light"], "quick_excluded": ["light.kitchen"]},
    ],
)
async def test_the_options_narrow_it(panel, calls):
    for text in (REQUEST, "kitchen lights off", "turn on the air conditioner"):
        assert (await panel.ask(text))["state"] == "awaiting_confirmation"
    assert not calls


async def test_a_group_is_quick_only_within_one_room(hass, panel, calls):
    groups = {
        "Reading Corner": ["light.living_room", "light.floor_lamp"],
        "Evening Set": ["light.living_room", "light.hall"],
    }
    for number, (name, members) in enumerate(groups.items()):
        group = {"entity_id": f"light.group_{number}", "name": name, "state": "on"}
        await furnish(hass, {"entities": [group | {"members": members}]})
    assert (await panel.ask("turn off the evening set"))["state"] == "awaiting_confirmation"
    assert (await panel.ask("turn off the reading corner"))["state"] == "done"
    assert [call.entity_ids for call in calls] == [["light.group_0"], groups["Reading Corner"]]


async def test_the_gateway_still_has_the_last_word(hass, entry, panel, calls):
    await set_switch(hass, entry, "pause", True)
    assert (await panel.ask(REQUEST))["reason"] == "paused"
    assert not calls


async def test_only_a_change_out_of_sight_is_described(in_living_room, calls):
    assert await in_living_room.say("turn off the lights") == "Done."
    assert "kitchen" in (await in_living_room.say(REQUEST)).lower()
    assert len(calls) == 2


@pytest.mark.parametrize(
    ("language", "request_", "word"),
    [("en", REQUEST, "wait"), ("en", REQUEST, "No!"), ("ja", "キッチンの電気を消して", "待って")],
)
async def test_a_cancel_phrase_puts_it_back_once(hass, panel, calls, is_reply, request_, word):
    await panel.ask(request_)
    response = await panel.ask(word)
    assert is_reply(response["reply"], "put_back")
    assert hass.states.is_state("light.kitchen", "on")
    assert (await panel.ask(word))["reason"] == "already_put_back"
    assert [call.name for call in calls] == ["light.turn_off", "light.turn_on"]


async def test_wait_put_it_back_restores_a_fans_speed(hass, home, panel, calls):
    await home["fan.bedroom"].change(percentage=33)
    await panel.ask("turn off the bedroom fan")
    await panel.ask("wait, put it back")
    assert sent(calls)[1:] == [("fan.set_percentage", ["fan.bedroom"], {"percentage": 33})]


@pytest.mark.parametrize("text", ["turn on the hall light", "turn on the TV"])
async def test_what_was_so_already_is_not_said_to_be_put_back(panel, calls, text):
    await panel.ask(text)
    assert (await panel.ask("no"))["reason"] == "nothing_to_undo"
    assert len(calls) == 1


async def test_a_read_back_that_is_said_back_does_not_carry_itself_out(panel, calls):
    await panel.ask("turn off the lights downstairs")
    assert (await panel.ask("Kitchen light off."))["state"] == "awaiting_confirmation"
    assert not calls
    assert (await panel.ask("desk lamp on"))["state"] == "done"


async def test_a_device_in_another_room_is_named_with_its_room(in_living_room):
    assert "in the study" in await in_living_room.say("turn on the desk lamp")


async def test_a_cancel_phrase_waits_for_a_slow_device(hass, home, panel, calls):
    home["light.kitchen"].fault = "hang"
    asking = asyncio.create_task(panel.ask(REQUEST))
    await until(lambda: calls)
    objecting = asyncio.create_task(panel.ask("wait"))
    await asyncio.sleep(0)
    home["light.kitchen"].recover()
    await asyncio.gather(asking, objecting)
    assert [call.name for call in calls] == ["light.turn_off", "light.turn_on"]


async def test_a_cancel_phrase_is_about_nothing_older(hass, panel, calls, advance):
    await panel.ask(REQUEST)
    assert (await Panel(hass, "other").ask("wait"))["state"] == "nothing_pending"
    advance(15.1)
    assert (await panel.ask("wait"))["reason"] == "too_late"
    await panel.ask("turn off the hall light")
    await panel.ask("turn on the pantry light")
    assert (await panel.ask("never mind"))["reason"] == "too_late"
    assert [call.name for call in calls] == ["light.turn_off"] * 2


async def test_a_change_that_failed_is_not_put_back(home, panel, calls):
    home["light.kitchen"].fault = "fail"
    assert (await panel.ask(REQUEST))["state"] == "failed"
    assert (await panel.ask("wait"))["state"] == "failed"
    assert len(calls) == 1


def set_moving(hass):
    hass.states.async_set("cover.curtains", "closing", hass.states.get("cover.curtains").attributes)


async def test_stop_halts_what_moves_before_what_plays(hass, in_living_room, calls):
    set_moving(hass)
    await in_living_room.say("stop")
    assert sent(calls) == [("cover.stop_cover", ["cover.curtains"])]
    await in_living_room.say("stop", "stop")
    assert sent(calls)[1:] == [("media_player.media_pause", ["media_player.tv"])]


async def test_stop_after_a_quick_change_halts_the_blind_and_does_not_reverse_it(
    hass, panel, calls
):
    await panel.ask("close the curtains")
    set_moving(hass)
    await panel.ask("stop")
    assert [call.name for call in calls] == ["cover.close_cover", "cover.stop_cover"]


async def test_stop_never_starts_what_was_just_paused(in_living_room, calls, is_reply):
    assert is_reply(await in_living_room.say("pause the TV", "stop"), "nothing_pending")
    assert sent(calls) == [("media_player.media_pause", ["media_player.tv"])]


async def test_the_blind_is_the_one_in_the_speakers_room(hass, in_living_room, calls):
    blinds = [
        {
            "entity_id": f"cover.blind_{number}",
            "name": f"{area} Blind",
            "area": area,
            "state": "open",
        }
        | {"attributes": {"device_class": "blind"}}
        for number, area in enumerate(("Living Room", "Study"))
    ]
    await furnish(hass, {"entities": blinds})
    await in_living_room.say("stop the blind")
    assert sent(calls) == [("cover.stop_cover", ["cover.blind_0"])]


async def test_stop_is_first_about_what_is_pending(in_living_room, calls, moves, is_reply):
    await in_living_room.say("start the vacuum", "stop")
    assert moves.latest == [("cancelled", "cancel_phrase")]
    assert is_reply(await in_living_room.say("wait"), "cancelled")
    assert not calls


@pytest.mark.parametrize(
    "options",
    [{"quick_kinds": ["light"]}, {"quick_kinds": ALL_KINDS, "quick_excluded": ["media_player.tv"]}],
)
async def test_stop_leaves_alone_what_is_not_quick(in_living_room, calls, is_reply):
    assert is_reply(await in_living_room.say("stop"), "nothing_pending")
    assert not calls


async def test_a_retry_after_a_reload_does_not_act_again(hass, entry, panel, calls):
    first = await panel.ask("dim the kitchen light", "1")
    await hass.config_entries.async_reload(entry.entry_id)
    again = await panel.ask("dim the kitchen light", "1")
    assert (again["reason"], again["permit_id"]) == ("already_handled", first["permit_id"])
    assert again["quick"]
    assert len(calls) == 1
    assert (await panel.ask(REQUEST, "1"))["state"] == "done"
    assert len(calls) == 2
