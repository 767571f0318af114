"""Time, date, weather, timers, lists and help: whole sentences, matched by template."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from itertools import product

from home_assistant_intents import get_intents

from ...actions import SENTENCES
from ...consent.candidate import Kind, Step, Target, Value
from ...consent.text import fold
from ...home.catalogue import Catalogue, Thing
from ...languages import Language
from ...languages.templates import Templates
from .free_text import Tokenise, as_corrected
from .home_topic import is_about_home
from .matcher import Matcher
from .numbers import seconds_in
from .patterns import Patterns
from .tokens import Role, Tokens, roles_of
from .utterance import Utterance

WHOLE_SENTENCE_ACTIONS = frozenset(action for action, _ in SENTENCES.values())
_LONGEST = 120  # Slots backtrack, so the text that they see is kept short.
_MOST_COURTESIES = 3
_FREE_SLOTS = frozenset({"item", "label", "seconds", "start_seconds"})
_NOT_IN_LABEL = frozenset(
    {Role.SECONDS, Role.NEGATION, Role.LATER, Role.MENTION, Role.INQUIRY, Role.EXCEPT}
)


@dataclass(frozen=True, slots=True)
class _Sentences:
    """Templates that share their rules, and the step that each stands for."""

    matcher: Matcher
    steps: list[Step]


class WholeSentences:
    """The whole-sentence templates of one language: its file's, then Home Assistant's."""

    def __init__(self, language: Language) -> None:
        """Prepare the templates. This reads a file."""
        section, phrases = language.grammar.whole_sentences, language.phrases
        templates = Templates(language.grammar.rules)
        courtesies = set(map(fold, (*phrases.wake_words, *phrases.politeness, *phrases.hesitation)))
        self._before = sorted(courtesies | templates.keys(section.before), key=len, reverse=True)
        self._after = sorted(courtesies | templates.keys(section.after), key=len, reverse=True)
        self._not_an_order = Patterns(section.not_an_order)
        self._not_free_text = Patterns(section.not_free_text)
        self._ruled_out_by = {name: Patterns(each) for name, each in section.ruled_out_by.items()}
        own = [(meaning, each) for meaning, group in section.templates.items() for each in group]
        self._groups = [
            _Sentences(
                Matcher([template for _, template in pairs], rules),
                [_step_of(meaning, language) for meaning, _ in pairs],
            )
            for pairs, rules in ((own, templates), _published(language.code))
        ]

    def read(self, said: Utterance, home: Catalogue, tokenise: Tokenise) -> Step | None:
        """Return the step of the first template that the whole utterance matches."""
        if len(said.key) > _LONGEST:
            return None
        for start, end in product(self._starts(said), self._ends(said)):
            for group in self._groups:
                for index, found in group.matcher.matches(said, start, end):
                    slots = self._corrected(found, tokenise)
                    if slots is not None and (
                        step := _filled(group.steps[index], slots, home, tokenise)
                    ):
                        return step
        return None

    def is_no_order(self, text: str) -> bool:
        """Return whether it is worded as a question, a report or a wish to leave things be."""
        return self._not_an_order.found_in(text)

    def ruled_out(self, text: str) -> frozenset[str]:
        """Return the operations that its words speak against: "tick off" rules out adding."""
        return frozenset(name for name, each in self._ruled_out_by.items() if each.found_in(text))

    def _corrected(self, slots: Mapping[str, str], tokenise: Tokenise) -> dict[str, str] | None:
        """Return the slots after every second thought in them, or None if one is in doubt."""
        corrected = dict(slots)
        for slot in slots.keys() & _FREE_SLOTS:
            text = as_corrected(slots[slot], tokenise)
            if text is None or self._not_free_text.found_in(text):
                return None
            corrected[slot] = text
        return corrected

    def _starts(self, said: Utterance) -> list[int]:
        """Return where the sentence may start: after its courtesies, or before them."""
        at = 0
        while length := next(
            (
                len(k)
                for k in self._before
                if said.key.startswith(k, at) and at + len(k) in said.edges
            ),
            0,
        ):
            at += length
        if not 0 < at < len(said.key):
            return [0]
        # What looks like a courtesy may be how an item starts, as あ starts アイス.
        is_word = at in said.gaps or said.script(at - 1) != said.script(at)
        return [at, 0] if is_word else [0, at]

    def _ends(self, said: Utterance) -> list[int]:
        """Return where the sentence may end, before as many courtesies as possible first."""
        ends = [len(said.key)]
        for _ in range(_MOST_COURTESIES):
            at = ends[0]
            earlier = (at - len(key) for key in self._after if said.key.endswith(key, 0, at))
            if not (end := next((each for each in earlier if each in said.edges), 0)):
                break
            ends.insert(0, end)
        return ends


@cache
def whole_sentences_of(language: Language) -> WholeSentences:
    """Prepare a language once per process. Nothing about a home is kept in the result."""
    return WholeSentences(language)


def _step_of(meaning: str, language: Language) -> Step:
    """Return the step that a key such as "timer start" stands for, with its slots empty."""
    action, sentence = SENTENCES[meaning]
    text = {"text": language.say(sentence.says)} if sentence.says else {}
    return Step(action, sentence.target, {**sentence.values, **text})


def _published(code: str) -> tuple[list[tuple[str, str]], Templates]:
    """Return Home Assistant's templates that have no slots, with their meanings, and its rules."""
    published = get_intents(code) or {}
    rules = Templates(published.get("expansion_rules", {}))
    # With no slots, none of these can carry a command.
    pairs = [
        (meaning, sentence)
        for meaning, (_, declared) in SENTENCES.items()
        for block in published.get("intents", {}).get(declared.published_as, {}).get("data", ())
        for sentence in block["sentences"]
        if "{" not in sentence and not rules.slots(sentence)
    ]
    return pairs, rules


def _filled(
    step: Step, slots: Mapping[str, str], home: Catalogue, tokenise: Tokenise
) -> Step | None:
    values = dict(step.values)
    target = step.target
    for slot, text in slots.items():
        value: Value | None = None
        match slot:
            case "seconds" | "start_seconds":
                value = seconds_in(tokenise(text))
            case "label":
                value = text if _is_label(tokenise(text)) else None
            case "item":
                value = text
            case "list" | "weather":
                if things := [t for t in home.called(text, Thing) if t.kind == slot]:
                    target = Target(Kind(slot), things[0].name)
                    continue
        if value is None or value == "":
            return None
        values[slot] = value
    return Step(step.action, target, values)


def _is_label(tokens: Tokens) -> bool:
    """Return whether it names a timer, and hides no command or second thought."""
    roles = roles_of(tokens)
    return (
        not roles & (_NOT_IN_LABEL | {Role.CANCEL, Role.CORRECTION, Role.NUMBER})
        and bool(roles & {Role.UNKNOWN, Role.THING, Role.ROOM, Role.KIND})
        and not is_about_home(tokens)
    )
