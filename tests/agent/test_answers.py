"""An answer is true, and says what is not known."""

from homeassistant.helpers import area_registry as ar
import pytest

from rig.home import area_id, furnish


def contact(name, state, device_class="door", **more):
    entity_id = f"binary_sensor.{name.lower().replace(' ', '_')}"
    attributes = {"device_class": device_class}
    return {"entity_id": entity_id, "name": name, "state": state, "attributes": attributes} | more


def sensor(key, name, state, area=None, device_class="temperature"):
    unit = "°C" if device_class == "temperature" else "%"
    attributes = {"device_class": device_class, "unit_of_measurement": unit}
    entity = {"entity_id": f"sensor.{key}", "name": name, "state": state, "area": area}
    return entity | {"attributes": attributes}


async def test_locks_answer_for_locked_and_contacts_for_open(hass, home, chat):
    back_lock = {"entity_id": "lock.back", "name": "Back Door", "state": "locked"}
    side_lock = {"entity_id": "lock.side", "name": "Side Door Lock", "state": "locked"}
    contacts = [contact("Back Door", "on"), contact("Side Door", "off")]
    await furnish(hass, {"entities": [back_lock, side_lock, *contacts]})
    await home["lock.front_door"].change(is_locked=False)
    assert await chat.say("are any doors unlocked?") == (
        "1 of 3 locks is unlocked: the front door in the hall."
    )
    assert await chat.say("is the back door open?") == "Yes, the back door is open."
    assert await chat.say("is the back door locked?") == "Yes, the back door is locked."
    assert await chat.say("is the side door open?", "is it locked?") == (
        "Yes, the side door lock is locked."
    )
    assert (await chat.say("is the front door open?")).startswith("I can't tell.")
    await furnish(hass, {"entities": [contact("Front Door Sensor", "on", "opening")]})
    assert await chat.say("is the front door open?") == "Yes, the front door sensor is open."
    assert "2 of 4 doors" in await chat.say("are any doors open?")


async def test_one_door_does_not_answer_for_another(hass, chat):
    assert "don't know anything called" in await chat.say("is the back door open?")
    gate = {"entity_id": "cover.gate", "name": "Gate", "state": "open"}
    await furnish(hass, {"entities": [gate | {"attributes": {"device_class": "shutter"}}]})
    assert await chat.say("are any doors open?") == "1 of 2 doors is open: the gate."


@pytest.mark.parametrize("language", ["ja"])
async def test_a_lock_is_open_or_shut_in_japanese(home, chat):
    assert (await chat.say("玄関の鍵は閉まってる？")).startswith("はい")
    await home["lock.front_door"].change(is_locked=False)
    assert (await chat.say("鍵は開いてる？")).startswith("はい")
    assert "解錠" in await chat.say("ドアは施錠されてる？")
    await home["lock.front_door"].change(is_jammed=True)
    assert "引っかかって" in await chat.say("玄関の鍵はかかってる？")


async def test_what_is_not_known_is_said(hass, home, chat):
    await furnish(hass, {"entities": [contact("Attic Window", "unavailable", "window")]})
    await home["binary_sensor.window"].change(is_on=False)
    assert await chat.say("are any windows open?") == (
        "The attic window is unavailable. No other windows are open."
    )
    await home["binary_sensor.window"].change(is_on=None)
    assert "No " not in await chat.say("are any windows open?")
    await home["cover.garage"].change(is_opening=True)
    assert (await chat.say("is the garage door open?")).startswith("Yes")
    await home["lock.front_door"].change(is_jammed=True)
    assert await chat.say("are any doors unlocked?") == "The front door in the hall is jammed."
    home["switch.coffee_maker"].set_available(False)
    assert "coffee maker is unavailable" in await chat.say("what's on in the kitchen")


@pytest.mark.parametrize(
    ("language", "room", "questions"),
    [
        ("en", "Garage", ("what's on in the garage", "is anything on?")),
        ("ja", "ガレージ", ("ガレージの状態を教えて", "何かついてる？")),
    ],
)
async def test_all_that_is_on_is_named_or_counted(hass, chat, room, questions):
    def plugs(numbers):
        plug = {"area": room, "state": "on"}
        return {"entities": [plug | {"entity_id": f"switch.tool_{n}"} for n in numbers]}

    await furnish(hass, plugs(range(6)))
    for question in questions:
        answer = await chat.say(question)
        assert all(f"tool {n}" in answer.lower() for n in range(6)), answer
    await furnish(hass, plugs(range(100, 130)))
    assert "26" in await chat.say(questions[0])


@pytest.mark.parametrize(
    ("language", "name", "questions"),
    [
        ("en", "Outside Temperature", ("what's the outside temperature", "how cold is it outside")),
        ("ja", "外気温", ("外気温は？", "外の気温は？")),
    ],
)
async def test_a_thermometer_outside_comes_before_the_weather(hass, chat, name, questions):
    assert "18" in await chat.say(questions[1])
    await furnish(hass, {"entities": [sensor("outside", name, "7")]})
    for question in questions:
        assert "7" in await chat.say(question), question


@pytest.mark.parametrize(
    ("language", "room", "freezer", "questions"),
    [
        (
            "en",
            "Kitchen",
            "Freezer",
            ("how warm is the kitchen?", "what's on in the kitchen", "kitchen humidity?"),
        ),
        (
            "ja",
            "キッチン",
            "冷凍庫",
            ("キッチンは何度？", "キッチンの状態は？", "キッチンの湿度は？"),
        ),
    ],
)
async def test_a_room_is_as_warm_as_its_air(hass, chat, room, freezer, questions):
    sensors = [
        sensor("a", freezer, "-18", room),
        sensor("b", "Sill", "25", room),
        sensor("c", "Wall", "21", room),
        sensor("d", "Sill Damp", "70", room, "humidity"),
        sensor("e", "Wall Damp", "45", room, "humidity"),
    ]
    await furnish(hass, {"entities": sensors})
    *warmth, humidity = questions
    for question in warmth:
        answer = await chat.say(question)
        assert ("25" in answer, "18" in answer) == (True, False), answer
    ar.async_get(hass).async_update(
        area_id(hass, room), temperature_entity_id="sensor.c", humidity_entity_id="sensor.e"
    )
    for question, chosen, other in (*((q, "21", "25") for q in warmth), (humidity, "45", "70")):
        answer = await chat.say(question)
        assert (chosen in answer, other in answer) == (True, False), answer


async def test_a_temperature_is_told_in_the_scale_that_was_asked_for(chat):
    assert "66.2" in await chat.say("what's the temperature in the bedroom in fahrenheit")


async def test_an_outdoor_thermometer_is_not_a_rooms(hass, home, chat):
    added = await furnish(hass, {"entities": [sensor("out", "Outdoor Sensor", "4", "Bedroom")]})
    assert "4 degrees" in await chat.say("how cold is it outside")
    assert "Outdoor" not in await chat.say("how warm is it in the bedroom")
    added["sensor.out"].set_available(False)
    assert "is unavailable. It's sunny and 18" in await chat.say("how cold is it outside")


async def test_a_reading_in_another_scale_says_so(chat):
    assert "66.2 degrees Fahrenheit" in await chat.say("how warm is the bedroom in fahrenheit")


async def test_asking_if_all_is_shut_names_what_is_not(hass, home, chat):
    await home["cover.garage"].change(current_position=100)
    assert await chat.say("are all the doors locked") == (
        "The front door in the hall is locked. The garage door is open."
    )
    await furnish(hass, {"entities": [{"entity_id": "lock.shed", "state": "unlocked"}]})
    assert "shed is unlocked" in await chat.say("is the house locked")
    await home["lock.front_door"].change(is_locked=False)
    assert "shed are unlocked" in await chat.say("鍵は全部かかってる？")
    answer = await chat.say("is anything open")
    assert ("garage door" in answer, "study window" in answer) == (True, True)


async def test_the_heating_is_not_on_while_it_cools(hass, home, chat):
    await home["climate.living_room"].change(hvac_mode="cool")
    assert (await chat.say("is the heating on")).startswith("The air conditioner")
    await furnish(hass, {"entities": [{"entity_id": "climate.boiler", "state": "heat"}]})
    assert await chat.say("暖房ついてる？") == "The boiler is set to heat, at 21 degrees."
    assert (await chat.say("what's the thermostat set to")).count("21 degrees") == 2
    assert "19 degrees" in await chat.say("how warm is it")
