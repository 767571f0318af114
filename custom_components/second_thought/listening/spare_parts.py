"""Find the parts of a request's sound that its words could do without. Pure.

Such a part may be a "no" that the recogniser left out. Most fluent requests have none.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from itertools import groupby, pairwise

from .frames import Frame, frames
from .segmenter import Segment
from .voicing import SYLLABLE
from .wholeness import brisk_seconds, loudness

# A hasty speaker needs this share of a brisk one's time.
_HASTY = 0.75
_SIDES = frames(0.32)
# Unless the room rings, a word dies away by this much within a syllable.
_DRY_DB = 25.0
# Under the loudest frame of the request.
_SOFT_DB, _MUCH_SOFTER_DB = 12.0, 14.0
_PITCHED = 0.3
# Frames. Anything shorter beside a dip is a consonant, and no consonant is as long as the second.
_WORD, _LONG_ONSET = 5, 8
_RINGING = 2
# Dips: so many frames, so many decibels under the speech on both sides.
_ANY_DIP, _LONG_DIP, _DEEP_DIP, _BOTTOM = (3, 5.0), (5, 6.0), (4, 15.0), (2, 20.0)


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
    rings = not _dies_away(heard[start : end + SYLLABLE])
    last_word = _WORD + (_RINGING if rings else 0)
    dips = _pauses(heard, start, end, rings=rings)
    # Across a clear pause, the shorter side is in doubt however long the words should take.
    enough = min(needed, (end - start - sum(each.end - each.start for each in gaps)) // 2)
    early = [each for each in gaps if end - each.end >= enough]
    early += [each for each in dips if end - each.end >= needed and each.start - start >= _WORD]
    late = [each for each in gaps if each.start - start >= enough]
    late += [each for each in dips if each.start - start >= needed and end - each.end >= last_word]
    # The soft edges of the request's own words may lie in a pause, so a cut leaves that in.
    starts = [*(each.start + 1 for each in early), *_after_soft_start(heard, start, end)]
    ends = [each.end - 1 for each in late]
    if ends and any(each.end > end - last_word for each in dips):
        # Noise may leave only a little of a last word, so cut no more than the shortest one.
        ends.append(end - last_word - 1)
    return SpareParts(
        min(starts, default=None),
        max(ends, default=None),
        [
            part
            for part, (before, after) in zip(parts[1:], pairwise(gaps), strict=False)
            if (before.start - start) + (end - after.end) >= enough
        ],
    )


def has_much_softer_word(heard: Sequence[Frame], parts: Sequence[Segment]) -> bool:
    """Return whether a word stands apart and is too soft to belong, whatever is written for it."""
    tops = [
        max(frame.level for frame in heard[each.start : each.end])
        for each in parts
        if _has_vowel(heard[each.start : each.end])
    ]
    return bool(tops) and min(tops) < max(tops) - _MUCH_SOFTER_DB


def _dies_away(heard: Sequence[Frame]) -> bool:
    spans = zip(heard, heard[SYLLABLE:], strict=False)
    return any(loudness(frame) - loudness(later) >= _DRY_DB for frame, later in spans)


def _pauses(heard: Sequence[Frame], start: int, end: int, *, rings: bool) -> list[Segment]:
    """Return the dips that may be 0.1 s of silence. In a room that rings, nearly any may be."""
    dips = partial(_dips, heard, start, end)
    if rings:
        return dips(*_ANY_DIP)
    bottoms = [each.start for each in dips(*_BOTTOM)]
    long = [each for each in dips(*_LONG_DIP) if any(each.start <= at < each.end for at in bottoms)]
    return [*long, *dips(*_DEEP_DIP)]


def _dips(heard: Sequence[Frame], start: int, end: int, length: int, depth: float) -> list[Segment]:
    levels = [loudness(frame) for frame in heard[start:end]]

    def is_low(index: int) -> bool:
        before, after = levels[max(index - _SIDES, 0) : index + 1], levels[index : index + _SIDES]
        return levels[index] <= min(max(before), max(after)) - depth

    runs = (list(run) for low, run in groupby(range(end - start), is_low) if low)
    return [Segment(start + run[0], start + run[-1] + 1) for run in runs if len(run) >= length]


def _after_soft_start(heard: Sequence[Frame], start: int, end: int) -> list[int]:
    """Return where to cut, if a soft syllable runs into it as a muttered "don't" does."""
    loud = max(frame.level for frame in heard[start:end]) - _SOFT_DB
    onset = next(index for index in range(start, end) if heard[index].level >= loud)
    is_syllable = onset - start >= _LONG_ONSET or _has_vowel(heard[start:onset])
    return [min(onset, start + _LONG_ONSET)] if is_syllable else []


def _has_vowel(heard: Sequence[Frame]) -> bool:
    return sum(f.low >= f.high and f.periodicity >= _PITCHED for f in heard) >= SYLLABLE - 1
