"""One data file per language. Every file in this folder is a language."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

import yaml

# One text, or a pair of them for one and for several.
type Forms = str | list[str]


def inflect(forms: Forms, count: object) -> str:
    """Pick the form for this many."""
    return forms if isinstance(forms, str) else forms[count != 1]


@dataclass(frozen=True, slots=True)
class Language:
    """The sections of one language's file."""

    code: str
    name: str
    characters_per_second: float
    phrases: Mapping[str, list[str]]
    speech: Mapping[str, Any]
    replies: Mapping[str, Forms]
    names: Mapping[str, list[str]]
    grammar: Mapping[str, Any]

    def say(self, key: str, /, **values: object) -> str:
        """Fill in a reply. The values stay text, whatever they hold."""
        return inflect(self.replies[key], values.get("count")).format(**values)


@cache
def load_languages() -> Mapping[str, Language]:
    """Read every language. This blocks, so run it in an executor."""
    return {
        path.stem: Language(
            code=path.stem, **yaml.load(path.read_text(encoding="utf-8"), yaml.CSafeLoader)
        )
        for path in sorted(Path(__file__).parent.glob("*.yaml"))
    }
