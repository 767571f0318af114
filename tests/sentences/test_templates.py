"""The parts of the template syntax that a new language may need."""

import pytest

from custom_components.second_thought.languages.templates import Templates


def test_a_permutation_allows_each_order():
    assert Templates({}).keys("(licht;aus)") == {"lichtaus", "auslicht"}


def test_a_slot_in_a_word_is_an_error():
    with pytest.raises(ValueError, match="cannot have a slot"):
        Templates({}).keys("mach {name} aus")
