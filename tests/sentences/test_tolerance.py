"""What may be guessed, what may not, and that a guess is never called exact."""

import pytest

from custom_components.second_thought.consent.candidate import Kind
from custom_components.second_thought.home.catalogue import Catalogue, Thing
from custom_components.second_thought.planners.sentences.typos import Typos


@pytest.mark.parametrize(
    ("guessed", "exact"),
    [
        ("Robbie, turn off the lights", "turn off the lights"),
        ("hey Andy could you dim the hall", "hey jarvis could you dim the hall"),
        ("Benny light up the hall", "light up the hall"),
        ("make the lights green, Sally", "make the lights green, please"),
        ("turn the desk lamp on Ruby", "turn the desk lamp on"),
        ("benny 電気を消して", "電気を消して"),
        ("サリー、電気を消して", "アレクサ、電気を消して"),
        ("turn off the lihgt", "turn off the light"),
        ("turn off the bedrom lights", "turn off the bedroom lights"),
        ("lower the brightnes", "lower the brightness"),
        ("lower the brighteness", "lower the brightness"),
        ("switch of the fan", "switch off the fan"),
        ("lounge lights on", "living room lights on"),
        ("turn on the ceiling light", "turn on the kitchen ceiling light"),
        ("turn off the telly", "turn off the living room TV"),
        ("ライトにをきって", "ライト二を消して"),
        ("I am exhausted, turn off the lights", "turn off the lights"),
        ("it's too bright, lights off", "lights off"),
        ("本を読むので電気をつけて", "電気をつけて"),
        ("make the lights red, no, blue", "make the lights blue"),
        ("close the blinnds", "close the blinds"),
    ],
)
def test_a_guess_gives_the_same_plan_but_is_not_exact(read, plan, guessed, exact):
    assert plan(guessed) == plan(exact) is not None
    assert read(exact).is_exact
    assert not read(guessed).is_exact


def test_what_builds_on_an_earlier_turn_is_not_exact(read):
    for reading in (read("the kitchen", after="lights off"), read("and turn on the fan")):
        assert reading.candidate
        assert not reading.is_exact


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("pantry lights off", "pantry"),
        ("hey Robbie, turn on the pantry lights", "pantry"),
        ("Sally lights off", "Sally"),
        ("turn off the lights in Sally", "Sally"),
        ("turn off the hose", "hose"),
        ("ロビー、電気を消して", None),
        ("roby プラグをオンにして", "roby"),
        ("pantry, turn off the lights", None),
        ("lobby, turn off the lights", None),
        ("turn off the lights pantry", None),
        ("dim the lights on Sally", "Sally"),
        ("Sally, turn it off", None),
        ("turn off the lights early", None),
        ("turn off the lights shortly", None),
        ("nevr turn off the lights", None),
        ("nobody turn off the lights", None),
        ("anybody turn off the lights", None),
        ("say turn off the lights", None),
        ("Sally says turn off the lights", None),
    ],
)
def test_a_word_that_may_matter_is_not_dropped(read, text, name):
    assert read(text).candidate is None
    assert name is None or read(text).unknown_name == name


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Robbie, don't turn off the lights", "decline reason=negated"),
        ("nveer turn off the lights", "decline reason=negated"),
        ("turn off the lights tommorrow", "decline reason=scheduled"),
        ("turn off the lights if it gets late Robbie", "decline reason=scheduled"),
        ("Robbie, is the desk lamp on", "get_state light Desk Lamp state=on"),
    ],
)
def test_a_guess_hides_no_negation_time_or_question(plan, text, expected):
    assert plan(text) == expected


def test_a_word_of_a_devices_name_is_no_address(planners):
    home = Catalogue([Thing("a", ("Sally Night Light",), Kind.LIGHT)], [], [])
    assert planners["en"].read("Sally, turn off the lights", home).candidate is None


def test_a_slip_that_could_be_two_words_is_neither():
    meanings = {"batter": 1, "barter": 2}
    assert Typos(meanings, meanings).correct("bater") is None
    assert Typos(meanings, meanings).correct("bartre") == "barter"


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("set the thermostat to 21,5 degrees", "temperature=21.5"),
        ("set the thermostat to 21.5 degrees", "temperature=21.5"),
        ("温度を21,5度にして", "temperature=21.5"),
        ("温度を二十一点五度にして", "temperature=21.5"),
        ("set the lights to 2,700 kelvin", "kelvin=2700"),
        ("照明を2,700ケルビンにして", "kelvin=2700"),
        ("照明を二千七百ケルビンにして", "kelvin=2700"),
        ("set the lights to one hundred percent", "brightness=100"),
        ("set the lights to nineteen percent", "brightness=19"),
        ("set a timer for 1,5 minutes", "seconds=90"),
    ],
)
def test_a_number_is_read_whole(plan, text, value):
    assert plan(text).split()[-1] == value


@pytest.mark.parametrize("text", ["set the thermostat to 21, 5 degrees", "温度を21、5度にして"])
def test_two_numbers_are_not_one(plan, text):
    assert plan(text) is None
