"""A room on the virtual clock, which the tests of a module share."""

from contextlib import ExitStack

import pytest

from rig.scene_reader import RECOGNISER_SECONDS
from rig.virtual_room import virtual_room


@pytest.fixture(scope="module")
def open_room(tmp_path_factory):
    """Keep one room at a time, as some of Home Assistant's state is global."""
    room = settings = None

    def open_one(language, options):
        nonlocal room, settings
        if settings != (language, options):
            stack.close()
            folder = tmp_path_factory.mktemp("room")
            room = stack.enter_context(virtual_room(folder, language, has_model=True, **options))
            room.set_engine_delay(RECOGNISER_SECONDS)
            settings = language, options
        return room

    with ExitStack() as stack:
        yield open_one


@pytest.fixture
def room(open_room, language, options):
    """An agent with a model and a quick engine. What a test changes in it is put back."""
    room = open_room(language, options)
    room.new_conversation()
    room.show_as_furnished()
    room.model.requests.clear()
    yield room
    room.satellite.reset()
    room.model.default, room.model.delay, room.engine.fault = "{}", 0, None
    room.wait_for(room.set_switch("pause", False))
    room.wait_for(room.set_switch("use_listener", True))
    if room.engine.delay != RECOGNISER_SECONDS:
        room.set_engine_delay(RECOGNISER_SECONDS)
