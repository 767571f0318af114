"""What the typed benchmarks share: a throwaway Home Assistant, its agents and a timed turn."""

from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
import time

from homeassistant.components import conversation
from homeassistant.config_entries import SOURCE_USER, ConfigEntry
from homeassistant.core import HomeAssistant
from homeassistant.data_entry_flow import FlowResultType
from homeassistant.helpers import entity_registry as er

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


async def add_second_thought(
    hass: HomeAssistant, planner: str, fields: Mapping[str, str | None]
) -> ConfigEntry:
    """Go through the config flow, taking each default that `fields` leaves."""
    flows = hass.config_entries.flow
    result = await flows.async_init(DOMAIN, context={"source": SOURCE_USER})
    result = await flows.async_configure(result["flow_id"], {"next_step_id": planner})
    while result["type"] is FlowResultType.FORM and not result.get("errors"):
        asked = result["data_schema"].schema if result["data_schema"] else {}
        answer = {key: value for key, value in fields.items() if value and key in asked}
        result = await flows.async_configure(result["flow_id"], answer)
    if "result" not in result:
        raise SystemExit(f"Set-up failed: {result.get('errors') or result.get('reason')}")
    await hass.async_block_till_done()
    return result["result"]


def agent_of(hass: HomeAssistant, entry: ConfigEntry) -> str:
    """Return the id of an entry's conversation entity."""
    entities = er.async_entries_for_config_entry(er.async_get(hass), entry.entry_id)
    return next(each.entity_id for each in entities if each.domain == conversation.DOMAIN)


async def timed(chat: Chat, text: str) -> tuple[str, float]:
    """Return the reply and the seconds until it came, once its effects have settled."""
    start = time.perf_counter()
    reply = await chat.say(text)
    seconds = time.perf_counter() - start
    await chat.hass.async_block_till_done()
    return reply, seconds
