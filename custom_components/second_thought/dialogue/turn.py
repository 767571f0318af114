"""One request in its conversation."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

from ..consent.plan import Item
from ..consent.proposal import Proposal
from ..execution import clock
from ..languages import BaseReplyKey, ReplyKey
from ..replies.wording import Wording
from .conversations import Conversation
from .messages import Reply, Request, Standing, Watched


@dataclass(slots=True)
class Turn:
    """What the steps from a message to its reply share."""

    conversation: Conversation
    request: Request
    wording: Wording
    # Whether a later message has been turned away before it could reach us.
    missed_a_message: Callable[[], bool] = lambda: False
    arrived_at: float = field(default_factory=clock.now)
    # The proposal that this turn took to the gateway.
    committed: Proposal | None = None
    # The listener's window after the request, unless something has happened since.
    watched: Watched | None = None
    # The proposal that was waiting when this message came.
    dropped: Proposal | None = None
    # What the reply has to say first.
    preface: str = ""

    def with_preface(self, *sentences: str) -> str:
        """Return the sentences after the preface, which is said once."""
        preface, self.preface = self.preface, ""
        return self.wording.sentences((preface, *sentences))

    def reply(self, key: BaseReplyKey, state: str = Standing.REFUSED, /, **values: object) -> Reply:
        """Say why nothing was done."""
        return Reply(self.wording.say(key, **values), state, reason=key)

    def all_left_out(self, left_out: Mapping[BaseReplyKey, Sequence[Item]]) -> Reply:
        """Say why nothing is left to change."""
        return Reply(self.wording.left_out(left_out), Standing.REFUSED, reason=next(iter(left_out)))

    def superseded(self) -> Reply:
        """Say that something newer took this request's place."""
        return self.reply(ReplyKey.SUPERSEDED, Standing.SUPERSEDED)

    def nothing_pending(self) -> Reply:
        """Say that no proposal waits for this speaker."""
        return self.reply(ReplyKey.NOTHING_PENDING, Standing.NOTHING_PENDING)
