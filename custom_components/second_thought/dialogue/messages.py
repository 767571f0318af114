"""What goes into a turn and what comes out."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from enum import Enum, StrEnum, auto

from homeassistant.core import Context
from homeassistant.util.ulid import ulid_now

from ..consent.events import Window
from ..consent.proposal import Ids, Proposal, Speaker
from ..languages import ReplyKey
from ..planners.chain import PlanningJob


class Channel(Enum):
    """How the words arrive, which decides when the lease starts."""

    TYPED = auto()
    SPOKEN = auto()  # A browser, a phone or a custom client.
    SATELLITE = auto()  # Its state says when it is speaking.


@dataclass(frozen=True, slots=True)
class Watched:
    """The commit window after a request that may be quick, and the ids recorded meanwhile."""

    window: Window
    closed_at: float
    ids: Ids


@dataclass(frozen=True, slots=True)
class Heard:
    """What the listener hands to the agent of the same run."""

    text: str = ""
    # The proposal that the words confirmed, or tried to.
    proposal: Proposal | None = None
    # The planning that the listener began on the words.
    job: PlanningJob | None = None
    watched: Watched | None = None
    # Why the words, if there are any, must not be acted on.
    failure: ReplyKey | None = None


@dataclass(frozen=True, slots=True)
class Request:
    """One message."""

    text: str
    language: str
    speaker: Speaker
    context: Context
    channel: Channel
    request_id: str = field(default_factory=ulid_now)
    # What the ledger files this message's permit under, so that a retry finds it.
    request_key: str | None = None
    # A confirmation that names a proposal confirms no other.
    proposal_id: str | None = None
    heard: Heard | None = None


class Standing(StrEnum):
    """How a turn ended, where no proposal's state says it."""

    ANSWERED = "answered"
    QUESTION = "question"
    REFUSED = "refused"
    SUPERSEDED = "superseded"
    NOTHING_PENDING = "nothing_pending"


@dataclass(frozen=True, slots=True)
class Reply:
    """The words to say, and where things stand."""

    text: str
    state: str
    proposal: Proposal | None = None
    follow_up: bool = False
    # A code for why nothing was done.
    reason: str | None = None


type ReplyLater = Callable[[], Awaitable[Reply]]
