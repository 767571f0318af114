"""Give each entity that a plan changed, or failed to, one line in the logbook."""

import asyncio
from collections import defaultdict

from homeassistant.config_entries import ConfigEntry
from homeassistant.const import ATTR_DOMAIN, ATTR_ENTITY_ID, ATTR_NAME, EVENT_LOGBOOK_ENTRY
from homeassistant.core import Context, Event, EventStateChangedData, HomeAssistant, callback
from homeassistant.helpers.event import async_track_state_change_event

from ..consent.outcome import Outcome, overall
from ..consent.plan import Result
from ..consent.proposal import Permit
from ..const import DOMAIN
from ..home.undo import was_so_already
from ..languages import ReplyKey, reply_language

# For this long, Home Assistant puts a device's new state down to the call that it was sent.
REPORT_WITHIN = 5.0


def log_outcome(
    hass: HomeAssistant, entry: ConfigEntry, outcome: Outcome, permit: Permit, context: Context
) -> None:
    """Tie each entity's change to the permit. The context names the person."""
    language = reply_language(hass.config.language)
    names = {item.entity_id: item.name for each in outcome.plan.changes for item in each.items}
    unchanged: set[str] = set()

    def log(entity_id: str, result: Result) -> None:
        line = {
            ATTR_NAME: names[entity_id],
            "message": language.say(ReplyKey(f"logbook_{result}"), permit_id=permit.id),
            ATTR_DOMAIN: DOMAIN,
            ATTR_ENTITY_ID: entity_id,
        }
        hass.bus.async_fire(EVENT_LOGBOOK_ENTRY, line, context=context)

    @callback
    def log_late_change(event: Event[EventStateChangedData]) -> None:
        if (entity_id := event.data["entity_id"]) in unchanged and event.context.id == context.id:
            unchanged.remove(entity_id)
            log(entity_id, Result.DONE)

    async def async_wait_for_reports() -> None:
        stop = async_track_state_change_event(hass, list(unchanged), log_late_change)
        try:
            await asyncio.sleep(REPORT_WITHIN)
        finally:
            stop()

    for entity_id, result in _results(outcome).items():
        if result is Result.DONE and hass.states.get(entity_id) is outcome.before.get(entity_id):
            unchanged.add(entity_id)
        else:
            log(entity_id, result)
    # Many devices report their new state only after the call has returned.
    if unchanged:
        entry.async_create_background_task(hass, async_wait_for_reports(), f"{DOMAIN} late states")


def _results(outcome: Outcome) -> dict[str, Result]:
    """Sum up each entity, but for what was not sent and what was on or off already."""
    found: dict[str, list[Result]] = defaultdict(list)
    for change, results in zip(outcome.plan.changes, outcome.results, strict=True):
        for entity_id, result in results.items():
            before = outcome.before.get(entity_id)
            was_needless = result is Result.DONE and before and was_so_already(change, before)
            if result is not Result.NOT_SENT and not was_needless:
                found[entity_id].append(result)
    return {entity_id: overall(results) for entity_id, results in found.items()}
