"""Timers and lists act at once, so only on words that plainly ask for it."""

from homeassistant.components.intent import async_register_timer_handler
import pytest

from rig.agent import Chat, entity_id
from rig.home import add_device

CANCEL = {"action": "timer", "args": {"operation": "cancel"}}
NOT_CANCELLING = [
    "don't cancel the timer",
    "I wouldn't scrap the timer",
    "no need to touch the timer",
    "leave the timer alone",
    "did you cancel the timer",
    "will the timer ever ring",
    "should I scrap the timer?",
    "has the timer been scrapped",
    "I already cancelled the timer",
    "scrap the timer if the pasta is ready",
    "scrap the timer in five minutes",
    "scrap the timer, no wait, the other thing",
    "he said scrap the timer",
    "no scrapping the timer",
    "scrap everything except the timer",
    "the timer must stay",
    "give the timer another minute",
    "thanks for the timer",
    "タイマーを延ばして",
    "タイマーは放っておいて",
    "タイマーを止めてもいい？",
    "タイマーは止めないで",
    "タイマーを破棄するな",
    "タイマー止めんといて",
    "タイマーは消さんでええよ",
    "タイマーはそのままで",
    "タイマー止めたっけ",
    "タイマーは止まった？",
    "茹で上がったらタイマーを破棄して",
    "タイマーを破棄する必要はない",
]
NOT_ADDING = [
    "did I put milk on the list?",
    "is milk on the list",
    "I put milk on the list yesterday",
    "show me whether the list has milk",
    "never put milk on that list",
    "milk shouldn't go on the list",
    "if we run out, milk goes on the list",
    "jot milk, no wait, eggs on the list",
    "take milk off the list",
    "tick off milk on the list",
    "look for milk on my list",
    "リストの牛乳を削除して",
    "牛乳をリストで探して",
    "リストに牛乳を追加する？",
    "牛乳はリストに入れた？",
    "牛乳はリストにありますか",
    "牛乳をリストに載せないで",
    "もし安かったら牛乳をリストに追加して",
    "牛乳じゃなくて卵をリストに載せて",
]
# What is said, and the item that it adds.
ITEMS = {
    "en": [
        ("add milk, no wait, eggs to the shopping list", "eggs"),
        ("add milk no wait eggs to the list", "eggs"),
        ("put jam, sorry, honey on my shopping list", "honey"),
        ("add tea I mean coffee to the list", "coffee"),
        ("add rice, scratch that, beans, no, lentils to the list", "lentils"),
        ("add milk, never mind, to the list", None),
        ("add bread and milk, no wait, eggs to the list", None),
        ("add milk, no wait, don't add it to the list", None),
        ("add milk but not eggs to the list", None),
        ("add two lemons, no, three, to the list", None),
        ("add green apples, I mean red, to the list", None),
        ("add two, no, three lemons to the list", "three lemons"),
        ("add nothing to the list", None),
        ("add no bake cookies to the list", "no bake cookies"),
        ("add a door stop to the list", "a door stop"),
        ("add cancel the gym tomorrow to the list", "cancel the gym tomorrow"),
    ],
    "ja": [
        ("買い物リストに牛乳、じゃなくて卵を追加して", "卵"),
        ("牛乳じゃなくて卵をリストに入れて", "卵"),
        ("リストにパン、いや、バターを追加して", "バター"),
        ("リストに牛乳、やっぱりやめて、卵を追加して", "卵"),
        ("リストに牛乳を入れないで卵を入れて", None),
        ("リストにイヤホンを追加して", "イヤホン"),
        ("リストに明太子とたらこを追加して", "明太子とたらこ"),
        ("リストにストップウォッチを追加して", "ストップウォッチ"),
    ],
}


@pytest.fixture
async def timers(hass, home):
    """A device that has timers, and what has happened to them."""
    device_id, events = await add_device(hass, "Kitchen"), []
    async_register_timer_handler(
        hass, device_id, lambda event, timer: events.append((event, timer.name, timer.seconds))
    )
    return device_id, events


def items(home):
    return [item.summary.lower() for item in home["todo.shopping_list"].todo_items]


async def test_a_mistaken_model_does_not_act(hass, home, gemini_entry, model, timers):
    device_id, events = timers

    async def say(text):
        chat = Chat(hass, entity_id(hass, gemini_entry, "agent"), device_id=device_id)
        return await chat.say(text)

    def adding(text):
        return {"action": "add_to_list", "args": {"item": "milk" if text.isascii() else "牛乳"}}

    await say("set a timer for ten minutes")
    for text in (*NOT_CANCELLING, *NOT_ADDING):
        model.default = CANCEL if text in NOT_CANCELLING else adding(text)
        reply = await say(text)
        assert (len(events), items(home)) == (1, []), text
        assert "model" not in reply

    model.default = {"action": "timer", "args": {"operation": "status"}}
    assert "left" in await say("will the timer ever ring")
    for text in ("could you jot milk on the list?", "リストに牛乳を載せてくれない？"):
        model.default = adding(text)
        await say(text)
    model.default = CANCEL
    await say("scrap the timer")
    assert (len(events), items(home)) == (2, ["milk", "牛乳"])


@pytest.mark.parametrize("language", ITEMS)
async def test_an_item_is_added_as_it_was_corrected(home, panel, language):
    for text, item in ITEMS[language]:
        before = len(items(home))
        state = (await panel.ask(text))["state"]
        expected = ("answered", [item]) if item else ("refused", [])
        assert (state, items(home)[before:]) == expected, text


async def test_a_negation_is_understood_without_a_model(home, panel):
    for text in ("don't cancel the timer", "don't add milk to the list"):
        assert (await panel.ask(text))["reason"] == "negated"
    assert not items(home)


async def test_a_timer_is_set_as_it_was_corrected(chat, timers):
    chat.device_id, events = timers
    for turns, name, seconds in [
        (["set a timer for five minutes, sorry, ten minutes"], None, 600),
        (["set a timer for five, no wait, two minutes"], None, 120),
        (["set a timer", "five minutes, no wait, ten minutes"], None, 600),
        (["set a pasta, I mean rice timer for one minute"], "rice", 60),
        (["パスタじゃなくて卵のタイマーを3分でセットして"], "卵", 180),
        (["タイマーを5分、やっぱり10分にして"], None, 600),
    ]:
        events.clear()
        await chat.say(*turns)
        assert events == [("started", name, seconds)], turns
    assert "didn't understand" in await chat.say("set a timer for five minutes um ten minutes")
