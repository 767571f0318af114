"""Watch how long the event loop is held."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
import time


@asynccontextmanager
async def watch_loop(stalls: list[float]) -> AsyncIterator[None]:
    """Add the longest time that the event loop was held."""
    gaps = [0.0]

    async def tick() -> None:
        while True:
            start = time.perf_counter()
            await asyncio.sleep(0.001)
            gaps.append(time.perf_counter() - start - 0.001)

    ticker = asyncio.create_task(tick())
    await asyncio.sleep(0)
    yield
    await asyncio.sleep(0.002)
    ticker.cancel()
    stalls.append(max(gaps))
