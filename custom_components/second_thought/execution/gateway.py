"""The only code that calls a service on a device."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass, replace

from homeassistant.config_entries import ConfigEntry
from homeassistant.const import ATTR_ENTITY_ID
from homeassistant.core import Context, HomeAssistant
from homeassistant.util import dt as dt_util
from homeassistant.util.ulid import ulid_now

from ..consent.outcome import Outcome, by_change, entity_result, overall
from ..consent.plan import Call, Result
from ..consent.proposal import Ids, Permit, Proposal, Speaker
from ..consent.session import Session
from ..consent.transitions import OPEN, REVOCABLE, WAS_SENT, Reason, State
from ..const import LOGGER
from ..home.view import HomeView
from . import clock
from .ledger import Ledger, Record

WRITE_DEADLINE = 3.0
CALL_DEADLINE = 8.0
# Ids that were recorded ahead and have no permit by then are for a request that came to nothing.
_CLAIM_WITHIN = 10.0


@dataclass(frozen=True, slots=True)
class Commit:
    """A permit, and who is using it."""

    session: Session
    proposal: Proposal
    permit: Permit
    speaker: Speaker
    context: Context
    view: HomeView
    # Runs before the checks of each call, and may revoke.
    before_call: Callable[[], None] = lambda: None


class Gateway:
    """Records, checks and then calls, in that order, for each call of a plan."""

    def __init__(
        self,
        hass: HomeAssistant,
        entry: ConfigEntry,
        ledger: Ledger,
        veto: Callable[[Speaker], Reason | None],
    ) -> None:
        """`veto` says why nothing may be sent for a speaker just now."""
        self._hass = hass
        self._entry = entry
        self._ledger = ledger
        self._veto = veto
        self._first_writes: dict[str, asyncio.Task[bool]] = {}
        self._unclaimed: dict[str, asyncio.TimerHandle] = {}
        self._is_closed = False

    @property
    def is_closed(self) -> bool:
        """Return whether the entry is unloading or Home Assistant is stopping."""
        return self._is_closed or self._hass.is_stopping

    def close(self) -> None:
        """Send nothing more, as the entry is unloading."""
        self._is_closed = True
        for permit_id in list(self._unclaimed):
            self._discard(permit_id)

    def record(
        self, proposal: Proposal, permit: Permit, request_key: str | None = None
    ) -> asyncio.Task[bool]:
        """Start to record a permit. The task says whether it may be sent."""
        ids, calls = Ids(proposal.id, permit.id), len(proposal.plan.calls)
        if proposal.state in REVOCABLE and (timer := self._unclaimed.pop(permit.id, None)):
            timer.cancel()
            self._put(ids, calls, request_key)
        # An automation that follows the proposal can revoke a permit as it is issued.
        write = self._first_writes.get(permit.id) or self._entry.async_create_task(
            self._hass, self._async_record(ids, calls, request_key, proposal.state in REVOCABLE)
        )
        if proposal.state in REVOCABLE:
            self._first_writes[permit.id] = write
        return write

    def record_ahead(self) -> tuple[Ids, asyncio.Task[bool]]:
        """Record the ids for a quick change during its window. Unused, they are taken out again."""
        ids = Ids(ulid_now(), ulid_now())
        write = self._first_writes[ids.permit] = self._entry.async_create_task(
            self._hass, self._async_record(ids, 1, None, not self.is_closed)
        )
        self._unclaimed[ids.permit] = self._hass.loop.call_later(
            _CLAIM_WITHIN, self._discard, ids.permit
        )
        return ids, write

    def settle(self, proposal: Proposal) -> None:
        """Record how a permit ended. Call it on every move of a proposal."""
        if proposal.permit is None or proposal.state in OPEN:
            return
        self._first_writes.pop(proposal.permit.id, None)
        record = self._ledger.records.get(proposal.permit.id)
        if record is None or record.proposal_id != proposal.id:
            return
        if proposal.state not in WAS_SENT:
            record = replace(record, calls=(Result.NOT_SENT,) * len(record.calls))
        self._ledger.put(replace(record, state=proposal.state), in_use=False)
        self._entry.async_create_task(self._hass, self._ledger.async_save())

    async def async_send(self, commit: Commit) -> Outcome | None:
        """Send the plan if the permit still holds. Run it in a task of the entry."""
        session, proposal, permit = commit.session, commit.proposal, commit.permit
        recorded = await self.record(proposal, permit)
        # No await from here to the first call.
        commit.before_call()
        plan = proposal.plan
        if reason := self._objection(commit, plan.entity_ids, recorded=recorded):
            session.refuse(permit, reason)
            return None
        if not session.spend(permit, commit.speaker, clock.now()):
            return None
        by_call = [dict.fromkeys(call.entity_ids, Result.NOT_SENT) for call in plan.calls]
        before = {
            entity_id: state
            for entity_id in plan.entity_ids
            if (state := commit.view.state_of(entity_id))
        }
        try:
            await self._async_send_calls(commit, by_call)
        finally:
            results = by_change(plan, by_call)
            session.finish(proposal, {r for each in results for r in each.values()})
        return Outcome(plan, results, before)

    async def _async_record(
        self, ids: Ids, calls: int, request_key: str | None, is_standing: bool
    ) -> bool:
        if not is_standing or ids.permit in self._ledger.records:
            return False
        self._put(ids, calls, request_key)
        return await self._async_write()

    def _put(self, ids: Ids, calls: int, request_key: str | None) -> None:
        results = (Result.UNKNOWN, *(Result.NOT_SENT,) * (calls - 1))
        now = dt_util.utcnow().isoformat()
        record = Record(ids.permit, ids.proposal, request_key, now, State.UNKNOWN, results)
        self._ledger.put(record, in_use=True)

    def _discard(self, permit_id: str) -> None:
        self._unclaimed.pop(permit_id).cancel()
        self._first_writes.pop(permit_id, None)
        self._ledger.remove(permit_id)
        self._entry.async_create_task(self._hass, self._ledger.async_save())

    async def _async_write(self) -> bool:
        write = self._entry.async_create_task(self._hass, self._ledger.async_save())
        await asyncio.wait([write], timeout=WRITE_DEADLINE)
        return write.done() and not write.cancelled() and write.result()

    def _objection(
        self, commit: Commit, entity_ids: tuple[str, ...], *, recorded: bool
    ) -> Reason | None:
        if self.is_closed:
            return Reason.SHUTDOWN
        if reason := self._veto(commit.speaker):
            return reason
        if not recorded:
            return Reason.STORAGE
        view = commit.view
        if any(not view.is_exposed(each) or view.why_off_limits(each) for each in entity_ids):
            return Reason.NOT_ALLOWED
        return None

    async def _async_send_calls(self, commit: Commit, by_call: list[dict[str, Result]]) -> None:
        """Keep `by_call` true at every await, as the task may be cancelled there."""
        permit = commit.permit
        for index, call in enumerate(commit.proposal.plan.calls):
            if index:
                self._note(permit, index, Result.UNKNOWN)
                recorded = await self._async_write()
                commit.before_call()
                if self._objection(
                    commit, call.entity_ids, recorded=recorded
                ) or not commit.session.spend_next(permit, clock.now()):
                    self._note(permit, index, Result.NOT_SENT)
                    return
            by_call[index] = dict.fromkeys(call.entity_ids, Result.UNKNOWN)
            by_call[index] = await self._async_call(call, commit)
            self._note(permit, index, overall(by_call[index].values()))

    def _note(self, permit: Permit, index: int, result: Result) -> None:
        record = self._ledger.records[permit.id]
        calls = (*record.calls[:index], result, *record.calls[index + 1 :])
        self._ledger.put(replace(record, calls=calls), in_use=True)

    async def _async_call(self, call: Call, commit: Commit) -> dict[str, Result]:
        view = commit.view
        # Home Assistant passes over an unavailable entity without a word.
        before = {each: view.available_state(each) for each in call.entity_ids}
        # The task starts at once. Waiting on it from outside keeps the deadline and the reply
        # even if a device's library ignores a cancellation, or raises one of its own.
        sending = self._entry.async_create_task(self._hass, self._async_call_service(call, commit))
        try:
            await asyncio.wait([sending], timeout=CALL_DEADLINE)
        finally:
            sending.cancel()
        result = sending.result() if sending.done() and not sending.cancelled() else Result.UNKNOWN
        return {
            each: entity_result(result, state, view.available_state(each), call)
            for each, state in before.items()
        }

    async def _async_call_service(self, call: Call, commit: Commit) -> Result:
        try:
            await self._hass.services.async_call(
                call.domain,
                call.service,
                {ATTR_ENTITY_ID: list(call.entity_ids), **call.data},
                blocking=True,
                context=commit.context,
            )
        except TimeoutError:
            return Result.UNKNOWN
        except Exception as error:  # noqa: BLE001 - a device's library can raise anything
            LOGGER.warning(
                "%s.%s failed for permit %s: %r",
                call.domain,
                call.service,
                commit.permit.id,
                error,
            )
            return Result.FAILED
        return Result.DONE
