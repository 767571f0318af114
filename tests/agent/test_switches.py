"""What the pause and quiet switches do to a turn, and what the logbook is told."""

import asyncio

from homeassistant.const import EVENT_LOGBOOK_ENTRY
from homeassistant.core import callback
import pytest

from rig.agent import Panel, set_switch
from rig.loopback import until
from rig.users import add_user

REQUEST = "turn off the kitchen light"


async def test_pausing_revokes_and_refuses_but_still_answers(hass, entry, calls, moves):
    panel = Panel(hass, client_type="voice")
    await panel.ask(REQUEST)
    await asyncio.gather(panel.ask("do it"), set_switch(hass, entry, "pause", True))
    for text in (REQUEST, "add milk to the shopping list"):
        assert (await panel.ask(text))["reason"] == "paused"
        await panel.ask("do it")
    assert (await panel.ask("is the hall light on"))["state"] == "answered"
    await set_switch(hass, entry, "pause", False)
    await panel.ask("do it")
    assert not calls
    assert moves.latest == [("revoked", "paused")]
    assert hass.states.is_state("todo.shopping_list", "0")


async def test_quiet_mode_is_terse_and_speaks_only_of_failure(hass, entry, home, calls):
    panel = Panel(hass, client_type="voice")
    usual = await Panel(hass, "other", "voice").ask(REQUEST)
    await set_switch(hass, entry, "quiet", True)
    assert len((await panel.ask(REQUEST))["reply"]) < len(usual["reply"])
    assert (await panel.ask("do it"))["reply"] == ""
    assert len(calls) == 1
    home["light.kitchen"].fault = "fail"
    await panel.ask(REQUEST)
    assert (await panel.ask("do it"))["reply"]


@pytest.fixture
def lines(hass):
    """What the logbook is told."""
    lines = []

    @callback
    def note(event):
        lines.append(event)

    hass.bus.async_listen(EVENT_LOGBOOK_ENTRY, note)
    return lines


async def test_the_logbook_ties_a_change_to_its_permit_and_person(hass, entry, calls, lines):
    panel = Panel(hass, user_id=(await add_user(hass, "Guest")).id)
    await panel.ask(REQUEST)
    done = await panel.ask("do it")
    [line] = lines
    assert line.data["entity_id"] == "light.kitchen"
    assert done["permit_id"] in line.data["message"]
    assert line.context == calls[0].context == hass.states.get("light.kitchen").context
    assert line.context.user_id == panel.user_id


async def test_a_state_that_is_reported_late_is_logged_then(hass, home, panel, lines, monkeypatch):
    light = home["light.kitchen"]
    change = light.change
    monkeypatch.setattr(light, "change", lambda **_: asyncio.sleep(0))
    await panel.ask(REQUEST)
    done = await panel.ask("do it")
    assert not lines
    await change(is_on=False)
    await until(lambda: lines)
    assert [done["permit_id"] in line.data["message"] for line in lines] == [True]
