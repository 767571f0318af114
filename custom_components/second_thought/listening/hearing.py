"""What the steps of listening to one utterance share."""

from collections.abc import Callable
from dataclasses import dataclass

from ..dialogue.conversations import Conversation
from ..dialogue.parts import Parts
from ..languages import Language
from .microphone import Microphone
from .pacing import Pacing
from .recognition import Recognition


@dataclass(frozen=True, slots=True)
class Hearing:
    """One run of a pipeline whose agent is ours."""

    parts: Parts
    conversation: Conversation
    microphone: Microphone
    recognition: Recognition
    pacing: Pacing
    language: Language | None
    room_id: str | None
    # Whether only the person can end the stream, by letting go of a button.
    is_push_to_talk: bool
    is_muted: Callable[[], bool]
