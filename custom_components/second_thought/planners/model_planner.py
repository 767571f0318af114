"""Ask the model, within the owner's switch and cap and the service's quota."""

import asyncio
from collections.abc import Callable

from homeassistant.util.json import json_loads

from ..actions import ACTIONS
from ..consent.candidate import Candidate, Refusal
from ..consent.wire import ForbiddenActionError, parse_candidate
from ..const import LOGGER
from ..execution import clock
from ..settings import Settings
from ..status.statistics import Statistics
from ..storage.preferences import Preferences, Switch
from .model import Failure, ModelError, ModelService, Prompt


class ModelPlanner:
    """The one way to a model."""

    def __init__(
        self,
        service: ModelService,
        settings: Settings,
        preferences: Preferences,
        statistics: Statistics,
        on_change: Callable[[], None],
    ) -> None:
        """`on_change` is told when calls start to fail in a new way, or work again."""
        self._service = service
        self._settings = settings
        self._preferences = preferences
        self._statistics = statistics
        self._on_change = on_change
        self._resting_until = 0.0
        self.failure: Failure | None = None

    def obstacle(self) -> Failure | None:
        """Return why no call may be made now."""
        if not self._preferences[Switch.MODEL]:
            return Failure.OFF
        if clock.now() < self._resting_until:
            return self.failure or Failure.QUOTA
        cap = self._settings.daily_cap
        return Failure.CAP if cap and self._preferences.calls_today >= cap else None

    async def async_suggest(self, prompt: Prompt, request_id: str) -> Candidate | Failure:
        """Make one call."""
        self._preferences.count_call()
        started = clock.now()
        try:
            async with asyncio.timeout(self._settings.model_deadline):
                text = await self._service.async_complete(self._settings.model, prompt, request_id)
        except TimeoutError:
            return self._failed(ModelError(Failure.TIMEOUT), request_id)
        except ModelError as error:
            return self._failed(error, request_id)
        self._statistics.time("model", clock.now() - started)
        self._note(None)
        try:
            return parse_candidate(json_loads(text), ACTIONS)
        except ForbiddenActionError:
            return Candidate.declined(Refusal.FORBIDDEN)
        except ValueError:
            self._statistics.count(f"model_{Failure.UNUSABLE}")
            return Failure.UNUSABLE

    def _failed(self, error: ModelError, request_id: str) -> Failure:
        LOGGER.debug("Request %s got no answer from the model: %s", request_id, error)
        self._statistics.count(f"model_{error.failure}")
        self._resting_until = max(self._resting_until, clock.now() + error.retry_after)
        self._note(error.failure)
        return error.failure

    def _note(self, failure: Failure | None) -> None:
        if failure is self.failure:
            return
        if failure is None:
            LOGGER.info("The model is answering again")
        else:
            LOGGER.warning("The model is not answering: %s", failure)
        self.failure = failure
        self._on_change()
