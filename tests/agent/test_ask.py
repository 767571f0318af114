"""The `ask` and `cancel` actions, for clients that retry."""

import asyncio
from contextlib import suppress
import json

import aiohttp
from homeassistant.core import Context
from homeassistant.exceptions import ServiceValidationError
import probatio
import pytest

from custom_components.second_thought.dialogue import ask_sessions
from rig.agent import Panel, add_agent, press, stored_permits
from rig.calls import record_calls, sent
from rig.home import furnish
from rig.homes import small_home
from rig.instance import base_url, boot
from rig.loopback import until
from rig.users import access_token, add_user

REQUEST = "turn off the kitchen light"
KITCHEN_OFF = [("light.turn_off", ["light.kitchen"])]


async def refusal(request):
    with pytest.raises(ServiceValidationError) as caught:
        await request
    assert caught.value.translation_key not in str(caught.value)
    return caught.value.translation_key


async def test_the_response_has_the_state_the_ids_and_the_plan(panel, calls):
    offer = await panel.ask("set the kitchen light to 30 percent", "one")
    plan = [
        {"action": "light.turn_on", "entity_id": ["light.kitchen"], "data": {"brightness_pct": 30}}
    ]
    assert offer["state"] == "awaiting_confirmation"
    assert (offer["request_id"], offer["permit_id"], offer["plan"]) == ("one", None, plan)
    assert 14 < offer["expires_in"] <= 15
    done = await panel.ask("do it", proposal_id=offer["proposal_id"])
    assert (done["state"], done["proposal_id"]) == ("done", offer["proposal_id"])
    assert done["permit_id"]
    assert len(calls) == 1


async def test_a_retry_gets_the_first_result_even_in_flight(hass, gemini_entry, model, calls):
    panel = Panel(hass, client_type="voice")
    model.default = {"action": "set_light_power", "args": {"room": "Kitchen", "power": "off"}}
    model.delay = 0.05
    for text in ("I have finished cooking", "do it"):
        first, second = await asyncio.gather(panel.ask(text, text), panel.ask(text, text))
        assert first == second == await panel.ask(text, text)
    assert sent(calls) == KITCHEN_OFF
    assert len(model.generations) == 1
    await panel.ask("who wrote Emma")
    assert json.dumps(model.generations[-1].body).count("finished cooking") == 1


async def test_a_client_that_hangs_up_finds_the_result(hass, entry, calls):
    panel = Panel(hass, client_type="voice")
    await panel.ask(REQUEST)
    first = asyncio.create_task(panel.ask("do it", "confirm"))
    await until(lambda: stored_permits(hass, entry))
    first.cancel()
    assert (await panel.ask("do it", "confirm"))["state"] == "done"
    assert sent(calls) == KITCHEN_OFF


async def test_an_old_confirmation_does_not_confirm_a_newer_plan(hass, entry, panel, calls):
    await panel.ask("do it", "early")
    first = await panel.ask("turn on the desk lamp")
    await panel.ask(REQUEST)
    assert (await panel.ask("do it", "early"))["state"] == "nothing_pending"
    astray = await panel.ask("do it", proposal_id=first["proposal_id"])
    assert astray["state"] == "nothing_pending"
    assert not calls

    await press(hass, entry, "clear_history")
    await panel.ask(REQUEST)
    assert await refusal(panel.ask("do it", "early")) == "request_too_old"
    assert not calls


@pytest.mark.parametrize("message", ["wait", "hm", "what time is it", "x" * 501])
async def test_a_new_message_revokes_on_arrival(hass, entry, calls, message):
    panel = Panel(hass, client_type="voice")
    await panel.ask(REQUEST)
    confirmed, _ = await asyncio.gather(
        panel.ask("do it"), panel.ask(message), return_exceptions=True
    )
    reason = "cancel_phrase" if message == "wait" else "new_message"
    assert (confirmed["state"], confirmed["reason"]) == ("revoked", reason)
    assert (await panel.ask("do it"))["state"] == "nothing_pending"
    assert not calls


async def test_a_refused_message_ends_what_is_pending(hass, entry, calls):
    for number, (text, request_id, more) in enumerate(
        (
            ("wait", "offer", {}),
            ("wait", "confirmation", {}),
            ("wait", "forgotten", {}),
            ("do it", "offer", {}),
            ("wait", "new", {"client_type": "carrier pigeon"}),
            ("wait", "x" * 129, {}),
            ("wait", "new", {"config_entry_id": "mistyped"}),
        )
    ):
        panel = Panel(hass, str(number))
        await panel.ask("turn on the desk lamp", "forgotten")
        await panel.ask("do it", "confirmation")
        await press(hass, entry, "clear_history")
        offer = await panel.ask(REQUEST, "offer")
        with pytest.raises((ServiceValidationError, probatio.Invalid)):
            await panel.ask(text, request_id, **more)
        late = await panel.ask("do it", proposal_id=offer["proposal_id"])
        assert late["state"] == "nothing_pending", number
    assert {call.name for call in calls} == {"light.turn_on"}


async def test_a_retry_whose_response_is_gone_ends_nothing(hass, entry, panel, calls):
    await panel.ask("turn on the desk lamp", "offer")
    await panel.ask("do it", "confirmation")
    await press(hass, entry, "clear_history")
    await panel.ask(REQUEST)
    assert await refusal(panel.ask("turn on the desk lamp", "offer")) == "request_too_old"
    assert (await panel.ask("do it", "confirmation"))["reason"] == "already_handled"
    await panel.ask("do it")
    assert sent(calls)[1:] == KITCHEN_OFF


async def test_a_repeated_request_revokes_nothing(hass, entry, calls):
    panel = Panel(hass, client_type="voice")
    await panel.ask(REQUEST, "one")
    await asyncio.gather(panel.ask("do it"), panel.ask(REQUEST, "one"))
    assert sent(calls) == KITCHEN_OFF


async def test_a_session_belongs_to_its_user(hass, entry, calls):
    first, second = [Panel(hass, user_id=(await add_user(hass, name)).id) for name in "AB"]
    await first.ask(REQUEST)
    assert (await second.ask("do it"))["state"] == "nothing_pending"
    await hass.services.async_call(
        "second_thought", "cancel", {"session_id": "panel"}, True, Context(second.user_id)
    )
    assert not calls
    await first.ask("do it")
    assert sent(calls) == KITCHEN_OFF


async def test_cancel_ends_one_session_or_all(hass, entry, calls, moves):
    panels = [Panel(hass, name) for name in "abc"]
    for panel in panels:
        await panel.ask(REQUEST)
    await hass.services.async_call("second_thought", "cancel", {"session_id": "a"}, blocking=True)
    await panels[0].ask("do it")
    assert not calls
    await panels[1].ask("do it")
    await hass.services.async_call("second_thought", "cancel", blocking=True)
    await panels[2].ask("do it")
    assert sent(calls) == KITCHEN_OFF
    cancelled = ("cancelled", "cancel_action")
    assert moves.latest == [cancelled, ("done", None), cancelled]


async def test_a_response_is_not_repeated_after_15_minutes(entry, panel, calls, advance):
    await panel.ask(REQUEST, "one")
    done = await panel.ask("do it", "two")
    advance(10 * 60)
    assert await panel.ask("do it", "two") == done
    advance(10 * 60)
    assert await refusal(panel.ask(REQUEST, "one")) == "request_too_old"
    assert await refusal(panel.ask("do it", "two")) == "request_too_old"
    advance(15 * 60)
    assert (await panel.ask(REQUEST, "one"))["proposal_id"] != done["proposal_id"]
    assert sent(calls) == KITCHEN_OFF


@pytest.mark.parametrize("gap", ["idle", "reload"])
async def test_ids_of_an_ended_session_act_or_are_an_error(hass, entry, panel, calls, advance, gap):
    async def end_the_session():
        if gap == "idle":
            advance(15 * 60)
        else:
            await hass.config_entries.async_reload(entry.entry_id)

    await panel.ask(REQUEST, "one")
    first = await panel.ask("do it", "two")
    await end_the_session()
    await panel.ask("turn on the desk lamp", "one")
    retry = await panel.ask("do it", "two", proposal_id=first["proposal_id"])
    assert (retry["reason"], retry["permit_id"]) == ("already_handled", first["permit_id"])
    assert await refusal(panel.ask("do it", "two")) == "request_expired"
    assert (await panel.ask("do it", "three"))["state"] == "nothing_pending"
    assert sent(calls) == KITCHEN_OFF

    # A confirmation that names a new proposal is no retry.
    await end_the_session()
    offer = await panel.ask("turn on the desk lamp", "one")
    second = await panel.ask("do it", "two", proposal_id=offer["proposal_id"])
    await end_the_session()
    for named in ({}, {"proposal_id": offer["proposal_id"]}):
        assert (await panel.ask("do it", "two", **named))["permit_id"] == second["permit_id"]
    assert sent(calls) == [*KITCHEN_OFF, ("light.turn_on", ["light.desk_lamp"])]


async def test_sessions_expire_and_are_bounded(hass, entry, calls, advance, monkeypatch, moves):
    monkeypatch.setattr(ask_sessions, "MAX_SESSIONS_PER_USER", 5)
    ended, waiting = ("cancelled", "timed_out"), ("awaiting_confirmation", None)
    for number in range(20):
        await Panel(hass, str(number)).ask(REQUEST)
    assert moves.latest == [ended] * 15 + [waiting] * 5
    assert (await Panel(hass, "0").ask("do it", "late"))["state"] == "nothing_pending"
    advance(16 * 60)
    await Panel(hass, "new").ask("hello")
    assert moves.latest == [ended] * 20
    # Only a session that is forgotten takes other words under an id that it has used.
    for name in ("0", "1", "19"):
        assert (await Panel(hass, name).ask("hello"))["state"] == "answered"
    assert not calls


async def test_bad_requests_are_clear_errors(hass, entry, panel):
    await panel.ask(REQUEST, "one")
    assert await refusal(panel.ask("do it", "one")) == "request_id_reused"
    assert await refusal(panel.ask("x" * 501)) == "text_too_long"
    await hass.config_entries.async_unload(entry.entry_id)
    assert await refusal(panel.ask(REQUEST)) == "no_agent"


async def test_with_two_agents_one_is_named(hass, entry, gemini_entry, panel, calls):
    assert await refusal(panel.ask(REQUEST)) == "several_agents"
    await panel.ask(REQUEST, config_entry_id=entry.entry_id)
    astray = await panel.ask("do it", config_entry_id=gemini_entry.entry_id)
    assert astray["state"] == "nothing_pending"
    assert not calls
    await panel.ask("do it", config_entry_id=entry.entry_id)
    assert sent(calls) == KITCHEN_OFF


async def test_over_rest_and_websocket(hass, entry, calls, open_dialog):
    body = {"session_id": "s", "request_id": "1", "text": REQUEST, "client_type": "text"}
    url = f"{base_url(hass)}/api/services/second_thought/ask?return_response"
    signed = {"Authorization": f"Bearer {await access_token(hass)}"}

    async def status(headers, **changes):
        async with aiohttp.request("POST", url, json=body | changes, headers=headers) as response:
            return response.status

    assert await status({}) == 401
    assert await status(signed) == 200
    assert await status(signed, text="do it") == 400
    assert await status(signed, request_id="2", client_type="carrier pigeon") == 400
    assert await status(signed, request_id="again") == 200
    assert not calls
    result = await (await open_dialog()).command(
        "call_service",
        domain="second_thought",
        service="ask",
        service_data=body | {"request_id": "3", "text": "do it"},
        return_response=True,
    )
    assert result["response"]["state"] == "done"
    assert sent(calls) == KITCHEN_OFF


async def test_a_confirmation_repeated_after_a_restart_reports_its_outcome(tmp_path):
    async with boot(tmp_path) as hass:
        await furnish(hass, small_home())
        await add_agent(hass)
        await Panel(hass).ask(REQUEST, "one")
        done = await Panel(hass).ask("do it", "two")
    async with boot(tmp_path) as hass:
        await furnish(hass, small_home())
        calls = record_calls(hass, ignore=("second_thought",))
        again = await Panel(hass).ask("do it", "two")
        await Panel(hass).ask(REQUEST, "one")
        named = await Panel(hass).ask("do it", "three", proposal_id=done["proposal_id"])
        assert (again["state"], again["permit_id"]) == ("done", done["permit_id"])
        assert named["state"] == "done"
        assert not calls


@pytest.mark.parametrize("gap", [0, 8 * 60])
async def test_a_repeated_wait_stops_what_is_pending_now(panel, calls, advance, gap, moves):
    await panel.ask("wait", "stop button")
    for _ in range(2):
        advance(gap)
        await panel.ask(REQUEST)
    with suppress(ServiceValidationError):
        await panel.ask("wait", "stop button")
    assert (await panel.ask("do it"))["state"] == "nothing_pending"
    assert not calls
    assert moves.latest[-1] == ("cancelled", "cancel_phrase")


async def test_an_old_id_is_an_error_though_its_response_is_gone(
    hass, entry, panel, calls, advance
):
    await panel.ask(REQUEST)
    await panel.ask("do it", "confirmation")
    await press(hass, entry, "clear_history")
    for _ in range(2):
        advance(8 * 60)
        await panel.ask("turn on the desk lamp")
    assert await refusal(panel.ask("do it", "confirmation")) == "request_too_old"
    assert sent(calls) == KITCHEN_OFF
