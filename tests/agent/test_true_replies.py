"""A reply says "nothing changed" or "actions are paused" only when that is true."""

from rig.agent import Panel, entity_id

REQUEST = "turn off the kitchen light"
OUTCOME = "Turned off the kitchen light."
NOTHING_CHANGED = "nothing changed"


async def test_a_late_cancel_is_told_of_the_change_whatever_came_between(hass, entry, calls):
    small_talk = ("thanks", "yes", "you", "what time is it", "is the hall light on", "flibber")
    for between in (*small_talk, "do it", "wait", "unlock the front door"):
        panel = Panel(hass, between)
        await panel.ask(REQUEST)
        await panel.ask("do it")
        await panel.ask(between)
        late = await panel.ask("cancel that")
        assert (late["state"], late["reason"]) == ("done", "too_late"), between
        assert late["reply"].endswith(OUTCOME)
    assert len(calls) == 9


async def test_no_remark_after_a_change_is_told_that_nothing_changed(hass, gemini_entry):
    for text, reason, is_told_the_outcome in (
        ("turn off the kitchen light, no wait", "retracted", True),
        ("don't turn off the kitchen light", "negated", True),
        ("turn off the kitchen light in ten minutes", "scheduled", False),
        ("you", "garbled", False),
        ("flibber the gibbet", "model_unusable", False),
    ):
        panel, shopper = Panel(hass, reason), Panel(hass, f"{reason} list")
        await panel.ask(REQUEST)
        await panel.ask("do it")
        await panel.ask("thanks")
        await shopper.ask("add milk to the shopping list")
        late, after_list = await panel.ask(text), await shopper.ask(text)
        assert late["reason"] == after_list["reason"] == reason
        assert NOTHING_CHANGED not in late["reply"] + after_list["reply"]
        assert late["reply"].endswith(OUTCOME) == is_told_the_outcome
    await panel.ask(REQUEST)
    assert NOTHING_CHANGED in (await panel.ask("turn off the hall light, no wait"))["reply"]


async def test_a_cancel_with_nothing_to_cancel_claims_nothing(hass, entry, chat, calls, advance):
    assert NOTHING_CHANGED not in await chat.say("add milk to the shopping list", "cancel that")
    await chat.say(REQUEST, "do it")
    advance(200)
    assert await chat.say("cancel that") == "Nothing is waiting for an answer."
    await chat.say(REQUEST, "do it")
    await hass.config_entries.async_reload(entry.entry_id)
    assert NOTHING_CHANGED not in await chat.say("cancel that")


async def test_a_cancel_of_a_newer_request_is_about_that_request(chat, calls):
    await chat.say(REQUEST, "do it")
    assert NOTHING_CHANGED in await chat.say("turn off the light", "cancel")
    assert NOTHING_CHANGED in await chat.say("turn on the desk lamp", "cancel")
    assert NOTHING_CHANGED in await chat.say("cancel")
    assert len(calls) == 1


async def test_a_pause_that_has_ended_is_in_the_past(hass, entry, chat, calls):
    pause = {"entity_id": entity_id(hass, entry, "pause")}
    await chat.say(REQUEST)
    await hass.services.async_call("switch", "turn_on", pause, blocking=True)
    assert "are paused" in await chat.say("do it")
    await hass.services.async_call("switch", "turn_off", pause, blocking=True)
    assert "were paused" in await chat.say("do it")
    assert not [call for call in calls if call.domain == "light"]
