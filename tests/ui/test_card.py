"""What the card is told, and what it may do."""

from homeassistant.components import conversation
from homeassistant.helpers import chat_session
import pytest

from rig.agent import DOMAIN, Panel, entity_id
from rig.browser import CommandError
from rig.loopback import until
from rig.users import add_user, entity_policy

REQUEST = "Turn off the kitchen light"


class Card:
    def __init__(self, dialog, events):
        self.dialog, self.events = dialog, events

    async def agents(self):
        # The second answer comes after whatever was queued before the first.
        await self.dialog.command("auth/current_user")
        await self.dialog.command("auth/current_user")
        return self.events[-1]["agents"]

    async def cancel(self, proposal_id):
        await self.dialog.command(f"{DOMAIN}/cancel", proposal_id=proposal_id)


@pytest.fixture
def open_card(entry, open_dialog):
    async def open_one(user=None, **fields):
        dialog = await open_dialog(user=user)
        events = await dialog.subscribe(f"{DOMAIN}/subscribe", **fields)
        await until(lambda: any("texts" in event for event in events) and "agents" in events[-1])
        return Card(dialog, events)

    return open_one


async def test_cancel_stops_that_proposal_only(hass, open_card, panel, calls):
    card, other = await open_card(), Panel(hass, "other")
    await panel.ask(REQUEST)
    await other.ask("Turn off the hall light")
    [agent] = await card.agents()
    first, second = agent["open"]
    assert first["can_cancel"]
    assert 0 < first["expires_in"] <= first["lease"]
    await card.cancel(first["id"])
    await panel.ask("Do it")
    await other.ask("Do it")
    assert [call.entity_ids for call in calls] == [["light.hall"]]
    [agent] = await card.agents()
    assert [each["state"] for each in agent["recent"]] == ["done", "cancelled"]
    with pytest.raises(CommandError):
        await card.cancel(second["id"])


@pytest.mark.parametrize("options", [{"quick_kinds": ["light"]}])
async def test_it_tells_quick_changes_from_confirmed_ones(open_card, chat):
    card = await open_card()
    await chat.say("Turn on the coffee maker", "Do it", REQUEST, "Wait")
    [agent] = await card.agents()
    assert [(each["state"], each["quick"], each["puts_back"]) for each in agent["recent"]] == [
        ("done", True, True),
        ("done", True, False),
        ("done", False, False),
    ]


async def test_the_countdown_starts_over_with_a_repeated_read_back(open_card, panel, advance):
    card = await open_card()
    asked = await panel.ask(REQUEST)
    advance(10)
    await panel.ask("What?")
    [agent] = await card.agents()
    [shown] = agent["open"]
    assert (shown["id"], agent["recent"]) == (asked["proposal_id"], [])
    assert 10 < shown["expires_in"] <= 15


async def test_the_countdown_does_not_jump_while_someone_answers(hass, open_card, chat):
    await chat.say(REQUEST)
    # A pipeline prepares its agent as it opens the microphone.
    token = chat_session.current_session.set(chat_session.ChatSession(chat.conversation_id))
    await conversation.async_prepare_agent(hass, chat.agent_id, "en")
    chat_session.current_session.reset(token)
    [agent] = await (await open_card()).agents()
    assert 0 < agent["open"][0]["expires_in"] <= 15


async def test_a_user_sees_and_stops_only_what_they_may_read(hass, open_card, panel, calls):
    readable = ["light.living_room", "light.floor_lamp", "light.kitchen"]
    card = await open_card(await add_user(hass, "Guest", entity_policy(read=readable)))
    response = await panel.ask("Turn off the hall light")
    with pytest.raises(CommandError):
        await card.cancel(response["proposal_id"])
    await panel.ask("Do it")
    assert len(calls) == 1
    assert await card.agents() == [{"status": None, "open": [], "recent": []}]
    await panel.ask("Turn off the lights downstairs except the hall light")
    [agent] = await card.agents()
    assert len(agent["open"]) == 1
    assert "hall" not in agent["open"][0]["text"].lower()


@pytest.mark.parametrize(
    ("tag", "word"), [("ja", "キャンセル"), ("de", "Cancel"), ("no such language", "Cancel")]
)
async def test_it_follows_the_users_language(open_card, panel, tag, word):
    card = await open_card(language=tag)
    await panel.ask(REQUEST)
    assert card.events[0]["texts"]["common.card_cancel"] == word
    assert (await card.agents())[0]["open"][0]["text"].isascii() == word.isascii()


async def test_it_outlasts_a_reload_and_can_show_one_agent(
    hass, entry, gemini_entry, open_card, chat
):
    everything, card = await open_card(), await open_card(config_entry_id=entry.entry_id)
    await hass.config_entries.async_unload(entry.entry_id)
    assert (len(await everything.agents()), await card.agents()) == (1, [])
    await hass.config_entries.async_setup(entry.entry_id)
    assert len(await card.agents()) == 1
    await chat.say(REQUEST, "Cancel")
    assert (await card.agents())[0]["recent"]
    button = {"entity_id": entity_id(hass, entry, "clear_history")}
    await hass.services.async_call("button", "press", button, blocking=True)
    assert not (await card.agents())[0]["recent"]
