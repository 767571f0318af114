"""What holds for any text, any names and any language."""

from hypothesis import given, settings, strategies as st
import pytest

from custom_components.second_thought.actions import ACTIONS, DEVICE_ACTIONS
from custom_components.second_thought.consent.candidate import Kind, Step, Target
from custom_components.second_thought.consent.wire import MAX_STEPS
from custom_components.second_thought.home.catalogue import Catalogue, Room, Thing

WORDS = {
    "en": "turn set on off the lights lamp kitchen hall upstairs fan blinds Robo and , ? but no "
    "not sorry to at by from 50 2.5 - % half red dim more it all is timer minutes add list "
    "because door open stop warmer thermostat volume here xyzzy",
    "ja": "電気 ランプ 寝室 廊下 2階 エアコン カーテン を に の と で から 、 ？ 消し つけ て "
    "ない 以外 全部 五十 % 半分 赤 明るい 暗く もっと いや タイマー 分 リスト 追加して ので 謎",
}
LANGUAGES = pytest.mark.parametrize("code", WORDS)
INCOMPLETE = st.none() | st.builds(
    Step,
    st.sampled_from(list(ACTIONS)),
    st.builds(Target, st.none() | st.sampled_from(Kind), st.none() | st.text(max_size=5)),
)
quick = settings(deadline=None, derandomize=True, max_examples=300)


def salad(code):
    joiner = " " if code == "en" else ""
    return st.lists(st.sampled_from(WORDS[code].split()), max_size=9).map(joiner.join)


def steps_of(reading):
    return reading.candidate.steps if reading.candidate else ()


@LANGUAGES
@quick
@given(data=st.data(), incomplete=INCOMPLETE)
def test_any_text_gives_well_formed_steps(planners, catalogues, code, data, incomplete):
    text = data.draw(st.text(st.characters(), max_size=500) | salad(code))
    reading = planners[code].read(text, catalogues[code], incomplete)
    assert len(steps_of(reading)) <= MAX_STEPS
    for step in steps_of(reading):
        assert step.values.keys() <= ACTIONS[step.action].arguments.keys()


@pytest.mark.parametrize(
    ("code", "spoiled"),
    [
        ("en", "don't turn {}"),
        ("en", "{} tomorrow"),
        ("en", "{}, never mind"),
        ("en", "did I turn {}"),
        ("en", "{} except the xyzzy"),
        ("ja", "{}ないで"),
        ("ja", "{}、やっぱりやめて"),
        ("ja", "謎以外{}"),
    ],
)
@quick
@given(data=st.data())
def test_no_change_survives_a_spoiler(planners, catalogues, code, spoiled, data):
    reading = planners[code].read(spoiled.format(data.draw(salad(code))), catalogues[code])
    assert not [step for step in steps_of(reading) if step.action in DEVICE_ACTIONS]


@LANGUAGES
@quick
@given(names=st.lists(st.text(min_size=1, max_size=30), min_size=2, max_size=2), data=st.data())
def test_any_names_stay_names(planners, code, names, data):
    thing, room = names
    home = Catalogue([Thing("a", (thing,), Kind.LIGHT, "r")], [Room("r", (room,))], [])
    text = f"{data.draw(salad(code))} {thing} {room}"
    for step in steps_of(planners[code].read(text, home)):
        assert step.target.room in (None, room)


@pytest.mark.parametrize(
    "name", ["{name} (a|b) [c] <d>", "{{ 7 * 7 }}", "<b>Big</b> .* Lamp", "Don't Stop", "At Nine"]
)
def test_a_hostile_name_is_only_a_name(planners, name):
    home = Catalogue([Thing("a", (name,), Kind.LIGHT)], [], [])
    (step,) = steps_of(planners["en"].read(f"turn off {name}", home))
    assert step == Step("set_light_power", Target(Kind.LIGHT, name), {"power": "off"})


@pytest.mark.parametrize("name", ["Don't", "Off", "Tomorrow"])
def test_a_name_does_not_hide_a_word_of_the_grammar(planners, name):
    home = Catalogue([Thing("a", (name,), Kind.LIGHT)], [], [])
    (step,) = steps_of(planners["en"].read("don't turn the lights off tomorrow", home))
    assert step.action == "decline"
