"""Keep the repairs list, and the request for a new key, in step with the facts."""

from datetime import timedelta

from homeassistant.components.homeassistant.exposed_entities import async_listen_entity_updates
from homeassistant.config_entries import SOURCE_REAUTH, ConfigEntry
from homeassistant.const import EVENT_STATE_CHANGED, STATE_UNAVAILABLE, Platform
from homeassistant.core import CoreState, EventStateChangedData, HomeAssistant, callback
from homeassistant.helpers import device_registry as dr, entity_registry as er, issue_registry as ir
from homeassistant.helpers.debounce import Debouncer
from homeassistant.helpers.dispatcher import async_dispatcher_connect
from homeassistant.helpers.event import async_track_time_interval
from homeassistant.helpers.start import async_at_started

from ..assist.voice_support import async_follow_voice_support
from ..const import DOMAIN, LOGGER
from ..execution.ledger import LedgerFault
from ..ha_compat import async_pipeline_store
from ..home.registry import ASSISTANT
from ..planners.model import Failure
from ..runtime import SecondThoughtEntry
from .model_fault import KEY_FAILURES, async_note_model_result
from .problems import Problem, find_problems
from .signals import SIGNAL_CHANGED

# Changes come in bursts, as when an integration adds its entities.
SETTLING_TIME = 1.0
# For what sends no event: a disk with room again.
ROUND = timedelta(minutes=5)

_NOT_FIXABLE = (Problem.VOICE_REMOVED, Problem.CANNOT_HEAR, Problem.VOICE_SUPPORT)
_WARNINGS = (
    Problem.NO_LISTENER,
    Problem.NO_VOICE,
    Problem.ENGINE_ADDED,
    Problem.NOTHING_EXPOSED,
    Problem.NO_ROOM,
    Problem.PHRASES_IGNORED,
)


class Health:
    """Inspects one entry whenever something that matters to it changes."""

    def __init__(self, hass: HomeAssistant, entry: SecondThoughtEntry) -> None:
        """Prepare to follow a loaded entry."""
        self._hass, self._entry, self._runtime = hass, entry, entry.runtime_data
        self._failure: Failure | None = None
        self._fault: LedgerFault | None = self._runtime.ledger.fault
        self._lost = self._runtime.preferences.lost
        self._debouncer = Debouncer(
            hass, LOGGER, cooldown=SETTLING_TIME, immediate=False, function=self._inspect
        )

    async def async_follow(self) -> None:
        """Inspect once everything has started, and go on until the entry unloads."""
        hass = self._hass
        pipelines = await async_pipeline_store(hass)
        for stop in (
            self._debouncer.async_shutdown,
            async_dispatcher_connect(hass, SIGNAL_CHANGED, self._look_for_faults),
            pipelines.async_add_change_set_listener(self._async_pipelines_changed),
            hass.bus.async_listen(EVENT_STATE_CHANGED, self.inspect_soon, _may_matter),
            hass.bus.async_listen(er.EVENT_ENTITY_REGISTRY_UPDATED, self.inspect_soon),
            hass.bus.async_listen(dr.EVENT_DEVICE_REGISTRY_UPDATED, self.inspect_soon),
            async_listen_entity_updates(hass, ASSISTANT, self.inspect_soon),
            async_track_time_interval(hass, self._async_do_round, ROUND, cancel_on_shutdown=True),
            async_at_started(hass, self._inspect),
        ):
            self._entry.async_on_unload(stop)
        async_follow_voice_support(hass, self._entry, self.inspect_soon)
        self._look_for_faults()

    @callback
    def inspect_soon(self, _cause: object = None) -> None:
        """Inspect once things have settled."""
        self._debouncer.async_schedule_call()

    async def _async_pipelines_changed(self, _changes: object) -> None:
        self.inspect_soon()

    async def _async_do_round(self, _now: object) -> None:
        if self._runtime.ledger.fault:
            await self._runtime.ledger.async_save()
        self.inspect_soon()

    @callback
    def _look_for_faults(self) -> None:
        model_planner, fault = self._runtime.model_planner, self._runtime.ledger.fault
        failure = model_planner.failure if model_planner else None
        lost = self._runtime.preferences.lost
        if (failure, fault, lost) == (self._failure, self._fault, self._lost):
            return
        if failure is not self._failure:
            async_note_model_result(self._hass, self._entry, failure)
            self._mind_the_key(failure)
        self._failure, self._fault, self._lost = failure, fault, lost
        self._inspect()

    def _mind_the_key(self, failure: Failure | None) -> None:
        """Ask for a new key without unloading, as plain commands need none."""
        if failure in KEY_FAILURES:
            self._entry.async_start_reauth(self._hass)
        elif failure is None:
            for flow in list(self._entry.async_get_active_flows(self._hass, {SOURCE_REAUTH})):
                self._hass.config_entries.flow.async_abort(flow["flow_id"])

    @callback
    def _inspect(self, _cause: object = None) -> None:
        # While Home Assistant starts or stops, engines and devices only seem to be missing.
        if self._hass.state is CoreState.running:
            self._entry.async_create_task(self._hass, self._async_inspect(), f"{DOMAIN} health")

    async def _async_inspect(self) -> None:
        await self._runtime.home.async_catch_up()
        if self._runtime.gateway.is_closed:
            return
        findings = find_problems(self._hass, self._entry)
        for issue_id in _issue_ids(self._hass, self._entry).difference(findings):
            ir.async_delete_issue(self._hass, DOMAIN, issue_id)
        for issue_id, finding in findings.items():
            is_mild = finding.problem in _WARNINGS
            ir.async_create_issue(
                self._hass,
                DOMAIN,
                issue_id,
                data={"entry_id": self._entry.entry_id, "problem": finding.problem.value},
                is_fixable=finding.problem not in _NOT_FIXABLE,
                severity=ir.IssueSeverity.WARNING if is_mild else ir.IssueSeverity.ERROR,
                translation_key=finding.problem.value,
                translation_placeholders={"agent": self._entry.title, **finding.names},
            )


@callback
def async_clear_issues(hass: HomeAssistant, entry: ConfigEntry) -> None:
    """Delete all of an entry's repairs."""
    for issue_id in _issue_ids(hass, entry):
        ir.async_delete_issue(hass, DOMAIN, issue_id)


def _issue_ids(hass: HomeAssistant, entry: ConfigEntry) -> set[str]:
    """Return the entry's issues, with those from before a restart."""
    return {
        issue_id
        for domain, issue_id in ir.async_get(hass).issues
        if domain == DOMAIN and issue_id.startswith(entry.entry_id)
    }


@callback
def _may_matter(data: EventStateChangedData) -> bool:
    """Return whether an entity came or went, or a satellite may have changed its pipeline."""
    old, new = data["old_state"], data["new_state"]
    if old is None or new is None:
        return True
    if new.domain in (Platform.STT, Platform.TTS):
        return STATE_UNAVAILABLE in (old.state, new.state)
    return new.domain == Platform.SELECT
