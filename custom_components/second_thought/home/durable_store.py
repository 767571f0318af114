"""A Store that says when it did not write.

`Store.async_save` logs a failed write and returns as usual, and only queues the
data while Home Assistant stops. This is the one place that overrides a private
name of Home Assistant's, `_async_write_data`, to see the difference.
"""

from typing import Any, override

from homeassistant.core import HomeAssistant
from homeassistant.exceptions import UnsupportedStorageVersionError
from homeassistant.helpers.storage import Store


class DurableStore(Store[dict[str, Any]]):
    """Syncs each write to the disk."""

    def __init__(self, hass: HomeAssistant, version: int, key: str) -> None:
        """Prepare the store."""
        super().__init__(hass, version, key, private=True, atomic_writes=True)
        self._written: object = None

    async def async_save_durably(self, data: dict[str, Any]) -> bool:
        """Return whether the data is now on disk. Callers take turns."""
        try:
            await self.async_save(data)
        except OSError:  # From making the folder, which Store does not catch.
            return False
        return self._written is data

    @override
    async def _async_write_data(self, data: dict[str, Any]) -> None:
        await super()._async_write_data(data)
        self._written = data["data"]

    @override
    async def _async_migrate_func(
        self, old_major_version: int, old_minor_version: int, old_data: dict[str, Any]
    ) -> dict[str, Any]:
        # Left to itself, Store would rewrite a newer minor version as this one.
        raise UnsupportedStorageVersionError(self.key, old_major_version, self.version)
