"""One request in its conversation, and the replies that any step may give it."""

from collections.abc import Callable
from dataclasses import dataclass

from homeassistant.util.ulid import ulid_now

from .. import clock
from ..consent.plan import Plan
from ..consent.proposal import Proposal
from ..consent.transitions import Reason, State
from ..preferences import Switch
from .conversations import Conversation
from .messages import Channel, Reply, Request, Standing
from .parts import Parts
from .wording import Wording

_WHY_IT_ENDED = {
    Reason.CANCEL_PHRASE: "cancelled",
    Reason.CANCEL_ACTION: "cancelled",
    Reason.NEW_MESSAGE: "superseded",
    Reason.NEW_RUN: "interrupted",
    Reason.SPEECH: "interrupted",
    Reason.OTHER_SPEAKER: "nothing_pending",
    Reason.STREAM_BROKEN: "satellite_deaf",
    Reason.TIMED_OUT: "expired",
}


@dataclass(frozen=True, slots=True)
class Exchange:
    """Everything that the steps of one turn share."""

    parts: Parts
    conversation: Conversation
    request: Request
    wording: Wording
    # Whether a later message has been turned away before it could reach us.
    missed_a_message: Callable[[], bool]

    def reply(self, key: str, state: str = Standing.REFUSED, /, **values: object) -> Reply:
        """Say why nothing was done."""
        return Reply(self.wording.say(key, **values), state, reason=key)

    def ended(self, proposal: Proposal) -> Reply:
        """Say why a proposal ended unsent."""
        reason = proposal.reason or Reason.NEW_MESSAGE
        if reason is Reason.OTHER_SPEAKER:
            # The plan is not this speaker's to see.
            return self.reply("nothing_pending", Standing.NOTHING_PENDING)
        key = _WHY_IT_ENDED.get(reason, reason)
        if reason is Reason.PAUSED and not self.parts.preferences[Switch.PAUSE]:
            key = "was_paused"
        return Reply(self.wording.say(key), proposal.state, proposal, reason=reason)

    def superseded(self) -> Reply:
        """Say that something newer took this request's place."""
        return self.reply("superseded", Standing.SUPERSEDED)

    def offer(self, plan: Plan, revision: int, preface: str = "", *, again: bool = False) -> Reply:
        """Propose a plan and read it back, unless something was said since `revision`."""
        if self.parts.gateway.is_closed:
            # Its "do it" would go to the next agent, and be taken for another plan's.
            return self.reply("shutdown")
        if self.parts.preferences[Switch.PAUSE]:
            return self.reply("paused")
        read_back = self.wording.read_back(plan, terse=self.parts.preferences[Switch.QUIET])
        text = self.wording.sentences((preface, read_back))
        channel, now = self.request.channel, clock.now()
        proposal = Proposal(
            id=ulid_now(),
            request_id=self.request.request_id,
            plan=plan,
            speaker=self.request.speaker,
            terms=self.parts.settings.policy.terms_for(change.kind for change in plan.changes),
            made_at=now,
            speaking_time=0.0 if channel is Channel.TYPED else self.wording.speaking_time(text),
        )
        consent, memory = self.conversation.consent, self.conversation.memory
        if not consent.propose(proposal, revision):
            return self.superseded()
        if channel is not Channel.SATELLITE:
            consent.start_lease(now + proposal.speaking_time)
        memory.latest = memory.fresh = proposal
        memory.was_answered, memory.reminded, memory.offered_twice = False, False, again
        memory.last_entities = plan.entity_ids
        return Reply(text, State.AWAITING, proposal, follow_up=True)
