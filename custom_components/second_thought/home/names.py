"""What a name gives away about a device, by the `names` section of every language."""

from collections.abc import Iterable
from functools import cache, lru_cache
import re

from ..consent.candidate import Kind
from ..consent.text import fold, words
from ..languages import load_languages
from ..languages.schema import NameList
from ..languages.spacing import has_unspaced, spaced_letter

_CAMEL_CASE = re.compile(r"(?<=[a-z])(?=[A-Z])")


def holds(name: str, section: NameList) -> bool:
    """Return whether the name has one of a section's words in it."""
    return bool(_pattern(section).search(_line(name)))


def is_like_door(names: Iterable[str], kind: Kind, room: str | None = None) -> bool:
    """Return whether a switch or cover may work a door, gate or lock.

    `room` is given for a shutter, as one in a garage is most likely its door.
    """
    lines = list(map(_without_lookalikes, names))
    if room and _ends_in(_line(room), "garages"):
        lines = [f"{_line(room)} {line}" for line in lines]
    return any(_is_door(line, is_cover=kind is Kind.COVER) for line in lines)


def opening_kind(names: Iterable[str], *, is_cover: bool) -> Kind:
    """Return what a contact is on, or a cover is, where its class does not say."""
    lines = list(map(_without_lookalikes, names))
    if is_cover:
        return Kind.DOOR if any(_is_door(line, is_cover=True) for line in lines) else Kind.OTHER
    if any(map(_pattern("windows").search, lines)):
        return Kind.WINDOW
    return Kind.DOOR if any(map(_pattern("doors").search, lines)) else Kind.OTHER


def head_of(name: str) -> str:
    """Return "lamps" for "Lamps by the Sofa"."""
    return _pattern("locators").split(_line(name))[0].strip() or _line(name)


def without_kind(name: str) -> str:
    """Return "den" for "All Den Lights"."""
    word = _pattern("kinds").pattern
    return re.sub(f"^(?:{word} ?)+|(?: ?{word})+$", "", _line(name))


@lru_cache(maxsize=4096)
def _is_door(line: str, *, is_cover: bool) -> bool:
    """Go by what follows the last fitting: "porch light door", but not "door light"."""
    # In "lamp by the door", the door only says where.
    head = _pattern("locators").split(line)[0]
    if _pattern("fittings").search(head) or _pattern("doors").search(head):
        line = head
    *earlier, rest = _pattern("fittings").split(line)
    has_door = bool(_pattern("doors").search(rest))
    if not is_cover:
        return has_door or (
            not earlier and (_ends_in(rest, "garages") or _ends_in(rest, "rollers"))
        )
    if _pattern("garages").search(rest):
        return has_door or not earlier
    # A shutter in front of a door is a blind.
    after_shutter = _pattern("shutters").split(rest)[-1]
    return bool(_pattern("doors").search(after_shutter) or _pattern("rollers").fullmatch(line))


def _ends_in(line: str, section: NameList) -> bool:
    """Tell "garage relay 2" from "garage compressor"."""
    *earlier, rest = _pattern(section).split(line)
    return bool(earlier) and not any(map(str.isalpha, _pattern("controls").sub("", rest)))


@lru_cache(maxsize=4096)
def _line(name: str) -> str:
    """Return the folded words."""
    return " ".join(words(_CAMEL_CASE.sub(" ", name)))


@lru_cache(maxsize=4096)
def _without_lookalikes(name: str) -> str:
    """Return the line with an x for each word that holds a door by chance: "gateway"."""
    return _pattern("lookalikes").sub("x", _line(name))


@cache
def _pattern(section: NameList) -> re.Pattern[str]:
    """Match whole words and their plurals, or anywhere in a script that has no spaces."""
    entries = {
        (" ".join(words(entry)), "|".join(map(fold, language.plural_endings)))
        for language in load_languages().values()
        for entry in language.names.get(section, ())
    }
    longest_first = sorted(entries, key=lambda each: (-len(each[0]), each))
    spaced = "|".join(
        f"{entry.replace(' ', ' ?')}(?:{endings})?"
        for entry, endings in longest_first
        if not has_unspaced(entry)
    )
    options = [entry for entry, _ in longest_first if has_unspaced(entry)]
    if spaced:
        options.append(f"(?<!{spaced_letter()})(?:{spaced})(?!{spaced_letter()})")
    return re.compile(f"(?:{'|'.join(options)})")
