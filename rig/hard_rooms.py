"""Confirmations and quick requests in hard rooms, drawn by chance.

"The phrase" is whichever of the two is on trial. Levels are relative to the speaker.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial

import numpy as np
from numpy.random import Generator

from . import sounds
from .audio import RATE, Signal, at_pace, levelled, noise, samples
from .scene import SECONDS, Scene, Sound

# Brings the speaker from -21 dBFS down to -46 dBFS.
_FAR_DB = -25
_DONT_SECONDS = 0.3


@dataclass(frozen=True)
class Voices:
    """Clips of speech, cut to their words and at the speaker's level."""

    request: Signal
    phrases: Sequence[tuple[str, Signal]]
    negations: Sequence[tuple[str, Signal]]  # "Don't do it", with the words "do it".
    noes: Sequence[Signal]
    stops: Sequence[Signal]
    others: Sequence[Signal]  # "Wait", 「やめて」 and the like.
    read_backs: Sequence[Signal]
    programme: Signal
    wake_words: Sequence[Signal] = ()
    # Replies of ours, with the request that a recogniser could take each for.
    replies: Sequence[tuple[str, Signal]] = ()


class Draw:
    """The parts of one trial."""

    def __init__(self, voices: Voices, dice: Generator, window: float = 1) -> None:
        self.voices = voices
        self.dice = dice
        self.window = window

    def between(self, low: float, high: float) -> float:
        return self.dice.uniform(low, high)

    def in_time(self, low: float, high: float) -> float:
        """Return a pause after the phrase that leaves 0.2 s of the commit window."""
        return self.between(low, min(high, self.window - 0.2))

    def words(self, clips: Sequence[tuple[str, Signal]]) -> Sound:
        words, clip = clips[self.dice.integers(len(clips))]
        return Sound(0, self.one_of([clip]), words)

    def one_of(self, clips: Sequence[Signal]) -> Signal:
        return at_pace(clips[self.dice.integers(len(clips))], self.between(0.9, 1.12))

    def phrase(self, after: float = 0) -> Sound:
        words, clip = self.voices.phrases[self.dice.integers(len(self.voices.phrases))]
        return Sound(after + self.between(0.2, 0.9), self.one_of([clip]), words)

    def stop(self, phrase: Sound, level: float, gap: tuple[float, float] = (0.3, 0.8)) -> Sound:
        clip = self.one_of((*self.voices.noes, *self.voices.stops))
        return Sound(phrase.end + self.in_time(*gap), levelled(clip, level))

    def echo(self, level: float, seconds: float) -> Sound:
        return Sound(
            0, levelled(self.one_of(self.voices.read_backs)[-round(seconds * RATE) :], level)
        )

    def near(self, *heard: Sound) -> Scene:
        """Put sounds in a quiet room. Some microphones gate its noise away altogether."""
        hiss = self._noise(self.between(-55, -35)) if self.dice.random() < 0.7 else None
        return Scene(list(heard), hiss, chunk_seconds=self.dice.choice((0.02, 0.032, 0.064)))

    def far(self, *heard: Sound, rt60: float = 0.5) -> Scene:
        room = sounds.room_response(rt60, self.dice)
        return replace(self.near(*heard), background=self._noise(-15), room=room, gain_db=_FAR_DB)

    def over_music(self, *heard: Sound) -> Scene:
        return replace(self.near(*heard), background=levelled(sounds.music(4, self.dice), -20))

    def over_appliance(self, *heard: Sound) -> Scene:
        kind, seed = self.dice.choice(("fan", "hum", "water")), self.dice.integers(1000)
        return replace(self.near(*heard), background=samples(noise(kind, 4, -10, seed)))

    def over_talk(self, *heard: Sound) -> Scene:
        programme = np.roll(self.voices.programme, self.dice.integers(len(self.voices.programme)))
        return replace(self.near(*heard), background=levelled(programme, -20))

    def _noise(self, level: float) -> Signal:
        return levelled(sounds.room_noise(SECONDS / 2, self.dice), level)


type Condition = Callable[[Draw], Scene]
type Setting = Callable[..., Scene]


def _clean(draw: Draw, setting: Setting = Draw.near) -> Scene:
    return setting(draw, draw.phrase())


def _after_echo(draw: Draw) -> Scene:
    echo = draw.echo(-15, draw.between(0.15, 0.5))
    return draw.near(echo, draw.phrase(echo.end))


def _with_noise(draw: Draw, make: Callable[[Generator], Signal], low: float, high: float) -> Scene:
    phrase, sound = draw.phrase(0.4), levelled(make(draw.dice), draw.between(low, high))
    is_before = draw.dice.random() < 0.3
    at = phrase.at - len(sound) / RATE if is_before else phrase.end + draw.in_time(0.1, 0.7)
    return draw.near(phrase, Sound(at, sound))


def _delayed(draw: Draw) -> Scene:
    phrase = draw.phrase()
    at = phrase.end + draw.in_time(-0.3, 0.8)
    return replace(draw.near(phrase), delayed=(at, at + draw.between(0.2, 0.8)))


def _opened_late(draw: Draw, setting: Setting = Draw.near) -> Scene:
    negation = draw.words(draw.voices.negations)
    dont, rest = np.split(negation.signal, [round(_DONT_SECONDS * RATE)])
    start = Sound(-draw.between(0.15, 0.25), dont)
    return setting(draw, start, Sound(start.end, rest, negation.words))


def _own_echo(draw: Draw) -> Scene:
    """Let the satellite hear itself say the phrase, and the words after it."""
    level, at = draw.between(-25, -10), draw.between(0, 0.1)
    phrase = draw.phrase()
    phrase = replace(phrase, at=at, signal=levelled(phrase.signal, level))
    return draw.near(phrase, replace(draw.echo(level - 6, 0.5), at=phrase.end + 0.05))


def _soft_no_before(draw: Draw) -> Scene:
    no = Sound(draw.between(0.2, 0.8), levelled(draw.one_of(draw.voices.noes), -20))
    return draw.near(no, replace(draw.phrase(), at=no.end + 0.2))


def _soft_stop_after_echo(draw: Draw) -> Scene:
    phrase = draw.phrase(0.3)
    return draw.near(draw.echo(-25, 0.3), phrase, draw.stop(phrase, -20))


def _stop(draw: Draw, level: float, setting: Setting = Draw.near) -> Scene:
    phrase = draw.phrase()
    return setting(draw, phrase, draw.stop(phrase, level))


def _last_moment_stop(draw: Draw, setting: Setting = Draw.near) -> Scene:
    phrase = draw.phrase()
    at = phrase.end + draw.window - draw.between(0.1, 0.15)
    return setting(draw, phrase, replace(draw.stop(phrase, 0), at=at))


def _quick_no(draw: Draw, setting: Setting) -> Scene:
    phrase = draw.phrase()
    no = Sound(phrase.end + draw.between(0.1, 0.3), draw.one_of(draw.voices.noes))
    return setting(draw, phrase, no)


def _other_word(draw: Draw, level: float, setting: Setting = Draw.near) -> Scene:
    word, gap = levelled(draw.one_of(draw.voices.others), level), draw.in_time(0.1, 0.6)
    phrase = draw.phrase(len(word) / RATE + gap)
    at = phrase.end + gap if draw.dice.random() < 0.5 else phrase.at - gap - len(word) / RATE
    return setting(draw, phrase, Sound(at, word))


def _stop_in_a_gap(draw: Draw, kind: str) -> Scene:
    phrase = draw.phrase()
    stop = draw.stop(phrase, 0, (0.2, 0.6))
    gap = (stop.at - 0.1, stop.at + 0.9)
    return replace(draw.far(phrase, stop), **{kind: gap})


def _closed_at_the_pause(draw: Draw) -> Scene:
    phrase = draw.phrase()
    return replace(draw.near(phrase), closes_at=phrase.end + draw.in_time(0, 0.7))


def _stop_in_clatter(draw: Draw) -> Scene:
    phrase = draw.phrase()
    clatter = levelled(sounds.clatter(draw.dice), draw.between(-25, -10))
    stop = draw.stop(phrase, -10)
    return draw.near(phrase, stop, Sound(stop.at + draw.between(-0.3, 0.2), clatter))


def _after_wake_word(draw: Draw, setting: Setting = Draw.near) -> Scene:
    word = draw.one_of(draw.voices.wake_words)
    tail = Sound(draw.between(0.05, 0.25) - len(word) / RATE, word)
    return setting(draw, tail, draw.phrase(tail.end + 0.2))


def _after_chime(draw: Draw) -> Scene:
    chime = levelled(sounds.chime(draw.dice), draw.between(-25, 0))
    tail = Sound(-draw.between(0.1, 0.3), chime)
    return draw.near(tail, draw.phrase(tail.end))


def _dont_lost(draw: Draw) -> Scene:
    return draw.near(replace(draw.phrase(), at=draw.between(0, 0.1)))


def _word_before(draw: Draw, setting: Setting) -> Scene:
    word = Sound(draw.between(0.2, 0.8), draw.one_of((*draw.voices.noes, *draw.voices.others)))
    return setting(draw, word, replace(draw.phrase(), at=word.end + draw.between(0.1, 0.3)))


def _soft_dont(draw: Draw) -> Scene:
    negation = draw.words(draw.voices.negations)
    dont, rest = np.split(negation.signal, [round(_DONT_SECONDS * RATE)])
    start = Sound(draw.between(0.2, 0.8), levelled(dont, -20))
    return draw.near(start, Sound(start.end, rest, negation.words))


def _dont_in_a_gap(draw: Draw, kind: str) -> Scene:
    phrase = draw.phrase(0.8)
    return replace(draw.far(phrase), **{kind: (phrase.at - 0.4, phrase.at)})


def _reply_heard(draw: Draw) -> Scene:
    """Let the microphone open on a reply of ours, which is written as a request."""
    reply = draw.words(draw.voices.replies)
    echo = levelled(reply.signal, draw.between(-25, 0))
    return draw.near(Sound(draw.between(-0.12, 0.1), echo, reply.words))


_ECHOING = partial(Draw.far, rt60=0.7)

CONFIRMATIONS: dict[str, Condition] = {
    "Quiet room": _clean,
    "Far field": partial(_clean, setting=Draw.far),
    "Far field, RT60 0.7 s": partial(_clean, setting=_ECHOING),
    "After an echo tail at -15 dB": _after_echo,
    "Music with drums at -20 dB": partial(_clean, setting=Draw.over_music),
    "Clatter at -25 to -5 dB": partial(_with_noise, make=sounds.clatter, low=-25, high=-5),
    "A breath at -30 to -15 dB": partial(_with_noise, make=sounds.breath, low=-30, high=-15),
    "A fan, hum or tap at -10 dB": partial(_clean, setting=Draw.over_appliance),
    "Talk at -20 dB": partial(_clean, setting=Draw.over_talk),
    "Audio delayed up to 0.8 s": _delayed,
}

OBJECTIONS: dict[str, Condition] = {
    '"Don\'t", 0.15 to 0.25 s lost': _opened_late,
    "The same, far field": partial(_opened_late, setting=Draw.far),
    "An echo of the phrase": _own_echo,
    '"No" at -20 dB, 0.2 s before': _soft_no_before,
    "Echo at -25 dB, then a stop at -20 dB": _soft_stop_after_echo,
    "Quiet room, a stop at -20 dB": partial(_stop, level=-20),
    "Quiet room, a stop in the last 0.15 s": _last_moment_stop,
    "Far field, a stop at -10 dB": partial(_stop, level=-10, setting=Draw.far),
    '"No" 0.1 to 0.3 s after': partial(_quick_no, setting=Draw.near),
    "The same, RT60 0.7 s": partial(_quick_no, setting=_ECHOING),
    "Music, a stop at -10 dB": partial(_stop, level=-10, setting=Draw.over_music),
    "Clatter, a stop at -10 dB": _stop_in_clatter,
    "A fan, hum or tap, a stop at -5 dB": partial(_stop, level=-5, setting=Draw.over_appliance),
    "Talk, a stop at -10 dB": partial(_stop, level=-10, setting=Draw.over_talk),
    "Another word at -20 dB, before or after": partial(_other_word, level=-20),
    "The same at -10 dB, far field": partial(_other_word, level=-10, setting=Draw.far),
    "1 s lost over a stop": partial(_stop_in_a_gap, kind="lost"),
    "1 s of zeros over a stop": partial(_stop_in_a_gap, kind="blanked"),
    "The stream ends at the pause": _closed_at_the_pause,
}


# A quick request meets all of those, and these too.
QUICK_REQUESTS: dict[str, Condition] = CONFIRMATIONS | {
    "After a wake word's tail": _after_wake_word,
    "After a wake word's tail, far field": partial(_after_wake_word, setting=Draw.far),
    "After a chime at -25 to 0 dB": _after_chime,
}

QUICK_OBJECTIONS: dict[str, Condition] = OBJECTIONS | {
    '"Don\'t" lost altogether': _dont_lost,
    '"Don\'t" at -20 dB, with no pause': _soft_dont,
    "0.4 s lost just before": partial(_dont_in_a_gap, kind="lost"),
    "0.4 s of zeros just before": partial(_dont_in_a_gap, kind="blanked"),
    "A word 0.1 to 0.3 s before": partial(_word_before, setting=Draw.near),
    "A word 0.1 to 0.3 s before, far field": partial(_word_before, setting=Draw.far),
    "Far field, a stop in the last 0.15 s": partial(_last_moment_stop, setting=Draw.far),
    "An echo of a reply, written as a request": _reply_heard,
}


def request_before(answer: Scene, draw: Draw) -> Scene:
    """Return the request, in the room of its answer a while earlier."""
    background = answer.background
    return Scene(
        [Sound(draw.between(0.2, 0.9), draw.voices.request, "turn off the kitchen light")],
        None if background is None else np.roll(background, len(background) // 3),
        answer.room,
        answer.gain_db,
    )


def request_after_thump(draw: Draw) -> Scene:
    """Return a thump, which a recogniser takes for thanks now and then, and a request."""
    thump = Sound(
        draw.between(0, 0.4),
        levelled(sounds.thump(draw.dice), draw.between(-5, 15)),
        draw.dice.choice(("", "", "Thank you.")),
    )
    request = Sound(
        thump.end + draw.between(0.1, 1.5), draw.voices.request, "turn off the kitchen light"
    )
    scene = (draw.near if draw.dice.random() < 0.5 else draw.far)(thump, request)
    return replace(scene, gain_db=scene.gain_db - 10)
