"""One data file per language. Every YAML file in this folder is a language."""

from collections.abc import Mapping
from functools import cache
from pathlib import Path

from probatio import DataclassSchema
import yaml

from .reply_keys import ReplyKey
from .schema import Language, inflect

__all__ = ["Language", "ReplyKey", "inflect", "language_of", "load_languages", "reply_language"]


@cache
def load_languages() -> Mapping[str, Language]:
    """Read every language. The first call blocks, so run it in an executor."""
    schema = DataclassSchema(Language)
    languages = {
        path.stem: schema(
            {"code": path.stem, **yaml.load(path.read_text(encoding="utf-8"), yaml.CSafeLoader)}
        )
        for path in sorted(Path(__file__).parent.glob("*.yaml"))
    }
    known = languages["en"].placeholders()
    for language in languages.values():
        if unknown := language.placeholders() - known:
            raise ValueError(f"{language.code}.yaml has unknown placeholders: {sorted(unknown)}")
    return languages


def language_of(tag: str) -> Language | None:
    """Return the language of a tag such as `en-GB`, if it is one of ours."""
    return load_languages().get(tag.replace("_", "-").partition("-")[0].lower())


def reply_language(*tags: str) -> Language:
    """Return the first of these languages that is one of ours, or else English."""
    return next(filter(None, map(language_of, tags)), load_languages()["en"])
