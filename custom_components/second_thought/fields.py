"""Form fields that set-up, the options and the repairs share."""

from collections.abc import Iterable

from homeassistant.core import HomeAssistant
from homeassistant.helpers import device_registry as dr, entity_registry as er, selector

from .engines import recognisers
from .pipeline_selects import satellite_selects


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


def satellites_field(hass: HomeAssistant) -> selector.SelectSelector:
    """Offer a tick box for each satellite that can be moved."""
    options = [
        selector.SelectOptionDict(value=entity_id, label=device_name(hass, entity_id))
        for entity_id in satellite_selects(hass)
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
