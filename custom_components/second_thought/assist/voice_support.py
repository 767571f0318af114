"""Notice Home Assistant's voice support preview, which ends a command at its first pause.

That integration is not imported, as Home Assistant 2026.10 does not have it.
"""

from collections.abc import Callable

from homeassistant.components.labs import (
    EventLabsUpdatedData,
    async_is_preview_feature_enabled,
    async_subscribe_preview_feature,
)
from homeassistant.config_entries import SIGNAL_CONFIG_ENTRY_CHANGED, ConfigEntry, ConfigEntryChange
from homeassistant.core import HomeAssistant, callback
from homeassistant.helpers.dispatcher import async_dispatcher_connect

_DOMAIN = "voice_support"
_PREVIEW_FEATURE = "next_generation_voice"


@callback
def has_voice_support(hass: HomeAssistant) -> bool:
    """Return whether voice support is set up and turned on."""
    is_loaded = bool(hass.config_entries.async_loaded_entries(_DOMAIN))
    return is_loaded and async_is_preview_feature_enabled(hass, _DOMAIN, _PREVIEW_FEATURE)


@callback
def async_follow_voice_support(
    hass: HomeAssistant, entry: ConfigEntry, on_change: Callable[[], None]
) -> None:
    """Tell `on_change` when `has_voice_support` may have changed, until the entry unloads."""

    async def async_preview_switched(_data: EventLabsUpdatedData) -> None:
        on_change()

    @callback
    def entry_changed(_change: ConfigEntryChange, changed: ConfigEntry) -> None:
        if changed.domain == _DOMAIN:
            on_change()

    for stop in (
        async_subscribe_preview_feature(hass, _DOMAIN, _PREVIEW_FEATURE, async_preview_switched),
        async_dispatcher_connect(hass, SIGNAL_CONFIG_ENTRY_CHANGED, entry_changed),
    ):
        entry.async_on_unload(stop)
