"""One data file per language. Every YAML file in this folder is a language."""

from collections.abc import Mapping
from functools import cache
from pathlib import Path

from probatio import DataclassSchema, Invalid
import yaml

from .reply_keys import BaseReplyKey, ReplyKey
from .schema import Language, inflect

__all__ = [
    "BaseReplyKey",
    "Language",
    "LanguageFileError",
    "ReplyKey",
    "inflect",
    "language_of",
    "load_languages",
    "reply_language",
]


FOLDER = Path(__file__).parent


class LanguageFileError(Exception):
    """A language's file is not as the schema describes."""


@cache
def load_languages() -> Mapping[str, Language]:
    """Read every language. The first call blocks, so run it in an executor."""
    return {path.stem: read_language(path) for path in sorted(FOLDER.glob("*.yaml"))}


def read_language(path: Path) -> Language:
    """Read and check one file. This blocks."""
    try:
        sections = yaml.load(path.read_text(encoding="utf-8"), yaml.CSafeLoader)
        return DataclassSchema(Language)({"code": path.stem, **sections})
    except (yaml.YAMLError, Invalid, TypeError, ValueError) as error:
        raise LanguageFileError(f"{path.name}: {error}") from error


def language_of(tag: str) -> Language | None:
    """Return the language of a tag such as `en-GB`, if it is one of ours."""
    return load_languages().get(tag.replace("_", "-").partition("-")[0].lower())


def reply_language(*tags: str) -> Language:
    """Return the first of these languages that is one of ours, or else English."""
    return next(filter(None, map(language_of, tags)), load_languages()["en"])
