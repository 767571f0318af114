"""Run many turns over many `ask` sessions in a real instance, then retry every one of them.

Fails if memory, the ledger or the time per turn grows, or if any retry acts.
"""

import argparse
import asyncio
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass
import gc
import logging
from pathlib import Path
from statistics import median
import sys
from tempfile import TemporaryDirectory
import time

from homeassistant.const import EVENT_CALL_SERVICE
from homeassistant.core import Event, callback
from homeassistant.exceptions import ServiceValidationError
import psutil

from custom_components.second_thought.dialogue.ask_sessions import MAX_SESSIONS_PER_USER
from custom_components.second_thought.execution.ledger import MAX_RECORDS
from rig.agent import Panel, add_agent
from rig.home import furnish
from rig.homes import small_home
from rig.instance import boot

SCRIPT = (
    ("turn off the kitchen light", "awaiting_confirmation"),
    ("do it", "done"),
    ("is the hall light on", "answered"),
    ("set the desk lamp to 30 percent", "awaiting_confirmation"),
    ("never mind", "cancelled"),
)
STAGES = 10
AT_ONCE = 10
# From the second stage to the last. The ids that are remembered take 24 bytes a turn.
MEMORY_GROWTH_MB, SLOWDOWN = 10, 1.5


@dataclass
class Stage:
    """The measures after a tenth of the run."""

    megabytes: float
    objects: int
    records: int
    ledger_kb: float
    processor_ms: float
    median_ms: float
    p99_ms: float


async def async_talk(panels: list[Panel], rounds: range) -> list[float]:
    """Take each session through the script, and return each turn's milliseconds."""
    times = []

    async def talk(share: list[Panel]) -> None:
        for number in rounds:
            for panel in share:
                for line, (text, state) in enumerate(SCRIPT):
                    started = time.perf_counter()
                    response = await panel.ask(text, f"{number}.{line}")
                    times.append(1000 * (time.perf_counter() - started))
                    if response["state"] != state:
                        raise RuntimeError(f"{text!r} was answered with {response}")

    await asyncio.gather(*(talk(panels[first::AT_ONCE]) for first in range(AT_ONCE)))
    return sorted(times)


async def async_retry_all(panels: list[Panel], rounds: int) -> None:
    """Send every request again, in its order."""
    for panel in panels:
        for number in range(rounds):
            for line, (text, _) in enumerate(SCRIPT):
                with suppress(ServiceValidationError):
                    await panel.ask(text, f"{number}.{line}")
            await asyncio.sleep(0)


async def async_soak(folder: Path, turns: int, conversations: int) -> list[str]:
    """Print each stage, and return what went wrong."""
    rounds = max(turns // (conversations * len(SCRIPT) * STAGES), 1)
    calls: Counter[str] = Counter()

    @callback
    def count(event: Event) -> None:
        calls[event.data["domain"]] += 1

    async with boot(folder) as hass:
        await furnish(hass, small_home())
        ledger = (await add_agent(hass)).runtime_data.ledger
        hass.bus.async_listen(EVENT_CALL_SERVICE, count)
        panels, stages = [Panel(hass, str(number)) for number in range(conversations)], []
        print("   turns  memory MB  objects  records  ledger kB  CPU ms/turn  median ms  p99 ms")
        for first in range(0, rounds * STAGES, rounds):
            started = time.process_time()
            times = await async_talk(panels, range(first, first + rounds))
            spent = 1000 * (time.process_time() - started) / len(times)
            await hass.async_block_till_done()
            gc.collect()
            stages.append(
                stage := Stage(
                    psutil.Process().memory_info().rss / 1e6,
                    len(gc.get_objects()),
                    len(ledger.records),
                    await asyncio.to_thread(ledger_size, folder) / 1e3,
                    spent,
                    median(times),
                    times[len(times) * 99 // 100],
                )
            )
            print(
                f"{calls['second_thought']:8} {stage.megabytes:10.1f} {stage.objects:8}"
                f" {stage.records:8} {stage.ledger_kb:10.0f} {stage.processor_ms:12.2f}"
                f" {stage.median_ms:10.2f} {stage.p99_ms:7.1f}",
                flush=True,
            )
        made = calls["light"]
        for number in range(2 * MAX_SESSIONS_PER_USER):
            await Panel(hass, f"flood {number}").ask("what time is it")
        await async_retry_all(panels, rounds * STAGES)
    print(
        f"{made} calls. After a flood of sessions, the retries made {calls['light'] - made} more."
    )
    early, last = stages[1], stages[-1]
    checks = {
        "Not one call for each confirmation.": made == conversations * rounds * STAGES,
        "A retry acted.": calls["light"] == made,
        "Memory grew.": last.megabytes - early.megabytes < MEMORY_GROWTH_MB,
        "The ledger grew.": all(stage.records <= MAX_RECORDS for stage in stages),
        "Turns slowed down.": last.processor_ms < SLOWDOWN * early.processor_ms,
    }
    return [complaint for complaint, holds in checks.items() if not holds]


def ledger_size(folder: Path) -> int:
    """Return the bytes that the ledger takes."""
    return sum(path.stat().st_size for path in folder.glob(".storage/*.ledger"))


def main() -> None:
    """Run the soak."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--turns", type=int, default=100_000)
    parser.add_argument("--conversations", type=int, default=200)
    options = parser.parse_args()
    logging.disable(logging.WARNING)
    with TemporaryDirectory() as folder:
        complaints = asyncio.run(async_soak(Path(folder), options.turns, options.conversations))
    sys.exit(" ".join(complaints) or None)


if __name__ == "__main__":
    main()
