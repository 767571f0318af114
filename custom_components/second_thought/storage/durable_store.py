"""A Store that says when it did not write, and when it could not read.

`Store.async_load` makes a damaged file look like a first run, so it is not used.
"""

from contextlib import suppress
from pathlib import Path
from typing import Any

from homeassistant.core import HomeAssistant
from homeassistant.exceptions import HomeAssistantError, UnsupportedStorageVersionError
from homeassistant.util import dt as dt_util
from homeassistant.util.json import JsonValueType, load_json

from ..ha_compat import WatchedStore

# Told apart by identity from a file that holds `{}`.
_NO_FILE: JsonValueType = {}


class DurableStore(WatchedStore):
    """Syncs each write to the disk."""

    def __init__(self, hass: HomeAssistant, version: int, key: str) -> None:
        """Prepare the store."""
        super().__init__(hass, version, key, private=True, atomic_writes=True)

    async def async_read(self) -> dict[str, Any] | None:
        """Return the data of this version or an older one, or None if there is no file.

        Raise for any other file, and leave it as it is.
        """
        stored = await self.hass.async_add_executor_job(load_json, self.path, _NO_FILE)
        if stored is _NO_FILE:
            return None
        if isinstance(stored, dict):
            major, minor = stored.get("version"), stored.get("minor_version", 1)
            if isinstance(major, int) and isinstance(minor, int):
                if (major, minor) > (self.version, self.minor_version):
                    raise UnsupportedStorageVersionError(self.key, major, self.version)
                if isinstance(data := stored.get("data"), dict):
                    return data
        raise HomeAssistantError(f"{self.key} is damaged")

    async def async_set_aside(self) -> None:
        """Rename the file, if there is one, so that a new one can start. Raise OSError."""
        aside = f"{self.path}.unreadable.{dt_util.utcnow():%Y%m%d%H%M%S}"
        with suppress(FileNotFoundError):
            await self.hass.async_add_executor_job(Path(self.path).rename, aside)

    async def async_save_durably(self, data: dict[str, Any]) -> bool:
        """Return whether the data is now on disk. Callers take turns."""
        try:
            await self.async_save(data)
        except OSError:  # From making the folder, which Store does not catch.
            return False
        return self.last_written is data
