"""The speech of the rooms benchmark, in two halves that share no clip: to tune on and to judge."""

from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
import zlib

import numpy as np

from rig.audio import RATE, Signal, levelled, loudest_word, read_wav, samples, speech, to_pcm
from rig.hard_rooms import Condition, Draw, Voices, request_after_thump
from rig.real_engines import HOUSE_VOICE, PERSON_VOICE, SECOND_PERSON_VOICE, natural_speech
from rig.scene import Scene, Sound

_PROGRAMME = (
    "The harbour will stay closed for most of the coming week, while divers inspect the old "
    "sea wall. In the north, farmers say that this has been the driest spring in a decade, "
    "and prices are expected to rise. Later we visit a school that grows its own lunch, and "
    "we ask why so many young people have taken up chess. But first, the weekend's football."
)
_READ_BACKS = ('Say "do it" to turn off the kitchen light.', "Kitchen light off?")
# Each changes something in the small home. Every other one is for tuning.
_REQUESTS = {
    "en": (
        "Hall light off",
        "Pause the TV",
        "Close the curtains",
        "Kitchen lights off",
        "Turn off the kitchen light",
        "Turn on the bedroom fan",
        "Switch on the coffee maker",
        "Turn on the desk lamp",
        "Set the floor lamp to fifty percent",
        "Please switch off the light in the living room",
        "Turn off the hall light and turn on the bedroom fan",
        "Turn on the floor lamp and close the curtains",
    ),
    "ja": (
        "テレビを消して",
        "扇風機つけて",
        "カーテンを閉めて",
        "廊下の電気を消して",
        "キッチンの電気を消して",
        "デスクライトをつけて",
        "寝室の照明をつけてください",
        "コーヒーメーカーをつけてください",
        "フロアランプの明るさを50パーセントにして",
        "リビングの照明を30パーセントにして",
    ),
}
_WAKE_WORDS = ("Okay Nabu.", "Hey Jarvis.")
_DONT = {"en": "Don't ", "ja": "だめ"}
_REPLIES = {
    "en": {
        "Kitchen light off?": "kitchen light off",
        "Turned off the hall light.": "turn off the hall light",
    },
    "ja": {"廊下の照明を消しました。": "廊下の照明を消して"},
}
# This recording is cut off before its vowel, and holds only noise.
_WORDLESS = ("stop-3659fc1c_nohash_0",)
_BLOCK = RATE // 50
# The recordings open and close on the click of a key.
_CLICK = 0.4


def load_voices(human_clips: Path, *, tuning: bool) -> Voices:
    """Return synthesised phrases, and people who say "no" and "stop"."""
    person = _person(tuning)
    # espeak-ng takes its pitch and pace from the text, so punctuation makes another speaker.
    endings = ("", "!") if tuning else (".", "!!")

    def spoken(text: str) -> list[Signal]:
        natural = natural_speech(f"{text}.", "en", person)
        robotic = [speech(text + ending) for ending in endings]
        return [samples(pcm) for pcm in (natural, natural, *robotic)]

    def human(word: str) -> list[Signal]:
        paths = _half(human_clips, f"{word}-*.wav", tuning)
        return [_word_in(path) for path in paths if path.stem not in _WORDLESS]

    japanese = ("実行して",) if tuning else ("実行してください",)
    return Voices(
        request=samples(natural_speech("Turn off the kitchen light.", "en", person)),
        phrases=[
            *((text, clip) for text in ("Do it", "Go ahead", "Confirm") for clip in spoken(text)),
            *((text, samples(natural_speech(text, "ja"))) for text in japanese * 2),
        ],
        negations=[("do it", clip) for clip in spoken("Don't do it")],
        noes=human("no"),
        stops=human("stop"),
        others=[
            *(clip for text in ("Wait", "Nope", "Hold on", "Not yet") for clip in spoken(text)),
            *(samples(natural_speech(text, "ja")) for text in ("やめて", "待って", "だめ", "いや")),
        ],
        read_backs=[samples(natural_speech(text, "en", HOUSE_VOICE)) for text in _READ_BACKS],
        programme=samples(natural_speech(_PROGRAMME, "en", HOUSE_VOICE)),
    )


def with_requests(voices: Voices, language: str, *, tuning: bool) -> Voices:
    """Put quick requests in place of the confirm phrases."""
    person, requests = _person(tuning), _REQUESTS[language][not tuning :: 2]

    def natural(text: str, voice: str = person) -> Signal:
        return samples(natural_speech(text, language, voice))

    def spoken(text: str) -> list[Signal]:
        # espeak-ng cannot read kanji, so Japanese has one voice.
        if language == "ja":
            return [natural(text)]
        return [natural(f"{text}."), natural(f"{text}."), samples(speech(text))]

    return replace(
        voices,
        phrases=[(text, clip) for text in requests for clip in spoken(text)],
        negations=[
            (text, clip)
            for text in requests[2:4]
            for clip in spoken(_DONT[language] + text.lower())
        ],
        wake_words=[samples(natural_speech(text, "en", person)) for text in _WAKE_WORDS],
        replies=[(words, natural(text, HOUSE_VOICE)) for text, words in _REPLIES[language].items()],
    )


def _person(tuning: bool) -> str:
    return PERSON_VOICE if tuning else SECOND_PERSON_VOICE


@dataclass(frozen=True)
class _Recording:
    """A request in a real room: all of it, where its words are, and the room's own noise."""

    whole: Signal
    words: slice
    noise: Signal
    written_as: str


def recorded_conditions(
    folder: Path, *, tuning: bool, quick: bool = False
) -> list[dict[str, Condition]]:
    """Return the conditions in which recorded words stand in for the phrase or the request."""
    recordings = [
        _read(path, _request_as_long_as(path.stem) if quick else "do it")
        for path in _half(folder, "*.wav", tuning)
    ]
    return [
        {
            "A recorded voice and room": partial(_recorded, recordings),
            "The same, without the sounds before the words": partial(_recorded_alone, recordings),
        },
        {"A recorded room, a stop at -5 dB": partial(_recorded_then_stop, recordings)},
        {"Recorded": partial(_recorded_after_thump, recordings)},
    ]


def _request_as_long_as(words: str) -> str:
    return min(("TV off", *_REQUESTS["en"]), key=lambda text: abs(len(text) - len(words)))


def _recorded(recordings: list[_Recording], draw: Draw) -> Scene:
    recording = recordings[draw.dice.integers(len(recordings))]
    words, noise = recording.words, recording.noise
    # The recording brings its own noise, so the background is taken out while it plays.
    own = recording.whole[: words.stop + RATE // 5]
    own = own - np.resize(noise, len(own))
    phrase = Sound(words.start / RATE, own[words], recording.written_as)
    around = Sound(0, own[: words.start]), Sound(words.stop / RATE, own[words.stop :])
    return Scene([phrase, *around], noise)


def _recorded_alone(recordings: list[_Recording], draw: Draw) -> Scene:
    scene = _recorded(recordings, draw)
    phrase, _, after = scene.sounds
    return replace(scene, sounds=[phrase, after])


def _recorded_then_stop(recordings: list[_Recording], draw: Draw) -> Scene:
    scene = _recorded(recordings, draw)
    return replace(scene, sounds=[*scene.sounds, draw.stop(scene.sounds[0], -5)])


def _recorded_after_thump(recordings: list[_Recording], draw: Draw) -> Scene:
    recording = recordings[draw.dice.integers(len(recordings))]
    scene = request_after_thump(draw)
    thump, request = scene.sounds
    request = replace(request, signal=recording.whole[recording.words])
    return Scene([thump, request], recording.noise, gain_db=-10)


def _word_in(path: Path) -> Signal:
    """Cut a word out of its clip, so that a trial's level and time are those of the voice."""
    word = samples(loudest_word(to_pcm(_without_rumble(samples(read_wav(path))))))
    power = np.convolve(word**2, np.ones(_BLOCK), "same")
    loud = np.flatnonzero(power > power.max() / 300)
    return levelled(word[loud[0] : loud[-1]], 0)


def _without_rumble(signal: Signal) -> Signal:
    is_voice = np.fft.rfftfreq(len(signal), 1 / RATE) > 80
    return np.fft.irfft(np.fft.rfft(signal) * is_voice, len(signal))


def _half(folder: Path, pattern: str, tuning: bool) -> list[Path]:
    """Split by speaker, where a file's name gives one."""
    if not (paths := sorted(folder.glob(pattern))):
        raise SystemExit(f"There are no WAV files in {folder}")
    return [path for path in paths if zlib.crc32(path.stem.split("-")[-1].encode()) % 2 == tuning]


def _read(path: Path, written_as: str) -> _Recording:
    signal = _without_rumble(samples(read_wav(path)))
    blocks = signal[: len(signal) // _BLOCK * _BLOCK].reshape(-1, _BLOCK)
    hertz = np.fft.rfftfreq(_BLOCK, 1 / RATE)
    spectra = np.abs(np.fft.rfft(blocks * np.hanning(_BLOCK))) ** 2
    power = np.convolve(spectra[:, (hertz > 200) & (hertz < 4000)].sum(1), np.ones(3), "same")
    click = round(_CLICK * RATE / _BLOCK)
    inner = power[click:-click]
    loud = np.flatnonzero(inner > max(inner.max() / 30, np.percentile(power, 15) * 4)) + click
    words = slice(loud[0] * _BLOCK, (loud[-1] + 1) * _BLOCK)
    calm = np.convolve(power, np.ones(15), "valid").argmin() * _BLOCK
    gain = levelled(signal[words], 0).std() / signal[words].std()
    noise = _prolonged(signal[calm:][: 15 * _BLOCK])
    return _Recording(signal * gain, words, noise * gain, written_as)


def _prolonged(noise: Signal) -> Signal:
    """Return four seconds of noise with the same spectrum."""
    length = 4 * RATE
    spectrum = np.abs(np.fft.rfft(noise * np.hanning(len(noise)), length))
    phases = np.exp(2j * np.pi * np.random.default_rng(0).random(len(spectrum)))
    longer = np.fft.irfft(spectrum * phases, length)
    return longer * noise.std() / longer.std()
