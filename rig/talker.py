"""A person at a microphone: what satellites and the browser have in common."""

from abc import ABC, abstractmethod
import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
import itertools
import time
from typing import Any

import aiohttp

from .audio import RATE, WIDTH, decode, duration, mix, silence
from .loopback import until

CHUNK_BYTES = 512 * WIDTH

# Text to speak, raw audio, or seconds of pause.
type Part = str | bytes | float
type Voice = Callable[[str, str], Awaitable[bytes]]


@dataclass
class Turn:
    """One pipeline run, as the device saw it. Awaiting it waits for its end."""

    play: float = 1
    started_at: float = field(default_factory=time.monotonic)
    # When each spoken part begins and ends at the microphone.
    spoken: list[tuple[float, float]] = field(default_factory=list)
    transcript: str | None = None
    transcript_at: float | None = None
    reply: str | None = None
    reply_at: float | None = None
    first_audio_at: float | None = None
    reply_seconds: float = 0
    played_at: float | None = None
    error: str | None = None
    continue_conversation: bool | None = None
    is_follow_up: bool = False
    listening: bool = False
    done: bool = False

    @property
    def speech_end(self) -> float:
        return self.spoken[-1][1]

    @property
    def latency(self) -> float:
        """Seconds from the end of speech to the reply's text."""
        return self.reply_at - self.speech_end

    def heard(self, transcript: str) -> None:
        self.transcript, self.transcript_at, self.listening = transcript, time.monotonic(), False

    def answered(self, reply: str) -> None:
        self.reply, self.reply_at = reply, time.monotonic()

    def failed(self, code: str) -> None:
        self.error, self.listening = code, False

    def __await__(self) -> Any:
        yield from until(lambda: self.done, within=90).__await__()
        return self


class Talker(ABC):
    """Streams speech in real time, then the room's sound, until the microphone is closed."""

    def __init__(self, voice: Voice | None, language: str) -> None:
        self.voice = voice
        self.language = language
        # Loops under and after all speech.
        self.background = b""
        self.turns: list[Turn] = []
        self._unsent = bytearray()
        self._sent_seconds = 0.0
        self._tasks: set[asyncio.Task[None]] = set()

    @property
    def turn(self) -> Turn:
        return self.turns[-1]

    async def say(self, *parts: Part, lead: float = 0.2, play: float = 1) -> Turn:
        """Speak, and wait until the reply has been played."""
        return await (await self.start(*parts, lead=lead, play=play))

    async def start(self, *parts: Part, lead: float = 0.2, play: float = 1) -> Turn:
        """Begin to speak after `lead` seconds, and play the share `play` of the reply."""
        sounds = await self._sounds((lead, *parts))
        turn = await self._turn_to_speak_in()
        turn.play = play
        self._queue(sounds)
        return turn

    async def release(self) -> None:
        """End the audio stream, as letting go of push-to-talk does."""
        self.turn.listening = False
        await self._end_audio()

    @abstractmethod
    async def _request_run(self) -> None:
        """Ask Home Assistant to run a pipeline from speech to speech."""

    @abstractmethod
    async def _send_audio(self, chunk: bytes) -> None: ...

    @abstractmethod
    async def _end_audio(self) -> None: ...

    async def _turn_to_speak_in(self) -> Turn:
        return await self._open_turn()

    async def _open_turn(self, *, is_follow_up: bool = False) -> Turn:
        turn = self._new_turn()
        turn.listening, turn.is_follow_up = True, is_follow_up
        await self._request_run()
        turn.started_at = time.monotonic()
        self._spawn(self._stream(turn))
        return turn

    def _new_turn(self) -> Turn:
        self._abandon_turn()
        self._unsent, self._sent_seconds = bytearray(), 0
        self.turns.append(Turn())
        return self.turn

    def _abandon_turn(self, error: str | None = None) -> None:
        for task in self._tasks - {asyncio.current_task()}:
            task.cancel()
        if self.turns and not self.turn.done:
            self.turn.error = self.turn.error or error
            self.turn.listening, self.turn.done = False, True

    def _spawn(self, work: Awaitable[None]) -> None:
        """Run something for as long as the current turn lasts."""
        task = asyncio.ensure_future(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    async def _sounds(self, parts: tuple[Part, ...]) -> list[bytes | float]:
        return [
            await self.voice(part, self.language) if isinstance(part, str) else part
            for part in parts
        ]

    def _queue(self, sounds: list[bytes | float]) -> None:
        for sound in sounds:
            if isinstance(sound, bytes):
                begins = self.turn.started_at + self._sent_seconds + duration(self._unsent)
                self.turn.spoken.append((begins, begins + duration(sound)))
                self._unsent += sound
            else:
                self._unsent += silence(sound)

    async def _stream(self, turn: Turn) -> None:
        for index in itertools.count():
            chunk = bytes(self._unsent[:CHUNK_BYTES]).ljust(CHUNK_BYTES, b"\0")
            del self._unsent[:CHUNK_BYTES]
            self._sent_seconds = (index + 1) * CHUNK_BYTES / WIDTH / RATE
            if whole_chunks := len(self.background) // CHUNK_BYTES:
                chunk = mix(
                    chunk, self.background[index % whole_chunks * CHUNK_BYTES :][:CHUNK_BYTES]
                )
            # A microphone has a chunk to send only once all of it has sounded.
            await asyncio.sleep(turn.started_at + self._sent_seconds - time.monotonic())
            if not turn.listening:
                return
            try:
                await self._send_audio(chunk)
            except ConnectionError:
                return

    async def _fetch_and_play(self, turn: Turn, url: str) -> None:
        try:
            async with aiohttp.request("GET", url, raise_for_status=True) as response:
                file = await response.read()
        except aiohttp.ClientError:
            return
        if file:
            turn.first_audio_at = time.monotonic()
            turn.reply_seconds = duration(await decode(file))
            await self._play(turn)

    async def _play(self, turn: Turn) -> None:
        """Wait for as long as the reply, which has all arrived, goes on playing."""
        await asyncio.sleep(turn.first_audio_at + turn.reply_seconds * turn.play - time.monotonic())
        turn.played_at = time.monotonic()
