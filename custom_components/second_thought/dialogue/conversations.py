"""The conversations under way. None of them is stored."""

import asyncio
from collections.abc import Callable, Hashable, Iterator
from dataclasses import dataclass, field
from functools import partial

from homeassistant.core import HomeAssistant
from homeassistant.util.ulid import ulid_now

from ..consent.outcome import Outcome
from ..consent.proposal import LIFETIME, Proposal
from ..consent.session import Session
from ..consent.transitions import OPEN, PENDING, WAS_SENT, Reason
from ..execution import clock
from ..planners.chain import PlanningJob
from .memory import Memory
from .messages import Reply

MAX_CONVERSATIONS = 1000
MAX_MESSAGES_PER_MINUTE = 600
IDLE_LIFETIME = 15 * 60.0
# For this long, "wait" or "do it" is about the last proposal.
_FRESH_FOR = 2 * LIFETIME


@dataclass(slots=True)
class Committing:
    """A confirmed proposal on its way through the gateway."""

    proposal: Proposal
    task: asyncio.Task[Reply] = field(init=False)
    outcome: Outcome | None = None
    ended_at: float | None = None


class Conversation:
    """One conversation's session, memory and work in progress."""

    def __init__(self, hass: HomeAssistant, observer: Callable[[Proposal], None]) -> None:
        """Start empty."""
        self._loop = hass.loop
        self._observer = observer
        self._timer: asyncio.TimerHandle | None = None
        self._minute = (0.0, 0)
        self.session = Session(ulid_now, self._moved, self.abandon_job)
        self.memory = Memory()
        self.turn_lock = asyncio.Lock()
        self.job: PlanningJob | None = None
        self.commit: Committing | None = None
        self.used_at = clock.now()

    @property
    def is_busy(self) -> bool:
        """Return whether a turn or a proposal is under way."""
        return self.turn_lock.locked() or bool(self.session.current(OPEN))

    @property
    def fresh_topic(self) -> Proposal | None:
        """Return the proposal that was spoken of last, unless that was too long ago."""
        topic = self.session.topic
        is_fresh = topic and (clock.now() - topic.made_at < _FRESH_FOR or self.just_sent)
        return topic if is_fresh else None

    @property
    def just_sent(self) -> Committing | None:
        """Return the commit of this speaker's last proposal, if it is going out or just went."""
        commit = self.commit
        if commit is None or commit.proposal is not self.memory.latest:
            return None
        is_recent = commit.ended_at is None or clock.now() - commit.ended_at < _FRESH_FOR
        return commit if is_recent and commit.proposal.state in WAS_SENT else None

    def abandon_job(self) -> None:
        """Stop the model's work."""
        if self.job is not None:
            self.job.abandon()
            self.job = None

    def claim(self, job: PlanningJob | None) -> PlanningJob | None:
        """Take over the job that the listener began, unless something has dropped it since."""
        if job is not self.job:
            return None
        self.job = None
        return job

    def stop(self, reason: Reason) -> None:
        """End what is pending, the rest of a plan that is being sent, and any open question."""
        self.session.stopped(reason)
        self.memory.question = None

    def forget(self) -> None:
        """Drop all that was said, and the model's work on it."""
        self.abandon_job()
        self.memory = Memory()

    def count_message(self) -> bool:
        """Return whether one more message is within the rate limit."""
        began, count = self._minute
        self._minute = (began, count + 1) if clock.now() - began < 60 else (clock.now(), 1)
        return self._minute[1] <= MAX_MESSAGES_PER_MINUTE

    def _moved(self, proposal: Proposal) -> None:
        self._observer(proposal)
        self._watch_expiry()

    def _watch_expiry(self) -> None:
        if self._timer is not None:
            self._timer.cancel()
            self._timer = None
        if proposal := self.session.current(PENDING):
            # An answer under way holds expiry off, and may come to nothing: look again soon.
            due_in = min(proposal.deadline, proposal.expires_at) - clock.now()
            self._timer = self._loop.call_later(due_in + 0.01 if due_in > 0 else 0.5, self._expire)

    def _expire(self) -> None:
        self.session.time_passed(clock.now())
        self._watch_expiry()


class Conversations:
    """A bounded set of conversations. The least recently used goes first."""

    def __init__(self, hass: HomeAssistant, observer: Callable[[Proposal], None]) -> None:
        """Tell the observer of every move of every proposal."""
        self._new = partial(Conversation, hass, observer)
        self._by_key: dict[Hashable, Conversation] = {}

    def __iter__(self) -> Iterator[Conversation]:
        """Go through the conversations as they are now."""
        return iter(list(self._by_key.values()))

    def __len__(self) -> int:
        """Count the conversations."""
        return len(self._by_key)

    def find(self, key: Hashable) -> Conversation | None:
        """Return a conversation that already exists."""
        return self._by_key.get(key)

    def of_satellite(self, satellite_id: str) -> list[Conversation]:
        """Return the conversations in which this satellite spoke last."""
        return [
            c for c in self if c.session.speaker and c.session.speaker.satellite_id == satellite_id
        ]

    def open(self, key: Hashable) -> Conversation:
        """Return a conversation, new if need be."""
        self._sweep()
        conversation = self._by_key.pop(key, None) or self._new()
        conversation.used_at = clock.now()
        if len(self._by_key) >= MAX_CONVERSATIONS:
            # A flood of new conversations must not push out a waiting proposal.
            idle = (key for key, each in self._by_key.items() if not each.is_busy)
            self.close(next(idle, next(iter(self._by_key))))
        self._by_key[key] = conversation
        return conversation

    def close(self, key: Hashable) -> None:
        """Forget a conversation, and end what is pending in it."""
        if conversation := self._by_key.pop(key, None):
            conversation.stop(Reason.TIMED_OUT)

    def stop_all(self, reason: Reason) -> None:
        """End everything that is pending."""
        for conversation in self:
            conversation.stop(reason)

    def _sweep(self) -> None:
        while self._by_key:
            key, oldest = next(iter(self._by_key.items()))
            if clock.now() - oldest.used_at < IDLE_LIFETIME or oldest.turn_lock.locked():
                return
            self.close(key)
