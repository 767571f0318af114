"""Every move that a proposal can make.

A proposal only moves forward, but for two loops: a read-back that is asked for again, and
HELD, where a sound in the commit window is being recognised. SENT is entered from PERMITTED
alone and never again, which is why a confirmation acts once at most.
"""

from collections.abc import Mapping
from enum import StrEnum


class State(StrEnum):
    """Where a proposal stands."""

    READING_BACK = "reading_back"
    AWAITING = "awaiting_confirmation"
    PERMITTED = "permitted"
    HELD = "held"
    SENT = "sent"
    DONE = "done"
    PARTIAL = "partial"
    FAILED = "failed"
    UNKNOWN = "unknown"
    CANCELLED = "cancelled"
    DROPPED = "dropped"
    EXPIRED = "expired"
    REVOKED = "revoked"
    REFUSED = "refused"


class Move(StrEnum):
    """What happens to a proposal."""

    READ_BACK = "read back"
    READ_AGAIN = "read again"
    CONFIRM = "confirm"
    GO_QUICK = "quick change"
    SOUND = "sound"
    POLITENESS = "politeness"
    SEND = "send"
    SUCCEED = "succeed"
    SUCCEED_IN_PART = "succeed in part"
    FAIL = "fail"
    LOSE_TRACK = "no answer"
    CANCEL = "cancel"
    DROP = "drop"
    EXPIRE = "expire"
    REFUSE = "check fails"


class Reason(StrEnum):
    """Why a proposal ended early."""

    CANCEL_PHRASE = "cancel_phrase"
    CANCEL_ACTION = "cancel_action"
    NEW_MESSAGE = "new_message"
    NEW_RUN = "new_run"
    SPEECH = "speech"
    GARBLED = "garbled"
    UNCLEAR = "unclear"
    CUT_OFF = "cut_off"
    UNHEARD = "unheard"
    OTHER_SPEAKER = "other_speaker"
    STREAM_BROKEN = "stream_broken"
    SATELLITE_DEAF = "satellite_deaf"
    TIMED_OUT = "timed_out"
    PAUSED = "paused"
    NOT_ALLOWED = "not_allowed"
    STORAGE = "storage"
    SHUTDOWN = "shutdown"


_BEFORE_PERMIT = {
    Move.CANCEL: State.CANCELLED,
    Move.DROP: State.DROPPED,
    Move.EXPIRE: State.EXPIRED,
}
_BEFORE_SEND = {
    Move.CANCEL: State.REVOKED,
    Move.DROP: State.REVOKED,
    Move.EXPIRE: State.EXPIRED,
    Move.REFUSE: State.REFUSED,
}

TRANSITIONS: Mapping[State, Mapping[Move, State]] = {
    State.READING_BACK: {
        Move.READ_BACK: State.AWAITING,
        Move.GO_QUICK: State.PERMITTED,
        **_BEFORE_PERMIT,
    },
    State.AWAITING: {
        Move.CONFIRM: State.PERMITTED,
        Move.READ_AGAIN: State.READING_BACK,
        **_BEFORE_PERMIT,
    },
    State.PERMITTED: {Move.SOUND: State.HELD, Move.SEND: State.SENT, **_BEFORE_SEND},
    State.HELD: {Move.POLITENESS: State.PERMITTED, **_BEFORE_SEND},
    State.SENT: {
        Move.SUCCEED: State.DONE,
        Move.SUCCEED_IN_PART: State.PARTIAL,
        Move.FAIL: State.FAILED,
        Move.LOSE_TRACK: State.UNKNOWN,
    },
}

UNANSWERED = frozenset({State.READING_BACK, State.AWAITING})
REVOCABLE = frozenset({State.PERMITTED, State.HELD})
PENDING = UNANSWERED | REVOCABLE
OPEN = PENDING | {State.SENT}
WAS_SENT = frozenset({State.SENT, *TRANSITIONS[State.SENT].values()})
