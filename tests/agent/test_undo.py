"""Undoing puts each kind of device back, by one more confirmed call."""

import pytest

# What sets the scene, the change, its entity, and the attribute that it changes.
CHANGES = [
    ((), "make the living room light blue", "light.living_room", "color_temp_kelvin"),
    (("make the floor lamp blue",), "make it red", "light.floor_lamp", "hs_color"),
    (("set the fan to 66%",), "set it to 33%", "fan.bedroom", "percentage"),
    ((), "open the curtains halfway", "cover.curtains", "current_position"),
    ((), "set the air conditioner to cool", "climate.living_room", None),
    ((), "set the temperature to 24", "climate.living_room", "temperature"),
    ((), "turn the TV volume down", "media_player.tv", "volume_level"),
    ((), "pause the TV", "media_player.tv", None),
    ((), "turn on the coffee maker", "switch.coffee_maker", None),
]


async def test_each_kind_is_put_back(hass, chat, calls):
    for earlier, change, entity_id, attribute in CHANGES:

        def reading(entity_id=entity_id, attribute=attribute):
            state = hass.states.get(entity_id)
            return state.state, state.attributes.get(attribute)

        for text in earlier:
            await chat.say(text, "do it")
        before = reading()
        calls.clear()
        await chat.say(change, "do it", "undo that")
        assert (len(calls), reading() != before) == (1, True), change
        await chat.say("do it")
        assert (len(calls), reading()) == (2, before), change


@pytest.mark.parametrize("change", ["activate movie time", "stop the vacuum"])
async def test_what_has_no_opposite_is_not_undone(chat, calls, change, is_reply):
    await chat.say(change, "do it")
    assert calls
    calls.clear()
    assert is_reply(await chat.insist("undo that"), "cannot_undo")
    assert not calls
