"""Tell the speaker's speech from silence, noise and a television. Pure: frames in, stretches out.

Positions are frame numbers. In a quiet room all speech counts. Once talk well below the
speaker has been heard, speech counts only above a gate between the two levels.
"""

from dataclasses import dataclass

FRAME_SECONDS = 0.032

_ONSET, _SUSTAIN, _DOUBT = 0.5, 0.35, 0.15  # Probabilities of speech.
_APART_DB = 13.0  # Talk whose peaks stay this far under the speaker's is someone else's.
_GATE_UNDER_SPEAKER_DB = 15.0
_GATE_OVER_TALK_DB = 10.0
_JUMP_DB = 9.0
_SOFT_ONSET = 5  # The frames of an "s" before a word's first vowel.
_TALK_BEFORE, _TALK_AFTER = 4, 20  # Frames of quiet talk that show a background.
_QUIET_ROOM = 60  # Frames with no talk at all that show it has stopped.


def frames(seconds: float) -> int:
    """Return the nearest number of frames."""
    return round(seconds / FRAME_SECONDS)


@dataclass(frozen=True, slots=True)
class Frame:
    """How likely a frame is to be speech, and its level in decibels."""

    probability: float
    level: float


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

    def __init__(self, earlier: Acoustics | None = None) -> None:
        """`earlier` is what the conversation's last turn showed of the room."""
        self.stretches: list[Stretch] = []
        self.acoustics = earlier
        # Rises when speech that had counted turns out to be background.
        self.revision = 0
        # Whether talk was set aside that was first heard after the speaker.
        self.found_talk_late = False
        self._frames: list[Frame] = []
        self._voiced: list[int] = []
        self._peak = float("-inf")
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
        """Return whether the newest sound may be a word that the detector has yet to notice."""
        recent, before = self._frames[-2:], self._frames[-16:-8]
        floor = sorted(frame.level for frame in before)[len(before) // 2] if before else 0.0
        return any(
            self._is_over_gate(frame)
            and (frame.probability >= _DOUBT or frame.level >= floor + _JUMP_DB)
            for frame in recent
        )

    def speech_from(self, position: int) -> int | None:
        """Return where the first stretch begins that is not over by this position."""
        return next((each.start for each in self.stretches if each.end > position), None)

    def pause_after(self, position: int, length: int) -> int | None:
        """Return where the first pause of this many frames begins, after this position."""
        starts = [*(each.start for each in self.stretches[1:]), self.position]
        for stretch, next_start in zip(self.stretches, starts, strict=False):
            if stretch.end > position and next_start - stretch.end >= length:
                return stretch.end
        return None

    def feed(self, frame: Frame) -> None:
        """Take the next frame."""
        index = self.position
        self._frames.append(frame)
        was_voiced = bool(self._voiced) and self._voiced[-1] == index - 1
        if frame.probability < (_SUSTAIN if was_voiced else _ONSET):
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

    def _is_over_gate(self, frame: Frame) -> bool:
        return self.acoustics is None or frame.level >= self.acoustics.gate

    def _count(self, index: int) -> None:
        if not self._is_over_gate(self._frames[index]):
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
