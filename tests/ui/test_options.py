"""The options, and what they then do."""

import json
import re

from homeassistant.config_entries import ConfigEntryDisabler
from homeassistant.data_entry_flow import InvalidData
from homeassistant.helpers import entity_registry as er
import pytest

from custom_components.second_thought.consent.candidate import Kind
from custom_components.second_thought.consent.policy import Terms
from custom_components.second_thought.flows.phrase_check import find_mistake
from custom_components.second_thought.languages import load_languages
from custom_components.second_thought.settings import Settings
from rig.agent import Chat, Panel, add_agent, entity_id, pipeline_of
from rig.instance import INTEGRATION
from rig.recogniser import Recogniser


async def menu(hass, entry):
    return (await hass.config_entries.options.async_init(entry.entry_id))["menu_options"]


def stored_settings(entry):
    return Settings.of(entry.data, entry.options)


async def test_the_menu_leaves_out_what_does_not_apply(hass, entry):
    assert await menu(hass, entry) == ["permissions", "quick", "confirmation", "kind_terms"]


async def test_every_form_can_be_submitted_as_it_is(hass, model, add_satellite, submit_options):
    satellite = await add_satellite("Kitchen")
    entry = await add_agent(
        hass, model, never_touch=["light.hall"], own_room_only=[satellite.entity_id]
    )
    before = stored_settings(entry)
    steps = await menu(hass, entry)
    assert len(steps) == 7
    for step in steps:
        assert (await submit_options(entry, step))["type"] == "create_entry"
    assert stored_settings(entry) == before


async def test_permissions(entry, chat, calls, submit_options, is_reply):
    await submit_options(entry, "permissions", kinds=["light"], never_touch=["light.hall"])
    for request in ("Turn on the coffee maker", "Turn off the hall light"):
        assert is_reply(await chat.insist(request), "forbidden")
    assert not calls
    await submit_options(entry, "permissions", never_touch=[], scripts=["script.good_night"])
    await chat.say("Turn off the hall light", "Do it")
    assert len(calls) == 1
    await chat.say("Run good night", "Do it")
    assert calls[1].entity_ids == ["script.good_night"]


@pytest.mark.parametrize("is_running", [True, False])
async def test_restrictions_follow_a_new_entity_id(
    hass, add_satellite, calls, is_running, is_reply
):
    satellite = await add_satellite("Bedroom")
    entry = await add_agent(hass, never_touch=["light.hall"], own_room_only=[satellite.entity_id])
    agent, entries = entity_id(hass, entry, "agent"), hass.config_entries
    if not is_running:
        await entries.async_set_disabled_by(entry.entry_id, ConfigEntryDisabler.USER)
    er.async_get(hass).async_update_entity("light.hall", new_entity_id="light.corridor")
    er.async_get(hass).async_update_entity(
        satellite.entity_id, new_entity_id="assist_satellite.cot"
    )
    await entries.async_set_disabled_by(entry.entry_id, None)
    await hass.async_block_till_done()
    assert is_reply(await Chat(hass, agent).insist("Turn off the hall light"), "forbidden")
    in_bedroom = Chat(hass, agent, satellite_id="assist_satellite.cot")
    assert is_reply(await in_bedroom.insist("Turn off the kitchen light"), "own_room_only")
    assert not calls
    assert entry.options["never_touch"] == ["light.corridor"]
    await in_bedroom.say("Turn on the bedroom light", "Do it")
    assert len(calls) == 1


async def test_extra_phrases(entry, chat, calls, submit_options, moves):
    form = await submit_options(entry, "confirmation", confirm_phrases=["make it so", "Okay!"])
    assert form["errors"] == {"base": "confirm_too_common"}
    assert form["description_placeholders"] == {"phrase": "Okay!"}
    await submit_options(
        entry, "confirmation", confirm_phrases=["make it so", " "], cancel_phrases=["belay that"]
    )
    await chat.say("Turn off the kitchen light", "Belay that", "Make it so")
    assert not calls
    assert moves.latest == [("cancelled", "cancel_phrase")]
    await chat.say("Turn off the kitchen light", "Make it so")
    assert len(calls) == 1


@pytest.mark.parametrize(
    ("confirm", "cancel", "error"),
    [
        *((each, "", "confirm_too_common") for each in ("yes", "ＯＫ", "はい", "お願いします")),
        *((each, "", "confirm_too_common") for each in ("please", "thank you", "um", "!")),
        ("stop", "", "confirm_cancels"),
        ("engage 🚀", "", "confirm_unusable"),
        ("the moment", "", "confirm_echoes"),
        ("as before", "", "confirm_echoes"),
        *((each, "", "phrase_question") for each in ("say again", "list them", "もう一度")),
        *(("", each, "phrase_question") for each in ("say again", "name them", "もう一度")),
        ("", "go for it", "cancel_too_common"),
        ("", "do it", "cancel_confirms"),
        ("engage", "engage", "cancel_confirms"),
        ("", "please", "cancel_too_common"),
    ],
)
def test_phrases_that_will_not_do(confirm, cancel, error):
    phrases = [[each] if each else [] for each in (confirm, cancel)]
    assert find_mistake(list(load_languages().values()), *phrases) == (error, cancel or confirm)


async def test_terms_by_kind(entry, open_options, submit_options, panel):
    await submit_options(entry, "confirmation", lease=20, commit_window=1.5)
    await submit_options(entry, "kind_terms", scene={"commit_window": 3})
    assert 19 < (await panel.ask("Activate movie time"))["expires_in"] <= 20
    terms = stored_settings(entry).policy.terms
    assert (terms[Kind.LIGHT], terms[Kind.SCENE]) == (Terms(20, 1.5), Terms(20, 3))
    sections = (await open_options(entry, "kind_terms"))["data_schema"].schema
    assert [key for key, each in sections.items() if not each.options["collapsed"]] == ["scene"]
    await submit_options(entry, "kind_terms")
    assert stored_settings(entry).policy.terms[Kind.SCENE] == Terms(20, 1.5)
    with pytest.raises(InvalidData):
        await submit_options(entry, "confirmation", commit_window=0)


async def test_a_model_is_picked_from_the_list_and_tried(
    hass, model, gemini_entry, open_options, submit_options
):
    form = await open_options(gemini_entry, "model")
    assert set(form["data_schema"].schema["model"].config["options"]) == set(model.models)
    form = await submit_options(gemini_entry, "model", model="gemini-2.5-pro")
    assert form["errors"] == {"base": "missing"}
    await submit_options(gemini_entry, "model", model="gemini-3.6-flash", instructions="Be brief")
    await Panel(hass).ask("Why is the sky blue")
    assert "/gemini-3.6-flash:" in model.generations[-1].path
    assert "Be brief" in json.dumps(model.generations[-1].body)


@pytest.mark.parametrize("options", [{"instructions": "Be brief"}])
async def test_the_model_form_works_while_the_service_is_down(
    hass, model, gemini_entry, open_options, submit_options
):
    model.outage = "overloaded"
    assert (await open_options(gemini_entry, "model"))["errors"] == {"base": "overloaded"}
    await submit_options(gemini_entry, "model", daily_cap=1)
    model.outage, panel = None, Panel(hass)
    await panel.ask("Why is the sky blue")
    assert "Be brief" not in json.dumps(model.generations[-1].body)
    assert (await panel.ask("Why is the sea blue"))["reason"] == "model_cap"


async def test_another_speech_engine(hass, recogniser, synthesiser, entry, submit_options):
    listener = entity_id(hass, entry, "listener")
    with pytest.raises(InvalidData):
        await submit_options(entry, "speech", stt_engine=listener)
    async with Recogniser(name="Cloud", languages=("en-US", "en-GB")) as other:
        await submit_options(entry, "speech", stt_engine=await other.add_to(hass), patience=2)
    english, japanese = pipeline_of(hass, entry), pipeline_of(hass, entry, "ja")
    assert (english.stt_engine, english.stt_language) == (listener, "en-GB")
    assert japanese.stt_engine is None
    assert stored_settings(entry).patience == 2


async def test_an_engine_must_know_the_languages_in_use(hass, add_satellite, submit_options):
    entry = await add_agent(hass)
    before, japanese = dict(entry.options), pipeline_of(hass, entry, "ja")
    async with (
        Recogniser(name="English", languages=("en",)) as english,
        Recogniser(name="Japanese", languages=("ja",)) as other,
    ):
        form = await submit_options(entry, "speech", stt_engine=await other.add_to(hass))
        assert form.get("errors") == {"base": "engine_lacks_language"}
        await add_satellite("Kitchen", japanese)
        form = await submit_options(entry, "speech", stt_engine=await english.add_to(hass))
        assert form.get("errors") == {"base": "engine_lacks_language"}
        assert form["description_placeholders"]["pipeline"] == japanese.name
        assert entry.options == before
        await submit_options(entry, "speech", stt_engine=other.entity_id)
        assert entry.options["stt_engine"] == other.entity_id


async def test_a_number_states_its_range(recogniser, gemini_entry, open_options, submit_options):
    for step, section, key in (
        *(("confirmation", None, key) for key in ("lease", "commit_window")),
        *(("kind_terms", "scene", key) for key in ("lease", "commit_window")),
        *(("model", None, key) for key in ("model_deadline", "daily_cap")),
        ("speech", None, "patience"),
    ):
        fields = (await open_options(gemini_entry, step))["data_schema"].schema
        config = (fields[section].schema.schema if section else fields)[key].config
        for value in (config["min"] - 1, config["max"] + 1, "nan"):
            answers = {section: {key: value}} if section else {key: value}
            with pytest.raises(InvalidData) as caught:
                await submit_options(gemini_entry, step, **answers)
            assert caught.value.schema_errors == {section or key: f"{key}_range"}
        for path in (INTEGRATION / "translations").iterdir():
            texts = json.loads(path.read_text())["options"]
            form = texts["step"][step]["sections"][section] if section else texts["step"][step]
            for text in (form["data_description"][key], texts["error"][f"{key}_range"]):
                assert re.search(rf"{config['min']:,g}\D+{config['max']:,g}", text)
    with pytest.raises(InvalidData):
        await submit_options(gemini_entry, "model", daily_cap=0.5)


async def test_not_really_doors(hass, entry, submit_options):
    [switch] = [each for each in hass.states.async_entity_ids("switch") if "coffee" in each]
    await submit_options(entry, "permissions", not_doors=[switch])
    er.async_get(hass).async_update_entity(switch, new_entity_id="switch.gate")
    await hass.async_block_till_done()
    await submit_options(entry, "permissions")
    assert entry.options["not_doors"] == ["switch.gate"]
    with pytest.raises(InvalidData):
        await submit_options(entry, "permissions", not_doors=["lock.front_door"])
