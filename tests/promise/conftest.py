"""One stepped Home Assistant for each module that asks for it."""

import pytest

from tests.promise.world import open_world


@pytest.fixture(scope="module")
def _booted(tmp_path_factory):
    with open_world(tmp_path_factory.mktemp("config")) as world:
        yield world


@pytest.fixture
def world(_booted):
    """A new story, which must keep the promise. Do not mix it with `hass` in one module."""
    _booted.reset()
    yield _booted
    _booted.check()
