"""Tell whether the words have one of the shapes that a language lists for a plain order."""

import re

from ...consent.candidate import Kind
from ...consent.text import fold
from ...languages import Language
from .tokens import Role, Token, Tokens, things_of, values_of
from .utterance import Utterance

_NOUN = frozenset({Role.THING, Role.KIND, Role.CALLED, Role.LOOSE, Role.PLURAL, Role.PURPOSE})
_PLACE = frozenset({Role.ROOM, Role.FLOOR, Role.SCOPE})
_VALUES = frozenset({Role.NUMBER, Role.UNIT, Role.LEVEL, Role.SPEED, Role.COLOR, Role.KELVIN})
# "Light's" is folded to "lights", which would hide the verb.
_CONTRACTION = re.compile(r"['’]\w+$")
_TRAILS_OFF = re.compile(r"\.\.|[,、\N{EM DASH}\N{EN DASH}-]")


class PlainOrders:
    """Matches the outline of an utterance: its own words, but for names and values."""

    def __init__(self, language: Language) -> None:
        """Compile the language's shapes."""
        self._shapes = list(map(re.compile, language.grammar.plain_orders.expressions()))
        self._wake_words = frozenset(map(fold, language.phrases.wake_words))

    def fit(self, said: Utterance, heard: Tokens) -> bool:
        """Hold for "could you dim the hall?", and not for "dim the hall?" or "dim the hall..."."""
        if _TRAILS_OFF.search(said.gaps.get(len(said.key), "")):
            return False
        outline = "".join(self._outline(token, said) for token in heard)
        return any(shape.fullmatch(outline) for shape in self._shapes)

    def _outline(self, token: Token, said: Utterance) -> str:
        if Role.PAUSE in token:
            return "?" if Role.QUESTION_MARK in token else ""
        if token.among(_VALUES) and not token.among(frozenset({Role.VERB, Role.DIRECTION})):
            return "{value}"
        key = said.key[token.start : token.end]
        if token.only(_NOUN) or token.only(_PLACE):
            contraction = _CONTRACTION.search(said.written(token.start, token.end))
            return _slot(token) + (contraction[0] if contraction else "")
        return "{wake_word}" if key in self._wake_words else key


def _slot(token: Token) -> str:
    if token.only(_PLACE):
        return "{place}"
    kinds = {thing.kind for thing in things_of(token)} | values_of([token], Role.KIND)
    return f"{{{kinds.pop()}}}" if kinds in ({Kind.COVER}, {Kind.LIGHT}) else "{thing}"
