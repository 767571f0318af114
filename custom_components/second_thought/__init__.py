"""Second Thought: a voice agent that reads a change back and lets you take it back."""

from homeassistant.const import Platform
from homeassistant.core import HomeAssistant
from homeassistant.helpers import config_validation as cv
from homeassistant.helpers.typing import ConfigType

from .const import DOMAIN
from .home.ledger import ledger_store
from .pipelines import async_remove_pipelines, async_set_up_pipelines
from .preferences import preferences_store
from .runtime import SecondThoughtEntry, async_create_runtime
from .services import async_setup_services

PLATFORMS = (Platform.CONVERSATION, Platform.STT)
CONFIG_SCHEMA = cv.config_entry_only_config_schema(DOMAIN)


async def async_setup(hass: HomeAssistant, config: ConfigType) -> bool:
    """Register what all entries share."""
    async_setup_services(hass)
    return True


async def async_setup_entry(hass: HomeAssistant, entry: SecondThoughtEntry) -> bool:
    """Start an agent. It starts whether or not its model answers."""
    entry.runtime_data = await async_create_runtime(hass, entry)
    await hass.config_entries.async_forward_entry_setups(entry, PLATFORMS)
    await async_set_up_pipelines(hass, entry)
    return True


async def async_unload_entry(hass: HomeAssistant, entry: SecondThoughtEntry) -> bool:
    """Stop an agent. Nothing that was pending survives."""
    await entry.runtime_data.async_close()
    return await hass.config_entries.async_unload_platforms(entry, PLATFORMS)


async def async_remove_entry(hass: HomeAssistant, entry: SecondThoughtEntry) -> None:
    """Delete what an agent stored."""
    await async_remove_pipelines(hass, entry)
    await ledger_store(hass, entry.entry_id).async_remove()
    await preferences_store(hass, entry.entry_id).async_remove()
