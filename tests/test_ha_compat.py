"""Each private name of Home Assistant's still does what the integration needs of it."""

import ast
from pathlib import Path

from homeassistant.components import conversation
from homeassistant.components.assist_pipeline import async_get_pipelines
from homeassistant.core import Context
from homeassistant.helpers import chat_session

from custom_components.second_thought import ha_compat
from rig.instance import INTEGRATION, boot

# Modules inside other integrations that Home Assistant's own integrations import too.
SHARED_MODULES = {"homeassistant.components.homeassistant.exposed_entities"}


def test_no_other_module_reaches_inside_another_integration():
    for path in set(INTEGRATION.rglob("*.py")) - {Path(INTEGRATION, "ha_compat.py")}:
        for node in ast.walk(ast.parse(path.read_text())):
            if isinstance(node, ast.ImportFrom) and node.module not in SHARED_MODULES:
                parts = (node.module or "").split(".")
                assert parts[:2] != ["homeassistant", "components"] or len(parts) <= 3, path
            if isinstance(node, ast.Attribute):
                assert not node.attr.startswith("internal_"), path


def test_the_stock_ending_can_be_followed():
    ends_in = ha_compat.stock_turn_ending(0.7)
    assert not ends_in(bytes(32000))
    # Assist gives up on a silent stream after 15 s.
    assert ends_in(bytes(15 * 32000))


async def test_the_other_names(tmp_path):
    trigger = {"trigger": "conversation", "command": ["good night", "bed time"]}
    config = {"automation": [{"alias": "Night", "triggers": [trigger], "actions": []}]}
    async with boot(tmp_path, config=config) as hass:
        assert ha_compat.trigger_sentence_count(hass) == 2
        assert ha_compat.automation_configs(hass)["automation.night"]["alias"] == "Night"
        assert ha_compat.voice_engine(hass, "tts.none") is None
        store = await ha_compat.async_pipeline_store(hass)
        assert store.async_items() == async_get_pipelines(hass)

        watched = ha_compat.WatchedStore(hass, 1, "watched")
        await watched.async_save(data := {"a": 1})
        assert watched.last_written is data

        assert ha_compat.current_chat_session() is None
        token = chat_session.current_session.set(chat := chat_session.ChatSession("chat"))
        assert (ha_compat.current_chat_session(), ha_compat.is_in_pipeline()) == (chat, False)
        words = conversation.ConversationInput("hi", Context(), "chat", None, None, "en", "")
        with conversation.async_get_chat_log(hass, chat, words):
            assert ha_compat.is_in_pipeline()
        chat_session.current_session.reset(token)
