"""Start Home Assistant with a small home and Second Thought, and talk to it."""

import argparse
import asyncio
from contextlib import AsyncExitStack, suppress
import logging
import os
from pathlib import Path
import secrets
import signal
from tempfile import TemporaryDirectory

from homeassistant.config_entries import ConfigEntry
from homeassistant.core import HomeAssistant

from rig.agent import FlowError, pipeline_of, run_flow
from rig.browser import AssistDialog
from rig.home import furnish
from rig.homes import small_home
from rig.instance import base_url, boot
from rig.users import add_login, owner

from . import spoken, terminal

DASHBOARD = "demo-home"
USERNAME = "demo"


async def add_second_thought(hass: HomeAssistant) -> ConfigEntry:
    """Use Gemini if there is a key that works, and otherwise no model."""
    if key := os.environ.get("GEMINI_API_KEY"):
        address = os.environ.get("GOOGLE_GEMINI_BASE_URL")
        try:
            entry = await run_flow(hass, "gemini", api_key=key, base_url=address)
        except FlowError as error:
            print(f"GEMINI_API_KEY cannot be used: {error}")
        else:
            print("Gemini takes what the built-in sentences do not.")
            return entry
    print("No model is in use: the built-in sentences answer. Set GEMINI_API_KEY to add Gemini.")
    return await run_flow(hass, "local")


async def add_dashboard(dialog: AssistDialog, lights: list[str]) -> None:
    """Show the card beside the lights."""
    cards = [{"type": "custom:second-thought-card"}, {"type": "entities", "entities": lights}]
    await dialog.command("lovelace/dashboards/create", url_path=DASHBOARD, title="Demo")
    await dialog.command(
        "lovelace/config/save", url_path=DASHBOARD, config={"views": [{"cards": cards}]}
    )


async def run(language: str, port: int | None, *, with_voice: bool) -> None:
    """Run until the person leaves. Nothing is kept."""
    asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, asyncio.current_task().cancel)
    async with AsyncExitStack() as stack:
        enter = stack.enter_async_context
        folder = Path(stack.enter_context(TemporaryDirectory()))
        hass = await enter(boot(folder, language=language, logbook=True, port=port))
        await furnish(hass, small_home(language))
        if with_voice:
            await enter(spoken.engines(hass, language))
        entry = await add_second_thought(hass)
        pipeline = pipeline_of(hass, entry, language)
        dialog = await enter(AssistDialog(hass, pipeline))
        await dialog.command("assist_pipeline/pipeline/set_preferred", pipeline_id=pipeline.id)
        await add_dashboard(dialog, hass.states.async_entity_ids("light"))
        password = secrets.token_urlsafe(6)
        await add_login(hass, await owner(hass), USERNAME, password)
        print(f"\nOpen {base_url(hass)}/{DASHBOARD} and log in as {USERNAME}, password {password}")

        terminal.show_calls(hass)
        if with_voice:
            await spoken.play(hass, pipeline)
        has_talked = await terminal.talk(dialog, language)
        if not (has_talked or with_voice or os.isatty(0)):
            print("There is no terminal to read from. Home Assistant runs until it is interrupted.")
            await asyncio.Event().wait()


def main() -> None:
    """Read the arguments, and run."""
    parser = argparse.ArgumentParser(prog="scripts/demo", description=__doc__)
    parser.add_argument("--voice", action="store_true", help="play spoken exchanges first")
    parser.add_argument("--language", choices=("en", "ja"), default="en")
    parser.add_argument("--port", type=int, help="a free one by default")
    arguments = parser.parse_args()
    logging.basicConfig(level=logging.ERROR)
    with suppress(KeyboardInterrupt, asyncio.CancelledError):
        asyncio.run(run(arguments.language, arguments.port, with_voice=arguments.voice))


main()
