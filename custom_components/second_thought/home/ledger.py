"""The durable record of permits. It holds ids and results, and no words."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path
from typing import Any

from homeassistant.core import CoreState, HomeAssistant
from homeassistant.exceptions import HomeAssistantError, UnsupportedStorageVersionError
from homeassistant.util import dt as dt_util

from ..consent.plan import Result
from ..consent.transitions import State
from ..const import DOMAIN
from .durable_store import DurableStore

VERSION = 1
MAX_RECORDS = 500


class LedgerFault(StrEnum):
    """Why nothing can be recorded."""

    UNWRITABLE = "unwritable"
    UNREADABLE = "unreadable"
    NEWER = "newer"


@dataclass(frozen=True, slots=True)
class Record:
    """One permit. It is written as UNKNOWN first, which a crash leaves true."""

    permit_id: str
    proposal_id: str
    # A digest of the user, session and request id of an `ask` confirmation.
    request_key: str | None
    recorded_at: str
    state: State
    calls: tuple[Result, ...]

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> Record:
        """Read a stored record."""
        typed: dict[str, Any] = {
            "state": State(data["state"]),
            "calls": tuple(map(Result, data["calls"])),
        }
        return cls(**data | typed)


class Ledger:
    """The newest records, in Home Assistant's storage."""

    def __init__(self, hass: HomeAssistant, entry_id: str, on_fault: Callable[[], None]) -> None:
        """Prepare the ledger. `on_fault` is told when `fault` changes."""
        self._hass = hass
        self._store = ledger_store(hass, entry_id)
        self._on_fault = on_fault
        self._lock = asyncio.Lock()
        self._loaded = False
        self.records: dict[str, Record] = {}
        self.fault: LedgerFault | None = None

    async def async_load(self) -> None:
        """Read the file. One that cannot be read is never written over."""
        try:
            data = await self._store.async_load()
            stored = [] if data is None else list(map(Record.from_json, data["permits"]))
            self.records = {record.permit_id: record for record in stored} | self.records
        except UnsupportedStorageVersionError:
            self._set_fault(LedgerFault.NEWER)
        except HomeAssistantError, OSError, LookupError, TypeError, ValueError:
            self._set_fault(LedgerFault.UNREADABLE)
        else:
            self._loaded = True
            self._set_fault(None)

    def put(self, record: Record) -> None:
        """Add or update a record in memory, for the next save."""
        self.records[record.permit_id] = record
        while len(self.records) > MAX_RECORDS:
            del self.records[next(iter(self.records))]

    def with_request_key(self, key: str) -> Record | None:
        """Return the record of the permit that a request gave."""
        return next((r for r in self.records.values() if r.request_key == key), None)

    def with_proposal_id(self, proposal_id: str) -> Record | None:
        """Return the record of a proposal's permit."""
        return next((r for r in self.records.values() if r.proposal_id == proposal_id), None)

    async def async_save(self) -> bool:
        """Return whether every record is now on disk."""
        async with self._lock:
            if not self._loaded:
                await self.async_load()
            if not self._loaded:
                return False
            saved = await self._store.async_save_durably({"permits": list(self.records.values())})
        if saved or self._hass.state is not CoreState.stopping:
            self._set_fault(None if saved else LedgerFault.UNWRITABLE)
        return saved

    async def async_set_aside(self) -> None:
        """Rename a file that cannot be read, so that a new one can start."""
        path = Path(self._store.path)
        aside = path.with_name(f"{path.name}.unreadable.{dt_util.utcnow():%Y%m%d%H%M%S}")
        async with self._lock:
            await self._hass.async_add_executor_job(path.rename, aside)
            self._loaded = True

    def _set_fault(self, fault: LedgerFault | None) -> None:
        if fault is not self.fault:
            self.fault = fault
            self._on_fault()


def ledger_store(hass: HomeAssistant, entry_id: str) -> DurableStore:
    """Return the store of an entry's ledger."""
    return DurableStore(hass, VERSION, f"{DOMAIN}.{entry_id}.ledger")
