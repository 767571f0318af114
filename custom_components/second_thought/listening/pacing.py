"""How long to wait: before asking the recogniser, and before ending a turn. Pure."""

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import median_high

from ..planners.reading import Ending
from .frames import FRAME_SECONDS

# Gaps inside a word are shorter than this, and gaps between breaths longer.
BREATH = 0.3
# How long a microphone stays open for speech to begin.
MAX_SILENCE = 8.0

_BLINK = 0.064
_QUICK_ENGINE = 0.7
# Home Assistant waits 1.25 s before it recognises at all. A wasted job that is over by
# then, a short word after it began, leaves even an engine that cannot cancel no slower.
_MIDDLING_ENGINE = 1.55
_STOCK_LAG = 0.45  # Home Assistant's detector goes on hearing speech after it has ended.
_RELAXED = 1.25  # What Home Assistant waits for a satellite that is set so.
_SHARE_OF_PATIENCE = {Ending.COMPLETE: 0.3, Ending.MAY_CONTINUE: 0.75}
# The detector notices speech a little late, which makes a pause look longer.
_MARGIN = 0.1


@dataclass(frozen=True, slots=True)
class Pacing:
    """The waits, in seconds, for one speaker and one engine."""

    patience: float
    is_relaxed: bool
    recognition_times: Sequence[float]

    @property
    def full_wait(self) -> float:
        """Return the pause that ends even an unfinished request."""
        return self.patience + _MARGIN + (_RELAXED / 2 if self.is_relaxed else 0.0)

    def wait_after(self, ending: Ending) -> float:
        """Return the pause that ends a turn whose words end so."""
        if ending not in _SHARE_OF_PATIENCE:
            return self.full_wait
        wait = self.patience * _SHARE_OF_PATIENCE[ending]
        return min(max(wait, _RELAXED), self.full_wait) if self.is_relaxed else wait

    @property
    def _usual(self) -> float | None:
        return median_high(self.recognition_times[-3:]) if self.recognition_times else None

    @property
    def is_engine_quick(self) -> bool:
        """Return whether a job that new speech outdates is over before it can get in the way."""
        return self._usual is not None and self._usual <= _QUICK_ENGINE

    def pause_to_transcribe(self, wasted_jobs: int) -> float:
        """Return the pause at which to recognise ahead. An untried engine counts as slow."""
        if self.is_engine_quick and wasted_jobs < 6:
            return FRAME_SECONDS if wasted_jobs < 3 else BREATH
        is_middling = self._usual is not None and self._usual <= _MIDDLING_ENGINE
        return _BLINK if is_middling and not wasted_jobs else self.full_wait

    @property
    def stock_silence(self) -> float | None:
        """Return the silence after which Home Assistant would start an engine that is not quick."""
        return None if self.is_engine_quick else max(self.full_wait - _STOCK_LAG, _BLINK)

    @property
    def recognition_deadline(self) -> float:
        """Return how long the engine may take once it has all the audio."""
        return 15.0 if self._usual is None else min(max(4 * self._usual, 8.0), 30.0)
