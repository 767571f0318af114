"""Timers, which Home Assistant keeps for each satellite."""

from typing import NamedTuple

from ..consent.candidate import Step
from ..consent.wire import Choice, Number, Text
from ..languages import ReplyKey, inflect
from .declarations import InstantAction
from .errors import IncompleteError, RequestError
from .ports import Assistant, Words

TIMER = "timer"

_SECONDS = Number(1, 100 * 3600)
_LENGTH = ("hours", "minutes", "seconds")
_WHICH = ("name", "start_hours", "start_minutes", "start_seconds")


class _Operation(NamedTuple):
    intent: str
    slots: tuple[str, ...]
    reply: ReplyKey


_OPERATIONS = {
    "start": _Operation("HassStartTimer", (*_LENGTH, "name"), ReplyKey.TIMER_START),
    "cancel": _Operation("HassCancelTimer", _WHICH, ReplyKey.TIMER_CANCEL),
    "cancel_all": _Operation("HassCancelAllTimers", (), ReplyKey.TIMER_CANCEL_ALL),
    "pause": _Operation("HassPauseTimer", _WHICH, ReplyKey.TIMER_PAUSE),
    "resume": _Operation("HassUnpauseTimer", _WHICH, ReplyKey.TIMER_RESUME),
    "add": _Operation("HassIncreaseTimer", (*_LENGTH, *_WHICH), ReplyKey.TIMER_ADD),
    "remove": _Operation("HassDecreaseTimer", (*_LENGTH, *_WHICH), ReplyKey.TIMER_REMOVE),
    "status": _Operation("HassTimerStatus", _WHICH, ReplyKey.TIMER_LEFT),
}


def needs_length(step: Step) -> bool:
    """Return whether the step's operation takes a length that the step does not give."""
    return "seconds" in _operation(step).slots and "seconds" not in step.values


def _operation(step: Step) -> _Operation:
    return _OPERATIONS[str(step.values.get("operation", "start"))]


def _is_status(step: Step) -> bool:
    return step.values.get("operation") == "status"


async def _async_serve(step: Step, assistant: Assistant) -> str:
    if needs_length(step):
        raise IncompleteError(ReplyKey.MISSING_TIMER, step)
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
        if error.key is ReplyKey.MULTIPLE_TIMERS_MATCHED:
            raise IncompleteError(error.key, step) from error
        raise
    if not _is_status(step):
        return words.say(operation.reply, length=_spoken_length(seconds, words))
    return words.sentences(
        words.say(
            ReplyKey.TIMER_LEFT_NAMED if timer["name"] else operation.reply,
            length=_spoken_length(timer["total_seconds_left"], words),
            label=timer["name"],
        )
        for timer in result["timers"]
    ) or words.say(ReplyKey.NO_TIMERS)


def _spoken_length(seconds: int, words: Words) -> str:
    return words.sentences(
        inflect(words.speech.units[unit], count).format(count=count)
        for unit, count in (_in_units(seconds) or {"seconds": 0}).items()
    )


def _in_units(seconds: int) -> dict[str, int]:
    counts = {"hours": seconds // 3600, "minutes": seconds // 60 % 60, "seconds": seconds % 60}
    return {unit: count for unit, count in counts.items() if count}


DECLARATIONS = (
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
        lacks_value=lambda step: needs_length(step) and "start_seconds" not in step.values,
        intents={each.intent: each.slots for each in _OPERATIONS.values()},
        failures=(
            ReplyKey.TIMER_NOT_FOUND,
            ReplyKey.MULTIPLE_TIMERS_MATCHED,
            ReplyKey.NO_TIMER_SUPPORT,
        ),
    ),
)
