"""Read a plan back as a proposal, and say why one ended unsent."""

from homeassistant.util.ulid import ulid_now

from ..consent.plan import Plan
from ..consent.policy import Policy
from ..consent.proposal import Proposal
from ..consent.transitions import Reason, State
from ..execution import clock
from ..execution.gateway import Gateway
from ..languages import ReplyKey
from ..storage.preferences import Preferences, Switch
from .coaching import Coaching
from .messages import Channel, Reply
from .turn import Turn

_WHY_IT_ENDED = {
    Reason.CANCEL_PHRASE: ReplyKey.CANCELLED,
    Reason.CANCEL_ACTION: ReplyKey.CANCELLED,
    Reason.NEW_MESSAGE: ReplyKey.SUPERSEDED,
    Reason.NEW_RUN: ReplyKey.INTERRUPTED,
    Reason.SPEECH: ReplyKey.INTERRUPTED,
    Reason.GARBLED: ReplyKey.GARBLED,
    Reason.UNCLEAR: ReplyKey.UNCLEAR,
    Reason.CUT_OFF: ReplyKey.CUT_OFF,
    Reason.UNHEARD: ReplyKey.UNHEARD,
    Reason.STREAM_BROKEN: ReplyKey.SATELLITE_DEAF,
    Reason.SATELLITE_DEAF: ReplyKey.SATELLITE_DEAF,
    Reason.TIMED_OUT: ReplyKey.EXPIRED,
    Reason.PAUSED: ReplyKey.PAUSED,
    Reason.NOT_ALLOWED: ReplyKey.NOT_ALLOWED,
    Reason.STORAGE: ReplyKey.STORAGE,
    Reason.SHUTDOWN: ReplyKey.SHUTDOWN,
}


class Proposer:
    """Words the start and the early end of a proposal."""

    def __init__(
        self, policy: Policy, preferences: Preferences, gateway: Gateway, coaching: Coaching
    ) -> None:
        """Propose only what the gateway could still send."""
        self._policy = policy
        self._preferences = preferences
        self._gateway = gateway
        self._coaching = coaching

    def offer(
        self, turn: Turn, plan: Plan, revision: int, preface: str = "", *, again: bool = False
    ) -> Reply:
        """Propose a plan and read it back, unless something was said since `revision`."""
        if self._gateway.is_closed:
            # Its "do it" would go to the next agent, and be taken for another plan's.
            return turn.reply(ReplyKey.SHUTDOWN)
        if self._preferences[Switch.PAUSE]:
            return turn.reply(ReplyKey.PAUSED)
        request = turn.request
        is_terse = self._preferences[Switch.QUIET] or not self._coaching.is_needed(request.speaker)
        text = turn.with_preface(preface, turn.wording.read_back(plan, terse=is_terse))
        proposal = Proposal(
            id=ulid_now(),
            request_id=request.request_id,
            plan=plan,
            speaker=request.speaker,
            terms=self._policy.terms_for(change.kind for change in plan.changes),
            made_at=clock.now(),
            speaking_time=_speaking_time(turn, text),
            is_second_offer=again,
        )
        session, memory = turn.conversation.session, turn.conversation.memory
        is_at_satellite = request.channel is Channel.SATELLITE
        if not session.plan_made(proposal, revision, awaits_playback=is_at_satellite):
            return turn.superseded()
        memory.note(proposal)
        return Reply(text, State.AWAITING, proposal, follow_up=True)

    def remind(self, turn: Turn, proposal: Proposal) -> Reply:
        """Say which phrase confirms, now and in the next read-backs."""
        self._coaching.start_over(proposal.speaker)
        return Reply(turn.wording.say(ReplyKey.REMINDER), State.AWAITING, proposal, follow_up=True)

    def read_again(self, turn: Turn, proposal: Proposal, *, names_each: bool) -> Reply:
        """Read a waiting proposal back once more, and name the phrase."""
        text = turn.wording.read_back(proposal.plan, terse=False, names_each=names_each)
        turn.conversation.session.read_again(
            _speaking_time(turn, text),
            clock.now(),
            awaits_playback=turn.request.channel is Channel.SATELLITE,
        )
        return Reply(text, State.AWAITING, proposal, follow_up=True)

    def explain_end(self, turn: Turn, proposal: Proposal) -> Reply:
        """Say why a proposal ended unsent."""
        reason = proposal.reason or Reason.NEW_MESSAGE
        if reason is Reason.OTHER_SPEAKER:
            # The plan is not this speaker's to see.
            return turn.nothing_pending()
        key = _WHY_IT_ENDED[reason]
        if reason is Reason.PAUSED and not self._preferences[Switch.PAUSE]:
            key = ReplyKey.WAS_PAUSED
        return Reply(turn.wording.say(key), proposal.state, proposal, reason=reason)


def _speaking_time(turn: Turn, text: str) -> float:
    return 0.0 if turn.request.channel is Channel.TYPED else turn.wording.speaking_time(text)
