"""Keep the owner's extra phrases from weakening a confirmation."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import starmap
import re
from typing import Any

from ..consent.phrases import Meaning, Phrases
from ..consent.text import fold
from ..home.catalogue import Catalogue
from ..languages import Language
from .phrase_sense import PhraseReader, Sense

_PLACEHOLDER = re.compile(r"\{[^}]*\}")
_ASKS_AGAIN = (Meaning.REPEAT, Meaning.WHICH)
# The parts of speech that a read-back can end in.
_READ_BACK_PARTS = ("verbs", "settings", "in_mode", "words", "kinds", "in_rooms", "in_home")


@dataclass(frozen=True, slots=True)
class Unfit:
    """The phrases that say something of their own, and so can be no mere answer."""

    confirm: dict[str, Sense]
    cancel: dict[str, Sense]


def find_unfit(
    languages: Sequence[Language], confirm: Sequence[str], cancel: Sequence[str], home: Catalogue
) -> Unfit:
    """Find requests, questions and negations. This blocks, so run it in an executor."""
    if not (confirm or cancel):
        return Unfit({}, {})
    reader = PhraseReader(languages, home)
    built_in = Phrases([language.phrases for language in languages])

    def sense_of(phrase: str, wanted: Meaning) -> Sense | None:
        meaning, confirms = built_in.meaning(phrase), wanted is Meaning.CONFIRM
        if meaning is wanted:  # Listing "don't" to cancel changes nothing.
            return None
        if confirms and meaning in _ASKS_AGAIN:
            return Sense.QUESTION
        return reader.sense(phrase, confirms=confirms)

    def among(phrases: Sequence[str], wanted: Meaning) -> dict[str, Sense]:
        return {phrase: sense for phrase in phrases if (sense := sense_of(phrase, wanted))}

    return Unfit(among(confirm, Meaning.CONFIRM), among(cancel, Meaning.CANCEL))


def find_mistake(
    languages: Sequence[Language],
    confirm: Sequence[str],
    cancel: Sequence[str],
    home: Catalogue | None = None,
    stored_cancel: Collection[str] = (),
) -> tuple[str, str] | None:
    """Return an error key and the phrase that it is about, if one will not do."""
    groups = [language.phrases for language in languages]
    unfit = find_unfit(languages, confirm, cancel, home or Catalogue((), (), ()))
    only_confirm, only_cancel = Phrases(groups, confirm), Phrases(groups, (), cancel)
    for phrase in cancel:
        meaning = only_confirm.meaning(phrase)
        if meaning is Meaning.CONFIRM:
            return "cancel_confirms", phrase
        if phrase in unfit.cancel:
            return unfit.cancel[phrase].value, phrase
        # One that the family already uses may stay, as cancelling is the safe side.
        if meaning not in (Meaning.OTHER, Meaning.CANCEL) and phrase not in stored_cancel:
            return Sense.QUESTION.value if meaning in _ASKS_AGAIN else "cancel_too_common", phrase
    hesitations = {fold(word) for group in groups for word in group.hesitation}
    endings = [
        (text, language.characters_per_second)
        for language in languages
        for text in _endings(language)
    ]
    for phrase in confirm:
        meaning = only_cancel.meaning(phrase)
        if meaning is Meaning.CANCEL:
            return "confirm_cancels", phrase
        if (
            meaning not in (Meaning.OTHER, Meaning.CONFIRM, Meaning.NEAR_MISS, *_ASKS_AGAIN)
            or fold(phrase) in hesitations
        ):
            return "confirm_too_common", phrase
        if phrase in unfit.confirm:
            return unfit.confirm[phrase].value, phrase
        if not only_confirm.confirms(phrase):
            return "confirm_unusable", phrase
        if any(starmap(Phrases(groups, [phrase]).echoes_confirm, endings)):
            return "confirm_echoes", phrase
    return None


def _endings(language: Language) -> Iterator[str]:
    """Yield the fixed words that a reply can end in, with those of every read-back."""
    for text in _texts(language.replies):
        yield _PLACEHOLDER.split(text)[-1]
    for text in _texts(getattr(language.speech, part) for part in _READ_BACK_PARTS):
        # What follows the devices' names may end it, as a later placeholder can be empty.
        yield from _PLACEHOLDER.split(text)[1:] or [text]


def _texts(part: str | Iterable[Any]) -> Iterator[str]:
    if isinstance(part, str):
        yield part
    else:
        for each in part.values() if isinstance(part, Mapping) else part:
            yield from _texts(each)
