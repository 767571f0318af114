"""The conversations under way, and what each remembers. None of it is stored."""

import asyncio
from collections import deque
from collections.abc import Callable, Hashable, Iterator
from dataclasses import dataclass, field
from functools import partial

from homeassistant.core import HomeAssistant

from .. import clock
from ..consent.candidate import Candidate
from ..consent.machine import Consent
from ..consent.proposal import Proposal, Speaker
from ..consent.transitions import PENDING, Reason, State
from ..home.outcome import Outcome
from ..listening.stretches import Acoustics
from ..planners.understanding import Thought
from .messages import Reply

MAX_CONVERSATIONS = 1000
MAX_MESSAGES_PER_MINUTE = 600
IDLE_LIFETIME = 15 * 60.0
HISTORY_TURNS = 6


@dataclass(frozen=True, slots=True)
class Question:
    """A request that waits for one of its steps to be completed."""

    candidate: Candidate
    index: int
    asked_at: float


@dataclass(slots=True)
class Memory:
    """What one speaker's later words may refer to."""

    history: deque[tuple[str, Candidate]] = field(
        default_factory=lambda: deque(maxlen=HISTORY_TURNS)
    )
    last_entities: tuple[str, ...] = ()
    question: Question | None = None
    done: Outcome | None = None
    # The proposal that a late "wait" or a second "do it" would be about.
    fresh: Proposal | None = None
    reminded: bool = False
    offered_twice: bool = False


class Conversation:
    """One conversation's consent, memory and work in progress."""

    def __init__(self, hass: HomeAssistant, observer: Callable[[Proposal], None]) -> None:
        """Start empty."""
        self._loop = hass.loop
        self._observer = observer
        self._timer: asyncio.TimerHandle | None = None
        self._minute = (0, 0)
        self.consent = Consent(self._moved)
        self.memory = Memory()
        self.acoustics = Acoustics()
        self.speaker: Speaker | None = None
        self.turn_lock = asyncio.Lock()
        self.thought: Thought | None = None
        self.commit: asyncio.Task[Reply] | None = None
        self.used_at = clock.now()

    def interrupt(self, reason: Reason) -> int:
        """Revoke an unused permit, drop the planner's work and return the revision."""
        if self.thought is not None:
            self.thought.abandon()
            self.thought = None
        return self.consent.interrupt(reason)

    def stop(self, reason: Reason) -> None:
        """End all that is pending, and the rest of a plan that is being sent."""
        self.consent.cancel(reason)
        self.interrupt(reason)
        self.memory.question = None

    def admit(self, speaker: Speaker) -> None:
        """Hand the conversation to whoever is talking. They inherit nothing."""
        self.consent.admit(speaker)
        if self.speaker not in (None, speaker):
            self.memory = Memory()
        self.speaker = speaker

    def count_message(self) -> bool:
        """Return whether one more message is within the rate limit."""
        minute = int(clock.now() // 60)
        count = self._minute[1] + 1 if minute == self._minute[0] else 1
        self._minute = (minute, count)
        return count <= MAX_MESSAGES_PER_MINUTE

    def _moved(self, proposal: Proposal) -> None:
        self._observer(proposal)
        self._watch_expiry()

    def _watch_expiry(self) -> None:
        if self._timer is not None:
            self._timer.cancel()
            self._timer = None
        if proposal := self.consent.current(PENDING):
            self._timer = self._loop.call_later(
                proposal.expires_at - clock.now() + 0.01, self._expire
            )

    def _expire(self) -> None:
        self.consent.expire(clock.now())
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

    def open(self, key: Hashable) -> Conversation:
        """Return a conversation, new if need be."""
        self.sweep()
        conversation = self._by_key.pop(key, None) or self._new()
        conversation.used_at = clock.now()
        self._by_key[key] = conversation
        if len(self._by_key) > MAX_CONVERSATIONS:
            # A flood of new conversations must not push out a waiting proposal.
            idle = (
                key
                for key, each in self._by_key.items()
                if not each.consent.current({*PENDING, State.SENT}) and each is not conversation
            )
            self._by_key.pop(next(idle, next(iter(self._by_key)))).stop(Reason.TIMED_OUT)
        return conversation

    def sweep(self) -> None:
        """Forget the conversations that have been idle for too long."""
        while self._by_key:
            key, oldest = next(iter(self._by_key.items()))
            if clock.now() - oldest.used_at < IDLE_LIFETIME:
                return
            self._by_key.pop(key).stop(Reason.TIMED_OUT)

    def stop_all(self, reason: Reason) -> None:
        """End everything that is pending."""
        for conversation in self:
            conversation.stop(reason)
