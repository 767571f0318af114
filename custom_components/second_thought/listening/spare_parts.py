"""Find the parts of a request's sound that its words could do without. Pure.

Such a part may be a "no" that the recogniser left out. Most fluent requests have none.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from itertools import groupby, pairwise

from .frames import Frame, frames
from .segmenter import Segment
from .voicing import PITCHED, SYLLABLE
from .wholeness import brisk_seconds, has_much_softer_part, loudness

# A hasty speaker needs this share of a brisk one's time.
_HASTY = 0.75
# A dip is measured against the loudest speech within this time on each side of it.
# The second reaches across a whole pause that noise has kept from ending the speech.
_SIDES, _WIDE_SIDES = frames(0.32), frames(0.64)
# Unless the room rings or is noisy, some word dies away by this much within a syllable.
_DRY_DB = 25.0
# Decibels under the loudest frame of the request.
_SOFT_DB = 12.0
# Numbers of frames.
_WORD = 5  # Anything shorter beside a dip is taken for a consonant.
_LONG_ONSET = 8  # No consonant is this long.
_RINGING = 2  # A room that rings draws a word out by this much.
# Dips: so many frames, so many decibels under the speech on both sides.
_ANY_DIP, _LONG_DIP, _DEEP_DIP, _BOTTOM = (3, 5.0), (5, 6.0), (4, 15.0), (2, 20.0)
# The same below 1 kHz, where a tap or clatter does not fill a pause. The second is longer than a
# run of consonants.
_NO_VOWEL, _LONG_NO_VOWEL = (5, 10.0), (8, 6.0)


@dataclass(frozen=True, slots=True)
class SpareParts:
    """Where a request may really begin and end, and what may be no part of it in between."""

    start: int | None
    end: int | None
    inside: list[Segment]


def spare_parts(heard: Sequence[Frame], parts: Sequence[Segment], words: str) -> SpareParts:
    """Return where to cut the request, whose stretches of voice are `parts`.

    A cut must leave enough time to say the words. The outermost such pause is chosen, since
    removing only a part of an objection leaves the words unchanged too.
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
    early += [
        each
        for each in dips
        if end - each.end >= needed and _may_be_word(heard[start : each.start], rings=rings)
    ]
    if rings:
        # A word that is softer than its first sound lies inside a dip, together with its pause.
        early += [
            Segment(start + _WORD, each.end)
            for each in dips
            if each.start - start < _WORD and each.end - start >= _LONG_ONSET
            if end - each.end >= needed
        ]
    late = [each for each in gaps if each.start - start >= enough]
    loud = max(frame.level for frame in heard[start:end]) - _SOFT_DB
    late += [
        each
        for each in dips
        if each.start - start >= needed
        and (
            end - each.end >= last_word
            or (not rings and _is_curt_word(heard[each.end : end], loud))
        )
    ]
    # The soft edges of the request's own words may lie in a pause, so a cut leaves that in.
    starts = [*(each.start + 1 for each in early), *_after_soft_start(heard, start, end, loud)]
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
    words = [each for each in parts if _has_vowel(heard[each.start : each.end])]
    return has_much_softer_part(heard, words)


def _dies_away(heard: Sequence[Frame]) -> bool:
    spans = zip(heard, heard[SYLLABLE:], strict=False)
    return any(loudness(frame) - loudness(later) >= _DRY_DB for frame, later in spans)


def _pauses(heard: Sequence[Frame], start: int, end: int, *, rings: bool) -> list[Segment]:
    """Return the dips that may be 0.1 s of silence. In a room that rings, nearly any may be."""
    dips = partial(_dips, [loudness(frame) for frame in heard[start:end]], start, _SIDES)
    low_dips = partial(_dips, [frame.low for frame in heard[start:end]], start, _WIDE_SIDES)
    noisy = [each for each in low_dips(*_LONG_NO_VOWEL) if _is_treble(heard[each.start : each.end])]
    if rings:
        return [*dips(*_ANY_DIP), *low_dips(*_NO_VOWEL), *noisy]
    bottoms = [each.start for each in dips(*_BOTTOM)]
    long = [each for each in dips(*_LONG_DIP) if any(each.start <= at < each.end for at in bottoms)]
    return [*long, *dips(*_DEEP_DIP), *noisy]


def _dips(
    levels: Sequence[float], start: int, sides: int, length: int, depth: float
) -> list[Segment]:
    """Return the runs that lie `depth` under both their sides. `levels` begin at frame `start`."""

    def is_low(index: int) -> bool:
        before, after = levels[max(index - sides, 0) : index + 1], levels[index : index + sides]
        return levels[index] <= min(max(before), max(after)) - depth

    runs = (list(run) for low, run in groupby(range(len(levels)), is_low) if low)
    return [Segment(start + run[0], start + run[-1] + 1) for run in runs if len(run) >= length]


def _after_soft_start(heard: Sequence[Frame], start: int, end: int, loud: float) -> list[int]:
    """Return where to cut, if a soft syllable runs into it as a muttered "don't" does."""
    onset = next(index for index in range(start, end) if heard[index].level >= loud)
    is_syllable = onset - start >= _LONG_ONSET or _has_vowel(heard[start:onset])
    return [min(onset, start + _LONG_ONSET)] if is_syllable else []


def _may_be_word(heard: Sequence[Frame], *, rings: bool) -> bool:
    """Noise may cover the consonants of a short word, and leave only its vowel."""
    return len(heard) >= _WORD or (rings and _has_vowel(heard))


def _is_curt_word(heard: Sequence[Frame], loud: float) -> bool:
    """However short, a sound with a loud vowel in it is no final consonant."""
    return sum(f.low >= max(f.high, loud) and f.periodicity >= PITCHED for f in heard) >= 2


def _is_treble(heard: Sequence[Frame]) -> bool:
    return sum(frame.high > frame.low for frame in heard) > len(heard) / 2


def _has_vowel(heard: Sequence[Frame]) -> bool:
    return sum(f.low >= f.high and f.periodicity >= PITCHED for f in heard) >= SYLLABLE - 1
