"""What the typed benchmarks share: a throwaway Home Assistant and a timed turn."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
import time

from homeassistant.components import conversation
from homeassistant.core import HomeAssistant

from rig.agent import DOMAIN, Chat
from rig.instance import boot

CONFIRM = {"en": "do it", "ja": "実行して"}
NOT_DEVICES = (DOMAIN, conversation.DOMAIN)


@asynccontextmanager
async def instance(language: str = "en") -> AsyncIterator[HomeAssistant]:
    """Run a new Home Assistant."""
    with TemporaryDirectory() as folder:
        async with boot(Path(folder), language=language) as hass:
            yield hass


async def timed(chat: Chat, text: str) -> tuple[str, float]:
    """Return the reply and the seconds until it came, once its effects have settled."""
    start = time.perf_counter()
    reply = await chat.say(text)
    seconds = time.perf_counter() - start
    await chat.hass.async_block_till_done()
    return reply, seconds
