"""A speed or a temperature is sent as it was meant, to the device that was meant."""

from homeassistant.components.climate import ClimateEntityFeature as Feature, HVACMode
from homeassistant.util.unit_system import US_CUSTOMARY_SYSTEM
import pytest

from rig.agent import Chat, entity_id
from rig.calls import sent
from rig.home import add_device, furnish

AC, BOILER = "climate.living_room", "climate.boiler"
TOWER = {"entity_id": "fan.tower", "name": "Tower", "attributes": {"speed_count": 3}}
HEATING = {"entity_id": BOILER, "name": "Boiler", "area": "Hall", "state": "heat"} | {
    "attributes": {"hvac_modes": [HVACMode.OFF, HVACMode.HEAT]}
}
RANGE = {"entity_id": "climate.nest", "name": "Nest", "state": "heat_cool"} | {
    "attributes": {
        "hvac_modes": [HVACMode.OFF, HVACMode.HEAT, HVACMode.HEAT_COOL],
        "supported_features": Feature.TARGET_TEMPERATURE | Feature.TARGET_TEMPERATURE_RANGE,
        "target_temperature_low": 19,
        "target_temperature_high": 23,
    }
}


async def outcome(chat, calls, *turns):
    """Return the one call's entities and data, or the reply if there is no call."""
    calls.clear()
    reply = await chat.say(*turns)
    await chat.say("do it")
    return sent(calls)[-1][1:] if calls else reply


async def test_a_bare_number_is_one_of_a_fans_speeds(hass, chat, calls):
    await furnish(hass, {"entities": [TOWER]})
    for turns, percentage in [
        (["set the tower to speed 2"], 66),
        (["set the tower to three"], 100),
        (["Towerの風量を1にして"], 33),
        (["set the tower speed", "2"], 66),
        (["is the tower on", "set it to 1"], 33),
        (["set the tower speed to 50"], 50),
        (["set the tower to 2%"], 2),
    ]:
        assert await outcome(chat, calls, *turns) == (["fan.tower"], {"percentage": percentage})
    assert "between 1 and 3" in await outcome(chat, calls, "set the tower to speed 4")
    assert "percentage" in await outcome(chat, calls, "set the bedroom fan to speed 2")
    assert await outcome(chat, calls, "is the desk lamp on", "set it to 5") == (
        ["light.desk_lamp"],
        {"brightness_pct": 5},
    )


async def test_the_heating_is_what_heats(hass, home, chat, calls):
    chat.device_id = await add_device(hass, "Living Room")
    await home[AC].change(hvac_mode=HVACMode.COOL)
    for text in ("turn the heating up", "turn off the heating", "暖房を上げて"):
        assert "not set to heat" in await outcome(chat, calls, text)
    await furnish(hass, {"entities": [HEATING]})
    assert await outcome(chat, calls, "heating up") == ([BOILER], {"temperature": 22})
    assert await outcome(chat, calls, "暖房を上げて") == ([BOILER], {"temperature": 23})
    assert await outcome(chat, calls, "set the heating to 19") == ([BOILER], {"temperature": 19})
    assert await outcome(chat, calls, "turn off the heating") == ([BOILER],)
    assert await outcome(chat, calls, "冷房を消して") == ([AC],)


async def test_a_range_moves_whole(hass, chat, calls):
    await furnish(hass, {"entities": [RANGE]})
    for text, low, high in [
        ("make the nest warmer", 20, 24),
        ("Nestを25度にして", 23, 27),
        ("undo that", 20, 24),
        ("set the nest to 35 degrees", 31, 35),
    ]:
        data = {"target_temp_low": low, "target_temp_high": high}
        assert await outcome(chat, calls, text) == (["climate.nest"], data), text
    assert "any further" in await outcome(chat, calls, "make the nest warmer")
    assert "31 to 35" in await chat.say("is the nest on")
    assert (await outcome(chat, calls, "set the nest to heat at 20 degrees"))[1] == {
        "temperature": 20
    }


@pytest.mark.parametrize(
    ("language", "text", "off"),
    [("en", "set the temperature to 24", "off"), ("ja", "温度を24度にして", "オフのまま")],
)
async def test_a_thermostat_that_is_off_is_said_to_stay_off(chat, text, off):
    assert off in await chat.say(text)
    assert off in await chat.say("do it", "wait")


async def test_fahrenheit_is_converted(home, chat, calls):
    await home[AC].change(hvac_mode=HVACMode.HEAT)
    for text, degrees in [
        ("set the temperature to 68°F", 20),
        ("set the temperature to 77 degrees fahrenheit", 25),
        ("lower the temperature by 9 fahrenheit", 20),
        ("エアコンを華氏77度にして", 25),
        ("エアコンを22℃にして", 22),
    ]:
        assert await outcome(chat, calls, text) == ([AC], {"temperature": degrees}), text
    assert "between 45 and 95" in await outcome(chat, calls, "set the temperature to 22 fahrenheit")


async def test_celsius_is_converted(hass, home, chat, calls):
    hass.config.units = US_CUSTOMARY_SYSTEM
    await home[AC].change(hvac_mode=HVACMode.HEAT, target_temperature_step=1)
    for said, degrees in (("20 celsius", 68), ("22°C", 72), ("70", 70), ("71 F", 71)):
        text = f"set the temperature to {said}"
        assert await outcome(chat, calls, text) == ([AC], {"temperature": degrees}), text


async def test_a_models_values_are_held_to_the_words(hass, home, gemini_entry, model, calls):
    await furnish(hass, {"entities": [TOWER, HEATING]})
    await home[AC].change(hvac_mode=HVACMode.COOL)
    chat = Chat(hass, entity_id(hass, gemini_entry, "agent"))
    chat.device_id = await add_device(hass, "Living Room")
    for text, action, args, expected in [
        ("I fancy 68 Fahrenheit", "set_climate", {"temperature": 68}, ([AC], {"temperature": 20})),
        ("I fancy 77°F", "set_climate", {"temperature": 25}, ([AC], {"temperature": 25})),
        ("I fancy 22°F", "set_climate", {"temperature": 22}, "That has to be between 45 and 95."),
        (
            "nudge the heating",
            "set_climate",
            {"temperature_change": 1},
            ([BOILER], {"temperature": 22}),
        ),
        (
            "I fancy speed 2",
            "set_fan_speed",
            {"name": "Tower", "speed": 2},
            (["fan.tower"], {"percentage": 66}),
        ),
        (
            "I fancy 2 percent",
            "set_fan_speed",
            {"name": "Tower", "speed_number": 2},
            (["fan.tower"], {"percentage": 2}),
        ),
    ]:
        model.default = {"action": action, "args": args}
        assert await outcome(chat, calls, text) == expected, text


async def test_the_heating_moves_only_the_low_end_of_a_range(hass, chat, calls):
    await furnish(hass, {"entities": [RANGE | {"area": "Hall"}]})
    chat.device_id = await add_device(hass, "Hall")
    for text, low, high in [
        ("turn the heating down", 18, 23),
        ("set the heating to 20", 20, 23),
        ("冷房を26度にして", 20, 26),
        ("set the heating to 25", 25, 27),
    ]:
        data = {"target_temp_low": low, "target_temp_high": high}
        assert await outcome(chat, calls, text) == (["climate.nest"], data), text
        assert len(calls) == 1


async def test_the_air_conditioner_is_not_a_boiler(hass, home, chat, calls):
    await furnish(hass, {"entities": [HEATING]})
    await home[AC].change(hvac_mode=HVACMode.COOL)
    chat.device_id = await add_device(hass, "Hall")
    assert "can't cool" in await outcome(chat, calls, "turn off the ac in the hall")
    assert await outcome(chat, calls, "冷房を25度にして") == ([AC], {"temperature": 25})
    assert "didn't understand" in await outcome(chat, calls, "turn off the heating and the ac")
    assert await outcome(chat, calls, "turn off the heating", "no, the ac") == ([AC],)
    assert await outcome(chat, calls, "turn off the air conditioning") == ([AC],)
    assert await outcome(chat, calls, "turn off the ac", "no, the boiler") == ([BOILER],)


async def test_heating_that_is_on_elsewhere_is_not_what_to_turn_on(hass, home, chat, calls):
    await furnish(hass, {"entities": [HEATING]})
    await home[AC].change(hvac_mode=HVACMode.COOL)
    chat.device_id = await add_device(hass, "Living Room")
    assert await outcome(chat, calls, "暖房をつけて") == ([AC], {"hvac_mode": "heat"})
