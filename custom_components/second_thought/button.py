"""The buttons that cancel what is pending and clear the history."""

from typing import override

from homeassistant.components.button import ButtonEntity
from homeassistant.const import EntityCategory
from homeassistant.core import HomeAssistant
from homeassistant.helpers.entity_platform import AddConfigEntryEntitiesCallback

from .consent.transitions import Reason
from .entity import SecondThoughtEntity
from .runtime import SecondThoughtEntry

PARALLEL_UPDATES = 0


async def async_setup_entry(
    hass: HomeAssistant,
    entry: SecondThoughtEntry,
    async_add_entities: AddConfigEntryEntitiesCallback,
) -> None:
    """Add the buttons."""
    async_add_entities([CancelButton(entry, "cancel"), ClearHistoryButton(entry, "clear_history")])


class CancelButton(SecondThoughtEntity, ButtonEntity):
    """Cancels whatever has not been sent, in every conversation."""

    @override
    async def async_press(self) -> None:
        self._runtime.conversations.stop_all(Reason.CANCEL_ACTION)


class ClearHistoryButton(SecondThoughtEntity, ButtonEntity):
    """Forgets what was said and shown."""

    _attr_entity_category = EntityCategory.CONFIG

    @override
    async def async_press(self) -> None:
        self._runtime.clear_history()
