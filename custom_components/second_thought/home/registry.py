"""Keep the catalogue in step with Home Assistant's registries and states."""

import asyncio
from collections.abc import Callable
from itertools import batched

from homeassistant.auth.models import User
from homeassistant.auth.permissions.const import POLICY_CONTROL, POLICY_READ
from homeassistant.components.homeassistant.exposed_entities import (
    async_listen_entity_updates,
    async_should_expose,
)
from homeassistant.config_entries import ConfigEntry
from homeassistant.const import (
    ATTR_DEVICE_CLASS,
    ATTR_FRIENDLY_NAME,
    EVENT_STATE_CHANGED,
    STATE_UNAVAILABLE,
)
from homeassistant.core import Event, EventStateChangedData, HomeAssistant, State, callback
from homeassistant.helpers import (
    area_registry as ar,
    device_registry as dr,
    entity_registry as er,
    floor_registry as fr,
    intent,
)

from ..consent.policy import Facts, Policy
from ..consent.proposal import Speaker
from ..consent.scales import SCALE_OF_UNIT
from .catalogue import Catalogue, Floor, Room, Thing
from .facts import GROUP_ATTRIBUTES, FactReader
from .view import HomeView

ASSISTANT = "conversation"
_BATCH = 50
_MOST_UNINDEXED = 500
_DESCRIBING = (ATTR_FRIENDLY_NAME, ATTR_DEVICE_CLASS, *GROUP_ATTRIBUTES)


class Home:
    """Rereads only the entities that changed, so a turn's cost is flat in a big home."""

    def __init__(self, hass: HomeAssistant, policy: Policy, own_room_only: frozenset[str]) -> None:
        """Start with everything unread."""
        self._hass = hass
        self._policy = policy
        self._own_room_only = own_room_only
        self._entities = er.async_get(hass)
        self._reader = FactReader(hass)
        self._things: dict[str, Thing] = {}
        self._rooms: dict[str, Room] = {}
        self._stale = set(hass.states.async_entity_ids())
        self._catalogue = Catalogue((), (), ())
        # What has changed since the catalogue was made.
        self._unindexed: set[str] = set()
        self._places_changed = True

    @callback
    def async_follow(self, entry: ConfigEntry) -> None:
        """Follow every change of a name, a room or exposure until the entry unloads."""
        bus = self._hass.bus
        for unsubscribe in (
            bus.async_listen(EVENT_STATE_CHANGED, self._state_renamed, _is_rename),
            bus.async_listen(er.EVENT_ENTITY_REGISTRY_UPDATED, self._entity_updated),
            bus.async_listen(dr.EVENT_DEVICE_REGISTRY_UPDATED, self._device_updated),
            bus.async_listen(ar.EVENT_AREA_REGISTRY_UPDATED, self._area_updated),
            bus.async_listen(fr.EVENT_FLOOR_REGISTRY_UPDATED, self._floor_updated),
            async_listen_entity_updates(self._hass, ASSISTANT, self._exposure_updated),
        ):
            entry.async_on_unload(unsubscribe)

    async def async_catch_up(self) -> Catalogue:
        """Return the catalogue, letting the event loop run during a long read."""
        while len(self._stale) > _BATCH:
            for batch in batched(list(self._stale), _BATCH, strict=False):
                for entity_id in batch:
                    self._read(entity_id)
                if len(self._unindexed) >= _MOST_UNINDEXED:
                    self._index()
                await asyncio.sleep(0)
        return self.catalogue

    @property
    def catalogue(self) -> Catalogue:
        """Return the names in the home as they are now."""
        for entity_id in list(self._stale):
            self._read(entity_id)
        if self._unindexed or self._places_changed:
            self._index()
        return self._catalogue

    def _index(self) -> None:
        self._catalogue = self._catalogue.updated(
            {entity_id: self._things.get(entity_id) for entity_id in self._unindexed},
            map(self._cached_room, ar.async_get(self._hass).async_list_areas()),
            (
                Floor(floor.floor_id, (floor.name, *sorted(floor.aliases)))
                for floor in fr.async_get(self._hass).async_list_floors()
            ),
        )
        self._unindexed.clear()
        self._places_changed = False

    def _cached_room(self, area: ar.AreaEntry) -> Room:
        if area.id not in self._rooms:
            self._rooms[area.id] = _room(area)
        return self._rooms[area.id]

    async def async_view(self, speaker: Speaker) -> HomeView:
        """Return the home as this speaker may see and change it."""
        user = None
        if speaker.user_id:
            user = await self._hass.auth.async_get_user(speaker.user_id)

        def permission(key: str) -> Callable[[str], bool]:
            if speaker.user_id is None:
                return lambda _: True
            return lambda entity_id: user_may(user, entity_id, key)

        return HomeView(
            catalogue=await self.async_catch_up(),
            policy=self._policy,
            state_of=self._hass.states.get,
            facts_of=self._reader.facts,
            peers_of=self._reader.peers,
            is_exposed=self._is_exposed,
            may_read=permission(POLICY_READ),
            may_control=permission(POLICY_CONTROL),
            room_id=self.room_of(speaker),
            own_room_only=self._is_confined(speaker),
            scale=SCALE_OF_UNIT[self._hass.config.units.temperature_unit],
        )

    def room_of(self, speaker: Speaker) -> str | None:
        """Return the area of the satellite or device that is spoken to."""
        if speaker.satellite_id and (room := self._reader.area_id(speaker.satellite_id)):
            return room
        device = dr.async_get(self._hass).async_get(speaker.device_id or "")
        return dr.async_get_effective_area_id(self._hass, device) if device else None

    def _is_confined(self, speaker: Speaker) -> bool:
        return any(
            entity_id == speaker.satellite_id
            or (
                speaker.device_id is not None
                and (entry := self._entities.async_get(entity_id)) is not None
                and entry.device_id == speaker.device_id
            )
            for entity_id in self._own_room_only
        )

    def _is_exposed(self, entity_id: str) -> bool:
        return async_should_expose(self._hass, ASSISTANT, entity_id)

    def _read(self, entity_id: str) -> None:
        state = self._hass.states.get(entity_id)
        if state and self._is_exposed(entity_id) and (facts := self._reader.facts(entity_id)):
            self._things[entity_id] = self._thing(state, facts)
            self._unindexed.add(entity_id)
        elif self._things.pop(entity_id, None):
            self._unindexed.add(entity_id)
        # Last, as asking about exposure can itself update the registry.
        self._stale.discard(entity_id)

    def _thing(self, state: State, facts: Facts) -> Thing:
        entry = self._entities.async_get(state.entity_id)
        names = intent.async_get_entity_aliases(self._hass, entry, state=state, allow_empty=False)
        # An unavailable entity loses the attributes that mark it as a group.
        earlier = self._things.get(state.entity_id) if state.state == STATE_UNAVAILABLE else None
        return Thing(
            state.entity_id,
            tuple(filter(None, names)) or (state.name,),
            facts.kind,
            facts.room_id,
            is_group=bool(facts.grouping or (earlier and earlier.is_group)),
            is_diagnostic=bool(entry and entry.entity_category),
            device_class=state.attributes.get(ATTR_DEVICE_CLASS),
        )

    @callback
    def _state_renamed(self, event: Event[EventStateChangedData]) -> None:
        self._stale.add(event.data["entity_id"])

    @callback
    def _entity_updated(self, event: Event[er.EventEntityRegistryUpdatedData]) -> None:
        data = event.data
        self._stale.add(data["entity_id"])
        # A light strip counts as a group once a segment is in another room, so reread it too.
        if data["action"] == "update" and data["changes"].keys() & {"area_id", "device_id"}:
            entry = self._entities.async_get(data["entity_id"])
            if entry and entry.device_id:
                self._mark_device(entry.device_id)

    @callback
    def _device_updated(self, event: Event[dr.EventDeviceRegistryUpdatedData]) -> None:
        device_id = event.data["device_id"]
        children = dr.async_entries_for_parent_device(dr.async_get(self._hass), device_id)
        for each in (device_id, *(child.id for child in children)):
            self._mark_device(each)

    def _mark_device(self, device_id: str) -> None:
        entries = er.async_entries_for_device(self._entities, device_id)
        self._stale.update(entry.entity_id for entry in entries)

    @callback
    def _area_updated(self, event: Event[ar.EventAreaRegistryUpdatedData]) -> None:
        self._places_changed = True
        self._rooms.pop(event.data["area_id"] or "", None)
        self._stale.update(
            thing.id for thing in self._things.values() if thing.room_id == event.data["area_id"]
        )

    @callback
    def _floor_updated(self, _event: Event[fr.EventFloorRegistryUpdatedData]) -> None:
        self._places_changed = True

    @callback
    def _exposure_updated(self) -> None:
        # A registered entity's exposure comes as a registry event. Only the others are unknown.
        self._stale.update(
            set(self._hass.states.async_entity_ids()).difference(self._entities.entities)
        )


def user_may(user: User | None, entity_id: str, key: str) -> bool:
    """Return whether the user exists and has the permission."""
    return user is not None and user.is_active and user.permissions.check_entity(entity_id, key)


def _room(area: ar.AreaEntry) -> Room:
    sensors = filter(None, (area.temperature_entity_id, area.humidity_entity_id))
    return Room(area.id, (area.name, *sorted(area.aliases)), area.floor_id, tuple(sensors))


@callback
def _is_rename(data: EventStateChangedData) -> bool:
    old, new = data["old_state"], data["new_state"]
    if old is None or new is None:
        return True
    return old.attributes is not new.attributes and any(
        old.attributes.get(key) != new.attributes.get(key) for key in _DESCRIBING
    )
