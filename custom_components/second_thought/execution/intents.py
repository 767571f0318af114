"""The intents of Home Assistant's that run without a read-back, and their slots."""

from collections.abc import Mapping
from typing import Any

from homeassistant.core import Context, HomeAssistant
from homeassistant.exceptions import HomeAssistantError
from homeassistant.helpers import intent

from ..consent.proposal import Speaker
from ..const import DOMAIN
from ..home.registry import ASSISTANT
from ..home.view import ObjectionError
from ..languages import ReplyKey

ADD_TO_LIST = "HassListAddItem"

_LENGTH = frozenset({"hours", "minutes", "seconds"})
_WHICH_TIMER = frozenset({"name", "start_hours", "start_minutes", "start_seconds"})

# Never `conversation_command`: it would later run through another agent, unconfirmed.
ALLOWED_SLOTS: Mapping[str, frozenset[str]] = {
    intent.INTENT_START_TIMER: _LENGTH | {"name"},
    intent.INTENT_CANCEL_TIMER: _WHICH_TIMER,
    intent.INTENT_CANCEL_ALL_TIMERS: frozenset(),
    intent.INTENT_PAUSE_TIMER: _WHICH_TIMER,
    intent.INTENT_UNPAUSE_TIMER: _WHICH_TIMER,
    intent.INTENT_INCREASE_TIMER: _LENGTH | _WHICH_TIMER,
    intent.INTENT_DECREASE_TIMER: _LENGTH | _WHICH_TIMER,
    intent.INTENT_TIMER_STATUS: _WHICH_TIMER,
    ADD_TO_LIST: frozenset({"item", "name"}),
}

_KNOWN_FAILURES = (
    ReplyKey.TIMER_NOT_FOUND,
    ReplyKey.MULTIPLE_TIMERS_MATCHED,
    ReplyKey.NO_TIMER_SUPPORT,
)


async def async_run_intent(
    hass: HomeAssistant,
    name: str,
    slots: Mapping[str, object],
    *,
    speaker: Speaker,
    context: Context,
    language: str,
) -> Mapping[str, Any]:
    """Run an allowed intent with its allowed slots, and return its speech slots."""
    try:
        response = await intent.async_handle(
            hass,
            DOMAIN,
            name,
            {key: {"value": slots[key]} for key in ALLOWED_SLOTS[name] & slots.keys()},
            context=context,
            language=language,
            assistant=ASSISTANT,
            device_id=speaker.device_id,
            satellite_id=speaker.satellite_id,
        )
    except HomeAssistantError as error:
        key = getattr(error, "response_key", None)
        raise ObjectionError(
            ReplyKey(key) if key in _KNOWN_FAILURES else ReplyKey.INTENT_FAILED
        ) from error
    return response.speech_slots
