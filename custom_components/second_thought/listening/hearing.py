"""What the steps of listening to one utterance share."""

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
