"""A light that hangs, fails or goes away: the person is told, and the next turn works."""

import asyncio

import pytest

from custom_components.second_thought.execution import gateway
from rig.calls import sent
from rig.loopback import until

REQUEST = "turn off the kitchen light"
KITCHEN_OFF = ("light.turn_off", ["light.kitchen"])


@pytest.mark.parametrize(
    ("fault", "state"),
    [("hang", "unknown"), ("fail", "failed"), ("gone", "failed"), ("going", "unknown")],
)
async def test_one_light(home, panel, calls, monkeypatch, fault, state):
    light = home["light.kitchen"]
    await panel.ask(REQUEST)
    light.set_available(fault != "gone")
    light.fault = {"going": "hang", "gone": None}.get(fault, fault)
    if fault == "hang":
        monkeypatch.setattr(gateway, "CALL_DEADLINE", 0.05)
    confirming = asyncio.create_task(panel.ask("do it"))
    if fault == "going":
        await until(lambda: calls)
        light.set_available(False)
        light.recover()
    response = await confirming
    assert response["state"] == state
    assert "kitchen light" in response["reply"]
    await panel.ask("do it")
    assert sent(calls) == [KITCHEN_OFF]

    monkeypatch.undo()
    light.recover()
    light.set_available(True)
    await panel.ask(REQUEST)
    assert (await panel.ask("do it"))["state"] == "done"
    assert sent(calls) == [KITCHEN_OFF] * 2


async def test_one_of_several_in_a_call(home, panel, calls):
    home["light.floor_lamp"].fault = "fail"
    await panel.ask("set the living room lights to 30 percent")
    assert (await panel.ask("do it"))["state"] == "partial"
    undo = await panel.ask("undo that")
    assert [call["entity_id"] for call in undo["plan"]] == [["light.living_room"]]
    assert len(calls) == 1


async def test_a_light_that_hangs_holds_up_no_other_conversation(home, panel, chat, calls):
    home["light.kitchen"].fault = "hang"
    await panel.ask(REQUEST)
    confirming = asyncio.create_task(panel.ask("do it"))
    await until(lambda: calls)
    await chat.say("turn off the hall light", "do it")
    assert len(calls) == 2
    home["light.kitchen"].recover()
    await confirming
