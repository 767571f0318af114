"""What the switches say and the little that is learned, kept across restarts.

Restored entity states would not do: they are saved only now and then, and come
back after the agent does, so a crash could undo "send nothing to the model".
"""

from collections.abc import Callable
from enum import StrEnum
from typing import Any

from homeassistant.core import HomeAssistant
from homeassistant.helpers.storage import Store
from homeassistant.util import dt as dt_util

from .const import DOMAIN

_SAVE_DELAY = 10


class Switch(StrEnum):
    """The switches on the device."""

    PAUSE = "pause"
    MODEL = "model"
    LISTENER = "listener"
    QUIET = "quiet"


_ON_AT_FIRST = (Switch.MODEL, Switch.LISTENER)


class Preferences:
    """One entry's small store."""

    def __init__(self, hass: HomeAssistant, entry_id: str, on_change: Callable[[], None]) -> None:
        """Start from the defaults."""
        self._store = preferences_store(hass, entry_id)
        self._on_change = on_change
        self._data: dict[str, Any] = {"switches": {}, "calls": {}, "recognisers": {}}

    async def async_load(self) -> None:
        """Read what was stored."""
        self._data |= await self._store.async_load() or {}

    async def async_save(self) -> None:
        """Write now."""
        await self._store.async_save(self._data)

    def __getitem__(self, switch: Switch) -> bool:
        """Return whether a switch is on."""
        return bool(self._data["switches"].get(switch, switch in _ON_AT_FIRST))

    def __setitem__(self, switch: Switch, is_on: bool) -> None:
        """Set a switch, for the next save."""
        self._data["switches"][switch.value] = is_on
        self._on_change()

    @property
    def calls_today(self) -> int:
        """Return the model calls since local midnight."""
        return int(self._data["calls"].get(dt_util.now().date().isoformat(), 0))

    def count_call(self) -> None:
        """Count a model call."""
        self._data["calls"] = {dt_util.now().date().isoformat(): self.calls_today + 1}
        self._store.async_delay_save(lambda: self._data, _SAVE_DELAY)
        self._on_change()

    def recognition_times(self, engine: str) -> list[float]:
        """Return the seconds that an engine took on its last few jobs."""
        return list(self._data["recognisers"].get(engine, ()))

    def note_recognition(self, engine: str, seconds: float) -> None:
        """Remember how long an engine took."""
        self._data["recognisers"] = {
            engine: [*self.recognition_times(engine)[-4:], round(seconds, 2)]
        }
        self._store.async_delay_save(lambda: self._data, _SAVE_DELAY)


def preferences_store(hass: HomeAssistant, entry_id: str) -> Store[dict[str, Any]]:
    """Return the store of an entry's preferences."""
    return Store(hass, 1, f"{DOMAIN}.{entry_id}.preferences", atomic_writes=True)
