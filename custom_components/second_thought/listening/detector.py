"""Turn audio into frames, off the event loop."""

import asyncio
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from math import inf

import numpy as np

from ..const import DOMAIN
from ..ha_compat import stock_turn_ending
from .frames import Frame
from .silero import FRAME_SAMPLES, Floats, Silero
from .spectrum import band_levels, pitch_strengths

FRAME_BYTES = 2 * FRAME_SAMPLES

_FULL_SCALE = 32768

# Silero misses speech from across a room, so a second one hears it raised towards this level.
_WANTED_DB, _MOST_GAIN_DB, _RECOVERY_DB_PER_FRAME = 75.0, 28.0, 0.2
# Between these probabilities, Silero has heard a word begin and end.
_WORD_BEGUN, _WORD_OVER = 0.5, 0.3

type Analyse = Callable[[bytes], Awaitable[list[Frame]]]


class Detectors:
    """One detector for each open stream, on a thread that no other job can keep busy."""

    def __init__(self) -> None:
        """Start with none."""
        self._thread = ThreadPoolExecutor(1, DOMAIN)

    async def async_new(self, stock_silence: float | None) -> Analyse:
        """Return a function that analyses one stream's whole frames, in order.

        With `stock_silence`, the frames also tell where Home Assistant would end the turn.
        """
        run = partial(asyncio.get_running_loop().run_in_executor, self._thread)
        detector = await run(Detector, stock_silence)
        return partial(run, detector.analyse)

    def close(self) -> None:
        """Let the thread end."""
        self._thread.shutdown(wait=False)


class Detector:
    """Follows one stream. All of it blocks."""

    def __init__(self, stock_silence: float | None = None) -> None:
        """Load the models."""
        self._plain, self._amplified = Silero(), Silero()
        self._is_stock_ending = stock_turn_ending(stock_silence) if stock_silence else None
        self._previous: Floats = np.zeros(FRAME_SAMPLES, np.float32)
        self._loudest = -inf
        self._is_in_word = False

    def analyse(self, audio: bytes) -> list[Frame]:
        """Take the next whole frames."""
        starts = range(0, len(audio), FRAME_BYTES)
        return [self._frame(audio[start : start + FRAME_BYTES]) for start in starts]

    def _frame(self, chunk: bytes) -> Frame:
        samples = np.frombuffer(chunk, "<i2").astype(np.float32)
        previous, self._previous = self._previous, samples
        level, low, high = band_levels(samples)
        scaled = samples / _FULL_SCALE
        return Frame(
            max(self._plain.probability(scaled), self._when_amplified(scaled, level)),
            level,
            low,
            high,
            *pitch_strengths(previous, samples),
            is_blank=not samples.any(),
            is_stock_ending=self._is_stock_ending is not None and self._is_stock_ending(chunk),
        )

    def _when_amplified(self, scaled: Floats, level: float) -> float:
        self._loudest = max(level, self._loudest - _RECOVERY_DB_PER_FRAME)
        gain_db = min(max(_WANTED_DB - self._loudest, 0), _MOST_GAIN_DB)
        probability = self._amplified.probability(scaled * 10 ** (gain_db / 20))
        if probability >= _WORD_BEGUN:
            self._is_in_word = True
        elif self._is_in_word and probability < _WORD_OVER:
            # While it remembers a loud word, it takes a soft one for background.
            self._amplified, self._is_in_word = Silero(), False
        return probability
