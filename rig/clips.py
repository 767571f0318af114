"""Transcribe audio by finding known clips in it."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from .audio import RATE, samples

_FRAME = RATE // 50
_SHORTEST_PART = RATE // 5
# This much may be missing at either end of a clip that is still heard in full.
_SLACK = RATE // 10
# Short parts of different clips can be alike by chance, so they must match more closely.
_LIKENESS, _LIKENESS_IF_SHORT, _SHORT = 0.6, 0.85, RATE * 2 // 5


@dataclass(frozen=True)
class _Match:
    start: int
    end: int
    energy: float
    text: str


class Clips:
    """Clips of speech with their texts."""

    def __init__(self) -> None:
        self._texts: dict[bytes, str] = {}

    def add(self, pcm: bytes, text: str) -> None:
        self._texts[pcm] = text

    def transcribe(self, pcm: bytes) -> str:
        """Return the texts of the clips in the audio, with a share of the words of a cut one."""
        audio = np.trim_zeros(samples(pcm))
        clips = list(self._texts.items())
        if not clips or len(audio) < _FRAME:
            return ""
        size = 1 << (len(audio) + max(len(clip) for clip, _ in clips) // 2).bit_length()
        spectrum, energy = np.fft.rfft(audio, size), _running_energy(audio)
        matches = [
            _match(audio, samples(clip), offset, text)
            for clip, text in clips
            for offset in _offsets(spectrum, energy, clip, size)
        ]
        heard: list[_Match] = []
        for match in sorted(matches, key=lambda match: -match.energy):
            if all(min(match.end, m.end) - max(match.start, m.start) < _SLACK for m in heard):
                heard.append(match)
        return " ".join(m.text for m in sorted(heard, key=lambda match: match.start) if m.text)


def _running_energy(signal: np.ndarray) -> np.ndarray:
    return np.concatenate(([0], np.cumsum(np.square(signal, dtype=np.float64))))


@lru_cache(maxsize=128)
def _analyse(clip: bytes, size: int) -> tuple[np.ndarray, np.ndarray]:
    signal = samples(clip)
    return np.fft.rfft(signal[::-1], size), _running_energy(signal)


def _offsets(spectrum: np.ndarray, energy: np.ndarray, clip: bytes, size: int) -> Iterator[int]:
    """Yield where a clip starts in the audio, which may be before the audio does."""
    clip_spectrum, clip_energy = _analyse(clip, size)
    length, clip_length = len(energy) - 1, len(clip_energy) - 1
    products = np.fft.irfft(spectrum * clip_spectrum, size)[: length + clip_length - 1]
    peaks = np.flatnonzero(products > products.max() / 50)
    peaks = peaks[products[peaks] >= np.maximum(products[peaks - 1], np.roll(products, -1)[peaks])]

    offsets = peaks - (clip_length - 1)
    starts, ends = np.maximum(offsets, 0), np.minimum(offsets + clip_length, length)
    both = (energy[ends] - energy[starts]) * (
        clip_energy[ends - offsets] - clip_energy[starts - offsets]
    )
    likeness = products[peaks] / np.sqrt(both + 1)
    overlap = ends - starts
    is_short = overlap < min(_SHORT, clip_length - _SLACK)
    likeness[likeness < np.where(is_short, _LIKENESS_IF_SHORT, _LIKENESS)] = 0
    likeness[overlap < min(_SHORTEST_PART, clip_length * 0.8)] = 0
    while likeness.any():
        best = offsets[likeness.argmax()]
        yield int(best)
        likeness[np.abs(offsets - best) < clip_length / 2] = 0


def _match(audio: np.ndarray, clip: np.ndarray, offset: int, text: str) -> _Match:
    """Work out which part of a clip is really there, and so which of its words."""
    padded = np.pad(audio, len(clip))
    frames = len(clip) // _FRAME
    found = padded[len(clip) + offset :][: frames * _FRAME].reshape(frames, _FRAME)
    wanted = clip[: frames * _FRAME].reshape(frames, _FRAME)
    products, energies = (found * wanted).sum(1), np.square(wanted).sum(1)
    loud = energies > energies.mean() / 10
    gain = products[products.argmax()] / energies[products.argmax()]
    present = np.flatnonzero(loud & (products > energies * gain / 2)) * _FRAME
    if not len(present):
        return _Match(offset, offset, 0, "")
    first, last = np.flatnonzero(loud)[[0, -1]] * _FRAME

    # Japanese has no spaces, and is cut by the character.
    separator = " " if text.isascii() or " " in text else ""
    words = text.split() if separator else list(text)
    per_sample = len(words) / (last - first + 1)
    lost_before, lost_after = (
        0 if lost <= _SLACK else int(np.ceil(lost * per_sample))
        for lost in (present[0] - first, last - present[-1])
    )
    return _Match(
        offset + present[0],
        offset + present[-1],
        float(products.sum() * gain),
        separator.join(words[lost_before : len(words) - lost_after]),
    )
