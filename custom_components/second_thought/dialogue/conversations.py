"""The conversations under way. None of them is stored."""

import asyncio
from collections.abc import Callable, Hashable, Iterator
from dataclasses import dataclass, field
from functools import partial

from homeassistant.core import HomeAssistant

from .. import clock
from ..consent.machine import Consent
from ..consent.proposal import LIFETIME, Proposal, Speaker
from ..consent.transitions import OPEN, PENDING, WAS_SENT, Reason, State
from ..home.outcome import Outcome
from ..planners.understanding import Thought
from .memory import Memory
from .messages import Reply

MAX_CONVERSATIONS = 1000
MAX_MESSAGES_PER_MINUTE = 600
IDLE_LIFETIME = 15 * 60.0


@dataclass(slots=True)
class Committing:
    """A confirmed proposal on its way through the gateway."""

    proposal: Proposal
    task: asyncio.Task[Reply] = field(init=False)
    outcome: Outcome | None = None
    ended_at: float | None = None


class Conversation:
    """One conversation's consent, memory and work in progress."""

    def __init__(self, hass: HomeAssistant, observer: Callable[[Proposal], None]) -> None:
        """Start empty."""
        self._loop = hass.loop
        self._observer = observer
        self._timer: asyncio.TimerHandle | None = None
        self._minute = (0.0, 0)
        self._run_began_at: float | None = None
        self.consent = Consent(self._moved)
        self.memory = Memory()
        self.speaker: Speaker | None = None
        self.turn_lock = asyncio.Lock()
        self.thought: Thought | None = None
        self.commit: Committing | None = None
        self.used_at = clock.now()

    @property
    def is_busy(self) -> bool:
        """Return whether a turn or a proposal is under way."""
        return self.turn_lock.locked() or bool(self.consent.current(OPEN))

    def hang_up(self) -> None:
        """Stop the model's work."""
        if self.thought is not None:
            self.thought.abandon()
            self.thought = None

    def claim(self, thought: Thought | None) -> Thought | None:
        """Take over the listener's thought, unless something has dropped it since."""
        if thought is not self.thought:
            return None
        self.thought = None
        return thought

    def interrupt(self, reason: Reason) -> int:
        """Revoke an unused permit, drop the planner's work and return the revision."""
        self.hang_up()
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
            self.hang_up()
            self.memory = Memory()
        self.speaker = speaker

    def begin_run(self) -> None:
        """Note that a microphone has opened for this agent."""
        if self._run_began_at is not None:
            # The last run never reached the agent: it may have held a "stop" with no text.
            self.consent.drop(Reason.GARBLED)
        self.interrupt(Reason.NEW_RUN)
        self._run_began_at = clock.now()
        self.consent.answer_began(self._run_began_at)

    def take_run(self, within: float = LIFETIME) -> float | None:
        """Return when the open run began, once."""
        began_at, self._run_began_at = self._run_began_at, None
        if began_at is not None and clock.now() - began_at > within:
            self.consent.drop(Reason.GARBLED)
            return None
        return began_at

    def is_committing(self, proposal: Proposal) -> bool:
        """Return whether the proposal is on its way out, or has gone."""
        return (
            self.commit is not None
            and self.commit.proposal is proposal
            and proposal.state in (State.PERMITTED, *WAS_SENT)
        )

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
        if proposal := self.consent.current(PENDING):
            # An answer under way holds expiry off, and may come to nothing: look again soon.
            due_in = min(proposal.deadline, proposal.expires_at) - clock.now()
            self._timer = self._loop.call_later(due_in + 0.01 if due_in > 0 else 0.5, self._expire)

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

    def of_satellite(self, satellite_id: str) -> list[Conversation]:
        """Return the conversations in which this satellite spoke last."""
        return [c for c in self if c.speaker and c.speaker.satellite_id == satellite_id]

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
