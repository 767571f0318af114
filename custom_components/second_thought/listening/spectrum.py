"""Measure a frame's loudness and pitch."""

from math import log10

import numpy as np

from .silero import FRAME_SAMPLES, Floats

_RATE = 16000
# The floor keeps the faintest hiss from looking like a jump out of digital silence.
_LEAST_POWER = 10

_TAPER = np.sqrt(2 * np.hanning(FRAME_SAMPLES))
_HERTZ = np.fft.rfftfreq(FRAME_SAMPLES, 1 / _RATE)
_BANDS = (_HERTZ > 150, (_HERTZ > 150) & (_HERTZ < 1000), _HERTZ >= 1000)

_PITCH_SIZE = 3 * FRAME_SAMPLES
_PITCH_TAPER = np.hanning(2 * FRAME_SAMPLES)
_PITCH_HERTZ = np.fft.rfftfreq(_PITCH_SIZE, 1 / _RATE)
_HARMONICS = (_PITCH_HERTZ > 100) & (_PITCH_HERTZ < 1500)
_FAINTEST_OVERTONE = 0.03
_PERIODS = slice(_RATE // 400, _RATE // 70)
_TAPER_LIKENESS = np.fft.irfft(np.abs(np.fft.rfft(_PITCH_TAPER, _PITCH_SIZE)) ** 2)


def band_levels(samples: Floats) -> list[float]:
    """Return the decibels in all, below 1 kHz and above it. Rumble counts in none."""
    power = 2 * np.abs(np.fft.rfft(samples * _TAPER, norm="forward")) ** 2
    return [10 * log10(power[band].sum() + _LEAST_POWER) for band in _BANDS]


def pitch_strengths(previous: Floats, samples: Floats) -> tuple[float, float]:
    """Return the periodicity of two frames, and the peak of their cepstrum."""
    audio = np.concatenate((previous, samples)) * _PITCH_TAPER
    magnitudes = np.abs(np.fft.rfft(audio, _PITCH_SIZE)) * _HARMONICS
    if not magnitudes.any():
        return 0.0, 0.0
    # Magnitudes in place of powers, or the loudest band of a noise would look like a tone.
    likeness = np.fft.irfft(magnitudes)
    periodicity = (likeness[_PERIODS] / _TAPER_LIKENESS[_PERIODS]).max() * _TAPER_LIKENESS[0]
    logs = np.log(np.maximum(magnitudes, magnitudes.max() * _FAINTEST_OVERTONE))
    cepstrum = np.fft.irfft((logs - logs[_HARMONICS].mean()) * _HARMONICS)
    harmonics = cepstrum[_PERIODS].max() * _PITCH_SIZE / _HARMONICS.sum()
    return float(periodicity / likeness[0]), float(harmonics)
