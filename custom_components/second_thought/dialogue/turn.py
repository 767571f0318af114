"""One request in its conversation."""

from collections.abc import Callable
from dataclasses import dataclass

from ..consent.proposal import Proposal
from ..languages import BaseReplyKey, ReplyKey
from ..replies.wording import Wording
from .conversations import Conversation
from .messages import Reply, Request, Standing


@dataclass(slots=True)
class Turn:
    """What the steps from a message to its reply share."""

    conversation: Conversation
    request: Request
    wording: Wording
    # Whether a later message has been turned away before it could reach us.
    missed_a_message: Callable[[], bool] = lambda: False
    # The proposal that this turn took to the gateway.
    committed: Proposal | None = None

    def reply(self, key: BaseReplyKey, state: str = Standing.REFUSED, /, **values: object) -> Reply:
        """Say why nothing was done."""
        return Reply(self.wording.say(key, **values), state, reason=key)

    def superseded(self) -> Reply:
        """Say that something newer took this request's place."""
        return self.reply(ReplyKey.SUPERSEDED, Standing.SUPERSEDED)

    def nothing_pending(self) -> Reply:
        """Say that no proposal waits for this speaker."""
        return self.reply(ReplyKey.NOTHING_PENDING, Standing.NOTHING_PENDING)
