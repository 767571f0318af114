"""Turn templates in hassil's syntax into the phrases or the pattern they stand for."""

from collections.abc import Iterator, Mapping
from itertools import permutations, product
import re

from hassil import parse_sentence
from hassil.expression import (
    Alternative,
    Expression,
    Group,
    ListReference,
    Permutation,
    RuleReference,
    TextChunk,
)

from ...consent.text import fold

# Stands between two words in the text that patterns match.
_BREAK = r"(?: |(?<= )|^|$)"


class Templates:
    """The templates of one language, which share its expansion rules."""

    def __init__(self, rules: Mapping[str, str]) -> None:
        """Keep the rules, which are parsed when a template uses them."""
        self._rules = rules

    def keys(self, template: str) -> set[str]:
        """Return the folded form of every phrase that a template allows."""
        return self._keys(parse_sentence(template).expression) - {""}

    def pattern(self, template: str) -> str:
        """Return a regular expression, in which each {slot} is a named group."""
        return self._pattern(parse_sentence(template).expression)

    def _rule(self, reference: RuleReference) -> Expression:
        return parse_sentence(self._rules[reference.rule_name]).expression

    def _keys(self, expression: Expression) -> set[str]:
        match expression:
            case TextChunk():
                return {fold(expression.text)}
            case RuleReference():
                return self._keys(self._rule(expression))
            case Alternative():
                return {key for item in expression.items for key in self._keys(item)}
            case Group():
                return {
                    "".join(keys)
                    for order in _orders(expression)
                    for keys in product(*map(self._keys, order))
                }
        raise ValueError("a word cannot have a slot")

    def _pattern(self, expression: Expression) -> str:
        match expression:
            case TextChunk():
                words = re.split(r"\s+", expression.text)
                return _BREAK.join(
                    "".join(f" ?{letter}" for letter in fold(word)) for word in words
                )
            case RuleReference():
                return self._pattern(self._rule(expression))
            case ListReference():
                return f"(?P<{expression.slot_name}>.+?)"
            case Alternative():
                return f"(?:{'|'.join(map(self._pattern, expression.items))})"
            case Group():
                orders = _orders(expression)
                options = ("".join(map(self._pattern, order)) for order in orders)
                return f"(?:{'|'.join(options)})"
        raise ValueError("unknown template syntax")


def _orders(group: Group) -> Iterator[tuple[Expression, ...]]:
    if isinstance(group, Permutation):
        yield from permutations(group.items)
    else:
        yield tuple(group.items)
