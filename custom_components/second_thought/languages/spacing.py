"""Where words end. A name can be in any language, so every language's file has a say."""

from functools import cache
import re

from ..consent.text import fold
from . import load_languages


def has_unspaced(text: str) -> bool:
    """Return whether the text has a letter of a script that puts no spaces between words."""
    return bool(_unspaced().search(text))


def spaced_letter() -> str:
    """Return a regular expression for a letter that no whole word may touch."""
    return rf"[^\W\d_{_unspaced_letters()}]"


@cache
def plural_endings() -> frozenset[str]:
    """Return what may follow a word in a name and leave it the same word."""
    return frozenset(fold(end) for each in load_languages().values() for end in each.plural_endings)


def _unspaced_letters() -> str:
    return "".join(each.unspaced_letters for each in load_languages().values())


@cache
def _unspaced() -> re.Pattern[str]:
    letters = _unspaced_letters()
    return re.compile(f"[{letters}]" if letters else "(?!)")
