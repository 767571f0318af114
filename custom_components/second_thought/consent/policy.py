"""What may be changed, and what never is. Neither an action nor the owner can widen this."""

from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass, field
from enum import Enum, auto
import re

from .candidate import Kind

# Each is named after the one domain that its entities can be in.
CHANGEABLE_KINDS = (
    Kind.LIGHT,
    Kind.SWITCH,
    Kind.FAN,
    Kind.COVER,
    Kind.CLIMATE,
    Kind.MEDIA_PLAYER,
    Kind.VACUUM,
    Kind.SCENE,
    Kind.SCRIPT,
)
# A command for one of these is refused as forbidden, and not merely as unsupported.
FORBIDDEN_KINDS = frozenset({Kind.LOCK, Kind.DOOR, Kind.WINDOW, Kind.OTHER})
# The only covers that may be moved. One with no device class may well be a garage door.
BLIND_CLASSES = ("awning", "blind", "curtain", "shade", "shutter")
# These are refused when they are named like a door, a gate or a lock.
MAY_WORK_DOORS = (Kind.SWITCH, Kind.COVER)

_WAYS_IN: Mapping[tuple[str, str | None], Kind] = {
    ("cover", "door"): Kind.DOOR,
    ("cover", "garage"): Kind.DOOR,
    ("cover", "gate"): Kind.DOOR,
    ("cover", "window"): Kind.WINDOW,
    ("binary_sensor", "door"): Kind.DOOR,
    ("binary_sensor", "garage_door"): Kind.DOOR,
    ("binary_sensor", "window"): Kind.WINDOW,
    ("binary_sensor", "lock"): Kind.LOCK,
}

_TIMER_OR_LIST_INTENT = re.compile(r"Hass(\w*Timer\w*|List\w+)")


def permitted_kind(domain: str, device_class: str | None, declared: Kind) -> Kind:
    """Return an entity's kind: the declared one, unless that would let more be changed."""
    if domain == "lock":
        return Kind.LOCK
    if way_in := _WAYS_IN.get((domain, device_class)):
        return way_in
    is_listed = domain == declared and (domain != "cover" or device_class in BLIND_CLASSES)
    return declared if is_listed or declared not in CHANGEABLE_KINDS else Kind.OTHER


def may_run_unconfirmed(intent: str, slots: Collection[str]) -> bool:
    """Return whether one of Home Assistant's intents touches no device, now or later."""
    # A timer's `conversation_command` later runs through another agent, and can unlock a lock.
    return bool(_TIMER_OR_LIST_INTENT.fullmatch(intent)) and "conversation_command" not in slots


class Grouping(Enum):
    """Whether a group says which devices it stands for."""

    LISTED = auto()
    UNLISTED = auto()


@dataclass(frozen=True, slots=True)
class Facts:
    """What the policy needs to know of an entity, exposed or not."""

    kind: Kind
    room_id: str | None = None
    # What a call to it passes on to. None for a scene that does not say.
    members: tuple[str, ...] | None = ()
    grouping: Grouping | None = None
    # A switch or blind whose name suggests a door, a gate or a lock.
    is_like_door: bool = False


type FactsOf = Callable[[str], Facts | None]


def reach(entity_id: str, facts_of: FactsOf) -> dict[str, Facts] | None:
    """Return the entity and all that a call to it reaches, or None if unknown."""
    reached: dict[str, Facts] = {}
    waiting = [entity_id]
    while waiting:
        current = waiting.pop()
        if current in reached:
            continue
        facts = facts_of(current)
        if facts is None or facts.members is None:
            return None
        reached[current] = facts
        waiting.extend(facts.members)
    return reached


@dataclass(frozen=True, slots=True)
class Terms:
    """Seconds to answer a read-back in, and seconds of silence before sending."""

    lease: float = 15.0
    window: float = 1.0


@dataclass(frozen=True, slots=True)
class Policy:
    """The owner's choices. They can narrow the allowlist and never widen it."""

    kinds: frozenset[Kind] = frozenset(CHANGEABLE_KINDS)
    scripts: frozenset[str] = frozenset()
    not_doors: frozenset[str] = frozenset()
    never_touch: frozenset[str] = frozenset()
    terms: Mapping[Kind, Terms] = field(default_factory=dict)

    def allows(self, reached: Mapping[str, Facts] | None) -> bool:
        """Return whether everything that a call reaches may be changed."""
        return reached is not None and all(
            self._allows_one(entity_id, facts.kind) and not self.takes_for_door(entity_id, facts)
            for entity_id, facts in reached.items()
        )

    def takes_for_door(self, entity_id: str, facts: Facts) -> bool:
        """Return whether it is named like a door, and the owner has not said that it is none."""
        return facts.is_like_door and entity_id not in self.not_doors

    def _allows_one(self, entity_id: str, kind: Kind) -> bool:
        if entity_id in self.never_touch or kind not in CHANGEABLE_KINDS:
            return False
        return entity_id in self.scripts if kind is Kind.SCRIPT else kind in self.kinds

    def terms_for(self, kinds: Iterable[Kind]) -> Terms:
        """Return the strictest terms among the kinds in a plan."""
        each = [self.terms.get(kind, Terms()) for kind in kinds]
        return Terms(
            lease=min(terms.lease for terms in each),
            window=max(terms.window for terms in each),
        )
