"""Remember the requests of `ask` sessions, so that a retry never acts again."""

import asyncio
from collections import defaultdict
from dataclasses import dataclass, field
import hashlib
from itertools import takewhile
import json
import struct
from typing import Any

from ..execution import clock
from .conversations import IDLE_LIFETIME

MAX_SESSIONS_PER_USER = 500
MAX_RESTING_PER_USER = 10_000
MAX_REQUESTS_PER_SESSION = 10_000
MAX_REPLIES = 2000

_DIGEST_SIZE = 12
_REQUEST = struct.Struct(f"={_DIGEST_SIZE}s{_DIGEST_SIZE}sd")

type Response = dict[str, Any]


class TooManySessionsError(Exception):
    """One more session would mean forgetting ids that may still be retried."""


def digest(*parts: str | None) -> bytes:
    """Return a key that tells these values from all others, and holds no words."""
    return hashlib.blake2b(json.dumps(parts).encode(), digest_size=_DIGEST_SIZE).digest()


@dataclass(frozen=True, slots=True)
class Seen:
    """A request that a session has had: the digest of its content, and when it came."""

    content: bytes
    at: float

    @property
    def is_stale(self) -> bool:
        """Return whether it is so old that the same ids are more likely a reuse than a retry."""
        return clock.now() - self.at >= IDLE_LIFETIME


@dataclass(slots=True)
class AskSession:
    """Every request id that a session has used. None is forgotten while it lives."""

    used_at: float = 0.0
    count: int = 0
    # Packed, as there may be millions in all.
    _requests: bytearray = field(default_factory=bytearray)

    def find(self, key: bytes) -> Seen | None:
        """Return the request that had these ids."""
        if (offset := self._requests.find(key)) < 0:
            return None
        _, content, at = _REQUEST.unpack_from(self._requests, offset)
        return Seen(content, at)

    def add(self, key: bytes, content: bytes) -> None:
        """Note a request by the digests of its ids and of its content."""
        self._requests += _REQUEST.pack(key, content, clock.now())
        self.count += 1


class AskSessions:
    """Each user's sessions, and the latest responses of all of them."""

    def __init__(self) -> None:
        """Start empty."""
        self._open: dict[str | None, dict[str, AskSession]] = defaultdict(dict)
        # Ended to make room. Their ids are kept, as their clients may still retry.
        self._resting: dict[str | None, dict[str, AskSession]] = defaultdict(dict)
        self._responses: dict[bytes, asyncio.Future[Response]] = {}

    def __len__(self) -> int:
        """Count the open sessions."""
        return sum(map(len, self._open.values()))

    def open(self, user_id: str | None, session_id: str) -> tuple[AskSession, list[str]]:
        """Return a session, and the ids of this user's sessions that ended just now."""
        sessions, resting, now = self._open[user_id], self._resting[user_id], clock.now()
        _expire(resting, now)
        is_new = session_id not in sessions and session_id not in resting
        if is_new and len(resting) >= MAX_RESTING_PER_USER:
            raise TooManySessionsError
        ended = _expire(sessions, now)
        session = sessions.pop(session_id, None) or resting.pop(session_id, None) or AskSession()
        sessions[session_id], session.used_at = session, now
        if len(sessions) > MAX_SESSIONS_PER_USER:
            ended.append(oldest := next(iter(sessions)))
            resting[oldest] = sessions.pop(oldest)
        return session, ended

    def response_to(self, key: bytes) -> asyncio.Future[Response] | None:
        """Return a request's response, ready or not, if it is still kept."""
        return self._responses.get(key)

    def keep(self, key: bytes, response: asyncio.Future[Response]) -> None:
        """Keep a response, in place of the oldest finished one."""
        self._responses.pop(key, None)
        self._responses[key] = response
        if len(self._responses) > MAX_REPLIES:
            finished = (key for key, each in self._responses.items() if each.done())
            self._responses.pop(next(finished, b""), None)

    def forget_replies(self) -> None:
        """Drop the responses, which hold words. The ids stay."""
        self._responses.clear()


def _expire(sessions: dict[str, AskSession], now: float) -> list[str]:
    """Forget the idle sessions, which are the first ones."""
    idle = list(takewhile(lambda key: now - sessions[key].used_at >= IDLE_LIFETIME, sessions))
    for session_id in idle:
        del sessions[session_id]
    return idle
