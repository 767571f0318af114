"""Type to the agent, and see the service calls that follow."""

import asyncio
import os
import sys
import threading

from homeassistant.const import EVENT_CALL_SERVICE
from homeassistant.core import Event, HomeAssistant, callback

from rig.browser import AssistDialog

_HINTS = {
    "en": 'Try "turn off the kitchen light", then "do it" or "wait". Ctrl-D leaves.',
    "ja": "「キッチンの照明を消して」のあと「実行して」か「やめて」と入力。Ctrl-Dで終了。",
}


def show(label: str, text: object) -> None:
    """Print one line of an exchange."""
    print(f"{label:>9}  {text}")


def show_calls(hass: HomeAssistant) -> None:
    """Print each service call from now on."""

    @callback
    def show_call(event: Event) -> None:
        show("CALLED", "{domain}.{service} {service_data}".format_map(event.data))

    hass.bus.async_listen(EVENT_CALL_SERVICE, show_call)


async def talk(dialog: AssistDialog, language: str) -> bool:
    """Pass each line to the agent until the input ends, and return whether there was any."""
    print(f"\n{_HINTS[language]}")
    lines, has_talked = _read_lines(), False
    while True:
        print(f"{'you':>9}  ", end="", flush=True)
        if not (line := await lines.get()):
            print()
            return has_talked
        if not os.isatty(0):
            print(line.strip())
        if line.strip():
            turn, has_talked = await dialog.type(line.strip()), True
            show("answered", turn.reply or turn.error)


def _read_lines() -> asyncio.Queue[str]:
    """Read on a daemon thread, which unlike an executor's does not hold up Ctrl-C."""
    loop, lines = asyncio.get_running_loop(), asyncio.Queue[str]()

    def read() -> None:
        with open(sys.stdin.fileno(), errors="replace", closefd=False) as source:
            for line in source:
                loop.call_soon_threadsafe(lines.put_nowait, line)
        loop.call_soon_threadsafe(lines.put_nowait, "")

    threading.Thread(target=read, daemon=True).start()
    return lines
