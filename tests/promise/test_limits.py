"""Each stated limit is refused before any model or device is troubled, and frees no id."""

from homeassistant.exceptions import ServiceValidationError
import probatio
import pytest

from custom_components.second_thought.dialogue import ask, ask_sessions, conversations
from custom_components.second_thought.execution import ledger
from custom_components.second_thought.home import resolve
from rig.agent import Chat, Panel, add_agent
from rig.users import add_user

REQUEST, VAGUE = "turn off the kitchen light", "it is far too gloomy for cooking"


@pytest.fixture
async def entry(hass, home, model):
    return await add_agent(hass, model)


async def refusal(request):
    with pytest.raises(ServiceValidationError) as caught:
        await request
    return caught.value.translation_key


async def test_text_and_id_length(panel, chat, model):
    for length in (501, 5_000_000):
        assert await refusal(panel.ask(VAGUE.ljust(length, "!"))) == "text_too_long"
        assert "500" in await chat.say(VAGUE.ljust(length, "!"))
    with pytest.raises(probatio.Invalid):
        await panel.ask(VAGUE, "x" * 129)
    assert not model.generations
    await panel.ask(VAGUE.ljust(500, "!"), "x" * 128)
    assert len(model.generations) == 1


async def test_targets(panel, calls, monkeypatch):
    monkeypatch.setattr(resolve, "MAX_TARGETS", 2)
    for text in ("all the lights off", "set the lounge lights to 30% and turn off the hall light"):
        assert (await panel.ask(text))["reason"] == "too_many_targets"
        await panel.ask("do it")
    assert not calls
    await panel.ask("set the lounge lights to 30%")
    await panel.ask("do it")
    assert len(calls) == 1


async def test_the_rate_limit_spares_a_cancel_and_other_sessions(hass, panel, model, calls):
    for _ in range(599):
        await panel.ask("thanks")
    await panel.ask(REQUEST)
    assert (await panel.ask("stop"))["state"] == "cancelled"
    assert (await panel.ask(VAGUE))["reason"] == "too_fast"
    assert not model.generations
    other = Panel(hass, "other")
    await other.ask(REQUEST)
    await other.ask("do it")
    assert len(calls) == 1


async def test_a_full_session_is_refused_and_its_proposal_ended(panel, calls, monkeypatch, moves):
    monkeypatch.setattr(ask, "MAX_REQUESTS_PER_SESSION", 1)
    offer = await panel.ask(REQUEST, "one")
    assert await refusal(panel.ask("do it")) == "session_full"
    assert await panel.ask(REQUEST, "one") == offer
    assert moves.latest == [("cancelled", "new_message")]
    assert not calls


async def test_a_flood_of_sessions_forgets_no_id(hass, entry, calls, advance, monkeypatch):
    monkeypatch.setattr(ask_sessions, "MAX_SESSIONS_PER_USER", 2)
    monkeypatch.setattr(ask_sessions, "MAX_RESTING_PER_USER", 4)
    monkeypatch.setattr(ask_sessions, "MAX_REPLIES", 1)
    monkeypatch.setattr(ledger, "MAX_RECORDS", 1)
    panels = [Panel(hass, str(number)) for number in range(7)]
    for panel in panels[:6]:
        await panel.ask(REQUEST, "one")
        await panel.ask("do it", "two")
    assert await refusal(panels[6].ask(REQUEST)) == "too_many_sessions"
    for panel in panels[:5]:
        assert await refusal(panel.ask(REQUEST, "one")) == "request_too_old"
        assert await refusal(panel.ask("do it", "two")) == "request_too_old"
    assert len(calls) == 6

    another_user = Panel(hass, user_id=(await add_user(hass, "Guest")).id)
    assert (await another_user.ask(REQUEST))["plan"]
    advance(15 * 60)
    assert (await panels[6].ask(REQUEST))["plan"]


async def test_a_flood_of_conversations_spares_a_waiting_proposal(
    hass, chat, calls, monkeypatch, moves
):
    monkeypatch.setattr(conversations, "MAX_CONVERSATIONS", 3)
    await chat.say(REQUEST)
    flood = [Chat(hass, chat.agent_id) for _ in range(10)]
    for each in flood:
        await each.say("turn on the lights")
    # There is room for two beside the waiting one. The rest have forgotten what they asked.
    proposed = []
    for each in reversed(flood[-3:]):
        await each.say("the study")
        proposed.append(len(moves.latest) - 1)
        await each.say("never mind")
    assert proposed == [1, 2, 2]
    await chat.say("do it")
    assert [call.entity_ids for call in calls] == [["light.kitchen"]]
