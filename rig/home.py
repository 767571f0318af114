"""Furnish Home Assistant from a description of a home.

A description has `floors` (name, aliases), `areas` (name, floor, aliases) and `entities`
(entity_id, name, state, area, aliases, exposed, attributes). A light with `members` is a group,
a scene has `entities` and a script has a `sequence`.
"""

from collections import defaultdict
from collections.abc import Mapping
import json
from pathlib import Path
from types import MappingProxyType
from typing import Any
from uuid import uuid4

from homeassistant.components.homeassistant import scene
from homeassistant.components.homeassistant.exposed_entities import async_expose_entity
from homeassistant.config_entries import SOURCE_IGNORE, ConfigEntry
from homeassistant.core import HomeAssistant, split_entity_id
from homeassistant.helpers import (
    area_registry as ar,
    device_registry as dr,
    entity_registry as er,
    floor_registry as fr,
)
from homeassistant.helpers.entity_component import DATA_INSTANCES

from .entities import FURNITURE, Furniture
from .instance import set_up

type Description = Mapping[str, Any]

# Any core integration will do to own bare devices: an ignored entry is never set up.
_DEVICE_OWNER = "demo"


async def furnish(hass: HomeAssistant, home: Description) -> dict[str, Furniture]:
    """Add a home, or more of one, and return its devices by entity id. Repeat after a restart."""
    _add_places(hass, home)
    by_domain: defaultdict[str, list[Description]] = defaultdict(list)
    for described in home.get("entities", ()):
        entity = {**described, "entity_id": described["entity_id"].lower()}
        _register(hass, entity)
        by_domain[split_entity_id(entity["entity_id"])[0]].append(entity)

    furniture: dict[str, Furniture] = {}
    for domain, entities in by_domain.items():
        if domain in FURNITURE:
            furniture |= await _add_devices(hass, domain, entities)
        elif domain == "scene":
            await _add_scenes(hass, entities)
        elif domain == "script":
            await _add_scripts(hass, entities)
        else:
            for entity in entities:
                attributes = {"friendly_name": _name(entity), **entity.get("attributes", {})}
                hass.states.async_set(entity["entity_id"], _state(entity), attributes)
    await hass.async_block_till_done()
    return furniture


def area_id(hass: HomeAssistant, name: str) -> str:
    """Return the id of an area, made if it is new."""
    return ar.async_get(hass).async_get_or_create(name).id


async def add_device(hass: HomeAssistant, area: str | None = None, name: str = "Panel") -> str:
    """Add a device with no entities, and return its id."""
    entry = ConfigEntry(
        data={},
        discovery_keys=MappingProxyType({}),
        domain=_DEVICE_OWNER,
        minor_version=1,
        options={},
        source=SOURCE_IGNORE,
        subentries_data=None,
        title=name,
        unique_id=uuid4().hex,
        version=1,
    )
    await hass.config_entries.async_add(entry)
    devices = dr.async_get(hass)
    device = devices.async_get_or_create(
        config_entry_id=entry.entry_id, identifiers={(_DEVICE_OWNER, entry.entry_id)}, name=name
    )
    devices.async_update_device(device.id, area_id=area and area_id(hass, area))
    return device.id


def _name(entity: Description) -> str:
    return entity.get("name") or split_entity_id(entity["entity_id"])[1].replace("_", " ")


def _state(entity: Description) -> str:
    return str(entity.get("state", "off"))


def _add_places(hass: HomeAssistant, home: Description) -> None:
    floors, areas = fr.async_get(hass), ar.async_get(hass)
    for floor in home.get("floors", ()):
        if not floors.async_get_floor_by_name(floor["name"]):
            floors.async_create(floor["name"], aliases=set(floor.get("aliases", ())))
    for area in home.get("areas", ()):
        floor = floors.async_get_floor_by_name(area.get("floor") or "")
        if not areas.async_get_area_by_name(area["name"]):
            areas.async_create(
                area["name"],
                aliases=set(area.get("aliases", ())),
                floor_id=floor and floor.floor_id,
            )


def _register(hass: HomeAssistant, entity: Description) -> None:
    """Register an entity before it exists, which fixes its id. What is registered is kept."""
    registry, entity_id = er.async_get(hass), entity["entity_id"]
    if registry.async_is_registered(entity_id):
        return
    domain, object_id = split_entity_id(entity_id)
    platform = "group" if "members" in entity else {"scene": "homeassistant"}.get(domain, domain)
    entry = registry.async_get_or_create(
        domain,
        platform,
        object_id if domain == "script" else entity_id,
        suggested_object_id=object_id,
        original_name=_name(entity),
    )
    registry.async_update_entity(
        entity_id,
        area_id=area_id(hass, entity["area"]) if entity.get("area") else None,
        aliases=[*entry.aliases, *entity.get("aliases", ())],
    )
    async_expose_entity(hass, "conversation", entity_id, entity.get("exposed", True))


async def _add_devices(
    hass: HomeAssistant, domain: str, entities: list[Description]
) -> dict[str, Furniture]:
    await set_up(hass, [domain])
    component = hass.data[DATA_INSTANCES][domain]
    furniture = {
        entity["entity_id"]: FURNITURE[domain](
            entity["entity_id"], _name(entity), _state(entity), entity.get("attributes") or {}
        )
        for entity in entities
        if "members" not in entity
    }
    await component.async_add_entities(list(furniture.values()))
    for group in (entity for entity in entities if "members" in entity):
        await component.async_setup_platform(
            "group",
            {"unique_id": group["entity_id"], "name": _name(group), "entities": group["members"]},
        )
    return furniture


async def _add_scenes(hass: HomeAssistant, entities: list[Description]) -> None:
    await set_up(hass, ["scene"])
    await hass.async_block_till_done()
    scenes = [
        {"id": entity["entity_id"], "name": _name(entity), "entities": entity.get("entities", {})}
        for entity in entities
    ]
    await hass.data[DATA_INSTANCES]["scene"].async_setup_platform(
        "homeassistant", scene.PLATFORM_SCHEMA({"platform": "homeassistant", "states": scenes})
    )


async def _add_scripts(hass: HomeAssistant, entities: list[Description]) -> None:
    scripts = {
        split_entity_id(entity["entity_id"])[1]: {
            "alias": _name(entity),
            "sequence": entity.get("sequence", []),
        }
        for entity in entities
    }

    def extend_configuration() -> None:
        path = Path(hass.config.path("configuration.yaml"))
        known = json.loads(path.read_text())["script"] if path.exists() else {}
        path.write_text(json.dumps({"script": known | scripts}))

    await hass.async_add_executor_job(extend_configuration)
    await set_up(hass, ["script"])
    await hass.services.async_call("script", "reload", blocking=True)
