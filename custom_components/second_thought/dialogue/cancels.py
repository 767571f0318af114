"""Follow up a cancel phrase, once the session has ended what was pending."""

import asyncio
from dataclasses import replace
from functools import partial

from ..actions import is_halting
from ..consent.events import Decision, Ruling
from ..consent.phrases import Phrases
from ..consent.proposal import Basis
from ..consent.transitions import WAS_SENT, State
from ..languages import ReplyKey
from .commits import async_report_commit
from .conversations import Committing
from .messages import Reply, ReplyLater, Standing
from .proposer import Proposer
from .quick import QuickChanges
from .turn import Turn


class Cancels:
    """A cancel phrase is about what was pending, else the last change, else what moves or plays."""

    def __init__(self, phrases: Phrases, proposer: Proposer, quick: QuickChanges) -> None:
        """Serve one entry."""
        self._phrases = phrases
        self._proposer = proposer
        self._quick = quick

    def reply(self, turn: Turn, decision: Decision, *, was_busy: bool) -> Reply | ReplyLater:
        """Return the reply. `was_busy` says that the phrase cut an earlier turn short."""
        conversation, memory = turn.conversation, turn.conversation.memory
        revision, topic = conversation.session.revision, conversation.fresh_topic
        question, memory.question = memory.open_question(), None
        if decision.ruling is Ruling.PUT_BACK and conversation.commit:
            return partial(self._async_put_back, turn, conversation.commit, revision)
        if decision.proposal:
            return self._proposer.explain_end(turn, decision.proposal)
        unsent = topic if topic and topic.state not in WAS_SENT else None
        # The wake word before a "stop" may already have ended the read-back that it is about.
        has_just_ended = unsent and unsent.state is not State.EXPIRED and not memory.last_reply
        cancelled = turn.reply(ReplyKey.CANCELLED, Standing.NOTHING_PENDING)
        if question or has_just_ended:
            return cancelled
        may_halt, commit = not was_busy and self._is_halt(turn), conversation.just_sent

        async def async_reply() -> Reply:
            if may_halt and (halted := await self._quick.async_halt(turn, revision)):
                return halted
            if unsent:
                return cancelled
            if commit and not (may_halt and commit.proposal.basis is Basis.HALT):
                was_put_back = commit.proposal.basis is Basis.PUT_BACK
                key = ReplyKey.ALREADY_PUT_BACK if was_put_back else ReplyKey.TOO_LATE
                return await async_report_commit(commit, turn.wording, key)
            # It may be about a timer, a list or a change that we no longer know of.
            return replace(cancelled, text=turn.wording.say(ReplyKey.NOTHING_PENDING))

        return async_reply

    async def _async_put_back(self, turn: Turn, commit: Committing, revision: int) -> Reply:
        """Reverse a quick change, unless the word is "stop" and a blind is still on its way."""
        await asyncio.wait([commit.task])
        plan, outcome = commit.proposal.plan, commit.outcome
        if self._is_halt(turn):
            if all(is_halting(change.kind, change.effect) for change in plan.changes):
                # Putting a pause back would make "stop" start the music.
                return await self._quick.async_halt(turn, revision) or turn.nothing_pending()
            if halted := await self._quick.async_halt(turn, revision, just_changed=plan.entity_ids):
                return halted
        if put_back := await self._quick.async_put_back(turn, outcome, revision):
            return put_back
        if commit.proposal.state is State.DONE:  # It was as asked before.
            return turn.reply(ReplyKey.NOTHING_TO_UNDO, Standing.NOTHING_PENDING)
        return await async_report_commit(commit, turn.wording, ReplyKey.TOO_LATE)

    def _is_halt(self, turn: Turn) -> bool:
        request = turn.request
        return self._quick.is_on_for(request.speaker) and self._phrases.is_halt(request.text)
