"""A user cancels only what they may see, by any route."""

from homeassistant.core import Context
from homeassistant.exceptions import Unauthorized
import pytest

from rig.agent import DOMAIN, Panel, entity_id
from rig.calls import sent
from rig.users import add_user, entity_policy


def light_calls(calls):
    return sent([call for call in calls if call.domain == "light"])


@pytest.fixture
async def as_guest(hass, entry):
    """Call an action as a user who may see the kitchen light and press the buttons."""
    buttons = [entity_id(hass, entry, key) for key in ("cancel", "clear_history")]
    guest = await add_user(hass, "Guest", entity_policy(control=buttons, read=["light.kitchen"]))

    async def call(domain, service, **data):
        await hass.services.async_call(domain, service, data, True, Context(guest.id))

    return call


@pytest.mark.parametrize("route", ["action", "button"])
async def test_cancelling_everything_spares_what_is_hidden(hass, entry, as_guest, calls, route):
    seen, hidden = Panel(hass, "seen"), Panel(hass, "hidden")
    await seen.ask("turn off the kitchen light")
    await hidden.ask("turn off the kitchen light and turn on the desk lamp")
    if route == "action":
        await as_guest(DOMAIN, "cancel")
    else:
        await as_guest("button", "press", entity_id=entity_id(hass, entry, "cancel"))
    assert (await seen.ask("do it"))["state"] == "nothing_pending"
    assert (await hidden.ask("do it"))["state"] == "done"
    assert len(light_calls(calls)) == 2


async def test_the_open_question_of_someone_else_is_spared(as_guest, panel):
    assert (await panel.ask("turn off the light"))["state"] == "question"
    await as_guest(DOMAIN, "cancel")
    assert (await panel.ask("the hall"))["plan"][0]["action"] == "light.turn_off"


async def test_the_history_is_not_cleared_over_what_is_hidden(hass, entry, as_guest, panel, calls):
    button = entity_id(hass, entry, "clear_history")
    await panel.ask("turn off the hall light")
    with pytest.raises(Unauthorized):
        await as_guest("button", "press", entity_id=button)
    await panel.ask("do it")
    await as_guest("button", "press", entity_id=button)
    assert (await panel.ask("undo that"))["reason"] == "nothing_to_undo"
    assert light_calls(calls) == [("light.turn_off", ["light.hall"])]
