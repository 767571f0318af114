"""What a speaker's later words may refer to."""

from collections import deque
from dataclasses import dataclass, field

from ..consent.candidate import Candidate, Step
from ..consent.outcome import Outcome
from ..consent.proposal import LIFETIME, Proposal
from ..consent.transitions import WAS_SENT
from ..execution import clock
from .messages import Reply

HISTORY_TURNS = 6


@dataclass(frozen=True, slots=True)
class Question:
    """A request that waits for one of its steps to be completed."""

    candidate: Candidate
    index: int
    step: Step
    asked_at: float

    def answered(self, answer: Candidate) -> Candidate:
        """Return the whole request, with the answer in place of the incomplete step."""
        steps = self.candidate.steps
        return Candidate((*steps[: self.index], *answer.steps, *steps[self.index + 1 :]))


@dataclass(frozen=True, slots=True)
class Offer:
    """A request that was read back."""

    candidate: Candidate
    proposal: Proposal


@dataclass(slots=True)
class Memory:
    """A conversation's recent turns. It is dropped when the speaker changes."""

    history: deque[tuple[str, Candidate]] = field(
        default_factory=lambda: deque(maxlen=HISTORY_TURNS)
    )
    last_entities: tuple[str, ...] = ()
    question: Question | None = None
    offer: Offer | None = None
    done: Outcome | None = None
    # The last proposal, which a late "wait" is about whatever was said in between.
    latest: Proposal | None = None
    # Whether a request was served with no read-back since then. It may have set a timer.
    was_answered: bool = False
    # The last reply and its time, for "say that again". Never a read-back.
    last_reply: tuple[Reply, float] | None = None

    @property
    def may_have_acted(self) -> bool:
        """Return whether a "nothing changed" could be untrue of what was asked last."""
        return self.was_answered or (self.latest is not None and self.latest.state in WAS_SENT)

    def note(self, proposal: Proposal) -> None:
        """Let later words refer to a new proposal."""
        self.latest = proposal
        self.last_entities = (*proposal.plan.entity_ids, *proposal.plan.passed_over)
        self.was_answered = False

    def take_offer(self) -> Offer | None:
        """Return the last request, once, unless it was read back too long ago."""
        offer, self.offer = self.offer, None
        return offer if offer and clock.now() - offer.proposal.made_at < LIFETIME else None

    def open_question(self) -> Question | None:
        """Return the question, unless it was asked too long ago."""
        if self.question and clock.now() - self.question.asked_at < LIFETIME:
            return self.question
        return None
