"""One run's audio, as the steps of listening to it share it."""

from dataclasses import dataclass

from ..dialogue.conversations import Conversation
from .microphone import Microphone
from .pacing import Pacing
from .recognition import Recognition


@dataclass(frozen=True, slots=True)
class Hearing:
    """One run of a pipeline whose agent is ours."""

    conversation: Conversation
    satellite_id: str | None
    language_tag: str
    microphone: Microphone
    recognition: Recognition
    pacing: Pacing
