"""Measure a command in a home of 2,000 lights, beside Home Assistant's Gemini integration.

Both agents talk to a stand-in on loopback that answers at once and rightly, so the time is their
own. Second Thought's includes the confirming turn and its write to storage.

Then measure how long our model requests hold the event loop in a home of 20,000 entities.
"""

import argparse
import asyncio
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
import gc
import json
import logging
import os
import re
from statistics import median
from typing import Any

from homeassistant.config_entries import ConfigEntry
from homeassistant.core import HomeAssistant
from homeassistant.helpers import entity_registry as er

from rig.agent import Chat, add_agent, record_moves
from rig.calls import record_calls
from rig.home import furnish
from rig.homes import large_home
from rig.instance import add_entry
from rig.model import API_KEY, ModelServer, Request, Script, tool_exchange
from rig.model_replies import ToolCall

from . import model_stalls
from .chatting import CONFIRM, NOT_DEVICES, instance, timed
from .report import table
from .stalls import watch_loop

ROOMS = [f"Room {number}" for number in range(5, 200, 10)]
PLAIN = "turn off {}"
LOOSE = "nobody needs {} shining any longer"  # The built-in sentences leave this to the model.
PLANNED = (
    "turn off the lights in {}",
    "set {} lamp 3 to 40%",
    "turn on the lamp in {}",
    "all the lights off except {}",
    "turn on the lamp",
)


@dataclass(frozen=True)
class Command:
    """Something to switch off, and how each agent's model would say so."""

    name: str
    lights: frozenset[str]
    ours: Script
    stock: Script


@dataclass
class Costs:
    """What each command took."""

    sizes: list[int] = field(default_factory=list)
    seconds: list[float] = field(default_factory=list)
    stalls: list[float] = field(default_factory=list)
    right: int = 0


def commands(home: Mapping[str, Any]) -> list[Command]:
    """Return commands for a whole room and for one lamp, in turn."""
    made = []
    for index, room in enumerate(ROOMS):
        lights = [entity for entity in home["entities"] if entity["area"] == room]
        if index % 2:
            lights, name = lights[6:7], lights[6]["name"]
            ours, stock = {"name": name}, {"name": name}
        else:
            name, ours, stock = room, {"room": room}, {"area": room, "domain": ["light"]}
        made.append(
            Command(
                name,
                frozenset(light["entity_id"] for light in lights),
                {"action": "set_light_power", "args": ours | {"power": "off"}},
                tool_exchange(ToolCall("intent__HassTurnOff", stock), "Done."),
            )
        )
    return made


def describes(request: Request, name: str) -> bool:
    """Return whether a real model could have found the name, as the stand-in always does."""
    return bool(re.search(rf"{name}(?![\w ])", json.dumps(request.body["systemInstruction"])))


def agent_of(hass: HomeAssistant, entry: ConfigEntry) -> str:
    """Return the id of any integration's conversation entity."""
    entities = er.async_entries_for_config_entry(er.async_get(hass), entry.entry_id)
    return next(each.entity_id for each in entities if each.domain == "conversation")


class Bench:
    """One large home with both agents in it."""

    def __init__(self, hass: HomeAssistant, model: ModelServer, lights: Mapping[str, Any]) -> None:
        """Start recording calls."""
        self._hass = hass
        self._model = model
        self._lights = lights
        self._calls = record_calls(hass, ignore=NOT_DEVICES)

    async def measure(
        self,
        entry: ConfigEntry,
        template: str,
        each: Sequence[Command],
        costs: Costs,
        *,
        is_ours: bool,
    ) -> None:
        """Give each command in a conversation of its own, after one to warm up."""
        await self._give(entry, template, each[0], Costs(), is_ours=is_ours)
        for command in each:
            await self._give(entry, template, command, costs, is_ours=is_ours)

    async def _give(
        self, entry: ConfigEntry, template: str, command: Command, costs: Costs, *, is_ours: bool
    ) -> None:
        model, chat = self._model, Chat(self._hass, agent_of(self._hass, entry))
        model.default = command.ours if is_ours else command.stock
        model.requests.clear()
        self._calls.clear()
        texts = [template.format(command.name), *([CONFIRM["en"]] if is_ours else [])]
        async with watch_loop(costs.stalls):
            costs.seconds.append(sum([(await timed(chat, text))[1] for text in texts]))
        if bool(model.generations) != (template == LOOSE):
            raise SystemExit(f"{texts[0]!r} did not take the path that it stands for")
        costs.sizes.append(sum(request.size for request in model.generations))
        called = {entity for call in self._calls for entity in call.entity_ids}
        was_told = all(describes(request, command.name) for request in model.generations)
        costs.right += was_told and called == command.lights
        for light in called:
            await self._lights[light].change(is_on=True)

    async def planning(self, entry: ConfigEntry) -> list[list[str]]:
        """Time the turn that ends in a read-back or a question, which asks no model."""
        agent, rows = agent_of(self._hass, entry), []
        for template in PLANNED:
            seconds = [(await timed(Chat(self._hass, agent), template.format(r)))[1] for r in ROOMS]
            rows.append([template.format("Room N"), *_spread(seconds)])
        seconds, moves = [], record_moves(self._hass, entry)
        for number, entity_id in enumerate(list(self._lights)[: len(ROOMS)]):
            er.async_get(self._hass).async_update_entity(entity_id, name=f"Beacon {number}")
            moves.clear()
            reply, took = await timed(Chat(self._hass, agent), f"turn off beacon {number}")
            if not (moves and re.search(rf"beacon {number}\b", reply, re.IGNORECASE)):
                raise SystemExit(f"A new name was not known at once: {reply}")
            seconds.append(took)
        return [*rows, ["turn off a light that was just renamed", *_spread(seconds)]]


def _ms(seconds: float) -> str:
    return f"{seconds * 1000:.1f}"


def _spread(seconds: Sequence[float]) -> list[str]:
    return [_ms(median(seconds)), _ms(max(seconds))]


def _row(name: str, costs: Costs, stock: Costs) -> list[str]:
    size, took = median(costs.sizes), median(costs.seconds)
    return [
        name,
        f"{size:,.0f}",
        f"{median(stock.sizes) / size:.0f}x" if size else "",
        _ms(took),
        f"{median(stock.seconds) / took:.1f}x",
        _ms(median(costs.stalls)),
        f"{costs.right} of {len(costs.seconds)}",
    ]


async def run(rounds: int) -> None:
    """Print the two tables about commands."""
    home = large_home()
    each = commands(home)
    async with instance() as hass, ModelServer() as model:
        bench = Bench(hass, model, await furnish(hass, home))
        os.environ["GOOGLE_GEMINI_BASE_URL"] = model.url  # The stock integration has no field.
        gemini = await add_entry(hass, "google_generative_ai_conversation", {"api_key": API_KEY})
        ours = await add_agent(hass, model)
        # Collecting what set-up left behind takes 0.3 s, and would land on either agent by chance.
        gc.collect()
        gc.freeze()
        plain, loose, stock = Costs(), Costs(), Costs()
        # Taking turns spreads the machine's slow moments over both agents.
        for _ in range(rounds):
            await bench.measure(ours, PLAIN, each, plain, is_ours=True)
            await bench.measure(ours, LOOSE, each, loose, is_ours=True)
            await bench.measure(gemini, LOOSE, each, stock, is_ours=False)
        planning = await bench.planning(ours)
    table(
        f"One command among {len(home['entities']):,} lights in {len(home['areas'])} rooms",
        ("Agent", "Request bytes", "Fewer", "Own ms", "Faster", "Loop held, ms", "Right target"),
        [
            _row("Stock Gemini", stock, stock),
            _row("Second Thought, through the model", loose, stock),
            _row("Second Thought, plain command", plain, stock),
        ],
    )
    table("From text to read-back, with no model", ("Command", "Median ms", "Worst ms"), planning)


def main() -> None:
    """Run the benchmark."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=("commands", "stalls"), help="run one of the two parts")
    parser.add_argument("--rounds", type=int, default=10, help="of twenty commands each")
    options = parser.parse_args()
    logging.basicConfig(level=logging.ERROR)
    if options.only != "stalls":
        asyncio.run(run(options.rounds))
    if options.only != "commands":
        model_stalls.report(20_000)


if __name__ == "__main__":
    main()
