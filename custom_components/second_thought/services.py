"""The actions `ask` and `cancel`."""

import asyncio

from homeassistant.const import ATTR_CONFIG_ENTRY_ID
from homeassistant.core import HomeAssistant, ServiceCall, SupportsResponse, callback
from homeassistant.exceptions import ServiceValidationError
from homeassistant.helpers import config_validation as cv, service
import probatio

from .consent.transitions import Reason
from .const import DOMAIN
from .dialogue.access import async_cancel_all
from .dialogue.ask import CLIENT_TYPES, invalid
from .dialogue.ask_sessions import Response
from .runtime import Runtime

MAX_ID_LENGTH = 128

_ID = probatio.All(cv.string, probatio.Length(min=1, max=MAX_ID_LENGTH))
_ASK = probatio.Schema(
    {
        probatio.Required("session_id"): _ID,
        probatio.Required("request_id"): _ID,
        probatio.Required("text"): cv.string,
        probatio.Required("client_type"): probatio.In(tuple(CLIENT_TYPES)),
        probatio.Optional("language"): _ID,
        probatio.Optional("proposal_id"): _ID,
        probatio.Optional(ATTR_CONFIG_ENTRY_ID): cv.string,
    }
)
# `_ASK` is applied in the action, so that a bad field ends what is pending in the session.
_ASK_IN_SESSION = probatio.Schema(
    {probatio.Optional(str(field)): object for field in _ASK.schema if field != "session_id"}
    | {probatio.Required("session_id"): _ID},
    extra=probatio.ALLOW_EXTRA,
)
_CANCEL = probatio.Schema(
    {probatio.Optional("session_id"): _ID, probatio.Optional(ATTR_CONFIG_ENTRY_ID): cv.string}
)


@callback
def async_setup_services(hass: HomeAssistant) -> None:
    """Register the actions."""
    hass.services.async_register(
        DOMAIN, "ask", _async_ask, _ASK_IN_SESSION, SupportsResponse.OPTIONAL
    )
    hass.services.async_register(DOMAIN, "cancel", _async_cancel, _CANCEL)


async def _async_ask(call: ServiceCall) -> Response:
    try:
        valid = ServiceCall(call.hass, DOMAIN, call.service, _ASK(dict(call.data)), call.context)
        runtime, *others = _runtimes(valid)
        if others:
            raise invalid("several_agents")
        response = runtime.ask.accept(valid)
    except ServiceValidationError, probatio.Invalid:
        # What is refused is a new message all the same, and may have been a "wait".
        entries = call.hass.config_entries.async_loaded_entries(DOMAIN)
        named = [each for each in entries if each.entry_id == call.data.get(ATTR_CONFIG_ENTRY_ID)]
        for entry in named or entries:
            entry.runtime_data.ask.stop(call, Reason.NEW_MESSAGE)
        raise
    if response is None:  # A retry is no new message, so this error ends nothing.
        raise invalid("request_too_old")
    # The turn outlives a client that hangs up, so that its retry finds the result.
    return response if isinstance(response, dict) else await asyncio.shield(response)


async def _async_cancel(call: ServiceCall) -> None:
    for runtime in _runtimes(call):
        if "session_id" in call.data:
            runtime.ask.stop(call, Reason.CANCEL_ACTION)
        else:
            await async_cancel_all(call.hass, runtime.conversations, call.context)


def _runtimes(call: ServiceCall) -> list[Runtime]:
    if entry_id := call.data.get(ATTR_CONFIG_ENTRY_ID):
        return [service.async_get_config_entry(call.hass, DOMAIN, entry_id).runtime_data]
    if entries := call.hass.config_entries.async_loaded_entries(DOMAIN):
        return [entry.runtime_data for entry in entries]
    raise invalid("no_agent")
