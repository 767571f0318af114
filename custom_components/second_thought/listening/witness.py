"""Go over a request's sound a second time, as warily as over an answer's. Pure.

Requests are segmented generously, so that nobody is cut off and no television is obeyed. A quick
change has no read-back, so it also needs this witness to have heard the request and nothing else.
"""

from itertools import pairwise
from math import inf

from .frames import frames
from .segmenter import Acoustics, Segment, Segmenter
from .voicing import SYLLABLE
from .wholeness import began_too_soon, has_other_voice, sound_begins

# The end of a wake word or of a chime is under way at the opening, and over soon after.
_UNDER_WAY, _OVER_WITHIN = frames(0.19), frames(0.5)
# A "don't" runs into its verb. A wake word is followed by a pause.
_AFTER_WAKE_WORD = frames(0.25)
# Frames of voice, apart from the request, that may be a word.
_SHORTEST_WORD = 2
# A television is heard for half of this time before the request, where an echo has died away.
_JUST_BEFORE = frames(0.32)
# What follows the request and is this much louder than the television was, is someone else.
_OVER_TALK_DB = 4.0


class Witness:
    """Follows the frames of a microphone that has heard a request."""

    def __init__(self, heard: Segmenter, said: Segment, opened: int) -> None:
        """`said` is what was transcribed, and `opened` the frame at which the audio began."""
        self._heard, self._said, self._opened = heard, said, opened
        talk = _talk_before(heard, said.start)
        self.has_talk = talk is not None
        self._gate = -inf if talk is None else min(heard.gate, talk + _OVER_TALK_DB)
        self._wary = Segmenter(Acoustics(heard.peak, talk), is_answer=True)
        stretches = self._stretches()
        self._opening_end = max(
            (each.end for each in stretches if self._is_opening(each, stretches[0])), default=0
        )
        # The request's stretches of voice, with a clear pause between each and the next.
        self.parts = [
            each
            for each in stretches
            if each.end > max(said.start, self._opening_end) and each.start < said.end
        ] or [said]

    def began_too_soon(self) -> bool:
        """Return whether the start may have been lost, or be the end of a "don't"."""
        start = self.parts[0].start
        follows_closely = self._opening_end > 0 and start - self._opening_end < _AFTER_WAKE_WORD
        if not self.has_talk:
            start = sound_begins(self._heard, start)
        return follows_closely or began_too_soon(self._heard, self._opened, start)

    def heard_other_voice(self) -> bool:
        """Return whether there has been any voice before the request or after it."""
        start, end = self.parts[0].start, max(self.parts[-1].end, self._said.end)
        beside = sum(
            max(min(each.end, start) - max(each.start, self._opening_end), 0)
            + max(each.end - max(each.start, end), 0)
            for each in self._stretches()
        )
        return beside >= _SHORTEST_WORD or (self.has_talk and has_other_voice(self._wary))

    def _is_opening(self, stretch: Segment, first: Segment) -> bool:
        return first.start - self._opened < _UNDER_WAY and (
            stretch.end - self._opened <= _OVER_WITHIN
        )

    def _stretches(self) -> list[Segment]:
        """Catch up, and return the voice so far. Only lasting talk is left out."""
        wary = self._wary
        for frame in self._heard.frames[wary.position :]:
            wary.feed(frame)
        voiced = [index for index in wary.voiced if wary.frames[index].level >= self._gate]
        stretches = [Segment(index, index + 1) for index in voiced[:1]]
        for before, index in pairwise(voiced):
            if index - before > SYLLABLE:
                stretches.append(Segment(index, index))
            stretches[-1].end = index + 1
        return stretches


def _talk_before(heard: Segmenter, start: int) -> float | None:
    """Return the level of talk that was set aside, if it ran into the speech at `start`."""
    before = [index for index in heard.voiced if index < start]
    is_lasting = sum(index >= start - _JUST_BEFORE for index in before) >= _JUST_BEFORE / 2
    return heard.acoustics.talk if is_lasting else None
