"""Wait out the silence of a commit window, and tell the session what the microphone showed."""

import asyncio
from collections.abc import Callable
import math

from homeassistant.core import HomeAssistant

from ..assist.satellites import Satellites
from ..assist.voice_support import has_voice_support
from ..consent.events import Window
from .frames import FRAME_SECONDS, frames
from .hearing import Hearing
from .microphone import Closed, Microphone
from .segmenter import Segmenter
from .wholeness import sound_ends

# Talk or loud noise hides the soft end of one word and the soft start of the next.
_HIDDEN_BY_BACKGROUND = 0.35
# A sound at the end of the window gets this long to turn into a word.
_BENEFIT_OF_DOUBT = frames(0.35)


class Windows:
    """Describes commit windows."""

    def __init__(self, hass: HomeAssistant, satellites: Satellites) -> None:
        """Serve one entry."""
        self._hass = hass
        self._satellites = satellites

    def describe(
        self, hearing: Hearing, *, has_passed: bool, lacks_sound: bool, had_other_voice: bool
    ) -> Window:
        """Add what the stream showed to what was heard, now that a window is over."""
        microphone = hearing.microphone
        arrivals = microphone.arrivals
        return Window(
            was_muted=self._satellites.is_deaf(hearing.satellite_id),
            stream_broke=microphone.closed not in (None, Closed.ENDED),
            stream_ended=microphone.closed is Closed.ENDED,
            was_cut_short=not has_passed,
            assist_ends_streams=has_voice_support(self._hass),
            audio_is_missing=arrivals.has_lost_audio or arrivals.is_behind or lacks_sound,
            had_other_voice=had_other_voice,
        )


async def async_next_speech(
    microphone: Microphone,
    has_passed: Callable[[], bool],
    is_unsettled: Callable[[], bool],
    recorded: asyncio.Task[bool],
    is_pending: Callable[[], bool],
    end: int,
) -> int | None:
    """Return where speech after `end` begins, or None once the window has passed without any.

    The window stays open until the permit is recorded.
    """
    speech = microphone.speech

    def is_over() -> bool:
        has_spoken = speech.speech_from(end) is not None
        return has_spoken or bool(microphone.closed) or not is_pending()

    await microphone.until(
        lambda: is_over() or (has_passed() and recorded.done()),
        recorded,
    )
    last_doubt = speech.position + _BENEFIT_OF_DOUBT

    def is_calm() -> bool:
        is_settled = not is_unsettled() or speech.position >= last_doubt
        return is_settled and microphone.is_caught_up and not microphone.arrivals.is_behind

    await microphone.until(lambda: is_over() or is_calm())
    return speech.speech_from(end) if is_pending() else None


def window_has_passed(speech: Segmenter, end: int, seconds: float, *, is_masked: bool) -> bool:
    """Return whether so many seconds have been heard since the speech that stops at `end`."""
    needed = math.ceil((seconds + (_HIDDEN_BY_BACKGROUND if is_masked else 0.0)) / FRAME_SECONDS)
    return speech.position - sound_ends(speech, end) >= needed
