"""A home that is named as real ones are, in English or Japanese, with the same entity ids."""

_FLOORS = {"Ground Floor": "1階", "Upstairs": "2階", "Basement": "地下"}
# English name: Japanese name, floor, English aliases, Japanese aliases.
_AREAS = {
    "Kitchen": ("キッチン", "Ground Floor", [], []),
    "Living Room": ("リビング", "Ground Floor", ["Snug"], ["居間"]),
    "Ken's Room": ("ケンの部屋", "Upstairs", [], []),
    "Bedroom 2": ("寝室2", "Upstairs", [], []),
    "Landing": ("廊下", "Upstairs", [], []),
    "Workshop": ("作業場", "Basement", [], []),
    "Outside": ("屋外", None, [], []),
}
_HEATS = {"hvac_modes": ["off", "heat"]}


def _of(device_class, **attributes):
    return {"device_class": device_class, **attributes}


# Entity id, English name and aliases, Japanese name and aliases, area, state, attributes.
_ENTITIES = (
    ("light.kitchen", "Kitchen Light", "キッチンの照明", "Kitchen", "on", {}),
    ("light.spots", "Kitchen Spots", "スポットライト", "Kitchen", "on", {"brightness": 102}),
    ("light.island", "Island Pendant", "ペンダント", "Kitchen", "off", {}),
    ("light.ceiling", "Ceiling Light", "天井の照明", "Living Room", "on", {"brightness": 102}),
    ("light.go", "Hue Go", "Hue Go", "Living Room", "off", {}),
    ("light.fairy", "Fairy Lights", "電飾", "Living Room", "unavailable", {}),
    ("light.ken", "Ken's Lamp", "ケンのランプ", "Ken's Room", "on", {}),
    ("light.ken_ceiling", "Ceiling Light", "天井の照明", "Ken's Room", "off", {}),
    ("light.lamp_1", "Lamp 1", "ランプ1", "Bedroom 2", "on", {}),
    ("light.lamp_2", "Lamp 2", "ランプ2", "Bedroom 2", "on", {}),
    ("light.landing", "Landing", "廊下", "Landing", "on", {}),
    ("light.bench", "Bench LEDs", "作業灯", "Workshop", "off", {"assumed_state": True}),
    ("light.tube", "Workshop Tube", "蛍光管", "Workshop", "unknown", {}),
    ("light.vice", "Vice Lamp", "手元ランプ", "Workshop", "off", {}),
    *((f"light.path_{n}", f"Path Light {n}", f"足元灯{n}", "Outside", "on", {}) for n in "1234"),
    ("switch.freezer", "Freezer", "冷凍庫", "Workshop", "on", {}),
    ("switch.kettle", "Kettle", "ケトル", "Kitchen", "on", {}),
    ("switch.charger", "iPad Charger", "iPad充電器", "Ken's Room", "on", {}),
    *((f"switch.plug_{n}", f"Plug {n}", f"プラグ{n}", "Workshop", "on", {}) for n in "123"),
    ("fan.extractor", "Extractor Fan", "換気扇", "Kitchen", "on", {}),
    ("cover.curtains", "Curtains", "カーテン", "Living Room", "closed", _of("curtain")),
    ("cover.kitchen", "Kitchen Blind", "キッチンのブラインド", "Kitchen", "open", _of("blind")),
    ("cover.ken", "Ken's Blinds", "ケンのブラインド", "Ken's Room", "open", _of("blind")),
    ("cover.left", "Left Curtain", "左カーテン", "Bedroom 2", "open", _of("curtain")),
    ("cover.right", "Right Curtain", "右カーテン", "Bedroom 2", "open", _of("curtain")),
    ("climate.living", "Air Conditioner", "リビングのエアコン", "Living Room", "cool", {}),
    ("climate.ken", "Daikin", "ケンのエアコン", "Ken's Room", "heat", {}),
    ("climate.bedroom", "Bedroom AC", "寝室のエアコン", "Bedroom 2", "off", {}),
    ("climate.workshop", "Workshop AC", "作業場のエアコン", "Workshop", "dry", {}),
    ("climate.floor", "Underfloor Heating", "床暖房", "Kitchen", "heat", _HEATS),
    ("climate.towel", "Towel Rail", "タオルウォーマー", "Landing", "off", _HEATS),
    ("media_player.tv", "QX55-B7|Telly", "QX55-B7|テレビ", "Living Room", "playing", _of("tv")),
    ("media_player.sonos", "Sonos", "Sonos", "Kitchen", "paused", _of("speaker")),
    ("vacuum.robot", "Robot Vacuum", "掃除機", "Landing", "docked", {}),
    ("lock.front", "Front Door", "玄関の鍵", None, "locked", {}),
    ("lock.back", "Back Door", "勝手口の鍵", "Kitchen", "locked", {}),
    ("binary_sensor.window", "Kitchen Window", "キッチンの窓", "Kitchen", "off", _of("window")),
    ("binary_sensor.french", "French Windows", "掃き出し窓", "Living Room", "off", _of("window")),
    ("binary_sensor.motion", "Landing Motion", "人感センサー", "Landing", "on", _of("motion")),
    ("binary_sensor.leak", "Leak Sensor", "漏水センサー", "Kitchen", "off", _of("moisture")),
    ("binary_sensor.smoke", "Smoke Alarm", "火災報知器", "Landing", "off", _of("smoke")),
    ("sensor.power", "Power Meter", "電力計", None, "412.26", {"unit_of_measurement": "W"}),
    ("sensor.washer", "Washing Machine", "洗濯機", "Workshop", "unknown", {}),
    ("person.ken", "Ken", "ケン", None, "School", {}),
    ("person.james", "James", "ジェームズ", None, "home", {}),
    ("person.mum", "Mum", "ママ", None, "not_home", {}),
    ("alarm_control_panel.house", "Guardian", "ガーディアン", None, "armed_away", {}),
    ("input_datetime.bins", "Bin Collection", "ごみ収集", None, "2030-03-05T07:30:00+00:00", {}),
    ("weather.home", "Forecast", "天気予報", None, "partlycloudy", {}),
    ("todo.shopping", "Groceries", "買い物リスト", None, "0", {}),
    ("scene.movie", "Movie Time", "映画モード", "Living Room", "unknown", {}),
)


def messy_home(language):
    def pick(english, japanese):
        return japanese if language == "ja" else english

    def entity(entity_id, english, japanese, area, state, attributes):
        name, *aliases = pick(english, japanese).split("|")
        return {
            "entity_id": entity_id,
            "name": name,
            "aliases": aliases,
            "area": area and pick(area, _AREAS[area][0]),
            "state": state,
            "attributes": dict(attributes),
            "entities": {"light.go": "on"},
        }

    return {
        "floors": [{"name": pick(*names)} for names in _FLOORS.items()],
        "areas": [
            {
                "name": pick(name, japanese),
                "floor": floor and pick(floor, _FLOORS[floor]),
                "aliases": pick(*aliases),
            }
            for name, (japanese, floor, *aliases) in _AREAS.items()
        ],
        "entities": [entity(*each) for each in _ENTITIES],
    }
