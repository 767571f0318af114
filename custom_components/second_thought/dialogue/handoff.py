"""Pass what the listener heard to the agent of the same pipeline run, and to no other turn."""

from contextvars import ContextVar

from .conversations import Conversation
from .messages import Heard

# A task that the run starts later gets a copy of the variable, but shares the dict.
_parcel: ContextVar[dict[Conversation, Heard]] = ContextVar("second_thought_heard")


def hand_over(conversation: Conversation, heard: Heard) -> None:
    """Leave it for the agent, which the pipeline calls next in this task."""
    _parcel.set({conversation: heard})


def collect(conversation: Conversation) -> Heard | None:
    """Take it, once."""
    return _parcel.get({}).pop(conversation, None)
