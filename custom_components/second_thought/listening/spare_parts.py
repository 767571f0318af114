"""Find the parts of a request's sound that its words could do without. Pure.

Such a part may be a "no" that the recogniser left out. Most fluent requests have none.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby, pairwise

from .frames import Frame, frames
from .segmenter import Segment
from .voicing import SYLLABLE
from .wholeness import brisk_seconds, loudness

# A hasty speaker needs this share of a brisk one's time.
_HASTY = 0.75
# A pause is a dip of so many frames, so many decibels under the speech on both sides.
_PAUSE, _PAUSE_IF_RINGING = (5, 6.0), (3, 5.0)
# Anything shorter beyond a dip is a consonant.
_WORD = 5
_SIDES = frames(0.32)
# Unless the room rings, a word dies away by this much within a syllable.
_DRY_DB = 25.0
# Under the loudest frame of the request.
_SOFT_DB, _MUCH_SOFTER_DB = 12.0, 14.0
_PITCHED = 0.3


@dataclass(frozen=True, slots=True)
class SpareParts:
    """Where a request may really begin and end, and what may be no part of it in between."""

    start: int | None
    end: int | None
    inside: list[Segment]


def spare_parts(heard: Sequence[Frame], parts: Sequence[Segment], words: str) -> SpareParts:
    """`parts` are the request's stretches of voice.

    Cutting into an objection shows it up as well as cutting it off, so the outermost pauses do.
    """
    start, end = parts[0].start, parts[-1].end
    needed = frames(brisk_seconds(words) * _HASTY)
    gaps = [Segment(before.end, after.start) for before, after in pairwise(parts)]
    dips = _dips(heard, start, end)
    early = [*gaps, *(each for each in dips if each.start - start >= _WORD)]
    late = [*gaps, *(each for each in dips if end - each.end >= _WORD)]
    # The soft edges of the request's own words may lie in a pause, so a cut leaves that in.
    starts = [each.start + 1 for each in early if end - each.end >= needed]
    return SpareParts(
        min((*starts, *_after_soft_start(heard, start, end)), default=None),
        max((each.end - 1 for each in late if each.start - start >= needed), default=None),
        [
            part
            for part, (before, after) in zip(parts[1:], pairwise(gaps), strict=False)
            if (before.start - start) + (end - after.end) >= needed
        ],
    )


def has_much_softer_word(heard: Sequence[Frame], parts: Sequence[Segment]) -> bool:
    """Return whether a word stands apart and is too soft to belong, whatever is written for it."""
    tops = [
        max(frame.level for frame in heard[each.start : each.end])
        for each in parts
        if sum(map(_is_vowel, heard[each.start : each.end])) >= SYLLABLE - 1
    ]
    return bool(tops) and min(tops) < max(tops) - _MUCH_SOFTER_DB


def _dips(heard: Sequence[Frame], start: int, end: int) -> list[Segment]:
    levels = [loudness(frame) for frame in heard[start : end + SYLLABLE]]
    falls = (level - later for level, later in zip(levels, levels[SYLLABLE:], strict=False))
    length, depth = _PAUSE if max(falls, default=0) >= _DRY_DB else _PAUSE_IF_RINGING

    def is_low(index: int) -> bool:
        before, after = levels[max(index - _SIDES, 0) : index + 1], levels[index : index + _SIDES]
        return levels[index] <= min(max(before), max(after)) - depth

    runs = (list(run) for low, run in groupby(range(end - start), is_low) if low)
    return [Segment(start + run[0], start + run[-1] + 1) for run in runs if len(run) >= length]


def _after_soft_start(heard: Sequence[Frame], start: int, end: int) -> list[int]:
    """Return where the voice rises, if a soft syllable runs into it as a muttered "don't" does."""
    loud = max(frame.level for frame in heard[start:end]) - _SOFT_DB
    onset = next(index for index in range(start, end) if heard[index].level >= loud)
    return [onset] if sum(map(_is_vowel, heard[start:onset])) >= SYLLABLE - 1 else []


def _is_vowel(frame: Frame) -> bool:
    return frame.low >= frame.high and frame.periodicity >= _PITCHED
