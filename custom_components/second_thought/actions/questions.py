"""Questions, and the kinds of entity that can only be asked about."""

from ..consent.candidate import Kind, Step, Target
from ..consent.wire import Choice, Text
from ..languages import ReplyKey
from .climate import SCALE, describe_range
from .declarations import InstantAction, KindSpec, Sentence, Unnamed
from .errors import RequestError
from .ports import Assistant

GET_STATE = "get_state"
GET_ROOM_STATUS = "get_room_status"
GET_WEATHER = "get_weather"
ANSWER = "answer"


async def _async_state(step: Step, assistant: Assistant) -> str:
    return assistant.states.of_entities(step)


async def _async_room_status(step: Step, assistant: Assistant) -> str:
    return assistant.states.of_room(step)


async def _async_weather(step: Step, assistant: Assistant) -> str:
    return assistant.states.of_weather(step)


async def _async_answer(step: Step, assistant: Assistant) -> str:
    if "text" not in step.values:
        raise RequestError(ReplyKey.NOT_UNDERSTOOD)
    return str(step.values["text"])


DECLARATIONS = (
    KindSpec(Kind.LOCK, usual_state="locked"),
    KindSpec(Kind.DOOR, usual_state="open"),
    KindSpec(Kind.WINDOW, usual_state="open"),
    KindSpec(
        Kind.TEMPERATURE, domain="sensor", device_classes=("temperature",), aspects=("temperature",)
    ),
    KindSpec(Kind.HUMIDITY, domain="sensor", device_classes=("humidity",), aspects=("humidity",)),
    KindSpec(Kind.WEATHER, domain="weather", unnamed=Unnamed.ONE, can_be_group=False),
    KindSpec(Kind.OTHER, describe=describe_range),  # A water heater can have a range too.
    InstantAction(name=GET_ROOM_STATUS, serve=_async_room_status),
    InstantAction(
        name=GET_WEATHER,
        prompt="(now)",
        serve=_async_weather,
        sentences=(
            Sentence(GET_WEATHER, published_as="HassGetWeather"),
            Sentence(f"{GET_WEATHER} temperature", Target(Kind.TEMPERATURE)),
        ),
    ),
    InstantAction(
        name=GET_STATE,
        arguments={
            "state": Choice(("on", "off", "open", "closed", "locked", "unlocked")),
            "scale": SCALE,
        },
        prompt="state, if one is asked about. Use it for any question about the home.",
        serve=_async_state,
    ),
    InstantAction(
        name=ANSWER,
        arguments={"text": Text(500)},
        prompt=(
            "text. Only for general questions: two short spoken sentences at most, in the "
            "person's language. Never say that something in the home was done, or what state it "
            "is in."
        ),
        serve=_async_answer,
        sentences=(
            Sentence(f"{ANSWER} help", says=ReplyKey.HELP),
            Sentence(f"{ANSWER} greeting", says=ReplyKey.GREETING),
        ),
    ),
)
