"""Entities that behave like devices behind Home Assistant's real services."""

import asyncio
from collections.abc import Mapping
from dataclasses import replace
from typing import Any, ClassVar, Literal
from uuid import uuid4

from homeassistant.components import (
    binary_sensor,
    climate,
    cover,
    fan,
    light,
    lock,
    media_player,
    sensor,
    switch,
    todo,
    vacuum,
    valve,
    weather,
)
from homeassistant.exceptions import HomeAssistantError
from homeassistant.helpers.entity import Entity


class Furniture(Entity):
    """An entity whose attributes come from its description, and that can be told to misbehave."""

    _attr_should_poll = False
    defaults: ClassVar[Mapping[str, Any]] = {}
    fault: Literal["fail", "hang"] | None = None

    def __init__(self, entity_id: str, name: str, state: str, attributes: dict[str, Any]) -> None:
        self.entity_id = self._attr_unique_id = entity_id
        self._attr_name = name
        self._attr_available = state != "unavailable"
        self._recovered = asyncio.Event()
        self._assign(self.defaults | self.initial(state) | attributes)
        if "supported_features" in attributes and "supported_features" in self.defaults:
            flags = type(self.defaults["supported_features"])
            self._attr_supported_features = flags(attributes["supported_features"])

    def initial(self, state: str) -> dict[str, Any]:
        """Return the attributes that give this state."""
        return {"is_on": None if state == "unknown" else state == "on"}

    def set_available(self, available: bool) -> None:
        self._attr_available = available
        self.async_write_ha_state()

    def recover(self) -> None:
        """Clear the fault, and let calls that hang go through."""
        self.fault = None
        self._recovered.set()
        self._recovered.clear()

    async def change(self, **attributes: Any) -> None:
        """Change attributes as a service call does, faults included."""
        if self.fault == "fail":
            raise HomeAssistantError(f"{self.entity_id} did not respond")
        if self.fault == "hang":
            await self._recovered.wait()
        self._assign(attributes)
        self.async_write_ha_state()

    def _assign(self, attributes: Mapping[str, Any]) -> None:
        for name, value in attributes.items():
            setattr(self, f"_attr_{name}", value)


class Switch(Furniture, switch.SwitchEntity):
    """A switch."""

    async def async_turn_on(self, **_: Any) -> None:
        await self.change(is_on=True)

    async def async_turn_off(self, **_: Any) -> None:
        await self.change(is_on=False)


class Light(Furniture, light.LightEntity):
    """A light, dimmable unless `supported_color_modes` says otherwise."""

    defaults: ClassVar = {
        "brightness": 255,
        "min_color_temp_kelvin": 2000,
        "max_color_temp_kelvin": 6500,
    }
    _MODES: ClassVar = {"color_temp_kelvin": light.ColorMode.COLOR_TEMP} | {
        f"{mode}_color": mode for mode in light.COLOR_MODES_COLOR
    }

    def __init__(self, entity_id: str, name: str, state: str, attributes: dict[str, Any]) -> None:
        super().__init__(entity_id, name, state, attributes)
        names = attributes.get("supported_color_modes", ["brightness"])
        self._attr_supported_color_modes = set(map(light.ColorMode, names))
        current = attributes.get("color_mode")
        self._attr_color_mode = light.ColorMode(current if current in names else names[0])

    async def async_turn_on(self, **settings: Any) -> None:
        modes = [mode for name, mode in self._MODES.items() if name in settings]
        await self.change(is_on=True, color_mode=modes[0] if modes else self.color_mode, **settings)

    async def async_turn_off(self, **_: Any) -> None:
        await self.change(is_on=False)


class Fan(Furniture, fan.FanEntity):
    """A fan with a speed."""

    _Feature = fan.FanEntityFeature
    defaults: ClassVar = {
        "supported_features": _Feature.TURN_ON | _Feature.TURN_OFF | _Feature.SET_SPEED
    }

    def initial(self, state: str) -> dict[str, Any]:
        return {"percentage": 100 if state == "on" else 0}

    async def async_turn_on(self, percentage: int | None = None, *_: Any, **__: Any) -> None:
        await self.change(percentage=percentage or 100)

    async def async_turn_off(self, **_: Any) -> None:
        await self.change(percentage=0)

    async def async_set_percentage(self, percentage: int) -> None:
        await self.change(percentage=percentage)


class Cover(Furniture, cover.CoverEntity):
    """A blind, curtain or door that moves at once."""

    _Feature = cover.CoverEntityFeature
    defaults: ClassVar = {
        "supported_features": _Feature.OPEN | _Feature.CLOSE | _Feature.STOP | _Feature.SET_POSITION
    }

    def initial(self, state: str) -> dict[str, Any]:
        return {"current_position": 100 if state == "open" else 0}

    @property
    def current_cover_position(self) -> int:
        return self._attr_current_position

    @property
    def is_closed(self) -> bool:
        return self.current_cover_position == 0

    async def async_open_cover(self, **_: Any) -> None:
        await self.change(current_position=100)

    async def async_close_cover(self, **_: Any) -> None:
        await self.change(current_position=0)

    async def async_stop_cover(self, **_: Any) -> None:
        await self.change()

    async def async_set_cover_position(self, position: int, **_: Any) -> None:
        await self.change(current_position=position)


class Climate(Furniture, climate.ClimateEntity):
    """An air conditioner with one set point, or a range."""

    _Feature = climate.ClimateEntityFeature
    # Later versions take native values and convert them.
    _PREFIX = "native_" if hasattr(climate.ClimateEntity, "native_target_temperature") else ""
    _NAMES: ClassVar = {
        "temperature": f"{_PREFIX}target_temperature",
        "target_temperature_low": f"{_PREFIX}target_temperature_low",
        "target_temperature_high": f"{_PREFIX}target_temperature_high",
        "current_temperature": f"{_PREFIX}current_temperature",
        "temperature_unit": f"{_PREFIX}temperature_unit",
    }
    defaults: ClassVar = {
        "supported_features": _Feature.TURN_ON | _Feature.TURN_OFF | _Feature.TARGET_TEMPERATURE,
        "hvac_modes": list(map(climate.HVACMode, ("off", "heat", "cool", "auto", "dry"))),
        "temperature_unit": "°C",
        "current_temperature": 20,
        "temperature": 21,
    }

    def initial(self, state: str) -> dict[str, Any]:
        return {"hvac_mode": state if state in climate.HVACMode else None}

    def _assign(self, attributes: Mapping[str, Any]) -> None:
        super()._assign({self._NAMES.get(name, name): value for name, value in attributes.items()})

    async def async_set_hvac_mode(self, hvac_mode: climate.HVACMode) -> None:
        await self.change(hvac_mode=hvac_mode)

    async def async_set_temperature(self, **settings: Any) -> None:
        del settings["entity_id"]
        await self.change(
            **{name.replace("_temp_", "_temperature_"): value for name, value in settings.items()}
        )


class MediaPlayer(Furniture, media_player.MediaPlayerEntity):
    """A television or speaker."""

    _Feature = media_player.MediaPlayerEntityFeature
    _State = media_player.MediaPlayerState
    defaults: ClassVar = {
        "supported_features": (_Feature.TURN_ON | _Feature.TURN_OFF)
        | (_Feature.PLAY | _Feature.PAUSE | _Feature.STOP)
        | (_Feature.NEXT_TRACK | _Feature.PREVIOUS_TRACK)
        | (_Feature.VOLUME_SET | _Feature.VOLUME_STEP | _Feature.VOLUME_MUTE),
        "volume_level": 0.5,
        "media_track": 1,
    }

    def initial(self, state: str) -> dict[str, Any]:
        return {"state": self._State(state) if state in self._State else None}

    async def async_turn_on(self) -> None:
        await self.change(state=self._State.ON)

    async def async_turn_off(self) -> None:
        await self.change(state=self._State.OFF)

    async def async_media_play(self) -> None:
        await self.change(state=self._State.PLAYING)

    async def async_media_pause(self) -> None:
        await self.change(state=self._State.PAUSED)

    async def async_media_stop(self) -> None:
        await self.change(state=self._State.IDLE)

    async def async_media_next_track(self) -> None:
        await self.change(media_track=self.media_track + 1)

    async def async_media_previous_track(self) -> None:
        await self.change(media_track=self.media_track - 1)

    async def async_set_volume_level(self, volume: float) -> None:
        await self.change(volume_level=volume)

    async def async_mute_volume(self, mute: bool) -> None:
        await self.change(is_volume_muted=mute)


class Vacuum(Furniture, vacuum.StateVacuumEntity):
    """A robot vacuum."""

    _Feature = vacuum.VacuumEntityFeature
    _Activity = vacuum.VacuumActivity
    defaults: ClassVar = {
        "supported_features": _Feature.STATE
        | (_Feature.START | _Feature.PAUSE | _Feature.STOP | _Feature.RETURN_HOME)
    }

    def initial(self, state: str) -> dict[str, Any]:
        return {"activity": self._Activity(state) if state in self._Activity else None}

    async def async_start(self) -> None:
        await self.change(activity=self._Activity.CLEANING)

    async def async_pause(self) -> None:
        await self.change(activity=self._Activity.PAUSED)

    async def async_stop(self, **_: Any) -> None:
        await self.change(activity=self._Activity.IDLE)

    async def async_return_to_base(self, **_: Any) -> None:
        await self.change(activity=self._Activity.RETURNING)


class Lock(Furniture, lock.LockEntity):
    """A lock."""

    def initial(self, state: str) -> dict[str, Any]:
        return {"is_locked": state == "locked"}

    async def async_lock(self, **_: Any) -> None:
        await self.change(is_locked=True)

    async def async_unlock(self, **_: Any) -> None:
        await self.change(is_locked=False)


class Valve(Furniture, valve.ValveEntity):
    """A valve."""

    defaults: ClassVar = {
        "supported_features": valve.ValveEntityFeature.OPEN | valve.ValveEntityFeature.CLOSE,
        "reports_position": False,
    }

    def initial(self, state: str) -> dict[str, Any]:
        return {"is_closed": state == "closed"}

    async def async_open_valve(self) -> None:
        await self.change(is_closed=False)

    async def async_close_valve(self) -> None:
        await self.change(is_closed=True)


class Sensor(Furniture, sensor.SensorEntity):
    """A sensor."""

    def __init__(self, entity_id: str, name: str, state: str, attributes: dict[str, Any]) -> None:
        attributes = dict(attributes)
        unit = attributes.pop("unit_of_measurement", None)
        if unit is None and "device_class" in attributes:
            # A sensor must give a unit for its class, and a description need not.
            attributes["extra_state_attributes"] = {"device_class": attributes.pop("device_class")}
        super().__init__(entity_id, name, state, attributes | {"native_unit_of_measurement": unit})

    def initial(self, state: str) -> dict[str, Any]:
        return {"native_value": None if state in {"unknown", "unavailable"} else state}


class BinarySensor(Furniture, binary_sensor.BinarySensorEntity):
    """A binary sensor."""


class Weather(Furniture, weather.WeatherEntity):
    """The weather now."""

    defaults: ClassVar = {"native_temperature_unit": "°C", "temperature": 18}

    def initial(self, state: str) -> dict[str, Any]:
        return {"condition": None if state == "unknown" else state}

    @property
    def native_temperature(self) -> float:
        return self._attr_temperature


class TodoList(Furniture, todo.TodoListEntity):
    """A list that can be added to."""

    defaults: ClassVar = {"supported_features": todo.TodoListEntityFeature.CREATE_TODO_ITEM}

    def initial(self, state: str) -> dict[str, Any]:
        return {"todo_items": []}

    async def async_create_todo_item(self, item: todo.TodoItem) -> None:
        await self.change(todo_items=[*self.todo_items, replace(item, uid=uuid4().hex)])


FURNITURE: dict[str, type[Furniture]] = {
    "binary_sensor": BinarySensor,
    "climate": Climate,
    "cover": Cover,
    "fan": Fan,
    "light": Light,
    "lock": Lock,
    "media_player": MediaPlayer,
    "sensor": Sensor,
    "switch": Switch,
    "todo": TodoList,
    "vacuum": Vacuum,
    "valve": Valve,
    "weather": Weather,
}
