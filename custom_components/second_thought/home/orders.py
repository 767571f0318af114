"""What one entity is to be told, and why it may have to be left out."""

from collections.abc import Mapping
from dataclasses import dataclass

from ..consent.plan import Effect
from ..languages import ReplyKey

type ServiceData = Mapping[str, object]


@dataclass(frozen=True, slots=True)
class Order:
    """Services with their data, and the words for exactly that."""

    effect: Effect
    services: tuple[tuple[str, ServiceData], ...]

    @classmethod
    def plain(cls, verb: str, service: str, **data: object) -> Order:
        """Return an order of one service that a verb alone describes."""
        return cls(Effect(verb), ((service, data),))

    @classmethod
    def setting(cls, name: str, value: str | float, service: str, **data: object) -> Order:
        """Return an order of one service that sets one value."""
        return cls(Effect("set", ((name, value),)), ((service, data),))

    def then(self, other: Order) -> Order:
        """Return both settings as one order."""
        return Order(
            Effect("set", self.effect.settings + other.effect.settings),
            self.services + other.services,
        )


class LeftOutError(Exception):
    """An entity cannot take part. The argument is the key of the reply."""


def shifted(current: float, change: float, low: float, high: float) -> float:
    """Return a relative change as an absolute value that moves the right way."""
    wanted = min(max(current + change, low), high)
    if (wanted - current) * change <= 0:
        raise LeftOutError(ReplyKey.AT_LIMIT)
    return wanted
