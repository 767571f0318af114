"""Match an utterance against whole-sentence templates.

hassil parses them, but its matcher tries every way to fill the slots. In a script without spaces
that stalls the event loop for a third of a second, so they are compiled to regular expressions.
"""

from collections.abc import Iterable, Iterator
import re

from hassil.expression import (
    Alternative,
    Expression,
    Group,
    ListReference,
    RuleReference,
    TextChunk,
)

from ...consent.text import fold
from ...languages.templates import Templates, orders_of, parse_template
from .utterance import Utterance

_BETWEEN_WORDS = r"(?: |(?<= )|^|$)"


class Matcher:
    """Some templates that share their rules. Every slot takes any text."""

    def __init__(self, templates: Iterable[str], rules: Templates) -> None:
        """Compile the templates. This takes a moment."""
        self._patterns = [re.compile(_pattern(parse_template(each), rules)) for each in templates]

    def matches(
        self, said: Utterance, start: int, end: int
    ) -> Iterator[tuple[int, dict[str, str]]]:
        """Yield the index of each template that matches, in order, and its slots as written."""
        text = "".join(
            f" {said.key[at]}" if at > start and at in said.gaps else said.key[at]
            for at in range(start, end)
        )

        def written(span: tuple[int, int]) -> str:
            first, last = (start + offset - text.count(" ", 0, offset) for offset in span)
            return said.written(first, last) if first < last else ""

        for index, pattern in enumerate(self._patterns):
            if match := pattern.fullmatch(text):
                slots = [name for name, value in match.groupdict().items() if value is not None]
                yield index, {name: written(match.span(name)) for name in slots}


def _pattern(expression: Expression, rules: Templates) -> str:
    match expression:
        case TextChunk():
            # Recognisers put spaces inside words too: "count down".
            words = re.split(r"\s+", expression.text)
            return _BETWEEN_WORDS.join(
                "".join(f" ?{letter}" for letter in fold(word)) for word in words
            )
        case RuleReference():
            return _pattern(rules.rule(expression.rule_name), rules)
        case ListReference():
            return f"(?P<{expression.slot_name}>.+?)"
        case Alternative():
            return f"(?:{'|'.join(_pattern(item, rules) for item in expression.items)})"
        case Group():
            options = (
                "".join(_pattern(item, rules) for item in order) for order in orders_of(expression)
            )
            return f"(?:{'|'.join(options)})"
    raise ValueError("unknown template syntax")
