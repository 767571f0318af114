"""What is said in a home with awkward names, and that a plan holds only what will change."""

import pytest

from custom_components.second_thought.consent.candidate import Kind
from custom_components.second_thought.consent.phrases import Meaning, Phrases
from custom_components.second_thought.consent.plan import Change, Effect, Extent, Item, Plan
from custom_components.second_thought.languages import load_languages
from custom_components.second_thought.replies.wording import Wording
from rig.agent import Chat, entity_id, set_switch
from rig.calls import sent
from rig.home import add_device, furnish
from rig.synthesiser import speaking_time
from tests.agent.messy_home import messy_home

# Where it is said, the request, and the read-back: coached, without its lead, and uncoached.
READ_BACKS = {
    "en": """
    Kitchen | turn off the kitchen light | turn off the light | Light off?
    Landing | turn off the kitchen light | turn off the kitchen light | Kitchen light off?
    Kitchen | lights off | turn off the kitchen light and the spots | Lights off?
    Kitchen | lights on | turn on the island pendant | Lights on?
    Kitchen | brighter | set the spots to 60% brightness | Spots to 60%?
    Kitchen | turn off the telly | turn off the telly | Telly off?
    Kitchen | turn off the QX55-B7 | turn off the QX55-B7 | QX55-B7 off?
    Living Room | volume down | set the telly to 40% volume | Telly to 40% volume?
    Kitchen | landing light off | turn off the landing light | Landing light off?
    Kitchen | lights off outside | turn off 4 lights outside | Outside lights off?
    Kitchen | lights off upstairs | turn off 4 lights upstairs | 4 lights upstairs off?
    Kitchen | ken's room lights off | turn off Ken's Lamp in Ken's Room | Ken's Room lights off?
    Kitchen | bedroom 2 lights off | turn off Lamp 1 and Lamp 2 in Bedroom 2 | Bedroom 2 lights off?
    Kitchen | turn off the ipad charger | turn off the iPad charger | iPad charger off?
    Kitchen | hue go on | turn on the Hue Go in the living room | Hue Go in the living room on?
    Kitchen | close the blind | close the blind | Close blind?
    Kitchen | towel rail on | turn on the towel rail in heat mode | Towel rail on in heat mode?
    Kitchen | bedroom ac on | turn on the bedroom AC in its last or default mode | Bedroom AC on?
    Ken's Room | set the temperature to 22 | set the Daikin to 22 degrees in heat mode \
        | Daikin to 22 degrees in heat mode?
    Kitchen | lights off upstairs except ken's room \
        | turn off Lamp 1 in Bedroom 2, Lamp 2 in Bedroom 2 and the landing light, \
but not Ken's Room \
        | Lamp 1 in Bedroom 2, Lamp 2 in Bedroom 2 and landing light off, but not Ken's Room?
    Kitchen | turn off all the switches \
        | turn off the freezer, the kettle, the iPad charger, Plug 1, Plug 2 and Plug 3 \
        | Freezer, kettle, iPad charger, Plug 1, Plug 2 and Plug 3 off?
    """,
    "ja": """
    キッチン | キッチンの照明を消して | 照明を消します | 照明オフ？
    廊下 | キッチンの照明を消して | キッチンの照明を消します | キッチンの照明オフ？
    キッチン | 電気消して | キッチンの照明とスポットライトを消します | 照明オフ？
    キッチン | テレビ消して | テレビを消します | テレビオフ？
    キッチン | 屋外の電気を消して | 屋外の照明4台を消します | 屋外の照明オフ？
    リビング | 温度を22度にして | エアコンを冷房で22度にします | エアコンを冷房で22度に？
    キッチン | ケトルを消して、ブラインドを閉めて | ケトルを消し、ブラインドを閉めます \
        | ケトルオフ、ブラインドを閉める？
    キッチン | 空調を全部消して \
        | 床暖房、ケンのエアコン、リビングのエアコンと作業場のエアコンを消します \
        | 床暖房、ケンのエアコン、リビングのエアコンと作業場のエアコンオフ？
    """,
}
COACHED = {"en": 'Say "do it" to {}.', "ja": "「実行して」と言えば、{}。"}

# Asked in the kitchen.
ANSWERS = {
    "en": """
    status of Ken | Ken is at School.
    status of James | James is at home.
    status of Mum | Mum is away.
    are the curtains open | No, the curtains are closed.
    are Ken's blinds open | Yes, Ken's Blinds are open.
    status of the French windows | The French Windows are closed.
    status of the bench LEDs | The bench LEDs in the workshop are off.
    status of the Sonos | The Sonos is paused, at 50% volume.
    status of the groceries | The groceries are empty.
    is the telly on | Yes, the telly is playing, at 50% volume.
    turn on the fairy lights | The fairy lights are unavailable.
    status of the leak sensor | The leak sensor is dry.
    status of the smoke alarm | The smoke alarm is detecting no smoke.
    status of Guardian | The Guardian is armed in away mode.
    status of bin collection | The Bin Collection is March 5, 2030, at 7:30 AM.
    turn off the fan outside | I can't see any fans outside.
    turn off the fan in the basement | I can't see any fans in the basement.
    turn off the landing fan | I can't see any fans on the landing.
    """,
    "ja": """
    掃除機の状態を教えて | 掃除機は充電台にあります。
    ケンの状態を教えて | ケンはSchoolにいます。
    ジェームズの状態を教えて | ジェームズは家にいます。
    洗濯機の状態を教えて | 洗濯機は状態がわかりません。
    冷凍庫の状態を教えて | 冷凍庫はオンです。
    床暖房の状態を教えて | 床暖房は暖房になっています。設定温度は21度です。
    人感センサーの状態を教えて | 人感センサーは動きを検知しています。
    ガーディアンの状態を教えて | ガーディアンは外出モードで警戒中です。
    窓は開いてる？ | 窓はすべて閉まっています。
    ドアは施錠されてる？ | 鍵はどちらも施錠されています。
    何度？ | 床暖房の測定値は20度です。
    """,
}


def rows(table):
    return [[cell.strip() for cell in line.split("|")] for line in table.strip().splitlines()]


@pytest.fixture
async def home(hass, language):
    return await furnish(hass, messy_home(language))


@pytest.fixture
def chat_in(hass, entry):
    async def start(room):
        return Chat(hass, entity_id(hass, entry, "agent"), device_id=await add_device(hass, room))

    return start


@pytest.mark.parametrize("language", ["en", "ja"])
async def test_read_backs(hass, entry, chat_in, language):
    for room, request, coached, _ in rows(READ_BACKS[language]):
        assert await (await chat_in(room)).say(request) == COACHED[language].format(coached)
    await set_switch(hass, entry, "quiet", True)
    for room, request, _, terse in rows(READ_BACKS[language]):
        assert await (await chat_in(room)).say(request) == terse


@pytest.mark.parametrize("language", ["en", "ja"])
async def test_answers(chat_in, language):
    chat = await chat_in({"en": "Kitchen", "ja": "キッチン"}[language])
    for question, answer in rows(ANSWERS[language]):
        assert await chat.say(question) == answer


@pytest.mark.parametrize(
    ("language", "room", "request_"),
    [("en", "Kitchen", "lights off"), ("ja", "キッチン", "電気消して")],
)
async def test_a_plain_uncoached_read_back_takes_about_a_second(
    hass, entry, chat_in, room, request_
):
    await set_switch(hass, entry, "quiet", True)
    assert speaking_time(await (await chat_in(room)).say(request_)) <= 1.1


@pytest.mark.parametrize("language", ["ja"])
async def test_languages_are_named_in_the_language_of_the_reply(chat):
    chat.language = "de"
    assert "英語と日本語" in await chat.say("Licht aus")


async def test_the_room_is_called_what_the_person_called_it(home, chat):
    home["light.fairy"].set_available(True)
    assert (await chat.say("snug lights off")).endswith("the ceiling light in the Snug.")


async def test_a_models_name_is_only_ever_one_of_the_entitys_own(hass, gemini_entry, model):
    model.default = {"action": "set_power", "args": {"name": "tELLy!!", "power": "off"}}
    reply = await Chat(hass, entity_id(hass, gemini_entry, "agent")).say("enough of that racket")
    assert reply == 'Say "do it" to turn off the telly.'


async def test_a_room_is_sent_only_what_may_change_and_can_be_undone(chat, calls):
    await chat.say("kitchen lights on", "do it", "undo that", "do it")
    assert sent(calls) == [
        ("light.turn_on", ["light.island"]),
        ("light.turn_off", ["light.island"]),
    ]


async def test_what_is_named_unknown_or_assumed_is_always_sent(chat, calls):
    await chat.say("vice lamp off", "do it", "workshop lights off", "do it")
    assert [call.entity_ids for call in calls] == [["light.vice"], ["light.bench", "light.tube"]]


async def test_a_room_that_seems_so_already_is_still_offered(chat_in, calls):
    there, elsewhere = await chat_in("Outside"), await chat_in("Kitchen")
    assert "already" not in await there.say("lights on")
    assert "already" in await elsewhere.insist("lights on outside")
    assert [len(call.entity_ids) for call in calls] == [4]


async def test_a_later_step_does_not_trust_states_that_an_earlier_one_changes(hass, chat):
    await chat.say("turn off all the lights and turn on the kitchen lights", "do it")
    lit = {state.entity_id for state in hass.states.async_all("light") if state.state == "on"}
    assert lit == {"light.kitchen", "light.spots", "light.island"}


async def test_them_includes_what_was_so_already(chat, calls):
    await chat.say("kitchen lights on", "do it", "turn them off", "do it")
    assert sorted(calls[1].entity_ids) == ["light.island", "light.kitchen", "light.spots"]


async def test_a_blind_is_open_already_only_if_it_is_fully_open(home, chat, calls):
    await home["cover.left"].change(current_position=40)
    for each in ("cover.ken", "cover.right"):
        await home[each].change(current_position=100)
    await chat.say("open the awnings upstairs", "do it")
    assert sent(calls) == [("cover.open_cover", ["cover.left"])]


async def test_brighter_lights_a_lamp_only_where_none_is_lit(home, chat_in, calls):
    chat = await chat_in("Living Room")
    await chat.insist("make the lights brighter")
    await home["light.ceiling"].change(is_on=False)
    await chat.insist("make the lights brighter")
    assert sent(calls) == [
        ("light.turn_on", ["light.ceiling"], {"brightness_pct": 60}),
        ("light.turn_on", ["light.ceiling", "light.go"], {"brightness_pct": 20}),
    ]


async def test_what_is_unavailable_is_mentioned_once_and_briefly(home, chat):
    assert (await chat.say("all lights off")).startswith("The fairy lights are unavailable. Say")
    assert await chat.say("do it") == "Done."
    for each in ("light.go", "light.ken", "light.ceiling"):
        home[each].set_available(False)
    assert (await chat.say("all lights on")).startswith("3 lights are unavailable. Say")


async def test_which_ones_names_a_few_and_counts_many_by_room(chat):
    assert await chat.say("lights off outside", "which ones") == (
        'Say "do it" to turn off Path Light 1 outside, Path Light 2 outside, Path Light 3 outside '
        "and Path Light 4 outside."
    )
    by_room = await chat.say("set all the lights to 30 percent", "which ones")
    assert "3 lights in the kitchen, 2 lights in Ken's Room" in by_room


def plan_of(kind, verb, names, classes=None):
    items = tuple(
        Item(f"{kind}.n{at}", name, "Den", kind, classes and classes[at], is_here=True)
        for at, name in enumerate(names)
    )
    return Plan((Change(kind, Effect(verb), items, Extent(room="Den"), ()),))


def wording(code="en"):
    return Wording(load_languages()[code])


def test_a_freezer_is_named_among_any_number_of_switches():
    plan = plan_of(Kind.SWITCH, "off", [*(f"Plug {n}" for n in range(40)), "Freezer"])
    text = wording().read_back(plan, terse=True)
    assert text.startswith("Freezer, Plug 0")
    assert text.endswith("and 26 more off?")


@pytest.mark.parametrize(
    ("code", "expected"),
    [("en", "Close 1 blind and 3 curtains?"), ("ja", "カーテン3枚とブラインド1枚を閉める？")],
)
def test_blinds_and_curtains_are_counted_apart(code, expected):
    plan = plan_of(Kind.COVER, "close", "ABCD", ["blind", "curtain", "curtain", "curtain"])
    assert wording(code).read_back(plan, terse=True) == expected


@pytest.mark.parametrize(
    ("code", "name", "waiting", "done"),
    [
        ("en", "Lamp", "Lamp in the den off", "Turned off the lamp in the den"),
        ("ja", "ランプ", "Denのランプオフ", "Denのランプを消しました"),
    ],
)
def test_the_cards_label_has_the_room_and_no_future_tense(code, name, waiting, done):
    plan = plan_of(Kind.LIGHT, "off", [name])
    assert (wording(code).plan(plan), wording(code).plan(plan, is_done=True)) == (waiting, done)


@pytest.mark.parametrize("language", load_languages().values(), ids=load_languages())
def test_the_shortest_read_backs_keep_the_phrase_out_of_their_last_second(language):
    phrases = Phrases([language.phrases])
    for verb in language.speech.verbs:
        text = Wording(language).read_back(plan_of(Kind.FAN, verb, ["A 1"]), terse=False)
        assert not phrases.echoes_confirm(text, language.characters_per_second), text


@pytest.mark.parametrize("language", load_languages().values(), ids=load_languages())
def test_no_phrase_but_a_confirm_phrase_confirms(language):
    every = Phrases([each.phrases for each in load_languages().values()])
    lists = language.phrases
    assert set(lists.halt) <= set(lists.cancel)
    others = (*lists.agreement, *lists.near_misses, *lists.repeat, *lists.which, *lists.cancel)
    for phrase in others:
        for word in ("", *lists.emphasis):
            assert not every.confirms(f"{word} {phrase}"), phrase
            assert not every.confirms(f"{phrase} {word}"), phrase
    for meaning, phrases in (
        (Meaning.NEAR_MISS, lists.near_misses),
        (Meaning.REPEAT, lists.repeat),
        (Meaning.WHICH, lists.which),
    ):
        assert {every.meaning(phrase) for phrase in phrases} == {meaning}
