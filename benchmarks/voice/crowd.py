"""Eight satellites speaking at once."""

import asyncio
from statistics import median

from rig.homes import large_home, small_home

from ..report import seconds, table
from ..stalls import watch_loop
from .stage import BUILT_IN, LEAD, OURS, set_stage

SATELLITES, ROUNDS = 8, 6
SMALL = ("6 rooms", small_home(), "Turn off the kitchen light.")
LARGE = ("2,000 lights", large_home(), "Turn off the lights in room twelve.")


async def at_once() -> None:
    """Compare one satellite with eight. The stand-ins share Home Assistant's event loop."""
    rows = []
    for agent, (name, home, text) in ((OURS, SMALL), (OURS, LARGE), (BUILT_IN, SMALL)):
        async with set_stage(home=home) as stage:
            satellites = [await stage.add_satellite(f"Booth {n}", agent) for n in range(SATELLITES)]
            speech = await stage.voice(text, "en")
            await asyncio.gather(*(each.say(speech, lead=LEAD, play=0) for each in satellites))
            for speakers in (satellites[:1], satellites):
                turns, stalls = [], []
                for _ in range(ROUNDS):
                    async with watch_loop(stalls):
                        turns += await asyncio.gather(
                            *(each.say(speech, lead=LEAD, play=0) for each in speakers)
                        )
                reply = seconds(median(turn.latency for turn in turns))
                held = (f"{pick(stalls) * 1000:.0f} ms" for pick in (median, max))
                rows.append([agent, name, len(speakers), reply, *held])
    headings = ["Agent", "Home", "Speaking", "Reply text", "Longest stall, median round", "Worst"]
    table("Satellites at once", headings, rows)
