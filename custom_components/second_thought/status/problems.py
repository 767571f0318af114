"""Find what keeps an agent from working as promised. Nothing here changes anything."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from enum import StrEnum

from homeassistant.core import HomeAssistant
from homeassistant.helpers import entity_registry as er

from ..actions import kind_of
from ..assist.assignments import assigned_pipelines, assignments_of
from ..assist.engine_check import usable_recognisers
from ..assist.engines import is_gone, recognisers, voice_for
from ..assist.pipelines import hearing, listener_id, pipelines_of, satellites_of
from ..assist.voice_support import has_voice_support
from ..consent.proposal import Speaker
from ..execution.ledger import LedgerFault
from ..flows.fields import device_name
from ..languages import load_languages
from ..planners.model import Failure
from ..runtime import SecondThoughtEntry
from ..switch import lost_switches
from .model_fault import model_fault


class Problem(StrEnum):
    """The repairs, by translation key."""

    PREFER_LOCAL = "prefer_local"
    NO_LISTENER = "no_listener"
    NO_VOICE = "no_voice"
    VOICE_REMOVED = "voice_removed"
    ENGINE_ADDED = "engine_added"
    ENGINE_REMOVED = "engine_removed"
    MODEL_RETIRED = "model_retired"
    NOTHING_EXPOSED = "nothing_exposed"
    NO_ROOM = "no_room"
    LEDGER_UNWRITABLE = "ledger_unwritable"
    LEDGER_UNREADABLE = "ledger_unreadable"
    LEDGER_NEWER = "ledger_newer"
    PREFERENCES_DAMAGED = "preferences_damaged"
    PHRASES_IGNORED = "phrases_ignored"
    SATELLITE_LEFT = "satellite_left"
    CANNOT_HEAR = "cannot_hear"
    VOICE_SUPPORT = "voice_support"


_LEDGER_PROBLEMS = {
    LedgerFault.UNWRITABLE: Problem.LEDGER_UNWRITABLE,
    LedgerFault.UNREADABLE: Problem.LEDGER_UNREADABLE,
    LedgerFault.NEWER: Problem.LEDGER_NEWER,
}


@dataclass(frozen=True, slots=True)
class Finding:
    """A problem, the id of the pipeline or device that has it, and the names to show."""

    problem: Problem
    subject: str = ""
    names: Mapping[str, str] = field(default_factory=dict)


def find_problems(hass: HomeAssistant, entry: SecondThoughtEntry) -> dict[str, Finding]:
    """Return what is wrong now, by issue id. Let the home catch up first, or this may stall."""
    searches = (_in_agent, _in_pipelines, _in_satellites, _in_home)
    return {
        "_".join(filter(None, (entry.entry_id, finding.problem, finding.subject))): finding
        for search in searches
        for finding in search(hass, entry)
    }


def exposable(hass: HomeAssistant, entry: SecondThoughtEntry) -> Iterator[str]:
    """Return the entities that the agent could change if they were exposed."""
    policy, registry = entry.runtime_data.settings.policy, er.async_get(hass)
    return (
        state.entity_id
        for state in hass.states.async_all(policy.kinds)
        if kind_of(state.domain, state.attributes.get("device_class")) in policy.kinds
        and state.entity_id not in policy.never_touch
        and not ((known := registry.async_get(state.entity_id)) and known.entity_category)
    )


def _in_agent(hass: HomeAssistant, entry: SecondThoughtEntry) -> Iterator[Finding]:
    runtime = entry.runtime_data
    if runtime.ledger.fault:
        yield Finding(_LEDGER_PROBLEMS[runtime.ledger.fault])
    if lost_switches(runtime):
        yield Finding(Problem.PREFERENCES_DAMAGED)
    if unfit := [*runtime.unfit_phrases.confirm, *runtime.unfit_phrases.cancel]:
        yield Finding(Problem.PHRASES_IGNORED, names={"phrases": " / ".join(unfit)})
    if model_fault(entry) is Failure.MISSING:
        yield Finding(Problem.MODEL_RETIRED, names={"model": runtime.settings.model})
    if (engine := runtime.settings.engine) is None:
        if usable_recognisers(hass, load_languages()):
            yield Finding(Problem.ENGINE_ADDED)
    elif is_gone(hass, engine):
        yield Finding(Problem.ENGINE_REMOVED, names={"engine": engine})
    elif has_voice_support(hass):
        yield Finding(Problem.VOICE_SUPPORT)


def _in_pipelines(hass: HomeAssistant, entry: SecondThoughtEntry) -> Iterator[Finding]:
    engine, listener = entry.runtime_data.settings.engine, listener_id(hass, entry)
    for pipeline in pipelines_of(hass, entry):
        names = {"pipeline": pipeline.name}
        if pipeline.prefer_local_intents:
            yield Finding(Problem.PREFER_LOCAL, pipeline.id, names)
        if pipeline.stt_engine is None:  # It is for chat.
            continue
        could_listen = hearing(hass, entry, pipeline.language)["stt_engine"]
        if engine and could_listen and pipeline.stt_engine != listener:
            yield Finding(Problem.NO_LISTENER, pipeline.id, names | {"engine": engine})
        if pipeline.tts_engine and not is_gone(hass, pipeline.tts_engine):
            continue
        if voice := voice_for(hass, pipeline.language):
            yield Finding(Problem.NO_VOICE, pipeline.id, names | {"engine": voice["tts_engine"]})
        elif lost := pipeline.tts_engine:
            yield Finding(Problem.VOICE_REMOVED, pipeline.id, names | {"engine": lost})


def _in_satellites(hass: HomeAssistant, entry: SecondThoughtEntry) -> Iterator[Finding]:
    registry = er.async_get(hass)
    for select_id, assignment in assignments_of(entry).items():
        if assignment.has_left and (select := registry.async_get(select_id)):
            names = {"satellite": device_name(hass, select.entity_id)}
            yield Finding(Problem.SATELLITE_LEFT, select.device_id or select_id, names)
    # An engine that is offline lists no languages, and one that is gone has its own repair.
    if entry.runtime_data.settings.engine not in recognisers(hass):
        return
    in_use = assigned_pipelines(entry)
    for pipeline in pipelines_of(hass, entry):
        relies_on_us = pipeline.stt_engine in (None, listener_id(hass, entry))
        can_hear = pipeline.stt_engine and hearing(hass, entry, pipeline.language)["stt_engine"]
        if pipeline.id in in_use and relies_on_us and not can_hear:
            yield Finding(Problem.CANNOT_HEAR, pipeline.id, {"pipeline": pipeline.name})


def _in_home(hass: HomeAssistant, entry: SecondThoughtEntry) -> Iterator[Finding]:
    home, policy = entry.runtime_data.home, entry.runtime_data.settings.policy
    if not home.catalogue.kinds & policy.kinds and any(exposable(hass, entry)):
        yield Finding(Problem.NOTHING_EXPOSED)
    for satellite_id in satellites_of(hass, entry):
        satellite = er.async_get(hass).async_get(satellite_id)
        if satellite and satellite.device_id and not home.room_of(Speaker(None, satellite_id)):
            names = {"satellite": device_name(hass, satellite_id)}
            yield Finding(Problem.NO_ROOM, satellite.device_id, names)
