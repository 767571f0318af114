"""Expand and check templates, which are in hassil's syntax."""

from collections.abc import Iterable, Iterator, Mapping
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
from hassil.parser import ParseError

from ..consent.text import fold

_INNERMOST = re.compile(r"\([^][(){}<>]*\)|\[[^][(){}<>]*\]|\{[^][(){}<>]*\}|<[^][(){}<>]*>")
_BRACKET = re.compile(r"[][(){}<>]")


class Templates:
    """The templates of one language, which share its rules."""

    def __init__(self, rules: Mapping[str, str]) -> None:
        """Keep the rules, which are parsed when a template uses them."""
        self._rules = rules

    def keys(self, template: str) -> set[str]:
        """Return the folded form of every phrase that a template allows."""
        return self._keys(parse_template(template)) - {""} if template else set()

    def slots(self, template: str) -> list[str]:
        """Return the names of a template's slots. Raise `ValueError` if it is malformed."""
        return list(self._slots(parse_template(template), ()))

    def rule(self, name: str) -> Expression:
        """Return a rule, parsed."""
        if name not in self._rules:
            raise ValueError(f"unknown rule <{name}>")
        return parse_template(self._rules[name])

    def _slots(self, expression: Expression, inside: tuple[str, ...]) -> Iterator[str]:
        match expression:
            case ListReference():
                yield expression.slot_name
            case RuleReference(rule_name=name):
                if name in inside:
                    raise ValueError(f"the rule <{name}> uses itself")
                yield from self._slots(self.rule(name), (*inside, name))
            case Group():
                for item in expression.items:
                    yield from self._slots(item, inside)

    def _keys(self, expression: Expression) -> set[str]:
        match expression:
            case TextChunk():
                return {fold(expression.text)}
            case RuleReference():
                return self._keys(self.rule(expression.rule_name))
            case Alternative():
                return {key for item in expression.items for key in self._keys(item)}
            case Group():
                return {
                    "".join(keys)
                    for order in orders_of(expression)
                    for keys in product(*map(self._keys, order))
                }
        raise ValueError("a word cannot have a slot")


def orders_of(group: Group) -> Iterable[tuple[Expression, ...]]:
    """Return each order that the parts may come in, which is any for "(a;b)"."""
    return permutations(group.items) if isinstance(group, Permutation) else [tuple(group.items)]


def parse_template(template: str) -> Expression:
    """Return hassil's tree for a template, or raise `ValueError`."""
    # hassil accepts some unpaired brackets, and silently reads something else.
    rest, count = template, 1
    while count:
        rest, count = _INNERMOST.subn("", rest)
    if _BRACKET.search(rest):
        raise ValueError(f"unpaired bracket in {template!r}")
    try:
        return parse_sentence(template).expression
    except ParseError as error:
        raise ValueError(f"bad template {template!r}") from error
