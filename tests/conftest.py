"""Fixtures around a really booted Home Assistant."""

import asyncio
from contextlib import AsyncExitStack
import gc
import logging
import re
import time
from types import SimpleNamespace

from haffmpeg.tools import FFVersion
import pytest

from custom_components.second_thought.execution import clock
from custom_components.second_thought.languages import load_languages
from rig.agent import Chat, Panel, add_agent, entity_id, record_moves
from rig.browser import AssistDialog
from rig.calls import record_calls
from rig.home import furnish
from rig.homes import small_home
from rig.instance import boot
from rig.model import ModelServer
from rig.recogniser import Recogniser
from rig.synthesiser import Synthesiser
from rig.wyoming_satellite import WyomingSatellite


@pytest.fixture(scope="module", autouse=True)
def _spare_the_collector():
    """Keep what is imported out of garbage collections, which would each take ten boots' time."""
    gc.collect()
    gc.freeze()
    # About as many objects as three boots leave behind.
    gc.set_threshold(50_000)


@pytest.fixture(scope="session", autouse=True)
def _ask_ffmpeg_its_version_once():
    """Each boot would start ffmpeg to ask, which takes longer than the rest of the boot."""
    ask, version = FFVersion.get_version, None

    async def remembered(tool):
        nonlocal version
        version = version or await ask(tool)
        return version

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(FFVersion, "get_version", remembered)
        yield


@pytest.fixture(autouse=True)
def no_blocking_calls():
    """Fail a test in which the integration blocks the event loop."""
    reports = []

    def collect(record):
        if "integration 'second_thought'" in (message := record.getMessage()):
            reports.append(message)
            return True
        # The rest are about the test's own file access, or Home Assistant's.
        return False

    logger = logging.getLogger("homeassistant.util.loop")
    logger.addFilter(collect)
    yield reports
    logger.removeFilter(collect)
    assert not reports


@pytest.fixture
def language():
    """The language of Home Assistant, the home and the speech. Parametrise it to change it."""
    return "en"


@pytest.fixture
def boot_options():
    """Further arguments for `boot`. Override it in a module that needs the frontend, say."""
    return {}


@pytest.fixture
async def hass(tmp_path, language, boot_options):
    async with boot(tmp_path / "config", language=language, **boot_options) as hass:
        yield hass


@pytest.fixture
async def home(hass, language):
    """The small home's devices, by entity id."""
    return await furnish(hass, small_home(language))


@pytest.fixture
async def calls(hass, home):
    """The service calls made since the home was furnished."""
    return record_calls(hass, ignore=("second_thought", "conversation"))


@pytest.fixture
async def model():
    async with ModelServer() as model:
        yield model


@pytest.fixture
async def recogniser(hass):
    async with Recogniser() as recogniser:
        await recogniser.add_to(hass)
        yield recogniser


@pytest.fixture
async def synthesiser(hass):
    async with Synthesiser() as synthesiser:
        await synthesiser.add_to(hass)
        yield synthesiser


@pytest.fixture
async def add_satellite(hass, home, recogniser, synthesiser, language):
    """Add satellites whose speech the recogniser understands."""
    async with AsyncExitStack() as stack:

        async def add(area=None, pipeline=None, *, kind=WyomingSatellite, name="Satellite"):
            satellite = await stack.enter_async_context(kind(recogniser.voice, language, name))
            await satellite.add_to(hass, area, pipeline)
            return satellite

        yield add


@pytest.fixture
async def open_dialog(hass):
    """Open Assist dialogs. One that is to speak needs `voice=recogniser.voice`."""
    async with AsyncExitStack() as stack:

        async def open_one(pipeline=None, **options):
            return await stack.enter_async_context(AssistDialog(hass, pipeline, **options))

        yield open_one


@pytest.fixture
def options():
    """The entry's options. Parametrise it to change them."""
    return {}


@pytest.fixture
async def entry(hass, home, options):
    """An agent with no model."""
    return await add_agent(hass, **options)


@pytest.fixture
async def gemini_entry(hass, home, model, options):
    return await add_agent(hass, model, **options)


@pytest.fixture
def moves(hass, entry):
    """The entry's proposal events."""
    return record_moves(hass, entry)


@pytest.fixture
def chat(hass, entry):
    return Chat(hass, entity_id(hass, entry, "agent"))


@pytest.fixture
def panel(hass, entry):
    return Panel(hass)


@pytest.fixture
def advance(monkeypatch):
    """Move the integration's clock forward by some seconds."""
    offset = 0.0

    def step(seconds):
        nonlocal offset
        offset += seconds

    monkeypatch.setattr(clock, "time", SimpleNamespace(monotonic=lambda: time.monotonic() + offset))
    return step


@pytest.fixture
async def jump(monkeypatch):
    """Move the event loop's clock forward by some seconds, so that its timers fall due."""
    loop = asyncio.get_running_loop()

    def step(seconds):
        before = loop.time
        monkeypatch.setattr(loop, "time", lambda: before() + seconds)

    return step


@pytest.fixture
def is_reply(language):
    """Tell whether a text is the language file's reply under a key, whatever its wording."""

    def matches(text, key):
        forms = load_languages()[language].replies[key]
        return any(
            re.fullmatch(".+".join(map(re.escape, re.split(r"\{\w+\}", form))), text)
            for form in ([forms] if isinstance(forms, str) else forms)
        )

    return matches
