"""The repair for Home Assistant's voice support preview, with the real integration."""

import pytest

from custom_components.second_thought.assist.voice_support import has_voice_support
from rig.agent import add_agent
from rig.loopback import until
from rig.pipelines import add_pipeline
from rig.voice_app import IS_AVAILABLE, VoiceApp, set_preview

pytestmark = pytest.mark.skipif(not IS_AVAILABLE, reason="Home Assistant has no voice support")


@pytest.fixture
async def app():
    async with VoiceApp(pause=0.2) as app:
        yield app


async def test_the_repair_follows_the_preview_and_its_entry(
    hass, recogniser, synthesiser, entry, app, issues
):
    assert not has_voice_support(hass)
    support = await app.add_to(hass)
    await until(lambda: "voice_support" in issues())
    assert not issues()["voice_support"].is_fixable

    await set_preview(hass, is_on=False)
    await until(lambda: not issues())
    await set_preview(hass, is_on=True)
    await until(lambda: "voice_support" in issues())
    await hass.config_entries.async_remove(support.entry_id)
    await until(lambda: not issues())


async def test_an_agent_with_no_listener_has_no_repair(hass, home, app, issues):
    await app.add_to(hass)
    await add_agent(hass)
    assert has_voice_support(hass)
    assert not issues()


async def test_the_stand_in_ends_a_command(hass, home, recogniser, synthesiser, add_satellite, app):
    await app.add_to(hass)
    engines = {"stt": recogniser.entity_id, "tts": synthesiser.entity_id}
    satellite = await add_satellite("Kitchen", await add_pipeline(hass, "Plain", **engines))
    await satellite.say("What time is it")
    assert len(app.runs) == 1
    assert recogniser.jobs[-1].text == "What time is it"
