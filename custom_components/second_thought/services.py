"""The actions `ask` and `cancel`."""

import asyncio
from typing import Any

from homeassistant.const import ATTR_CONFIG_ENTRY_ID
from homeassistant.core import HomeAssistant, ServiceCall, SupportsResponse, callback
from homeassistant.exceptions import ServiceValidationError
from homeassistant.helpers import config_validation as cv, service
import probatio

from . import clock
from .access import async_cancel_all
from .consent.phrases import Meaning
from .consent.plan import Plan
from .consent.proposal import Speaker
from .consent.transitions import UNANSWERED, Reason
from .const import DOMAIN, MAX_TEXT_LENGTH
from .dialogue.commits import recorded_reply
from .dialogue.messages import Channel, Reply, Request
from .dialogue.sessions import (
    MAX_REQUESTS_PER_SESSION,
    Response,
    Seen,
    TooManySessionsError,
    digest,
)
from .dialogue.turn import Turn
from .dialogue.wording import Wording
from .home.ledger import Record
from .runtime import Runtime

MAX_ID_LENGTH = 128

_CHANNELS = {"voice": Channel.SPOKEN, "text": Channel.TYPED}
_ID = probatio.All(cv.string, probatio.Length(min=1, max=MAX_ID_LENGTH))
_ASK = probatio.Schema(
    {
        probatio.Required("session_id"): _ID,
        probatio.Required("request_id"): _ID,
        probatio.Required("text"): cv.string,
        probatio.Required("client_type"): probatio.In(tuple(_CHANNELS)),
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
        data = _ASK(dict(call.data))
        response = _accept(ServiceCall(call.hass, DOMAIN, call.service, data, call.context))
    except ServiceValidationError, probatio.Invalid:
        # What is refused is a new message all the same, and may have been a "wait".
        entries = call.hass.config_entries.async_loaded_entries(DOMAIN)
        named = [each for each in entries if each.entry_id == call.data.get(ATTR_CONFIG_ENTRY_ID)]
        for entry in named or entries:
            _stop_session(entry.runtime_data, call, Reason.NEW_MESSAGE)
        raise
    if response is None:  # A retry is no new message, so this error ends nothing.
        raise _invalid("request_too_old")
    # The turn outlives a client that hangs up, so that its retry finds the result.
    return response if isinstance(response, dict) else await asyncio.shield(response)


async def _async_cancel(call: ServiceCall) -> None:
    for runtime in _runtimes(call):
        if "session_id" in call.data:
            _stop_session(runtime, call, Reason.CANCEL_ACTION)
        else:
            await async_cancel_all(runtime, call.context)


def _accept(call: ServiceCall) -> Response | asyncio.Future[Response] | None:
    """Start a request or find its response, which for a late retry may be gone."""
    runtimes = _runtimes(call)
    if len(runtimes) > 1:
        raise _invalid("several_agents")
    [runtime], data, user_id = runtimes, call.data, call.context.user_id
    try:
        session, ended = runtime.sessions.open(user_id, data["session_id"])
    except TooManySessionsError:
        raise _invalid("too_many_sessions") from None
    for session_id in ended:
        runtime.conversations.close((user_id, session_id))
    if len(data["text"]) > MAX_TEXT_LENGTH:
        raise _invalid("text_too_long", limit=MAX_TEXT_LENGTH)
    key = digest(user_id, data["session_id"], data["request_id"])
    content = digest(data["text"], data.get("proposal_id"))
    if seen := session.find(key):
        if seen.content != content:
            raise _invalid("request_id_reused")
        return _repeat(runtime, call, key, seen)
    if record := _record_of(runtime, call, key):
        # The id is from a session that has ended. If this one has had other messages,
        # the confirmation may as well be meant for a new proposal.
        if session.count and "proposal_id" not in data:
            raise _invalid("request_expired")
        return _recorded_response(runtime, call, record)
    if session.count >= MAX_REQUESTS_PER_SESSION:
        raise _invalid("session_full", limit=MAX_REQUESTS_PER_SESSION)
    session.add(key, content)
    response = _start(runtime, call, key)
    runtime.sessions.keep(key, response)
    return response


def _repeat(
    runtime: Runtime, call: ServiceCall, key: bytes, seen: Seen
) -> Response | asyncio.Future[Response] | None:
    """Find the response to a message that the session has had before."""
    # A second "wait" cannot be told from a retry of the first, and stopping is the safe guess.
    if runtime.phrases.meaning(call.data["text"]) is Meaning.CANCEL:
        _stop_session(runtime, call, Reason.CANCEL_PHRASE)
    if seen.is_stale:
        return None
    if response := runtime.sessions.response_to(key):
        return response
    record = _record_of(runtime, call, key)
    return _recorded_response(runtime, call, record) if record else None


def _runtimes(call: ServiceCall) -> list[Runtime]:
    if entry_id := call.data.get(ATTR_CONFIG_ENTRY_ID):
        return [service.async_get_config_entry(call.hass, DOMAIN, entry_id).runtime_data]
    if entries := call.hass.config_entries.async_loaded_entries(DOMAIN):
        return [entry.runtime_data for entry in entries]
    raise _invalid("no_agent")


def _stop_session(runtime: Runtime, call: ServiceCall, reason: Reason) -> None:
    if found := runtime.conversations.find((call.context.user_id, call.data["session_id"])):
        found.stop(reason)


def _language(call: ServiceCall) -> str:
    return str(call.data.get("language", call.hass.config.language))


def _record_of(runtime: Runtime, call: ServiceCall, key: bytes) -> Record | None:
    """Return the permit of an earlier confirmation that this message may be a retry of."""
    if not runtime.phrases.confirms(call.data["text"]):
        return None
    record = runtime.ledger.with_request_key(key.hex())
    named = call.data.get("proposal_id")
    return record if record and named in (None, record.proposal_id) else None


def _recorded_response(runtime: Runtime, call: ServiceCall, record: Record) -> Response:
    reply = recorded_reply(record, Wording(runtime.language_to_reply_in(_language(call))))
    return _response(call, reply) | {
        "proposal_id": record.proposal_id,
        "permit_id": record.permit_id,
    }


def _start(runtime: Runtime, call: ServiceCall, key: bytes) -> asyncio.Task[Response]:
    data, user_id = call.data, call.context.user_id
    request = Request(
        text=data["text"],
        language=_language(call),
        speaker=Speaker(user_id),
        context=call.context,
        channel=_CHANNELS[data["client_type"]],
        request_key=key.hex(),
        proposal_id=data.get("proposal_id"),
    )
    turn = Turn(runtime, runtime.conversations.open((user_id, data["session_id"])), request)

    async def async_respond() -> Response:
        async with turn.conversation.turn_lock:
            return _response(call, await turn.async_reply())

    return runtime.entry.async_create_task(call.hass, async_respond())


def _response(call: ServiceCall, reply: Reply) -> Response:
    proposal = reply.proposal
    is_waiting = proposal is not None and proposal.state in UNANSWERED
    return {
        "reply": reply.text,
        "state": str(reply.state),
        "reason": reply.reason and str(reply.reason),
        "continue_conversation": reply.follow_up,
        "session_id": call.data["session_id"],
        "request_id": call.data["request_id"],
        "proposal_id": proposal and proposal.id,
        "permit_id": proposal and proposal.permit and proposal.permit.id,
        "expires_in": round(proposal.expires_at - clock.now(), 1)
        if proposal and is_waiting
        else None,
        "plan": _as_data(proposal.plan) if proposal else [],
    }


def _as_data(plan: Plan) -> list[dict[str, Any]]:
    return [
        {
            "action": f"{call.domain}.{call.service}",
            "entity_id": list(call.entity_ids),
            "data": dict(call.data),
        }
        for call in plan.calls
    ]


def _invalid(key: str, **placeholders: object) -> ServiceValidationError:
    return ServiceValidationError(
        translation_domain=DOMAIN,
        translation_key=key,
        translation_placeholders={name: str(value) for name, value in placeholders.items()},
    )
