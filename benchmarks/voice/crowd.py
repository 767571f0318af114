"""Eight satellites speaking at once."""

import asyncio
from statistics import median

from rig.homes import large_home, small_home

from ..report import seconds, table
from ..stalls import watch_loop
from .stage import set_stage

SATELLITES, ROUNDS = 8, 6


async def at_once() -> None:
    """Compare one satellite with eight. The stand-ins share Home Assistant's event loop."""
    rows = []
    for name, home, text in (
        ("6 rooms", small_home(), "Turn off the kitchen light."),
        ("2,000 lights", large_home(), "Turn off the lights in room twelve."),
    ):
        async with set_stage(home=home) as stage:
            satellites = [await stage.add_satellite(f"Booth {n}") for n in range(SATELLITES)]
            speech = await stage.voice(text, "en")
            for _ in range(2):
                await asyncio.gather(*(each.say(speech, play=0) for each in satellites))
            for speakers in (satellites[:1], satellites):
                turns, delays = [], []
                async with watch_loop(delays):
                    for _ in range(ROUNDS):
                        turns += await asyncio.gather(*(s.say(speech, play=0) for s in speakers))
                times = [turn.latency for turn in turns]
                stall = f"{max(delays) * 1000:.0f} ms"
                rows.append(
                    [name, len(speakers), *map(seconds, (median(times), max(times))), stall]
                )
    table(
        "Satellites at once", ["Home", "Speaking", "Reply text", "Slowest", "Longest stall"], rows
    )
