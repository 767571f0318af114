"""What the agent is doing, and how often it has called the model today."""

from typing import override

from homeassistant.components.sensor import SensorDeviceClass, SensorEntity, SensorStateClass
from homeassistant.const import EntityCategory, Platform
from homeassistant.core import HomeAssistant
from homeassistant.helpers.entity_platform import AddConfigEntryEntitiesCallback
from homeassistant.helpers.event import async_track_time_change

from .activity import Status
from .entity import FollowingEntity, async_forget_entity
from .preferences import Switch
from .runtime import Runtime, SecondThoughtEntry

PARALLEL_UPDATES = 0


async def async_setup_entry(
    hass: HomeAssistant,
    entry: SecondThoughtEntry,
    async_add_entities: AddConfigEntryEntitiesCallback,
) -> None:
    """Add the sensors."""
    async_add_entities([StatusSensor(entry, "status")])
    if entry.runtime_data.adviser:
        async_add_entities([ModelCallsSensor(entry, "model_calls")])
    else:
        async_forget_entity(hass, entry, Platform.SENSOR, "model_calls")


def status_of(runtime: Runtime) -> Status:
    """Return the status to show."""
    return Status.PAUSED if runtime.preferences[Switch.PAUSE] else runtime.activity.status


class StatusSensor(FollowingEntity, SensorEntity):
    """The furthest that any conversation has come."""

    _attr_device_class = SensorDeviceClass.ENUM
    _attr_options = [status.value for status in Status]  # noqa: RUF012

    @property
    @override
    def native_value(self) -> str:
        return status_of(self._runtime).value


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
