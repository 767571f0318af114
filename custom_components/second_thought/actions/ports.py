"""What an action is handed when it runs. Holding an action alone, a planner can do nothing."""

from collections.abc import Iterable, Mapping
from datetime import datetime
from typing import Any, Protocol

from ..consent.candidate import Kind, Step
from ..consent.plan import Item
from ..languages import BaseReplyKey, Language
from ..languages.schema import Speech


class Words(Protocol):
    """Wording in the speaker's language."""

    language: Language
    speech: Speech

    def say(self, key: BaseReplyKey, /, **values: object) -> str:
        """Return a reply as a sentence."""

    def sentences(self, parts: Iterable[str]) -> str:
        """Put sentences one after another."""

    def item(self, item: Item) -> str:
        """Name an entity."""

    def word(self, value: object) -> str:
        """Say a number, a colour, a mode or a state."""


class States(Protocol):
    """Spoken answers from the states that the speaker may read."""

    def of_entities(self, step: Step) -> str:
        """Say how the step's targets are."""

    def of_room(self, step: Step) -> str:
        """Say what is on in a room."""

    def of_weather(self, step: Step) -> str:
        """Say how it is outside."""


class Assistant(Protocol):
    """All that an action with no read-back can reach. It cannot change a device."""

    @property
    def words(self) -> Words:
        """Return the wording."""

    @property
    def states(self) -> States:
        """Return the reader of states."""

    def now(self) -> datetime:
        """Return the local time."""

    def find_writable(self, step: Step, kind: Kind) -> Item:
        """Return the one entity that the step means, if the speaker may write to it."""

    async def async_run_intent(self, name: str, slots: Mapping[str, object]) -> Mapping[str, Any]:
        """Run an intent that the action declares, and return its speech slots."""
