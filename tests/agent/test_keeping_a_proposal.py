"""What people say instead of the phrase, and how long they are told it."""

import pytest

from rig.agent import Panel
from rig.calls import sent
from rig.users import add_user

REQUESTS = {"en": "turn off the kitchen light", "ja": "キッチンの電気を消して"}
REQUEST = REQUESTS["en"]
KITCHEN_OFF = [("light.turn_off", ["light.kitchen"])]


@pytest.mark.parametrize(
    ("language", "phrases"),
    [
        ("en", ["Do it now.", "just do it", "do it, do it", "yes, just do it now please"]),
        ("ja", ["今すぐ実行して", "実行して、実行して"]),
    ],
)
async def test_the_phrase_confirms_with_emphasis(panel, calls, language, phrases):
    for phrase in phrases:
        await panel.ask(REQUESTS[language])
        assert (await panel.ask(phrase))["state"] == "done"
    assert sent(calls) == KITCHEN_OFF * len(phrases)


@pytest.mark.parametrize("text", ["do it not now", "do it, no", "just", "now", "don't do it now"])
async def test_emphasis_makes_no_phrase_of_other_words(panel, calls, moves, text):
    await panel.ask(REQUEST)
    await panel.ask(text)
    assert moves.latest[0][0] in ("dropped", "cancelled")
    assert not calls


@pytest.mark.parametrize(
    ("language", "texts"),
    [
        ("en", ["yes", "yes", "Do it?", "confirmed", "ok, go for it"]),
        ("ja", ["はい", "はい", "やって", "実行", "実行して？"]),
    ],
)
async def test_a_near_miss_gets_the_reminder(panel, calls, is_reply, language, texts):
    offer = await panel.ask(REQUESTS[language])
    for text in texts:
        response = await panel.ask(text)
        assert is_reply(response["reply"], "reminder")
        assert (response["proposal_id"], calls) == (offer["proposal_id"], [])
    await panel.ask("do it")
    assert sent(calls) == KITCHEN_OFF


async def test_reminders_do_not_lengthen_the_time_to_confirm(panel, calls, advance):
    await panel.ask(REQUEST)
    for _ in range(2):
        advance(8)
        response = await panel.ask("yes")
    assert (await panel.ask("do it"))["reason"] == "timed_out"
    assert (response["state"], calls) == ("expired", [])


@pytest.mark.parametrize(
    ("language", "question"),
    [("en", "What?"), ("en", "sorry, say that again please"), ("ja", "もう一度言って")],
)
async def test_a_read_back_is_repeated_with_new_time(panel, calls, advance, language, question):
    offer = await panel.ask(REQUESTS[language])
    advance(14)
    again = await panel.ask(question)
    assert (again["reply"], again["proposal_id"]) == (offer["reply"], offer["proposal_id"])
    advance(14)
    await panel.ask("do it")
    assert sent(calls) == KITCHEN_OFF


async def test_no_question_keeps_a_proposal_past_a_minute(panel, calls, advance):
    await panel.ask(REQUEST)
    for _ in range(5):
        advance(11)
        assert (await panel.ask("what"))["state"] == "awaiting_confirmation"
    advance(6)
    assert (await panel.ask("do it"))["reason"] == "timed_out"
    assert not calls


async def test_which_ones_names_them_all(hass, panel, calls):
    offer = await panel.ask("set all the lights to 30 percent")
    answer = await panel.ask("Which ones?")
    entity_ids = [each for call in offer["plan"] for each in call["entity_id"]]
    assert len(entity_ids) > 3
    for each in entity_ids:
        assert hass.states.get(each).name.lower() in answer["reply"].lower()
    assert (await panel.ask("do it"))["proposal_id"] == offer["proposal_id"]
    assert len(calls) == len(offer["plan"])


async def test_an_answer_is_repeated_but_not_a_read_back_that_has_ended(panel, calls, advance):
    answer = await panel.ask("is the hall light on")
    assert (await panel.ask("say that again"))["reply"] == answer["reply"]
    await panel.ask(REQUEST)
    advance(16)
    assert (await panel.ask("say that again"))["state"] == "expired"


@pytest.mark.parametrize("text", ["what time is it", "turn on the desk lamp", "purple monkeys"])
async def test_a_dropped_proposal_is_mentioned(panel, moves, is_reply, text):
    await panel.ask(REQUEST)
    reply = (await panel.ask(text))["reply"]
    assert moves.latest[0] == ("dropped", "new_message")
    assert is_reply(reply[: reply.index(".") + 1], "dropped")


async def test_a_proposal_that_is_added_to_is_not_called_dropped(panel, is_reply):
    await panel.ask(REQUEST)
    assert is_reply((await panel.ask("and the hall light"))["reply"], "read_back")


async def is_coached(panel):
    return "do it" in (await panel.ask(REQUEST))["reply"]


async def confirm_thrice(panel):
    for _ in range(3):
        assert await is_coached(panel)
        assert (await panel.ask("do it"))["reply"] == "Done."


async def test_coaching_ends_after_three_confirmations_in_a_row_by_that_user(hass, panel):
    for text in ("do it", "do it", "no"):
        await panel.ask(REQUEST)
        await panel.ask(text)
    await confirm_thrice(panel)
    assert not await is_coached(panel)
    await panel.ask("no")
    assert not await is_coached(Panel(hass, "another session"))
    assert await is_coached(Panel(hass, user_id=(await add_user(hass, "Guest")).id))


@pytest.mark.parametrize("seconds", [0, 16], ids=["a bare yes", "an expiry"])
async def test_coaching_comes_back(panel, advance, seconds):
    await confirm_thrice(panel)
    assert not await is_coached(panel)
    advance(seconds)
    await panel.ask("yes")
    assert await is_coached(panel)


async def test_a_dead_bulb_is_mentioned_once_unless_it_is_asked_for(home, panel, calls):
    async def is_mentioned(text="lounge lights off"):
        return "floor lamp" in (await panel.ask(text))["reply"].lower()

    for _ in range(2):
        home["light.floor_lamp"].set_available(False)
        assert await is_mentioned()
        assert not await is_mentioned()
        assert await is_mentioned("turn off the floor lamp and the hall light")
        home["light.floor_lamp"].set_available(True)
