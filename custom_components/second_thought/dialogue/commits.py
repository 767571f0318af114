"""See a confirmed proposal through the gateway, and say what came of it."""

import asyncio
from dataclasses import replace

from homeassistant.config_entries import ConfigEntry
from homeassistant.core import HomeAssistant

from ..consent.outcome import Outcome
from ..consent.proposal import Basis, Proposal
from ..consent.transitions import State
from ..execution import clock
from ..execution.gateway import Commit, Gateway
from ..execution.ledger import Record
from ..home.registry import Home
from ..languages import ReplyKey
from ..replies.wording import Wording
from ..status.activity import Activity
from ..status.logbook_lines import log_outcome
from ..storage.preferences import Preferences, Switch
from .conversations import Committing
from .messages import Channel, Reply
from .proposer import Proposer
from .turn import Turn

# A spoken confirmation that no open microphone followed waits this long for a new run.
HOLD = 0.4

_RECORDED = {
    State.DONE: ReplyKey.RECORDED_DONE,
    State.PARTIAL: ReplyKey.RECORDED_PARTIAL,
    State.FAILED: ReplyKey.RECORDED_FAILED,
    State.UNKNOWN: ReplyKey.RECORDED_UNKNOWN,
}


class Committer:
    """Commits in a task of the entry, which outlives a pipeline that is cancelled."""

    def __init__(
        self,
        hass: HomeAssistant,
        entry: ConfigEntry,
        *,
        gateway: Gateway,
        home: Home,
        proposer: Proposer,
        preferences: Preferences,
        activity: Activity,
    ) -> None:
        """Serve one entry."""
        self._hass = hass
        self._entry = entry
        self._gateway = gateway
        self._home = home
        self._proposer = proposer
        self._preferences = preferences
        self._activity = activity

    def start(self, turn: Turn, proposal: Proposal) -> asyncio.Task[Reply]:
        """Begin to record and send a proposal that has its permit."""
        turn.committed = proposal
        committing = turn.conversation.commit = Committing(proposal)
        committing.task = self._entry.async_create_task(
            self._hass, self._async_commit(turn, committing)
        )
        return committing.task

    async def _async_commit(self, turn: Turn, committing: Committing) -> Reply:
        request, proposal = turn.request, committing.proposal
        session, memory = turn.conversation.session, turn.conversation.memory
        permit, is_spoken = proposal.permit, request.channel is not Channel.TYPED
        assert permit is not None
        self._gateway.record(proposal, permit, request.request_key)
        view = await self._home.async_view(request.speaker)
        if is_spoken and not proposal.was_watched_to_end:
            await asyncio.sleep(HOLD)

        def before_call() -> None:
            if turn.missed_a_message():
                session.message_missed()
            # The card offers Cancel for as long as calls are left.
            self._activity.notify()

        commit = Commit(
            session, proposal, permit, request.speaker, request.context, view, before_call
        )
        outcome = committing.outcome = await self._gateway.async_send(commit)
        committing.ended_at = clock.now()
        if outcome is None:
            return self._proposer.explain_end(turn, proposal)
        memory.done = outcome
        log_outcome(self._hass, self._entry, outcome, permit, request.context)
        if proposal.state is not State.DONE or not _needs_no_details(proposal):
            return Reply(_in_detail(turn.wording, proposal, outcome), proposal.state, proposal)
        is_hushed = is_spoken and self._preferences[Switch.QUIET]
        return Reply("" if is_hushed else turn.wording.say(ReplyKey.ALL_DONE), State.DONE, proposal)


def _needs_no_details(proposal: Proposal) -> bool:
    """Return whether the speaker has heard what would change, or is there to see it."""
    return not proposal.is_quick or (proposal.plan.is_here and proposal.basis is not Basis.PUT_BACK)


def _in_detail(wording: Wording, proposal: Proposal, outcome: Outcome) -> str:
    if proposal.basis is Basis.PUT_BACK and proposal.state is State.DONE:
        return wording.say(ReplyKey.PUT_BACK)
    return wording.outcome(outcome)


async def async_report_commit(committing: Committing, wording: Wording, key: ReplyKey) -> Reply:
    """Tell a later message what came of a commit that is under way, or over."""
    reply = await asyncio.shield(committing.task)
    if committing.outcome is None:
        return reply
    text = wording.outcome(committing.outcome)
    if committing.outcome.was_sent_whole:
        text = wording.say(key, outcome=text)
    return replace(reply, text=text, reason=key)


def recorded_reply(record: Record, wording: Wording) -> Reply:
    """Report a permit from the ledger, which knows no names."""
    key = _RECORDED.get(record.state, ReplyKey.CANCELLED)
    return Reply(wording.say(key), record.state, reason="already_handled")
