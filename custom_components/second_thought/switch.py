"""The switches that pause the agent, or keep it from the model or the microphone."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, override

from homeassistant.components.switch import SwitchEntity, SwitchEntityDescription
from homeassistant.const import EntityCategory, Platform
from homeassistant.core import HomeAssistant
from homeassistant.helpers.entity_platform import AddConfigEntryEntitiesCallback

from .entity import FollowingEntity, async_forget_entity
from .runtime import Runtime, SecondThoughtEntry
from .storage.preferences import Switch

PARALLEL_UPDATES = 0


@dataclass(frozen=True, kw_only=True)
class Description(SwitchEntityDescription):
    """Which preference a switch sets, and in which entries it means anything."""

    switch: Switch
    applies: Callable[[Runtime], bool] = lambda _: True


# An entity with a category is left out when a whole area or label is switched, and is not
# exposed to assistants. "Turn everything off" must not lift the pause.
SWITCHES = (
    Description(key="pause", switch=Switch.PAUSE, entity_category=EntityCategory.CONFIG),
    Description(key="quiet", switch=Switch.QUIET, entity_category=EntityCategory.CONFIG),
    Description(
        key="use_model",
        switch=Switch.MODEL,
        entity_category=EntityCategory.CONFIG,
        applies=lambda runtime: runtime.model_planner is not None,
    ),
    Description(
        key="use_listener",
        switch=Switch.LISTENER,
        entity_category=EntityCategory.CONFIG,
        applies=lambda runtime: runtime.settings.engine is not None,
    ),
)


def lost_switches(runtime: Runtime) -> list[Description]:
    """Return the switches on the device that wait for the owner after damage."""
    lost = runtime.preferences.lost
    return [each for each in SWITCHES if each.switch in lost and each.applies(runtime)]


async def async_setup_entry(
    hass: HomeAssistant,
    entry: SecondThoughtEntry,
    async_add_entities: AddConfigEntryEntitiesCallback,
) -> None:
    """Add the switches that apply."""
    for description in SWITCHES:
        if description.applies(entry.runtime_data):
            async_add_entities([PreferenceSwitch(entry, description)])
        else:
            async_forget_entity(hass, entry, Platform.SWITCH, description.key)


class PreferenceSwitch(FollowingEntity, SwitchEntity):
    """One stored preference."""

    entity_description: Description

    def __init__(self, entry: SecondThoughtEntry, description: Description) -> None:
        """Stand for the described preference."""
        super().__init__(entry, description.key)
        self.entity_description = description

    @property
    @override
    def is_on(self) -> bool:
        return self._runtime.preferences[self.entity_description.switch]

    @override
    async def async_turn_on(self, **kwargs: Any) -> None:
        await self._runtime.async_set_switch(self.entity_description.switch, True)

    @override
    async def async_turn_off(self, **kwargs: Any) -> None:
        await self._runtime.async_set_switch(self.entity_description.switch, False)
