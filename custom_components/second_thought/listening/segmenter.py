"""Tell the speaker's speech from a television and from our own echo. Pure.

In a quiet room all speech counts. Once talk well below the speaker has been heard, speech
counts only above a gate between the two levels.
"""

from bisect import insort
from dataclasses import dataclass
from math import inf

from .frames import Frame, frames
from .voicing import SOFT_ENDING, SYLLABLE, Voicing

# Talk whose peaks stay this far under the speaker's is someone else's.
_APART_DB = 13.0
_GATE_UNDER_SPEAKER_DB, _GATE_OVER_TALK_DB = 16.0, 10.0
# A speaker's level varies by this much without their having grown softer.
_WAVERING_DB = 2.0
# A word's loudest frame is no further than this over the rest of its syllable.
_OVER_SYLLABLE_DB = 5.0
_ECHO_UNDER_SPEAKER_DB = 9.0

# Numbers of frames.
_SOFT_ONSET = 5  # The consonant before a word's first vowel.
_WORD = 7  # A thump has died away by then.
_TALK_BEFORE, _TALK_AFTER = 3, 15  # Quiet talk that shows a background.
_QUIET_ROOM = 20  # No talk at all, which shows that it has stopped.
_ECHO_GAP, _LONGEST_ECHO = 5, frames(1.2)


@dataclass(frozen=True, slots=True)
class Acoustics:
    """The peak levels of the speaker and of any talk behind them."""

    speaker: float = -inf
    talk: float | None = None

    @property
    def gate(self) -> float:
        """Return the level from which speech counts."""
        if self.talk is None:
            return -inf
        return min(self.speaker - _GATE_UNDER_SPEAKER_DB, self.talk + _GATE_OVER_TALK_DB)


@dataclass(slots=True)
class Segment:
    """Frames of unbroken speech. `end` is the first frame after them."""

    start: int
    end: int


class Segmenter:
    """Follows one stream."""

    def __init__(self, earlier: Acoustics | None = None, *, is_answer: bool = False) -> None:
        """`earlier` is what the conversation's last turn showed of the room.

        An answer to a read-back may open with its echo, and any soft word in it may be a "no".
        """
        self.frames: list[Frame] = []
        # Where anyone's voice was heard, and where the speaker's.
        self.voiced: list[int] = []
        self.segments: list[Segment] = []
        # Where the tail of our own read-back ends.
        self.echo_end = 0
        # Rises when speech that had counted turns out to be background.
        self.revision = 0
        # Whether talk was set aside that was first heard after the speaker.
        self.found_talk_late = False
        self._acoustics = earlier or Acoustics()
        self._is_answer = is_answer
        self._voicing = Voicing(is_vigilant=is_answer)
        self._stock_endings: list[int] = []
        self._levels: list[float] = []
        self._last_over_gate = -_QUIET_ROOM
        self._quiet_talk = 0

    @property
    def position(self) -> int:
        """Return how many frames have been analysed."""
        return len(self.frames)

    @property
    def quiet(self) -> int:
        """Return the frames since the last speech."""
        return self.position - (self.segments[-1].end if self.segments else 0)

    @property
    def peak(self) -> float:
        """Return the level of the loudest speech, which no click or thump sets."""
        if len(self._levels) < SYLLABLE:
            return -inf
        return min(self._levels[-1], self._levels[-SYLLABLE] + _OVER_SYLLABLE_DB)

    @property
    def noise(self) -> float:
        """Return the level that the room's own sounds seldom pass."""
        return self._voicing.room.level

    @property
    def has_talk(self) -> bool:
        """Return whether talk in the background is being set aside."""
        return self._acoustics.talk is not None

    @property
    def acoustics(self) -> Acoustics:
        """Return what the next turn should know of the room."""
        if not self.segments or (self.has_talk and self._is_talk_lasting):
            return self._acoustics
        return Acoustics(self.peak)

    @property
    def gate(self) -> float:
        """Return the level from which speech counts."""
        return self._acoustics.gate

    @property
    def is_unsettled(self) -> bool:
        """Return whether the newest sound may be the start of the speaker's next word."""
        return self._voicing.is_stirring(self.gate)

    def speech_from(self, position: int) -> int | None:
        """Return where the first segment begins that is not over by this position."""
        return next((each.start for each in self.segments if each.end > position), None)

    def pause_after(self, position: int, length: int) -> int | None:
        """Return where the first pause of this many frames begins, after this position."""
        starts = [*(each.start for each in self.segments[1:]), self.position]
        for segment, next_start in zip(self.segments, starts, strict=False):
            if segment.end <= position:
                continue
            is_overdue = any(segment.start <= at < next_start for at in self._stock_endings)
            if next_start - segment.end >= (min(length, SYLLABLE) if is_overdue else length):
                return segment.end
        return None

    def feed(self, frame: Frame) -> None:
        """Take the next frame."""
        index = self.position
        self.frames.append(frame)
        if frame.is_stock_ending:
            self._stock_endings.append(index)
        if self.segments and self.quiet == SYLLABLE:
            self._follow_speaker()
        if self._voicing.is_voiced(frame, self._speaker):
            self.voiced.append(index)
            if self._is_echo(index):
                self.echo_end = index + 1
            else:
                self._count(index)
            self._look_for_talk(frame.level)
        elif index == _QUIET_ROOM and not self.voiced:
            self._acoustics = Acoustics(self._acoustics.speaker)

    @property
    def _speaker(self) -> float | None:
        earlier = self._acoustics.speaker if self._is_answer else -inf
        known = self.peak if self.segments and self.peak > -inf else earlier
        return known if known > -inf else None

    @property
    def _is_talk_lasting(self) -> bool:
        """Tell a television from a soft wake word, or an echo, before the request."""
        counted = sum(each.end - each.start for each in self.segments)
        is_still_heard = self.voiced[-1] >= self.position - SOFT_ENDING
        return is_still_heard or len(self.voiced) - counted >= 2 * _TALK_AFTER

    def _is_echo(self, index: int) -> bool:
        """Return whether a voiced frame goes on with soft speech that was there at the opening."""
        if not self._is_answer or self.segments:
            return False
        level = self.frames[index].level
        return (
            index < min(self.echo_end + _ECHO_GAP, _LONGEST_ECHO)
            and level < self._acoustics.speaker - _ECHO_UNDER_SPEAKER_DB
            and (len(self._levels) < _WORD or level < self.peak + _APART_DB)
        )

    def _count(self, index: int) -> None:
        if self.frames[index].level >= self.gate:
            self._last_over_gate = index
        elif not 0 < index - self._last_over_gate <= SOFT_ENDING:
            return
        if self.segments and self.segments[-1].end == index:
            self.segments[-1].end += 1
        else:
            self.segments.append(Segment(index, index + 1))

    def _follow_speaker(self) -> None:
        """Lower the gate for someone who now speaks more softly, as after a shout."""
        known = self._acoustics
        if self.has_talk and self.peak >= known.speaker - _APART_DB:
            self._acoustics = Acoustics(min(known.speaker, self.peak + _WAVERING_DB), known.talk)

    def _look_for_talk(self, level: float) -> None:
        peak_before = self.peak
        insort(self._levels, level)
        loud = self.peak - _APART_DB
        if self.peak > peak_before:
            self._look_for_talk_before(loud)
        has_spoken = len(self._levels) >= _WORD and self._levels[-_WORD] >= loud
        self._quiet_talk = self._quiet_talk + 1 if has_spoken and level < loud else 0
        if self._quiet_talk == _TALK_AFTER and not self.has_talk:
            self.found_talk_late = True
            self._set_talk_aside(self.voiced[-_TALK_AFTER + _SOFT_ONSET :])

    def _look_for_talk_before(self, loud: float) -> None:
        onset = next(index for index in self.voiced if self.frames[index].level >= loud)
        talk = [index for index in self.voiced if index < onset - _SOFT_ONSET]
        enough = _TALK_BEFORE
        if self._is_answer and not self.has_talk:
            # A word or two is more likely an objection, and what has died away was our echo.
            has_died_away = self.echo_end < onset - SYLLABLE
            talk = [index for index in talk if index >= self.echo_end or not has_died_away]
            enough = _TALK_AFTER
        if len(talk) >= enough:
            self.found_talk_late = False
            self._set_talk_aside(talk)

    def _set_talk_aside(self, talk: list[int]) -> None:
        level = max(self.frames[index].level for index in talk)
        speaker, known = self.peak, self._acoustics
        if known.talk is not None:
            speaker, level = max(known.speaker, speaker), max(known.talk, level)
        self._acoustics = Acoustics(speaker, level)
        counted, self.segments = self.segments, []
        for index in self.voiced:
            if index >= self.echo_end:
                self._count(index)
        if self.segments != counted:
            self.revision += 1
