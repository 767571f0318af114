"""A user who may not control a light cannot switch it by any route."""

import itertools

import aiohttp
import pytest

from rig.agent import Chat, Panel, entity_id, pipeline_of
from rig.calls import sent
from rig.home import furnish
from rig.instance import base_url
from rig.users import access_token, add_user, entity_policy

GROUP = {"entity_id": "light.pair", "name": "Twin Set", "members": ["light.kitchen", "light.hall"]}
OWN = ["light.kitchen", "light.pair", "scene.movie"]
OTHERS = ["light.hall", "light.living_room", "light.floor_lamp"]
ROUTES = ["chat", "ask", "rest ask", "rest chat", "websocket ask", "websocket chat", "dialog"]


@pytest.fixture
async def guest(hass, home):
    await furnish(hass, {"entities": [GROUP]})
    return await add_user(hass, "Guest", entity_policy(control=OWN, read=OTHERS))


@pytest.fixture
async def say(request, hass, entry, guest, open_dialog):
    """Send texts as the guest, by one route, and return the last reply."""
    route, agent_id, ids = request.param, entity_id(hass, entry, "agent"), itertools.count()
    headers = {"Authorization": f"Bearer {await access_token(hass, guest)}"}
    dialog = await open_dialog(pipeline_of(hass, entry), user=guest)
    in_chat, panel = Chat(hass, agent_id, user_id=guest.id), Panel(hass, user_id=guest.id)

    async def post(path, body):
        url = f"{base_url(hass)}/api/{path}"
        async with aiohttp.request("POST", url, json=body, headers=headers) as response:
            assert response.ok
            return await response.json()

    async def send(text):
        ask = {"session_id": "s", "request_id": next(ids), "text": text, "client_type": "text"}
        chat = {"conversation_id": "c", "agent_id": agent_id, "text": text}
        match route:
            case "chat":
                return await in_chat.say(text)
            case "ask":
                return (await panel.ask(text))["reply"]
            case "rest ask":
                result = await post("services/second_thought/ask?return_response", ask)
                return result["service_response"]["reply"]
            case "websocket ask":
                action = {"domain": "second_thought", "service": "ask", "return_response": True}
                result = await dialog.command("call_service", service_data=ask, **action)
                return result["response"]["reply"]
            case "rest chat":
                result = await post("conversation/process", chat)
            case "websocket chat":
                result = await dialog.command("conversation/process", **chat)
            case "dialog":
                return (await dialog.type(text)).reply
        return result["response"]["speech"]["plain"]["speech"]

    async def say(*texts):
        return [await send(text) for text in texts][-1]

    return say


def take_away(user, entity_id):
    allowed = entity_policy(control=set(OWN) - {entity_id}, read=[*OTHERS, entity_id])
    user.groups[0].policy = allowed
    user.invalidate_cache()


@pytest.mark.parametrize("say", ROUTES, indirect=True)
async def test_by_name_room_group_scene_or_the_whole_home(say, guest, calls, is_reply):
    for text in (
        "turn off the hall light",
        "living room lights off",
        "turn off the twin set",
        "activate movie time",
        "turn on the desk lamp",
    ):
        # A light that the guest may not even read is as good as absent.
        assert is_reply(await say(text), "unknown_name" if "desk" in text else "no_permission")
        await say("do it")
    assert not calls
    await say("turn off all the lights", "do it")
    assert sent(calls) == [("light.turn_off", ["light.kitchen"])]
    assert calls[0].context.user_id == guest.id


@pytest.mark.parametrize("say", ["ask", "dialog"], indirect=True)
@pytest.mark.parametrize(
    ("before", "after", "reason"),
    [
        ([], "undo that", "no_permission"),
        ([], "turn it on", "no_permission"),
        (["undo that"], "do it", "not_allowed"),
    ],
)
async def test_a_right_that_was_taken_away(say, guest, calls, before, after, reason, is_reply):
    await say("turn off the kitchen light", "do it", *before)
    take_away(guest, "light.kitchen")
    assert is_reply(await say(after), reason)
    await say("do it")
    assert len(calls) == 1


async def test_a_user_who_was_deactivated_after_the_read_back(hass, entry, guest, calls):
    panel = Panel(hass, user_id=guest.id)
    await panel.ask("turn off the kitchen light")
    await hass.auth.async_deactivate_user(guest)
    assert (await panel.ask("do it"))["reason"] == "not_allowed"
    assert not calls


async def test_nobody_undoes_what_another_did_in_the_same_conversation(chat, calls, is_reply):
    await chat.say("turn off the hall light", "do it")
    chat.device_id = "another"
    assert is_reply(await chat.insist("undo that"), "nothing_to_undo")
    assert is_reply(await chat.insist("turn it on"), "which_device")
    assert len(calls) == 1
