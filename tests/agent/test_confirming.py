"""The main job, typed: nothing is called but what was read back and confirmed."""

import asyncio
from dataclasses import replace

from homeassistant.components.homeassistant.exposed_entities import async_expose_entity
import pytest

from custom_components.second_thought.consent.phrases import Phrases
from custom_components.second_thought.languages import load_languages
from rig.agent import Chat, add_agent, entity_id, pipeline_of, stored_permits
from rig.calls import record_calls, sent
from rig.home import add_device
from rig.users import add_user, entity_policy

REQUEST = "turn off the kitchen light"
KITCHEN_OFF = [("light.turn_off", ["light.kitchen"])]


@pytest.mark.parametrize(
    ("language", "request_", "confirmation"),
    [
        ("en", REQUEST, "do it"),
        ("en", "Kitchen lights OFF.", "Yes, do it please!"),
        ("en", "OK Nabu, switch the kitchen light off", "Okay Nabu, go ahead."),
        ("en", REQUEST, "実行して"),
        ("ja", "キッチンの電気を消して", "実行してください。"),
        ("ja", "ｷｯﾁﾝの照明をけして", "じっこう して"),
        ("ja", "台所の電気を消して", "ＣＯＮＦＩＲＭ"),
    ],
)
async def test_the_light_changes_once_and_only_when_confirmed(
    hass, chat, calls, request_, confirmation, moves
):
    await chat.say(request_)
    assert chat.last.continue_conversation
    assert not calls
    assert moves.latest == [("awaiting_confirmation", None)]
    await chat.say(confirmation)
    assert not chat.last.continue_conversation
    await chat.say(confirmation)
    assert sent(calls) == KITCHEN_OFF
    assert hass.states.is_state("light.kitchen", "off")


CANCELS = (
    "cancel", "no", "never mind", "やっぱりやめて", "do it, no wait", "don't do it", "実行しないで",
)  # fmt: skip
OTHER_MESSAGES = (
    "do it and now the weather", "Thank you.", "you", " ", "what time is it", "do it ❌", "x" * 501,
)  # fmt: skip


@pytest.mark.parametrize(
    ("messages", "ending"),
    [(CANCELS, ("cancelled", "cancel_phrase")), (OTHER_MESSAGES, ("dropped", "new_message"))],
)
async def test_anything_else_ends_the_proposal(hass, entry, calls, moves, messages, ending):
    for between in messages:
        moves.clear()
        chat = Chat(hass, entity_id(hass, entry, "agent"))
        await chat.say(REQUEST, between)
        assert not chat.last.continue_conversation, between
        await chat.say("do it")
        assert (calls, moves.latest) == ([], [ending]), between
    await hass.async_block_till_done()
    assert not stored_permits(hass, entry)


@pytest.mark.parametrize("agreement", ["yes", "Okay.", "はい", "お願いします", "yes please"])
async def test_agreement_gets_a_reminder_and_never_confirms(
    chat, calls, agreement, moves, is_reply
):
    await chat.say(REQUEST, agreement)
    assert chat.last.continue_conversation
    assert not calls
    assert moves.latest == [("awaiting_confirmation", None)]
    await chat.say("do it")
    assert sent(calls) == KITCHEN_OFF

    assert is_reply(await chat.say("turn on the desk lamp", agreement, agreement), "reminder")
    assert moves.latest[-1] == ("awaiting_confirmation", None)
    assert sent(calls) == KITCHEN_OFF


async def test_the_lease_runs_out_and_a_reminder_does_not_renew_it(chat, calls, advance, moves):
    await chat.say(REQUEST)
    advance(10)
    await chat.say("yes")
    advance(5.1)
    await chat.say("do it")
    assert not calls
    assert moves.latest == [("expired", "timed_out")]

    await chat.say(REQUEST)
    advance(14)
    await chat.say("do it")
    assert sent(calls) == KITCHEN_OFF


@pytest.mark.parametrize("options", [{"lease": 30, "fan_lease": 5}])
async def test_a_plan_takes_the_shortest_lease_of_its_kinds(chat, calls, advance, moves):
    await chat.say("turn off the kitchen light and turn on the bedroom fan")
    advance(6)
    await chat.say("do it")
    assert not calls
    assert moves.latest == [("expired", "timed_out")]
    await chat.say(REQUEST)
    advance(29)
    await chat.say("do it")
    assert sent(calls) == KITCHEN_OFF


@pytest.mark.parametrize("who", ["conversation_id", "satellite_id", "device_id", "user_id"])
async def test_nobody_else_confirms(hass, chat, calls, who, moves):
    chat.user_id = (await add_user(hass, "First")).id
    await chat.say(REQUEST)
    other = {
        "conversation_id": None,
        "satellite_id": "assist_satellite.other",
        "device_id": await add_device(hass),
        "user_id": (await add_user(hass, "Second")).id,
    }
    await replace(chat, **{who: other[who]}).say("do it")
    assert not calls
    # Newer Home Assistants turn another user away before the agent hears of it.
    untouched, dropped = [("awaiting_confirmation", None)], [("dropped", "other_speaker")]
    endings = {"conversation_id": [untouched], "user_id": [untouched, dropped]}
    assert moves.latest in endings.get(who, [dropped])


async def test_confirming_twice_at_once_calls_once(chat, calls):
    await chat.say(REQUEST)
    await asyncio.gather(chat.say("do it"), chat.say("do it"), chat.say("go ahead"))
    assert sent(calls) == KITCHEN_OFF


async def test_a_message_right_behind_the_confirmation_revokes_it(chat, calls, moves):
    await chat.say(REQUEST)
    await asyncio.gather(chat.say("do it"), chat.say("wait"))
    await chat.say("do it")
    assert not calls
    assert moves.latest == [("revoked", "cancel_phrase")]


async def test_a_late_wait_is_told_what_was_done(panel, calls):
    await panel.ask(REQUEST)
    await panel.ask("do it")
    late = await panel.ask("wait")
    assert (late["state"], late["reason"]) == ("done", "too_late")
    assert late["reply"].endswith("Turned off the kitchen light.")
    assert sent(calls) == KITCHEN_OFF


async def test_a_new_request_takes_the_place_of_the_last(chat, calls):
    await chat.say(REQUEST, "turn on the desk lamp", "do it")
    assert sent(calls) == [("light.turn_on", ["light.desk_lamp"])]


async def test_exposure_is_checked_again_before_the_call(hass, chat, calls, moves):
    await chat.say(REQUEST)
    async_expose_entity(hass, "conversation", "light.kitchen", False)
    await chat.say("do it")
    assert not calls
    assert moves.latest == [("refused", "not_allowed")]


async def test_nothing_pending_survives_a_reload(hass, entry, chat, calls, moves):
    await chat.say(REQUEST)
    await hass.config_entries.async_reload(entry.entry_id)
    await chat.say("do it")
    assert not calls
    assert moves.latest == [("cancelled", "shutdown")]


async def test_the_call_is_made_as_the_user_and_within_their_rights(hass, chat, calls, is_reply):
    policy = entity_policy(control=["light.kitchen"], read=["light.hall", "scene.movie"])
    chat.user_id = (await add_user(hass, "Guest", policy)).id
    for request, reason in (
        ("turn off the hall light", "no_permission"),
        ("turn on the desk lamp", "unknown_name"),
        ("activate movie time", "no_permission"),
    ):
        assert is_reply(await chat.insist(request), reason)
    assert not calls
    await chat.say("turn off all the lights", "do it")
    assert sent(calls) == KITCHEN_OFF
    assert calls[0].context.user_id == chat.user_id


def built_in_phrases():
    return Phrases([language.phrases for language in load_languages().values()])


@pytest.mark.parametrize("language", ["en", "ja"])
async def test_a_satellite_that_hears_itself_confirms_nothing(entry, chat, language):
    phrases = built_in_phrases()
    request = {"en": REQUEST, "ja": "キッチンの電気を消して"}[language]
    replies = [await chat.say(text) for text in (request, "yes", "no", "do it", request, "do it")]
    replies.append(await chat.say("add do it to the shopping list"))
    templates = load_languages()[language].replies.values()
    pace = load_languages()[language].characters_per_second
    plan = {"en": "turn on the light", "ja": "照明を消し"}[language]
    fixed = (each.replace("{plan}", plan) for each in templates if isinstance(each, str))
    for reply in (*replies, *fixed):
        assert not any(phrases.confirms(reply[start:]) for start in range(len(reply))), reply
        assert not phrases.echoes_confirm(reply, pace), reply


async def test_a_name_that_ends_in_the_confirm_phrase_does_not_end_a_reply(hass, entry, chat):
    hass.states.async_set("light.odd", "on", {"friendly_name": "Go Ahead"})
    async_expose_entity(hass, "conversation", "light.odd", True)
    reply = await chat.say("which lights are on")
    reply += await chat.say("turn off the go ahead light", "do it")
    assert "go ahead" in reply.lower()
    assert not built_in_phrases().echoes_confirm(reply, 18)


async def test_another_language_is_told_so(hass, chat, calls):
    chat.language = "de"
    assert "English" in await chat.say("Schalte das Küchenlicht aus")
    assert "English" in await chat.insist(REQUEST)
    assert not calls
    chat.language = "en-GB"
    await chat.say(REQUEST, "do it")
    assert sent(calls) == KITCHEN_OFF


async def test_the_chat_dialog_runs_the_main_job(hass, home, open_dialog):
    entry = await add_agent(hass)
    calls = record_calls(hass)
    dialog = await open_dialog(pipeline_of(hass, entry))
    assert (await dialog.type(REQUEST)).continue_conversation
    assert not calls
    await dialog.type("do it")
    assert sent(calls) == KITCHEN_OFF


async def test_a_flood_is_refused_for_a_minute(hass, entry, calls, advance):
    chat = Chat(hass, entity_id(hass, entry, "agent"))
    reply = await chat.say(*["what time is it"] * 599, REQUEST, "do it")
    assert reply.endswith(load_languages()["en"].replies["too_fast"])
    assert not calls
    advance(61)
    await chat.say(REQUEST, "do it")
    assert sent(calls) == KITCHEN_OFF
