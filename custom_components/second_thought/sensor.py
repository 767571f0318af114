"""What the agent is doing, and how often it has called the model today."""

from typing import override

from homeassistant.components.sensor import SensorDeviceClass, SensorEntity, SensorStateClass
from homeassistant.const import EntityCategory, Platform
from homeassistant.core import HomeAssistant
from homeassistant.helpers.entity_platform import AddConfigEntryEntitiesCallback
from homeassistant.helpers.event import async_track_time_change

from .entity import FollowingEntity, async_forget_entity
from .runtime import SecondThoughtEntry
from .status.activity import Status

PARALLEL_UPDATES = 0


async def async_setup_entry(
    hass: HomeAssistant,
    entry: SecondThoughtEntry,
    async_add_entities: AddConfigEntryEntitiesCallback,
) -> None:
    """Add the sensors."""
    async_add_entities([StatusSensor(entry, "status")])
    if entry.runtime_data.model_planner:
        async_add_entities([ModelCallsSensor(entry, "model_calls")])
    else:
        async_forget_entity(hass, entry, Platform.SENSOR, "model_calls")


class StatusSensor(FollowingEntity, SensorEntity):
    """The furthest that any conversation has come."""

    _attr_device_class = SensorDeviceClass.ENUM
    _attr_options = [status.value for status in Status]

    @property
    @override
    def native_value(self) -> str:
        return self._runtime.status.value


class ModelCallsSensor(FollowingEntity, SensorEntity):
    """The count that the daily cap applies to."""

    _attr_entity_category = EntityCategory.DIAGNOSTIC
    _attr_state_class = SensorStateClass.TOTAL_INCREASING

    @property
    @override
    def native_value(self) -> int:
        return self._runtime.preferences.calls_today

    @override
    async def async_added_to_hass(self) -> None:
        """Go back to zero with the new day. Hourly, as some time zones skip a midnight."""
        await super().async_added_to_hass()
        self.async_on_remove(
            async_track_time_change(self.hass, self._async_write_if_changed, minute=0, second=0)
        )
