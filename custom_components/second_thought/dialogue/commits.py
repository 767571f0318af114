"""See a confirmed proposal through the gateway, and say what came of it."""

import asyncio

from .. import clock
from ..consent.proposal import Proposal
from ..consent.transitions import WAS_SENT, Reason, State
from ..home.gateway import Commit
from ..home.ledger import Record
from ..preferences import Switch
from .conversations import Committing
from .exchange import Exchange
from .logbook_lines import log_outcome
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
    conversation, permit = exchange.conversation, proposal.permit
    memory = conversation.memory
    assert permit is not None
    parts.gateway.record(proposal, permit, request.request_key)
    view = await parts.home.async_view(request.speaker)
    if hold:
        await asyncio.sleep(HOLD)

    def before_call() -> None:
        if exchange.missed_a_message():
            conversation.interrupt(Reason.NEW_MESSAGE)
        # The card offers Cancel for as long as calls are left.
        parts.activity.notify()

    commit = Commit(
        conversation.consent, proposal, permit, request.speaker, request.context, view, before_call
    )
    outcome = committing.outcome = await parts.gateway.async_send(commit)
    committing.ended_at = clock.now()
    if outcome is None:
        return exchange.ended(proposal)
    memory.done = outcome
    log_outcome(parts, outcome, permit, request.context)
    is_hushed = parts.preferences[Switch.QUIET] and request.channel is not Channel.TYPED
    if is_hushed and proposal.state is State.DONE:
        return Reply("", proposal.state, proposal)
    return Reply(exchange.wording.outcome(outcome), proposal.state, proposal)
