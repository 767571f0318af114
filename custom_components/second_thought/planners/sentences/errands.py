"""Time, date, weather, timers, lists and help: whole sentences, matched by template."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
import re

from home_assistant_intents import get_intents

from ...consent.candidate import Action, Kind, Step, Target, Value
from ...consent.text import fold
from ...home.catalogue import Catalogue, Thing
from ...languages import Language, ReplyKey
from .cues import is_about_home
from .free_text import Tokenise, as_corrected
from .numbers import seconds_in
from .patterns import NOTHING, Patterns
from .templates import Templates
from .tokens import Role, Tokens, roles_of
from .utterance import Utterance

# Only their sentences without slots are used, so no slot can carry a command.
_PUBLISHED = {
    "HassGetCurrentTime": "get_time",
    "HassGetCurrentDate": "get_date",
    "HassGetWeather": "get_weather",
    "HassCancelTimer": "timer cancel",
    "HassCancelAllTimers": "timer cancel_all",
    "HassPauseTimer": "timer pause",
    "HassUnpauseTimer": "timer resume",
    "HassTimerStatus": "timer status",
}
ERRANDS = frozenset(
    {
        Action.GET_TIME,
        Action.GET_DATE,
        Action.GET_WEATHER,
        Action.TIMER,
        Action.ADD_TO_LIST,
        Action.ANSWER,
    }
)
_LONGEST = 120  # Slots backtrack, so the text that they see is kept short.
_FREE_SLOTS = frozenset({"item", "label", "seconds", "start_seconds"})
_NOT_IN_LABEL = frozenset(
    {Role.SECONDS, Role.NEGATION, Role.LATER, Role.MENTION, Role.INQUIRY, Role.EXCEPT}
)


@dataclass(frozen=True, slots=True)
class _Errand:
    pattern: re.Pattern[str]
    action: Action
    values: Mapping[str, Value]
    target: Target


class Errands:
    """The errands of one language."""

    def __init__(self, language: Language, templates: Templates) -> None:
        """Compile the templates. This reads a file."""
        section = language.grammar.get("errands", {})
        before, after = (
            templates.pattern(section[side]) if side in section else NOTHING
            for side in ("before", "after")
        )
        courtesies = "|".join(
            " ?".join(fold(phrase))
            for name in ("wake_words", "politeness", "hesitation")
            for phrase in getattr(language.phrases, name)
        )
        own = [
            (meaning, templates.pattern(template))
            for meaning, sentences in section.get("sentences", {}).items()
            for template in sentences
        ]
        self._lead = re.compile(f"(?:(?:{courtesies}|{before})(?: |(?<![a-z])))*")
        self._not_an_order = Patterns(section.get("not_an_order", ()))
        self._not_free_text = Patterns(section.get("not_free_text", ()))
        self._signs_against = {
            errand: Patterns(signs) for errand, signs in section.get("signs_against", {}).items()
        }
        self._errands = [
            _errand(meaning, f"{pattern}(?: ?(?:{courtesies}|{after})){{0,3}}", language)
            for meaning, pattern in (*own, *_published(language.code))
        ]

    def read(self, said: Utterance, home: Catalogue, tokenise: Tokenise) -> Step | None:
        """Return the errand that the whole utterance is, if it is one."""
        if len(said.key) > _LONGEST:
            return None
        text = "".join(
            f" {letter}" if at and at in said.gaps else letter for at, letter in enumerate(said.key)
        )
        lead = self._lead.match(text)
        # A courtesy may also be how an item starts, as あ starts アイス.
        for start in self._starts(said, text, lead.end() if lead else 0):
            for errand in self._errands:
                if match := errand.pattern.fullmatch(text, start):
                    slots = self._settled(_slots(match, said), tokenise)
                    if slots is not None and (step := _step(errand, slots, home, tokenise)):
                        return step
        return None

    def is_no_order(self, text: str) -> bool:
        """Return whether it is worded as a question, a report or a wish to leave things be."""
        return self._not_an_order.found_in(text)

    def ruled_out(self, text: str) -> frozenset[str]:
        """Return the errands that its words speak against, as "tick off" does against adding."""
        signs = self._signs_against
        return frozenset(errand for errand in signs if signs[errand].found_in(text))

    def _settled(self, slots: Mapping[str, str], tokenise: Tokenise) -> dict[str, str] | None:
        """Return the slots after every second thought in them, or None if one is in doubt."""
        settled = dict(slots)
        for slot in slots.keys() & _FREE_SLOTS:
            text = as_corrected(slots[slot], tokenise)
            if text is None or self._not_free_text.found_in(text):
                return None
            settled[slot] = text
        return settled

    @staticmethod
    def _starts(said: Utterance, text: str, lead: int) -> list[int]:
        at = _position(text, lead)
        is_whole = 0 < at < len(said.key) and (
            at in said.gaps or said.script(at - 1) != said.script(at)
        )
        return [lead, 0] if is_whole else list(dict.fromkeys((0, lead)))


def _errand(meaning: str, pattern: str, language: Language) -> _Errand:
    action, _, detail = meaning.partition(" ")
    if action not in ERRANDS:
        raise ValueError(f"{action} is not an errand")
    if action == Action.GET_WEATHER and detail:
        return _Errand(re.compile(pattern), Action.GET_WEATHER, {}, Target(Kind(detail)))
    values = (
        {"text": language.say(ReplyKey(detail))}
        if action == Action.ANSWER
        else {"operation": detail}
    )
    return _Errand(re.compile(pattern), Action(action), values if detail else {}, Target())


def _published(code: str) -> Iterator[tuple[str, str]]:
    published = get_intents(code) or {}
    templates = Templates(published.get("expansion_rules", {}))
    for name, meaning in _PUBLISHED.items():
        for block in published.get("intents", {}).get(name, {}).get("data", ()):
            for sentence in block["sentences"]:
                if "{" not in sentence:
                    pattern = templates.pattern(sentence)
                    if "(?P<" not in pattern:
                        yield meaning, pattern


def _position(text: str, offset: int) -> int:
    return offset - text.count(" ", 0, offset)


def _slots(match: re.Match[str], said: Utterance) -> dict[str, str]:
    spans = {
        name: [_position(match.string, offset) for offset in match.span(name)]
        for name, value in match.groupdict().items()
        if value is not None
    }
    return {
        name: said.written(start, end) if start < end else ""
        for name, (start, end) in spans.items()
    }


def _step(
    errand: _Errand, slots: Mapping[str, str], home: Catalogue, tokenise: Tokenise
) -> Step | None:
    values = dict(errand.values)
    target = errand.target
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
    return Step(errand.action, target, values)


def _is_label(tokens: Tokens) -> bool:
    """Return whether it names a timer, and hides no command or second thought."""
    roles = roles_of(tokens)
    return (
        not roles & (_NOT_IN_LABEL | {Role.CANCEL, Role.CORRECTION, Role.NUMBER})
        and bool(roles & {Role.UNKNOWN, Role.THING, Role.ROOM, Role.KIND})
        and not is_about_home(tokens)
    )
