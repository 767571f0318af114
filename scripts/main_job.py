"""Run the main job with an installed Second Thought. `check-install` copies this beside the rig."""

import asyncio
import logging
from pathlib import Path
import sys

import aiohttp
from homeassistant.loader import async_get_integration

from rig.agent import DOMAIN, add_agent, pipeline_of
from rig.browser import AssistDialog
from rig.calls import record_calls
from rig.home import furnish
from rig.homes import small_home
from rig.instance import base_url, boot
from rig.model import ModelServer
from rig.recogniser import Recogniser


async def main(config: Path) -> None:
    """Set the integration up, ask, confirm, and see the light change once."""
    async with (
        boot(config, link_integration=False, frontend=True) as hass,
        ModelServer() as model,
        Recogniser() as recogniser,
    ):
        await furnish(hass, small_home())
        await recogniser.add_to(hass)
        entry = await add_agent(hass, model)
        integration = await async_get_integration(hass, DOMAIN)
        assert integration.file_path.is_relative_to(config.parent), integration.file_path
        assert integration.has_branding
        assert hass.states.get("stt.second_thought_listener")

        calls = record_calls(hass)
        async with AssistDialog(hass, pipeline_of(hass, entry)) as dialog:
            await dialog.type("Turn off the kitchen light")
            assert not calls
            turn = await dialog.type("Do it")
        assert [(c.name, c.entity_ids) for c in calls] == [("light.turn_off", ["light.kitchen"])]

        async with aiohttp.ClientSession(base_url(hass), raise_for_status=True) as session:
            await session.get(f"/{DOMAIN}/second-thought-card.js")
        print(f"{integration.file_path.relative_to(config.parent)}: {turn.reply}")


logging.basicConfig(level=logging.ERROR)
asyncio.run(main(Path(sys.argv[1]).resolve()))
