"""An example on either side of each rule about sentence types, refusals and remarks."""

import pytest

from custom_components.second_thought.languages import load_languages
from custom_components.second_thought.planners.sentences import (
    home_topic,
    refusals,
    remarks,
    sentence_type,
)
from custom_components.second_thought.planners.sentences.lexicon import lexicon_of
from custom_components.second_thought.planners.sentences.tokeniser import Tokeniser
from custom_components.second_thought.planners.sentences.utterance import Utterance


def one_token_each(rule):
    return lambda *parts: rule(*(tokens[0] for tokens in parts))


def retracts_request(tokens):
    return refusals._is_retracted(tokens, is_request=True)


def last_is_hour(tokens):
    return refusals._is_hour(tokens, len(tokens) - 1)


# A rule, a text that it holds for and one that it does not. A slash parts its arguments.
RULES = [
    (one_token_each(sentence_type.is_bare_verb), "turn", "turned"),
    (sentence_type.has_bare_verb, "so turn it up", "it was turned up"),
    (sentence_type.gives_order, "could you turn it off", "did you turn it off"),
    (sentence_type.gives_order, "消して", "消した"),
    (sentence_type.is_question, "the lamp is on", "make sure the lamp is on"),
    (sentence_type.is_question, "lamp on?", "turn the lamp on?"),
    (sentence_type.only_asks, "why are the lights off", "it's like a cave in here"),
    (one_token_each(sentence_type._is_question_word), "what", "か"),
    (sentence_type._is_statement_with_order, "it is poor so turn it up", "did you turn it up"),
    (sentence_type._is_complaint, "I can't see what I am cooking", "I can't see, is the lamp on"),
    (sentence_type._asks_or_names_act, "the lamp is off", "the lamp is awful"),
    (home_topic.is_about_home, "I've turned it off", "what is the speed of light"),
    (home_topic.names_part_of_home, "make the study cosy", "cosy everywhere except the study"),
    (home_topic._switches_device, "turn off the wobbly lamp", "turn off the motorway"),
    (one_token_each(home_topic._is_switching), "turned/off", "turned/out"),
    (one_token_each(home_topic._is_switching), "everything/off", "everything/on"),
    (home_topic._claims_success, "all done!", "the cake is done"),
    (home_topic._claims_success, "added it to the list", "add it to the list"),
    (home_topic._phrase_is_about_home, "kitchen blue", "blue light"),
    (home_topic._acts, "light on", "light on the matter"),
    (home_topic._sets, "kitchen blue", "kitchen 2"),
    (home_topic._is_sentence_about_device, "the desk lamp is", "the kitchen is"),
    (home_topic._changes_kind, "make the lights blue", "blue light"),
    (home_topic._changes_kind, "don't change the lights", "change the lights"),
    (home_topic._states_setting, "the lights are blue", "blue light is"),
    (home_topic._ends_in_state, "it is off now", "it is open on Sundays"),
    (refusals.is_deferred, "make it cosy at sunset", "when is sunset"),
    (refusals._is_request, "don't dim", "don't make dinner"),
    (refusals._forbids, "don't make the kitchen cosy", "make the kitchen cosy, not gloomy"),
    (refusals._negates_change, "don't turn it off", "not the kitchen"),
    (refusals._is_plain_question, "is the lamp not on", "if it is dark turn the lamp on"),
    (retracts_request, "lights off, no wait", "make the music stop"),
    (refusals._can_only_retract, "never mind", "stop"),
    (refusals._can_only_retract, "um, no", "um, no?"),
    (refusals._has_time, "for five minutes", "at 40 percent"),
    (last_is_hour, "lights off at nine", "set the lights at 40"),
    (remarks._is_bare_subject, "the lamp", "make sure the lamp"),
    (remarks._may_end_statement, "tired", "about to"),
    (remarks._is_whole_order, "dim the lamp", "dim, turn it up"),
    (remarks._only_describes, "the lamp/not enough", "/not sure"),
    (remarks._tells_device, "the hall/brighten it", "the hall/turn it off"),
    (remarks._is_plain_statement, "knitting", "not sure"),
    (remarks._is_plain_statement, "cold", "cold, turn the fan off"),
    (one_token_each(remarks._ends_reason), "寝る/から", "赤/から"),
    (remarks._subject_of, "寝室が暗い", "寝室に行く"),
    (remarks._is_plain_state, "暗い", "廊下より暗い"),
    (remarks._only_explains, "I am knitting/lights on", "the hall is dark/lights on"),
    (remarks._may_name_place, "going to the pantry", "knitting"),
]


@pytest.fixture
def tokenise(catalogues):
    def tokenise(text):
        code = "en" if text.isascii() else "ja"
        lexicon = lexicon_of(load_languages()[code])
        return Tokeniser(Utterance(text), lexicon, catalogues[code]).tokens()

    return tokenise


@pytest.mark.parametrize(("rule", "yes", "no"), RULES, ids=[row[1] for row in RULES])
def test_a_rule(tokenise, rule, yes, no):
    assert rule(*map(tokenise, yes.split("/")))
    assert not rule(*map(tokenise, no.split("/")))


@pytest.mark.parametrize(
    ("text", "kept"),
    [
        ("the lamp is awful, turn it down", "the lamp turn it down"),
        ("I am off to the pantry, turn the lights on", None),
        ("lights off because I am knitting", "lights off"),
        ("lights off I am knitting", "lights off"),
        ("lights off because I leave tomorrow", None),
        ("本を読むので電気をつけて", "電気をつけて"),
        ("寝室が暗いので電気をつけて", "寝室が電気をつけて"),
        ("寝室に行くから電気を消して", None),
    ],
)
def test_what_is_left_of_a_sentence_with_a_remark(tokenise, text, kept):
    left = remarks.without_remarks(tokenise(text), head_last=not text.isascii())
    key = Utterance(text).key
    assert "".join(key[token.start : token.end] for token in left) == Utterance(kept or text).key
