"""Two small homes, and a one-line form of a Reading for the tables to compare."""

import pytest

from custom_components.second_thought.consent.candidate import Kind
from custom_components.second_thought.home.catalogue import Catalogue, Floor, Room, Thing
from custom_components.second_thought.languages import load_languages
from custom_components.second_thought.planners.sentences import SentencePlanner

ROOMS = {
    "en": {
        "Ground Floor": ["Kitchen", "Hall", "Living Room"],
        "Upstairs": ["Study", "Bedroom"],
    },
    "ja": {"1階": ["キッチン", "廊下", "リビング"], "2階": ["書斎", "寝室"]},
}
THINGS = {
    "en": [
        ("Kitchen Light", "light", "Kitchen"),
        ("Kitchen Ceiling Light", "light", "Kitchen"),
        ("Desk Lamp", "light", "Study"),
        ("Floor Lamp", "light", "Study"),
        ("Bookshelf", "light", "Study"),
        ("Hall Lamp", "light", "Hall"),
        ("Light 2", "light", "Bedroom"),
        ("Light", "other", None),
        ("Ceiling Fan", "fan", "Bedroom"),
        ("Bedroom Blinds", "cover", "Bedroom"),
        ("Thermostat", "climate", "Hall"),
        ("Living Room TV", "media_player", "Living Room"),
        ("Robo", "vacuum", "Hall"),
        ("Movie Night", "scene", None),
        ("Front Door", "lock", "Hall"),
        ("Shopping List", "list", None),
        ("Bedroom Temperature", "temperature", "Bedroom"),
        ("Coffee Maker", "switch", "Kitchen"),
    ],
    "ja": [
        ("デスクランプ", "light", "書斎"),
        ("フロアランプ", "light", "リビング"),
        ("ライト2", "light", "寝室"),
        ("エアコン", "climate", "リビング"),
        ("テレビ", "media_player", "リビング"),
        ("扇風機", "fan", "寝室"),
        ("寝室のカーテン", "cover", "寝室"),
        ("玄関の鍵", "lock", None),
        ("買い物リスト", "list", None),
        ("映画モード", "scene", None),
        ("ルンバ", "vacuum", "リビング"),
    ],
}


@pytest.fixture(scope="session")
def planners():
    return {code: SentencePlanner(language) for code, language in load_languages().items()}


@pytest.fixture(scope="session")
def catalogues():
    return {
        code: Catalogue(
            [Thing(name, (name,), Kind(kind), room) for name, kind, room in THINGS[code]],
            [Room(name, (name,), floor) for floor, names in floors.items() for name in names],
            [Floor(name, (name,)) for name in floors],
        )
        for code, floors in ROOMS.items()
    }


@pytest.fixture(scope="session")
def read(planners, catalogues):
    """Read a text in the language that it is written in, perhaps after another."""

    def read(text, after=None):
        code = "en" if text.isascii() else "ja"
        incomplete = after and read(after).candidate.steps[0]
        return planners[code].read(text, catalogues[code], incomplete)

    return read


@pytest.fixture(scope="session")
def plan(read):
    """Return the steps that a text comes to, each as "action target values"."""

    def describe(step):
        target = step.target
        parts = [step.action, target.kind, target.name, target.room, target.floor, target.scope]
        parts += [f"-{name}" for name in target.exceptions]
        parts += [f"{key}={value}" for key, value in sorted(step.values.items())]
        return " ".join(filter(None, parts))

    def plan(text, after=None):
        candidate = read(text, after).candidate
        return candidate and "; ".join(map(describe, candidate.steps))

    return plan
