"""The owner's phrases are answers, and never requests, questions or negations."""

from homeassistant.const import EVENT_HOMEASSISTANT_STARTED
from homeassistant.core import CoreState
import pytest

from rig.agent import Panel, add_agent, record_moves, set_options, set_switch

REQUEST = "Turn off the kitchen light"

REFUSED = {
    "phrase_request": (
        "Turn it off, undo, Put it back, lights out, off, down, brighter, the kitchen, "
        "turn on the kettle, unlock the door, set a timer, it's too dark, "
        "dim the snug at nine, make it blue, play some jazz, add milk to the list, good night, "
        "消して, つけて, 元に戻して, 明るくして, キッチンの電気, "
        "鍵を開けて, タイマーをかけて, 暗すぎる"
    ),
    "phrase_question": (
        "what, which ones, say that again, どれ, なに, "
        "are you sure, is it on, why, ready?, what's the time, tell me a joke, "
        "how about it, can you do it, shall I, いいの, いいですか, なぜ, 本当？, いいかな"
    ),
    "phrase_negation": (
        "don't send it, not that, never ever, I wouldn't, no more of that, negative, nothing, "
        "why not, uh uh, あかん, やらん, "
        "やらないで, やらなくていい, やるな, いらない, 送りません, 無理"
    ),
}
CONFIRM = (
    "confirmed, make it so, engage, proceed, go for it, send it, let's go, carry on, thumbs up, "
    "that's it, やって, 進めて, 決定, 必ず実行, おまかせ, かしこまり, それでいこう"
)
CANCEL = "belay that, halt, hold it, hold off, scrap that, don't, やめろ, 待て"
SHORTENED = {
    "en": (
        "turn off the kitchen light, turn on the desk lamp, close the curtains, pause the TV, "
        "mute the TV, dim the kitchen light, set the bedroom fan to 50 percent, "
        "set the air conditioner to 21 degrees, start the vacuum, activate movie time"
    ),
    "ja": "キッチンの電気を消して, デスクライトをつけて, カーテンを閉めて, テレビを一時停止して",
}


@pytest.mark.parametrize("field", ["confirm_phrases", "cancel_phrases"])
async def test_each_is_refused_with_its_cause(entry, submit_options, field):
    causes = {phrase: cause for cause, each in REFUSED.items() for phrase in each.split(", ")}
    found = {}
    for phrase in causes:
        form = await submit_options(entry, "confirmation", **{field: [phrase]})
        found[phrase] = form.get("errors", {}).get("base")
    assert found == causes


async def test_a_confirm_phrase_holds_no_word_that_cancels(entry, submit_options):
    for phrase in ("stop that now", "wait for it", "だめだよ"):
        form = await submit_options(entry, "confirmation", confirm_phrases=[phrase])
        assert form.get("errors") == {"base": "phrase_negation"}, phrase


async def test_plain_answers_are_accepted(entry, submit_options):
    phrases = {"confirm_phrases": CONFIRM.split(", "), "cancel_phrases": CANCEL.split(", ")}
    result = await submit_options(entry, "confirmation", **phrases)
    assert result["type"] == "create_entry", result["description_placeholders"]


@pytest.mark.parametrize("phrase", ["やって", "実行", "confirmed", "go for it"])
@pytest.mark.parametrize("is_new", [True, False])
async def test_a_near_miss_confirms_once_it_is_listed(
    hass, entry, panel, calls, submit_options, issues, is_reply, phrase, is_new
):
    await panel.ask(REQUEST)
    assert is_reply((await panel.ask(phrase))["reply"], "reminder")
    assert not calls
    if is_new:
        await submit_options(entry, "confirmation", confirm_phrases=[phrase])
    else:
        await set_options(hass, entry, confirm_phrases=[phrase])
    await panel.ask(REQUEST)
    assert (await panel.ask(phrase))["state"] == "done"
    assert (len(calls), issues()) == (1, {})


@pytest.mark.parametrize("options", [{"cancel_phrases": ["excuse me", "pardon", "halt", "えっ"]}])
async def test_a_stored_cancel_phrase_outranks_a_built_in_meaning(
    entry, panel, calls, submit_options, options
):
    result = await submit_options(entry, "confirmation", lease=20, **options)
    assert result["type"] == "create_entry", result["description_placeholders"]
    for phrase in options["cancel_phrases"]:
        await panel.ask(REQUEST)
        assert (await panel.ask(phrase))["state"] == "cancelled", phrase
    assert not calls


@pytest.mark.parametrize("options", [{"confirm_phrases": ["say again", "off"]}])
async def test_a_stored_question_or_ending_of_a_read_back_does_not_confirm(
    entry, panel, calls, repair
):
    asked = await panel.ask(REQUEST)
    again = await panel.ask("say again")
    assert (again["proposal_id"], again["state"]) == (asked["proposal_id"], asked["state"])
    assert (await panel.ask("off"))["proposal_id"] != asked["proposal_id"]
    assert not calls
    await repair("phrases_ignored")
    assert entry.options["confirm_phrases"] == []


@pytest.mark.parametrize("language", ["en", "ja"])
async def test_nothing_that_ends_a_short_read_back_can_confirm(
    hass, entry, panel, submit_options, language
):
    await set_switch(hass, entry, "quiet", is_on=True)
    replies = [await panel.ask(request) for request in SHORTENED[language].split(", ")]
    assert {reply["state"] for reply in replies} == {"awaiting_confirmation"}
    for reply in replies:
        text = reply["reply"].rstrip("?？")
        ending = text.split()[-1] if language == "en" else text[-2:]
        form = await submit_options(entry, "confirmation", confirm_phrases=[ending])
        assert form.get("errors"), text


async def test_stored_ones_are_not_obeyed(hass, calls, repair, issues):
    confirm, cancel = ["turn it off", "make it so", "やらないで"], ["undo", "belay that"]
    entry = await add_agent(hass, confirm_phrases=confirm, cancel_phrases=cancel)
    panel, moves = Panel(hass), record_moves(hass, entry)
    for phrase in ("turn it off", "やらないで"):
        asked = await panel.ask("Turn on the floor lamp")
        assert (await panel.ask(phrase))["proposal_id"] != asked["proposal_id"]
    assert not calls
    assert set(moves.latest) == {("dropped", "new_message")}
    await panel.ask("Turn off the kitchen light")
    await panel.ask("Make it so")
    assert len(calls) == 1
    assert (await panel.ask("Undo"))["state"] == "awaiting_confirmation"
    assert entry.options["confirm_phrases"] == confirm
    await repair("phrases_ignored")
    assert entry.options == {"confirm_phrases": ["make it so"], "cancel_phrases": ["belay that"]}
    assert not issues()


async def test_one_that_names_a_device_which_loads_later(hass, issues):
    hass.set_state(CoreState.starting)
    await add_agent(hass, confirm_phrases=["showtime"])
    hass.states.async_set("scene.showtime", "unknown")
    hass.set_state(CoreState.running)
    hass.bus.async_fire(EVENT_HOMEASSISTANT_STARTED)
    await hass.async_block_till_done()
    assert "phrases_ignored" in issues()
