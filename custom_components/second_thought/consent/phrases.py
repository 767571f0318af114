"""The fixed phrases that confirm and cancel. No model has a say in this."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from math import ceil
import re
import unicodedata

from .text import fold, normalise

# Bounds the work of matching. No run of phrases that a person says is longer.
_LONGEST = 120


class Meaning(Enum):
    """What a whole utterance means to a waiting proposal."""

    CONFIRM = auto()
    CANCEL = auto()
    AGREEMENT = auto()
    NEAR_MISS = auto()  # "Confirmed", or "do it?".
    REPEAT = auto()  # "Say that again".
    WHICH = auto()  # "Which ones?"
    POLITENESS = auto()
    WAKE_WORD = auto()
    NOISE = auto()
    OTHER = auto()


@dataclass(frozen=True, slots=True)
class PhraseLists:
    """One language's fixed phrases."""

    confirm: list[str]
    cancel: list[str]
    halt: list[str]
    put_back: list[str]
    emphasis: list[str]
    agreement: list[str]
    near_misses: list[str]
    repeat: list[str]
    which: list[str]
    politeness: list[str]
    hesitation: list[str]
    noise: list[str]
    wake_words: list[str]


class Phrases:
    """Every language's phrases and the owner's, matched together."""

    def __init__(
        self,
        languages: Sequence[PhraseLists],
        extra_confirm: Iterable[str] = (),
        extra_cancel: Iterable[str] = (),
    ) -> None:
        """Compile the phrases."""

        def one_of(group: str, extra: Iterable[str] = ()) -> str:
            listed = (phrase for language in languages for phrase in getattr(language, group))
            keys = sorted(filter(None, map(fold, (*listed, *extra))))
            return f"(?:{'|'.join(map(re.escape, keys))})"

        confirm = one_of("confirm", extra_confirm)
        cancel = one_of("cancel", extra_cancel)
        agreement, polite = one_of("agreement"), one_of("politeness")
        wake, noise = one_of("wake_words"), one_of("noise")
        civil = f"(?:{agreement}|{polite})"
        emphasis, hesitation = one_of("emphasis"), one_of("hesitation")
        aside = f"(?:{civil}|{confirm}|{hesitation})"
        lead = f"(?:{civil}|{hesitation}){{0,3}}"
        # The first match wins, so an owner's phrase never outranks a "no" or a "yes".
        patterns = {
            Meaning.CANCEL: f"{aside}{{0,4}}{cancel}(?:{cancel}|{aside}){{0,6}}",
            Meaning.AGREEMENT: f"{polite}{{0,2}}{agreement}{civil}{{0,4}}",
            Meaning.POLITENESS: f"{polite}{{1,3}}",
            Meaning.NOISE: f"{noise}{{1,3}}",
            Meaning.CONFIRM: (
                f"{civil}{{0,4}}(?:{emphasis}?{confirm}){{1,3}}{polite}?{emphasis}?{polite}{{0,3}}"
            ),
            Meaning.NEAR_MISS: f"{lead}{one_of('near_misses')}{polite}{{0,3}}",
            Meaning.REPEAT: f"{lead}{one_of('repeat')}{{1,2}}{polite}{{0,3}}",
            Meaning.WHICH: f"{lead}{one_of('which')}{polite}{{0,3}}",
            Meaning.WAKE_WORD: wake,
        }
        self._patterns = {
            meaning: re.compile(f"{wake}?{pattern}") for meaning, pattern in patterns.items()
        }
        self._confirm = re.compile(confirm)
        self._put_back = re.compile(
            f"{wake}?{hesitation}?{cancel}{{1,3}}{one_of('put_back')}{polite}?"
        )
        self._halt = re.compile(f"{wake}?{polite}?{one_of('halt')}{{1,3}}{polite}?")

    def meaning(self, text: str) -> Meaning:
        """Classify a whole utterance."""
        key = fold(text)
        if not key:
            return Meaning.NOISE
        if len(key) > _LONGEST:
            return Meaning.OTHER
        for meaning, pattern in self._patterns.items():
            if pattern.fullmatch(key):
                # Folding drops the symbols in "do it ❌" and in a song's "♪ do it ♪".
                if meaning is Meaning.CONFIRM and _has_symbol(text):
                    break
                is_asked = meaning is Meaning.CONFIRM and "?" in normalise(text)
                return Meaning.NEAR_MISS if is_asked else meaning
        return Meaning.OTHER

    def confirms(self, text: str) -> bool:
        """Return whether the whole utterance is a confirm phrase."""
        return self.meaning(text) is Meaning.CONFIRM

    def asks_to_put_back(self, text: str) -> bool:
        """Return whether it is a cancel phrase and then "put it back"."""
        return bool(self._put_back.fullmatch(fold(text)))

    def is_halt(self, text: str) -> bool:
        """Return whether it is a bare "stop", which may be meant for a blind or for music."""
        return bool(self._halt.fullmatch(fold(text))) and "?" not in normalise(text)

    def is_politeness(self, text: str) -> bool:
        """Return whether it is only "please" or the like, and so leaves a permit standing.

        A "thank you" does not count: recognisers write that for a mumbled "stop" too.
        """
        is_polite = self._patterns[Meaning.POLITENESS].fullmatch(fold(text))
        return bool(is_polite) and not self.is_noise(text)

    def is_noise(self, text: str) -> bool:
        """Return whether it is nothing, or what recognisers write for a sound with no words."""
        key = fold(text)
        return not key or bool(self._patterns[Meaning.NOISE].fullmatch(key))

    def echoes_confirm(self, reply: str, characters_per_second: float) -> bool:
        """Return whether a confirm phrase reaches into a reply's last second."""
        key = fold(reply)
        last_second = len(key) - len(fold(reply[-ceil(characters_per_second) :]))
        return any(found.end() > last_second for found in self._confirm.finditer(key))


def _has_symbol(text: str) -> bool:
    return any(unicodedata.category(character) == "So" for character in text)
