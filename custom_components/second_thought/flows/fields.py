"""Form fields that set-up, the options and the repairs share."""

from collections.abc import Iterable
from typing import Any, override

from homeassistant.core import HomeAssistant
from homeassistant.data_entry_flow import section
from homeassistant.helpers import device_registry as dr, entity_registry as er, selector
import probatio

from ..assist.engines import recognisers
from ..consent.candidate import Kind


class RangeField(selector.NumberSelector):
    """A number box whose error is a translation key, so that it can state the range."""

    def __init__(self, key: str, least: float, most: float, step: float, unit: str = "") -> None:
        """Take a number for an option. One without a unit is a count, and so is whole."""
        config = selector.NumberSelectorConfig(
            min=least, max=most, step=step, mode=selector.NumberSelectorMode.BOX
        )
        if unit:
            config["unit_of_measurement"] = unit
        super().__init__(config)
        self._error, self._is_count = f"{key}_range", not unit

    @override
    def __call__(self, data: Any) -> float:
        value: float = probatio.Coerce(float, self._error)(data)
        is_in_range = self.config["min"] <= value <= self.config["max"]
        if not is_in_range or (self._is_count and not value.is_integer()):
            raise probatio.Invalid(self._error)
        return value


class Section(section):
    """A section that shows a field's error as its own, as forms cannot show it on the field."""

    @override
    def __call__(self, value: Any) -> Any:
        try:
            return super().__call__(value)
        except probatio.Invalid as error:
            raise probatio.Invalid(error.error_message) from error


def model_field(models: Iterable[str]) -> selector.SelectSelector:
    """Offer a service's models. A name can be typed too, as not every server lists all."""
    return selector.SelectSelector(
        selector.SelectSelectorConfig(
            options=list(dict.fromkeys(models)),
            custom_value=True,
            mode=selector.SelectSelectorMode.DROPDOWN,
        )
    )


def engine_field(hass: HomeAssistant, present: str | None = None) -> selector.EntitySelector:
    """Offer the engines that a listener can wrap. The present one may be offline."""
    engines = dict.fromkeys(filter(None, (*recognisers(hass), present)))
    return selector.EntitySelector(selector.EntitySelectorConfig(include_entities=list(engines)))


def kinds_field(kinds: Iterable[Kind]) -> selector.SelectSelector:
    """Offer a tick box for each kind of device."""
    return selector.SelectSelector(
        selector.SelectSelectorConfig(
            options=[kind.value for kind in kinds],
            multiple=True,
            mode=selector.SelectSelectorMode.LIST,
            translation_key="kind",
        )
    )


def satellites_field(hass: HomeAssistant, satellites: Iterable[str]) -> selector.SelectSelector:
    """Offer a tick box for each satellite."""
    options = [
        selector.SelectOptionDict(value=entity_id, label=device_name(hass, entity_id))
        for entity_id in satellites
    ]
    return selector.SelectSelector(
        selector.SelectSelectorConfig(
            options=options, multiple=True, sort=True, mode=selector.SelectSelectorMode.LIST
        )
    )


def device_name(hass: HomeAssistant, entity_id: str) -> str:
    """Return the name of an entity's device, by which people know a satellite."""
    entry = er.async_get(hass).async_get(entity_id)
    device = dr.async_get(hass).async_get(entry.device_id) if entry and entry.device_id else None
    return (device and (device.name_by_user or device.name)) or entity_id
