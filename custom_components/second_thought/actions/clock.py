"""The time and the date."""

from datetime import datetime
from enum import auto
from functools import partial

from ..consent.candidate import Step
from ..languages import BaseReplyKey
from ..languages.schema import Speech
from .declarations import InstantAction, Sentence
from .ports import Assistant

GET_TIME = "get_time"
GET_DATE = "get_date"


class ClockReply(BaseReplyKey):
    """This module's keys under `replies` in the language files."""

    TIME = auto()
    DATE = auto()


def parts_of(moment: datetime, speech: Speech) -> dict[str, object]:
    """Return the values for a template of a time or a date."""
    return {
        "hour": speech.clock_hours[moment.hour % len(speech.clock_hours)],
        "minute": moment.minute,
        "half_day": speech.half_days[moment.hour // 12],
        "weekday": speech.weekdays[moment.weekday()],
        "month": speech.months[moment.month - 1],
        "day": moment.day,
        "year": moment.year,
    }


async def _async_tell(key: ClockReply, step: Step, assistant: Assistant) -> str:
    return assistant.words.say(key, **parts_of(assistant.now(), assistant.words.speech))


DECLARATIONS = (
    ClockReply,
    InstantAction(
        name=GET_TIME,
        serve=partial(_async_tell, ClockReply.TIME),
        sentences=(Sentence(GET_TIME, published_as="HassGetCurrentTime"),),
    ),
    InstantAction(
        name=GET_DATE,
        serve=partial(_async_tell, ClockReply.DATE),
        sentences=(Sentence(GET_DATE, published_as="HassGetCurrentDate"),),
    ),
)
