"""What a voice satellite's device page offers, whichever protocol it speaks."""

from abc import abstractmethod

from homeassistant.components.assist_pipeline import Pipeline
from homeassistant.config_entries import ConfigEntry
from homeassistant.core import HomeAssistant
from homeassistant.helpers import device_registry as dr, entity_registry as er
from homeassistant.helpers.entity import Entity
from homeassistant.helpers.entity_component import DATA_INSTANCES

from .home import area_id
from .loopback import until
from .talker import Talker, Voice


class Satellite(Talker):
    """A talker that is a device in Home Assistant.

    Its settings go straight to their entities, and so are not among the recorded service calls.
    """

    hass: HomeAssistant
    entry: ConfigEntry

    def __init__(self, voice: Voice | None, language: str, name: str) -> None:
        super().__init__(voice, language)
        self.name = name
        # The kinds of timer event received: started, updated, cancelled, finished.
        self.timer_events: list[str] = []
        self.connected = False

    @abstractmethod
    async def _add_entry(self) -> ConfigEntry: ...

    async def add_to(
        self, hass: HomeAssistant, area: str | None = None, pipeline: Pipeline | str | None = None
    ) -> None:
        """Add the satellite through its config flow, or find it again after a restart."""
        self.hass = hass
        self.entry = await self._add_entry()
        await self.until_connected()
        await until(lambda: hass.states.is_state(self.entity_id, "idle"))
        await hass.async_block_till_done()
        if area:
            self.set_area(area)
        if pipeline:
            await self.select_pipeline(pipeline)

    async def until_connected(self) -> None:
        await until(lambda: self.connected, within=20)

    @property
    def entity_id(self) -> str:
        return self.registered("assist_satellite").entity_id

    @property
    def device_id(self) -> str:
        return self.registered("assist_satellite").device_id

    @property
    def state(self) -> str:
        return self.hass.states.get(self.entity_id).state

    def registered(self, domain: str, key: str = "") -> er.RegistryEntry:
        """Return the satellite's entity in a domain whose unique id ends with a key."""
        entities = er.async_entries_for_config_entry(er.async_get(self.hass), self.entry.entry_id)
        return next(e for e in entities if e.domain == domain and e.unique_id.lower().endswith(key))

    def set_area(self, area: str | None) -> None:
        dr.async_get(self.hass).async_update_device(
            self.device_id, area_id=area and area_id(self.hass, area)
        )

    async def select_pipeline(self, pipeline: Pipeline | str) -> None:
        """Choose a pipeline, or its name."""
        name = pipeline if isinstance(pipeline, str) else pipeline.name
        await self._entity("select", "pipeline").async_handle_select_option(name)

    async def set_vad_sensitivity(self, sensitivity: str) -> None:
        """Choose `default`, `relaxed` or `aggressive`."""
        await self._entity("select", "vad_sensitivity").async_handle_select_option(sensitivity)

    async def mute(self, muted: bool = True) -> None:
        switch = self._entity("switch", "mute")
        await (switch.async_turn_on() if muted else switch.async_turn_off())
        await until(lambda: switch.is_on == muted)
        if not muted:
            await self.until_connected()

    async def _until_reply_is_over(self) -> None:
        await until(lambda: self.state != "responding", within=None)

    def _entity(self, domain: str, key: str) -> Entity:
        entity_id = self.registered(domain, key).entity_id
        return self.hass.data[DATA_INSTANCES][domain].get_entity(entity_id)
