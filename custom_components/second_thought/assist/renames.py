"""Keep the options and the pipelines true when an entity gets a new entity id."""

from typing import Any

from homeassistant.components.assist_pipeline import (
    Pipeline,
    async_get_pipelines,
    async_update_pipeline,
)
from homeassistant.config_entries import ConfigEntry
from homeassistant.core import CoreState, HomeAssistant, callback
from homeassistant.helpers import entity_registry as er
from homeassistant.helpers.start import async_at_started

from ..settings import (
    CONF_ENGINE,
    CONF_NEVER_TOUCH,
    CONF_NOT_DOORS,
    CONF_OWN_ROOM_ONLY,
    CONF_PIPELINES,
    CONF_QUICK_EXCLUDED,
    CONF_QUICK_SATELLITES,
    CONF_SCRIPTS,
)
from .engines import is_gone
from .pipelines import agent_id, as_they_are_now, listener_id

# The registry's own id of each entity in the options, which finds it again after a rename
# that happened while the entry was not running.
_CONF_REGISTRY_IDS = "registry_ids"
# The entity ids that the agent and the listener last had, by their field in a pipeline.
_CONF_OWN_IDS = "own_entity_ids"
_AGENT = "conversation_engine"
_LISTS = (
    CONF_NEVER_TOUCH,
    CONF_NOT_DOORS,
    CONF_OWN_ROOM_ONLY,
    CONF_QUICK_EXCLUDED,
    CONF_QUICK_SATELLITES,
    CONF_SCRIPTS,
)


@callback
def async_catch_up_with_renames(hass: HomeAssistant, entry: ConfigEntry) -> bool:
    """Put the present entity ids in the options. Return whether any had changed."""
    registry, known = er.async_get(hass), entry.data.get(_CONF_REGISTRY_IDS, {})
    registry_ids: dict[str, str] = {}

    def present(entity_id: str) -> str:
        found = registry.async_get(known.get(entity_id, "")) or registry.async_get(entity_id)
        if found is None:
            return entity_id
        registry_ids[found.entity_id] = found.id
        return found.entity_id

    options = dict(entry.options)
    for key in options.keys() & _LISTS:
        # What is damaged stays as it is, so that it is still known to be damaged.
        if isinstance(stored := options[key], list):
            options[key] = [present(each) if isinstance(each, str) else each for each in stored]
    if options.get(CONF_ENGINE):
        options[CONF_ENGINE] = present(options[CONF_ENGINE])
    has_changed = options != entry.options
    hass.config_entries.async_update_entry(
        entry, data={**entry.data, _CONF_REGISTRY_IDS: registry_ids}, options=options
    )
    return has_changed


async def async_repoint_pipelines(hass: HomeAssistant, entry: ConfigEntry) -> None:
    """Put the present ids of the agent and the listener in the pipelines that have former ones."""
    former, present = entry.data.get(_CONF_OWN_IDS, {}), _own_ids(hass, entry)
    if former != present and hass.config_entries.async_get_entry(entry.entry_id):
        hass.config_entries.async_update_entry(entry, data={**entry.data, _CONF_OWN_IDS: present})
    for pipeline in as_they_are_now(hass, async_get_pipelines(hass)):
        stale = {field for field, old_id in former.items() if getattr(pipeline, field) == old_id}
        if _has_lost_its_agent(hass, entry, pipeline):
            stale.add(_AGENT)
        # Read again, as another rename may have come during the last update.
        changes: dict[str, Any] = {
            field: entity_id
            for field, entity_id in _own_ids(hass, entry).items()
            if field in stale and getattr(pipeline, field) != entity_id
        }
        if changes:
            await async_update_pipeline(hass, pipeline, **changes)


async def async_follow_renames(hass: HomeAssistant, entry: ConfigEntry) -> None:
    """Catch up, and follow renames until the entry unloads. Its entities must exist."""

    async def async_catch_up(_cause: object) -> None:
        if async_catch_up_with_renames(hass, entry):
            hass.config_entries.async_schedule_reload(entry.entry_id)
        await async_repoint_pipelines(hass, entry)

    entry.async_on_unload(
        hass.bus.async_listen(er.EVENT_ENTITY_REGISTRY_UPDATED, async_catch_up, _is_rename)
    )
    await async_catch_up(None)
    if hass.state is not CoreState.running:
        entry.async_on_unload(async_at_started(hass, async_catch_up))


def _own_ids(hass: HomeAssistant, entry: ConfigEntry) -> dict[str, str]:
    ids = {_AGENT: agent_id(hass, entry), "stt_engine": listener_id(hass, entry)}
    return {field: entity_id for field, entity_id in ids.items() if entity_id}


def _has_lost_its_agent(hass: HomeAssistant, entry: ConfigEntry, pipeline: Pipeline) -> bool:
    """Find a ready-made pipeline that missed a rename, and names an agent that does not exist."""
    agent = pipeline.conversation_engine
    return (
        hass.state is CoreState.running
        and pipeline.id in entry.data.get(CONF_PIPELINES, {}).values()
        and er.async_get(hass).async_get(agent) is None
        and is_gone(hass, agent)
    )


@callback
def _is_rename(data: er.EventEntityRegistryUpdatedData) -> bool:
    return "old_entity_id" in data
