"""Only a whole confirm phrase confirms, however it is written and whatever else is said."""

import unicodedata

from hypothesis import HealthCheck, assume, given, settings, strategies as st
import pytest

from custom_components.second_thought.consent.phrases import Meaning, Phrases
from custom_components.second_thought.consent.text import fold
from custom_components.second_thought.languages import load_languages

GROUPS = [language.phrases for language in load_languages().values()]
seeded = settings(
    derandomize=True, deadline=None, max_examples=300, suppress_health_check=[HealthCheck.too_slow]
)


def listed(*groups):
    return [
        phrase for language in GROUPS for group in groups for phrase in getattr(language, group)
    ]


CONFIRM, CANCEL = (st.sampled_from(listed(group)) for group in ("confirm", "cancel"))
ASIDES = listed("agreement", "politeness", "hesitation", "noise", "wake_words", "emphasis")
ANYTHING = st.text(st.characters(), max_size=30)
PUNCTUATION = st.text(" \t\n\u3000,.!、。！-…", max_size=3)


@pytest.mark.parametrize(
    ("meaning", "texts"),
    [
        (Meaning.CONFIRM, ["Do it.", "OK Nabu, yes, go ahead please", "ｼﾞｯｺｳして"]),
        (Meaning.CONFIRM, ["do it now", "just do it", "do it, do it", "今すぐ実行して"]),
        (Meaning.NEAR_MISS, ["do it?", "実行して？", "um, confirmed", "やって"]),
        (Meaning.REPEAT, ["What?", "sorry, say that again please"]),
        (Meaning.WHICH, ["which ones?", "どれ？"]),
        (
            Meaning.CANCEL,
            ["Don’t", "do it, no wait", "um, stop please", "stop ❌", "stop?", "やめて"],
        ),
        (Meaning.AGREEMENT, ["yes", "yes please", "はい"]),
        (Meaning.POLITENESS, ["please", "thank you"]),
        (Meaning.NOISE, ["", "…", "you", "Thanks for watching!"]),
        (Meaning.WAKE_WORD, ["Hey Jarvis"]),
        (Meaning.OTHER, ["do it later", "undo it", "do it ❌", "♪ do it ♪", "just now"]),
    ],
)
def test_meanings(phrases, meaning, texts):
    assert {text: phrases.meaning(text) for text in texts} == dict.fromkeys(texts, meaning)


def test_no_more_than_120_letters_are_matched():
    phrases = Phrases(GROUPS, ["x" * 120, "x" * 121])
    assert phrases.confirms("x" * 120)
    assert phrases.meaning("x" * 121) is Meaning.OTHER


def test_the_owners_phrases_add_and_never_outrank():
    phrases = Phrases(GROUPS, ["make it so", "yes", "no", "", "!", "(a|b)*"], ["belay that"])
    assert phrases.confirms("Make it so, please")
    assert phrases.meaning("belay that") is Meaning.CANCEL
    assert not any(map(phrases.confirms, ["yes", "no", "!", "a", "nabu", "nabu please"]))


def test_a_bare_stop_is_one_of_the_cancel_phrases(phrases):
    assert all(phrases.meaning(text) is Meaning.CANCEL for text in listed("halt"))
    assert all(map(phrases.is_halt, ["Stop!", "OK Nabu, stop, stop please", "ストップ"]))
    assert not any(map(phrases.is_halt, ["wait", "stop?", "don't stop", "stop the fan"]))


def test_only_a_cancel_phrase_makes_put_it_back_urgent(phrases):
    assert all(map(phrases.asks_to_put_back, ["Wait, put it back!", "待って、戻して"]))
    assert not any(map(phrases.asks_to_put_back, ["undo that", "wait", "no, put it back later"]))


def test_what_a_recogniser_invents_is_not_politeness(phrases):
    assert phrases.is_politeness("Please.")
    assert not any(map(phrases.is_politeness, ["Thank you.", "", "please stop", "yes"]))


@seeded
@given(text=ANYTHING | st.lists(st.sampled_from(ASIDES) | ANYTHING, max_size=5).map(" ".join))
def test_nothing_confirms_without_a_confirm_phrase(phrases, text):
    assume(not any(fold(phrase) in fold(text) for phrase in listed("confirm")))
    assert not phrases.confirms(text)
    assert not phrases.echoes_confirm(text, 18)


@seeded
@given(phrase=CONFIRM, data=st.data())
def test_case_width_and_punctuation_change_nothing(phrases, phrase, data):
    def spellings(letter):
        wide = chr(ord(letter) + 0xFEE0) if "a" <= letter <= "z" else letter
        katakana = chr(ord(letter) + 0x60) if "ぁ" <= letter <= "ゖ" else letter
        return [letter, letter.upper(), wide, katakana, unicodedata.normalize("NFD", letter)]

    text = "".join(
        data.draw(PUNCTUATION) + data.draw(st.sampled_from(spellings(letter))) for letter in phrase
    )
    assert phrases.confirms(text)


@seeded
@given(data=st.data(), others=st.lists(st.sampled_from(ASIDES) | ANYTHING, max_size=3))
def test_a_cancel_phrase_anywhere_never_confirms(phrases, data, others):
    parts = data.draw(st.permutations([data.draw(CONFIRM), data.draw(CANCEL), *others]))
    assert not phrases.confirms(" ".join(parts))


@seeded
@given(
    phrase=CONFIRM,
    stray=st.characters(categories=["Lo", "Nd", "So"], min_codepoint=0x100),
    at=st.integers(0, 10),
)
def test_one_stray_letter_or_symbol_spoils_a_confirmation(phrases, phrase, stray, at):
    text = phrase[:at] + stray + phrase[at:]
    assume(fold(text) not in map(fold, listed("confirm")) or not fold(stray))
    assume(fold(stray) or unicodedata.category(stray) == "So")
    assume(fold(stray) not in map(fold, ASIDES))
    assert not phrases.confirms(text)


@seeded
@given(before=ANYTHING, phrase=CONFIRM, after=PUNCTUATION)
def test_a_reply_that_a_satellite_could_take_for_consent_is_noticed(phrases, before, phrase, after):
    assert phrases.echoes_confirm(f"{before} {phrase}{after}", 18)
    assert phrases.echoes_confirm(f"{before} {phrase} if so.", 18)
    assert not phrases.echoes_confirm(f"{before} {phrase} if that is what you want.", 18)


def test_the_last_second_begins_where_the_phrase_may_end(phrases):
    assert not phrases.echoes_confirm("do it now", 4)
    assert phrases.echoes_confirm("do it now", 5)


def test_no_words_and_invented_ones_are_noise(phrases):
    assert all(map(phrases.is_noise, ["", "…", "Thank you."]))
    assert not phrases.is_noise("please")
