"""Decide what a message means for what is pending, the moment that it arrives."""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import replace
from functools import partial

from homeassistant.util.ulid import ulid_now

from .. import clock
from ..consent.candidate import Refusal
from ..consent.phrases import Meaning
from ..consent.proposal import LIFETIME, Proposal
from ..consent.transitions import PENDING, REVOCABLE, UNANSWERED, WAS_SENT, Reason, State
from ..const import MAX_TEXT_LENGTH
from .commits import recorded_reply, start_commit
from .conversations import Conversation
from .exchange import Exchange
from .messages import Channel, Heard, Reply, Request, Standing, Verdict
from .parts import Parts
from .planning import async_plan
from .wording import Wording

# For this long, "wait" or "do it" is about the last proposal.
_FRESH_FOR = 2 * LIFETIME
_WORTH_TELLING = (Reason.TIMED_OUT, Reason.UNHEARD, Reason.GARBLED, Reason.PAUSED)
_WORTH_OFFERING_AGAIN = (Reason.SPEECH, Reason.UNCLEAR, Reason.CUT_OFF)
_TAKING_BACK = (Refusal.RETRACTED, Refusal.NEGATED)

type _Rest = Reply | Callable[[], Awaitable[Reply]]


class Turn:
    """Making one revokes, cancels or confirms at once. Only its reply waits in line."""

    def __init__(
        self,
        parts: Parts,
        conversation: Conversation,
        request: Request,
        missed_a_message: Callable[[], bool] = lambda: False,
    ) -> None:
        """Let a message arrive."""
        wording = Wording(parts.language_to_reply_in(request.language))
        self._exchange = Exchange(parts, conversation, request, wording, missed_a_message)
        self._parts, self.conversation, self._request = parts, conversation, request
        self._consent = conversation.consent
        self._committing: Proposal | None = None
        conversation.admit(request.speaker)
        self._memory = conversation.memory
        self._rest = self._arrive()

    @property
    def channel(self) -> Channel:
        """Return how the message arrived."""
        return self._request.channel

    async def async_reply(self) -> Reply:
        """Finish the turn. Hold the conversation's `turn_lock` meanwhile."""
        reply = self._rest if isinstance(self._rest, Reply) else await self._rest()
        self._memory.was_answered |= reply.state == Standing.ANSWERED
        if reply.proposal is None and self._memory.may_have_acted:
            reply = replace(reply, text=await self._async_word_after_change(reply))
        wording = self._exchange.wording
        if self._parts.phrases.echoes_confirm(reply.text, wording.language.characters_per_second):
            return replace(reply, text=wording.sentences((reply.text, wording.say("closing"))))
        return reply

    def abandon(self) -> None:
        """Revoke this turn's permit, as nobody is listening for "wait" any more."""
        if self._committing and self._consent.current(REVOCABLE) is self._committing:
            self._consent.drop(Reason.STREAM_BROKEN)

    async def _async_word_after_change(self, reply: Reply) -> str:
        """Word a refusal so that it does not deny the change before it."""
        if reply.reason in _TAKING_BACK and self._has_just_sent():
            return (await self._after_commit("sent_before")()).text
        key, wording = f"{reply.reason}_after_change", self._exchange.wording
        return wording.say(key) if key in wording.language.replies else reply.text

    def _arrive(self) -> _Rest:
        self._consent.expire(clock.now())
        heard, text = self._request.heard, self._request.text
        if heard and heard.verdict is not Verdict.WORDS:
            return self._follow_listener(heard)
        too_long = len(text) > MAX_TEXT_LENGTH
        meaning = Meaning.OTHER if too_long else self._parts.phrases.meaning(text)
        is_within_rate = self.conversation.count_message()
        if meaning is Meaning.CANCEL:
            return self._cancel()
        if too_long or not is_within_rate:
            self._move_on()
            return self._exchange.reply(
                "text_too_long" if too_long else "too_fast", limit=MAX_TEXT_LENGTH
            )
        if meaning is Meaning.CONFIRM:
            return self._confirm()
        if meaning is Meaning.OTHER:
            thought = self.conversation.claim(heard.thought if heard else None)
            return partial(async_plan, self._exchange, self._move_on(), thought)
        return self._neither(meaning)

    def _move_on(self) -> int:
        """Leave the last proposal behind, and return the new revision."""
        self._consent.drop(Reason.NEW_MESSAGE)
        self._memory.fresh = None
        return self.conversation.interrupt(Reason.NEW_MESSAGE)

    def _fresh(self) -> Proposal | None:
        fresh = self._memory.fresh
        is_fresh = fresh and (clock.now() - fresh.made_at < _FRESH_FOR or self._has_just_sent())
        return fresh if is_fresh else None

    def _has_just_sent(self) -> bool:
        """Return whether this speaker's last proposal is going out, or went a moment ago."""
        commit = self.conversation.commit
        return (
            commit is not None
            and commit.proposal is self._memory.latest
            and commit.proposal.state in WAS_SENT
            and (commit.ended_at is None or clock.now() - commit.ended_at < _FRESH_FOR)
        )

    def _follow_listener(self, heard: Heard) -> _Rest:
        proposal = heard.proposal
        if proposal is None:
            self._move_on()
            return self._exchange.reply(heard.verdict)
        if proposal.speaker != self._request.speaker:
            return self._exchange.reply("nothing_pending", Standing.NOTHING_PENDING)
        if proposal.state is State.PERMITTED:
            return self._commit(proposal, hold=heard.verdict is not Verdict.CONFIRMED)
        if proposal.reason not in _WORTH_OFFERING_AGAIN or self._memory.offered_twice:
            return self._exchange.ended(proposal)
        if proposal is not self._consent.proposal:
            return self._exchange.superseded()
        preface = self._exchange.ended(proposal).text
        return self._exchange.offer(proposal.plan, self._move_on(), preface, again=True)

    def _cancel(self) -> _Rest:
        pending, question = self._consent.current(PENDING), self._memory.open_question()
        self.conversation.stop(Reason.CANCEL_PHRASE)
        if pending:
            return self._exchange.ended(pending)
        cancelled = self._exchange.reply("cancelled", Standing.NOTHING_PENDING)
        if question or ((fresh := self._fresh()) and fresh.state not in WAS_SENT):
            return cancelled
        if self._has_just_sent():
            return self._after_commit("too_late")
        # It may be about a timer, a list or a change that we no longer know of.
        return replace(cancelled, text=self._exchange.wording.say("nothing_pending"))

    def _confirm(self) -> _Rest:
        latest, wanted = self._fresh(), self._request.proposal_id
        if wanted is not None and (latest is None or latest.id != wanted):
            self.conversation.interrupt(Reason.NEW_MESSAGE)
            if record := self._parts.ledger.with_proposal_id(wanted):
                return recorded_reply(record, self._exchange.wording)
            return self._exchange.reply("nothing_pending", Standing.NOTHING_PENDING)
        if latest and self.conversation.is_committing(latest):
            # The same confirmation again joins the first, and does not take it back.
            return self._after_commit("already_done")
        if self._request.heard:
            # The listener confirms what it hears clearly, and it passed this on as mere words.
            self._consent.drop(Reason.GARBLED)
        revision, now = self.conversation.interrupt(Reason.NEW_MESSAGE), clock.now()
        began_at = self._request.began_at or now
        if self._consent.confirm(ulid_now(), revision, began_at, now) and self._consent.proposal:
            is_spoken = self._request.channel is not Channel.TYPED
            return self._commit(self._consent.proposal, hold=is_spoken)
        if latest and latest.reason in _WORTH_TELLING:
            return self._exchange.ended(latest)
        return self._exchange.reply("nothing_pending", Standing.NOTHING_PENDING)

    def _neither(self, meaning: Meaning) -> Reply:
        """Answer a bare "yes", a "thanks" or a noise. None of them is worth a model call."""
        waiting = self._consent.current(UNANSWERED)
        if waiting and meaning is Meaning.AGREEMENT:
            self._parts.statistics.count("bare_yes", waiting.plan.kind)
            if not self._memory.reminded:
                self._memory.reminded = True
                self.conversation.interrupt(Reason.NEW_MESSAGE)
                self._consent.answer_ended(clock.now())
                if waiting.state not in UNANSWERED:
                    return self._exchange.ended(waiting)
                text = self._exchange.wording.say("reminder")
                return Reply(text, State.AWAITING, waiting, follow_up=True)
        self._move_on()
        self._memory.question = None
        if waiting:
            return replace(self._exchange.reply("not_confirmed", waiting.state), proposal=waiting)
        key = {Meaning.AGREEMENT: "nothing_pending", Meaning.POLITENESS: "welcome"}
        return self._exchange.reply(key.get(meaning, "garbled"), Standing.NOTHING_PENDING)

    def _commit(self, proposal: Proposal, *, hold: bool) -> _Rest:
        self._committing = proposal
        return partial(asyncio.shield, start_commit(self._exchange, proposal, hold=hold))

    def _after_commit(self, key: str) -> Callable[[], Awaitable[Reply]]:
        """Report the commit that is under way, or over."""
        commit, wording = self.conversation.commit, self._exchange.wording

        async def async_report() -> Reply:
            assert commit is not None
            reply = await asyncio.shield(commit.task)
            if commit.outcome is None:
                return reply
            text = wording.outcome(commit.outcome)
            if commit.outcome.was_sent_whole:
                text = wording.say(key, outcome=text)
            return replace(reply, text=text, reason=key)

        return async_report
