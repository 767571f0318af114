"""Read from Home Assistant what an entity is, and what a call to it reaches."""

from collections.abc import Collection

from homeassistant.const import ATTR_DEVICE_CLASS, ATTR_ENTITY_ID, ATTR_GROUP_ENTITIES
from homeassistant.core import HomeAssistant, State, split_entity_id
from homeassistant.helpers import area_registry as ar, device_registry as dr, entity_registry as er

from ..actions import KINDS, kind_of
from ..consent.candidate import Kind
from ..consent.policy import MAY_WORK_DOORS, Facts, Grouping
from .names import is_like_door, opening_kind

# How Hue, deCONZ, Homematic IP and Music Assistant mark a group whose members they keep to
# themselves. Zigbee2MQTT and Google Cast say it in the device's model.
_GROUP_MARKS = {
    "is_hue_group": True,
    "is_deconz_group": True,
    "is_group": True,
    "mass_player_type": "group",
}
GROUP_ATTRIBUTES = (ATTR_ENTITY_ID, ATTR_GROUP_ENTITIES, *_GROUP_MARKS)

# These open and close, and their class does not say whether as a door or as a window.
_OPENINGS = (("binary_sensor", "opening"), ("cover", None))


class FactReader:
    """Reads the registries and states as they are now. It keeps nothing."""

    def __init__(self, hass: HomeAssistant) -> None:
        """Read this instance."""
        self._hass = hass
        self._entities = er.async_get(hass)
        self._devices = dr.async_get(hass)

    def facts(self, entity_id: str) -> Facts | None:
        """Return what the policy needs to know, or None if there is no such entity."""
        if (state := self._hass.states.get(entity_id)) is None:
            return None
        entry = self._entities.async_get(entity_id)
        kind, room_id = self._kind(state, entry), self.area_id(entity_id)
        members, grouping = self._members(state, entry, kind)
        is_door = kind in MAY_WORK_DOORS and is_like_door(
            self._names(state, entry), kind, self._room_of_shutter(state, room_id)
        )
        return Facts(kind, room_id, members, grouping, is_door)

    def area_id(self, entity_id: str) -> str | None:
        """Return the entity's area, or else its device's."""
        entry = self._entities.async_get(entity_id)
        return er.async_get_effective_area_id(self._hass, entry) if entry else None

    def peers(self, entity_id: str) -> Collection[str]:
        """Return all that could be in a group that lists no members."""
        domain, entry = split_entity_id(entity_id)[0], self._entities.async_get(entity_id)
        if entry and entry.config_entry_id:
            entries = er.async_entries_for_config_entry(self._entities, entry.config_entry_id)
            if peers := [e.entity_id for e in entries if e.domain == domain and e is not entry]:
                return peers
        return self._hass.states.async_entity_ids(domain)

    def _kind(self, state: State, entry: er.RegistryEntry | None) -> Kind:
        device_class = state.attributes.get(ATTR_DEVICE_CLASS)
        if (state.domain, device_class) in _OPENINGS:
            return opening_kind(self._names(state, entry), is_cover=state.domain == "cover")
        return kind_of(state.domain, device_class)

    def _names(self, state: State, entry: er.RegistryEntry | None) -> list[str]:
        if entry is None:
            return [state.name]
        names = [state.name, *er.async_get_entity_aliases(self._hass, entry)]
        if not (entry.name or entry.original_name) and (device := self._device(entry)):
            names.append(device.name_by_user or device.name or "")
        return names

    def _device(self, entry: er.RegistryEntry | None) -> dr.BaseDeviceEntry | None:
        return self._devices.async_get(entry.device_id) if entry and entry.device_id else None

    def _room_of_shutter(self, state: State, room_id: str | None) -> str | None:
        if room_id is None or state.attributes.get(ATTR_DEVICE_CLASS) != "shutter":
            return None
        area = ar.async_get(self._hass).async_get_area(room_id)
        return area.name if area else None

    def _members(
        self, state: State, entry: er.RegistryEntry | None, kind: Kind
    ) -> tuple[tuple[str, ...] | None, Grouping | None]:
        attributes = state.attributes
        listed = attributes.get(ATTR_ENTITY_ID) or attributes.get(ATTR_GROUP_ENTITIES) or ()
        members = (listed,) if isinstance(listed, str) else tuple(listed)
        if kind is Kind.SCENE:
            return members or None, None
        if not KINDS[kind].can_be_group:
            return members, None
        if entry and (shown_as := entry.options.get("switch_as_x")):
            source = er.async_resolve_entity_id(self._entities, shown_as[ATTR_ENTITY_ID]) or ""
            facts = self.facts(source)
            return (source,), Grouping.LISTED if facts and facts.grouping else None
        if members and entry and all(self._is_part(each, entry) for each in members):
            # The segments of one strip, of which some may be disabled.
            return tuple(filter(self._hass.states.get, members)), None
        if members or (entry and entry.platform == "group"):
            return members, Grouping.LISTED
        return (), Grouping.UNLISTED if self._is_marked_as_group(state, entry) else None

    def _is_part(self, entity_id: str, whole: er.RegistryEntry) -> bool:
        part = self._entities.async_get(entity_id)
        return (
            part is not None
            and whole.device_id is not None
            and part.device_id == whole.device_id
            and part.area_id in (None, whole.area_id)
        )

    def _is_marked_as_group(self, state: State, entry: er.RegistryEntry | None) -> bool:
        attributes, device = state.attributes, self._device(entry)
        model = device.model if isinstance(device, dr.DeviceEntry) else None
        may_be_marked = not _GROUP_MARKS.keys().isdisjoint(attributes.keys())
        return (
            ATTR_GROUP_ENTITIES in attributes
            or (
                may_be_marked and any(attributes.get(key) == on for key, on in _GROUP_MARKS.items())
            )
            or (model or "").lower().endswith("group")
        )
