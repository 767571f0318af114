"""Speech, silence and noise as 16 kHz, 16-bit mono PCM."""

import asyncio
from functools import cache
import io
from pathlib import Path
import re
import subprocess
from typing import Literal
import wave
import zlib

import numpy as np

RATE = 16_000
WIDTH = 2
SPEECH_RMS = 3000  # About -21 dBFS: someone speaking close to a satellite.

type Signal = np.ndarray

_KANJI = re.compile("[\u4e00-\u9fff々]")
_KANA = "かきくけこさしすせそたちつてとなにのまみめもらりれろ"


def samples(pcm: bytes) -> Signal:
    """Return PCM as floats, on the scale of its integers."""
    return np.frombuffer(pcm, "<i2").astype(np.float32)


def to_pcm(signal: Signal) -> bytes:
    """Return floats as PCM, clipped."""
    return np.clip(np.rint(signal), -32768, 32767).astype("<i2").tobytes()


def duration(pcm: bytes) -> float:
    """Return the length of audio in seconds."""
    return len(pcm) / (RATE * WIDTH)


def silence(seconds: float) -> bytes:
    """Return digital silence."""
    return bytes(round(seconds * RATE) * WIDTH)


def levelled(signal: Signal, level_db: float) -> Signal:
    """Scale a signal to a level relative to `speech`: -20 is 20 dB below the speaker."""
    return signal * SPEECH_RMS * 10 ** (level_db / 20) / np.sqrt(np.mean(signal**2))


def at_pace(signal: Signal, pace: float) -> Signal:
    """Resample a signal, which makes a voice quicker and higher, or slower and lower."""
    length = round(len(signal) / pace)
    return np.fft.irfft(np.fft.rfft(signal), length) * length / len(signal)


def mix(pcm: bytes, other: bytes, level_db: float | None = None, *, at: float = 0) -> bytes:
    """Add other audio from `at` seconds on, first scaled to `level_db` if that is given."""
    first = samples(pcm)
    second = samples(other) if level_db is None else levelled(samples(other), level_db)
    second = np.pad(second, (round(at * RATE), 0))
    length = max(len(first), len(second))
    return to_pcm(sum(np.pad(part, (0, length - len(part))) for part in (first, second)))


def noise(
    kind: Literal["fan", "hum", "water"], seconds: float = 10, level_db: float = -10, seed: int = 0
) -> bytes:
    """Return a steady household noise that loops without a click if it lasts whole seconds."""
    random = np.random.default_rng(seed)
    time = np.arange(round(seconds * RATE)) / RATE
    hertz = np.fft.rfftfreq(len(time), 1 / RATE)

    def shaped(gain: np.ndarray) -> np.ndarray:
        signal = np.fft.irfft(np.fft.rfft(random.normal(size=len(time))) * gain, len(time))
        return signal / signal.std()

    match kind:
        case "fan":
            signal = (
                shaped(hertz / (hertz + 40) / (hertz + 250)) + np.sin(2 * np.pi * 93 * time) / 3
            )
        case "hum":
            signal = sum(np.sin(2 * np.pi * 50 * n * time + n) / n for n in range(1, 9))
        case "water":
            splashes = 1 + shaped(hertz < 25) / 4
            signal = shaped(hertz / (hertz**2 + 1500**2)) * splashes
    return to_pcm(levelled(signal, level_db))


@cache
def speech(text: str, language: str = "en") -> bytes:
    """Return text spoken by espeak-ng. It blocks for some milliseconds the first time.

    Each text gets its own pitch and pace, so that texts that begin alike do not sound alike.
    """
    seed = zlib.crc32(text.encode())
    # espeak-ng cannot read kanji. Two kana for each give speech of the right length.
    readable = _KANJI.sub(lambda k: "".join(_KANA[ord(k[0]) // n % 25] for n in (1, 25)), text)
    voice = ["-v", language, "-p", str(35 + seed % 41), "-s", str(165 + seed // 41 % 21)]
    wav = subprocess.run(
        ["espeak-ng", *voice, "--stdout"], input=readable.encode(), capture_output=True, check=True
    ).stdout
    return as_utterance(read_wav(io.BytesIO(wav)))


def as_utterance(pcm: bytes) -> bytes:
    """Trim the quiet from both ends of speech, and bring it to the speaker's level."""
    signal = samples(pcm)
    loud = np.flatnonzero(np.abs(signal) > np.abs(signal).max() / 50)
    return to_pcm(levelled(signal[loud[0] : loud[-1] + 1], 0))


def loudest_word(pcm: bytes) -> bytes:
    """Cut the one word out of a recording with room noise around it, at the speaker's level."""
    frame = RATE // 100
    signal = samples(pcm)
    power = np.square(signal[: len(signal) // frame * frame]).reshape(-1, frame).mean(1)
    # The median over a tenth of a second finds the vowel, and passes over a click.
    steady = np.median(np.lib.stride_tricks.sliding_window_view(power, 11), axis=1)
    vowel, peak = steady.argmax() + 5, steady.max()
    loud = np.flatnonzero(power > max(peak / 300, min(np.percentile(power, 20) * 4, peak / 2)))
    # A "stop" has two closures in it. A longer gap parts the word from other sounds.
    words = np.split(loud, np.flatnonzero(np.diff(loud) > 15) + 1)
    word = min(words, key=lambda frames: np.abs(frames - vowel).min())
    return to_pcm(levelled(signal[word[0] * frame : (word[-1] + 1) * frame], 0))


def read_wav(source: Path | io.BytesIO) -> bytes:
    """Return a 16-bit mono WAV file's audio at our rate."""
    with wave.open(str(source) if isinstance(source, Path) else source) as wav:
        signal = samples(wav.readframes(wav.getnframes()))
        return to_pcm(at_pace(signal, wav.getframerate() / RATE))


async def decode(file: bytes) -> bytes:
    """Return the audio of a file in any format."""
    ffmpeg = await asyncio.create_subprocess_exec(
        *("ffmpeg", "-v", "quiet", "-i", "-", "-f", "s16le", "-ac", "1", "-ar", str(RATE), "-"),
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
    )
    return (await ffmpeg.communicate(file))[0]
