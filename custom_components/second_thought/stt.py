"""The listener: a speech-to-text entity that wraps the user's own engine."""

from collections.abc import AsyncIterable
from dataclasses import replace
from typing import override

from homeassistant.components import stt
from homeassistant.core import HomeAssistant, callback
from homeassistant.helpers.entity_platform import AddConfigEntryEntitiesCallback

from .assist.pipelines import languages_heard_by
from .entity import SecondThoughtEntity
from .languages import load_languages
from .runtime import SecondThoughtEntry

PARALLEL_UPDATES = 0


async def async_setup_entry(
    hass: HomeAssistant,
    entry: SecondThoughtEntry,
    async_add_entities: AddConfigEntryEntitiesCallback,
) -> None:
    """Add the listener, if there is an engine for it to wrap."""
    if engine_id := entry.runtime_data.settings.engine:
        async_add_entities([ListenerEntity(entry, engine_id)])


class ListenerEntity(SecondThoughtEntity, stt.SpeechToTextEntity):
    """Keeps the microphone open until it has heard enough."""

    supported_formats = [stt.AudioFormats.WAV]
    supported_codecs = [stt.AudioCodecs.PCM]
    supported_bit_rates = [stt.AudioBitRates.BITRATE_16]
    supported_sample_rates = [stt.AudioSampleRates.SAMPLERATE_16000]
    supported_channels = [stt.AudioChannels.CHANNEL_MONO]

    def __init__(self, entry: SecondThoughtEntry, engine_id: str) -> None:
        """Wrap an engine, which may load later than we do."""
        super().__init__(entry, "listener")
        self._engine_id = engine_id

    @property
    def _engine(self) -> stt.SpeechToTextEntity | None:
        return stt.async_get_speech_to_text_entity(self.hass, self._engine_id)

    @property
    @override
    def supported_languages(self) -> list[str]:
        if engine := self._engine:
            return engine.supported_languages
        # Accept a run all the same, so that the person is told why it failed.
        return [*load_languages(), *languages_heard_by(self.hass, self.entity_id)]

    @property
    @override
    def audio_processing(self) -> stt.SpeechAudioProcessing:
        wanted = engine.audio_processing if (engine := self._engine) else super().audio_processing
        return replace(wanted, requires_external_vad=False)

    @callback
    @override
    def async_get_audio_processing(self, metadata: stt.SpeechMetadata) -> stt.SpeechAudioProcessing:
        """Ask the engine in the way that Home Assistant does from 2026.12 on."""
        if (engine := self._engine) is None:
            return self.audio_processing
        return replace(engine.async_get_audio_processing(metadata), requires_external_vad=False)

    @override
    async def async_will_remove_from_hass(self) -> None:
        self._runtime.listener.close_microphones()

    @override
    async def async_process_audio_stream(
        self, metadata: stt.SpeechMetadata, stream: AsyncIterable[bytes]
    ) -> stt.SpeechResult:
        return await self._runtime.listener.async_transcribe(self._engine, metadata, stream)
