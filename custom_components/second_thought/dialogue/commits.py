"""See a confirmed proposal through the gateway, and say what came of it."""

import asyncio

from homeassistant.const import ATTR_DOMAIN, ATTR_ENTITY_ID, ATTR_NAME, EVENT_LOGBOOK_ENTRY

from ..consent.plan import Result
from ..consent.proposal import Permit, Proposal
from ..consent.transitions import WAS_SENT, State
from ..const import DOMAIN
from ..home.gateway import Commit
from ..home.ledger import Record
from ..home.outcome import Outcome
from ..preferences import Switch
from .conversations import Committing
from .exchange import Exchange
from .messages import Channel, Reply
from .wording import Wording

# A spoken confirmation that no open microphone followed waits this long for a new run.
HOLD = 0.4


def start_commit(exchange: Exchange, proposal: Proposal, *, hold: bool) -> asyncio.Task[Reply]:
    """Commit in a task of the entry, which outlives a pipeline that is cancelled."""
    parts = exchange.parts
    committing = exchange.conversation.commit = Committing(proposal)
    committing.task = parts.entry.async_create_task(
        parts.hass, _async_commit(exchange, committing, hold=hold)
    )
    return committing.task


def recorded_reply(record: Record, wording: Wording) -> Reply:
    """Report a permit from the ledger, which knows no names."""
    key = f"recorded_{record.state}" if record.state in WAS_SENT else "cancelled"
    return Reply(wording.say(key), record.state, reason="already_handled")


async def _async_commit(exchange: Exchange, committing: Committing, *, hold: bool) -> Reply:
    parts, request, proposal = exchange.parts, exchange.request, committing.proposal
    memory, permit = exchange.conversation.memory, proposal.permit
    assert permit is not None
    parts.gateway.record(proposal, permit, request.request_key)
    view = await parts.home.async_view(request.speaker)
    if hold:
        await asyncio.sleep(HOLD)
    outcome = committing.outcome = await parts.gateway.async_send(
        Commit(
            exchange.conversation.consent, proposal, permit, request.speaker, request.context, view
        )
    )
    if outcome is None:
        return exchange.ended(proposal)
    memory.done = outcome
    _log(exchange, outcome, permit)
    is_hushed = parts.preferences[Switch.QUIET] and request.channel is not Channel.TYPED
    if is_hushed and proposal.state is State.DONE:
        return Reply("", proposal.state, proposal)
    return Reply(exchange.wording.outcome(outcome), proposal.state, proposal)


def _log(exchange: Exchange, outcome: Outcome, permit: Permit) -> None:
    """Tie each entity's change to the permit. The context names the person."""
    parts = exchange.parts
    language = parts.language_to_reply_in(parts.hass.config.language)
    for change, results in zip(outcome.plan.changes, outcome.results, strict=True):
        for item in change.items:
            if (result := results[item.entity_id]) is not Result.NOT_SENT:
                parts.hass.bus.async_fire(
                    EVENT_LOGBOOK_ENTRY,
                    {
                        ATTR_NAME: item.name,
                        "message": language.say(f"logbook_{result}", permit_id=permit.id),
                        ATTR_DOMAIN: DOMAIN,
                        ATTR_ENTITY_ID: item.entity_id,
                    },
                    context=exchange.request.context,
                )
