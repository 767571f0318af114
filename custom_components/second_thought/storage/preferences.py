"""What the switches say and the little that is learned, kept across restarts.

Restored entity states would not do: they are saved only now and then, and come
back after the agent does, so a crash could undo "send nothing to the model".
"""

import asyncio
from contextlib import suppress
from enum import StrEnum
from pathlib import Path
from typing import Any

from homeassistant.core import HomeAssistant
from homeassistant.exceptions import HomeAssistantError
from homeassistant.helpers.dispatcher import async_dispatcher_send
from homeassistant.util import dt as dt_util
import probatio

from ..const import DOMAIN, LOGGER
from ..status.signals import SIGNAL_CHANGED
from .durable_store import DurableStore

_SAVE_DELAY = 10


class Switch(StrEnum):
    """The switches on the device."""

    PAUSE = "pause"
    MODEL = "model"
    LISTENER = "listener"
    QUIET = "quiet"


ON_AT_FIRST = (Switch.MODEL, Switch.LISTENER)
# For when the owner's choice is lost: change nothing, send nothing, hear nothing.
_SAFE = {Switch.PAUSE.value: True, Switch.MODEL.value: False, Switch.LISTENER.value: False}
_NAME = probatio.In([switch.value for switch in Switch])
_SCHEMA = probatio.Schema(
    {
        probatio.Required("switches"): {_NAME: bool},
        probatio.Required("calls"): {str: probatio.All(int, probatio.Range(min=0))},
        probatio.Required("recognisers"): {str: [probatio.Any(int, float)]},
        probatio.Optional("lost"): [_NAME],
    }
)


class Preferences:
    """One entry's small store."""

    def __init__(self, hass: HomeAssistant, entry_id: str) -> None:
        """Start from the defaults."""
        self._hass = hass
        self._store = preferences_store(hass, entry_id)
        self._path = Path(self._store.path)
        self._data: dict[str, Any] = {"switches": {}, "calls": {}, "recognisers": {}}
        self._lock = asyncio.Lock()
        self._is_file_damaged = self._has_owner_chosen = False

    async def async_load(self) -> None:
        """Read what was stored. If it is damaged, put the switches on the safe side."""
        with suppress(HomeAssistantError, probatio.Invalid):
            stored = await self._store.async_read()
            if stored is None and await self._hass.async_add_executor_job(self._is_first_run):
                return
            self._data = _SCHEMA(stored)
            return
        LOGGER.error("%s is damaged, so actions are paused", self._path)
        self._data |= {"switches": dict(_SAFE), "lost": list(_SAFE)}
        self._is_file_damaged = await self._hass.async_add_executor_job(self._path.exists)
        await self.async_save()

    async def async_save(self) -> None:
        """Write now."""
        async with self._lock:
            if self._is_file_damaged:
                # Keep the file until the owner sets a switch: a later start may be able to read it.
                if not self._has_owner_chosen:
                    return
                try:
                    await self._store.async_set_aside()
                except OSError as error:
                    LOGGER.error("Could not set %s aside: %s", self._path, error)
                    return
                self._is_file_damaged = False
            await self._store.async_save(self._data)

    def __getitem__(self, switch: Switch) -> bool:
        """Return whether a switch is on."""
        return bool(self._data["switches"].get(switch, switch in ON_AT_FIRST))

    def __setitem__(self, switch: Switch, is_on: bool) -> None:
        """Set a switch, for the next save."""
        self._data["switches"][switch.value] = is_on
        if switch in self.lost:
            self._data["lost"].remove(switch)
        self._has_owner_chosen = True
        async_dispatcher_send(self._hass, SIGNAL_CHANGED)

    @property
    def lost(self) -> frozenset[Switch]:
        """Return the switches that fell to the safe side, and that nobody has set since."""
        return frozenset(map(Switch, self._data.get("lost", ())))

    @property
    def calls_today(self) -> int:
        """Return the model calls since local midnight."""
        return int(self._data["calls"].get(dt_util.now().date().isoformat(), 0))

    def count_call(self) -> None:
        """Count a model call."""
        self._data["calls"] = {dt_util.now().date().isoformat(): self.calls_today + 1}
        self._save_later()
        async_dispatcher_send(self._hass, SIGNAL_CHANGED)

    def recognition_times(self, engine: str) -> list[float]:
        """Return the seconds that an engine took on its last few jobs."""
        return list(self._data["recognisers"].get(engine, ()))

    def note_recognition(self, engine: str, seconds: float) -> None:
        """Remember how long an engine took."""
        self._data["recognisers"] = {
            engine: [*self.recognition_times(engine)[-4:], round(seconds, 2)]
        }
        self._save_later()

    def _save_later(self) -> None:
        if not self._is_file_damaged:
            self._store.async_delay_save(lambda: self._data, _SAVE_DELAY)

    def _is_first_run(self) -> bool:
        """Return whether there never was a file. A damaged one may have been set aside."""
        return not any(self._path.parent.glob(f"{self._path.name}*"))


def preferences_store(hass: HomeAssistant, entry_id: str) -> DurableStore:
    """Return the store of an entry's preferences."""
    return DurableStore(hass, 1, f"{DOMAIN}.{entry_id}.preferences")
