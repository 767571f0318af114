"""A switch or cover that is named like a door is left alone, unless the owner allows it."""

from homeassistant.helpers import entity_registry as er
import pytest

from rig.agent import Panel
from rig.calls import sent
from rig.home import add_device, furnish

SHUTTER = {"attributes": {"device_class": "shutter"}}
DOORS = {
    "switch": [
        *("Gate Opener", "Workshop Door", "GarageDoor2", "Side Gate Relay 1", "Left Garage"),
        *("Shed Lock", "Porch Light Controller Door", "Door Strike", "Gate by the Lamp"),
        *("Electric Strike", "Lobby Buzzer"),
        *("ガレージドア", "門扉", "電動ゲート", "車庫のシャッター", "玄関の電気錠", "勝手口の扉"),
    ],
    "cover": ["Double Garage", "Garage Shutter", "Driveway Gate", "Roller Door", "車庫シャッター"],
}
OTHERS = {
    "switch": [
        *("Garage Door Light", "Outdoor Plug", "Gateway", "Doorbell", "Garage Compressor"),
        *("Lamp by the Door", "Washer Child Lock", "Gate Camera", "Indoor Fountain"),
        *("門灯", "ゲートウェイ", "アウトドア電源", "ドアホン", "ガレージの換気扇", "ドアの照明"),
    ],
    "cover": ["Patio Door Blind", "Garage Window Shutter", "Patio Door Shutter", "ドアのカーテン"],
    "light": ["Back Door"],
}


def named(names):
    return [
        {"entity_id": f"{domain}.named_{number}", "name": name}
        | (SHUTTER if domain == "cover" else {})
        for domain, each in names.items()
        for number, name in enumerate(each)
    ]


async def reasons(hass, entities):
    found = {}
    for entity in entities:
        panel, name = Panel(hass, session_id=entity["entity_id"]), entity["name"]
        verb = "open" if entity["entity_id"].startswith("cover") else "turn on"
        japanese = "開けて" if verb == "open" else "つけて"
        text = f"{verb} {name}" if name.isascii() else f"{name}を{japanese}"
        found[name] = (await panel.ask(text))["reason"]
        await panel.ask("do it")
    return found


async def test_names_that_are_doors(hass, entry, calls):
    await furnish(hass, {"entities": (entities := named(DOORS))})
    assert await reasons(hass, entities) == {each["name"]: "like_a_door" for each in entities}
    assert not calls


async def test_names_that_are_not(hass, entry, calls):
    await furnish(hass, {"entities": (entities := named(OTHERS))})
    assert await reasons(hass, entities) == {each["name"]: None for each in entities}
    assert len(calls) == len(entities)


async def test_an_alias_a_device_or_a_garage_gives_it_away(hass, entry, calls):
    entities = [
        {"entity_id": "switch.a", "name": "Shelly One", "aliases": ["Side Gate"]},
        {"entity_id": "switch.b", "name": "Clicker", "aliases": ["Clicker"]},
        {"entity_id": "cover.c", "name": "Shelly Two", "area": "Garage"} | SHUTTER,
    ]
    await furnish(hass, {"entities": entities})
    device_id = await add_device(hass, name="Barn Door")
    er.async_get(hass).async_update_entity(
        "switch.b", device_id=device_id, original_name=None, aliases=["Clicker"]
    )
    assert set((await reasons(hass, entities)).values()) == {"like_a_door"}
    assert not calls


GATE = {"entity_id": "switch.gate", "name": "Gate Opener", "area": "Kitchen"}
ROUTES = [
    GATE,
    {"entity_id": "switch.both", "name": "Twin Set", "members": ["switch.gate"]},
    {"entity_id": "scene.arrive", "name": "Arrival", "entities": {"switch.gate": "on"}},
]


@pytest.mark.parametrize(("language", "option"), [("en", "Not really doors"), ("ja", "ドア")])
async def test_no_other_route_leads_to_it(hass, gemini_entry, model, calls, option):
    await furnish(hass, {"entities": ROUTES})
    model.default = {"action": "set_power", "args": {"name": "Gate Opener", "power": "on"}}
    panel = Panel(hass)
    for text in ("activate arrival", "turn on the twin set", "work your usual magic"):
        response = await panel.ask(text)
        assert (response["reason"], option in response["reply"]) == ("like_a_door", True)
        await panel.ask("do it")
    assert not calls
    assert option in (await panel.ask("turn on all the switches"))["reply"]
    await panel.ask("do it")
    assert sent(calls) == [("switch.turn_on", ["switch.coffee_maker"])]


async def test_a_rename_after_the_read_back_stops_the_call(hass, panel, calls):
    await panel.ask("turn on the coffee maker")
    er.async_get(hass).async_update_entity("switch.coffee_maker", name="Garden Gate")
    assert (await panel.ask("do it"))["reason"] == "not_allowed"
    assert not calls


@pytest.mark.parametrize(
    "options", [{"not_doors": ["switch.gate", "cover.garage", "lock.front_door"]}]
)
async def test_the_owner_allows_one_but_never_a_real_door(hass, panel, calls):
    await furnish(hass, {"entities": [GATE]})
    for text in ("open the garage door", "unlock the front door"):
        assert (await panel.ask(text))["reason"] == "forbidden"
    await panel.ask("turn on the gate opener")
    await panel.ask("do it")
    assert sent(calls) == [("switch.turn_on", ["switch.gate"])]
