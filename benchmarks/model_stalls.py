"""Measure how long model requests hold the event loop in a very large home."""

import asyncio
from collections import defaultdict
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, field
import gc
import logging
from statistics import median

from homeassistant.core import HomeAssistant
from homeassistant.helpers import area_registry as ar, entity_registry as er

from custom_components.second_thought.planners.gemini import DEFAULT_MODEL
from rig.agent import Chat, add_agent, entity_id, set_options
from rig.home import furnish
from rig.model import API_KEY, ModelServer

from .chatting import instance, timed
from .report import table
from .stalls import watch_loop
from .varied_home import varied_home

ROUNDS = 5
# The built-in sentences leave these to the model, some after a search for a part of a name.
REQUESTS = {
    "en": (
        "nobody needs {} shining any longer",
        "it is far too gloomy for cooking",
        "turn on the zeppelin lamp",
        "なんだか薄暗くて料理がしづらいなあ",
    ),
    "ja": (
        "{}がまぶしくて目がちかちかする",
        "なんだか薄暗くて料理がしづらいなあ",
        "飛行船ランプをつけて",
        "it is far too gloomy for cooking",
    ),
}


@dataclass
class Costs:
    """What each request of one sort took."""

    seconds: list[float] = field(default_factory=list)
    stalls: list[float] = field(default_factory=list)
    work: list[float] = field(default_factory=list)


def report(size: int) -> None:
    """Print the table. Each language gets a new process, as a start also has imports to pay for."""
    with ProcessPoolExecutor(1, max_tasks_per_child=1) as pool:
        rows = [row for language in REQUESTS for row in pool.submit(_run, size, language).result()]
    table(
        f"Model requests among {size:,} entities",
        ("Language", "Request", "Count", "Median ms", "Longest stall, ms", "In processor ms"),
        rows,
    )


def _run(size: int, language: str) -> list[list[object]]:
    logging.basicConfig(level=logging.ERROR)
    rows = []
    for sort, costs in asyncio.run(_measure(size, language)).items():
        times = (median(costs.seconds), max(costs.stalls), max(costs.work))
        rows.append([language, sort, len(costs.seconds), *(f"{t * 1000:.1f}" for t in times)])
    return rows


async def _start_agent(hass: HomeAssistant, model: ModelServer) -> str:
    """Load an entry without the config flow's trial call, which would warm the SDK up."""
    entry = await add_agent(hass)
    data = {**entry.data, "provider": "gemini", "api_key": API_KEY, "base_url": model.url}
    hass.config_entries.async_update_entry(entry, data=data)
    await set_options(hass, entry, model=DEFAULT_MODEL)
    return entity_id(hass, entry, "agent")


async def _measure(size: int, language: str) -> dict[str, Costs]:
    home = varied_home(size, language)
    lights = [each for each in home["entities"] if each["entity_id"].startswith("light.")]
    results: dict[str, Costs] = defaultdict(Costs)
    async with instance(language) as hass, ModelServer() as model:
        await furnish(hass, home)
        agent = await _start_agent(hass, model)
        # Set-up's garbage goes now. The collector stays on, so what requests cause counts.
        gc.collect()

        async def ask(sort: str, template: str, name: str) -> None:
            costs, text = results[sort], template.format(name)
            model.requests.clear()
            model.default = {"action": "set_light_power", "args": {"name": name, "power": "off"}}
            async with watch_loop(costs.stalls, costs.work):
                costs.seconds.append((await timed(Chat(hass, agent), text))[1])
            if not model.generations:
                raise SystemExit(f"{text!r} did not reach the model")
            if name in text and name not in str(model.generations[0].body["systemInstruction"]):
                raise SystemExit(f"{name!r} was said, and was not in the prompt")

        by_name = REQUESTS[language][0]
        await ask("First after a start", by_name, lights[0]["name"])
        for light in lights[:ROUNDS]:
            for template in REQUESTS[language]:
                await ask("Later", template, light["name"])
        areas = ar.async_get(hass)
        for number, area in enumerate(list(areas.async_list_areas())[:ROUNDS]):
            name = f"Beacon {number}"
            er.async_get(hass).async_update_entity(lights[number]["entity_id"], name=name)
            await ask("After renaming a light", by_name, name)
            areas.async_update(area.id, name=f"Snug {number}")
            await ask("After renaming a room", by_name, name)
    return results
