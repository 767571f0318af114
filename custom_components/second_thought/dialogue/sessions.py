"""Remember the requests of `ask` sessions, so that a retry never acts again."""

import asyncio
from collections import defaultdict
from dataclasses import dataclass, field
import hashlib
from itertools import takewhile
import json
from typing import Any

from .. import clock
from .conversations import IDLE_LIFETIME

MAX_SESSIONS_PER_USER = 500
MAX_RESTING_PER_USER = 10_000
MAX_REQUESTS_PER_SESSION = 10_000
MAX_REPLIES = 2000

type Response = dict[str, Any]


class TooManySessionsError(Exception):
    """One more session would mean forgetting ids that may still be retried."""


def digest(*parts: str | None) -> bytes:
    """Return a key that tells these values from all others, and holds no words."""
    return hashlib.blake2b(json.dumps(parts).encode(), digest_size=12).digest()


@dataclass(slots=True)
class Session:
    """Every request id that a session has used. None is forgotten while it lives."""

    used_at: float = 0.0
    count: int = 0
    _requests: bytearray = field(default_factory=bytearray)

    def __contains__(self, key: bytes) -> bool:
        """Return whether the request has been seen."""
        return key in self._requests

    def is_retry(self, key: bytes, content: bytes) -> bool:
        """Return whether the request has been seen, and with this content."""
        return key + content in self._requests

    def add(self, key: bytes, content: bytes) -> None:
        """Note a request by the digests of its ids and of its content."""
        self._requests += key + content
        self.count += 1


@dataclass(frozen=True, slots=True)
class Handled:
    """A request's response, ready or not."""

    response: asyncio.Future[Response]
    at: float = field(default_factory=clock.now)

    @property
    def is_stale(self) -> bool:
        """Return whether it is so old that the same ids are more likely a reuse than a retry."""
        return clock.now() - self.at >= IDLE_LIFETIME


class Sessions:
    """Each user's sessions, and the latest responses of all of them."""

    def __init__(self) -> None:
        """Start empty."""
        self._open: dict[str | None, dict[str, Session]] = defaultdict(dict)
        # Ended to make room. Their ids are kept, as their clients may still retry.
        self._resting: dict[str | None, dict[str, Session]] = defaultdict(dict)
        self._handled: dict[bytes, Handled] = {}

    def __len__(self) -> int:
        """Count the open sessions."""
        return sum(map(len, self._open.values()))

    def open(self, user_id: str | None, session_id: str) -> tuple[Session, list[str]]:
        """Return a session, and the ids of this user's sessions that ended just now."""
        sessions, resting, now = self._open[user_id], self._resting[user_id], clock.now()
        _expire(resting, now)
        is_new = session_id not in sessions and session_id not in resting
        if is_new and len(resting) >= MAX_RESTING_PER_USER:
            raise TooManySessionsError
        ended = _expire(sessions, now)
        session = sessions.pop(session_id, None) or resting.pop(session_id, None) or Session()
        sessions[session_id], session.used_at = session, now
        if len(sessions) > MAX_SESSIONS_PER_USER:
            ended.append(oldest := next(iter(sessions)))
            resting[oldest] = sessions.pop(oldest)
        return session, ended

    def handled(self, key: bytes) -> Handled | None:
        """Return a request whose response is still kept."""
        return self._handled.get(key)

    def keep(self, key: bytes, handled: Handled) -> None:
        """Keep a response, in place of the oldest finished one."""
        self._handled.pop(key, None)
        self._handled[key] = handled
        if len(self._handled) > MAX_REPLIES:
            finished = (key for key, each in self._handled.items() if each.response.done())
            self._handled.pop(next(finished, b""), None)

    def forget_replies(self) -> None:
        """Drop the responses, which hold words. The ids stay."""
        self._handled.clear()


def _expire(sessions: dict[str, Session], now: float) -> list[str]:
    """Forget the idle sessions, which are the first ones."""
    idle = list(takewhile(lambda key: now - sessions[key].used_at >= IDLE_LIFETIME, sessions))
    for session_id in idle:
        del sessions[session_id]
    return idle
