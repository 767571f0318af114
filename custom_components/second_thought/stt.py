"""The listener: a speech-to-text entity that wraps the user's own engine."""

import asyncio
from collections.abc import AsyncIterable
from dataclasses import replace
from typing import override

from homeassistant.components import stt
from homeassistant.components.assist_pipeline import async_get_pipelines
from homeassistant.core import HomeAssistant, callback
from homeassistant.helpers import chat_session
from homeassistant.helpers.entity_platform import AddConfigEntryEntitiesCallback

from .consent.transitions import Reason
from .dialogue.conversations import Conversation
from .dialogue.messages import Heard, Verdict
from .entity import SecondThoughtEntity
from .listening.detector import Detectors
from .listening.handoff import hand_over
from .listening.listener import Listener
from .preferences import Switch
from .runtime import SecondThoughtEntry

PARALLEL_UPDATES = 0

# A pipeline ends on empty text. This takes it on to the agent, which says what went wrong.
_NO_WORDS = "…"
_FAILED = stt.SpeechResult(None, stt.SpeechResultState.ERROR)
# The pipeline prepares its agent just before it calls us, if that agent is ours.
_PREPARED_WITHIN = 1.0


async def async_setup_entry(
    hass: HomeAssistant,
    entry: SecondThoughtEntry,
    async_add_entities: AddConfigEntryEntitiesCallback,
) -> None:
    """Add the listener, if there is an engine for it to wrap."""
    if engine_id := entry.runtime_data.settings.engine:
        detectors = Detectors()
        entry.async_on_unload(detectors.close)
        async_add_entities([ListenerEntity(entry, engine_id, detectors)])


class ListenerEntity(SecondThoughtEntity, stt.SpeechToTextEntity):
    """Keeps the microphone open until it has heard enough."""

    def __init__(self, entry: SecondThoughtEntry, engine_id: str, detectors: Detectors) -> None:
        """Wrap an engine, which may load later than we do."""
        super().__init__(entry, "listener")
        self._engine_id = engine_id
        self._listener = Listener(self._runtime, self._runtime.satellites, detectors)
        self._listening: set[asyncio.Task[Heard]] = set()
        self._turnstile = asyncio.Lock()

    @property
    def _engine(self) -> stt.SpeechToTextEntity | None:
        return stt.async_get_speech_to_text_entity(self.hass, self._engine_id)

    @property
    @override
    def supported_languages(self) -> list[str]:
        if engine := self._engine:
            return engine.supported_languages
        # Accept a run all the same, so that the person is told why it failed.
        return [*self._runtime.languages, *_languages_in_use(self.hass, self.entity_id)]

    @property
    @override
    def supported_formats(self) -> list[stt.AudioFormats]:
        return [stt.AudioFormats.WAV]

    @property
    @override
    def supported_codecs(self) -> list[stt.AudioCodecs]:
        return [stt.AudioCodecs.PCM]

    @property
    @override
    def supported_bit_rates(self) -> list[stt.AudioBitRates]:
        return [stt.AudioBitRates.BITRATE_16]

    @property
    @override
    def supported_sample_rates(self) -> list[stt.AudioSampleRates]:
        return [stt.AudioSampleRates.SAMPLERATE_16000]

    @property
    @override
    def supported_channels(self) -> list[stt.AudioChannels]:
        return [stt.AudioChannels.CHANNEL_MONO]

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
    async def async_added_to_hass(self) -> None:
        """Let go of every microphone when switched off."""
        self.async_on_remove(self._runtime.activity.subscribe(self._obey_switch))

    @override
    async def async_will_remove_from_hass(self) -> None:
        self._stop_listening()

    @override
    async def async_process_audio_stream(
        self, metadata: stt.SpeechMetadata, stream: AsyncIterable[bytes]
    ) -> stt.SpeechResult:
        session, engine = chat_session.current_session.get(), self._engine
        if session is None:  # The HTTP API, whose caller ends the stream.
            if engine is None or not self._runtime.preferences[Switch.LISTENER]:
                return _FAILED
            return await engine.internal_async_process_audio_stream(metadata, stream)
        conversation = self._claim(session.conversation_id)
        heard = Heard(Verdict.WORDS)
        try:
            heard = await self._async_hear(metadata, stream, conversation, session.conversation_id)
        finally:
            if conversation and not heard.text:
                # The agent may never be reached, so what was pending ends here.
                conversation.consent.drop(Reason.GARBLED)
                conversation.interrupt(Reason.GARBLED)
        if heard.verdict is Verdict.WORDS and not (conversation and heard.text):
            return stt.SpeechResult(heard.text, stt.SpeechResultState.SUCCESS)
        if conversation is None:
            return _FAILED
        hand_over(conversation, heard)
        is_void = heard.verdict is not Verdict.WORDS and heard.proposal is None
        # Words that were taken back must not reach a sentence trigger either.
        return stt.SpeechResult(_NO_WORDS if is_void else heard.text, stt.SpeechResultState.SUCCESS)

    def _claim(self, conversation_id: str) -> Conversation | None:
        """Return the conversation if this run is for our agent."""
        conversation = self._runtime.conversations.find(conversation_id)
        if conversation and not conversation.take_run(_PREPARED_WITHIN):
            conversation.consent.drop(Reason.NEW_RUN)
            return None
        return conversation

    async def _async_hear(
        self,
        metadata: stt.SpeechMetadata,
        stream: AsyncIterable[bytes],
        conversation: Conversation | None,
        conversation_id: str,
    ) -> Heard:
        if not self._runtime.preferences[Switch.LISTENER]:
            return Heard(Verdict.LISTENER_OFF)
        if (engine := self._engine) is None:
            return Heard(Verdict.RECOGNISER_FAILED)
        satellite_id = self._runtime.satellites.in_conversation(conversation_id)
        task = asyncio.create_task(
            self._listener.async_listen(engine, metadata, stream, conversation, satellite_id)
        )
        self._listening.add(task)
        try:
            await asyncio.wait([task])
        finally:
            self._listening.remove(task)
            task.cancel()
        heard = Heard(Verdict.LISTENER_OFF) if task.cancelled() else task.result()
        if heard.proposal is None:
            # A run goes from here to its reply without a wait. Many at once would hold the loop.
            async with self._turnstile:
                await asyncio.sleep(0)
        return heard

    @callback
    def _obey_switch(self, _proposal: object) -> None:
        if not self._runtime.preferences[Switch.LISTENER]:
            self._stop_listening()

    def _stop_listening(self) -> None:
        for task in self._listening:
            task.cancel()


def _languages_in_use(hass: HomeAssistant, entity_id: str) -> list[str]:
    return [
        pipeline.stt_language
        for pipeline in async_get_pipelines(hass)
        if pipeline.stt_engine == entity_id and pipeline.stt_language
    ]
