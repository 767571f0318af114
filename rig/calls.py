"""A record of the service calls that Home Assistant receives."""

from dataclasses import dataclass
import time
from typing import Any

from homeassistant.const import EVENT_CALL_SERVICE
from homeassistant.core import Context, Event, HomeAssistant, callback

# The parent of the context of a call that stands for the owner's own hand. It is not recorded.
BY_HAND = "01J00000000000000000BYHAND"


@dataclass(frozen=True)
class Call:
    """One service call, whether or not it went on to succeed."""

    domain: str
    service: str
    data: dict[str, Any]
    context: Context
    at: float

    @property
    def name(self) -> str:
        return f"{self.domain}.{self.service}"

    @property
    def entity_ids(self) -> list[str]:
        target = self.data.get("entity_id", [])
        return [target] if isinstance(target, str) else list(target)


def record_calls(hass: HomeAssistant, *, ignore: tuple[str, ...] = ()) -> list[Call]:
    """Return a list that grows with each call from now on, but for the domains to ignore."""
    calls: list[Call] = []

    @callback
    def record(event: Event) -> None:
        domain, service, data = (event.data[key] for key in ("domain", "service", "service_data"))
        if domain not in ignore and event.context.parent_id != BY_HAND:
            calls.append(Call(domain, service, dict(data), event.context, time.monotonic()))

    hass.bus.async_listen(EVENT_CALL_SERVICE, record)
    return calls


def sent(calls: list[Call]) -> list[tuple[Any, ...]]:
    """Return each call as its name, its sorted entities and, if it has any, its other data."""
    summaries = []
    for call in calls:
        data = {key: value for key, value in call.data.items() if key != "entity_id"}
        summaries.append((call.name, sorted(call.entity_ids), *([data] if data else [])))
    return summaries
