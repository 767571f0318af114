"""Which sentences act at once in a home where every kind is quick, and on what."""

import pytest

from rig.agent import Chat, entity_id
from rig.calls import sent
from rig.home import add_device, furnish

ROOMS = {"en": ("Den", "Kitchen"), "ja": ("リビング", "キッチン")}
# The names in English and Japanese, the room and the state.
ENTITIES = {
    "light.ceiling": ("Pendant", "ペンダント", 0, "on"),
    "light.sofa": ("Sofa Lamp", "ソファランプ", 0, "on"),
    "light.counter": ("Counter Strip", "手元灯", 1, "on"),
    "cover.left": ("Left Blind", "左ブラインド", 0, "open"),
    "cover.right": ("Right Blind", "右ブラインド", 0, "open"),
    "cover.curtain": ("Patio Curtain", "レースカーテン", 0, "open"),
    "cover.sink": ("Sink Blind", "流しブラインド", 1, "open"),
    "switch.fridge": ("Fridge", "冷蔵庫", 1, "on"),
    "switch.kettle": ("Kettle", "ケトル", 1, "on"),
}
BOTH_BLINDS = ["cover.left", "cover.right"]


@pytest.fixture
def options():
    return {"quick_kinds": ["light", "switch", "fan", "cover", "media_player"]}


@pytest.fixture
async def home(hass, language):
    rooms = ROOMS[language]
    entities = [
        {
            "entity_id": each,
            "name": japanese if language == "ja" else english,
            "area": rooms[room],
            "state": state,
            "attributes": {"device_class": "blind"} if each.startswith("cover") else {},
        }
        for each, (english, japanese, room, state) in ENTITIES.items()
    ]
    return await furnish(hass, {"areas": [{"name": each} for each in rooms], "entities": entities})


@pytest.fixture
async def chat(hass, entry, language):
    device_id = await add_device(hass, ROOMS[language][0])
    return Chat(hass, entity_id(hass, entry, "agent"), device_id=device_id)


@pytest.mark.parametrize(
    ("language", "text", "service", "entities"),
    [
        ("en", "Turn off the fridge.", "switch.turn_off", ["switch.fridge"]),
        ("en", "close the blinds", "cover.close_cover", BOTH_BLINDS),
        ("en", "stop the blinds", "cover.stop_cover", BOTH_BLINDS),
        ("en", "turn off the lights except the sofa lamp", "light.turn_off", ["light.ceiling"]),
        ("ja", "冷蔵庫を切って。", "switch.turn_off", ["switch.fridge"]),
        ("ja", "ブラインド閉めて", "cover.close_cover", BOTH_BLINDS),
        ("ja", "ブラインド止めて", "cover.stop_cover", BOTH_BLINDS),
        ("ja", "ソファランプ以外の電気を消して", "light.turn_off", ["light.ceiling"]),
    ],
)
async def test_a_plain_order_acts_at_once(chat, calls, text, service, entities):
    await chat.say(text)
    assert sent(calls) == [(service, entities)]


@pytest.mark.parametrize(
    ("language", "text", "entities"),
    [
        ("en", "with the fridge off", ["switch.fridge"]),
        ("en", "turn off the fridge um", ["switch.fridge"]),
        ("en", "turn off the switches in the kitchen", ["switch.fridge", "switch.kettle"]),
        ("en", "turn off the lights except the counter strip", ["light.ceiling", "light.sofa"]),
        ("en", "turn off all the lights except the sofa lamp", ["light.ceiling", "light.counter"]),
        ("ja", "冷蔵庫はオフです", ["switch.fridge"]),
        ("ja", "冷蔵庫切るね", ["switch.fridge"]),
    ],
)
async def test_anything_else_waits_to_be_confirmed(chat, calls, text, entities):
    await chat.say(text)
    assert not calls
    await chat.say("do it")
    assert [sorted(call.entity_ids) for call in calls] == [entities]


async def test_the_blind_is_one_of_them(chat, calls):
    assert (await chat.say("close the blind")).startswith("Which one")
    assert not calls


async def test_the_blinds_can_be_asked_about(chat):
    assert await chat.say("are the blinds open") == "Both blinds are open."


async def test_the_blinds_are_asked_for_where_the_room_is_unknown(hass, entry, calls):
    chat = Chat(hass, entity_id(hass, entry, "agent"))
    assert (await chat.say("close the blinds")).startswith("Which one")
    await chat.say("sink", "do it")
    assert sent(calls) == [("cover.close_cover", ["cover.sink"])]


@pytest.mark.parametrize(
    ("language", "request_text", "phrase"),
    [
        *(
            ("en", "kettle off", each)
            for each in ("not that one", "wrong one", "I didn't mean that")
        ),
        *(("ja", "ケトルオフ", each) for each in ("間違えた", "それじゃない")),
    ],
)
async def test_owning_to_a_mistake_puts_it_back(chat, calls, request_text, phrase):
    await chat.say(request_text, phrase)
    assert [call[0] for call in sent(calls)] == ["switch.turn_off", "switch.turn_on"]


@pytest.mark.parametrize(
    ("language", "texts"),
    [
        ("en", ("I want the fridge off", "not that one, the kettle", "do it")),
        ("en", ("I want the kettle off", "how many?", "do it")),
        ("ja", ("冷蔵庫切るね", "それじゃない、ケトル", "実行して")),
        ("ja", ("冷蔵庫切るね", "間違えた、ケトル", "実行して")),
    ],
)
async def test_a_correction_or_a_question_is_no_cancellation(chat, calls, texts):
    await chat.say(*texts)
    assert sent(calls) == [("switch.turn_off", ["switch.kettle"])]
