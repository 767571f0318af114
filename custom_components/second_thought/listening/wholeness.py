"""Whether speech was heard whole, and alone. Pure.

A recogniser writes "do it" for a "don't do it" whose start was lost, and drops a soft "no"
beside it. So the words do not settle it: the sound has to bear them out.
"""

from collections.abc import Sequence
from itertools import pairwise
import unicodedata

from ..consent.text import fold
from .frames import Frame, frames
from .segmenter import Segment, Segmenter
from .voicing import CERTAIN, SOFT_ENDING, SYLLABLE, Room

# Longer than the closure between "don't" and "do", and shorter than a prompt answer.
_QUIET_BEFORE = frames(0.16)
# After any sound at the opening, which may be the end of "don't".
_QUIET_AFTER_SOUND = frames(0.32)
_OPENING = frames(0.1)
_OVER_ROOM_DB = 2.0
# Under the loudest frame of the speech.
_LOUD_DB, _VOWEL_DB, _AUDIBLE_DB, _INAUDIBLE_DB = 10.0, 14.0, 25.0, 35.0

_SECONDS_A_LETTER, _PAUSE_AND_WORD = 0.055, 0.28
_SECONDS_BY_SCRIPT = {"HIRAGANA": 0.1, "CJK": 0.22}

# A television fills more of the time than a word or two of objection.
TALK_SHARE = 0.55

# In a room that rings, a pause between words is only a dip.
_DIP_DB, _DIP_FRAMES = 4.0, 3
# An "s" inside a word is soft, and no pause.
_TREBLE_WEIGHT_DB = 3.0
_CLEARLY_PITCHED = 0.45
_SIGNS_OF_A_VOICE = 16

_BLANK_FRAMES = frames(0.15)
_HISS_DB = 16.0  # Six steps of 16-bit audio.


def began_too_soon(speech: Segmenter, opened: int, start: int) -> bool:
    """Return whether the speech at `start` may have begun before the microphone `opened`."""
    levels = [frame.level for frame in speech.frames]
    end = speech.segments[-1].end
    top = max(levels[max(start - _QUIET_AFTER_SOUND, 0) : end])
    # The room is judged by what followed, as what came before may be words that were missed.
    noise = max(Room.of(speech.frames[end:]).level + _OVER_ROOM_DB, speech.gate)
    loud, audible = (max(noise, top - under) for under in (_LOUD_DB, _AUDIBLE_DB))
    # The detector knows a word for speech only once it is under way, or misses a cut one.
    for index in reversed(range(opened, start)):
        if levels[index] >= loud and start - index <= _QUIET_AFTER_SOUND:
            start = index
    had_sound = max(levels[opened : opened + _OPENING], default=noise) >= audible
    return start - opened < (_QUIET_AFTER_SOUND if had_sound else _QUIET_BEFORE)


def sound_begins(speech: Segmenter, start: int) -> int:
    """Return where the unbroken sound begins that the detector knew for speech from `start`."""
    noise = Room.of(speech.frames[speech.segments[-1].end :]).level + _OVER_ROOM_DB
    audible = max(noise, speech.peak - _AUDIBLE_DB)
    for index in reversed(range(start)):
        if speech.frames[index].level >= audible and start - index <= _DIP_FRAMES:
            start = index
    return start


def sound_ends(speech: Segmenter, end: int) -> int:
    """Return where speech had died away, as the detector holds on to it a little longer."""
    silent = min(speech.noise + _OVER_ROOM_DB, speech.peak - _INAUDIBLE_DB)
    last = range(max(end - SOFT_ENDING, 0), end)
    return next((at for at in last if all(f.level < silent for f in speech.frames[at:end])), end)


def has_other_voice(speech: Segmenter) -> bool:
    """Return whether speech was set aside that, unlike a television, did not go on throughout."""
    start, end = speech.segments[0].start, speech.segments[-1].end
    before = sum(speech.echo_end <= index < start for index in speech.voiced)
    after = sum(index >= end for index in speech.voiced)
    return max(before, after) >= SYLLABLE and after < TALK_SHARE * (speech.position - end)


def was_spoken(speech: Segmenter) -> bool:
    """Return whether the speaker's sound is like a voice for longer than a thump can be.

    A room smears the pitch out of a distant voice, and the detector may be unsure of a near one.
    """
    heard = (frame for each in speech.segments for frame in speech.frames[each.start : each.end])
    signs = ((f.probability >= CERTAIN) + (f.periodicity >= _CLEARLY_PITCHED) for f in heard)
    return sum(signs) >= _SIGNS_OF_A_VOICE


def went_blank(speech: Segmenter, start: int) -> bool:
    """Return whether a microphone that hissed has since sent zeros, as in place of lost audio."""
    hissed = all(frame.level >= _HISS_DB for frame in speech.frames[_OPENING:start])
    return hissed and sum(frame.is_blank for frame in speech.frames[start:]) >= _BLANK_FRAMES


def follows_a_blank(speech: Segmenter, start: int, end: int) -> bool:
    """Return whether a microphone that hisses after the speech sent zeros just before it."""
    before = speech.frames[max(start - _QUIET_BEFORE, 0) : start]
    hisses = all(frame.level >= _HISS_DB for frame in speech.frames[end:])
    return hisses and any(frame.is_blank for frame in before)


def parts_to_account_for(speech: Segmenter, said: Segment, words: str) -> list[Segment]:
    """Split speech at its pauses, if it may hold a word beside these."""
    heard = speech.frames
    pauses = (said.start + each for each in _ends_of_dips(heard[said.start : said.end]))
    parts, vowels = [], []
    for first, last in pairwise([said.start, *pauses, said.end]):
        least = max(max(frame.level for frame in heard[first:last]) - _VOWEL_DB, speech.noise)
        loud = [index for index in range(first, last) if heard[index].level >= least]
        vowels += loud
        # The burst of a final "t" is short too, but has no pitch.
        if len(loud) >= _DIP_FRAMES or any(
            heard[index].periodicity >= _CLEARLY_PITCHED for index in loud
        ):
            parts.append(Segment(first, last))
    if len(parts) < 2:
        return []
    has_gap = any(
        after.start - before.end >= SYLLABLE
        for before, after in pairwise(speech.segments)
        if said.start < before.end < said.end
    )
    has_time = vowels[-1] - vowels[0] >= frames(brisk_seconds(words) + _PAUSE_AND_WORD)
    return parts if has_gap or has_time else []


def has_much_softer_part(heard: Sequence[Frame], parts: Sequence[Segment]) -> bool:
    """Return whether a part is too soft to belong with the rest, whatever is written for it."""
    tops = [max(frame.level for frame in heard[each.start : each.end]) for each in parts]
    return bool(tops) and min(tops) < max(tops) - _VOWEL_DB


def brisk_seconds(words: str) -> float:
    """Return the seconds that the words take at the least."""
    scripts = (unicodedata.name(letter, "").partition(" ")[0] for letter in fold(words))
    return sum(_SECONDS_BY_SCRIPT.get(script, _SECONDS_A_LETTER) for script in scripts)


def loudness(frame: Frame) -> float:
    """Return a level by which a consonant does not look like a pause."""
    return max(frame.low, frame.high + _TREBLE_WEIGHT_DB)


def _ends_of_dips(heard: Sequence[Frame]) -> list[int]:
    """Return the last frame of each dip that is long and deep enough to be a pause."""
    levels = [loudness(frame) for frame in heard]
    found, last = [], 0
    for index in range(1, len(levels) - 1):
        rest = levels[index + 1 : index + 1 + SYLLABLE + 2]
        if index <= last or min(rest) < levels[index] or max(rest) < levels[index] + _DIP_DB:
            continue
        ceiling = min(max(levels[last:index]), max(rest)) - _DIP_DB / 2
        first = after = index
        while first > last and levels[first - 1] <= ceiling:
            first -= 1
        while levels[after + 1] <= ceiling:
            after += 1
        if after - first + 1 >= _DIP_FRAMES and ceiling >= levels[index] + _DIP_DB / 2:
            found.append(last := after)
    return found
