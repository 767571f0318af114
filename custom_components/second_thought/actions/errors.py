"""Why a request, or one entity in it, cannot go ahead."""

from typing import Any

from ..consent.candidate import Step
from ..languages import BaseReplyKey


class RequestError(Exception):
    """A request cannot go ahead as it stands. `key` names the reply."""

    def __init__(self, key: BaseReplyKey, **values: Any) -> None:
        """Keep what the reply needs out of the message, and so out of logs."""
        super().__init__(key)
        self.key = key
        self.values = values


class IncompleteError(RequestError):
    """A step lacks something that the person can be asked for."""

    def __init__(self, key: BaseReplyKey, step: Step, **values: object) -> None:
        """Keep the step that the answer will complete."""
        super().__init__(key, **values)
        self.step = step
        self.index = 0  # Its place among the request's steps.


class LeftOutError(Exception):
    """One entity cannot take part, and the others still may. `key` names the reply."""

    def __init__(self, key: BaseReplyKey) -> None:
        """Keep the reason."""
        super().__init__(key)
        self.key = key


class IncoherentError(Exception):
    """The words do not add up to one clear request."""
