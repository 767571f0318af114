"""Tell a voice from silence, music and the noises of a home, frame by frame. Pure.

Silero alone misses a soft or distant word now and then, and takes some music for speech. So it
must be surer of what is no louder than the room, and a vowel that stands out counts without it.
"""

from collections import deque
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from math import inf
from statistics import fmean

from .frames import Frame

# Probabilities of speech.
CERTAIN, _LIKELY, _POSSIBLE, _DOUBTFUL = 0.85, 0.5, 0.35, 0.15
# Periodicities: of a voice, of a room in which music plays, and of a breath.
PITCHED, _TUNEFUL, _BREATHY = 0.3, 0.25, 0.2
# Harmonics of a voice. Fewer will do for a deep sound, which is seldom a clink.
_OVERTONES, _SOME_OVERTONES = 0.62, 0.42

# Decibels over the room.
_STIRS_DB, _STANDS_OUT_DB, _LOUD_DB = 2.0, 5.0, 12.0
# Under the speaker's peak: a vowel this loud needs no pitch, which a room can smear.
_AS_LOUD_DB, _NEARLY_AS_LOUD_DB = 12.0, 21.0
# The speaker over the room, below which the room is noisy.
_NOISY_DB = 28.0
# The next note of a piece of music may be this much louder than those so far.
_NEXT_NOTE_DB = 4.0
# Over the quietest that the room has been, at which a word has died away.
_FADED_DB = 3.0
# A vowel holds its level to within this, where a knock falls away.
_HELD_DB = 7.0

# Numbers of frames.
SYLLABLE = 4
_VOWEL, _ONSET = 3, 5
SOFT_ENDING = 3  # The consonant after a word's last vowel.
_ROOM_KNOWN = 4  # Fewer frames without speech may all be the edges of words.
_RINGING = 6  # A room goes on sounding after a word.


@dataclass(frozen=True, slots=True)
class Room:
    """The levels that the room's own sounds seldom pass, and the least that it has been."""

    level: float = -inf
    low: float = -inf
    quietest: float = -inf

    @classmethod
    def of(cls, heard: Sequence[Frame]) -> Room:
        """Sum up frames with no speech in them."""
        if not heard:
            return cls()
        is_music = fmean(frame.periodicity for frame in heard) >= _TUNEFUL
        margin = _NEXT_NOTE_DB if is_music else 0.0
        return cls(
            _seldom_passed(frame.level for frame in heard) + margin,
            _seldom_passed(frame.low for frame in heard) + margin,
            min(frame.level for frame in heard) if len(heard) >= _ROOM_KNOWN else -inf,
        )


class Voicing:
    """Follows one stream."""

    def __init__(self, *, is_vigilant: bool) -> None:
        """Be vigilant where a soft or muffled word may be a "stop"."""
        self.room = Room()
        self._is_vigilant = is_vigilant
        self._background: deque[Frame] = deque(maxlen=40)
        self._latest: list[Frame] = []
        self._unvoiced = _RINGING
        self._faded = 0

    def is_voiced(self, frame: Frame, speaker: float | None) -> bool:
        """Take the next frame. `speaker` is the peak of their speech, if any has been heard."""
        self._latest = [*self._latest[1 - _ONSET :], frame]
        if len(self._latest) == _ONSET and self._unvoiced >= _RINGING:
            # It joins the room only now, so that the start of a word does not.
            self._background.append(self._latest[0])
            self.room = Room.of(self._background)
        is_voiced = not self._has_faded(frame, speaker) and (
            self._sounds_like_speech(frame, speaker) or self._is_missed_word(speaker)
        )
        self._unvoiced = 0 if is_voiced else self._unvoiced + 1
        return is_voiced

    def is_stirring(self, gate: float) -> bool:
        """Return whether the newest sound may be the start of a word, however soft.

        The detector does not know an "s" or an "n" for speech until the vowel follows.
        """
        latest = [frame for frame in self._latest[-SYLLABLE:] if frame.level >= gate]
        return any(frame.probability >= _DOUBTFUL for frame in latest) or (
            bool(latest) and fmean(frame.level for frame in latest) > self.room.level
        )

    def _sounds_like_speech(self, frame: Frame, speaker: float | None) -> bool:
        if frame.probability >= (CERTAIN if self._unvoiced else _POSSIBLE):
            return True
        latest = self._latest[-2:]
        least = min(self.room.level + _STIRS_DB, inf if speaker is None else speaker - _AS_LOUD_DB)
        return min(each.probability for each in latest) >= _LIKELY and (
            fmean(each.level for each in latest) >= least
        )

    def _is_missed_word(self, speaker: float | None) -> bool:
        if not self._background:
            return False
        if not self._is_vigilant:
            return self._has_pitch(_LOUD_DB) or self._is_vowel(speaker, _AS_LOUD_DB, _STANDS_OUT_DB)
        return (
            self._has_pitch(_STANDS_OUT_DB)
            or self._is_vowel(speaker, _NEARLY_AS_LOUD_DB, _STIRS_DB)
            or self._is_half_drowned(speaker)
        )

    def _has_pitch(self, over_room: float) -> bool:
        """Return whether the newest sound has the pitch of a voice, at any level."""
        latest = self._latest[-2:]
        low, high = fmean(frame.low for frame in latest), fmean(frame.high for frame in latest)
        periodicity = fmean(frame.periodicity for frame in latest)
        # A single ringing tone repeats more closely than its overtones would explain.
        overtones = max(periodicity, _SOME_OVERTONES if low >= high else _OVERTONES)
        return (
            low >= self.room.low + over_room
            and periodicity >= PITCHED
            and (
                max(frame.probability for frame in latest) >= _POSSIBLE
                or fmean(frame.harmonics for frame in latest) >= overtones
            )
        )

    def _is_vowel(self, speaker: float | None, under_speaker: float, over_room: float) -> bool:
        """Return whether it is deep, held and loud. A room can smear the pitch out of a vowel."""
        latest = self._latest[-_VOWEL:]
        lows, high = [frame.low for frame in latest], fmean(frame.high for frame in latest)
        is_breath = min(lows) >= self.room.low + _LOUD_DB and (
            fmean(frame.periodicity for frame in latest) < _BREATHY
        )
        return (
            speaker is not None
            and not is_breath
            and max(lows) - min(lows) <= _HELD_DB
            and lows[0] - lows[-1] <= _HELD_DB / 2
            and fmean(lows) >= max(speaker - under_speaker, self.room.low + over_room, high)
        )

    def _is_half_drowned(self, speaker: float | None) -> bool:
        """Return whether it is any lasting sound, in noise that would hide what kind."""
        levels = [frame.level for frame in self._latest[-_VOWEL:]]
        return (
            speaker is not None
            and speaker - self.room.quietest <= _NOISY_DB
            and fmean(levels) >= self.room.level + _STIRS_DB
            and min(levels) >= self.room.level
        )

    def _has_faded(self, frame: Frame, speaker: float | None) -> bool:
        """In noise the detector is slow to let go, and would run two words into one."""
        is_faint = (
            speaker is not None
            and frame.probability >= _POSSIBLE
            and frame.level < min(self.room.quietest + _FADED_DB, speaker - _HELD_DB)
        )
        self._faded = self._faded + 1 if is_faint else 0
        return self._faded > SOFT_ENDING


def _seldom_passed(levels: Iterable[float]) -> float:
    ranked = sorted(levels)
    usual, high = ranked[len(ranked) // 2], ranked[len(ranked) * 4 // 5]
    return high + min(high - usual, _STIRS_DB)
