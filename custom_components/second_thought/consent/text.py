"""Fold the ways that people and recognisers write the same words."""

import re
import unicodedata

_KATAKANA_TO_HIRAGANA = {code: code - 0x60 for code in range(ord("ァ"), ord("ヶ") + 1)}
_APOSTROPHES = dict.fromkeys(map(ord, "'’‘ʼ`"))
_FOLDED = _KATAKANA_TO_HIRAGANA | _APOSTROPHES
_WORD = re.compile(r"[^\W_]+")


def normalise(text: str) -> str:
    """Fold width, case, kana and apostrophes, and keep other punctuation."""
    return unicodedata.normalize("NFKC", text).casefold().translate(_FOLDED)


def words(text: str) -> list[str]:
    """Return the folded runs of letters and digits."""
    return _WORD.findall(normalise(text))


def fold(text: str) -> str:
    """Return the key that phrases and names are compared by."""
    return "".join(words(text))
