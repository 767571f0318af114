"""A family's short commands are exact, and so can be quick. Nothing doubtful is."""

import pytest

from custom_components.second_thought.actions import DEVICE_ACTIONS
from custom_components.second_thought.consent.candidate import Kind
from custom_components.second_thought.home.catalogue import Catalogue, Thing


def is_exact_change(reading):
    return reading.is_exact and reading.candidate.steps[0].action in DEVICE_ACTIONS


@pytest.mark.parametrize(
    "text",
    [
        *("lights off", "turn on the kitchen light, please", "dim the lights", "volume down"),
        *("pause", "next", "stop the music", "stop the blind", "close the curtains"),
        *("could you turn off the kitchen light?", "turn off the lights, please?"),
        *("電気消して", "リビングの電気つけて", "一時停止", "カーテン閉めて", "カーテン止めて"),
        *("電気を消してくれる？", "電気を消してもらってもいい？", "音量下げて"),
    ],
)
def test_a_plain_command_is_exact(read, text):
    assert is_exact_change(read(text))


@pytest.mark.parametrize(
    "text",
    [
        *("kitchen light off?", "turn off the kitchen light?", "pause?", "lounge lights off"),
        *("maybe turn off the lights", "shall we turn off the lights", "can I turn off the lights"),
        *("the lights should be off", "how about turning off the lights", "turn on the lamp"),
        *("turn off the lights, stop", "pause the music, stop", "stop the blind, wait"),
        *("stop, turn off the lights", "stop the blind, stop"),
        *(
            "電気消して？",
            "電気消す？",
            "電気消しましょうか",
            "電気消してもいい",
            "台所の電気消して",
        ),
        *("電気つけて、止めて", "電気を消したほうがいい", "カーテン止めて、やめて"),
    ],
)
def test_what_is_doubtful_is_not(read, text):
    assert not is_exact_change(read(text))


@pytest.mark.parametrize(("name", "is_exact"), [("Den Blind", True), ("Den Shade", False)])
def test_the_blind_is_exact_among_curtains_if_it_is_called_one(planners, name, is_exact):
    home = Catalogue([Thing(each, (each,), Kind.COVER) for each in (name, "Curtains")], [], [])
    reading = planners["en"].read("stop the blind", home)
    assert (reading.candidate.steps[0].target.name, reading.is_exact) == (name, is_exact)
