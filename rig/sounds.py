"""Made-up sounds of a home, and what a room does to them. Levels are relative to the speaker."""

import numpy as np
from numpy.random import Generator

from .audio import RATE, Signal, levelled

_SCALE = (0, 2, 4, 5, 7, 9, 11)


def add(track: Signal, sound: Signal, at: float) -> None:
    """Mix a sound into a track. What falls outside the track is lost."""
    start = round(at * RATE)
    part = sound[max(-start, 0) : max(len(track) - start, 0)]
    track[max(start, 0) :][: len(part)] += part


def room_response(rt60: float, dice: Generator) -> Signal:
    """Return a click as heard across a room. It leaves the level of speech about as it is."""
    time = _time(rt60)
    low, high = _band(len(time), 0, 2000, dice), _band(len(time), 2000, 8000, dice) * 1.7
    echoes = low * 10 ** (-3 * time / rt60) + high * 10 ** (-4 * time / rt60)
    echoes[: RATE // 250] = 0
    echoes *= 10 ** (dice.uniform(-3, 6) / 20) / _norm(echoes)
    echoes[0] = 1
    return echoes / _norm(echoes)


def in_room(signal: Signal, response: Signal) -> Signal:
    """Return a signal with its reverberation, and no longer."""
    # A small multiple of a power of two is about as quick, and often far shorter than the next.
    size = ((len(signal) + len(response) >> 15) + 1) << 15
    return np.fft.irfft(np.fft.rfft(signal, size) * np.fft.rfft(response, size))[: len(signal)]


def room_noise(seconds: float, dice: Generator) -> Signal:
    """Return steady noise, anywhere from a hiss to a rumble."""
    hertz = np.fft.rfftfreq(length := round(seconds * RATE), 1 / RATE)
    slope = (hertz + 80) ** -dice.uniform(0, 0.9)
    return np.fft.irfft(np.fft.rfft(dice.normal(size=length)) * slope, length)


def music(seconds: float, dice: Generator) -> Signal:
    """Return chords, a bass line and a tune, over a drum kit."""
    notes, drums = np.zeros((2, round(seconds * RATE)))
    beat, key = 60 / dice.uniform(80, 140), dice.integers(45, 57)

    def pitch(degree: int) -> float:
        return 440 * 2 ** ((key + _SCALE[degree % 7] + degree // 7 * 12 - 69) / 12)

    for index, at in enumerate(np.arange(-dice.uniform(0, 4 * beat), seconds, beat / 2)):
        if index % 8 == 0:
            root = dice.integers(7)
            for step in (0, 2, 4):
                add(notes, _note(pitch(root + step + 7), 4 * beat, 1.5) / 2, at)
        if index % 2 == 0:
            add(notes, _note(pitch(root - 7), beat, 0.4), at)
            add(drums, _snare(dice) if index % 4 else _kick(), at)
        if dice.random() < 0.6:
            add(notes, _note(pitch(dice.integers(7, 18)), beat, 0.25) * 0.7, at)
        add(drums, _band(1200, 6000, 8000, dice) * np.exp(-_time(0.075) / 0.015) / 6, at)
    return levelled(notes, 0) + levelled(drums, dice.uniform(-4, 4))


def clatter(dice: Generator) -> Signal:
    """Return a few plates, forks or keys being put down."""
    track = np.zeros(RATE * 7 // 10)
    for at in (0, *dice.uniform(0.03, 0.4, dice.integers(1, 5))):
        time, ringing = _time(0.3), dice.uniform(0.01, 0.08)
        hit = _band(len(time), 100, 8000, dice) * np.exp(-time / dice.uniform(0.003, 0.02))
        for hertz in np.exp(dice.uniform(np.log(600), np.log(7000), 5)):
            hit += dice.random() * np.sin(2 * np.pi * hertz * time) * np.exp(-time / ringing)
        add(track, hit * dice.uniform(0.3, 1), at)
    return track


def breath(dice: Generator) -> Signal:
    """Return a breath through the mouth or the nose."""
    length = round(dice.uniform(0.25, 0.6) * RATE)
    air = _band(length, dice.uniform(100, 600), dice.uniform(2500, 6000), dice)
    for centre in (dice.uniform(500, 1100), dice.uniform(1400, 2600)):
        air += dice.random() * _band(length, centre * 0.8, centre * 1.2, dice)
    return air * np.hanning(length) ** 0.7


def thump(dice: Generator) -> Signal:
    """Return a door, a dropped book or a knock on the satellite's shelf."""
    time = _time(0.3)
    body = np.sin(2 * np.pi * dice.uniform(50, 220) * time * (1 - time * dice.random()))
    knock = _band(len(time), 40, dice.uniform(300, 2500), dice) * dice.random()
    return (body + knock) * np.exp(-time / dice.uniform(0.03, 0.1))


def chime(dice: Generator) -> Signal:
    """Return the two or three rising notes with which a satellite wakes."""
    track, hertz = np.zeros(round(dice.uniform(0.5, 0.9) * RATE)), dice.uniform(400, 900)
    for index in range(dice.integers(2, 4)):
        at = index * 0.12
        add(track, _note(hertz * 1.26**index, len(track) / RATE - at, 0.15), at)
    return track


def _norm(signal: Signal) -> float:
    # `np.linalg.norm` starts threads, which go on spinning.
    return np.sqrt(np.square(signal).sum())


def _time(seconds: float) -> Signal:
    return np.arange(round(seconds * RATE)) / RATE


def _band(length: int, low: float, high: float, dice: Generator) -> Signal:
    hertz = np.fft.rfftfreq(length, 1 / RATE)
    spectrum = np.fft.rfft(dice.normal(size=length)) * ((low <= hertz) & (hertz <= high))
    noise = np.fft.irfft(spectrum, length)
    return noise / noise.std()


def _note(hertz: float, seconds: float, fading: float) -> Signal:
    time = _time(seconds)
    tone = sum(np.sin(2 * np.pi * hertz * n * time) / n**1.3 for n in range(1, 7))
    return tone * np.exp(-time / fading) * np.minimum(np.minimum(time, seconds - time) / 0.01, 1)


def _kick() -> Signal:
    time = _time(0.25)
    return np.sin(2 * np.pi * (50 * time + 2.5 * (1 - np.exp(-time / 0.03)))) * np.exp(-time / 0.07)


def _snare(dice: Generator) -> Signal:
    time = _time(0.2)
    rattle = _band(len(time), 300, 7000, dice) / 2
    return (np.sin(2 * np.pi * 190 * time) / 2 + rattle) * np.exp(-time / 0.045)
