"""The three tiers: what is answered at once, needs confirming, or never runs."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from enum import Enum, auto

from .candidate import Action, Kind, Step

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

# The Change tier, with the kinds that each action works on. The other actions are Read.
CHANGES: Mapping[Action, tuple[Kind, ...]] = {
    Action.SET_LIGHT_POWER: (Kind.LIGHT,),
    Action.SET_LIGHT: (Kind.LIGHT,),
    Action.SET_POWER: CHANGEABLE_KINDS,
    Action.SET_POSITION: (Kind.COVER,),
    Action.SET_FAN_SPEED: (Kind.FAN,),
    Action.SET_CLIMATE: (Kind.CLIMATE,),
    Action.SET_VOLUME: (Kind.MEDIA_PLAYER,),
    Action.CONTROL: (Kind.MEDIA_PLAYER, Kind.VACUUM, Kind.COVER),
    Action.UNDO: CHANGEABLE_KINDS,
}

_KIND_BY_DOMAIN = {
    **{kind.value: kind for kind in CHANGEABLE_KINDS},
    "lock": Kind.LOCK,
    "weather": Kind.WEATHER,
    "todo": Kind.LIST,
}
# A cover with no device class may well be a garage door, so it is not listed.
_KIND_BY_CLASS: Mapping[str, Mapping[str | None, Kind]] = {
    "cover": {
        **dict.fromkeys(("awning", "blind", "curtain", "shade", "shutter"), Kind.COVER),
        **dict.fromkeys(("door", "garage", "gate"), Kind.DOOR),
        "window": Kind.WINDOW,
    },
    "binary_sensor": {
        "door": Kind.DOOR,
        "garage_door": Kind.DOOR,
        "window": Kind.WINDOW,
        "lock": Kind.LOCK,
    },
    "sensor": {"temperature": Kind.TEMPERATURE, "humidity": Kind.HUMIDITY},
}


def acts_at_once(step: Step) -> bool:
    """Return whether the step changes a timer or a list, which needs no confirmation."""
    is_question = step.values.get("operation") == "status"
    return step.action in (Action.TIMER, Action.ADD_TO_LIST) and not is_question


def kind_of(domain: str, device_class: str | None) -> Kind:
    """Return the kind of an entity."""
    if domain in _KIND_BY_CLASS:
        return _KIND_BY_CLASS[domain].get(device_class, Kind.OTHER)
    return _KIND_BY_DOMAIN.get(domain, Kind.OTHER)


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
