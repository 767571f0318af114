"""The nouns for blinds and curtains. As a target's name, a plural means each in the room."""

from functools import cache

from ..consent.candidate import Kind
from . import inflect, load_languages


def plural_of(noun: str) -> str:
    """Return "blinds" for "blind", and any other noun as it is."""
    return _plurals().get(noun, noun)


def singular_of(name: str) -> str | None:
    """Return "blind" for "blinds". A noun with one form, such as カーテン, is its own."""
    return next((one for one, several in _plurals().items() if several == name), None)


@cache
def _plurals() -> dict[str, str]:
    speeches = [language.speech for language in load_languages().values()]
    return {
        inflect(forms, 1): inflect(forms, 2)
        for speech in speeches
        for forms in (speech.kinds[Kind.COVER], *speech.classes.get(Kind.COVER, {}).values())
    }
