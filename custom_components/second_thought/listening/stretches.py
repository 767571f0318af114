"""Tell the speaker's speech from silence, noise and a television. Pure: frames in, stretches out.

Positions are frame numbers. In a quiet room all speech counts. Once talk well below the
speaker has been heard, speech counts only above a gate between the two levels.
"""

from collections import deque
from dataclasses import dataclass
from math import inf
from statistics import mean, median

FRAME_SECONDS = 0.032

# Probabilities of speech.
_ONSET, _SUSTAIN, _DOUBT = 0.5, 0.35, 0.12

# Talk whose peaks stay this far under the speaker's is someone else's.
_APART_DB = 13.0
_GATE_UNDER_SPEAKER_DB, _GATE_OVER_TALK_DB = 17.0, 10.0
# A sound stands out when it is this far over the room, and no further under the speaker.
_OVER_ROOM_DB, _AUDIBLE_DB = 7.0, 32.0
_STIR_DB = 2.0  # Over the room: more than steady noise wavers by.
_FADED_DB = 3.0  # Over the quietest that the room has been.

# Numbers of frames.
_SOFT_ONSET, _SOFT_ENDING = 5, 3  # The consonants around a word's vowels.
_SYLLABLE = 4
_ROOM_KNOWN = 6  # Fewer frames without speech may all be the edges of words.
_TALK_BEFORE, _TALK_AFTER = 3, 15  # Quiet talk that shows a background.
_QUIET_ROOM = 20  # No talk at all, which shows that it has stopped.


def frames(seconds: float) -> int:
    """Return the nearest number of frames."""
    return round(seconds / FRAME_SECONDS)


@dataclass(frozen=True, slots=True)
class Frame:
    """How likely a frame is to be speech, and its level in decibels."""

    probability: float
    level: float
    # Home Assistant would end the turn here, so the shortest pause will now do.
    is_stock_ending: bool = False


@dataclass(frozen=True, slots=True)
class Acoustics:
    """The peak levels of the speaker and of the talk behind them."""

    speaker: float
    talk: float

    @property
    def gate(self) -> float:
        """Return the level from which speech counts."""
        return min(self.speaker - _GATE_UNDER_SPEAKER_DB, self.talk + _GATE_OVER_TALK_DB)


@dataclass(slots=True)
class Stretch:
    """Frames of unbroken speech. `end` is the first frame after them."""

    start: int
    end: int


class Segmenter:
    """Follows one stream."""

    def __init__(self, earlier: Acoustics | None = None, *, is_vigilant: bool = False) -> None:
        """`earlier` is what the conversation's last turn showed of the room.

        The detector can miss a soft word that follows a loud one. Where that word may be a
        "stop", be vigilant: a sound that stands out after the first words is then speech too.
        """
        self.stretches: list[Stretch] = []
        self.acoustics = earlier
        # Rises when speech that had counted turns out to be background.
        self.revision = 0
        # Whether talk was set aside that was first heard after the speaker.
        self.found_talk_late = False
        self._is_vigilant = is_vigilant
        self._frames: list[Frame] = []
        self._voiced: list[int] = []
        self._stock_endings: list[int] = []
        self._room: deque[float] = deque(maxlen=30)
        self._peak = -inf
        self._last_over_gate = -_QUIET_ROOM
        self._standing_out = 0
        self._faded = 0
        self._quiet_talk = 0

    @property
    def position(self) -> int:
        """Return how many frames have been analysed."""
        return len(self._frames)

    @property
    def quiet(self) -> int:
        """Return the frames since the last speech."""
        return self.position - (self.stretches[-1].end if self.stretches else 0)

    @property
    def is_unsettled(self) -> bool:
        """Return whether the newest sound may be the start of a word, however soft.

        The detector does not know an "s" or an "n" for speech until the vowel follows.
        """
        latest = [frame for frame in self._frames[-_SYLLABLE:] if self._is_over_gate(frame)]
        if not latest or not self._room:
            return bool(latest)
        has_risen = mean(frame.level for frame in latest) >= median(self._room) + _STIR_DB
        return has_risen or any(
            frame.probability >= _DOUBT or self._stands_out(frame) for frame in latest
        )

    def speech_from(self, position: int) -> int | None:
        """Return where the first stretch begins that is not over by this position."""
        return next((each.start for each in self.stretches if each.end > position), None)

    def pause_after(self, position: int, length: int) -> int | None:
        """Return where the first pause of this many frames begins, after this position."""
        starts = [*(each.start for each in self.stretches[1:]), self.position]
        for stretch, next_start in zip(self.stretches, starts, strict=False):
            is_overdue = any(stretch.start <= at < next_start for at in self._stock_endings)
            enough = min(length, _SYLLABLE) if is_overdue else length
            if stretch.end > position and next_start - stretch.end >= enough:
                return stretch.end
        return None

    def feed(self, frame: Frame) -> None:
        """Take the next frame."""
        index = self.position
        self._frames.append(frame)
        if frame.is_stock_ending:
            self._stock_endings.append(index)
        is_voiced = self._is_voiced(frame, index)
        if self.stretches and self.quiet == _SYLLABLE:
            self._follow_speaker()
        if frame.probability < _DOUBT:
            self._room.append(frame.level)
        if not is_voiced:
            if index == _QUIET_ROOM and not self._voiced:
                self.acoustics = None
            return
        self._voiced.append(index)
        self._count(index)
        if frame.level > self._peak:
            self._peak = frame.level
            self._look_for_talk_before()
        self._quiet_talk = self._quiet_talk + 1 if frame.level < self._peak - _APART_DB else 0
        if self._quiet_talk == _TALK_AFTER and self.acoustics is None:
            self.found_talk_late = True
            self._set_talk_aside(self._voiced[-_TALK_AFTER + _SOFT_ONSET :])

    def _follow_speaker(self) -> None:
        """Lower the gate for someone who now speaks more softly, as after a shout."""
        if (known := self.acoustics) and self._peak >= known.speaker - _APART_DB:
            self.acoustics = Acoustics(min(known.speaker, self._peak + _STIR_DB), known.talk)

    def _is_voiced(self, frame: Frame, index: int) -> bool:
        was_voiced = bool(self._voiced) and self._voiced[-1] == index - 1
        is_heeded = self._is_vigilant and bool(self.stretches) and self._stands_out(frame)
        self._standing_out = self._standing_out + 1 if is_heeded else 0
        # In noise the detector is slow to let go, and would run two words into one.
        quietest = min(self._room) if len(self._room) >= _ROOM_KNOWN else -inf
        floor = min(quietest + _FADED_DB, self._peak - _OVER_ROOM_DB)
        self._faded = (
            self._faded + 1 if frame.probability >= _SUSTAIN and frame.level < floor else 0
        )
        return self._faded <= _SOFT_ENDING and (
            frame.probability >= (_SUSTAIN if was_voiced else _ONSET)
            or (is_heeded and frame.probability >= _DOUBT)
            or self._standing_out >= _SYLLABLE
        )

    def _stands_out(self, frame: Frame) -> bool:
        return bool(self._room) and frame.level >= max(
            median(self._room) + _OVER_ROOM_DB, self._peak - _AUDIBLE_DB
        )

    def _is_over_gate(self, frame: Frame) -> bool:
        return self.acoustics is None or frame.level >= self.acoustics.gate

    def _count(self, index: int) -> None:
        if self._is_over_gate(self._frames[index]):
            self._last_over_gate = index
        elif not 0 < index - self._last_over_gate <= _SOFT_ENDING:
            return
        if self.stretches and self.stretches[-1].end == index:
            self.stretches[-1].end += 1
        else:
            self.stretches.append(Stretch(index, index + 1))

    def _look_for_talk_before(self) -> None:
        loud = self._peak - _APART_DB
        onset = next(index for index in self._voiced if self._frames[index].level >= loud)
        talk = [index for index in self._voiced if index < onset - _SOFT_ONSET]
        if len(talk) >= _TALK_BEFORE:
            self.found_talk_late = False
            self._set_talk_aside(talk)

    def _set_talk_aside(self, talk: list[int]) -> None:
        level = max(self._frames[index].level for index in talk)
        known = self.acoustics or Acoustics(self._peak, level)
        self.acoustics = Acoustics(max(known.speaker, self._peak), max(known.talk, level))
        counted, self.stretches = self.stretches, []
        for index in self._voiced:
            self._count(index)
        if self.stretches != counted:
            self.revision += 1
