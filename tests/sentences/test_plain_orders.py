"""Only the plain shapes of an order are exact, however a recogniser writes them."""

from collections import defaultdict
from pathlib import Path
import re

import pytest
import yaml

from custom_components.second_thought.actions import DEVICE_ACTIONS
from custom_components.second_thought.consent.candidate import Kind
from custom_components.second_thought.home.catalogue import Catalogue, Thing
from custom_components.second_thought.languages import inflect, load_languages
from custom_components.second_thought.replies.clauses import Form

CASES = yaml.safe_load(Path(__file__).with_name("plain_orders.yaml").read_text(encoding="utf-8"))
SWITCHES = {
    "en": ["Kettle", "Iron", "Heater", "Fridge", "Computer"],
    "ja": ["ケトル", "アイロン", "ヒーター", "冷蔵庫", "冷凍庫", "パソコン"],
}
PLAYERS = {"en": ["Radio", "TV"], "ja": ["ラジオ"]}


def cases(label):
    return [(code, text) for code, lists in CASES.items() for text in lists[label]]


def spellings(code, text):
    """Return the text, and how a recogniser may write it."""
    stop = "" if text[-1] in ".…?？" else {"en": ".", "ja": "。"}[code]
    written = text[0].upper() + text[1:] + stop
    return [text, written, re.sub("[,、]", "", written)]


@pytest.fixture(scope="module")
def read_among_appliances(planners, catalogues):
    homes = {
        code: Catalogue(
            [
                *home.things.values(),
                *(Thing(name, (name,), Kind.SWITCH) for name in SWITCHES[code]),
                *(Thing(name, (name,), Kind.MEDIA_PLAYER) for name in PLAYERS[code]),
            ],
            home.rooms.values(),
            home.floors.values(),
        )
        for code, home in catalogues.items()
    }
    return lambda code, text: planners[code].read(text, homes[code])


@pytest.fixture(scope="module")
def is_exact_change(read_among_appliances):
    def is_exact_change(code, text):
        reading = read_among_appliances(code, text)
        return reading.is_exact and reading.candidate.steps[0].action in DEVICE_ACTIONS

    return is_exact_change


@pytest.mark.parametrize(("code", "text"), cases("plain"))
def test_a_plain_order_is_exact(is_exact_change, code, text):
    assert [each for each in spellings(code, text) if not is_exact_change(code, each)] == []


@pytest.mark.parametrize(("code", "text"), cases("doubtful"))
def test_anything_else_is_not(is_exact_change, code, text):
    assert [each for each in spellings(code, text) if is_exact_change(code, each)] == []


def replies_of(language, things):
    """Yield each reply and outcome that could be said of these, but the uncoached read-back."""
    speech = language.speech
    values = defaultdict(str, things=things, value=40, count=2, total=3, low=18, high=22)
    values |= {"kind": inflect(speech.kinds[Kind.LIGHT], 2), "choices": things, "item": things}

    def filled(forms, **more):
        each = [forms] if isinstance(forms, str) else forms
        return {form.format_map(values | more) for form in each}

    settings = {each for forms in speech.settings.values() for each in filled(forms)}
    settings |= filled(speech.settings["color"], value=speech.words.get("red", "red"))
    states = {speech.predicates.get(each, each) for each in ("on", "off", "open", "closed")}
    states |= {*speech.predicates_of.get("switch", {}).values()}
    states |= filled(language.replies["at_level"]) | filled(language.replies["at_position"])
    for key, forms in language.replies.items():
        if key == "read_back_terse":
            continue
        form = Form.OFFERED if key.startswith("read_back") else Form.DONE
        verbs = [each[form] for each in speech.verbs.values()]
        plans = {plan for each in settings for plan in filled(verbs, settings=each)}
        for plan in plans if "{plan}" in forms else [""]:
            for state in states:
                [answer, *_] = sorted(filled(language.replies["is"], state=state))
                yield from filled(forms, plan=plan, state=state, answer=answer)


@pytest.mark.parametrize(
    ("code", "things"),
    [
        *(("en", each) for each in ("the desk lamp", "Heater", "the bedroom blinds", "the radio")),
        *(("ja", each) for each in ("デスクランプ", "ヒーター", "寝室のカーテン", "テレビ")),
    ],
)
def test_no_reply_is_exact_if_another_satellite_hears_it(is_exact_change, code, things):
    replies = set(replies_of(load_languages()[code], things))
    assert sum(things in each for each in replies) > 100
    heard = {each.rstrip("?？") for each in replies if each}
    assert [each for each in heard if is_exact_change(code, each)] == []


@pytest.mark.parametrize(
    ("code", "text"),
    [("en", "close the fridge"), ("ja", "冷蔵庫ちゃんと閉めて"), ("ja", "冷凍庫に入れといて")],
)
def test_handling_an_appliance_is_not_switching_it(read_among_appliances, code, text):
    reading = read_among_appliances(code, text)
    assert (reading.candidate, reading.names_part_of_home) == (None, True)
