"""The only code that calls a service on a device."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass, replace

from homeassistant.config_entries import ConfigEntry
from homeassistant.const import ATTR_ENTITY_ID
from homeassistant.core import Context, HomeAssistant
from homeassistant.util import dt as dt_util

from ..consent.machine import Consent
from ..consent.plan import Call, Result
from ..consent.proposal import Permit, Proposal, Speaker
from ..consent.transitions import PENDING, WAS_SENT, Reason, State
from ..const import LOGGER
from .ledger import Ledger, Record
from .outcome import Outcome
from .view import EntityState, View

WRITE_DEADLINE = 3.0
CALL_DEADLINE = 8.0


@dataclass(frozen=True, slots=True)
class Commit:
    """A permit, and who is using it."""

    consent: Consent
    proposal: Proposal
    permit: Permit
    speaker: Speaker
    context: Context
    view: View


class Gateway:
    """Records, checks and then calls, in that order, for each call of a plan."""

    def __init__(
        self,
        hass: HomeAssistant,
        entry: ConfigEntry,
        ledger: Ledger,
        clock: Callable[[], float],
        veto: Callable[[Speaker], Reason | None],
    ) -> None:
        """`veto` says why nothing may be sent for a speaker just now."""
        self._hass = hass
        self._entry = entry
        self._ledger = ledger
        self._clock = clock
        self._veto = veto
        self._first_writes: dict[str, asyncio.Task[bool]] = {}
        self._is_closed = False

    def close(self) -> None:
        """Send nothing more, as the entry is unloading."""
        self._is_closed = True

    def record(
        self, proposal: Proposal, permit: Permit, request_key: str | None = None
    ) -> asyncio.Task[bool]:
        """Start to record a permit. The task says whether it may be sent."""
        if permit.id not in self._first_writes:
            self._first_writes[permit.id] = self._entry.async_create_task(
                self._hass, self._async_record(proposal, permit, request_key)
            )
        return self._first_writes[permit.id]

    def settle(self, proposal: Proposal) -> None:
        """Record how a permit ended. Call it on every move of a proposal."""
        if proposal.permit is None or proposal.state in (*PENDING, State.SENT):
            return
        self._first_writes.pop(proposal.permit.id, None)
        record = self._ledger.records.get(proposal.permit.id)
        if record is None or record.proposal_id != proposal.id:
            return
        if proposal.state not in WAS_SENT:
            record = replace(record, calls=(Result.NOT_SENT,) * len(record.calls))
        self._ledger.put(replace(record, state=proposal.state))
        self._entry.async_create_task(self._hass, self._ledger.async_save())

    async def async_send(self, commit: Commit) -> Outcome | None:
        """Send the plan if the permit still holds. Run it in a task of the entry."""
        consent, proposal, permit = commit.consent, commit.proposal, commit.permit
        if proposal.state is not State.PERMITTED:
            return None
        recorded = await self.record(proposal, permit)
        # No await from here to the first call.
        plan = proposal.plan
        if reason := self._objection(commit, plan.entity_ids, recorded=recorded):
            consent.refuse(permit, reason)
            return None
        if not consent.spend(permit, commit.speaker, self._clock()):
            return None
        results = tuple(
            {item.entity_id: Result.NOT_SENT for item in change.items} for change in plan.changes
        )
        before = {
            entity_id: state
            for entity_id in plan.entity_ids
            if (state := commit.view.state_of(entity_id))
        }
        try:
            await self._async_send_calls(commit, results)
        finally:
            consent.finish(proposal, {r for each in results for r in each.values()})
        return Outcome(plan, results, before)

    async def _async_record(
        self, proposal: Proposal, permit: Permit, request_key: str | None
    ) -> bool:
        if permit.id in self._ledger.records:
            return False
        later = (Result.NOT_SENT,) * (len(proposal.plan.calls) - 1)
        self._ledger.put(
            Record(
                permit.id,
                proposal.id,
                request_key,
                dt_util.utcnow().isoformat(),
                State.UNKNOWN,
                (Result.UNKNOWN, *later),
            )
        )
        return await self._async_write()

    async def _async_write(self) -> bool:
        # A slow write is left to finish: cancelled, it could land after a later one.
        write = self._entry.async_create_task(self._hass, self._ledger.async_save())
        await asyncio.wait([write], timeout=WRITE_DEADLINE)
        return write.done() and not write.cancelled() and write.result()

    def _objection(
        self, commit: Commit, entity_ids: tuple[str, ...], *, recorded: bool
    ) -> Reason | None:
        if self._is_closed or self._hass.is_stopping:
            return Reason.SHUTDOWN
        if reason := self._veto(commit.speaker):
            return reason
        if not recorded:
            return Reason.STORAGE
        view = commit.view
        if any(not view.is_exposed(each) or view.bar(each) for each in entity_ids):
            return Reason.NOT_ALLOWED
        return None

    async def _async_send_calls(
        self, commit: Commit, results: tuple[dict[str, Result], ...]
    ) -> None:
        permit = commit.permit
        calls = [
            (call, of_change)
            for change, of_change in zip(commit.proposal.plan.changes, results, strict=True)
            for call in change.calls
        ]
        for index, (call, of_change) in enumerate(calls):
            if index:
                self._note(permit, index, Result.UNKNOWN)
                recorded = await self._async_write()
                if self._objection(
                    commit, call.entity_ids, recorded=recorded
                ) or not commit.consent.may_continue(permit, self._clock()):
                    self._note(permit, index, Result.NOT_SENT)
                    # An entity that needed this call too is not done.
                    for unsent, of_its_change in calls[index:]:
                        _merge(of_its_change, dict.fromkeys(unsent.entity_ids, Result.NOT_SENT))
                    return
            earlier = {each: of_change[each] for each in call.entity_ids}
            of_change.update(dict.fromkeys(call.entity_ids, Result.UNKNOWN))
            each_result = await self._async_call(call, commit)
            of_change.update(earlier)
            _merge(of_change, each_result)
            self._note(permit, index, max(each_result.values(), key=_SEVERITY.index))

    def _note(self, permit: Permit, index: int, result: Result) -> None:
        if record := self._ledger.records.get(permit.id):
            calls = (*record.calls[:index], result, *record.calls[index + 1 :])
            self._ledger.put(replace(record, calls=calls))

    async def _async_call(self, call: Call, commit: Commit) -> dict[str, Result]:
        view = commit.view
        # Home Assistant passes over an unavailable entity without a word.
        before = {each: view.available_state(each) for each in call.entity_ids}
        result = Result.DONE
        try:
            async with asyncio.timeout(CALL_DEADLINE):
                await self._hass.services.async_call(
                    call.domain,
                    call.service,
                    {ATTR_ENTITY_ID: list(call.entity_ids), **call.data},
                    blocking=True,
                    context=commit.context,
                )
        except TimeoutError:
            result = Result.UNKNOWN
        except Exception as error:  # noqa: BLE001 - a device's library can raise anything
            LOGGER.warning(
                "%s.%s failed for permit %s: %r",
                call.domain,
                call.service,
                commit.permit.id,
                error,
            )
            result = Result.FAILED
        return {
            each: _result_for(result, state, view.available_state(each), call)
            for each, state in before.items()
        }


_SEVERITY = (Result.NOT_SENT, Result.DONE, Result.FAILED, Result.UNKNOWN)
_STATE_AFTER = {"turn_on": "on", "turn_off": "off"}


def _merge(results: dict[str, Result], new: dict[str, Result]) -> None:
    """Keep the worse result of an entity that takes two calls."""
    for entity_id, result in new.items():
        if result is Result.NOT_SENT and results[entity_id] is Result.DONE:
            results[entity_id] = Result.FAILED
        else:
            results[entity_id] = max(results[entity_id], result, key=_SEVERITY.index)


def _result_for(
    result: Result, before: EntityState | None, after: EntityState | None, call: Call
) -> Result:
    """Tell apart the entities of a call, which fails whole if one of them does."""
    if before is None:
        return Result.FAILED
    if result is Result.DONE or after is None or len(call.entity_ids) == 1:
        return result
    was_already = not call.data and after.state == _STATE_AFTER.get(call.service)
    return Result.DONE if after is not before or was_already else result
