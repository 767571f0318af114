"""Watch how long the event loop is held."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
import time


@asynccontextmanager
async def watch_loop(stalls: list[float], work: list[float] | None = None) -> AsyncIterator[None]:
    """Add the longest time that the event loop was held.

    `work` gets the same in the loop's own processor time, which other programs do not add to.
    """
    gaps, busy = [0.0], [0.0]

    async def tick() -> None:
        while True:
            start, used = time.perf_counter(), time.thread_time()
            await asyncio.sleep(0.001)
            gaps.append(time.perf_counter() - start - 0.001)
            busy.append(time.thread_time() - used)

    ticker = asyncio.create_task(tick())
    await asyncio.sleep(0)
    yield
    await asyncio.sleep(0.002)
    ticker.cancel()
    stalls.append(max(gaps))
    if work is not None:
        work.append(max(busy))
