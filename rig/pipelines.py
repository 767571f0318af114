"""Assist pipelines, in any language and with any engines."""

from homeassistant.components.assist_pipeline import Pipeline
from homeassistant.components.assist_pipeline.pipeline import KEY_ASSIST_PIPELINE
from homeassistant.components.conversation import HOME_ASSISTANT_AGENT
from homeassistant.core import HomeAssistant


async def add_pipeline(
    hass: HomeAssistant,
    name: str,
    *,
    agent: str = HOME_ASSISTANT_AGENT,
    stt: str | None = None,
    tts: str | None = None,
    language: str = "en",
    tts_language: str | None = None,
    tts_voice: str | None = None,
    prefer_local: bool = False,
) -> Pipeline:
    """Add a pipeline as the voice assistant settings page does."""
    return await hass.data[KEY_ASSIST_PIPELINE].pipeline_store.async_create_item(
        {
            "name": name,
            "language": language,
            "conversation_engine": agent,
            "conversation_language": language,
            "stt_engine": stt,
            "stt_language": stt and language,
            "tts_engine": tts,
            "tts_language": tts and (tts_language or language),
            "tts_voice": tts_voice,
            "wake_word_entity": None,
            "wake_word_id": None,
            "prefer_local_intents": prefer_local,
        }
    )
