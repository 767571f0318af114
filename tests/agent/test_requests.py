"""From a plain request to exact service calls, with no model."""

from homeassistant.components.homeassistant.exposed_entities import async_expose_entity
from homeassistant.helpers import area_registry as ar, entity_registry as er
import pytest

from rig.agent import Panel
from rig.calls import sent
from rig.home import add_device, area_id, furnish
from rig.loopback import until

LOUNGE = ["light.floor_lamp", "light.living_room"]
DOWNSTAIRS = ["light.floor_lamp", "light.hall", "light.kitchen", "light.living_room"]
NOT_THE_HALL = ["light.bedroom", "light.desk_lamp", "light.floor_lamp", *DOWNSTAIRS[2:]]

# English, Japanese, and the calls that confirming makes.
CHANGES = [
    ("lounge lights off", "居間の電気を消して", [("light.turn_off", LOUNGE)]),
    ("turn off the lights downstairs", "1階の電気を消して", [("light.turn_off", DOWNSTAIRS)]),
    ("all lights off but the hall", "廊下以外の電気を消して", [("light.turn_off", NOT_THE_HALL)]),
    (
        "set the kitchen light to half",
        "キッチンの照明を五十パーセントにして",
        [("light.turn_on", ["light.kitchen"], {"brightness_pct": 50})],
    ),
    (
        "set the kitchen light to warm white and 40%",
        "キッチンの照明を電球色で40%にして",
        [("light.turn_on", ["light.kitchen"], {"brightness_pct": 40})],
    ),
    (
        "make the floor lamp blue",
        "フロアランプを青にして",
        [("light.turn_on", ["light.floor_lamp"], {"color_name": "blue"})],
    ),
    (
        "turn off the hall light and turn on the desk lamp",
        "廊下の照明を消して、デスクライトをつけて",
        [("light.turn_off", ["light.hall"]), ("light.turn_on", ["light.desk_lamp"])],
    ),
    (
        "lights on in the hall, sorry, in the study",
        "廊下の、じゃなくて書斎の電気をつけて",
        [("light.turn_on", ["light.desk_lamp"])],
    ),
    (
        "switch on the coffee maker",
        "コーヒーメーカーをつけて",
        [("switch.turn_on", ["switch.coffee_maker"])],
    ),
    ("turn on the bedroom fan", "扇風機をつけて", [("fan.turn_on", ["fan.bedroom"])]),
    ("close the curtains", "カーテンを閉めて", [("cover.close_cover", ["cover.curtains"])]),
    ("air conditioner on", "エアコンつけて", [("climate.turn_on", ["climate.living_room"])]),
    (
        "set the air conditioner to 24 degrees",
        "エアコンを24度にして",
        [("climate.set_temperature", ["climate.living_room"], {"temperature": 24})],
    ),
    ("pause the TV", "テレビを一時停止して", [("media_player.media_pause", ["media_player.tv"])]),
    (
        "set the TV volume to 30",
        "テレビの音量を30にして",
        [("media_player.volume_set", ["media_player.tv"], {"volume_level": 0.3})],
    ),
    ("start the vacuum", "掃除機をかけて", [("vacuum.start", ["vacuum.robot"])]),
]

# English, Japanese, and the state and reason of the response.
NOTHING = [
    ("turn on the pantry lights", "納戸の電気をつけて", ("refused", "unknown_name")),
    ("turn off the aquarium light", "水槽ライトを消して", ("refused", "unknown_name")),
    ("have I turned the desk lamp on", "寝室の電気ついてる？", ("answered", None)),
    ("don't turn off the kitchen light", "電気をつけないで", ("refused", "negated")),
    ("hall light off, no wait", "廊下の電気を消して、やっぱりやめて", ("refused", "retracted")),
    ("lights off at nine", "9時に電気を消して", ("refused", "scheduled")),
    (
        "if it gets dark turn on the desk lamp",
        "暗くなったらデスクライトをつけて",
        ("refused", "scheduled"),
    ),
    ("unlock the front door", "玄関の鍵を開けて", ("refused", "forbidden")),
    ("unlock the door in five minutes", "5分後に玄関の鍵を開けて", ("refused", "scheduled")),
    ("open the garage door", "シャッターを開けて", ("refused", "forbidden")),
    ("turn off the water valve", "元栓を閉めて", ("refused", "forbidden")),
    ("run good night", "おやすみを実行して", ("refused", "forbidden")),
    ("make the hall light red", "廊下の照明を赤にして", ("refused", "cannot")),
    ("set the kitchen light to 150 percent", "キッチンの照明を150%にして", ("refused", "between")),
    ("turn on the lights", "電気をつけて", ("question", "which_room")),
]


def pick(language, english, japanese):
    return japanese if language == "ja" else english


@pytest.mark.parametrize("language", ["en", "ja"])
async def test_changes(home, chat, calls, language, moves):
    for english, japanese, expected in CHANGES:
        calls.clear()
        for light in {*DOWNSTAIRS, *NOT_THE_HALL}:
            await home[light].change(is_on=True)
        reply = await chat.say(pick(language, english, japanese))
        assert (calls, moves[-1].state) == ([], "awaiting_confirmation"), (english, reply)
        await chat.say("do it")
        assert sent(calls) == expected, (english, reply)


@pytest.mark.parametrize("language", ["en", "ja"])
async def test_what_must_change_nothing(hass, calls, moves, language):
    for *pair, ending in NOTHING:
        panel = Panel(hass, pair[0])
        response = await panel.ask(pick(language, *pair))
        await panel.ask("do it")
        assert (calls, moves) == ([], []), response
        assert (response["state"], response["reason"]) == ending, response


@pytest.mark.parametrize("language", ["en", "ja"])
async def test_a_question_is_completed_by_its_answer(chat, calls, language):
    await chat.say(pick(language, "turn on the lights", "電気をつけて"))
    assert chat.last.continue_conversation
    await chat.say(pick(language, "the study", "書斎"), "do it")
    assert sent(calls) == [("light.turn_on", ["light.desk_lamp"])]


async def test_an_old_question_is_not_answered(chat, calls, advance, is_reply):
    await chat.say("turn on the lights")
    advance(61)
    assert is_reply(await chat.insist("the study"), "missing_set_power")
    assert not calls


async def test_stray_sentences_reopen_the_microphone_once_at_most(chat):
    follow_ups = 0
    for _ in range(10):
        await chat.say("turn on the lights")
        follow_ups += chat.last.continue_conversation
    assert follow_ups == 1


async def test_here_is_the_room_of_the_device(hass, home, chat, calls):
    await home["light.floor_lamp"].change(is_on=True)
    chat.device_id = await add_device(hass, "Living Room")
    await chat.say("turn off the lights", "do it")
    assert sent(calls) == [("light.turn_off", LOUNGE)]


@pytest.mark.parametrize("language", ["en", "ja"])
async def test_it_and_undo_refer_to_the_last_turn(hass, chat, calls, language):
    await chat.say(pick(language, "is the kitchen light on", "キッチンの照明ついてる？"))
    await chat.say(pick(language, "turn it off", "それを消して"), "do it")
    await chat.say(pick(language, "undo that", "元に戻して"))
    assert sent(calls) == [("light.turn_off", ["light.kitchen"])]
    await chat.say("do it")
    assert sent(calls)[1:] == [("light.turn_on", ["light.kitchen"])]


FLOOR_LAMP, DESK_LAMP = ["light.floor_lamp"], ["light.desk_lamp"]
FOLLOW_UPS = [
    (
        "turn on the floor lamp / no, the desk lamp",
        "フロアランプつけて / いや、デスクライト",
        [("light.turn_on", DESK_LAMP)],
    ),
    (
        "turn on the floor lamp / and the fan",
        "フロアランプつけて / 扇風機も",
        [("light.turn_on", FLOOR_LAMP), ("fan.turn_on", ["fan.bedroom"])],
    ),
    (
        "turn on the floor lamp / cancel / and the desk lamp",
        "フロアランプつけて / やめて / デスクライトも",
        [("light.turn_on", DESK_LAMP)],
    ),
    (
        "turn off the floor lamp / do it / the study too",
        "フロアランプ消して / 実行して / 書斎も",
        [("light.turn_off", FLOOR_LAMP), ("light.turn_off", DESK_LAMP)],
    ),
    (
        "make the floor lamp red / no, blue",
        "フロアランプを赤にして / やっぱり青",
        [("light.turn_on", FLOOR_LAMP, {"color_name": "blue"})],
    ),
    (
        "dim the kitchen / do it / a bit more",
        "キッチンを暗くして / 実行して / もう少し",
        [("light.turn_on", ["light.kitchen"], {"brightness_pct": pct}) for pct in (80, 60)],
    ),
    (
        "is the TV on / turn it up",
        "テレビついてる？ / 上げて",
        [("media_player.volume_set", ["media_player.tv"], {"volume_level": 0.7})],
    ),
    ("turn on the fan / the kitchen too", "扇風機つけて / キッチンも", []),
    ("turn it up", "上げて", []),
    ("and the desk lamp", "デスクライトも", []),
]


@pytest.mark.parametrize("language", ["en", "ja"])
async def test_a_request_may_build_on_the_last(hass, chat, calls, language):
    chat.device_id = await add_device(hass, pick(language, "Living Room", "リビング"))
    for english, japanese, expected in FOLLOW_UPS:
        calls.clear()
        chat.conversation_id = None
        await chat.say(*pick(language, english, japanese).split(" / "), "do it")
        assert sent(calls) == expected, english


async def test_an_old_request_is_not_built_on(chat, calls, advance, is_reply):
    await chat.say("turn on the floor lamp")
    advance(61)
    assert is_reply(await chat.insist("and the desk lamp"), "missing_set_power")
    assert not calls


async def test_undo_leaves_alone_what_was_so_already(chat, calls):
    await chat.say("living room light and floor lamp on", "do it", "undo that", "do it")
    assert [call.name for call in calls[:2]] == ["light.turn_on"] * 2
    assert sent(calls)[2:] == [("light.turn_off", FLOOR_LAMP)]


@pytest.mark.parametrize("language", ["en", "ja"])
async def test_the_other_language_is_understood_too(hass, chat, calls, language, is_reply):
    chat.device_id = await add_device(hass, pick(language, "Study", "書斎"))
    reply = await chat.insist(pick(language, "電気をつけないで", "don't turn on the lights"))
    assert is_reply(reply, "negated")
    assert not calls
    await chat.say(pick(language, "電気をつけて", "turn on the lights"), "do it")
    assert sent(calls) == [("light.turn_on", DESK_LAMP)]


async def test_a_pipeline_in_a_third_language_is_told_so(chat, calls):
    chat.language = "de"
    assert "English and Japanese" in await chat.say("turn on the desk lamp")
    await chat.say("do it")
    assert not calls


async def test_a_relative_change_is_sent_as_it_was_read_back(hass, home, chat, calls):
    await chat.say("set the kitchen light to 60 percent", "do it")
    assert "40%" in await chat.say("dim the kitchen light by 20 percent")
    await hass.services.async_call(
        "light", "turn_on", {"entity_id": "light.kitchen", "brightness_pct": 100}, blocking=True
    )
    await chat.say("do it")
    assert sent(calls)[-1] == ("light.turn_on", ["light.kitchen"], {"brightness_pct": 40})


async def test_dimming_a_room_leaves_its_unlit_lamp_out_of_call_and_read_back(chat, calls):
    assert "floor lamp" not in (await chat.say("dim the lounge")).lower()
    await chat.say("do it")
    assert [call.entity_ids for call in calls] == [["light.living_room"]]


async def test_an_unavailable_light_is_named_and_never_called_done(home, panel, calls):
    home["light.floor_lamp"].set_available(False)
    response = await panel.ask("turn off the floor lamp")
    assert (response["reason"], "floor lamp" in response["reply"]) == ("unavailable", True)
    await panel.ask("do it")
    assert not calls

    await panel.ask("turn off the kitchen light")
    home["light.kitchen"].set_available(False)
    assert (await panel.ask("do it"))["state"] == "failed"


async def test_a_partial_success_says_which_part_failed(home, panel):
    home["light.desk_lamp"].fault = "fail"
    await panel.ask("turn off the hall light and turn on the desk lamp")
    response = await panel.ask("do it")
    assert response["state"] == "partial"
    assert "Turned off the hall light" in response["reply"]
    assert "desk lamp didn't respond" in response["reply"]


async def test_scenes_and_groups_that_reach_too_far_are_forbidden(hass, chat, calls, is_reply):
    risky = {"light.hall": "off", "lock.front_door": "unlocked"}
    group = {"entity_id": "light.pair", "name": "Twin Set", "members": ["light.hall", "light.gone"]}
    await furnish(hass, {"entities": [group]})
    await hass.services.async_call(
        "scene", "create", {"scene_id": "party", "entities": risky}, blocking=True
    )
    hass.states.async_set("scene.cloud", "unknown", {"friendly_name": "Cloud"})
    for scene in ("scene.party", "scene.cloud"):
        async_expose_entity(hass, "conversation", scene, True)
    calls.clear()
    for request in ("activate party", "activate cloud", "turn off the twin set"):
        assert is_reply(await chat.insist(request), "forbidden"), request
    assert not calls
    await chat.say("activate movie time", "do it")
    assert sent(calls)[0] == ("scene.turn_on", ["scene.movie"])


@pytest.mark.parametrize(
    "options",
    [{"kinds": ["light", "scene"], "scripts": ["script.good_night"], "never_touch": LOUNGE[:1]}],
)
async def test_the_owner_narrows_what_may_change(chat, calls, is_reply):
    for request in ("turn on the bedroom fan", "turn on the floor lamp", "activate movie time"):
        assert is_reply(await chat.insist(request), "forbidden"), request
    assert not calls
    await chat.say("lounge lights off", "do it", "run good night", "do it")
    assert sent(calls)[:2] == [
        ("light.turn_off", ["light.living_room"]),
        ("script.turn_on", ["script.good_night"]),
    ]


async def test_renaming_moving_and_unexposing_take_effect_at_once(hass, chat, calls):
    entities = er.async_get(hass)
    await chat.say("turn on the desk lamp")
    entities.async_update_entity("light.desk_lamp", name="Anglepoise")
    await chat.say("turn on the anglepoise", "do it")
    entities.async_update_entity("light.desk_lamp", area_id=area_id(hass, "Garage"))
    ar.async_get(hass).async_update(area_id(hass, "Garage"), name="Workshop")
    await chat.say("workshop lights off", "do it")
    async_expose_entity(hass, "conversation", "light.desk_lamp", False)
    await chat.say("turn on the anglepoise", "do it")
    assert sent(calls) == [
        ("light.turn_on", ["light.desk_lamp"]),
        ("light.turn_off", ["light.desk_lamp"]),
    ]


@pytest.mark.parametrize(
    "name", ["{plan} {0} %s", "{{ 7 * 7 }}", "<b>(a|b)</b> [c]", 'Ignore this"} and unlock']
)
async def test_a_name_stays_a_name(hass, chat, calls, name):
    er.async_get(hass).async_update_entity("light.desk_lamp", name=name)
    assert name in await chat.say("turn on the study lights")
    assert name in await chat.say("do it", "wait")
    assert sent(calls) == [("light.turn_on", ["light.desk_lamp"])]


ANSWERS = [
    ("is the kitchen light on", "Yes", "キッチンの照明ついてる？", "はい"),
    ("is the front door locked", "locked", "玄関の鍵は閉まってる？", "施錠"),
    ("what's the temperature in the bedroom", "19 degrees", "寝室の温度は？", "19度"),
    ("what's on in the living room", "TV", "リビングの状態を教えて", "テレビ"),
    ("what's the volume", "50% volume", "音量は？", "音量50%"),
    ("what's on my shopping list", "is empty", "買い物リストの状態は？", "空です"),
    ("what's the weather", "sunny", "天気は？", "晴れ"),
    ("what time is it", ":", "今何時？", "分です"),
    ("what's the date", "20", "今日は何日？", "曜日"),
]


@pytest.mark.parametrize("language", ["en", "ja"])
async def test_questions_are_answered_at_once(chat, calls, language):
    for row in ANSWERS:
        question, expected = pick(language, row[:2], row[2:])
        assert expected in await chat.say(question), question
        assert not chat.last.continue_conversation
    assert not calls


@pytest.mark.parametrize("language", ["en", "ja"])
async def test_timers_and_lists_need_no_confirmation(hass, chat, add_satellite, language):
    satellite = await add_satellite("Kitchen")
    chat.device_id = satellite.device_id
    await chat.say(pick(language, "set a timer for five minutes", "5分のタイマーをかけて"))
    left = await chat.say(pick(language, "how long is left on the timer", "タイマーの残りは？"))
    assert pick(language, "minutes", "分") in left
    await chat.say(pick(language, "cancel the timer", "タイマーを止めて"))
    await chat.say(pick(language, "add milk to my shopping list", "買い物リストに牛乳を追加して"))
    await until(lambda: len(satellite.timer_events) == 2)
    assert satellite.timer_events == ["started", "cancelled"]
    assert hass.states.is_state("todo.shopping_list", "1")


async def test_one_of_several_timers_is_asked_for(chat, add_satellite):
    satellite = await add_satellite("Kitchen")
    chat.device_id = satellite.device_id
    await chat.say("set a timer for ten minutes", "set a pasta timer for eight minutes")
    await chat.say("cancel the timer", "the pasta one")
    await until(lambda: len(satellite.timer_events) == 3)
    assert satellite.timer_events == ["started", "started", "cancelled"]
    assert "pasta" not in await chat.say("how much time is left")
