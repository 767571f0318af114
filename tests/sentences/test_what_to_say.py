"""Every example in the user's manual does what the manual says, in both languages."""

from pathlib import Path
import re

from homeassistant.components.intent import async_register_timer_handler
import pytest

from custom_components.second_thought.languages import load_languages
from rig.home import add_device

MANUAL = Path(__file__).parents[2] / "docs" / "what-to-say.md"
ROWS = [
    line.strip("| ").split(" | ")
    for line in MANUAL.read_text(encoding="utf-8").splitlines()
    if line.startswith("| ") and not line.startswith("| English")
]
LANGUAGES = load_languages()
SHRUGS = ("not_understood", "which_device", "which_room", "intent_failed", "timer_not_found")


@pytest.mark.parametrize("language", ["en", "ja"])
async def test_each_example(hass, chat, calls, language):
    chat.device_id = await add_device(hass, "リビング" if language == "ja" else "Living Room")
    async_register_timer_handler(hass, chat.device_id, lambda *_: None)
    shrugs = [LANGUAGES[language].say(key) for key in SHRUGS]
    assert len(ROWS) > 40
    for english, japanese, result in ROWS:
        # Relative changes and undoing need lights that are on.
        everything = {"entity_id": "all", "brightness_pct": 100}
        await hass.services.async_call("light", "turn_on", everything, blocking=True)
        calls.clear()
        chat.conversation_id = None
        reply = await chat.say(*(japanese if language == "ja" else english).split(" / "))
        await chat.say("do it")
        names = [call.name for call in calls]
        # A scene goes on to make calls of its own.
        own = names[:1] if "scene.turn_on" in names else names
        assert own == re.findall(r"`(.+?)`", result), (english, reply)
        assert reply not in shrugs, english
