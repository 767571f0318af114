"""The buttons that cancel what is pending and clear the history."""

from typing import override

from homeassistant.components.button import ButtonEntity
from homeassistant.const import EntityCategory
from homeassistant.core import HomeAssistant
from homeassistant.exceptions import Unauthorized
from homeassistant.helpers.entity_platform import AddConfigEntryEntitiesCallback

from .dialogue.access import async_cancel_all, async_hidden_from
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
    """Cancels whatever has not been sent, in every conversation that the user may see."""

    @override
    async def async_press(self) -> None:
        await async_cancel_all(self.hass, self._runtime.conversations, self._context)


class ClearHistoryButton(SecondThoughtEntity, ButtonEntity):
    """Forgets what was said and shown."""

    _attr_entity_category = EntityCategory.CONFIG

    @override
    async def async_press(self) -> None:
        # Clearing cancels every proposal, including those that this user may not see.
        hidden = await async_hidden_from(self.hass, self._runtime.conversations, self._context)
        if any(each.is_busy for each in hidden):
            raise Unauthorized(self._context)
        self._runtime.clear_history()
