"""An agent whose listener wraps the rig's recogniser."""

import pytest

from rig.agent import add_agent, pipeline_of
from rig.audio import speech
from rig.calls import record_calls
from rig.wyoming_satellite import WyomingSatellite


@pytest.fixture
async def entry(hass, home, model, recogniser, synthesiser, options):
    entry = await add_agent(hass, model, **options)
    # As after its first utterance, from which the listener knows that the engine is quick.
    entry.runtime_data.preferences.note_recognition(recogniser.entity_id, recogniser.delay)
    return entry


@pytest.fixture
def pipeline(hass, entry, language):
    return pipeline_of(hass, entry, language)


@pytest.fixture
async def satellite(add_satellite, pipeline, kind, language):
    return await add_satellite("キッチン" if language == "ja" else "Kitchen", pipeline, kind=kind)


@pytest.fixture
def kind():
    return WyomingSatellite


@pytest.fixture
def calls(hass, entry):
    return record_calls(hass, ignore=("second_thought", "conversation", "switch"))


@pytest.fixture
def mumble():
    """Speech that the recogniser makes no words of."""
    return speech("stop")
