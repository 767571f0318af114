"""Keep the owner's extra phrases from weakening a confirmation."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import starmap

from ..consent.phrases import Meaning, Phrases
from ..consent.text import fold
from ..home.catalogue import Catalogue
from ..languages import Language
from .phrase_sense import PhraseReader, Sense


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

    def among(phrases: Sequence[str], wanted: Meaning) -> dict[str, Sense]:
        return {
            phrase: sense
            for phrase in phrases
            # Listing "don't" to cancel changes nothing.
            if built_in.meaning(phrase) is not wanted
            and (sense := reader.sense(phrase, confirms=wanted is Meaning.CONFIRM))
        }

    return Unfit(among(confirm, Meaning.CONFIRM), among(cancel, Meaning.CANCEL))


def find_mistake(
    languages: Sequence[Language],
    confirm: Sequence[str],
    cancel: Sequence[str],
    home: Catalogue | None = None,
) -> tuple[str, str] | None:
    """Return an error key and the phrase that it is about, if one will not do."""
    groups = [language.phrases for language in languages]
    unfit = find_unfit(languages, confirm, cancel, home or Catalogue((), (), ()))
    only_confirm, only_cancel = Phrases(groups, confirm), Phrases(groups, (), cancel)
    for phrase in cancel:
        if only_confirm.confirms(phrase):
            return "cancel_confirms", phrase
        if only_confirm.meaning(phrase) not in (Meaning.OTHER, Meaning.CANCEL):
            return "cancel_too_common", phrase
        if phrase in unfit.cancel:
            return unfit.cancel[phrase].value, phrase
    hesitations = {fold(word) for group in groups for word in group.hesitation}
    replies = [
        (text, language.characters_per_second)
        for language in languages
        for forms in language.replies.values()
        for text in ([forms] if isinstance(forms, str) else forms)
        if not text.rstrip(".?。？").endswith("}")
    ]
    for phrase in confirm:
        meaning = only_cancel.meaning(phrase)
        if meaning is Meaning.CANCEL:
            return "confirm_cancels", phrase
        if (
            meaning not in (Meaning.OTHER, Meaning.CONFIRM, Meaning.NEAR_MISS)
            or fold(phrase) in hesitations
        ):
            return "confirm_too_common", phrase
        if phrase in unfit.confirm:
            return unfit.confirm[phrase].value, phrase
        if not only_confirm.confirms(phrase):
            return "confirm_unusable", phrase
        if any(starmap(Phrases(groups, [phrase]).echoes_confirm, replies)):
            return "confirm_echoes", phrase
    return None
