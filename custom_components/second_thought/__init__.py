"""Second Thought: a voice agent that reads a change back and lets you take it back."""

from homeassistant.const import Platform
from homeassistant.core import HomeAssistant
from homeassistant.helpers import config_validation as cv
from homeassistant.helpers.typing import ConfigType

from .assist.pipelines import async_remove_pipelines, async_set_up_pipelines
from .assist.renames import (
    async_catch_up_with_renames,
    async_follow_renames,
    async_repoint_pipelines,
)
from .assist.satellite_watch import SatelliteWatch
from .const import DOMAIN
from .execution.ledger import async_remove_ledger
from .runtime import SecondThoughtEntry, async_create_runtime
from .services import async_setup_services
from .status.card import async_set_up_card
from .status.health import Health, async_clear_issues
from .storage.preferences import preferences_store

PLATFORMS = (
    Platform.BUTTON,
    Platform.CONVERSATION,
    Platform.EVENT,
    Platform.SENSOR,
    Platform.STT,
    Platform.SWITCH,
)
CONFIG_SCHEMA = cv.config_entry_only_config_schema(DOMAIN)


async def async_setup(hass: HomeAssistant, config: ConfigType) -> bool:
    """Register what all entries share."""
    async_setup_services(hass)
    async_set_up_card(hass)
    return True


async def async_setup_entry(hass: HomeAssistant, entry: SecondThoughtEntry) -> bool:
    """Start an agent. It starts whether or not its model answers."""
    async_catch_up_with_renames(hass, entry)
    entry.runtime_data = await async_create_runtime(hass, entry)
    await hass.config_entries.async_forward_entry_setups(entry, PLATFORMS)
    await async_follow_renames(hass, entry)
    await async_set_up_pipelines(hass, entry)
    health = Health(hass, entry)
    await SatelliteWatch(hass, entry, health.inspect_soon).async_follow()
    await health.async_follow()
    # An open card outlasts a reload, and shows only the agents that are loaded.
    entry.async_on_unload(entry.async_on_state_change(entry.runtime_data.activity.notify))
    return True


async def async_unload_entry(hass: HomeAssistant, entry: SecondThoughtEntry) -> bool:
    """Stop an agent. Nothing that was pending survives."""
    await entry.runtime_data.async_close()
    unloaded = await hass.config_entries.async_unload_platforms(entry, PLATFORMS)
    # Over a mere reload the repairs stay, or those that the owner ignores would come back.
    if entry.disabled_by:
        async_clear_issues(hass, entry)
    return unloaded


async def async_remove_entry(hass: HomeAssistant, entry: SecondThoughtEntry) -> None:
    """Delete what an agent made and stored."""
    async_clear_issues(hass, entry)
    await async_repoint_pipelines(hass, entry)
    await async_remove_pipelines(hass, entry)
    await async_remove_ledger(hass, entry.entry_id)
    await preferences_store(hass, entry.entry_id).async_remove()
