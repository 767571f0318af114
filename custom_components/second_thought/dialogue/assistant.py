"""Give an action with no read-back what it needs of Home Assistant, and no more."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from homeassistant.core import HomeAssistant
from homeassistant.util import dt as dt_util

from ..actions.declarations import InstantAction
from ..actions.errors import RequestError
from ..consent.candidate import Kind, Step
from ..consent.plan import Item
from ..execution.intents import async_run_intent
from ..home.selection import as_items, select
from ..home.view import HomeView
from ..languages import ReplyKey
from ..replies.states import StateReader
from ..replies.wording import Wording
from .messages import Request


@dataclass(frozen=True, slots=True)
class SpeakersAssistant:
    """Serves one action of one request, with the speaker's permissions."""

    _hass: HomeAssistant
    _action: InstantAction
    _request: Request
    _view: HomeView
    words: Wording
    states: StateReader

    def now(self) -> datetime:
        """Return the local time."""
        return dt_util.now()

    def find_writable(self, step: Step, kind: Kind) -> Item:
        """Return the one entity that the step means, if the speaker may write to it."""
        chosen = select(step, (kind,), self._view).things[0]
        if chosen.kind is not kind or chosen.id in self._view.policy.never_touch:
            raise RequestError(ReplyKey.FORBIDDEN)
        # An intent checks no permission itself.
        if not self._view.may_control(chosen.id):
            raise RequestError(ReplyKey.NO_PERMISSION)
        return as_items([chosen], self._view)[0]

    async def async_run_intent(self, name: str, slots: Mapping[str, object]) -> Mapping[str, Any]:
        """Run an intent that the action declares, and return its speech slots."""
        return await async_run_intent(
            self._hass,
            self._action,
            name,
            slots,
            speaker=self._request.speaker,
            context=self._request.context,
            language=self._request.language,
        )
