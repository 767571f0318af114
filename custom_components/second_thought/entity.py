"""What every entity of an entry shares."""

from homeassistant.helpers.device_registry import DeviceEntryType, DeviceInfo
from homeassistant.helpers.entity import Entity

from .const import DOMAIN, NAME
from .runtime import SecondThoughtEntry


class SecondThoughtEntity(Entity):
    """An entity on the entry's one device. Its unique id is `<entry id>_<key>`."""

    _attr_has_entity_name = True
    _attr_should_poll = False

    def __init__(self, entry: SecondThoughtEntry, key: str) -> None:
        """Name the entity by its translation key."""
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
