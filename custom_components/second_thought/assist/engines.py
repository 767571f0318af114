"""Find the speech engines and voices that suit a language."""

from collections.abc import Iterable
from typing import Any

from homeassistant.components import stt, tts
from homeassistant.components.assist_pipeline import (
    Pipeline,
    async_get_pipeline,
    async_get_pipelines,
)
from homeassistant.const import Platform
from homeassistant.core import HomeAssistant
from homeassistant.helpers import entity_registry as er
from homeassistant.util import language as language_util

from ..const import DOMAIN
from ..ha_compat import voice_engine


def recognisers(hass: HomeAssistant) -> list[str]:
    """Return the speech-to-text entities that a listener can wrap, those in use first."""
    registry = er.async_get(hass)
    in_use = (pipeline.stt_engine for pipeline in _pipelines(hass))
    others = (stt.async_default_engine(hass), *hass.states.async_entity_ids(Platform.STT))
    return [
        entity_id
        for entity_id in dict.fromkeys((*in_use, *others))
        if entity_id
        and stt.async_get_speech_to_text_entity(hass, entity_id)
        and not ((entry := registry.async_get(entity_id)) and entry.platform == DOMAIN)
    ]


def recognised_as(hass: HomeAssistant, engine_id: str | None, language: str) -> str | None:
    """Return an engine's own tag for a language, or None if it does not know it."""
    engine = stt.async_get_speech_to_text_entity(hass, engine_id) if engine_id else None
    if engine is None:
        return None
    in_use = (pipeline.stt_language for pipeline in _pipelines(hass, language))
    tags = _matches(hass, language, engine.supported_languages)
    return next((tag for tag in (*in_use, *tags) if tag in tags), None)


def voice_for(hass: HomeAssistant, language: str) -> dict[str, Any] | None:
    """Return a pipeline's text-to-speech settings for a language."""
    # Piper lists voices that it has not installed, so one that is in use is the safest.
    for pipeline in _pipelines(hass, language):
        if pipeline.tts_engine and voice_engine(hass, pipeline.tts_engine):
            return _voice(pipeline.tts_engine, pipeline.tts_language, pipeline.tts_voice)
    # The default engine may be in the cloud, and is not for those who chose another.
    chosen: list[str | None] = [
        pipeline.tts_engine
        for pipeline in _pipelines(hass)
        if pipeline.tts_engine and voice_engine(hass, pipeline.tts_engine)
    ]
    for engine_id in filter(None, chosen or [tts.async_default_engine(hass)]):
        engine = voice_engine(hass, engine_id)
        if engine and (tags := _matches(hass, language, engine.supported_languages)):
            voices = engine.async_get_supported_voices(tags[0])
            return _voice(engine_id, tags[0], voices[0].voice_id if voices else None)
    return None


def wake_word_for(hass: HomeAssistant, language: str) -> dict[str, Any]:
    """Return the wake word in use, which satellites that stream all their audio rely on."""
    pipelines = (*_pipelines(hass, language), *_pipelines(hass))
    found = next((pipeline for pipeline in pipelines if pipeline.wake_word_entity), None)
    return {
        "wake_word_entity": found and found.wake_word_entity,
        "wake_word_id": found and found.wake_word_id,
    }


def is_gone(hass: HomeAssistant, entity_id: str) -> bool:
    """Return whether an engine was deleted or disabled. One that is only offline is not gone."""
    if entry := er.async_get(hass).async_get(entity_id):
        return entry.disabled
    # Engines from before there were entities go by their integration's name.
    return "." in entity_id and hass.states.get(entity_id) is None


def _pipelines(hass: HomeAssistant, language: str | None = None) -> list[Pipeline]:
    """Return the pipelines, or those in a language, the preferred one first."""
    preferred = async_get_pipeline(hass)
    return [
        pipeline
        for pipeline in sorted(async_get_pipelines(hass), key=lambda each: each != preferred)
        if language is None or language_util.matches(language, [pipeline.language])
    ]


def _matches(hass: HomeAssistant, language: str, supported: Iterable[str]) -> list[str]:
    return language_util.matches(language, supported, country=hass.config.country)


def _voice(engine_id: str, tag: str | None, voice: str | None) -> dict[str, Any]:
    return {"tts_engine": engine_id, "tts_language": tag, "tts_voice": voice}
