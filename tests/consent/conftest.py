"""The consent core is pure, so these tests boot nothing."""

import pytest

from custom_components.second_thought.consent.phrases import Phrases
from custom_components.second_thought.languages import load_languages


@pytest.fixture(scope="session")
def phrases():
    return Phrases([language.phrases for language in load_languages().values()])
