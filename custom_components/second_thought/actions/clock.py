"""The time and the date."""

from enum import auto
from functools import partial

from ..consent.candidate import Step
from ..languages import BaseReplyKey
from .declarations import InstantAction, Sentence
from .ports import Assistant

GET_TIME = "get_time"
GET_DATE = "get_date"


class ClockReply(BaseReplyKey):
    """This module's keys under `replies` in the language files."""

    TIME = auto()
    DATE = auto()


async def _async_tell(key: ClockReply, step: Step, assistant: Assistant) -> str:
    now, speech = assistant.now(), assistant.words.speech
    return assistant.words.say(
        key,
        hour=speech.clock_hours[now.hour % len(speech.clock_hours)],
        minute=now.minute,
        half_day=speech.half_days[now.hour // 12],
        weekday=speech.weekdays[now.weekday()],
        month=speech.months[now.month - 1],
        day=now.day,
        year=now.year,
    )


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
