"""Keep the listener from an engine that would leave a pipeline deaf."""

from collections.abc import Collection

from homeassistant.components.assist_pipeline import Pipeline, async_get_pipeline
from homeassistant.config_entries import ConfigEntry
from homeassistant.core import HomeAssistant

from ..settings import CONF_PIPELINES
from .assignments import assigned_pipelines
from .engines import recognised_as, recognisers
from .pipelines import listener_id, pipelines_of


def usable_recognisers(hass: HomeAssistant, languages: Collection[str]) -> list[str]:
    """Return the engines that know one of these languages, those with the home's first."""
    usable = (
        engine
        for engine in recognisers(hass)
        if any(recognised_as(hass, engine, code) for code in languages)
    )
    return sorted(usable, key=lambda engine: not recognised_as(hass, engine, hass.config.language))


def deafened_by(hass: HomeAssistant, entry: ConfigEntry, engine: str) -> Pipeline | None:
    """Return a pipeline that is needed, and whose language an engine does not know.

    Needed are those in use and those that the owner made. With none such, the main one is.
    """
    listener, ready_made = listener_id(hass, entry), entry.data.get(CONF_PIPELINES, {}).values()
    in_use = assigned_pipelines(entry) | {async_get_pipeline(hass).id}
    served = [
        pipeline
        for pipeline in pipelines_of(hass, entry)
        if (pipeline.stt_engine == listener if pipeline.stt_engine else pipeline.id in ready_made)
    ]
    needed = [each for each in served if each.id in in_use or each.id not in ready_made]
    unheard = (p for p in needed or served[:1] if not recognised_as(hass, engine, p.language))
    return next(unheard, None)
