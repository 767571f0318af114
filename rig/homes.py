"""Invented homes for `furnish`. The two small ones have the same entity ids."""

from typing import Any

_COLOUR = {"supported_color_modes": ["color_temp", "hs"], "color_temp_kelvin": 3000}
_WHITE = {"supported_color_modes": ["color_temp"], "color_temp_kelvin": 3000}
_PLAIN = {"supported_color_modes": ["onoff"]}
_CELSIUS = {"device_class": "temperature", "unit_of_measurement": "°C"}
_MOVIE = {"light.living_room": "off", "light.floor_lamp": {"state": "on", "brightness": 50}}
_GOOD_NIGHT = [{"action": "light.turn_off", "target": {"entity_id": "light.bedroom"}}]

_FLOORS = {"Downstairs": "1階", "Upstairs": "2階"}

# English name: Japanese name, floor, English aliases, Japanese aliases.
_AREAS = {
    "Kitchen": ("キッチン", "Downstairs", [], ["台所"]),
    "Living Room": ("リビング", "Downstairs", ["Lounge"], ["居間"]),
    "Hall": ("廊下", "Downstairs", ["Hallway"], []),
    "Garage": ("ガレージ", "Downstairs", [], []),
    "Bedroom": ("寝室", "Upstairs", [], []),
    "Study": ("書斎", "Upstairs", ["Office"], []),
}

# Entity id, English name, Japanese name, area, state, attributes.
_ENTITIES = (
    ("light.kitchen", "Kitchen Light", "キッチンの照明", "Kitchen", "on", {}),
    ("light.living_room", "Living Room Light", "リビングの照明", "Living Room", "on", _COLOUR),
    ("light.floor_lamp", "Floor Lamp", "フロアランプ", "Living Room", "off", _COLOUR),
    ("light.hall", "Hall Light", "廊下の照明", "Hall", "on", _PLAIN),
    ("light.bedroom", "Bedroom Light", "寝室の照明", "Bedroom", "off", _WHITE),
    ("light.desk_lamp", "Desk Lamp", "デスクライト", "Study", "off", {}),
    ("light.aquarium", "Aquarium Light", "水槽ライト", "Study", "on", _PLAIN),
    ("switch.coffee_maker", "Coffee Maker", "コーヒーメーカー", "Kitchen", "off", {}),
    ("fan.bedroom", "Bedroom Fan", "扇風機", "Bedroom", "off", {}),
    ("cover.curtains", "Curtains", "カーテン", "Living Room", "open", {"device_class": "curtain"}),
    ("cover.garage", "Garage Door", "シャッター", "Garage", "closed", {"device_class": "garage"}),
    ("climate.living_room", "Air Conditioner", "エアコン", "Living Room", "off", {}),
    ("media_player.tv", "TV", "テレビ", "Living Room", "playing", {"device_class": "tv"}),
    ("vacuum.robot", "Robot Vacuum", "掃除機", "Hall", "docked", {}),
    ("lock.front_door", "Front Door", "玄関の鍵", "Hall", "locked", {}),
    ("valve.water", "Water Valve", "元栓", "Garage", "open", {}),
    ("sensor.bedroom_temperature", "Bedroom Temperature", "寝室の温度", "Bedroom", "19", _CELSIUS),
    ("binary_sensor.window", "Study Window", "書斎の窓", "Study", "on", {"device_class": "window"}),
    ("weather.home", "Forecast", "天気予報", None, "sunny", {}),
    ("todo.shopping_list", "Shopping List", "買い物リスト", None, "0", {}),
    ("scene.movie", "Movie Time", "映画モード", "Living Room", "unknown", {}),
    ("script.good_night", "Good Night", "おやすみ", None, "off", {}),
)
_EXTRAS = {
    "light.aquarium": {"exposed": False},
    "scene.movie": {"entities": _MOVIE},
    "script.good_night": {"sequence": _GOOD_NIGHT},
}


def small_home(language: str = "en") -> dict[str, Any]:
    """Return six rooms with a device of each kind, named in English or Japanese."""

    def pick[T](english: T, japanese: T) -> T:
        return japanese if language == "ja" else english

    return {
        "floors": [{"name": pick(*names)} for names in _FLOORS.items()],
        "areas": [
            {
                "name": pick(name, japanese),
                "floor": pick(floor, _FLOORS[floor]),
                "aliases": list(pick(*aliases)),
            }
            for name, (japanese, floor, *aliases) in _AREAS.items()
        ],
        "entities": [
            {
                "entity_id": entity_id,
                "name": pick(name, japanese),
                "area": area and pick(area, _AREAS[area][0]),
                "state": state,
                "attributes": dict(attributes),
                **_EXTRAS.get(entity_id, {}),
            }
            for entity_id, name, japanese, area, state, attributes in _ENTITIES
        ],
    }


def large_home(rooms: int = 200, lights_per_room: int = 10) -> dict[str, Any]:
    """Return numbered rooms, twenty to a floor, whose lights are all on."""
    floors = {room: f"Floor {(room - 1) // 20 + 1}" for room in range(1, rooms + 1)}
    return {
        "floors": [{"name": name} for name in dict.fromkeys(floors.values())],
        "areas": [{"name": f"Room {room}", "floor": floor} for room, floor in floors.items()],
        "entities": [
            {
                "entity_id": f"light.room_{room}_lamp_{lamp}",
                "name": f"Room {room} Lamp {lamp}",
                "area": f"Room {room}",
                "state": "on",
            }
            for room in floors
            for lamp in range(1, lights_per_room + 1)
        ],
    }
