"""Make an entry's Assist pipelines, move satellites to them, and leave nothing broken."""

from collections.abc import Collection, Iterable, Iterator
from itertools import count
import re
from typing import Any

from homeassistant.components.assist_pipeline import (
    Pipeline,
    async_get_pipeline,
    async_get_pipelines,
    async_update_pipeline,
)
from homeassistant.components.conversation import HOME_ASSISTANT_AGENT
from homeassistant.config_entries import ConfigEntry
from homeassistant.const import Platform
from homeassistant.core import HomeAssistant
from homeassistant.helpers import entity_registry as er
from homeassistant.util import language as language_util

from ..const import DOMAIN, NAME
from ..ha_compat import async_pipeline_store
from ..languages import Language, language_of, load_languages, reply_language
from ..settings import CONF_ENGINE, CONF_MOVED_FROM, CONF_PIPELINES, CONF_SATELLITES, Settings
from .engines import is_gone, recognised_as, recognisers, voice_for, wake_word_for
from .pipeline_selects import (
    all_selects,
    async_select,
    follows_preferred,
    pipeline_in_use,
    satellite_selects,
)

# The engine that the pipelines were last fitted to. Until it changes they are the owner's.
_CONF_FITTED_TO = "pipelines_fitted_to"
_NO_VOICE = {"tts_engine": None, "tts_language": None, "tts_voice": None}


def agent_id(hass: HomeAssistant, entry: ConfigEntry) -> str | None:
    """Return the entity id of an entry's agent."""
    unique_id = f"{entry.entry_id}_agent"
    return er.async_get(hass).async_get_entity_id(Platform.CONVERSATION, DOMAIN, unique_id)


def languages_heard_by(hass: HomeAssistant, engine_id: str) -> list[str]:
    """Return the languages in which pipelines use a speech-to-text engine."""
    pipelines = async_get_pipelines(hass)
    return [p.stt_language for p in pipelines if p.stt_engine == engine_id and p.stt_language]


def listener_id(hass: HomeAssistant, entry: ConfigEntry) -> str | None:
    """Return the entity id of an entry's listener, if it has one."""
    unique_id = f"{entry.entry_id}_listener"
    return er.async_get(hass).async_get_entity_id(Platform.STT, DOMAIN, unique_id)


def pipelines_of(hass: HomeAssistant, entry: ConfigEntry) -> list[Pipeline]:
    """Return the pipelines that use an entry's agent, whoever made them."""
    agent = agent_id(hass, entry)
    return [each for each in async_get_pipelines(hass) if each.conversation_engine == agent]


def satellites_of(hass: HomeAssistant, entry: ConfigEntry) -> list[str]:
    """Return the online satellites that talk to an entry's agent."""
    ours = pipelines_of(hass, entry)
    selects = satellite_selects(hass)
    return [key for key, select in selects.items() if pipeline_in_use(hass, select) in ours]


def can_talk(pipeline: Pipeline) -> bool:
    """Return whether a satellite can use a pipeline."""
    return bool(pipeline.stt_engine and pipeline.tts_engine)


def as_they_are_now(hass: HomeAssistant, pipelines: Iterable[Pipeline]) -> Iterator[Pipeline]:
    """Read each pipeline again as its turn comes.

    An update writes back every field, so a copy from before an await would undo other changes.
    """
    for pipeline in pipelines:
        yield from (each for each in async_get_pipelines(hass) if each.id == pipeline.id)


def unused_name(wanted: str, taken: Collection[str]) -> str:
    """Return the name, with a number if it is taken."""
    names = (wanted if number == 1 else f"{wanted} {number}" for number in count(1))
    return next(name for name in names if name not in taken)


async def async_set_up_pipelines(hass: HomeAssistant, entry: ConfigEntry) -> None:
    """Make the pipelines on the first start, and refit them when the speech engine changes."""
    engine = Settings.of(entry.data, entry.options).engine
    is_ready = engine is None or engine in recognisers(hass)
    if CONF_PIPELINES in entry.data and (entry.data.get(_CONF_FITTED_TO) == engine or not is_ready):
        return
    await _async_refit(hass, entry, engine)
    made = await _async_make_missing(hass, entry)
    data = {**entry.data, CONF_PIPELINES: made, _CONF_FITTED_TO: engine if is_ready else None}
    chosen = data.pop(CONF_SATELLITES, ())
    hass.config_entries.async_update_entry(entry, data=data)
    await async_move_here(hass, entry, chosen)


async def async_move_here(
    hass: HomeAssistant, entry: ConfigEntry, satellite_ids: Collection[str]
) -> None:
    """Move satellites to the agent, each in its present language if possible."""
    ours = list(filter(can_talk, pipelines_of(hass, entry)))
    moved_from = dict(entry.data.get(CONF_MOVED_FROM, {}))
    for satellite_id, select in satellite_selects(hass).items():
        present = pipeline_in_use(hass, select)
        if satellite_id in satellite_ids and ours and present and present not in ours:
            moved_from[select.id] = None if follows_preferred(hass, select) else present.id
            await async_select(hass, select, _in_language_of(present, ours)[0])
    hass.config_entries.async_update_entry(entry, data={**entry.data, CONF_MOVED_FROM: moved_from})


async def async_move_back(
    hass: HomeAssistant, entry: ConfigEntry, selects: Iterable[er.RegistryEntry]
) -> None:
    """Return satellites to the pipeline they came from, or else to another that can talk."""
    ours, preferred = pipelines_of(hass, entry), async_get_pipeline(hass)
    others = [each for each in async_get_pipelines(hass) if each not in ours and can_talk(each)]
    for select in selects:
        if (present := pipeline_in_use(hass, select)) is None or present not in ours:
            continue
        former_id = entry.data.get(CONF_MOVED_FROM, {}).get(select.id)
        if former := next((each for each in others if each.id == former_id), None):
            await async_select(hass, select, former)
        elif preferred in others:
            await async_select(hass, select, None)
        elif others:
            await async_select(hass, select, _in_language_of(present, others)[0])


async def async_pipeline_for(
    hass: HomeAssistant, entry: ConfigEntry, former_id: str, language: str
) -> Pipeline | None:
    """Return a satellite's former pipeline, or if that is ours no more, the next best."""
    ours = pipelines_of(hass, entry)
    if former := next((each for each in ours if each.id == former_id), None):
        return former
    ours = list(filter(can_talk, ours))
    if alike := next((p for p in ours if language_util.matches(language, [p.language])), None):
        return alike
    known = language_of(language)
    if known is None or not _has_engines(hass, entry, known.code):
        return next(iter(ours), None)
    pipeline = await _async_make(hass, entry, known)
    made = {**entry.data[CONF_PIPELINES], known.code: pipeline.id}
    hass.config_entries.async_update_entry(entry, data={**entry.data, CONF_PIPELINES: made})
    return pipeline


async def async_remove_pipelines(hass: HomeAssistant, entry: ConfigEntry) -> None:
    """Delete the ready-made pipelines, and hand those still needed to Home Assistant's agent."""
    store = await async_pipeline_store(hass)
    languages = await hass.async_add_executor_job(load_languages)
    ready_made = [
        pipeline
        for pipeline in pipelines_of(hass, entry)
        if pipeline.id in entry.data.get(CONF_PIPELINES, {}).values()
    ]

    def selects_naming(pipeline: Pipeline) -> list[er.RegistryEntry]:
        return [s for s in all_selects(hass) if hass.states.is_state(s.entity_id, pipeline.name)]

    for pipeline in as_they_are_now(hass, ready_made):
        await async_move_back(hass, entry, selects_naming(pipeline))
        selects = selects_naming(pipeline)
        if not selects and pipeline.id != store.async_get_preferred_item():
            await store.async_delete_item(pipeline.id)
            continue
        # It will act without asking, so it must not keep our name. The owner's own may stay.
        if _is_given_name(pipeline.name, entry, languages.values()):
            name = _unused_name(hass, "Home Assistant")
            await async_update_pipeline(hass, async_get_pipeline(hass, pipeline.id), name=name)
            for select in selects:
                await async_select(hass, select, async_get_pipeline(hass, pipeline.id))
    for pipeline in as_they_are_now(hass, pipelines_of(hass, entry)):
        await async_update_pipeline(hass, pipeline, conversation_engine=HOME_ASSISTANT_AGENT)
    engine = entry.options.get(CONF_ENGINE)
    for pipeline in _using_listener(hass, entry):
        stays = engine is not None and not is_gone(hass, engine)
        await async_update_pipeline(hass, pipeline, stt_engine=engine if stays else None)


def hearing(hass: HomeAssistant, entry: ConfigEntry, language: str) -> dict[str, Any]:
    """Return a pipeline's speech-to-text settings: the listener, if its engine has the language."""
    tag = recognised_as(hass, entry.options.get(CONF_ENGINE), language)
    return {"stt_engine": tag and listener_id(hass, entry), "stt_language": tag}


async def _async_refit(hass: HomeAssistant, entry: ConfigEntry, engine: str | None) -> None:
    for pipeline in _using_listener(hass, entry):
        await async_update_pipeline(hass, pipeline, **hearing(hass, entry, pipeline.language))
    if engine is None:
        if unused := listener_id(hass, entry):
            er.async_get(hass).async_remove(unused)
        return
    for pipeline in as_they_are_now(hass, pipelines_of(hass, entry)):
        if pipeline.id in entry.data.get(CONF_PIPELINES, {}).values():
            voice = None if pipeline.tts_engine else voice_for(hass, pipeline.language)
            ears = {} if pipeline.stt_engine else hearing(hass, entry, pipeline.language)
            await async_update_pipeline(hass, pipeline, **ears, **voice or {})


async def _async_make_missing(hass: HomeAssistant, entry: ConfigEntry) -> dict[str, str]:
    """Return the pipeline ids by language. One that the owner deleted stays deleted."""
    made: dict[str, str] = dict(entry.data.get(CONF_PIPELINES, {}))
    main = reply_language(hass.config.language)
    for language in sorted(load_languages().values(), key=lambda x: x is not main):
        code = language.code
        # The main language gets a pipeline in any case, so that chat can reach the agent.
        if code not in made and (language is main or _has_engines(hass, entry, code)):
            made[code] = (await _async_make(hass, entry, language)).id
    return made


async def _async_make(hass: HomeAssistant, entry: ConfigEntry, language: Language) -> Pipeline:
    store, code = await async_pipeline_store(hass), language.code
    is_main = language is reply_language(hass.config.language)
    name = entry.title if is_main else f"{entry.title} ({language.name})"
    return await store.async_create_item(
        {
            "name": _unused_name(hass, name),
            "language": code,
            "conversation_engine": agent_id(hass, entry),
            "conversation_language": code,
            "prefer_local_intents": False,
            **hearing(hass, entry, code),
            **(voice_for(hass, code) or _NO_VOICE),
            **wake_word_for(hass, code),
        }
    )


def _has_engines(hass: HomeAssistant, entry: ConfigEntry, language: str) -> bool:
    return bool(voice_for(hass, language) and hearing(hass, entry, language)["stt_language"])


def _is_given_name(name: str, entry: ConfigEntry, languages: Iterable[Language]) -> bool:
    """Return whether `_async_make` could have chosen a name, before or after a change of title."""
    title = rf"{re.escape(entry.title)}|{NAME}( \d+)?"
    language = "|".join(re.escape(each.name) for each in languages)
    return bool(re.fullmatch(rf"({title})( \(({language})\))?( \d+)?", name))


def _using_listener(hass: HomeAssistant, entry: ConfigEntry) -> Iterator[Pipeline]:
    listener, pipelines = listener_id(hass, entry), as_they_are_now(hass, async_get_pipelines(hass))
    return (each for each in pipelines if listener and each.stt_engine == listener)


def _in_language_of(present: Pipeline, pipelines: list[Pipeline]) -> list[Pipeline]:
    return sorted(
        pipelines, key=lambda p: not language_util.matches(present.language, [p.language])
    )


def _unused_name(hass: HomeAssistant, wanted: str) -> str:
    # Satellites choose their pipeline by its name.
    return unused_name(wanted, {pipeline.name for pipeline in async_get_pipelines(hass)})
