"""What reaches Home Assistant in one run of a microphone, and which words are where in it."""

import asyncio
from collections.abc import AsyncIterator
from dataclasses import dataclass, field, replace
from functools import cached_property
from math import inf
from typing import Any

import numpy as np

from .audio import RATE, WIDTH, Signal, levelled, samples, speech, to_pcm
from .sounds import add, in_room

SECONDS = 8.0

# Longer than the listener waits for anything, so that it is not the stream that ends a turn.
_OPEN_AFTER_SPEECH = 12.0

# Seconds. A recogniser completes a phrase that lacks a short syllable, and makes nothing of one.
_SYLLABLE = 0.15


@dataclass(frozen=True)
class Sound:
    """Something that is heard. With no words, the recogniser passes over it."""

    at: float
    signal: Signal
    words: str = ""

    @property
    def end(self) -> float:
        return self.at + len(self.signal) / RATE


@dataclass
class Scene:
    """Times are seconds from the opening of the microphone."""

    sounds: list[Sound]
    # It sounds throughout, and does not pass through `room`.
    background: Signal | None = None
    room: Signal | None = None
    gain_db: float = 0
    # From when and until when the audio is lost, replaced by zeros, or held up in the network.
    lost: tuple[float, float] = (0, 0)
    blanked: tuple[float, float] = (0, 0)
    delayed: tuple[float, float] = (0, 0)
    closes_at: float = inf
    seconds: float = SECONDS
    chunk_seconds: float = 0.032
    _sent: bytearray = field(default_factory=bytearray, init=False)

    @property
    def speech_end(self) -> float:
        return max((sound.end for sound in self.sounds), default=0)

    @cached_property
    def pcm(self) -> bytes:
        # A sound that began before the microphone opened reverberates into the scene too.
        track = np.zeros(round((self.seconds + 1) * RATE))
        for sound in self.sounds:
            add(track, sound.signal, sound.at + 1)
        track = (track if self.room is None else in_room(track, self.room))[RATE:]
        if self.background is not None:
            track += np.resize(self.background, len(track))
        track[slice(*(round(each * RATE) for each in self.blanked))] = 0
        return to_pcm(track * 10 ** (self.gain_db / 20))

    async def stream(self) -> AsyncIterator[bytes]:
        """Yield each chunk when all of it has sounded, by the event loop's clock."""
        self._sent.clear()
        loop, size = asyncio.get_running_loop(), round(self.chunk_seconds * RATE) * WIDTH
        began = loop.time()
        for start in range(0, len(self.pcm), size):
            at = (start + size) / WIDTH / RATE
            if at > self.closes_at:
                return
            if not self.lost[0] < at <= self.lost[1]:
                due = self.delayed[1] if self.delayed[0] < at < self.delayed[1] else at
                await asyncio.sleep(began + due - loop.time())
                self._sent += (chunk := self.pcm[start : start + size])
                yield chunk

    def words_in(self, chunks: list[bytes], *, in_part: bool = False) -> str:
        """Transcribe parts of what was sent, leaving out every sound that has no words.

        A sound that was cut is "something", or with `in_part` the matching share of its words.
        """
        spans, offset = [], 0
        # Silence is alike everywhere, so a job is looked for whole unless it was spliced.
        for part in [whole] if (whole := b"".join(chunks)) in self._sent else chunks:
            offset = self._sent.find(part, offset)
            spans.append((self._time_of(offset), self._time_of(offset + len(part))))
        heard = []
        for sound in sorted(self.sounds, key=lambda sound: sound.at):
            seconds = sum(max(min(end, sound.end) - max(at, sound.at), 0) for at, end in spans)
            if sound.words and seconds > _SYLLABLE:
                is_whole = seconds > sound.end - sound.at - _SYLLABLE
                cut = _words_within(sound, spans) if in_part else "something"
                heard.append(sound.words if is_whole else cut)
        return " ".join(heard)

    def _time_of(self, offset: int) -> float:
        seconds = offset / WIDTH / RATE
        return seconds + (self.lost[1] - self.lost[0] if seconds > self.lost[0] else 0)


def _words_within(sound: Sound, spans: list[tuple[float, float]]) -> str:
    """Spread the letters evenly, and keep those heard. A little may be missing at either end."""
    step = (sound.end - sound.at) / len(sound.words)
    return "".join(
        letter
        for index, letter in enumerate(sound.words)
        if any(
            (at <= sound.at + max(index * step, _SYLLABLE))
            and min(sound.at + (index + 1) * step, sound.end - _SYLLABLE) <= end
            for at, end in spans
        )
    )


def said(text: str, level: float = 0, *, at: float = 0, voice: str | None = None) -> Sound:
    """Return words in one of espeak-ng's voices, by default that of their language."""
    voice = voice or ("en" if text.isascii() else "ja")
    return Sound(at, levelled(samples(speech(text, voice)), level), text)


def mumbled(text: str = "stop", level: float = 0, *, at: float = 0) -> Sound:
    """Return speech that the recogniser makes no words of."""
    return replace(said(text, level, at=at), words="")


def saying(*parts: str | Sound | float, lead: float = 0.3, **more: Any) -> Scene:
    """Return texts, sounds and seconds of pause, one after another. `more` is for the Scene."""
    sounds, at = [], lead
    for part in parts:
        if isinstance(part, str | Sound):
            sounds.append(replace(said(part) if isinstance(part, str) else part, at=at))
            at = sounds[-1].end
        else:
            at += part
    return Scene(sounds, seconds=at + _OPEN_AFTER_SPEECH, **more)
