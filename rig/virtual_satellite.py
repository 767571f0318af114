"""A satellite that is only its entries in Home Assistant's registries, and their states."""

from dataclasses import dataclass
from typing import Self

from homeassistant.core import HomeAssistant
from homeassistant.helpers import entity_registry as er

from .home import add_device


@dataclass(frozen=True)
class VirtualSatellite:
    """Shows what a real one shows. tests/voice/test_real_satellites.py has the real ones."""

    hass: HomeAssistant
    name: str
    device_id: str

    @classmethod
    async def add(cls, hass: HomeAssistant, name: str, area: str) -> Self:
        satellite = cls(hass, name, await add_device(hass, area, name))
        for domain, key in (
            ("assist_satellite", None),
            ("switch", "mute"),
            ("select", "vad_sensitivity"),
        ):
            er.async_get(hass).async_get_or_create(
                domain,
                "rig",
                name,
                device_id=satellite.device_id,
                suggested_object_id=name,
                translation_key=key,
                entity_category=key and er.EntityCategory.CONFIG,
            )
        satellite.reset()
        return satellite

    @property
    def entity_id(self) -> str:
        return f"assist_satellite.{self.name}"

    @property
    def state(self) -> str:
        return self.hass.states.get(self.entity_id).state

    def show(self, state: str) -> None:
        self.hass.states.async_set(self.entity_id, state)

    def mute(self, muted: bool = True) -> None:
        self.hass.states.async_set(f"switch.{self.name}", "on" if muted else "off")

    def set_vad_sensitivity(self, sensitivity: str) -> None:
        self.hass.states.async_set(f"select.{self.name}", sensitivity)

    def reset(self) -> None:
        self.show("idle")
        self.mute(False)
        self.set_vad_sensitivity("default")
