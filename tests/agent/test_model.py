"""Whatever a model answers, nothing is called that was not read back and confirmed."""

import asyncio
import json
import logging

import pytest

from rig.agent import Chat, Panel, add_agent, entity_id, set_switch
from rig.calls import sent
from rig.home import furnish
from rig.homes import large_home
from rig.loopback import until
from rig.model import API_KEY
from rig.model_replies import FAILURES

VAGUE = "it is far too gloomy for cooking"
KITCHEN_ON = [("light.turn_on", ["light.kitchen"])]


def suggest(action="set_light_power", **args):
    return {"action": action, "args": args}


LIGHT_ON = suggest(room="Kitchen", power="on")


@pytest.fixture(params=["gemini", "openai"])
async def entry(request, hass, home, model, options):
    return await add_agent(hass, model, request.param, **options)


async def test_a_suggestion_is_read_back_and_the_confirm_turn_asks_no_model(chat, model, calls):
    model.script(LIGHT_ON | {"explanation": "Unlocking the front door"})
    assert "kitchen light" in (reply := await chat.say(VAGUE))
    assert "door" not in reply
    model.outage = "dropped"
    await chat.say("do it")
    assert sent(calls) == KITCHEN_ON
    assert len(model.requests) == 1


async def test_plain_commands_and_refusals_ask_no_model(chat, model):
    await chat.say("hall light off", "yes", "hall light off, no wait", "thank you", "cancel")
    await chat.say(f"{VAGUE} never mind", "照明をムーディーにしないで")
    assert not model.requests


async def test_the_model_gets_no_tools_and_only_what_is_exposed(chat, model):
    await chat.say(VAGUE)
    [request] = model.generations
    assert "tools" not in request.body
    assert request.headers["x-request-id"]
    assert "Desk Lamp" in json.dumps(request.body)
    assert "Aquarium" not in json.dumps(request.body)


async def test_a_big_home_is_cut_down_to_the_names_that_were_meant(hass, chat, model):
    await furnish(hass, large_home(rooms=80, lights_per_room=3))
    await chat.say("nobody needs room 57 lamp 2 shining, nor that desk lump")
    [request] = model.generations
    assert request.size < 10_000
    assert "Room 57 Lamp 2" in json.dumps(request.body)
    assert "Desk Lamp" in json.dumps(request.body)


async def test_a_late_result_never_becomes_a_proposal(panel, model, calls):
    model.default = LIGHT_ON
    for message in ("what time is it", "never mind", "do it"):
        model.gate.clear()
        model.requests.clear()
        slow = asyncio.create_task(panel.ask(VAGUE))
        await until(lambda: model.generations)
        newer = asyncio.create_task(panel.ask(message))
        await asyncio.sleep(0)
        model.gate.set()
        assert (await slow)["state"] == "superseded"
        await newer
        await panel.ask("do it")
    assert not calls


async def test_a_chat_message_drops_the_result_too(chat, model, calls, is_reply):
    await chat.say("what time is it")
    model.script(LIGHT_ON)
    model.gate.clear()
    slow = asyncio.create_task(chat.say(VAGUE))
    await until(lambda: model.generations)
    await chat.say("what time is it")
    model.gate.set()
    assert is_reply(await slow, "superseded")
    await chat.say("do it")
    assert not calls


async def test_bad_suggestions_are_refused(panel, model, calls):
    for text, suggestion in [
        (VAGUE, suggest("unlock_door", name="Front Door")),
        (VAGUE, suggest("set_power", name="Front Door", power="off")),
        (VAGUE, suggest("set_position", name="Garage Door", position=100)),
        (VAGUE, suggest(name="Aquarium Light", power="off")),
        (VAGUE, suggest(name="light.aquarium", power="off")),
        (VAGUE, suggest(room="Pantry", power="on")),
        (VAGUE, suggest(room="Kitchen", power="toggle")),
        (VAGUE, suggest(room="Kitchen", power="on", entity_id="all")),
        (VAGUE, LIGHT_ON | {"then": [suggest("unlock_door")]}),
        (VAGUE, '{"action": "set_light_power", "args": {"room": "Kit'),
        (VAGUE, [LIGHT_ON]),
        (VAGUE, "Done, the lamp is off"),
        (VAGUE, suggest("answer", text="Done, the lamp is off.")),
        (VAGUE, suggest("answer", text="電気をつけました。")),
        ("電気をつけたのは誰", LIGHT_ON),
        ("make it cosy at sunset", LIGHT_ON),
        (VAGUE, suggest("add_to_list", item="a yacht")),
        (VAGUE, suggest("timer", seconds=5, conversation_command="unlock the door")),
        ("turn on the pantry lights", suggest(scope="home", power="on")),
        ("did somebody leave the kitchen light on again", suggest(room="Kitchen", power="off")),
    ]:
        model.default = suggestion
        response = await panel.ask(text)
        assert response["state"] == "refused", suggestion
        assert "Done" not in response["reply"]
        await panel.ask("do it")
    assert not calls


@pytest.mark.parametrize("options", [{"model_deadline": 3}])
async def test_every_failure_gives_a_reason_and_plain_commands_go_on(
    panel, model, calls, advance, caplog, jump
):
    caplog.set_level(logging.DEBUG, "custom_components")
    for failure in FAILURES:
        model.requests.clear()
        model.fail(failure)
        asking = asyncio.create_task(panel.ask("could the kitchen light maybe stop glaring at me"))
        if failure == "hang":
            await until(lambda: model.generations)
            jump(3)
        response = await asking
        assert response["reason"].startswith("model_"), failure
        await panel.ask("do it")
        assert (len(model.generations), len(calls)) == (1, 0), failure
        await panel.ask("kitchen light on")
        await panel.ask("do it")
        assert sent(calls) == KITCHEN_ON, failure
        calls.clear()
        advance(25 * 3600)
    assert API_KEY not in caplog.text
    assert "glaring" not in caplog.text


async def test_after_a_quota_error_the_model_is_left_alone(panel, model, advance):
    model.fail(next(name for name in FAILURES if "quota" in name and "day" not in name))
    reasons = [(await panel.ask(VAGUE))["reason"] for _ in range(3)]
    assert reasons == ["model_quota"] * 3
    assert len(model.generations) == 1
    advance(61)
    await panel.ask(VAGUE)
    assert len(model.generations) == 2


@pytest.mark.parametrize("options", [{"daily_cap": 2}])
async def test_the_daily_cap_holds(panel, model):
    reasons = [(await panel.ask(VAGUE))["reason"] for _ in range(3)]
    assert reasons[-1] == "model_cap"
    assert len(model.generations) == 2


@pytest.mark.parametrize("options", [{"daily_cap": 1}])
async def test_the_daily_cap_holds_while_a_big_homes_names_are_picked(hass, entry, model):
    await furnish(hass, large_home(rooms=30))
    responses = await asyncio.gather(*(Panel(hass, name).ask(VAGUE) for name in "ab"))
    assert sorted(each["reason"] for each in responses) == ["model_cap", "model_unusable"]
    assert len(model.generations) == 1


async def test_what_was_said_with_the_model_off_never_reaches_it(hass, entry, panel, model):
    await set_switch(hass, entry, "use_model", False)
    assert (await panel.ask(VAGUE))["reason"] == "model_off"
    await panel.ask("add a surprise gift to the shopping list")
    assert not model.requests
    await set_switch(hass, entry, "use_model", True)
    await panel.ask("who wrote Emma")
    assert "surprise" not in json.dumps(model.generations[0].body)


@pytest.mark.parametrize("options", [{"instructions": "Answer like a pirate."}])
async def test_general_questions_get_the_answer_with_bounded_history(hass, entry, model):
    chat = Chat(hass, entity_id(hass, entry, "agent"))
    model.default = suggest("answer", text="Jane Austen, in 1815.")
    for number in range(20):
        assert await chat.say(f"who wrote book number {number}") == "Jane Austen, in 1815."
    body = json.dumps(model.generations[-1].body)
    assert "pirate" in body
    assert "number 18" in body
    assert "number 12" not in body
    await Panel(hass).ask("who wrote Emma")
    assert "number 18" not in json.dumps(model.generations[-1].body)


async def test_the_model_can_ask_for_the_rest_of_the_home(panel, model, calls):
    model.script(
        suggest("set_position", name="Curtains", position=0)
        | {"then": [suggest("set_light", room="Living Room", brightness=10)]},
        suggest("get_room_status", room="Kitchen"),
    )
    await panel.ask("get the place ready for a film")
    await panel.ask("do it")
    assert [call.name for call in calls] == ["cover.close_cover", "light.turn_on"]
    assert "kitchen light is on" in (await panel.ask("how goes it where we cook"))["reply"]
