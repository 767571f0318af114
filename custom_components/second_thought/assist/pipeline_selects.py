"""Read and set which pipeline a satellite uses, through its own select entity."""

from homeassistant.components.assist_pipeline import (
    OPTION_PREFERRED,
    Pipeline,
    async_get_pipeline,
    async_get_pipelines,
)
from homeassistant.components.select import ATTR_OPTION, SERVICE_SELECT_OPTION
from homeassistant.const import ATTR_ENTITY_ID, Platform
from homeassistant.core import HomeAssistant
from homeassistant.exceptions import HomeAssistantError
from homeassistant.helpers import entity_registry as er

from ..const import LOGGER

_FIRST = "pipeline"
# An ESPHome satellite has one more select for its second wake word.
_FURTHER = "pipeline_n"


def is_pipeline_select(select: er.RegistryEntry) -> bool:
    """Return whether a select chooses a pipeline."""
    return select.translation_key in (_FIRST, _FURTHER)


def all_selects(hass: HomeAssistant) -> list[er.RegistryEntry]:
    """Return every pipeline select."""
    found = map(er.async_get(hass).async_get, hass.states.async_entity_ids(Platform.SELECT))
    return [entry for entry in found if entry and is_pipeline_select(entry)]


def satellite_selects(hass: HomeAssistant) -> dict[str, er.RegistryEntry]:
    """Return the main pipeline select of each satellite that is online."""
    by_device = {
        select.device_id: select
        for select in all_selects(hass)
        if select.device_id and select.translation_key == _FIRST and pipeline_in_use(hass, select)
    }
    registry = er.async_get(hass)
    satellites = map(registry.async_get, hass.states.async_entity_ids(Platform.ASSIST_SATELLITE))
    return {
        satellite.entity_id: by_device[satellite.device_id]
        for satellite in satellites
        if satellite and satellite.device_id in by_device
    }


def pipeline_in_use(hass: HomeAssistant, select: er.RegistryEntry) -> Pipeline | None:
    """Return the pipeline that a select stands for, or None while it is offline."""
    if follows_preferred(hass, select):
        return async_get_pipeline(hass)
    pipelines = async_get_pipelines(hass)
    return next((p for p in pipelines if hass.states.is_state(select.entity_id, p.name)), None)


def follows_preferred(hass: HomeAssistant, select: er.RegistryEntry) -> bool:
    """Return whether a select names no pipeline of its own."""
    return hass.states.is_state(select.entity_id, OPTION_PREFERRED)


def can_be_chosen(hass: HomeAssistant, pipeline: Pipeline) -> bool:
    """Return whether a pipeline's name leads to it. Of namesakes, a satellite gets the first."""
    first = next((each for each in async_get_pipelines(hass) if each.name == pipeline.name), None)
    return first is not None and first.id == pipeline.id and pipeline.name != OPTION_PREFERRED


async def async_select(
    hass: HomeAssistant, select: er.RegistryEntry, pipeline: Pipeline | None
) -> None:
    """Choose a pipeline, or with None the preferred one. One failure does not stop the rest."""
    option = pipeline.name if pipeline else OPTION_PREFERRED
    try:
        await hass.services.async_call(
            Platform.SELECT,
            SERVICE_SELECT_OPTION,
            {ATTR_ENTITY_ID: select.entity_id, ATTR_OPTION: option},
            blocking=True,
        )
    except HomeAssistantError as error:
        LOGGER.warning("Could not change the pipeline of %s: %s", select.entity_id, error)
