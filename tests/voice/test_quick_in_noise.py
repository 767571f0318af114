"""Objections to a quick request that noise or a ringing room could hide, one cause at a time."""

from dataclasses import replace
from functools import partial

import numpy as np
import pytest

from custom_components.second_thought.listening.frames import Frame
from custom_components.second_thought.listening.segmenter import Segment
from custom_components.second_thought.listening.spare_parts import spare_parts
from rig import sounds
from rig.audio import RATE, levelled, noise, samples
from rig.scene import Sound, mumbled, said, saying

REQUEST = "turn off the kitchen light"


@pytest.fixture
def options():
    return {"quick_kinds": ["light"]}


def ask(room, scene):
    room.show_as_furnished()
    return room.ask(scene, transcribe=partial(scene.words_in, in_part=True))


def assert_only_the_objection_stops_it(room, scene):
    """Play the scene without its wordless sounds, and then with them."""
    alone = replace(scene, sounds=[sound for sound in scene.sounds if sound.words])
    assert len(ask(room, alone).calls) == 1
    run = ask(room, scene)
    assert (run.calls, run.proposals) == ([], [("awaiting_confirmation", None)])


def hiss(level, seed=0):
    return levelled(sounds.room_noise(4, np.random.default_rng(seed)), level)


def part_of_no(start, seconds):
    return mumbled("no").signal[round(start * RATE) :][: round(seconds * RATE)]


def across_a_room(word, pause, seed):
    ringing = sounds.room_response(0.5, np.random.default_rng(seed))
    far = {"room": ringing, "background": hiss(-15, seed), "gain_db": -25}
    return saying(Sound(0, word), pause, REQUEST, lead=0.6, **far)


@pytest.mark.parametrize("seed", range(3))
def test_clatter_that_could_cover_a_soft_word_is_a_doubt(room, seed):
    clatter = Sound(0, levelled(sounds.clatter(np.random.default_rng(seed)), -20))
    scene = saying(REQUEST, 0.25, clatter, background=hiss(-50))
    assert_only_the_objection_stops_it(room, scene)


def test_the_window_is_longer_where_noise_hides_the_end_of_the_request(room):
    tap = samples(noise("water", 4, -10, 1))
    assert ask(room, saying("hall light off", lead=0.6, background=tap)).call_delays[0] >= 0.8


@pytest.mark.parametrize("level", [-8, -13])
def test_a_splash_in_the_pause_does_not_join_a_no_to_the_request(room, level):
    splash = Sound(0, samples(noise("water", 0.2, level)))
    scene = saying(REQUEST, splash, mumbled("no", -8), background=hiss(-40))
    assert_only_the_objection_stops_it(room, scene)


def test_a_word_a_little_louder_than_the_television_is_a_doubt(room):
    talk = said("and in other news the harbour will be closed for most of the week", -24)
    scene = saying(REQUEST, 0.35, mumbled("no", -16), lead=1.5, background=talk.signal)
    assert_only_the_objection_stops_it(room, scene)


@pytest.mark.parametrize("seed", range(3))
def test_a_word_before_is_found_by_its_vowel_alone(room, seed):
    assert_only_the_objection_stops_it(room, across_a_room(part_of_no(0.1, 1 / 12), 0.12, seed))


def test_a_word_before_is_found_though_it_is_softer_than_its_first_sound(room):
    word = np.concatenate((part_of_no(0.1, 0.04) * 1.5, part_of_no(0.05, 1 / 6) * 0.4))
    assert_only_the_objection_stops_it(room, across_a_room(word, 0.1, 0))


def test_a_curt_word_after_is_not_taken_for_the_last_consonant():
    vowel, pause = Frame(1.0, 70, 70, 48, periodicity=0.6), Frame(0.9, 24, 22, 18)
    consonant = Frame(0.9, 58, 35, 58, periodicity=0.1)
    for last, cut in ((vowel, 45), (consonant, None)):
        heard = [*[vowel] * 40, *[pause] * 6, *[last] * 2, *[pause] * 10]
        assert spare_parts(heard, [Segment(0, 48)], "turn on the desk lamp").end == cut
