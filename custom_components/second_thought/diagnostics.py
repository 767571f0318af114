"""Settings, counts and timings to tune by. No key, and nothing that anyone said or wrote."""

from collections import Counter
from typing import Any

from homeassistant.components.assist_pipeline import Pipeline
from homeassistant.components.diagnostics import async_redact_data
from homeassistant.const import CONF_API_KEY
from homeassistant.core import HomeAssistant

from .assist.pipelines import listener_id, pipelines_of, satellites_of
from .ha_compat import automation_configs, trigger_sentence_count
from .runtime import SecondThoughtEntry
from .settings import (
    CONF_BASE_URL,
    CONF_CANCEL_PHRASES,
    CONF_CONFIRM_PHRASES,
    CONF_INSTRUCTIONS,
    with_defaults,
)
from .status.problems import find_problems
from .storage.preferences import Switch

# An address can hold a password or a token.
_SECRET = {CONF_API_KEY, CONF_BASE_URL}
_WORDS = {CONF_INSTRUCTIONS, CONF_CONFIRM_PHRASES, CONF_CANCEL_PHRASES}


async def async_get_config_entry_diagnostics(
    hass: HomeAssistant, entry: SecondThoughtEntry
) -> dict[str, Any]:
    """Describe an entry."""
    runtime, pipelines = entry.runtime_data, pipelines_of(hass, entry)
    options = with_defaults(entry.data, entry.options)
    catalogue, engine = await runtime.home.async_catch_up(), runtime.settings.engine
    return {
        "data": async_redact_data(entry.data, _SECRET),
        "options": async_redact_data(options, {key for key in _WORDS if options[key]}),
        "status": runtime.status,
        "switches": {switch.value: runtime.preferences[switch] for switch in Switch},
        "problems": [finding.problem for finding in find_problems(hass, entry).values()],
        "model": runtime.model_planner
        and {
            "calls_today": runtime.preferences.calls_today,
            "last_failure": runtime.model_planner.failure,
            "obstacle": runtime.model_planner.obstacle(),
        },
        "recent_recognition_seconds": engine and runtime.preferences.recognition_times(engine),
        "ledger": {
            "fault": runtime.ledger.fault,
            "permits": Counter(record.state.value for record in runtime.ledger.records.values()),
        },
        "exposed": Counter(thing.kind.value for thing in catalogue.things.values()),
        "satellites": satellites_of(hass, entry),
        "pipelines": [_describe(each, listener_id(hass, entry)) for each in pipelines],
        "acts_before_the_agent": {
            # The sentences themselves can be as good as passwords.
            "sentence_triggers": trigger_sentence_count(hass),
            "automations_with_sentence_triggers": _sentence_automations(hass),
            "prefer_local_pipelines": [p.name for p in pipelines if p.prefer_local_intents],
        },
        "statistics": runtime.statistics.as_dict(),
    }


def _describe(pipeline: Pipeline, listener: str | None) -> dict[str, Any]:
    return {
        "name": pipeline.name,
        "language": pipeline.language,
        "uses_listener": listener is not None and pipeline.stt_engine == listener,
        "stt_engine": pipeline.stt_engine,
        "tts_engine": pipeline.tts_engine,
    }


def _sentence_automations(hass: HomeAssistant) -> list[str]:
    configs = automation_configs(hass)
    return [entity_id for entity_id in configs if _has_sentence_trigger(configs[entity_id])]


def _has_sentence_trigger(config: object) -> bool:
    """Look at any depth, as triggers have several spellings and can be nested."""
    if isinstance(config, list):
        return any(map(_has_sentence_trigger, config))
    if not isinstance(config, dict):
        return False
    is_one = "conversation" in (config.get("trigger"), config.get("platform"))
    return is_one or any(map(_has_sentence_trigger, config.values()))
