"""A language's file is checked when it is loaded, and is all that a new language needs."""

import shutil

import pytest
import yaml

from custom_components.second_thought import languages
from custom_components.second_thought.actions import check_language
from custom_components.second_thought.consent.candidate import Kind, Target
from custom_components.second_thought.home import names
from custom_components.second_thought.home.catalogue import Catalogue, Room, Thing, things_called
from custom_components.second_thought.languages import LanguageFileError, read_language, spacing
from custom_components.second_thought.planners.sentences import SentencePlanner

FOLDER = languages.FOLDER
ENGLISH = (FOLDER / "en.yaml").read_text(encoding="utf-8")
GERMAN = """
name: Deutsch
decimal_mark: ","
thousands_mark: "."
plural_endings: [en, n]
names: {doors: [Tür]}
grammar:
  words:
    kind=light: ["licht[er]"]
    kind=climate aspect=temperature: [thermostat]
    verb: ["mach[e]|stelle"]
    power=off: [aus]
    unit=degrees: [grad]
    unit=kelvin: [kelvin]
    link: [das|die|der|in]
    link to: [auf]
    negation: [nicht]
"""


@pytest.mark.parametrize(
    ("right", "wrong", "clue"),
    [
        ("  place_endings:", "  place_ending:", "place_ending"),
        ("    not_an_order:", "    not_a_order:", "not_a_order"),
        ("  politeness:", "  politenes:", "politenes"),
        ("    together:", "    togther:", "togther"),
        ("  welcome: You're welcome.", "  welcome: 3", "welcome"),
        ("  garages:", "  garage:", "garage"),
        ("    kind=fan:", "    kinds=fan:", "unknown role 'kinds'"),
        ("    kind=fan:", "    kind=fun:", "kind cannot be 'fun'"),
        ("    level=75:", "    level=most:", "level cannot be 'most'"),
        ("^(how|what) about", "^(how|what about", "bad regular expression"),
        ("(floor|level|storey", "((floor|level|storey", "bad regular expression"),
        ('unspaced_letters: ""', "unspaced_letters: z-a", "bad regular expression"),
        ('"fan[s]"', '"fan[s"', "unpaired bracket"),
        ('"fan[s]"', '"<blower>"', "unknown rule <blower>"),
        ('"fan[s]"', '"fan {name}"', "cannot have a slot"),
        ("the: (the|my|our)", "the: (<the>|my)", "uses itself"),
        ("[from] {seconds}", "[from] {second}", "unknown slot"),
        ("[from] {seconds}", "{seconds} {seconds}", "used twice"),
        ("timer pause:", "timer paws:", "timer paws"),
        ("  welcome: You're welcome.\n", "", "lacks replies.welcome"),
        ("  welcome:", "  wellcome:", "wellcome"),
        ("Timer set for {length}", "Timer set for {lenght}", "unknown placeholder {lenght}"),
        ("{room} {kind}", "{rooom} {kind}", "unknown placeholder {rooom}"),
        ("name: English", "name: [English", "flow sequence"),
    ],
)
def test_a_broken_file_is_refused_by_name(tmp_path, right, wrong, clue):
    assert ENGLISH.count(right) == 1
    path = tmp_path / "xx.yaml"
    path.write_text(ENGLISH.replace(right, wrong), encoding="utf-8")
    with pytest.raises(LanguageFileError, match=r"^xx\.yaml: ") as raised:
        check_language(read_language(path))
    assert clue in str(raised.value)


def test_a_language_is_prepared_once_and_keeps_nothing_of_a_home():
    english = languages.load_languages()["en"]
    first, second = SentencePlanner(english), SentencePlanner(english)
    assert first._lexicon is second._lexicon
    assert first._whole_sentences is second._whole_sentences
    with_shed = Catalogue([], [Room("s", ("Shed",))], [])
    assert first.read("shed lights off", with_shed).candidate.steps[0].target.room == "Shed"
    assert second.read("shed lights off", Catalogue([], [], [])).unknown_name == "shed"


@pytest.fixture
def german(tmp_path, monkeypatch):
    """Add a small German file to the languages. Its replies stay English."""
    for path in FOLDER.glob("*.yaml"):
        shutil.copy(path, tmp_path)
    sections = yaml.load(ENGLISH, yaml.CSafeLoader) | yaml.safe_load(GERMAN)
    (tmp_path / "de.yaml").write_text(yaml.dump(sections, Dumper=yaml.CSafeDumper), "utf-8")
    every = {path.stem: read_language(path) for path in tmp_path.glob("*.yaml")}

    def forget():
        for module in (names, spacing):
            for each in vars(module).values():
                if hasattr(each, "cache_clear") and each.__module__ == module.__name__:
                    each.cache_clear()

    for module in (names, spacing):
        monkeypatch.setattr(module, "load_languages", lambda: every)
    forget()
    yield every["de"]
    forget()


def test_a_new_language_needs_only_its_file(german):
    planner, home = SentencePlanner(german), Catalogue([], [Room("k", ("Küche",))], [])

    def step(text):
        return planner.read(text, home).candidate.steps[0]

    lights_off = step("Mach das Licht in der Küche aus")
    assert lights_off.target == Target(Kind.LIGHT, room="Küche")
    assert lights_off.values == {"power": "off"}
    assert step("Mach das Licht nicht aus").action == "decline"
    assert step("Wie spät ist es?").action == "get_time"
    assert step("Stelle das Thermostat auf 21,5 Grad").values == {"temperature": 21.5}
    assert step("Stelle das Thermostat auf einundzwanzig Grad").values == {"temperature": 21}
    assert step("Stelle das Licht auf 2.700 Kelvin").values == {"kelvin": 2700}
    assert step("Stelle das Licht auf zweitausendsiebenhundert Kelvin").values == {"kelvin": 2700}


@pytest.mark.usefixtures("german")
def test_a_word_in_a_name_is_whole_or_plural_in_any_spaced_language():
    matches = {"Tür Garten": True, "Türen Keller": True, "Türkise Lampe": False, "Ätür": False}
    things = [Thing(name, (name,), Kind.SWITCH) for name in matches]
    assert [thing.name for thing in things_called("Tür", things)] == ["Tür Garten", "Türen Keller"]
    assert {name: names.is_like_door([name], Kind.SWITCH) for name in matches} == matches
