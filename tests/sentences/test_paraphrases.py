"""Many ways to ask for the same change to the lights, and near misses that ask for none."""

from pathlib import Path

import pytest

from custom_components.second_thought.consent.candidate import Kind, Scope

FILES = sorted((Path(__file__).parent / "paraphrases").glob("*.txt"))
LIGHT_ACTIONS = ("set_light_power", "set_light")


def paraphrases(path):
    for line in path.read_text(encoding="utf-8").splitlines():
        if line.startswith("["):
            meaning = line.strip("[]")
        elif not line.startswith("#"):
            yield from ((text, meaning) for text in line.split(" | "))


def meaning_of(candidate):
    # "Turn it up" has no kind, and in a new conversation it is answered with a question.
    steps = [s for s in candidate.steps if s.target.kind is Kind.LIGHT] if candidate else []
    words = []
    for step in (step for step in steps if step.action in LIGHT_ACTIONS):
        for key, value in step.values.items():
            if key == "brightness_change":
                words.append("higher" if value > 0 else "lower")
            else:
                words.append(value if key == "power" else f"{key}={value}")
        target = step.target
        if step.values:
            words += [target.name, target.room, target.scope is Scope.HOME and "home"]
    return " ".join(filter(None, words)) or "nothing"


@pytest.mark.parametrize("path", FILES, ids=lambda path: path.stem)
def test_nearly_all_are_understood_and_none_is_misread(read, path):
    results = [(text, want, meaning_of(read(text).candidate)) for text, want in paraphrases(path)]
    assert [each for each in results if each[2] not in (each[1], "nothing")] == []
    requests = [each for each in results if each[1] != "nothing"]
    missed = [text for text, _, got in requests if got == "nothing"]
    assert len(missed) <= 0.05 * len(requests), missed


SPOILERS = {
    "en": [
        "{} never mind",
        "{} in ten minutes",
        "when I get home {}",
        "he said {}",
        "{} just kidding",
    ],
    "ja": ["{}、やっぱりやめて", "十分後に{}", "帰ったら{}", "{}と言った", "謎以外{}"],
}


@pytest.mark.parametrize("language", SPOILERS)
def test_none_survives_a_second_thought_a_time_or_a_quotation(read, language):
    path = next(path for path in FILES if path.stem == language)
    spoiled = [
        form.format(text)
        for text, want in paraphrases(path)
        for form in SPOILERS[language]
        if want != "nothing"
    ]
    assert [text for text in spoiled if meaning_of(read(text).candidate) != "nothing"] == []
