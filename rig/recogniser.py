"""A Wyoming speech recogniser that knows the clips it was taught."""

import asyncio
from contextlib import nullcontext
from dataclasses import dataclass, field
import time

from wyoming.asr import Transcribe, Transcript
from wyoming.audio import AudioChunk, AudioStop
from wyoming.event import async_write_event
from wyoming.info import AsrModel, AsrProgram, Info

from .audio import speech
from .clips import Clips
from .wyoming_service import Engine, artifact


@dataclass
class Job:
    """One request for a transcript."""

    language: str | None
    audio: bytearray = field(default_factory=bytearray, repr=False)
    chunk_times: list[float] = field(default_factory=list, repr=False)
    audio_ended_at: float | None = None
    answered_at: float | None = None
    text: str | None = None


class Recogniser(Engine):
    """Answers a fixed time after the audio ends, with the words that were in it.

    With `serial`, it takes one job at a time and finishes even those that were abandoned.
    """

    def __init__(
        self,
        delay: float = 0.05,
        *,
        serial: bool = False,
        name: str = "Recogniser",
        languages: tuple[str, ...] = ("en", "ja"),
        requires_external_vad: bool = True,
    ) -> None:
        super().__init__(name, delay, languages)
        self.serial = serial
        self.jobs: list[Job] = []
        self._requires_external_vad = requires_external_vad
        self._clips = Clips()
        self._busy = asyncio.Lock()

    def learn(self, pcm: bytes, text: str) -> bytes:
        """Hear this text wherever this audio occurs. Return the audio."""
        self._clips.add(pcm, text)
        return pcm

    async def reset(self) -> None:
        """Finish any abandoned job, and forget the jobs and clips. Each clip takes time to find."""
        async with self._busy:
            self.jobs.clear()
            self._clips = Clips()

    async def voice(self, text: str, language: str = "en") -> bytes:
        """Return speech that will be recognised as this text."""
        return self.learn(await asyncio.to_thread(speech, text, language), text)

    def info(self) -> Info:
        model = AsrModel(**artifact("clips"), languages=list(self.languages))
        program = AsrProgram(
            **artifact(self.name), models=[model], requires_external_vad=self._requires_external_vad
        )
        return Info(asr=[program])

    async def serve(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        job = Job(None)
        async for event in self.events(reader, writer):
            if Transcribe.is_type(event.type):
                job = Job(Transcribe.from_event(event).language)
                self.jobs.append(job)
            elif AudioChunk.is_type(event.type):
                job.audio += AudioChunk.from_event(event).audio
                job.chunk_times.append(time.monotonic())
            elif AudioStop.is_type(event.type):
                job.audio_ended_at = time.monotonic()
                await self.suffer_fault(writer)
                async with self._busy if self.serial else nullcontext():
                    job.text, _ = await asyncio.gather(
                        asyncio.to_thread(self._clips.transcribe, bytes(job.audio)),
                        asyncio.sleep(self.delay),
                    )
                job.answered_at = time.monotonic()
                await async_write_event(Transcript(text=job.text).event(), writer)
