"""What the modules in `actions` declare is whole, and gives a planner no power."""

import ast
from collections import Counter
from dataclasses import replace
from pathlib import Path

from homeassistant.config_entries import ConfigEntryState
import pytest

from custom_components.second_thought import actions
from custom_components.second_thought.actions.errors import RequestError
from custom_components.second_thought.consent.candidate import Kind, Step
from custom_components.second_thought.consent.policy import CHANGEABLE_KINDS
from custom_components.second_thought.execution.intents import async_run_intent
from custom_components.second_thought.languages import LanguageFileError, load_languages
from rig.agent import add_agent

ENGLISH = load_languages()["en"]


def without(mapping, key):
    return {each: value for each, value in mapping.items() if each != key}


@pytest.mark.parametrize("code", load_languages())
def test_each_language_has_the_words_of_every_action(code):
    language = load_languages()[code]
    actions.check_language(language)
    # Nothing in these sections goes undeclared, so dropping any of it is noticed.
    for section in ("verbs", "settings"):
        for key in (words := getattr(language.speech, section)):
            speech = replace(language.speech, **{section: without(words, key)})
            with pytest.raises(
                LanguageFileError, match=f"{code}.yaml: lacks speech.{section}.{key}$"
            ):
                actions.check_language(replace(language, speech=speech))


@pytest.mark.parametrize("key", ["missing_set_volume", "missing_timer", "at_speed"])
def test_a_missing_question_or_reply_is_refused(key):
    with pytest.raises(LanguageFileError, match=f"lacks replies.{key}$"):
        actions.check_language(replace(ENGLISH, replies=without(ENGLISH.replies, key)))


async def test_the_agent_does_not_start_without_a_verb(hass, monkeypatch, caplog):
    monkeypatch.delitem(load_languages()["ja"].speech.verbs, "dock")
    assert (await add_agent(hass)).state is ConfigEntryState.SETUP_ERROR
    assert "ja.yaml: lacks speech.verbs.dock" in caplog.text


def test_words_for_no_action_are_refused():
    sentences = replace(
        ENGLISH.grammar.whole_sentences,
        templates={"timer snooze": ["snooze"]},
        ruled_out_by={"stop": ["never"]},
    )
    grammar = replace(
        ENGLISH.grammar, words={"mention=alarm": ["alarm"]}, whole_sentences=sentences
    )
    language = replace(ENGLISH, grammar=grammar, replies=ENGLISH.replies | {"at_sped": "on"})
    unknown = "mention=alarm, replies.at_sped, ruled_out_by.stop, templates.timer snooze"
    with pytest.raises(LanguageFileError, match=f"has unknown {unknown}$"):
        actions.check_language(language)


@pytest.mark.parametrize("kind", CHANGEABLE_KINDS)
def test_the_words_of_an_effect_tell_whose_undo_applies(kind):
    own = [action for action in actions.DEVICE_ACTIONS.values() if kind in action.instruct]
    commands = actions.KINDS[kind].commands
    verbs = Counter({command.instruction.effect.verb for command in commands.values()})
    verbs.update(verb for action in own for verb in action.verbs)
    settings = Counter(name for action in own for name in action.all_settings)
    assert {*verbs.values(), *settings.values()} == {1}
    assert {command.undone_by for command in commands.values()} <= {None, *commands}


@pytest.mark.parametrize(
    ("domain", "device_class", "kind"),
    [
        ("light", None, Kind.LIGHT),
        ("switch", "outlet", Kind.SWITCH),
        ("cover", "blind", Kind.COVER),
        ("cover", "garage", Kind.DOOR),
        ("cover", None, Kind.OTHER),
        ("sensor", "humidity", Kind.HUMIDITY),
        ("sensor", "power", Kind.OTHER),
        ("todo", None, Kind.LIST),
        ("lock", None, Kind.LOCK),
        ("valve", None, Kind.OTHER),
        ("alarm_control_panel", None, Kind.OTHER),
    ],
)
def test_kinds(domain, device_class, kind):
    assert actions.kind_of(domain, device_class) is kind


def test_only_a_change_to_a_timer_or_list_acts_at_once():
    assert {name for name in actions.ACTIONS if actions.acts_at_once(Step(name))} == {
        "timer",
        "add_to_list",
    }
    assert not actions.acts_at_once(Step("timer", values={"operation": "status"}))


@pytest.mark.parametrize(
    ("intent", "slot"), [("HassTurnOff", "name"), ("HassStartTimer", "conversation_command")]
)
async def test_declaring_an_intent_does_not_allow_it(intent, slot):
    action = replace(actions.ACTIONS["timer"], intents={intent: (slot,)})
    with pytest.raises(RequestError, match="forbidden"):
        await async_run_intent(
            None, action, intent, {slot: "front door"}, speaker=None, context=None, language="en"
        )


def test_an_action_takes_only_flags_and_colour_tables_from_home_assistant():
    imported = {
        alias.name
        for path in Path(actions.__file__).parent.glob("*.py")
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8")))
        if isinstance(node, ast.Import | ast.ImportFrom)
        for alias in node.names
        if (getattr(node, "module", None) or alias.name).startswith("homeassistant")
    }
    assert {name for name in imported if not name.endswith("EntityFeature")} == {
        "COLORS",
        "brightness_supported",
        "color_supported",
        "color_temp_supported",
    }
