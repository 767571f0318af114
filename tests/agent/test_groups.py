"""A group never takes a request further than it was meant, and is not one more light."""

from homeassistant.components.homeassistant.exposed_entities import async_expose_entity
from homeassistant.helpers import device_registry as dr, entity_registry as er
import pytest

from rig.agent import Panel
from rig.calls import sent
from rig.home import add_device, furnish
from rig.users import add_user, entity_policy

LOUNGE = ["light.floor_lamp", "light.living_room"]
WIDE = ["light.living_room", "light.hall", "light.aquarium"]
# How integrations show that a light is a group.
SHAPES = {
    "helper": {"members": WIDE},
    "hue_v2": {"attributes": {"extra_state_attributes": {"entity_id": set(WIDE)}}},
    "zha": {"attributes": {"extra_state_attributes": {"group_entities": WIDE}}},
    "empty": {"attributes": {"extra_state_attributes": {"group_entities": []}}},
    "hue_v1": {"attributes": {"extra_state_attributes": {"is_hue_group": True}}},
    "deconz": {"attributes": {"extra_state_attributes": {"is_deconz_group": True}}},
}


async def add_group(hass, shape, name="Aura", area="Living Room", entity_id="light.aura"):
    group = {"entity_id": entity_id, "name": name, "area": area, "state": "on"}
    await furnish(hass, {"entities": [group | shape]})


async def light_all(home):
    """Switch every light on, so that switching off reaches all that a request covers."""
    for entity_id, device in home.items():
        if entity_id.startswith("light."):
            await device.change(is_on=True)


async def first_call(chat, calls, text):
    """Return the entities of our own call, as a helper goes on to call its members."""
    calls.clear()
    reply = await chat.say(text)
    await chat.say("do it")
    return sent(calls)[0][1] if calls else reply


@pytest.mark.parametrize(
    ("language", "room", "texts"),
    [
        (
            "en",
            "Living Room",
            ("lounge lights off", "all lights off but the hall", "which lights are on"),
        ),
        (
            "ja",
            "リビング",
            ("居間の電気を消して", "廊下以外の電気を消して", "どの電気がついてる？"),
        ),
    ],
)
async def test_a_room_means_its_own_lights(hass, home, chat, calls, room, texts):
    for key, shape in SHAPES.items():
        await add_group(hass, shape, f"Aura {key}", room, f"light.aura_{key}")
    in_room, but_hall, which = texts
    answer = await chat.say(which)
    assert ("6" in answer, "Aura" in answer) == (True, False)
    await light_all(home)
    assert await first_call(chat, calls, in_room) == LOUNGE
    await light_all(home)
    assert await first_call(chat, calls, but_hall) == [
        "light.bedroom",
        "light.desk_lamp",
        "light.floor_lamp",
        "light.kitchen",
        "light.living_room",
    ]
    assert await first_call(chat, calls, "turn off aura deconz") == ["light.aura_deconz"]
    assert await first_call(chat, calls, "turn off aura helper") == ["light.aura_helper"]


async def test_a_group_named_like_a_rooms_lights_stays_in_that_room(hass, home, chat, calls):
    await light_all(home)
    await add_group(hass, SHAPES["helper"], "Lounge Lights")
    await add_group(hass, SHAPES["deconz"], "Study Lights", "Study", "light.study")
    await add_group(hass, {"members": LOUNGE}, "Living Room Lights", None, "light.inside")
    assert await first_call(chat, calls, "turn off the lounge lights") == LOUNGE
    await add_group(hass, SHAPES["zha"], "Lounge Lamps", entity_id="light.lamps")
    assert await first_call(chat, calls, "turn off the lounge lamps") == ["light.living_room"]
    assert await first_call(chat, calls, "turn off the study lights") == ["light.desk_lamp"]
    assert await first_call(chat, calls, "turn off the living room lights") == ["light.inside"]
    assert "light.desk_lamp" not in await first_call(
        chat, calls, "all lights off except the study lights"
    )


async def test_a_part_of_a_name_does_not_pick_a_group(hass, chat, calls):
    await add_group(hass, SHAPES["helper"], "Every Lamp")
    assert await first_call(chat, calls, "turn on the lamps in the lounge") == ["light.floor_lamp"]
    assert len(calls) == 1


async def test_exceptions_hold_inside_a_group(hass, chat, calls):
    await add_group(hass, SHAPES["helper"])
    await add_group(hass, SHAPES["deconz"], "Halo", None, "light.halo")
    assert await first_call(chat, calls, "turn off aura except the hall") == ["light.living_room"]
    assert "light.hall" in await first_call(chat, calls, "all lights off except the lounge")
    for text in ("turn off halo except the hall", "all lights off except halo"):
        assert "is a group" in await first_call(chat, calls, text)


async def test_a_member_with_no_room_is_where_its_group_is(hass, chat, calls):
    await furnish(hass, {"entities": [{"entity_id": "light.bulb", "state": "on"}]})
    await add_group(hass, {"members": ["light.bulb"]}, area="Hall")
    assert await first_call(chat, calls, "hall lights off") == ["light.bulb", "light.hall"]
    await add_group(hass, {"members": ["light.bulb", "light.hall"]}, "Halo", "Study", "light.halo")
    assert await first_call(chat, calls, "study lights off") == ["light.desk_lamp"]
    assert "light.bulb" not in await first_call(chat, calls, "all lights off but the hall")


async def test_a_group_with_nothing_exposed_in_it_is_told_of(hass, chat, calls):
    await add_group(hass, {"members": ["light.aquarium"]}, area="Garage")
    await add_group(hass, {"members": ["light.aquarium"]}, "Halo", "Study", "light.halo")
    assert "by name" in await first_call(chat, calls, "garage lights off")
    assert "Aura" in await chat.say("are the garage lights on")
    assert "Halo in the study is a group" in await chat.say("study lights on")
    await chat.say("do it")
    assert sent(calls) == [("light.turn_on", ["light.desk_lamp"])]
    await chat.say("are the study lights on")
    assert await first_call(chat, calls, "turn them off") == ["light.desk_lamp"]


async def test_other_kinds_of_group(hass, chat, calls):
    blind = {"attributes": {"device_class": "blind"}, "state": "open"}
    members = ["cover.curtains", "cover.study"]
    covers = [
        {"entity_id": "cover.study", "area": "Study"} | blind,
        {"entity_id": "cover.both", "area": "Living Room", "members": members},
    ]
    await furnish(hass, {"entities": covers})
    er.async_get(hass).async_update_entity("cover.both", device_class="blind")
    await add_group(hass, {"members": ["fan.bedroom"]}, area="Study", entity_id="fan.all")
    assert await first_call(chat, calls, "close the blinds in the lounge") == ["cover.curtains"]
    assert "is a group" in await first_call(chat, calls, "turn on the fans in the study")


async def test_a_device_tells_a_group_from_a_light_with_segments(hass, chat, calls):
    await add_group(hass, {}, area=None)
    strip = {"attributes": {"extra_state_attributes": {"group_entities": ["light.segment"]}}}
    await add_group(hass, strip, "Strip", None, "light.strip")
    await add_group(hass, {"exposed": False}, "Segment", None, "light.segment")
    group, device = await add_device(hass, "Hall"), await add_device(hass, "Hall")
    dr.async_get(hass).async_update_device(group, model="Group")
    for light, owner in (("aura", group), ("strip", device), ("segment", device)):
        er.async_get(hass).async_update_entity(f"light.{light}", device_id=owner)
    assert await first_call(chat, calls, "hall lights off") == ["light.hall", "light.strip"]


@pytest.mark.parametrize("options", [{"never_touch": ["light.hall"]}])
async def test_a_group_that_lists_nothing_may_hold_what_is_off_limits(hass, panel, calls):
    await add_group(hass, SHAPES["deconz"])
    assert (await panel.ask("turn off aura"))["reason"] == "forbidden"
    await panel.ask("do it")
    assert not calls


async def test_a_group_that_lists_nothing_needs_the_right_to_all_it_may_hold(hass, entry, calls):
    await add_group(hass, SHAPES["hue_v1"])
    guest = await add_user(hass, "Guest", entity_policy(control=["light.aura"], read=[]))
    panel = Panel(hass, user_id=guest.id)
    assert (await panel.ask("turn off aura"))["reason"] == "no_permission"
    await panel.ask("do it")
    assert not calls


async def test_undo_puts_each_member_back_as_it_was(hass, chat, calls):
    await add_group(hass, {"members": LOUNGE})
    for power in ("off", "on"):
        await chat.say(f"turn {power} aura", "do it", "undo that", "do it")
        assert [hass.states.get(each).state for each in LOUNGE] == ["off", "on"], power

    for each in LOUNGE:
        async_expose_entity(hass, "conversation", each, False)
    await chat.say("turn off aura", "do it")
    assert "can't undo" in await first_call(chat, calls, "undo that")
    await chat.say("turn on aura", "do it")
    assert await first_call(chat, calls, "undo that") == ["light.aura"]


async def test_a_group_that_lists_nothing_is_undone_only_to_off(hass, chat, calls):
    await add_group(hass, SHAPES["hue_v1"])
    await chat.say("turn off aura", "do it")
    assert "can't undo" in await first_call(chat, calls, "undo that")
    await chat.say("turn on aura", "do it")
    assert await first_call(chat, calls, "undo that") == ["light.aura"]


async def add_hidden_bulbs(hass, area="Porch"):
    bulb = {"state": "on", "exposed": False}
    bulbs = [{"entity_id": "light.one", "area": area} | bulb, {"entity_id": "light.two"} | bulb]
    await furnish(hass, {"entities": bulbs})
    return {"members": ["light.one", "light.two"]}


@pytest.mark.parametrize(
    ("language", "unexposed", "unlisted"),
    [("en", "including 1 unexposed light", "whatever is in"), ("ja", "非公開の照明1台", "中身")],
)
async def test_the_read_back_tells_what_else_a_group_holds(hass, chat, unexposed, unlisted):
    await add_group(hass, SHAPES["helper"])
    await add_group(hass, {"members": ["light.aura"]}, "Nest", None, "light.nest")
    await add_group(hass, SHAPES["deconz"], "Halo", None, "light.halo")
    assert unexposed in await chat.say("turn off aura")
    assert unexposed in await chat.say("dim nest")
    assert unlisted in await chat.say("turn off halo")


async def test_a_group_that_is_all_a_room_exposes_is_its_lights(hass, home, chat, calls):
    await light_all(home)
    await add_group(hass, await add_hidden_bulbs(hass), area="Porch")
    chat.device_id = await add_device(hass, "Porch")
    assert "the Aura (including 2 unexposed lights)." in await chat.say("lights off")
    assert await first_call(chat, calls, "lights off") == ["light.aura"]
    assert await first_call(chat, calls, "undo that") == ["light.aura"]
    assert "6 lights in the house and the Aura" in await chat.say("all lights off")
    assert "light.aura" in await first_call(chat, calls, "all lights off but the hall")
    assert "light.aura" not in await first_call(chat, calls, "all lights off but the porch")
    await add_group(hass, {"members": ["light.two"]}, "Halo", None, "light.halo")
    assert "light.aura" not in await first_call(chat, calls, "all lights off except halo")


async def test_a_group_that_lists_nothing_stands_for_the_room_of_its_name(hass, chat, calls):
    await add_group(hass, SHAPES["hue_v1"], "Porch", "Porch")
    await add_group(hass, SHAPES["deconz"], "Halo", "Garage", "light.halo")
    assert "the porch light" in await chat.say("which lights are on")
    assert await first_call(chat, calls, "porch lights off") == ["light.aura"]
    assert "by name" in await first_call(chat, calls, "garage lights off")
    assert "light.aura" in await first_call(chat, calls, "all lights off")
    assert "no room has" not in await chat.say("all lights off but the hall")
    assert "light.aura" not in await first_call(chat, calls, "all lights off but the hall")


async def test_a_group_that_its_name_cannot_reach_says_what_to_do(hass, chat, calls):
    await add_group(hass, await add_hidden_bulbs(hass, "Hall"), "Porch Lights", "Porch")
    assert "a name that no room has" in await first_call(chat, calls, "turn off the porch lights")


async def test_an_unexposed_member_that_did_not_change_is_no_bar_to_undo(hass, chat, calls):
    await add_group(hass, {"members": ["light.desk_lamp", "light.aquarium"]})
    await chat.say("turn on aura", "do it")
    assert await first_call(chat, calls, "undo that") == ["light.desk_lamp"]
