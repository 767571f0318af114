"""Eight satellites speaking at once."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from statistics import median
import time

from rig.homes import large_home, small_home

from .report import seconds, table
from .stage import set_stage

SATELLITES, ROUNDS = 8, 6
_TICK = 0.001


@asynccontextmanager
async def _stalls() -> AsyncIterator[list[float]]:
    """Collect how late the event loop is in waking a task that sleeps for a millisecond."""
    delays: list[float] = []

    async def tick() -> None:
        while True:
            began = time.monotonic()
            await asyncio.sleep(_TICK)
            delays.append(time.monotonic() - began - _TICK)

    task = asyncio.create_task(tick())
    yield delays
    task.cancel()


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
                turns = []
                async with _stalls() as delays:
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
