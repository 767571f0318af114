"""A home of any size whose names are as long and as mixed as those that integrations make."""

from dataclasses import dataclass
from itertools import product
import random
from typing import Any

_PER_ROOM = 40


@dataclass(frozen=True)
class _Words:
    """What names are made of, each a list with commas."""

    buildings: str
    rooms: str
    spots: str
    nouns: dict[str, str]
    space: str


_BRANDS = ("Hue", "IKEA TRÅDFRI", "Shelly Plus", "Aqara", "SwitchBot", "Sonoff", "Tapo", "Eve")
_WORDS = {
    "en": _Words(
        "Main House,Annex,Coach House,Barn,East Wing,West Wing,Lodge,Boathouse,Mill,Stables",
        "Kitchen,Pantry,Living Room,Dining Room,Master Bedroom,Guest Room,Nursery,Study,Library,"
        "Bathroom,Utility Room,Hallway,Landing,Loft,Cellar,Workshop,Conservatory,Zoë's Room",
        "Ceiling,Bedside,Reading,Corner,Window,Mirror,Under Cabinet,Bookshelf,Fireplace,Island,"
        "Wardrobe,Piano,Alcove,Sideboard,North Wall,South Wall,Doorway,Desk,Sofa,Skylight",
        {
            "light": "Light,Lamp,Spotlight,Pendant,LED Strip,Sconce,Chandelier,Downlight",
            "switch": "Plug,Socket,Heater,Charger,Humidifier,Child Lock",
            "sensor": "Temperature,Humidity,Illuminance,Power Consumption,Battery Level",
            "fan": "Fan,Air Purifier,Extractor",
        },
        " ",
    ),
    "ja": _Words(
        "母屋,離れ,本館,別館,東棟,西棟,新館,アトリエ棟,ゲストハウス,はなれ",
        "キッチン,台所,リビング,ダイニング,主寝室,客間,子供部屋,書斎,和室,"
        "浴室,洗面所,廊下,玄関ホール,ロフト,納戸,作業場,サンルーム,さくらの部屋",
        "天井,枕元,読書用,隅,窓際,鏡台,棚下,本棚,暖炉,カウンター,"
        "クローゼット,ピアノ,床の間,食器棚,北側,南側,入口,デスク,ソファ横,天窓",
        {
            "light": "照明,ランプ,スポットライト,ペンダントライト,間接照明,電気,ダウンライト",
            "switch": "プラグ,コンセント,ヒーター,充電器,加湿器,こたつ",
            "sensor": "温度,湿度,照度,消費電力,電池残量",
            "fan": "扇風機,空気清浄機,換気扇",
        },
        "",
    ),
}


def varied_home(size: int, language: str) -> dict[str, Any]:
    """Return a home for `furnish`. Half of it is lights, and a third has an alias."""
    words, chance = _WORDS[language], random.Random(0)
    buildings, spots = words.buildings.split(","), words.spots.split(",")
    places = list(product(range(1, 100), buildings, words.rooms.split(",")))
    areas = [
        {"name": words.space.join((building, room, str(number))), "floor": building}
        for number, building, room in places[: max(1, size // _PER_ROOM)]
    ]
    entities = []
    for number in range(size):
        [domain] = chance.choices(list(words.nouns), (10, 4, 5, 1))
        area = chance.choice(areas)["name"]
        thing = words.space.join(map(chance.choice, (spots, words.nouns[domain].split(","))))
        factory_name = f"{chance.choice(_BRANDS)} {thing} {chance.randbytes(3).hex()}"
        entities.append(
            {
                "entity_id": f"{domain}.device_{number}",
                "name": chance.choice((words.space.join((area, thing)), factory_name)),
                "aliases": [thing] if number % 3 == 0 else [],
                "area": area,
                "state": "21" if domain == "sensor" else "on",
            }
        )
    return {"floors": [{"name": name} for name in buildings], "areas": areas, "entities": entities}
