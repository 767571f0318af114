"""An open microphone: its audio so far, and a way to wait for what it will hear."""

import asyncio
from collections.abc import AsyncIterable, AsyncIterator, Callable
from enum import Enum, auto
from typing import Any, Self

from ..const import LOGGER
from .arrivals import Arrivals
from .detector import FRAME_BYTES, Analyse
from .frames import FRAME_SECONDS, frames
from .segmenter import Segment, Segmenter

MAX_SPEECH = 20.0
# With no audio for this long, a stream is broken. A device is given longer to start.
STALL, FIRST_AUDIO = 1.5, 5.0

_SLOWEST_REPLY = 40.0
_LEAD_IN, _LEAD_IN_OVER_TALK = frames(0.5), frames(0.15)
_LEAST_LEAD_IN = frames(0.1)
_BATCH_BYTES = 8 * FRAME_BYTES


class Closed(Enum):
    """Why no more will be heard."""

    ENDED = auto()
    BROKEN = auto()
    SILENT = auto()
    TOO_LONG = auto()


class BackgroundFoundError(Exception):
    """What was taken for the speaker was other talk, so start over."""


class Microphone:
    """Reads and analyses a stream in the background, for as long as it is entered."""

    def __init__(
        self, stream: AsyncIterable[bytes], analyse: Analyse, speech: Segmenter, wait: float
    ) -> None:
        """`wait` is how many seconds of silence to allow before speech begins."""
        self.speech = speech
        self.arrivals = Arrivals()
        self.closed: Closed | None = None
        self._stream = stream
        self._analyse = analyse
        self._silence_limit = frames(wait)
        self._longest = wait + MAX_SPEECH + _SLOWEST_REPLY
        self._audio = bytearray()
        self._stream_end: Closed | None = None
        self._revision = speech.revision
        self._arrived = asyncio.Event()
        self._changed = asyncio.Event()

    async def __aenter__(self) -> Self:
        """Start listening."""
        self._tasks = [asyncio.create_task(self._read()), asyncio.create_task(self._follow())]
        return self

    async def __aexit__(self, *_: object) -> None:
        """Stop listening."""
        for task in self._tasks:
            task.cancel()

    @property
    def is_caught_up(self) -> bool:
        """Return whether all audio that has arrived is analysed."""
        return len(self._audio) < (self.speech.position + 1) * FRAME_BYTES

    def pause_after(self, position: int, length: int) -> int | None:
        """Return where speech next pauses. The end of the stream is a pause of any length."""
        found = self.speech.pause_after(position, length)
        if found is None and self.closed:
            return self.speech.position - self.speech.quiet
        return found

    async def until(self, is_so: Callable[[], object], *tasks: asyncio.Future[Any]) -> None:
        """Wait for a condition, which new audio or the end of one of the tasks brings about."""
        for task in tasks:
            task.add_done_callback(self._announce)
        while self._revision == self.speech.revision:
            if is_so():
                return
            await self._changed.wait()
        self._revision = self.speech.revision
        raise BackgroundFoundError

    async def resumes(self, position: int, within: float) -> bool:
        """Return whether speech follows this position before a pause of so many seconds."""

        def resumed() -> bool:
            return self.speech.speech_from(position) is not None

        def paused() -> bool:
            return self.speech.quiet >= frames(within) and self.is_caught_up

        await self.until(lambda: resumed() or paused() or self.closed)
        return resumed()

    def lead_in(self, start: int) -> int:
        """Return from where a recogniser should hear the speech that begins at `start`."""
        length = _LEAD_IN_OVER_TALK if self.speech.has_talk else _LEAD_IN
        earlier = (each.end for each in self.speech.segments if each.end <= start)
        echo_end = self.speech.echo_end
        return max([start - length, 0, min(echo_end, start - _LEAST_LEAD_IN), *earlier])

    async def excerpts(self, *parts: Segment) -> AsyncIterator[bytes]:
        """Yield parts of the audio that has been heard."""
        for part in parts:
            yield bytes(self._audio[part.start * FRAME_BYTES : part.end * FRAME_BYTES])

    async def audio(self, start: int, after: int, pause: int) -> AsyncIterator[bytes]:
        """Yield audio as it arrives, from the speech at `start` to the pause after `after`."""
        sent = self.lead_in(start) * FRAME_BYTES
        while True:
            end, heard = self.pause_after(after, pause), self.speech.position
            limit = (heard if end is None else min(end + pause, heard)) * FRAME_BYTES
            if sent < limit:
                chunk = bytes(self._audio[sent : min(sent + _BATCH_BYTES, limit)])
                sent += len(chunk)
                yield chunk
            elif end is None:
                await self._changed.wait()
            else:
                return

    def _announce(self, _: object = None) -> None:
        self._changed.set()
        self._changed.clear()

    async def _read(self) -> None:
        """Take audio in at once, so that none that has reached us can be overlooked."""
        loop = asyncio.get_running_loop()
        last_moment, yielded_at = loop.time() + self._longest, 0
        try:
            async with asyncio.timeout(FIRST_AUDIO) as stall:
                async for chunk in self._stream:
                    self._audio += chunk
                    self.arrivals.note(loop.time(), len(self._audio) / FRAME_BYTES * FRAME_SECONDS)
                    if not self.is_caught_up:
                        self._arrived.set()
                        stall.reschedule(min(loop.time() + STALL, last_moment))
                    if len(self._audio) > self._longest / FRAME_SECONDS * FRAME_BYTES:
                        break
                    if len(self._audio) - yielded_at > _BATCH_BYTES:
                        # A backlog comes without a wait, and would hold up the event loop.
                        yielded_at = len(self._audio)
                        await asyncio.sleep(0)
        except Exception as error:  # noqa: BLE001 - the stream is another integration's
            LOGGER.debug("An audio stream broke: %r", error)
            self._stream_end = Closed.BROKEN
        else:
            self._stream_end = Closed.ENDED
        self._arrived.set()

    async def _follow(self) -> None:
        try:
            while self.closed is None:
                while self.is_caught_up and not self._stream_end:
                    self._arrived.clear()
                    await self._arrived.wait()
                start = self.speech.position * FRAME_BYTES
                batch = self._audio[start : start + _BATCH_BYTES]
                if whole := len(batch) // FRAME_BYTES * FRAME_BYTES:
                    for frame in await self._analyse(bytes(batch[:whole])):
                        self.speech.feed(frame)
                self.closed = self._reason_to_close()
                self._announce()
        finally:
            self.closed = self.closed or Closed.BROKEN
            self._announce()

    def _reason_to_close(self) -> Closed | None:
        segments = self.speech.segments
        if segments and segments[-1].end - segments[0].start > frames(MAX_SPEECH):
            return Closed.TOO_LONG
        if not segments and self.speech.position > self._silence_limit:
            return Closed.SILENT
        return self._stream_end if self.is_caught_up else None
