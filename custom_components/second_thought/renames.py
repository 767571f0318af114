"""Keep the options and the pipelines true when an entity gets a new entity id."""

from typing import Any

from homeassistant.components.assist_pipeline import async_get_pipelines, async_update_pipeline
from homeassistant.config_entries import ConfigEntry
from homeassistant.core import Event, HomeAssistant, callback
from homeassistant.helpers import entity_registry as er

from .pipelines import agent_id, listener_id
from .settings import CONF_ENGINE, CONF_NEVER_TOUCH, CONF_OWN_ROOM_ONLY, CONF_SCRIPTS

# The registry's own id of each entity in the options, which finds it again after a rename
# that happened while the entry was not running.
_CONF_REGISTRY_IDS = "registry_ids"
_LISTS = (CONF_NEVER_TOUCH, CONF_OWN_ROOM_ONLY, CONF_SCRIPTS)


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
        options[key] = list(map(present, options[key]))
    if options.get(CONF_ENGINE):
        options[CONF_ENGINE] = present(options[CONF_ENGINE])
    has_changed = options != entry.options
    hass.config_entries.async_update_entry(
        entry, data={**entry.data, _CONF_REGISTRY_IDS: registry_ids}, options=options
    )
    return has_changed


@callback
def async_follow_renames(hass: HomeAssistant, entry: ConfigEntry) -> None:
    """Follow renames until the entry unloads."""

    async def async_renamed(event: Event[Any]) -> None:
        if async_catch_up_with_renames(hass, entry):
            hass.config_entries.async_schedule_reload(entry.entry_id)
        old, new = event.data["old_entity_id"], event.data["entity_id"]
        if new not in (agent_id(hass, entry), listener_id(hass, entry)):
            return
        # Home Assistant leaves a pipeline pointing at the old id.
        for pipeline in async_get_pipelines(hass):
            if pipeline.conversation_engine == old:
                await async_update_pipeline(hass, pipeline, conversation_engine=new)
            elif pipeline.stt_engine == old:
                await async_update_pipeline(hass, pipeline, stt_engine=new)

    entry.async_on_unload(
        hass.bus.async_listen(er.EVENT_ENTITY_REGISTRY_UPDATED, async_renamed, _is_rename)
    )


@callback
def _is_rename(data: er.EventEntityRegistryUpdatedData) -> bool:
    return "old_entity_id" in data
