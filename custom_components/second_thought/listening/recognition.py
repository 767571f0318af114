"""Have the user's own engine transcribe parts of what a microphone hears."""

import asyncio
from collections.abc import AsyncIterator, Callable
from dataclasses import dataclass

from homeassistant.components import stt

from ..const import LOGGER
from ..execution import clock
from ..ha_compat import async_recognise
from .frames import frames
from .microphone import Closed, Microphone
from .pacing import Pacing
from .segmenter import Segment


class RecogniserError(Exception):
    """The engine failed, or took too long."""


class TooLongError(Exception):
    """The speech did not end."""


@dataclass(frozen=True, slots=True)
class Transcript:
    """The words up to a pause, and the frame at which that began."""

    text: str
    end: int


class Recognition:
    """Runs one job at a time."""

    def __init__(
        self,
        engine: stt.SpeechToTextEntity,
        metadata: stt.SpeechMetadata,
        microphone: Microphone,
        pacing: Pacing,
        note_time: Callable[[float], None],
    ) -> None:
        """Serve one stream. `note_time` is told the seconds that each job took."""
        self._note_time = note_time
        self._engine = engine
        self._metadata = metadata
        self._microphone = microphone
        self._pacing = pacing

    async def async_transcribe(
        self, start: int, after: int, pause: float, *, unless_outdated: bool = False
    ) -> Transcript:
        """Transcribe from `start` to the first pause after `after`, feeding the engine live.

        With `unless_outdated`, speech after that pause ends the job, with no text.
        """
        microphone, length = self._microphone, frames(pause)
        fed_until = 0

        async def audio() -> AsyncIterator[bytes]:
            nonlocal fed_until
            async for chunk in microphone.audio(start, after, length):
                fed_until = microphone.speech.position
                yield chunk

        job = asyncio.create_task(self._async_run(audio()))
        try:
            await microphone.until(lambda: microphone.pause_after(after, length) is not None)
            if microphone.closed is Closed.TOO_LONG:
                raise TooLongError
            end = microphone.pause_after(after, length) or after
            if job.done() and job.result() is not None and fed_until < end:
                # An engine with voice detection of its own stopped before the speaker did.
                job = asyncio.create_task(self._async_run(audio()))
            return Transcript(await self._async_text(job, end if unless_outdated else None), end)
        finally:
            job.cancel()

    async def async_transcribe_parts(self, *parts: Segment) -> str:
        """Transcribe parts of what has been heard, put together."""
        job = asyncio.create_task(self._async_run(self._microphone.excerpts(*parts)))
        try:
            return await self._async_text(job, None)
        finally:
            job.cancel()

    async def _async_text(self, job: asyncio.Task[str | None], outdated_from: int | None) -> str:
        speech, began = self._microphone.speech, clock.now()

        def is_outdated() -> bool:
            return outdated_from is not None and speech.speech_from(outdated_from) is not None

        try:
            async with asyncio.timeout(self._pacing.recognition_deadline):
                await self._microphone.until(lambda: job.done() or is_outdated(), job)
        except TimeoutError:
            self._note_time(clock.now() - began)
            raise RecogniserError from None
        if not job.done():
            return ""
        if (text := job.result()) is None:
            raise RecogniserError
        if text:  # Engines skip audio with no words in it, which says nothing of their speed.
            self._note_time(clock.now() - began)
        return text

    async def _async_run(self, audio: AsyncIterator[bytes]) -> str | None:
        try:
            result = await async_recognise(self._engine, self._metadata, audio)
        except Exception as error:  # noqa: BLE001 - the engine is another integration's
            LOGGER.warning("%s failed: %s", self._engine.entity_id, type(error).__name__)
            return None
        if result.result is not stt.SpeechResultState.SUCCESS:
            return None
        return (result.text or "").strip()
