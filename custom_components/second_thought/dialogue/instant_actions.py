"""The time, the date, timers and lists: what acts on no device, and so acts at once."""

from collections.abc import Mapping
from typing import Any

from homeassistant.core import HomeAssistant
from homeassistant.helpers import intent
from homeassistant.util import dt as dt_util

from ..consent.candidate import Action, Kind, Step
from ..execution.intents import ADD_TO_LIST, async_run_intent
from ..home.selection import as_items, select
from ..home.view import IncompleteError, ObjectionError, View
from ..languages import ReplyKey, inflect
from ..replies.wording import Wording
from .messages import Request

INSTANT_ACTIONS = frozenset({Action.GET_TIME, Action.GET_DATE, Action.TIMER, Action.ADD_TO_LIST})

_TIMER_INTENTS = {
    "start": intent.INTENT_START_TIMER,
    "cancel": intent.INTENT_CANCEL_TIMER,
    "cancel_all": intent.INTENT_CANCEL_ALL_TIMERS,
    "pause": intent.INTENT_PAUSE_TIMER,
    "resume": intent.INTENT_UNPAUSE_TIMER,
    "add": intent.INTENT_INCREASE_TIMER,
    "remove": intent.INTENT_DECREASE_TIMER,
    "status": intent.INTENT_TIMER_STATUS,
}
_NEED_A_LENGTH = ("start", "add", "remove")


class InstantActions:
    """Serves one request."""

    def __init__(self, hass: HomeAssistant, request: Request, view: View, wording: Wording) -> None:
        """Act for this request's speaker."""
        self._hass = hass
        self._request = request
        self._view = view
        self._wording = wording

    async def async_serve(self, step: Step) -> str:
        """Do the step and return the reply."""
        if step.action is Action.TIMER:
            return await self._async_timer(step)
        if step.action is Action.ADD_TO_LIST:
            return await self._async_add(step)
        now, speech = dt_util.now(), self._wording.speech
        return self._wording.say(
            ReplyKey.TIME if step.action is Action.GET_TIME else ReplyKey.DATE,
            hour=speech.clock_hours[now.hour % len(speech.clock_hours)],
            minute=now.minute,
            half_day=speech.half_days[now.hour // 12],
            weekday=speech.weekdays[now.weekday()],
            month=speech.months[now.month - 1],
            day=now.day,
            year=now.year,
        )

    async def _async_run(self, name: str, slots: Mapping[str, object]) -> Mapping[str, Any]:
        return await async_run_intent(
            self._hass,
            name,
            slots,
            speaker=self._request.speaker,
            context=self._request.context,
            language=self._request.language,
        )

    async def _async_timer(self, step: Step) -> str:
        operation = str(step.values.get("operation", "start"))
        seconds = int(step.values.get("seconds", 0))
        if operation in _NEED_A_LENGTH and not seconds:
            raise IncompleteError(ReplyKey.MISSING_TIMER, step)
        slots: dict[str, object] = {**_in_units(seconds)}
        for unit, count in _in_units(int(step.values.get("start_seconds", 0))).items():
            slots[f"start_{unit}"] = count
        if "label" in step.values:
            slots["name"] = step.values["label"]
        try:
            result = await self._async_run(_TIMER_INTENTS[operation], slots)
        except ObjectionError as error:
            if error.key is ReplyKey.MULTIPLE_TIMERS_MATCHED:
                raise IncompleteError(error.key, step) from error
            raise
        if operation != "status":
            return self._wording.say(ReplyKey(f"timer_{operation}"), length=self._length(seconds))
        return self._wording.sentences(
            self._wording.say(
                ReplyKey.TIMER_LEFT_NAMED if timer["name"] else ReplyKey.TIMER_LEFT,
                length=self._length(timer["total_seconds_left"]),
                label=timer["name"],
            )
            for timer in result["timers"]
        ) or self._wording.say(ReplyKey.NO_TIMERS)

    async def _async_add(self, step: Step) -> str:
        chosen = select(step, (Kind.LIST,), self._view).things[0]
        if chosen.kind is not Kind.LIST or chosen.id in self._view.policy.never_touch:
            raise ObjectionError(ReplyKey.FORBIDDEN)
        # The intent itself checks no permission.
        if not self._view.may_control(chosen.id):
            raise ObjectionError(ReplyKey.NO_PERMISSION)
        if "item" not in step.values:
            raise IncompleteError(ReplyKey.MISSING_ADD_TO_LIST, step)
        item = step.values["item"]
        await self._async_run(ADD_TO_LIST, {"item": item, "name": chosen.id})
        things = self._wording.names(as_items([chosen], self._view))
        return self._wording.say(ReplyKey.ADDED, item=item, things=things)

    def _length(self, seconds: int) -> str:
        units = self._wording.speech.units
        return self._wording.sentences(
            inflect(units[unit], count).format(count=count)
            for unit, count in (_in_units(seconds) or {"seconds": 0}).items()
        )


def _in_units(seconds: int) -> dict[str, int]:
    counts = {
        "hours": seconds // 3600,
        "minutes": seconds // 60 % 60,
        "seconds": seconds % 60,
    }
    return {unit: count for unit, count in counts.items() if count}
