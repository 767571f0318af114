"""What every model service has in common."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Protocol


class Failure(StrEnum):
    """Why there is no usable answer. Each has a reply and a set-up message."""

    OFF = "off"
    CAP = "cap"
    QUOTA = "quota"
    NO_CREDIT = "no_credit"
    INVALID_KEY = "invalid_key"
    OLD_KEY = "old_key"
    BLOCKED_KEY = "blocked_key"
    REGION = "region"
    MISSING = "missing"
    OVERLOADED = "overloaded"
    UNREACHABLE = "unreachable"
    TIMEOUT = "timeout"
    REJECTED = "rejected"
    UNUSABLE = "unusable"


class ModelError(Exception):
    """Carries a cause and none of the service's words, which can hold the key."""

    def __init__(self, failure: Failure, retry_after: float = 0.0) -> None:
        """`retry_after` is the seconds until another call can succeed."""
        super().__init__(failure.value)
        self.failure = failure
        self.retry_after = retry_after


@dataclass(frozen=True, slots=True)
class Prompt:
    """Instructions, earlier pairs of utterance and JSON answer, and the utterance."""

    instructions: str
    history: tuple[tuple[str, str], ...]
    utterance: str


class ModelService(Protocol):
    """A service that returns JSON text. It is given no tools."""

    async def async_models(self) -> list[str]:
        """Return the names of the models on offer."""

    async def async_complete(self, model: str, prompt: Prompt, request_id: str) -> str:
        """Make one call, with no retry. Raise `ModelError` on any failure."""
