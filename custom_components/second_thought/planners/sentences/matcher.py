"""Match an utterance against whole-sentence templates, with hassil."""

from collections.abc import Iterator, Mapping, Sequence

from hassil import Intents, recognize_all

from ...consent.text import normalise
from ...languages import Language
from ...languages.grammar import SLOTS
from .utterance import Utterance

type _Span = tuple[str, int, int]  # A slot's name, start and end in the utterance's key.


class Matcher:
    """Some templates, folded as utterances are. Every slot takes any text."""

    def __init__(
        self, templates: Sequence[str], rules: Mapping[str, str], language: Language
    ) -> None:
        """Parse the templates. This takes a moment."""
        self._is_spaced = not language.unspaced_letters
        self._intents = Intents.from_dict(
            {
                "language": language.code,
                "settings": {"ignore_whitespace": not self._is_spaced},
                "intents": {
                    str(index): {"data": [{"sentences": [normalise(template)]}]}
                    for index, template in enumerate(templates)
                },
                "lists": {slot: {"wildcard": True} for slot in SLOTS},
                "expansion_rules": {normalise(key): normalise(rule) for key, rule in rules.items()},
            }
        )
        # hassil prepares templates when it first matches, which must not be in the event loop.
        list(recognize_all("x", self._intents))

    def matches(
        self, said: Utterance, start: int, end: int
    ) -> Iterator[tuple[int, dict[str, str]]]:
        """Yield the index of each template that matches, in order, and its slots as written."""
        text = "".join(
            f" {said.key[at]}"
            if self._is_spaced and at > start and at in said.gaps
            else said.key[at]
            for at in range(start, end)
        )

        def position(offset: int) -> int:
            return start + len(text[:offset].replace(" ", ""))

        ways: dict[int, list[list[_Span]]] = {}
        for result in recognize_all(text, self._intents) if text else ():
            spans = [
                (slot.name, position(slot.text_span[0]), position(slot.text_span[1]))
                for slot in result.entities_list
                if slot.text_span
            ]
            ways.setdefault(int(result.intent.name), []).append(spans)
        for index in sorted(ways):
            spans = min(ways[index], key=_latest_and_shortest)
            yield index, {name: said.written(a, b) if a < b else "" for name, a, b in spans}


def _latest_and_shortest(spans: list[_Span]) -> list[tuple[int, int]]:
    """Rank "a [pasta] timer" before "[a pasta] timer"."""
    return [(-start, end) for _, start, end in spans]
