"""What goes into a turn and what comes out."""

from dataclasses import dataclass, field
from enum import Enum, StrEnum, auto

from homeassistant.core import Context
from homeassistant.util.ulid import ulid_now

from ..consent.proposal import Proposal, Speaker
from ..planners.understanding import Thought


class Channel(Enum):
    """How the words arrive, which decides when the lease starts."""

    TYPED = auto()
    SPOKEN = auto()  # A browser, a phone or a custom client.
    SATELLITE = auto()  # Its state says when it is speaking.


class Verdict(StrEnum):
    """What the listener made of an utterance. A failure's value is its reply's key."""

    WORDS = "words"
    CONFIRMED = "confirmed"
    CONFIRMED_UNWATCHED = "confirmed_unwatched"  # The stream ended inside the window.
    INTERRUPTED = "interrupted"
    CANCELLED = "cancelled"  # From elsewhere, while it was listening.
    GARBLED = "garbled"
    TOO_LONG = "speech_too_long"
    RECOGNISER_FAILED = "recogniser_failed"
    LISTENER_OFF = "listener_off"


@dataclass(frozen=True, slots=True)
class Heard:
    """What the listener hands to the agent of the same run."""

    verdict: Verdict
    text: str = ""
    # The proposal that the words confirmed, or tried to.
    proposal: Proposal | None = None
    thought: Thought | None = None


@dataclass(frozen=True, slots=True)
class Request:
    """One message."""

    text: str
    language: str
    speaker: Speaker
    context: Context
    channel: Channel
    request_id: str = field(default_factory=ulid_now)
    # What the ledger files a confirmation under, so that a retry finds it.
    request_key: str | None = None
    # A confirmation that names a proposal confirms no other.
    proposal_id: str | None = None
    # When the person began to speak, if that was before the message arrived.
    began_at: float | None = None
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
