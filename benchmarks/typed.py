"""Time a typed request from the message to the service call, beside the built-in agent.

Chat goes over the WebSocket, as the Assist dialog does. The actions are `second_thought.ask` and
`conversation.process`. A confirmed change counts both of its messages, and no time between them.
"""

import argparse
import asyncio
from collections import defaultdict
from collections.abc import Awaitable, Callable, Sequence
from contextlib import AsyncExitStack
from functools import partial
import gc
import logging
import random
from statistics import median
import time

from homeassistant.components import conversation
from homeassistant.config_entries import ConfigEntry
from homeassistant.core import HomeAssistant

from custom_components.second_thought.consent.quick import QUICK_KINDS
from custom_components.second_thought.execution.ledger import MAX_RECORDS
from rig.agent import Chat, Panel, add_agent, entity_id, pipeline_of
from rig.browser import AssistDialog
from rig.calls import Call, record_calls
from rig.home import Description, furnish
from rig.homes import large_home, small_home
from rig.model import ModelServer
from rig.pipelines import add_pipeline

from .chatting import CONFIRM, NOT_DEVICES, instance
from .commands import Command
from .report import table

BUILT_IN, QUICK, CONFIRMED = "Built-in agent", "Quick change", "Confirmed change"
WORDINGS = (
    "turn {power} the {name}",
    "switch the {name} {power}",
    "please switch {power} the {name}",
    "can you turn the {name} {power}",
)

# Sends a message, and returns when its reply came.
type Send = Callable[[str], Awaitable[float]]


def commands(home: Description) -> list[Command]:
    """Return every wording for every light, switch and fan, in a fixed order that is mixed."""
    made = [
        Command(
            wording.format(power=power, name=entity["name"].lower()),
            f"turn_{power}",
            (entity["entity_id"],),
            before,
        )
        for entity in home["entities"]
        if entity["entity_id"].startswith(("light.", "switch.", "fan."))
        and entity.get("exposed", True)
        for wording in WORDINGS
        for power, before in (("on", "off"), ("off", "on"))
    ]
    random.Random(0).shuffle(made)
    return made


async def _type(dialog: AssistDialog, text: str) -> float:
    return (await dialog.type(text)).reply_at


async def _ask(panel: Panel, entry: ConfigEntry, text: str) -> float:
    await panel.ask(text, config_entry_id=entry.entry_id)
    return time.monotonic()


async def _process(hass: HomeAssistant, text: str) -> float:
    data = {"text": text, "agent_id": conversation.HOME_ASSISTANT_AGENT}
    await hass.services.async_call(
        conversation.DOMAIN, "process", data, blocking=True, return_response=True
    )
    return time.monotonic()


async def _routes(
    hass: HomeAssistant, entries: dict[str, ConfigEntry], stack: AsyncExitStack
) -> dict[str, dict[str, Send]]:
    pipelines = {BUILT_IN: await add_pipeline(hass, BUILT_IN)}
    actions: dict[str, Send] = {BUILT_IN: partial(_process, hass)}
    for agent, entry in entries.items():
        pipelines[agent] = pipeline_of(hass, entry)
        actions[agent] = partial(_ask, Panel(hass), entry)
    chats: dict[str, Send] = {
        agent: partial(_type, await stack.enter_async_context(AssistDialog(hass, pipeline)))
        for agent, pipeline in pipelines.items()
    }
    return {"Chat": chats, "Action": actions}


async def _time(send: Send, agent: str, command: Command, calls: list[Call]) -> float | None:
    """Return the seconds to the call, or None if it was not the right one."""
    calls.clear()
    start = time.monotonic()
    replied_at = await send(command.text)
    if agent == CONFIRMED:
        start += time.monotonic() - replied_at
        await send(CONFIRM["en"])
    called_at = command.called_at(calls)
    return called_at and called_at - start


async def measure(name: str, home: Description, count: int) -> list[list[str]]:
    """Send each request twice to each agent in turn, as the built-in one remembers a sentence."""
    unused, rows = iter(commands(home)), []
    async with instance() as hass, AsyncExitStack() as stack:
        furniture = await furnish(hass, home)
        entries = {
            QUICK: await add_agent(hass, quick_kinds=list(map(str, QUICK_KINDS))),
            # A second entry needs a model, which none of these requests reaches.
            CONFIRMED: await add_agent(hass, await stack.enter_async_context(ModelServer())),
        }
        routes = await _routes(hass, entries, stack)
        calls = record_calls(hass, ignore=NOT_DEVICES)

        async def give(route: str, agent: str, command: Command) -> float | None:
            await command.prepare(furniture)
            await hass.async_block_till_done()
            return await _time(routes[route][agent], agent, command, calls)

        # A ledger takes longest to write once it is full, as it is after some weeks.
        warm_up = next(unused)
        for entry in entries.values():
            while len(entry.runtime_data.ledger.records) < MAX_RECORDS:
                await warm_up.prepare(furniture)
                await Chat(hass, entity_id(hass, entry, "agent")).insist(warm_up.text)
        # Collecting what set-up left behind would land on any agent by chance.
        gc.collect()
        gc.freeze()
        for route, agents in routes.items():
            for agent in agents:
                await give(route, agent, warm_up)
            new, repeated = defaultdict(list), defaultdict(list)
            for _ in range(count):
                command = next(unused)
                for agent in agents:
                    new[agent].append(await give(route, agent, command))
                    repeated[agent].append(await give(route, agent, command))
            rows += [[name, route, each, *_columns(new[each], repeated[each])] for each in agents]
    return rows


def _columns(new: Sequence[float | None], repeated: Sequence[float | None]) -> list[str]:
    first, again = ([each * 1000 for each in times if each] for times in (new, repeated))
    figures = (f"{each:.1f}" for each in (median(first), max(first), median(again)))
    return [*figures, f"{len(first) + len(again)}/{len(new) + len(repeated)}"]


def main() -> None:
    """Print the table."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--requests", type=int, default=30, help="for each home and route, at most 31"
    )
    count = parser.parse_args().requests
    logging.basicConfig(level=logging.ERROR)
    homes = {"6 rooms": small_home(), "2,000 lights": large_home()}
    rows = [row for each in homes.items() for row in asyncio.run(measure(*each, count))]
    headings = ["Home", "Route", "Agent", "To the call, ms", "Slowest", "Said again", "Right call"]
    table("Typed requests", headings, rows)


if __name__ == "__main__":
    main()
