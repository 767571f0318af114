"""A config entry's data and options, with their defaults."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum
from typing import Any, Final

from homeassistant.const import CONF_MODEL
from homeassistant.core import valid_entity_id

from .consent.candidate import Kind
from .consent.policy import CHANGEABLE_KINDS, Policy, Terms
from .consent.quick import QUICK_KINDS, QuickPolicy

CONF_PROVIDER: Final = "provider"
CONF_BASE_URL: Final = "base_url"
CONF_OWNER: Final = "server_owner"
CONF_PIPELINES: Final = "pipelines"
CONF_MOVED_FROM: Final = "moved_from"

CONF_INSTRUCTIONS: Final = "instructions"
CONF_MODEL_DEADLINE: Final = "model_deadline"
CONF_DAILY_CAP: Final = "daily_cap"
CONF_LEASE: Final = "lease"
CONF_WINDOW: Final = "commit_window"
CONF_CONFIRM_PHRASES: Final = "confirm_phrases"
CONF_CANCEL_PHRASES: Final = "cancel_phrases"
CONF_KINDS: Final = "kinds"
CONF_SCRIPTS: Final = "scripts"
CONF_NOT_DOORS: Final = "not_doors"
CONF_NEVER_TOUCH: Final = "never_touch"
CONF_OWN_ROOM_ONLY: Final = "own_room_only"
CONF_QUICK_KINDS: Final = "quick_kinds"
CONF_QUICK_SATELLITES: Final = "quick_satellites"
CONF_QUICK_EXCLUDED: Final = "quick_excluded"
CONF_ENGINE: Final = "stt_engine"
CONF_PATIENCE: Final = "patience"
CONF_SATELLITES: Final = "satellites"

# Scripts are allowed one by one, not as a kind.
OPTIONAL_KINDS: Final = tuple(kind for kind in CHANGEABLE_KINDS if kind is not Kind.SCRIPT)


class Provider(StrEnum):
    """Which model service takes what the built-in sentences do not."""

    GEMINI = "gemini"
    OPENAI = "openai"
    LOCAL = "local"


def default_deadline(provider: str) -> int:
    """Return the seconds to wait for a model. One on the owner's own processor needs longer."""
    return 20 if provider == Provider.OPENAI else 6


def with_defaults(data: Mapping[str, Any], options: Mapping[str, Any]) -> dict[str, Any]:
    """Return every option, set or not."""
    return {
        CONF_MODEL: "",
        CONF_INSTRUCTIONS: "",
        CONF_MODEL_DEADLINE: default_deadline(data[CONF_PROVIDER]),
        CONF_DAILY_CAP: 0,
        CONF_LEASE: Terms().lease,
        CONF_WINDOW: Terms().window,
        CONF_CONFIRM_PHRASES: [],
        CONF_CANCEL_PHRASES: [],
        CONF_KINDS: [kind.value for kind in OPTIONAL_KINDS],
        CONF_SCRIPTS: [],
        CONF_NOT_DOORS: [],
        CONF_NEVER_TOUCH: [],
        CONF_OWN_ROOM_ONLY: [],
        CONF_PATIENCE: 1.0,
        **options,
        **_quick_options(options),
    }


def _quick_options(options: Mapping[str, Any]) -> dict[str, list[str]]:
    """Keep what can be read. While a limit is damaged, nothing is quick."""

    def members(key: str) -> list[Any]:
        return stored if isinstance(stored := options.get(key), list) else []

    limits = {
        key: [each for each in members(key) if isinstance(each, str) and valid_entity_id(each)]
        for key in (CONF_QUICK_SATELLITES, CONF_QUICK_EXCLUDED)
    }
    are_intact = all(options.get(key, []) == readable for key, readable in limits.items())
    kinds = members(CONF_QUICK_KINDS) if are_intact else []
    return {CONF_QUICK_KINDS: [kind.value for kind in QUICK_KINDS if kind in kinds], **limits}


def with_changes(options: Mapping[str, Any], changes: Mapping[str, Any]) -> dict[str, Any]:
    """Return the options to store. A change to None returns an option to its default."""
    return {key: value for key, value in {**options, **changes}.items() if value is not None}


@dataclass(frozen=True, slots=True)
class Settings:
    """The options, as the running integration reads them."""

    model: str
    instructions: str
    model_deadline: float
    daily_cap: int
    confirm_phrases: tuple[str, ...]
    cancel_phrases: tuple[str, ...]
    policy: Policy
    quick: QuickPolicy
    own_room_only: frozenset[str]
    engine: str | None
    patience: float

    @classmethod
    def of(cls, data: Mapping[str, Any], options: Mapping[str, Any]) -> Settings:
        """Read a config entry."""
        values = with_defaults(data, options)
        return cls(
            model=values[CONF_MODEL],
            instructions=values[CONF_INSTRUCTIONS],
            model_deadline=values[CONF_MODEL_DEADLINE],
            daily_cap=int(values[CONF_DAILY_CAP]),
            confirm_phrases=tuple(values[CONF_CONFIRM_PHRASES]),
            cancel_phrases=tuple(values[CONF_CANCEL_PHRASES]),
            policy=Policy(
                kinds=frozenset(kind for kind in OPTIONAL_KINDS if kind in values[CONF_KINDS]),
                scripts=frozenset(values[CONF_SCRIPTS]),
                not_doors=frozenset(values[CONF_NOT_DOORS]),
                never_touch=frozenset(values[CONF_NEVER_TOUCH]),
                terms={
                    kind: Terms(
                        values.get(f"{kind}_{CONF_LEASE}", values[CONF_LEASE]),
                        values.get(f"{kind}_{CONF_WINDOW}", values[CONF_WINDOW]),
                    )
                    for kind in CHANGEABLE_KINDS
                },
            ),
            quick=QuickPolicy(
                frozenset(map(Kind, values[CONF_QUICK_KINDS])),
                frozenset(values[CONF_QUICK_SATELLITES]),
                frozenset(values[CONF_QUICK_EXCLUDED]),
            ),
            own_room_only=frozenset(values[CONF_OWN_ROOM_ONLY]),
            engine=values.get(CONF_ENGINE),
            patience=values[CONF_PATIENCE],
        )
