"""The durable record of permits. It holds ids and results, and no words."""

import asyncio
from dataclasses import dataclass
from enum import StrEnum
from itertools import islice
from typing import Any

from homeassistant.const import EVENT_HOMEASSISTANT_FINAL_WRITE
from homeassistant.core import CoreState, Event, HomeAssistant
from homeassistant.exceptions import HomeAssistantError, UnsupportedStorageVersionError
from homeassistant.helpers.dispatcher import async_dispatcher_send
from homeassistant.util.hass_dict import HassKey

from ..consent.plan import Result
from ..consent.transitions import TRANSITIONS, State
from ..const import DOMAIN
from ..status.signals import SIGNAL_CHANGED
from ..storage.durable_store import DurableStore

VERSION = 1
MAX_RECORDS = 500
WRITE_TASK = f"{DOMAIN} ledger write"
LEDGERS: HassKey[dict[str, Ledger]] = HassKey(f"{DOMAIN}_ledgers")


class LedgerFault(StrEnum):
    """Why nothing can be recorded."""

    UNWRITABLE = "unwritable"
    UNREADABLE = "unreadable"
    NEWER = "newer"


@dataclass(frozen=True, slots=True)
class Record:
    """One permit. It is stored as UNKNOWN before the call, and stays so after a crash."""

    permit_id: str
    proposal_id: str
    # A digest of the user, session and request id of the `ask` call that gave the permit.
    request_key: str | None
    recorded_at: str
    state: State
    calls: tuple[Result, ...]

    @classmethod
    def from_json(cls, data: Any) -> Record:
        """Read a stored record. Raise ValueError or TypeError if it has any other shape."""
        match data:
            case {
                "permit_id": str(),
                "proposal_id": str(),
                "request_key": str() | None,
                "recorded_at": str(),
                "state": str(state),
                "calls": list(calls),
            } if State(state) not in TRANSITIONS:
                typed: dict[str, Any] = {"state": State(state), "calls": tuple(map(Result, calls))}
                return cls(**{**data, **typed})
        raise ValueError("Not a record of a permit")


class Ledger:
    """The newest records, in Home Assistant's storage.

    One ledger serves an entry through all its reloads. With two, a slow write
    of the old one could land on top of what the new one has recorded.
    """

    def __init__(self, hass: HomeAssistant, entry_id: str) -> None:
        """Prepare the ledger."""
        self._hass = hass
        self._store = DurableStore(hass, VERSION, f"{DOMAIN}.{entry_id}.ledger")
        self._lock = asyncio.Lock()
        self._loaded = False
        self._saves_asked = self._saves_done = 0
        self._in_use: set[str] = set()
        self.records: dict[str, Record] = {}
        self.fault: LedgerFault | None = None

    async def async_open(self) -> None:
        """Read the file, unless it is being written."""
        if not self._lock.locked():
            async with self._lock:
                await self._async_load()

    def put(self, record: Record, *, in_use: bool) -> None:
        """Add or update a record for the next save. No record in use is pushed out."""
        self.records[record.permit_id] = record
        (self._in_use.add if in_use else self._in_use.discard)(record.permit_id)
        closed = (permit_id for permit_id in self.records if permit_id not in self._in_use)
        excess = len(self.records) - len(self._in_use) - MAX_RECORDS
        for permit_id in list(islice(closed, max(excess, 0))):
            del self.records[permit_id]

    def remove(self, permit_id: str) -> None:
        """Take out the record of a permit that was never issued, for the next save."""
        self.records.pop(permit_id, None)
        self._in_use.discard(permit_id)

    def with_request_key(self, key: str) -> Record | None:
        """Return the newest record of a permit that a request with these ids gave."""
        return next((r for r in reversed(self.records.values()) if r.request_key == key), None)

    def with_proposal_id(self, proposal_id: str) -> Record | None:
        """Return the record of a proposal's permit."""
        return next((r for r in self.records.values() if r.proposal_id == proposal_id), None)

    async def async_save(self) -> bool:
        """Return whether every record is now on disk."""
        self._saves_asked += 1
        # An eager task is not yet tracked when it starts its executor job, so Home Assistant
        # would file that job as background work and cancel it at shutdown.
        write = self._hass.async_create_task(
            self._async_save(self._saves_asked), WRITE_TASK, eager_start=False
        )

        async def async_wait(_event: Event) -> None:
            await asyncio.wait([write])

        # A stopping Home Assistant waits only for tasks that began after it started to stop.
        stop_waiting = self._hass.bus.async_listen(EVENT_HOMEASSISTANT_FINAL_WRITE, async_wait)
        write.add_done_callback(lambda _: stop_waiting())
        # Cancelling stops no write, and would let the next one overtake it.
        return await asyncio.shield(write)

    async def async_set_aside(self) -> None:
        """Rename a file that cannot be read, so that a new one can start."""
        async with self._lock:
            await self._store.async_set_aside()
            self._loaded = True

    async def async_remove(self) -> None:
        """Delete the file, after any write that is under way."""
        async with self._lock:
            await self._store.async_remove()

    async def _async_load(self) -> None:
        """Read the file. One that cannot be read is never written over."""
        self._loaded = False
        try:
            data = await self._store.async_read()
            stored = [] if data is None else _records_in(data)
            self.records = {record.permit_id: record for record in stored} | self.records
        except UnsupportedStorageVersionError:
            self._set_fault(LedgerFault.NEWER)
        except HomeAssistantError, TypeError, ValueError:
            self._set_fault(LedgerFault.UNREADABLE)
        else:
            self._loaded = True
            self._set_fault(None)

    async def _async_save(self, number: int) -> bool:
        async with self._lock:
            # One write serves all who waited for it, so a slow disk builds up no queue.
            if number <= self._saves_done:
                return True
            if not self._loaded:
                await self._async_load()
            if not self._loaded:
                return False
            covered = self._saves_asked
            saved = await self._store.async_save_durably({"permits": list(self.records.values())})
            if saved:
                self._saves_done = covered
        if saved or self._hass.state is not CoreState.stopping:
            self._set_fault(None if saved else LedgerFault.UNWRITABLE)
        return saved

    def _set_fault(self, fault: LedgerFault | None) -> None:
        if fault is not self.fault:
            self.fault = fault
            async_dispatcher_send(self._hass, SIGNAL_CHANGED)


def _records_in(data: dict[str, Any]) -> list[Record]:
    if not isinstance(permits := data.get("permits"), list):
        raise TypeError("No list of permits")
    return list(map(Record.from_json, permits))


def _ledger_of(hass: HomeAssistant, entry_id: str) -> Ledger:
    """Return an entry's one ledger."""
    ledgers = hass.data.setdefault(LEDGERS, {})
    if entry_id not in ledgers:
        ledgers[entry_id] = Ledger(hass, entry_id)
    return ledgers[entry_id]


async def async_open_ledger(hass: HomeAssistant, entry_id: str) -> Ledger:
    """Return an entry's ledger, with its file read."""
    ledger = _ledger_of(hass, entry_id)
    was_unwritable = ledger.fault is LedgerFault.UNWRITABLE
    await ledger.async_open()
    if was_unwritable and ledger.fault is None:  # Reading it says nothing about writing.
        await ledger.async_save()
    return ledger


async def async_remove_ledger(hass: HomeAssistant, entry_id: str) -> None:
    """Delete an entry's ledger."""
    await _ledger_of(hass, entry_id).async_remove()
    del hass.data[LEDGERS][entry_id]
