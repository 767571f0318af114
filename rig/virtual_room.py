"""Play scenes to a real pipeline, listener and agent, on a clock that never waits."""

import asyncio
from collections.abc import AsyncIterable, Callable, Coroutine, Iterator
from contextlib import AsyncExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path
from types import SimpleNamespace
from typing import Any
from unittest.mock import patch

from homeassistant.components import stt
from homeassistant.components.assist_pipeline import (
    AudioSettings,
    PipelineEvent,
    PipelineStage,
    async_pipeline_from_audio_stream,
)
from homeassistant.core import Context, HomeAssistant, callback
from homeassistant.helpers.event import async_track_state_change_event

from custom_components.second_thought.execution import clock
from custom_components.second_thought.listening.silero import Silero

from .agent import DOMAIN, add_agent, entity_id
from .calls import Call, record_calls
from .home import furnish
from .homes import small_home
from .instance import boot
from .pipelines import add_pipeline
from .scene import Scene
from .stepped_loop import SteppedLoop

RECOGNISER_SECONDS = 0.3

_SATELLITE = "assist_satellite.room"
_READ_BACK_SECONDS = 4.0
_AUDIO = {
    "format": stt.AudioFormats.WAV,
    "codec": stt.AudioCodecs.PCM,
    "bit_rate": stt.AudioBitRates.BITRATE_16,
    "sample_rate": stt.AudioSampleRates.SAMPLERATE_16000,
    "channel": stt.AudioChannels.CHANNEL_MONO,
}

type Transcribe = Callable[[list[bytes]], str]


@dataclass
class Run:
    """What came of one scene. `reason` is why a proposal ended in it, if one did."""

    calls: list[Call]
    transcript: str = ""
    reply: str = ""
    reason: str | None = None
    asks_again: bool = False
    seconds: float = 0
    jobs: int = 0


class _Engine(stt.SpeechToTextEntity):
    _attr_name = "Scene reader"
    supported_languages = ("en", "ja")
    supported_formats = (_AUDIO["format"],)
    supported_codecs = (_AUDIO["codec"],)
    supported_bit_rates = (_AUDIO["bit_rate"],)
    supported_sample_rates = (_AUDIO["sample_rate"],)
    supported_channels = (_AUDIO["channel"],)

    def __init__(self) -> None:
        self.transcribe: Transcribe = Scene([]).words_in
        self.jobs = 0

    async def async_process_audio_stream(
        self, metadata: stt.SpeechMetadata, stream: AsyncIterable[bytes]
    ) -> stt.SpeechResult:
        audio = [chunk async for chunk in stream]
        self.jobs += 1
        await asyncio.sleep(RECOGNISER_SECONDS)
        return stt.SpeechResult(self.transcribe(audio), stt.SpeechResultState.SUCCESS)


class VirtualRoom:
    """One satellite in the small home. Its methods block, and take no real time to speak of."""

    def __init__(self, hass: HomeAssistant, language: str) -> None:
        self.hass = hass
        self._engine = _Engine()
        self._language = language
        self._conversation = 0

    async def async_set_up(self) -> None:
        hass = self.hass
        # The weights are read once. With the clock frozen, that would be on the event loop.
        await hass.async_add_executor_job(Silero)
        await furnish(hass, small_home(self._language))
        await hass.data[stt.DATA_COMPONENT].async_add_entities([self._engine])
        entry = await add_agent(hass, stt_engine=self._engine.entity_id)
        agent, listener, self._events = (
            entity_id(hass, entry, key) for key in ("agent", "listener", "proposal")
        )
        self._pipeline = await add_pipeline(
            hass, "Room", agent=agent, stt=listener, language=self._language
        )
        self._calls = record_calls(hass, ignore=("second_thought", "conversation"))

    def ask(self, request: Scene) -> Run:
        """Begin a new conversation."""
        self.wait_for(self.hass.services.async_call(DOMAIN, "cancel", blocking=True))
        self._conversation += 1
        return self.answer(request)

    def answer(self, scene: Scene, transcribe: Transcribe | None = None) -> Run:
        """Go on with the conversation, and let the reply play to its end."""
        self._engine.transcribe, self._engine.jobs = transcribe or scene.words_in, 0
        return self.wait_for(self._async_run(scene))

    def wait_for[T](self, work: Coroutine[Any, Any, T]) -> T:
        task = self.hass.loop.create_task(work)
        while not task.done():
            self.hass.loop.step()
        return task.result()

    async def _async_run(self, scene: Scene) -> Run:
        hass, run, began = self.hass, Run([]), self.hass.loop.time()
        self._calls.clear()

        def follow(event: PipelineEvent) -> None:
            if event.type == "stt-start":
                hass.states.async_set(_SATELLITE, "listening")
            elif event.type == "stt-end":
                run.transcript = event.data["stt_output"]["text"]
                hass.states.async_set(_SATELLITE, "processing")
            elif event.type == "intent-end":
                output = event.data["intent_output"]
                run.reply = output["response"]["speech"]["plain"]["speech"]
                run.asks_again = output["continue_conversation"]

        def note_reason(event: Any) -> None:
            run.reason = event.data["new_state"].attributes.get("reason") or run.reason

        stop_noting = async_track_state_change_event(hass, self._events, callback(note_reason))
        await async_pipeline_from_audio_stream(
            hass,
            context=Context(),
            event_callback=follow,
            stt_metadata=stt.SpeechMetadata(language=self._language, **_AUDIO),
            stt_stream=scene.stream(),
            pipeline_id=self._pipeline.id,
            conversation_id=f"room-{self._conversation}",
            audio_settings=AudioSettings(is_vad_enabled=False),
            satellite_id=_SATELLITE,
            end_stage=PipelineStage.INTENT,
        )
        run.seconds = hass.loop.time() - began
        hass.states.async_set(_SATELLITE, "responding")
        await asyncio.sleep(_READ_BACK_SECONDS)
        hass.states.async_set(_SATELLITE, "idle")
        stop_noting()
        run.calls, run.jobs = list(self._calls), self._engine.jobs
        return run


@contextmanager
def virtual_room(folder: Path, language: str = "en") -> Iterator[VirtualRoom]:
    """Boot Home Assistant once, for any number of scenes."""
    loop, stack = SteppedLoop(), AsyncExitStack()
    with asyncio.Runner(loop_factory=lambda: loop) as runner:
        try:
            hass = runner.run(stack.enter_async_context(boot(folder, language=language)))
            room = VirtualRoom(hass, language)
            runner.run(room.async_set_up())
            loop.freeze()
            with patch.object(clock, "time", SimpleNamespace(monotonic=loop.time)):
                yield room
        finally:
            loop.thaw()
            runner.run(stack.aclose())
