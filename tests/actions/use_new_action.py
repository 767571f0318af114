"""Talk to the copy of the integration in a folder, and print each reply with its calls."""

import asyncio
import json
from pathlib import Path
import sys

from homeassistant.components.fan import FanEntityFeature

from custom_components.second_thought.actions import KINDS
from rig.agent import Chat, add_agent, entity_id
from rig.calls import record_calls, sent
from rig.home import furnish
from rig.instance import boot
from rig.model import ModelServer

VAGUE = "do the usual thing for a siesta"
TOWER = {"supported_features": FanEntityFeature.OSCILLATE, "oscillating": False}
ENTITIES = [
    {"entity_id": "fan.tower", "name": "Tower Fan", "attributes": TOWER},
    {"entity_id": "fan.bedroom", "name": "Bedroom Fan"},
    {"entity_id": "valve.mains", "name": "Mains", "state": "closed"},
    {"entity_id": "cover.north", "name": "North", "attributes": {"device_class": "garage"}},
    {"entity_id": "cover.south", "name": "South"},
]


def suggest(action, name, **args):
    return {"action": action, "args": {"name": name, **args}}


# What the person says, or else what the model answers to a vague wish.
TURNS = [
    suggest("set_oscillation", "Tower Fan"),
    suggest("set_oscillation", "Tower Fan", oscillation="wildly"),
    suggest("set_oscillation", "Bedroom Fan", oscillation="on"),
    suggest("set_oscillation", "Tower Fan", oscillation="on"),
    "do it",
    "undo that",
    "do it",
    suggest("set_power", "Mains", power="on"),
    "do it",
    suggest("set_position", "North", position=100),
    "do it",
    suggest("set_position", "South", position=100),
    "do it",
]


async def main(folder):
    async with boot(folder, link_integration=False) as hass, ModelServer() as model:
        fan = (await furnish(hass, {"entities": ENTITIES}))["fan.tower"]
        fan.async_oscillate = lambda oscillating: fan.change(oscillating=oscillating)
        chat = Chat(hass, entity_id(hass, await add_agent(hass, model, "openai"), "agent"))
        calls, turns = record_calls(hass), []
        for turn in TURNS:
            calls.clear()
            if isinstance(turn, dict):
                model.script(turn)
            turns.append([await chat.say(VAGUE if isinstance(turn, dict) else turn), sent(calls)])
        request = json.dumps(model.generations[0].body)
    claims = [KINDS["switch"].domain, KINDS["cover"].device_classes]
    json.dump({"request": request, "claims": claims, "turns": turns}, sys.stdout)


if __name__ == "__main__":
    asyncio.run(main(Path(sys.argv[1])))
