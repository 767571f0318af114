"""Telling speech from the room, on made-up frames."""

from custom_components.second_thought.listening.frames import Frame
from custom_components.second_thought.listening.segmenter import Acoustics, Segmenter


def sound(probability, level, **more):
    return Frame(probability, level, low=level - 1, high=level - 7, **more)


SILENCE, WORD, TALK = sound(0.0, 20), sound(1.0, 75), sound(1.0, 52)


def hear(*runs, earlier=None):
    speech = Segmenter(earlier, is_answer=True)
    for frame, count in runs:
        for _ in range(count):
            speech.feed(frame)
    return speech


def test_a_soft_hiss_may_be_the_start_of_a_word():
    confirmation = ((SILENCE, 10), (WORD, 12), (SILENCE, 28))
    assert not hear(*confirmation).is_unsettled
    speech = hear(*confirmation, (sound(0.0, 35), 4))
    assert speech.is_unsettled
    assert len(speech.segments) == 1


def test_a_pause_in_which_home_assistant_would_end_the_turn_is_long_enough():
    halting = ((WORD, 12), (SILENCE, 10))
    assert hear(*halting).pause_after(0, 34) is None
    assert hear(*halting, (sound(0.0, 20, is_stock_ending=True), 1)).pause_after(0, 34) == 12


def test_talk_far_below_the_speaker_is_set_aside():
    speech = hear((TALK, 20), (WORD, 12), (TALK, 40))
    assert [segment.start for segment in speech.segments] == [20]


def test_an_earlier_shout_does_not_hide_a_soft_stop():
    runs = ((TALK, 20), (WORD, 12), (TALK, 20), (sound(1.0, 62), 5))
    assert len(hear(*runs, earlier=Acoustics(85, 56)).segments) == 2


def test_the_loud_edge_of_a_word_is_not_taken_for_the_room():
    runs = ((TALK, 20), (sound(0.05, 62), 1), (WORD, 12), (TALK, 20), (sound(1.0, 62), 5))
    assert len(hear(*runs, earlier=Acoustics(75, 52)).segments) == 2
