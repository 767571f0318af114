"""Tell the session of a message the moment that it arrives, and reply as the session rules."""

import asyncio
from dataclasses import replace
from functools import partial

from ..consent.events import Decision, Message, Ruling
from ..consent.phrases import Meaning, Phrases
from ..consent.proposal import LIFETIME, Proposal
from ..consent.transitions import Reason, State
from ..const import MAX_TEXT_LENGTH
from ..execution import clock
from ..execution.ledger import Ledger
from ..languages import ReplyKey
from ..status.statistics import Statistics
from .cancels import Cancels
from .commits import Committer, async_report_commit, recorded_reply
from .messages import Reply, ReplyLater, Standing
from .planning import RequestHandler
from .proposer import Proposer
from .turn import Turn

_WORTH_TELLING = (Reason.TIMED_OUT, Reason.UNHEARD, Reason.GARBLED, Reason.PAUSED)
_TAKING_BACK = (ReplyKey.RETRACTED, ReplyKey.NEGATED)
# These replies say "nothing changed", which would deny a change made just before.
_AFTER_A_CHANGE: dict[str | None, ReplyKey] = {
    ReplyKey.GARBLED: ReplyKey.GARBLED_AFTER_CHANGE,
    ReplyKey.RECOGNISER_FAILED: ReplyKey.RECOGNISER_FAILED_AFTER_CHANGE,
    ReplyKey.SPEECH_TOO_LONG: ReplyKey.SPEECH_TOO_LONG_AFTER_CHANGE,
    ReplyKey.RETRACTED: ReplyKey.RETRACTED_AFTER_CHANGE,
    ReplyKey.SCHEDULED: ReplyKey.SCHEDULED_AFTER_CHANGE,
    ReplyKey.MODEL_UNUSABLE: ReplyKey.MODEL_UNUSABLE_AFTER_CHANGE,
}
_SMALL_TALK = {
    Meaning.AGREEMENT: ReplyKey.NOTHING_PENDING,
    Meaning.NEAR_MISS: ReplyKey.NOTHING_PENDING,
    Meaning.REPEAT: ReplyKey.NOTHING_PENDING,
    Meaning.POLITENESS: ReplyKey.WELCOME,
}


class Responder:
    """A message revokes, cancels or confirms at once. Only its reply waits in line."""

    def __init__(
        self,
        *,
        phrases: Phrases,
        ledger: Ledger,
        statistics: Statistics,
        requests: RequestHandler,
        proposer: Proposer,
        committer: Committer,
        cancels: Cancels,
    ) -> None:
        """Serve one entry."""
        self._phrases = phrases
        self._ledger = ledger
        self._statistics = statistics
        self._requests = requests
        self._proposer = proposer
        self._committer = committer
        self._cancels = cancels

    def receive(self, turn: Turn) -> ReplyLater:
        """Let a message arrive. Hold the conversation's `turn_lock` while awaiting the reply."""
        conversation, request = turn.conversation, turn.request
        if conversation.session.speaker not in (None, request.speaker):
            conversation.forget()
        memory, heard = conversation.memory, request.heard
        if heard and heard.proposal:
            decision = conversation.session.answer_arrived(
                request.speaker, heard.proposal, clock.now()
            )
            rest = self._follow(turn, decision)
        else:
            rest = self._receive_words(turn)

        async def async_reply() -> Reply:
            reply = rest if isinstance(rest, Reply) else await rest()
            memory.was_answered |= reply.state == Standing.ANSWERED
            if reply.proposal is None and memory.may_have_acted:
                reply = replace(reply, text=await _async_word_after_change(turn, reply))
            if reply.state != Standing.SUPERSEDED and reply.reason not in _TAKING_BACK:
                reply = replace(reply, text=turn.with_preface(reply.text))
            is_repeatable = reply.text and reply.state != State.AWAITING
            memory.last_reply = (reply, clock.now()) if is_repeatable else None
            return self._out_of_echo(turn, reply)

        return async_reply

    def _receive_words(self, turn: Turn) -> Reply | ReplyLater:
        conversation, request, heard = turn.conversation, turn.request, turn.request.heard
        meaning, refusal = self._screen(turn)
        is_request = meaning is Meaning.OTHER and refusal is None
        # Claimed first, as the new message drops whatever is still being planned.
        job = conversation.claim(heard.job) if heard and is_request else None
        message = Message(request.speaker, meaning, request.proposal_id, heard is not None)
        was_busy = conversation.job is not None or conversation.turn_lock.locked()
        decision = conversation.session.message_arrived(message, clock.now())
        revision, has_moved_on = conversation.session.revision, decision.ruling is Ruling.MOVED_ON
        if decision.proposal and meaning is Meaning.OTHER:
            turn.dropped = decision.proposal
            turn.preface = turn.wording.say(ReplyKey.DROPPED)
        if refusal:
            return turn.reply(refusal, limit=MAX_TEXT_LENGTH)
        if is_request or (has_moved_on and meaning is Meaning.WHICH):
            turn.watched = heard.watched if heard and job else None
            return partial(self._requests.async_handle, turn, revision, job)
        if meaning is Meaning.CANCEL:
            return self._cancels.reply(turn, decision, was_busy=was_busy)
        if decision.proposal and meaning is Meaning.AGREEMENT:
            self._statistics.count("bare_yes", decision.proposal.plan.kind)
        if has_moved_on:
            return _small_talk(turn, meaning, decision.proposal)
        return self._follow(turn, decision)

    def _screen(self, turn: Turn) -> tuple[Meaning, ReplyKey | None]:
        """Return what the words mean, or why they are refused. A cancel phrase always counts."""
        text, heard = turn.request.text, turn.request.heard
        if heard and heard.failure:
            return Meaning.NOISE, heard.failure
        is_within_rate = turn.conversation.count_message()
        if len(text) > MAX_TEXT_LENGTH:
            return Meaning.OTHER, ReplyKey.TEXT_TOO_LONG
        meaning = self._phrases.meaning(text)
        can_put_back = turn.conversation.session.can_put_back(clock.now())
        if can_put_back and self._phrases.asks_to_put_back(text):
            meaning = Meaning.CANCEL
        if is_within_rate or meaning is Meaning.CANCEL:
            return meaning, None
        return Meaning.OTHER, ReplyKey.TOO_FAST

    def _follow(self, turn: Turn, decision: Decision) -> Reply | ReplyLater:
        conversation = turn.conversation
        match decision:
            case Decision(Ruling.COMMIT, Proposal() as proposal):
                return partial(asyncio.shield, self._committer.start(turn, proposal))
            case Decision(Ruling.ALREADY_COMMITTED) if (
                conversation.fresh_topic and conversation.commit
            ):
                return partial(
                    async_report_commit, conversation.commit, turn.wording, ReplyKey.ALREADY_DONE
                )
            case Decision(Ruling.ALREADY_COMMITTED | Ruling.OTHER_PROPOSAL):
                return self._from_ledger(turn)
            case Decision(Ruling.NOT_CONFIRMED, Proposal(reason=reason) as proposal) if (
                reason in _WORTH_TELLING and conversation.fresh_topic
            ):
                return self._proposer.explain_end(turn, proposal)
            case Decision(Ruling.REMIND, Proposal() as proposal):
                return self._proposer.remind(turn, proposal)
            case Decision(Ruling.READ_AGAIN, Proposal() as proposal):
                names_each = self._phrases.meaning(turn.request.text) is Meaning.WHICH
                return self._proposer.read_again(turn, proposal, names_each=names_each)
            case Decision(Ruling.OFFER_AGAIN, Proposal() as proposal):
                preface = self._proposer.explain_end(turn, proposal).text
                revision = conversation.session.revision
                return self._proposer.offer(turn, proposal.plan, revision, preface, again=True)
            case Decision(Ruling.ENDED, Proposal() as proposal):
                return self._proposer.explain_end(turn, proposal)
            case Decision(Ruling.SUPERSEDED):
                return turn.superseded()
        return turn.nothing_pending()

    def _from_ledger(self, turn: Turn) -> Reply:
        """Answer the confirmation of a proposal that this conversation is done with."""
        named = turn.request.proposal_id
        record = self._ledger.with_proposal_id(named) if named else None
        return recorded_reply(record, turn.wording) if record else turn.nothing_pending()

    def _out_of_echo(self, turn: Turn, reply: Reply) -> Reply:
        """Keep a confirm phrase out of a reply's last second, which a satellite may hear."""
        wording = turn.wording
        if self._phrases.echoes_confirm(reply.text, wording.language.characters_per_second):
            return replace(
                reply, text=wording.sentences((reply.text, wording.say(ReplyKey.CLOSING)))
            )
        return reply


def _small_talk(turn: Turn, meaning: Meaning, dropped: Proposal | None) -> Reply:
    """Answer a bare "yes", a "thanks" or a noise. None of them is worth a model call."""
    memory = turn.conversation.memory
    if meaning is Meaning.REPEAT and memory.last_reply:
        last, said_at = memory.last_reply
        if clock.now() - said_at < LIFETIME:
            state = Standing.QUESTION if memory.open_question() else Standing.ANSWERED
            return Reply(last.text, state, follow_up=last.follow_up)
    memory.question = None
    if dropped:
        return replace(turn.reply(ReplyKey.NOT_CONFIRMED, dropped.state), proposal=dropped)
    return turn.reply(_SMALL_TALK.get(meaning, ReplyKey.GARBLED), Standing.NOTHING_PENDING)


async def _async_word_after_change(turn: Turn, reply: Reply) -> str:
    """Word a refusal so that it does not deny the change before it."""
    if reply.reason in _TAKING_BACK and (commit := turn.conversation.just_sent):
        return (await async_report_commit(commit, turn.wording, ReplyKey.SENT_BEFORE)).text
    key = _AFTER_A_CHANGE.get(reply.reason)
    return turn.wording.say(key) if key else reply.text
