"""A plan that has been offered to someone, and the permit that they may give it."""

from dataclasses import dataclass
from enum import Enum, auto

from .plan import Plan
from .policy import Terms
from .transitions import PENDING, Reason, State

# However late the read-back and the answer are, a proposal is not sent after this.
LIFETIME = 60.0
# How long a permit outlives its commit window.
PERMIT_GRACE = 5.0
# A plan that has begun goes on while each call follows the last within this time,
# which is more than the gateway allows a call and a write together.
NEXT_CALL_WITHIN = 15.0


class Basis(Enum):
    """What gives a proposal its permit."""

    CONFIRMATION = auto()
    # The rest are quick changes, which have no read-back.
    REQUEST = auto()
    PUT_BACK = auto()  # A cancel phrase, just after a quick request.
    HALT = auto()  # A bare "stop".


@dataclass(frozen=True, slots=True)
class Speaker:
    """Who is talking, as far as Home Assistant knows."""

    user_id: str | None = None
    satellite_id: str | None = None
    device_id: str | None = None


@dataclass(frozen=True, slots=True)
class Ids:
    """The ids that a quick change will have. They can be recorded before it is planned."""

    proposal: str
    permit: str


@dataclass(frozen=True, slots=True)
class Permit:
    """Permission to send one proposal's plan, once."""

    id: str
    proposal_id: str
    revision: int
    issued_at: float


@dataclass(slots=True, eq=False)
class Proposal:
    """A plan on its way from read-back to outcome. Only its `Session` changes it."""

    id: str
    request_id: str
    plan: Plan
    speaker: Speaker
    terms: Terms
    made_at: float
    basis: Basis = Basis.CONFIRMATION
    speaking_time: float = 0.0
    # It repeats a proposal whose confirmation was in doubt.
    is_second_offer: bool = False
    state: State = State.READING_BACK
    reason: Reason | None = None
    playing_since: float | None = None
    lease_began: float | None = None
    # When the present state runs out: the lease's end, the permit's, then the next call's.
    deadline: float = float("inf")
    is_being_answered: bool = False
    permit: Permit | None = None
    # The listener is waiting out the silence after the confirm phrase.
    is_window_open: bool = False
    # The microphone was still open when that silence had passed.
    was_watched_to_end: bool = False
    # A turn has taken the permit to the gateway.
    is_committed: bool = False
    # How many calls of a plan under way are still to go out.
    calls_left: int = 0

    @property
    def is_quick(self) -> bool:
        """Return whether it was not read back."""
        return self.basis is not Basis.CONFIRMATION

    @property
    def can_cancel(self) -> bool:
        """Return whether a cancel would stop anything."""
        return self.state in PENDING or (self.state is State.SENT and self.calls_left > 0)

    @property
    def expires_at(self) -> float:
        """Return when it expires. An answer that has begun is waited for."""
        end_of_life = self.made_at + LIFETIME
        return end_of_life if self.is_being_answered else min(self.deadline, end_of_life)
