"""What is known of each 32 ms of audio. Positions in a stream are frame numbers."""

from dataclasses import dataclass

FRAME_SECONDS = 0.032


def frames(seconds: float) -> int:
    """Return the nearest number of frames."""
    return round(seconds / FRAME_SECONDS)


@dataclass(frozen=True, slots=True)
class Frame:
    """How likely a frame is to be speech, and its levels in decibels."""

    probability: float
    level: float
    # Below 1 kHz, where vowels are loud, and above it, where consonants and clatter are.
    low: float
    high: float
    # How closely it repeats at the pitch of a voice. A breath does not, but a ringing plate does.
    periodicity: float = 0.0
    # How clearly it has a row of overtones, which the plate lacks.
    harmonics: float = 0.0
    # Every sample is zero.
    is_blank: bool = False
    # Home Assistant would end the turn here, so the shortest pause will now do.
    is_stock_ending: bool = False
