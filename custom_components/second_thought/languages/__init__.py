"""One data file per language. Every file in this folder is a language."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

import yaml


@dataclass(frozen=True, slots=True)
class Language:
    """The sections of one language's file."""

    code: str
    name: str
    characters_per_second: float
    phrases: Mapping[str, list[str]]
    speech: Mapping[str, Any]
    replies: Mapping[str, str]
    grammar: Mapping[str, Any]

    def say(self, key: str, /, **values: object) -> str:
        """Fill in a reply. The values stay text, whatever they hold."""
        return self.replies[key].format(**values)


@cache
def load_languages() -> Mapping[str, Language]:
    """Read every language. This blocks, so run it in an executor."""
    return {
        path.stem: Language(
            code=path.stem,
            **yaml.load(path.read_text(encoding="utf-8"), yaml.CSafeLoader),
            grammar=yaml.load((path.parent / "grammar" / path.name).read_text(encoding="utf-8"), yaml.CSafeLoader),
        )
        for path in sorted(Path(__file__).parent.glob("*.yaml"))
    }
