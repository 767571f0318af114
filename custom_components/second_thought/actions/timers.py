"""Timers, which Home Assistant keeps for each satellite."""

from enum import auto
from typing import NamedTuple

from ..consent.candidate import Step
from ..consent.wire import Choice, Number, Text
from ..languages import BaseReplyKey, inflect
from .declarations import InstantAction, Sentence
from .errors import IncompleteError, RequestError
from .ports import Assistant, Words

TIMER = "timer"

_SECONDS = Number(1, 100 * 3600)
_LENGTH = ("hours", "minutes", "seconds")
_WHICH = ("name", "start_hours", "start_minutes", "start_seconds")


class TimerReply(BaseReplyKey):
    """This module's keys under `replies` in the language files."""

    MISSING_TIMER = auto()
    TIMER_START = auto()
    TIMER_CANCEL = auto()
    TIMER_CANCEL_ALL = auto()
    TIMER_PAUSE = auto()
    TIMER_RESUME = auto()
    TIMER_ADD = auto()
    TIMER_REMOVE = auto()
    TIMER_LEFT = auto()
    TIMER_LEFT_NAMED = auto()
    TIMER_NOT_FOUND = auto()
    NO_TIMERS = auto()
    MULTIPLE_TIMERS_MATCHED = auto()
    NO_TIMER_SUPPORT = auto()


class _Operation(NamedTuple):
    intent: str
    slots: tuple[str, ...]
    reply: TimerReply


_OPERATIONS = {
    "start": _Operation("HassStartTimer", (*_LENGTH, "name"), TimerReply.TIMER_START),
    "cancel": _Operation("HassCancelTimer", _WHICH, TimerReply.TIMER_CANCEL),
    "cancel_all": _Operation("HassCancelAllTimers", (), TimerReply.TIMER_CANCEL_ALL),
    "pause": _Operation("HassPauseTimer", _WHICH, TimerReply.TIMER_PAUSE),
    "resume": _Operation("HassUnpauseTimer", _WHICH, TimerReply.TIMER_RESUME),
    "add": _Operation("HassIncreaseTimer", (*_LENGTH, *_WHICH), TimerReply.TIMER_ADD),
    "remove": _Operation("HassDecreaseTimer", (*_LENGTH, *_WHICH), TimerReply.TIMER_REMOVE),
    "status": _Operation("HassTimerStatus", _WHICH, TimerReply.TIMER_LEFT),
}


def needs_length(step: Step) -> bool:
    """Return whether the step's operation takes a length that the step does not give."""
    return "seconds" in _operation(step).slots and "seconds" not in step.values


def _operation(step: Step) -> _Operation:
    return _OPERATIONS[str(step.values.get("operation", "start"))]


def _sentence(name: str) -> Sentence:
    """Take Home Assistant's own sentences too, for an operation that needs no length."""
    operation = _OPERATIONS[name]
    published_as = None if "seconds" in operation.slots else operation.intent
    return Sentence(f"{TIMER} {name}", values={"operation": name}, published_as=published_as)


def _is_status(step: Step) -> bool:
    return step.values.get("operation") == "status"


async def _async_serve(step: Step, assistant: Assistant) -> str:
    if needs_length(step):
        raise IncompleteError(TimerReply.MISSING_TIMER, step)
    operation, words = _operation(step), assistant.words
    seconds = int(step.values.get("seconds", 0))
    slots: dict[str, object] = {**_in_units(seconds)}
    for unit, count in _in_units(int(step.values.get("start_seconds", 0))).items():
        slots[f"start_{unit}"] = count
    if "label" in step.values:
        slots["name"] = step.values["label"]
    try:
        result = await assistant.async_run_intent(operation.intent, slots)
    except RequestError as error:
        if error.key is TimerReply.MULTIPLE_TIMERS_MATCHED:
            raise IncompleteError(error.key, step) from error
        raise
    if not _is_status(step):
        return words.say(operation.reply, length=_spoken_length(seconds, words))
    return words.sentences(
        words.say(
            TimerReply.TIMER_LEFT_NAMED if timer["name"] else operation.reply,
            length=_spoken_length(timer["total_seconds_left"], words),
            label=timer["name"],
        )
        for timer in result["timers"]
    ) or words.say(TimerReply.NO_TIMERS)


def _spoken_length(seconds: int, words: Words) -> str:
    return words.sentences(
        inflect(words.speech.units[unit], count).format(count=count)
        for unit, count in (_in_units(seconds) or {"seconds": 0}).items()
    )


def _in_units(seconds: int) -> dict[str, int]:
    counts = {"hours": seconds // 3600, "minutes": seconds // 60 % 60, "seconds": seconds % 60}
    return {unit: count for unit, count in counts.items() if count}


DECLARATIONS = (
    TimerReply,
    InstantAction(
        name=TIMER,
        arguments={
            "operation": Choice(tuple(_OPERATIONS)),
            "seconds": _SECONDS,
            "start_seconds": _SECONDS,  # Picks "the five minute timer".
            "label": Text(60),
        },
        prompt="operation, seconds, label; start_seconds picks a timer by its length",
        serve=_async_serve,
        writes=lambda step: not _is_status(step),
        sentences=tuple(map(_sentence, _OPERATIONS)),
        lacks_value=lambda step: needs_length(step) and "start_seconds" not in step.values,
        intents={each.intent: each.slots for each in _OPERATIONS.values()},
        failures=(
            TimerReply.TIMER_NOT_FOUND,
            TimerReply.MULTIPLE_TIMERS_MATCHED,
            TimerReply.NO_TIMER_SUPPORT,
        ),
    ),
)
