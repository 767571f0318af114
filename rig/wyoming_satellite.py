"""A scripted Wyoming satellite. Each turn starts as if its wake word had just been heard."""

import asyncio
from contextlib import suppress
import time

from homeassistant.config_entries import ConfigEntry
from wyoming import info
from wyoming.audio import AudioChunk, AudioStop
from wyoming.event import Event, Eventable, async_write_event
from wyoming.ping import Pong
from wyoming.pipeline import PipelineStage, RunPipeline
from wyoming.snd import Played

from .audio import RATE, WIDTH
from .loopback import until
from .satellite import Satellite
from .talker import Turn, Voice
from .wyoming_service import WyomingService, add_wyoming, artifact

# Long enough for events that Home Assistant has sent to cross the socket.
_IN_FLIGHT_SECONDS = 0.03


class WyomingSatellite(Satellite, WyomingService):
    """Home Assistant reconnects three seconds after `disconnect`."""

    def __init__(
        self, voice: Voice | None = None, language: str = "en", name: str = "Satellite"
    ) -> None:
        Satellite.__init__(self, voice, language, name)
        WyomingService.__init__(self)
        self._writer: asyncio.StreamWriter | None = None

    def info(self) -> info.Info:
        return info.Info(satellite=info.Satellite(**artifact(self.name)))

    def disconnect(self) -> None:
        self.connected = False
        super().disconnect()

    async def serve(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        try:
            async for event in self.events(reader, writer):
                if event.type == "run-satellite":
                    self._writer, self.connected = writer, True
                elif event.type == "pause-satellite":
                    self.connected = False
                elif event.type == "ping":
                    await async_write_event(Pong().event(), writer)
                elif event.type.startswith("timer-"):
                    self.timer_events.append(event.type.removeprefix("timer-"))
                elif self.turns and not self.turn.done:
                    self._follow(self.turn, event)
        finally:
            if writer is self._writer:
                self.connected = False
                self._abandon_turn("disconnected")

    def _follow(self, turn: Turn, event: Event) -> None:
        match event.type:
            case "transcribe":
                self._spawn(self._end_if_nothing_is_played(turn))
            case "transcript":
                turn.heard(event.data["text"])
            case "synthesize":
                turn.answered(event.data["text"])
            case "audio-chunk" if turn.reply is not None:
                turn.first_audio_at = turn.first_audio_at or time.monotonic()
                turn.reply_seconds += AudioChunk.from_event(event).seconds
            case "audio-stop" if turn.first_audio_at:
                self._spawn(self._finish_playing(turn))
            case "error":
                turn.failed(event.data["code"])
                self._spawn(self._end(turn))

    async def _finish_playing(self, turn: Turn) -> None:
        await self._play(turn)
        await self._send(Played())
        await self._until_reply_is_over()
        turn.done = True

    async def _end_if_nothing_is_played(self, turn: Turn) -> None:
        """Watch Home Assistant for the end of the run, which Wyoming has no event for."""
        device = self.entry.runtime_data.device
        await until(lambda: not device.is_active, within=None)
        await asyncio.sleep(_IN_FLIGHT_SECONDS)
        if turn.reply is not None:
            await self._until_reply_is_over()
            # A timer left from the last reply can end "responding" before this one's audio comes.
            with suppress(TimeoutError):
                await until(lambda: turn.first_audio_at, within=1)
        if turn.first_audio_at is None:
            turn.listening, turn.done = False, True

    async def _end(self, turn: Turn) -> None:
        await asyncio.sleep(_IN_FLIGHT_SECONDS)
        turn.done = True

    async def _add_entry(self) -> ConfigEntry:
        return await add_wyoming(self.hass, self.port)

    async def _send(self, message: Eventable) -> None:
        await async_write_event(message.event(), self._writer)

    async def _request_run(self) -> None:
        await self.until_connected()
        await self._send(RunPipeline(start_stage=PipelineStage.ASR, end_stage=PipelineStage.TTS))

    async def _send_audio(self, chunk: bytes) -> None:
        await self._send(AudioChunk(RATE, WIDTH, 1, chunk))

    async def _end_audio(self) -> None:
        await self._send(AudioStop())
