"""Keep the owner's extra phrases from weakening a confirmation."""

from collections.abc import Sequence
from itertools import starmap

from .consent.phrases import Meaning, Phrases
from .consent.text import fold
from .languages import Language


def find_mistake(
    languages: Sequence[Language], confirm: Sequence[str], cancel: Sequence[str]
) -> tuple[str, str] | None:
    """Return an error key and the phrase that it is about, if one will not do."""
    groups = [language.phrases for language in languages]
    only_confirm, only_cancel = Phrases(groups, confirm), Phrases(groups, (), cancel)
    for phrase in cancel:
        if only_confirm.confirms(phrase):
            return "cancel_confirms", phrase
        if only_confirm.meaning(phrase) not in (Meaning.OTHER, Meaning.CANCEL):
            return "cancel_too_common", phrase
    hesitations = {fold(word) for group in groups for word in group["hesitation"]}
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
        if meaning not in (Meaning.OTHER, Meaning.CONFIRM) or fold(phrase) in hesitations:
            return "confirm_too_common", phrase
        if not only_confirm.confirms(phrase):
            return "confirm_unusable", phrase
        if any(starmap(Phrases(groups, [phrase]).echoes_confirm, replies)):
            return "confirm_echoes", phrase
    return None
