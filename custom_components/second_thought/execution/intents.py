"""Run those of Home Assistant's intents that need no read-back."""

from collections.abc import Mapping
from typing import Any

from homeassistant.core import Context, HomeAssistant
from homeassistant.exceptions import HomeAssistantError
from homeassistant.helpers import intent

from ..actions.declarations import InstantAction
from ..actions.errors import RequestError
from ..consent.policy import may_run_unconfirmed
from ..consent.proposal import Speaker
from ..const import DOMAIN
from ..home.registry import ASSISTANT
from ..languages import ReplyKey


async def async_run_intent(
    hass: HomeAssistant,
    action: InstantAction,
    name: str,
    slots: Mapping[str, object],
    *,
    speaker: Speaker,
    context: Context,
    language: str,
) -> Mapping[str, Any]:
    """Run one of an action's intents with its declared slots, and return its speech slots."""
    given = {key: {"value": slots[key]} for key in action.intents[name] if key in slots}
    if not may_run_unconfirmed(name, given):
        raise RequestError(ReplyKey.FORBIDDEN)
    try:
        response = await intent.async_handle(
            hass,
            DOMAIN,
            name,
            given,
            context=context,
            language=language,
            assistant=ASSISTANT,
            device_id=speaker.device_id,
            satellite_id=speaker.satellite_id,
        )
    except HomeAssistantError as error:
        key = getattr(error, "response_key", None)
        known = (failure for failure in action.failures if failure == key)
        raise RequestError(next(known, ReplyKey.INTENT_FAILED)) from error
    return response.speech_slots
