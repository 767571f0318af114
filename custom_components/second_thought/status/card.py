"""Serve the dashboard card, and tell it what each user may see."""

import asyncio
from dataclasses import replace
from hashlib import sha256
from pathlib import Path
from typing import Any

from homeassistant.auth.models import User
from homeassistant.auth.permissions.const import POLICY_READ
from homeassistant.components import frontend, websocket_api
from homeassistant.components.http import StaticPathConfig
from homeassistant.const import Platform
from homeassistant.core import HomeAssistant, callback
from homeassistant.exceptions import ServiceValidationError
from homeassistant.generated.languages import LANGUAGES
from homeassistant.helpers import entity_registry as er
from homeassistant.helpers.dispatcher import async_dispatcher_connect
from homeassistant.helpers.translation import async_get_translations
from homeassistant.setup import async_when_setup
import probatio

from ..consent.plan import Plan
from ..consent.proposal import Basis, Proposal
from ..consent.transitions import Reason, State
from ..const import DOMAIN
from ..dialogue.access import may_see
from ..execution import clock
from ..home.registry import user_may
from ..languages import reply_language
from ..replies.wording import Wording
from ..runtime import SecondThoughtEntry
from .signals import SIGNAL_CHANGED

_SCRIPT = Path(__file__).parent.parent / "frontend" / "second-thought-card.js"
_URL = f"/{DOMAIN}/{_SCRIPT.name}"


@callback
def async_set_up_card(hass: HomeAssistant) -> None:
    """Register the card's commands, and its script once there is a frontend to load it."""
    websocket_api.async_register_command(hass, _async_subscribe)
    websocket_api.async_register_command(hass, _cancel)
    async_when_setup(hass, frontend.DOMAIN, _async_serve)


async def _async_serve(hass: HomeAssistant, _component: str) -> None:
    # The digest makes browsers fetch the script again after an update.
    digest = sha256(await hass.async_add_executor_job(_SCRIPT.read_bytes)).hexdigest()[:12]
    await hass.http.async_register_static_paths([StaticPathConfig(_URL, str(_SCRIPT))])
    frontend.add_extra_js_url(hass, f"{_URL}?v={digest}")


@websocket_api.websocket_command(
    {
        probatio.Required("type"): f"{DOMAIN}/subscribe",
        probatio.Optional("language"): probatio.All(str, probatio.Length(max=35)),
        probatio.Optional("config_entry_id"): str,
    }
)
@websocket_api.async_response
async def _async_subscribe(
    hass: HomeAssistant, connection: websocket_api.ActiveConnection, message: dict[str, Any]
) -> None:
    """Send the card's texts, then all that it shows whenever that changes."""
    language = message.get("language", hass.config.language)
    queued: asyncio.Handle | None = None

    @callback
    def send() -> None:
        nonlocal queued
        queued = None
        entries = [
            entry
            for entry in hass.config_entries.async_loaded_entries(DOMAIN)
            if message.get("config_entry_id", entry.entry_id) == entry.entry_id
        ]
        agents = [_describe_agent(hass, entry, connection.user, language) for entry in entries]
        connection.send_event(message["id"], {"agents": agents})

    @callback
    def send_soon() -> None:
        # One turn makes several changes, and must not wait for the wording of each.
        nonlocal queued
        queued = queued or hass.loop.call_soon(send)

    @callback
    def unsubscribe() -> None:
        disconnect()
        if queued:
            queued.cancel()

    # Before any await, so that a connection that closes meanwhile leaves nothing behind.
    disconnect = async_dispatcher_connect(hass, SIGNAL_CHANGED, send_soon)
    connection.subscriptions[message["id"]] = unsubscribe
    connection.send_result(message["id"])
    connection.send_event(message["id"], {"texts": await _async_texts(hass, language)})
    send_soon()


@websocket_api.websocket_command(
    {probatio.Required("type"): f"{DOMAIN}/cancel", probatio.Required("proposal_id"): str}
)
@callback
def _cancel(
    hass: HomeAssistant, connection: websocket_api.ActiveConnection, message: dict[str, Any]
) -> None:
    """Cancel one proposal, or the rest of it. Whoever may see it may stop it."""
    for entry in hass.config_entries.async_loaded_entries(DOMAIN):
        for conversation in entry.runtime_data.conversations:
            proposal = conversation.session.proposal
            if (
                proposal
                and proposal.id == message["proposal_id"]
                and proposal.can_cancel
                and may_see(connection.user, proposal)
            ):
                conversation.stop(Reason.CANCEL_ACTION)
                entry.runtime_data.activity.notify()
                connection.send_result(message["id"])
                return
    raise ServiceValidationError(translation_domain=DOMAIN, translation_key="too_late")


async def _async_texts(hass: HomeAssistant, language: str) -> dict[str, str]:
    known = language if language in LANGUAGES else "en"
    return {
        key.removeprefix(f"component.{DOMAIN}."): text
        for category in ("common", "entity", "exceptions")
        for key, text in (await async_get_translations(hass, known, category, [DOMAIN])).items()
    }


def _describe_agent(
    hass: HomeAssistant, entry: SecondThoughtEntry, user: User, language: str
) -> dict[str, Any]:
    runtime = entry.runtime_data
    wording = Wording(reply_language(language, hass.config.language))
    sensor = er.async_get(hass).async_get_entity_id(
        Platform.SENSOR, DOMAIN, f"{entry.entry_id}_status"
    )

    def describe(proposal: Proposal) -> dict[str, Any]:
        is_counting = proposal.state is State.AWAITING
        return {
            "id": proposal.id,
            "text": wording.plan(
                _as_seen_by(user, proposal.plan), is_done=proposal.state is State.DONE
            ),
            "state": proposal.state,
            "reason": proposal.reason,
            "quick": proposal.is_quick,
            "puts_back": proposal.basis is Basis.PUT_BACK,
            "can_cancel": proposal.can_cancel,
            "age": round(clock.now() - proposal.made_at, 1),
            "lease": proposal.terms.lease,
            "expires_in": _seconds_left(proposal) if is_counting else None,
        }

    return {
        "status": runtime.status if sensor and user_may(user, sensor, POLICY_READ) else None,
        "open": [describe(each) for each in runtime.activity.open if may_see(user, each)],
        "recent": [describe(each) for each in runtime.activity.recent if may_see(user, each)],
    }


def _seconds_left(proposal: Proposal) -> float:
    """Count down to the lease's end, though an answer that has begun is waited for longer."""
    return round(max(min(proposal.deadline, proposal.expires_at) - clock.now(), 0), 1)


def _as_seen_by(user: User, plan: Plan) -> Plan:
    """Leave out the names after "all but", which are not among the plan's entities."""
    if user.permissions.access_all_entities(POLICY_READ):
        return plan
    return Plan(
        tuple(replace(each, extent=replace(each.extent, exceptions=())) for each in plan.changes)
    )
