"""The time and the date."""

from functools import partial

from ..consent.candidate import Step
from ..languages import ReplyKey
from .declarations import InstantAction
from .ports import Assistant

GET_TIME = "get_time"
GET_DATE = "get_date"


async def _async_tell(key: ReplyKey, step: Step, assistant: Assistant) -> str:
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
    InstantAction(name=GET_TIME, serve=partial(_async_tell, ReplyKey.TIME)),
    InstantAction(name=GET_DATE, serve=partial(_async_tell, ReplyKey.DATE)),
)
