"""Every name of Home Assistant's that is not meant for integrations, and why it is needed.

The tests try each of them on both supported versions.
"""

from collections.abc import AsyncIterable, Callable
from typing import Any, override

from homeassistant.components import automation, stt, tts
from homeassistant.components.assist_pipeline import async_setup_pipeline_store
from homeassistant.components.assist_pipeline.pipeline import PipelineStorageCollection
from homeassistant.components.conversation.agent_manager import get_agent_manager
from homeassistant.components.conversation.chat_log import current_chat_log
from homeassistant.components.tts.helper import get_engine_instance
from homeassistant.core import HomeAssistant
from homeassistant.helpers import chat_session
from homeassistant.helpers.storage import Store

from .const import LOGGER


class WatchedStore(Store[dict[str, Any]]):
    """Tells what it wrote. `async_save` returns as usual when a write fails or is only queued."""

    last_written: object = None

    @override
    async def _async_write_data(self, data: dict[str, Any]) -> None:
        await super()._async_write_data(data)
        self.last_written = data.get("data")  # A delayed save may hold only a function.


def current_chat_session() -> chat_session.ChatSession | None:
    """Return the session of the pipeline run in this task, which no callback is told."""
    return chat_session.current_session.get()


def is_in_pipeline() -> bool:
    """Tell by the chat log, which a pipeline opens before it calls the agent."""
    return current_chat_log.get() is not None


async def async_recognise(
    engine: stt.SpeechToTextEntity, metadata: stt.SpeechMetadata, audio: AsyncIterable[bytes]
) -> stt.SpeechResult:
    """Run an engine as a pipeline does. From 2026.12 it may lack the public method."""
    return await engine.internal_async_process_audio_stream(metadata, audio)


async def async_pipeline_store(hass: HomeAssistant) -> PipelineStorageCollection:
    """Return the pipelines' collection, the only way to delete one or follow its changes."""
    return (await async_setup_pipeline_store(hass)).pipeline_store


def voice_engine(
    hass: HomeAssistant, engine_id: str
) -> tts.TextToSpeechEntity | tts.Provider | None:
    """Return a text-to-speech engine, to list its languages and voices."""
    return get_engine_instance(hass, engine_id)


def trigger_sentence_count(hass: HomeAssistant) -> int:
    """Count the sentences that automations take before any agent sees them."""
    return len(get_agent_manager(hass).trigger_sentences)


def automation_configs(hass: HomeAssistant) -> dict[str, object]:
    """Return the configuration of each automation that is on, by entity id."""
    automations = hass.data.get(automation.DATA_COMPONENT)
    entities = automations.entities if automations else ()
    return {each.entity_id: each.raw_config for each in entities if each.is_on}


def stock_turn_ending(silence_seconds: float) -> Callable[[bytes], bool] | None:
    """Return a function that takes a stream's next audio, and says if Assist would stop there.

    It only lets a slow engine start sooner, so the listener works without it. This blocks.
    """
    try:
        from homeassistant.components.assist_pipeline import audio_enhancer, const, vad  # noqa: PLC0415

        enhancer = audio_enhancer.MicroVadSpeexEnhancer(0, 0, is_vad_enabled=True)
        segmenter = vad.VoiceCommandSegmenter(silence_seconds=silence_seconds)
        size, seconds = const.BYTES_PER_CHUNK, const.MS_PER_CHUNK / 1000
        leftover, chunks_of = vad.AudioBuffer(size), vad.chunk_samples
    except (ImportError, AttributeError, TypeError) as error:
        LOGGER.debug("Assist's own end of speech cannot be followed: %s", error)
        return None

    def ends_in(audio: bytes) -> bool:
        goes_on = [
            segmenter.process(seconds, enhancer.enhance_chunk(chunk, 0).speech_probability)
            for chunk in chunks_of(audio, size, leftover)
        ]
        return not all(goes_on)

    return ends_in
