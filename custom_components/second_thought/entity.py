"""What every entity of an entry shares."""

from typing import override

from homeassistant.const import Platform
from homeassistant.core import HomeAssistant, callback
from homeassistant.helpers import entity_registry as er
from homeassistant.helpers.device_registry import DeviceEntryType, DeviceInfo
from homeassistant.helpers.dispatcher import async_dispatcher_connect
from homeassistant.helpers.entity import Entity

from .const import DOMAIN, NAME
from .runtime import SecondThoughtEntry
from .status.signals import SIGNAL_CHANGED


class SecondThoughtEntity(Entity):
    """An entity on the entry's one device. Its unique id is `<entry id>_<key>`."""

    _attr_has_entity_name = True
    _attr_should_poll = False

    def __init__(self, entry: SecondThoughtEntry, key: str) -> None:
        """Name the entity by its translation key."""
        self._entry_id = entry.entry_id
        self._runtime = entry.runtime_data
        self._attr_translation_key = key
        self._attr_unique_id = f"{entry.entry_id}_{key}"
        self._attr_device_info = DeviceInfo(
            identifiers={(DOMAIN, entry.entry_id)},
            name=entry.title,
            manufacturer=NAME,
            model=self._runtime.settings.model or None,
            entry_type=DeviceEntryType.SERVICE,
        )


class FollowingEntity(SecondThoughtEntity):
    """An entity whose state is read from the runtime."""

    _written: object = None

    @override
    async def async_added_to_hass(self) -> None:
        """Follow the runtime."""
        self._written = self.state
        self.async_on_remove(
            async_dispatcher_connect(self.hass, SIGNAL_CHANGED, self._async_write_if_changed)
        )

    @callback
    def _async_write_if_changed(self, _now: object = None) -> None:
        # This runs several times in every turn, mostly for changes to other entities.
        if (state := self.state) != self._written:
            self._written = state
            self.async_write_ha_state()


@callback
def async_forget_entity(
    hass: HomeAssistant, entry: SecondThoughtEntry, platform: Platform, key: str
) -> None:
    """Remove an entity that the entry's settings no longer call for."""
    registry = er.async_get(hass)
    if entity_id := registry.async_get_entity_id(platform, DOMAIN, f"{entry.entry_id}_{key}"):
        registry.async_remove(entity_id)
