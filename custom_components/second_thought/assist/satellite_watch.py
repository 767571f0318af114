"""Keep satellites on a pipeline that is renamed, and note those that leave the agent."""

import asyncio
from collections.abc import Callable
from datetime import timedelta

from homeassistant.components.assist_pipeline import (
    Pipeline,
    async_get_pipeline,
    async_get_pipelines,
)
from homeassistant.config_entries import ConfigEntry
from homeassistant.const import EVENT_STATE_CHANGED, STATE_UNAVAILABLE, Platform
from homeassistant.core import CoreState, Event, EventStateChangedData, HomeAssistant, callback
from homeassistant.helpers import entity_registry as er
from homeassistant.helpers.event import async_track_time_interval

from ..const import DOMAIN
from ..ha_compat import async_pipeline_store
from .assignments import Assignment, assignments_of, async_assign
from .pipeline_selects import (
    all_selects,
    async_select,
    can_be_chosen,
    follows_preferred,
    is_pipeline_select,
    pipeline_in_use,
)
from .pipelines import agent_id, pipelines_of

# Home Assistant sends no event when another pipeline becomes the preferred one.
_PREFERRED_CHECK = timedelta(seconds=1)


class SatelliteWatch:
    """Keeps one entry's assignments up to date."""

    def __init__(
        self, hass: HomeAssistant, entry: ConfigEntry, on_change: Callable[[], None]
    ) -> None:
        """`on_change` is told when a satellite comes or leaves."""
        self._hass, self._entry, self._on_change = hass, entry, on_change
        self._preferred_id = async_get_pipeline(hass).id
        self._lock = asyncio.Lock()
        # The selects whose state has come from storage since the last review.
        self._restored: set[str] = set()
        if hass.state is not CoreState.running:
            self._restored = {select.id for select in all_selects(hass)}

    async def async_follow(self) -> None:
        """Catch up, and go on until the entry unloads."""
        hass = self._hass
        pipelines = await async_pipeline_store(hass)
        for stop in (
            pipelines.async_add_change_set_listener(self._async_pipelines_changed),
            hass.bus.async_listen(EVENT_STATE_CHANGED, self._select_changed, _is_select),
            async_track_time_interval(
                hass, self._check_preferred, _PREFERRED_CHECK, cancel_on_shutdown=True
            ),
        ):
            self._entry.async_on_unload(stop)
        await self._async_review()

    async def _async_pipelines_changed(self, _changes: object) -> None:
        self._review_soon()

    @callback
    def _select_changed(self, event: Event[EventStateChangedData]) -> None:
        select = er.async_get(self._hass).async_get(event.data["entity_id"])
        if select and is_pipeline_select(select):
            if (old := event.data["old_state"]) is None or old.state == STATE_UNAVAILABLE:
                self._restored.add(select.id)
            self._review_soon()

    @callback
    def _check_preferred(self, _now: object) -> None:
        if async_get_pipeline(self._hass).id != self._preferred_id:
            self._review_soon()

    def _review_soon(self) -> None:
        # Not eagerly, as the selects have yet to learn a pipeline's new name.
        self._entry.async_create_task(
            self._hass, self._async_review(), f"{DOMAIN} satellites", eager_start=False
        )

    async def _async_review(self) -> None:
        hass, entry = self._hass, self._entry
        async with self._lock:
            self._preferred_id = async_get_pipeline(hass).id
            registry = er.async_get(hass)
            deleted = [each for each in assignments_of(entry) if not registry.async_get(each)]
            async_assign(hass, entry, dict.fromkeys(deleted))
            for select in all_selects(hass):
                if lost := self._lost_pipeline(select):
                    await async_select(hass, select, lost)
                if async_assign(hass, entry, {select.id: self._assignment_now(select)}):
                    self._on_change()

    def _lost_pipeline(self, select: er.RegistryEntry) -> Pipeline | None:
        """Return the pipeline that a select has lost by accident, and can go back to."""
        is_restored = select.id in self._restored
        self._restored.discard(select.id)
        known, option = assignments_of(self._entry).get(select.id), self._option(select)
        for pipeline in pipelines_of(self._hass, self._entry):
            if known and option and pipeline.id == known.pipeline_id:
                is_lost = known.was_lost(option, pipeline.name, is_restored=is_restored)
                return pipeline if is_lost and can_be_chosen(self._hass, pipeline) else None
        return None

    def _assignment_now(self, select: er.RegistryEntry) -> Assignment | None:
        hass, known = self._hass, assignments_of(self._entry).get(select.id)
        option, pipeline = self._option(select), pipeline_in_use(hass, select)
        if option is None or pipeline is None:
            return known
        if pipeline.conversation_engine == agent_id(hass, self._entry):
            chosen_as = None if follows_preferred(hass, select) else option
            return Assignment(pipeline.id, pipeline.language, chosen_as)
        agent = er.async_get(hass).async_get(pipeline.conversation_engine)
        if known is None or (agent and agent.platform == DOMAIN):  # That one asks first too.
            return None
        names = {each.id: each.name for each in async_get_pipelines(hass)}
        return known.after_leaving(option, names.get(known.pipeline_id))

    def _option(self, select: er.RegistryEntry) -> str | None:
        state = self._hass.states.get(select.entity_id)
        return state.state if state and state.state != STATE_UNAVAILABLE else None


@callback
def _is_select(data: EventStateChangedData) -> bool:
    return data["entity_id"].startswith(f"{Platform.SELECT}.")
