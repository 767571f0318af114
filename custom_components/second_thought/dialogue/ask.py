"""Run the requests of the `ask` action, so that a retry gets the first response again."""

import asyncio
from typing import Any

from homeassistant.config_entries import ConfigEntry
from homeassistant.core import ServiceCall
from homeassistant.exceptions import ServiceValidationError

from ..consent.phrases import Meaning, Phrases
from ..consent.plan import Plan
from ..consent.proposal import Speaker
from ..consent.transitions import UNANSWERED, Reason
from ..const import DOMAIN, MAX_TEXT_LENGTH
from ..execution import clock
from ..execution.ledger import Ledger, Record
from ..languages import reply_language
from ..replies.wording import Wording
from .ask_sessions import (
    MAX_REQUESTS_PER_SESSION,
    AskSessions,
    Response,
    Seen,
    TooManySessionsError,
    digest,
)
from .commits import recorded_reply
from .conversations import Conversations
from .messages import Channel, Reply, Request
from .responder import Responder
from .turn import Turn

CLIENT_TYPES = {"voice": Channel.SPOKEN, "text": Channel.TYPED}


class AskHandler:
    """Takes calls whose fields are valid."""

    def __init__(
        self,
        entry: ConfigEntry,
        conversations: Conversations,
        responder: Responder,
        phrases: Phrases,
        ledger: Ledger,
    ) -> None:
        """Start with no session."""
        self.sessions = AskSessions()
        self._entry = entry
        self._conversations = conversations
        self._responder = responder
        self._phrases = phrases
        self._ledger = ledger

    def accept(self, call: ServiceCall) -> Response | asyncio.Future[Response] | None:
        """Start a request or find its response, which for a late retry may be gone."""
        data, user_id = call.data, call.context.user_id
        try:
            session, ended = self.sessions.open(user_id, data["session_id"])
        except TooManySessionsError:
            raise invalid("too_many_sessions") from None
        for session_id in ended:
            self._conversations.close((user_id, session_id))
        if len(data["text"]) > MAX_TEXT_LENGTH:
            raise invalid("text_too_long", limit=MAX_TEXT_LENGTH)
        key = digest(user_id, data["session_id"], data["request_id"])
        content = digest(data["text"], data.get("proposal_id"))
        ledger_key = self._ledger_key(call, key)
        if seen := session.find(key):
            if seen.content != content:
                raise invalid("request_id_reused")
            return self._repeat(call, key, ledger_key, seen)
        if record := self._record_of(call, ledger_key):
            # The id is from a session that has ended. If this one has had other messages,
            # the confirmation may as well be meant for a new proposal.
            if session.count and "proposal_id" not in data:
                raise invalid("request_expired")
            return self._recorded_response(call, record)
        if session.count >= MAX_REQUESTS_PER_SESSION:
            raise invalid("session_full", limit=MAX_REQUESTS_PER_SESSION)
        session.add(key, content)
        response = self._start(call, ledger_key)
        self.sessions.keep(key, response)
        return response

    def stop(self, call: ServiceCall, reason: Reason) -> None:
        """End what is pending in the caller's session."""
        if found := self._conversations.find((call.context.user_id, call.data["session_id"])):
            found.stop(reason)

    def _repeat(
        self, call: ServiceCall, key: bytes, ledger_key: str, seen: Seen
    ) -> Response | asyncio.Future[Response] | None:
        """Find the response to a message that the session has had before."""
        # A second "wait" cannot be told from a retry of the first, and stopping is the safe guess.
        if self._phrases.meaning(call.data["text"]) is Meaning.CANCEL:
            self.stop(call, Reason.CANCEL_PHRASE)
        if seen.is_stale:
            return None
        if response := self.sessions.response_to(key):
            return response
        record = self._record_of(call, ledger_key)
        return self._recorded_response(call, record) if record else None

    def _record_of(self, call: ServiceCall, ledger_key: str) -> Record | None:
        """Return the permit of an earlier message that this one may be a retry of."""
        record = self._ledger.with_request_key(ledger_key)
        named = call.data.get("proposal_id")
        return record if record and named in (None, record.proposal_id) else None

    def _recorded_response(self, call: ServiceCall, record: Record) -> Response:
        return _response(call, recorded_reply(record, _wording(call))) | {
            "proposal_id": record.proposal_id,
            "permit_id": record.permit_id,
            "quick": not self._phrases.confirms(call.data["text"]),
        }

    def _ledger_key(self, call: ServiceCall, key: bytes) -> str:
        """File a quick change by its words too, as the same ids may come again with others."""
        text = call.data["text"]
        return (key if self._phrases.confirms(text) else digest(key.hex(), text)).hex()

    def _start(self, call: ServiceCall, ledger_key: str) -> asyncio.Task[Response]:
        data, user_id = call.data, call.context.user_id
        request = Request(
            text=data["text"],
            language=_language(call),
            speaker=Speaker(user_id),
            context=call.context,
            channel=CLIENT_TYPES[data["client_type"]],
            request_key=ledger_key,
            proposal_id=data.get("proposal_id"),
        )
        conversation = self._conversations.open((user_id, data["session_id"]))
        async_reply = self._responder.receive(Turn(conversation, request, _wording(call)))

        async def async_respond() -> Response:
            async with conversation.turn_lock:
                return _response(call, await async_reply())

        return self._entry.async_create_task(call.hass, async_respond())


def invalid(key: str, **placeholders: object) -> ServiceValidationError:
    """Return the translated error for a call that is refused."""
    return ServiceValidationError(
        translation_domain=DOMAIN,
        translation_key=key,
        translation_placeholders={name: str(value) for name, value in placeholders.items()},
    )


def _language(call: ServiceCall) -> str:
    return str(call.data.get("language", call.hass.config.language))


def _wording(call: ServiceCall) -> Wording:
    return Wording(reply_language(_language(call), call.hass.config.language))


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
        "quick": proposal is not None and proposal.is_quick,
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
