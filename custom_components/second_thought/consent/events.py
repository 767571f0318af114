"""The facts that a session is told, and what it answers."""

from dataclasses import dataclass
from enum import Enum, auto

from .phrases import Meaning
from .proposal import Proposal, Speaker


@dataclass(frozen=True, slots=True)
class Onset:
    """When some speech began, and the revision that it raised the session to."""

    at: float
    revision: int


@dataclass(frozen=True, slots=True)
class Words:
    """What a recogniser made of speech that the listener cut out."""

    onset: Onset
    meaning: Meaning
    # False if the sound holds a word that the recogniser left out.
    are_complete: bool = True


@dataclass(frozen=True, slots=True, kw_only=True)
class Window:
    """What the microphone showed by the end of a commit window."""

    was_muted: bool = False
    stream_broke: bool = False
    # The stream ended, so more speech may still come in a new run.
    stream_ended: bool = False
    # It ended before there had been enough silence.
    was_cut_short: bool = False
    # Home Assistant may have ended it, at a pause.
    assist_ends_streams: bool = False
    audio_is_missing: bool = False
    had_other_voice: bool = False


@dataclass(frozen=True, slots=True)
class Message:
    """A whole utterance that has reached the agent."""

    speaker: Speaker
    meaning: Meaning
    # A confirmation that names a proposal confirms no other.
    proposal_id: str | None = None
    # The listener heard it, and did not take it for a confirmation.
    came_through_listener: bool = False


class Ruling(Enum):
    """What the agent is to do about a message."""

    COMMIT = auto()  # Take the permit to the gateway.
    ALREADY_COMMITTED = auto()  # Report the commit that this confirmation repeats.
    OTHER_PROPOSAL = auto()  # It confirms a proposal that is not the current one.
    NOT_CONFIRMED = auto()  # It is a confirm phrase, and nothing could be confirmed.
    CANCELLED = auto()
    PUT_BACK = auto()  # Reverse the quick change that has just been sent.
    REMIND = auto()  # The proposal still waits: say which phrase confirms it.
    READ_AGAIN = auto()  # The proposal still waits: answer the question about it.
    OFFER_AGAIN = auto()
    ENDED = auto()  # Say why the proposal ended.
    SUPERSEDED = auto()
    MOVED_ON = auto()  # It is about something else.


@dataclass(frozen=True, slots=True)
class Decision:
    """A ruling, and the proposal that it is about."""

    ruling: Ruling
    proposal: Proposal | None = None
