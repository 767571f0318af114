"""Go over a request's sound a second time, as warily as over an answer's. Pure.

Requests are segmented generously, so that nobody is cut off and no television is obeyed. A quick
change has no read-back, so it also needs this witness to have heard the request and nothing else.
"""

from itertools import pairwise
from math import inf

from .frames import Frame, frames
from .segmenter import Segment, Segmenter
from .voicing import SOFT_ENDING, SYLLABLE, Room, Voicing
from .wholeness import TALK_SHARE, began_too_soon, follows_a_blank, sound_begins, went_blank

# The tail of a wake word or a chime starts and ends within these times of the microphone opening.
_UNDER_WAY, _OVER_WITHIN = frames(0.19), frames(0.55)
# A "don't" runs into its verb. A wake word is followed by a pause.
_AFTER_WAKE_WORD = frames(0.25)
# Frames of voice, apart from the request, that may be a word.
_SHORTEST_WORD = 2
# A television fills half of this time before the request. An echo would have died away by then.
_JUST_BEFORE = frames(0.32)
# A deep sound this near the speaker's peak, and this far over the room, could drown a word.
_DROWNS_DB, _OVER_ROOM_DB = 18.0, 6.0
# A softer sound is in doubt too if it has a pitch and stands well out of the room. It may be a
# clipped word, or clatter with a word under it. A breath has no pitch.
_FAINT_DB, _WELL_OVER_ROOM_DB, _PITCHED = 30.0, 12.0, 0.3
# A sound this far over the talk before the request, and this near the speaker, may be the speaker.
_OVER_TALK_DB, _UNDER_SPEAKER_DB = 3.0, 20.0
# Noise this near the speaker's peak hides consonants, such as the "f" of "off".
_MASKS_DB = 18.0


class Witness:
    """Follows the frames of a microphone that has heard a request."""

    def __init__(self, heard: Segmenter, said: Segment, opened: int) -> None:
        """`said` is what was transcribed, and `opened` the frame at which the audio began."""
        self._heard, self._opened, self._peak = heard, opened, heard.peak
        self._has_talk = _talk_runs_into(heard, said.start)
        self._gate = heard.gate if self._has_talk else -inf
        # Whether the background may hide the soft end of one word and the soft start of the next.
        self.is_masked = self._has_talk or _is_noisy(heard, said.end)
        self._voicing = Voicing(is_vigilant=True)
        self._position = self._stirred_at = self._suspect_at = 0
        self._voiced: list[int] = []
        # The room's level up to the end of the request, so that later clatter cannot raise it.
        self._noise, self._said_end = -inf, said.end
        stretches = self._stretches()
        # Voice up to `_opening_end` is the tail of a wake word or a chime, and no objection.
        is_under_way = bool(stretches) and stretches[0].start - opened < _UNDER_WAY
        self._opening_end = max(
            (each.end for each in stretches if is_under_way and each.end - opened <= _OVER_WITHIN),
            default=0,
        )
        # The request's stretches of voice, with a clear pause between each and the next.
        self.parts = [
            each
            for each in stretches
            if each.end > max(said.start, self._opening_end) and each.start < said.end
        ] or [said]
        self.end = max(self.parts[-1].end, said.end)

    def lacks_sound(self) -> bool:
        """Return whether a "don't" may have been cut off, or a word been replaced by zeros."""
        heard, start = self._heard, self.parts[0].start
        follows_closely = self._opening_end > 0 and start - self._opening_end < _AFTER_WAKE_WORD
        if not self._has_talk:
            start = sound_begins(heard, start)
        return (
            follows_closely
            or began_too_soon(heard, self._opened, start)
            or went_blank(heard, start)
            or follows_a_blank(heard, start, self.end)
        )

    def heard_other_voice(self) -> bool:
        """Return whether there has been a voice beside the request, or what may hide one."""
        beside = sum(
            max(min(each.end, self.parts[0].start) - max(each.start, self._opening_end), 0)
            + max(each.end - max(each.start, self.end), 0)
            for each in self._stretches()
        )
        if beside >= _SHORTEST_WORD:
            return True
        if self._suspect_at >= self.end + SOFT_ENDING:
            return True
        if not self._has_talk:
            return False
        # A television goes on. A word or two that then stop are someone's objection.
        after = sum(index >= self.end for index in self._voiced)
        return SYLLABLE <= after < TALK_SHARE * (self._position - self.end)

    def is_unsettled(self) -> bool:
        """Return whether a word may be starting, if only with the "s" and the hush of "stop"."""
        self._catch_up()
        return self._position - self._stirred_at <= SOFT_ENDING

    def _stretches(self) -> list[Segment]:
        """Return the voice so far, less any lasting talk."""
        self._catch_up()
        voiced = [index for index in self._voiced if self._heard.frames[index].level >= self._gate]
        stretches = [Segment(index, index + 1) for index in voiced[:1]]
        for before, index in pairwise(voiced):
            if index - before > SYLLABLE:
                stretches.append(Segment(index, index))
            stretches[-1].end = index + 1
        return stretches

    def _catch_up(self) -> None:
        voicing, speaker = self._voicing, self._peak if self._peak > -inf else None
        for frame in self._heard.frames[self._position :]:
            if voicing.is_voiced(frame, speaker):
                self._voiced.append(self._position)
            if voicing.is_stirring(self._gate):
                self._stirred_at = self._position
            if self._position < self._said_end or self._noise == -inf:
                self._noise = voicing.room.level
            if self._may_hold_a_word(frame):
                self._suspect_at = self._position
            self._position += 1

    def _may_hold_a_word(self, frame: Frame) -> bool:
        """Return whether a sound could be a word or cover one, even if it is not like a voice."""
        room, talk = self._voicing.room, self._heard.acoustics.talk
        if self._has_talk and talk is not None:
            return frame.level >= max(talk + _OVER_TALK_DB, self._peak - _UNDER_SPEAKER_DB)
        drowns = frame.low >= max(self._peak - _DROWNS_DB, room.low + _OVER_ROOM_DB)
        stands_out = frame.level >= max(self._peak - _FAINT_DB, self._noise + _WELL_OVER_ROOM_DB)
        return drowns or (stands_out and frame.periodicity >= _PITCHED)


def _is_noisy(heard: Segmenter, end: int) -> bool:
    """Look after the request too, as speech that the detector missed counts as the room's noise."""
    noise = min(heard.noise, Room.of(heard.frames[end:]).level)
    return heard.peak - noise < _MASKS_DB


def _talk_runs_into(heard: Segmenter, start: int) -> bool:
    """Return whether what was set aside as talk lasts, and goes on up to the speech at `start`."""
    just_before = sum(start - _JUST_BEFORE <= index < start for index in heard.voiced)
    return heard.acoustics.talk is not None and just_before >= _JUST_BEFORE / 2
