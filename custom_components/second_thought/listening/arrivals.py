"""Notice audio that was lost on its way: the stream falls behind the clock, and stays so. Pure."""

from math import inf

# Shorter than any word.
_TOLERANCE = 0.15
# Audio that was only held up comes in a burst, and has caught up by then.
_CATCHING_UP = 0.5
# A satellite may send nothing while it plays its chime.
_CHIME_WITHIN = 0.5


class Arrivals:
    """Follows one stream. All times are seconds."""

    def __init__(self) -> None:
        """Start before the first audio."""
        # How much audio had come when the microphone last opened.
        self.opened_at = 0.0
        self.has_lost_audio = False
        self._received_in_time = 0.0
        self._lag = inf
        self._behind_since: float | None = None

    @property
    def is_behind(self) -> bool:
        """Return whether audio is missing that may yet come."""
        return self._behind_since is not None

    def note(self, now: float, received: float) -> None:
        """Note that by now, so much audio has come in all."""
        if now - received > self._lag + _TOLERANCE:
            if self._behind_since is None:
                self._behind_since = now
            if now - self._behind_since < _CATCHING_UP:
                return
            # Audio that was held up may have come before the gap, and then that is no chime.
            resumed_from = received - (now - self._behind_since)
            if self._received_in_time < _CHIME_WITHIN and resumed_from < _CHIME_WITHIN + _TOLERANCE:
                self.opened_at = self._received_in_time
            else:
                self.has_lost_audio = True
        self._lag, self._received_in_time, self._behind_since = now - received, received, None
