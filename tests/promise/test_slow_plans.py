"""A plan of many slow calls runs to its end, and every way of saying "wait" stops the rest."""

import asyncio

import pytest

from rig.agent import DOMAIN, add_agent, pipeline_of
from rig.browser import CommandError
from rig.calls import record_calls
from rig.home import furnish
from rig.loopback import until

# Each light is at its own level, so each takes a call of its own.
REQUEST = "dim the gallery lights"
LIGHTS = 16


@pytest.fixture
async def home(hass):
    lights = [
        {
            "entity_id": f"light.spot_{number}",
            "area": "Gallery",
            "state": "on",
            "attributes": {"brightness": 255 - 8 * number},
        }
        for number in range(LIGHTS)
    ]
    return await furnish(hass, {"entities": lights})


def hang_all(home):
    for light in home.values():
        light.fault = "hang"


def recover_all(home):
    for light in home.values():
        light.recover()


async def let_answer(home, calls, count):
    """Let the first calls end, and wait until the next one hangs."""
    for number in range(count):
        await until(lambda number=number: len(calls) > number)
        home[calls[number].entity_ids[0]].recover()
    await until(lambda: len(calls) > count)


async def test_it_finishes_long_after_its_permit_would_have_expired(home, panel, calls, advance):
    hang_all(home)
    await panel.ask(REQUEST)
    confirming = asyncio.create_task(panel.ask("do it"))
    for number in range(LIGHTS):
        await until(lambda number=number: len(calls) > number or confirming.done())
        assert not confirming.done()
        advance(10)
        if number == LIGHTS - 2:
            again = asyncio.create_task(panel.ask("do it"))
            await asyncio.sleep(0)
        home[calls[number].entity_ids[0]].recover()
    assert ((await confirming)["state"], len(calls)) == ("done", LIGHTS)
    assert (await again)["reason"] == "already_done"


@pytest.mark.parametrize("message", ["wait", "what time is it"])
async def test_a_message_in_the_assist_dialog_stops_the_rest(hass, home, open_dialog, message):
    dialog = await open_dialog(pipeline_of(hass, await add_agent(hass)))
    calls = record_calls(hass)
    hang_all(home)
    await dialog.type(REQUEST)

    async def type_without_waiting(text):
        return await dialog.subscribe(
            "assist_pipeline/run",
            start_stage="intent",
            end_stage="intent",
            input={"text": text},
            pipeline=dialog.run_events[0]["data"]["pipeline"],
            conversation_id=dialog.conversation_id,
        )

    confirming = await type_without_waiting("do it")
    await let_answer(home, calls, 2)
    await type_without_waiting(message)
    recover_all(home)
    await until(lambda: confirming[-1]["type"] == "run-end")
    assert len(calls) == 3
    response = confirming[-2]["data"]["intent_output"]["response"]
    assert "I stopped before changing" in response["speech"]["plain"]["speech"]


async def test_the_card_offers_cancel_until_the_last_call(home, panel, calls, open_dialog):
    card = await open_dialog()
    events = await card.subscribe(f"{DOMAIN}/subscribe")

    def shown():
        agents = events[-1].get("agents", ()) if events else ()
        return [(each["state"], each["can_cancel"]) for agent in agents for each in agent["open"]]

    hang_all(home)
    offer = await panel.ask(REQUEST)
    confirming = asyncio.create_task(panel.ask("do it"))
    await let_answer(home, calls, 1)
    await until(lambda: shown() == [("sent", True)])
    await card.command(f"{DOMAIN}/cancel", proposal_id=offer["proposal_id"])
    await until(lambda: shown() == [("sent", False)])
    recover_all(home)
    assert ((await confirming)["state"], len(calls)) == ("partial", 2)

    calls.clear()
    hang_all(home)
    offer = await panel.ask(REQUEST)
    confirming = asyncio.create_task(panel.ask("do it"))
    await let_answer(home, calls, len(offer["plan"]) - 1)
    await until(lambda: shown() == [("sent", False)])
    with pytest.raises(CommandError):
        await card.command(f"{DOMAIN}/cancel", proposal_id=offer["proposal_id"])
    recover_all(home)
    assert (await confirming)["state"] == "done"


async def test_a_wait_that_stops_the_rest_is_not_told_that_it_was_too_late(home, panel, calls):
    hang_all(home)
    await panel.ask(REQUEST)
    confirming = asyncio.create_task(panel.ask("do it"))
    await let_answer(home, calls, 1)
    waiting = asyncio.create_task(panel.ask("wait"))
    await asyncio.sleep(0)
    recover_all(home)
    assert (await waiting)["reply"] == (await confirming)["reply"]
    assert ((await waiting)["state"], len(calls)) == ("partial", 2)
