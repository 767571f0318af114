"""Set-up, reauthentication and reconfiguration."""

from homeassistant.config_entries import SOURCE_REAUTH, ConfigEntryState
import pytest

from custom_components.second_thought.flows import service_check
from rig.agent import DOMAIN, Chat, Panel, add_agent, diagnostics, entity_id, set_options
from rig.model import API_KEY, ModelServer

NEEDS_A_MODEL = "It feels a bit gloomy, could you sort that out"


async def answer(hass, form, **answers):
    result = await hass.config_entries.flow.async_configure(form["flow_id"], answers)
    await hass.async_block_till_done()
    return result


async def choose(hass, provider, entry=None):
    context = {"source": "reconfigure", "entry_id": entry.entry_id} if entry else {"source": "user"}
    menu = await hass.config_entries.flow.async_init(DOMAIN, context=context)
    assert menu["menu_options"] == ["gemini", "openai", "local"]
    return await answer(hass, menu, next_step_id=provider)


async def finish(hass, form):
    """Leave the last question as it is, and return the new entry."""
    assert form["step_id"] == "quick"
    return (await answer(hass, form))["result"]


def reauths(hass, entry):
    return list(entry.async_get_active_flows(hass, {SOURCE_REAUTH}))


async def test_no_model_needs_nothing_filled_in(hass, recogniser, synthesiser):
    entry = await finish(hass, await choose(hass, "local"))
    assert entry.state is ConfigEntryState.LOADED
    assert entry.options == {"stt_engine": recogniser.entity_id}


@pytest.mark.parametrize(
    ("answers", "state", "call_count"),
    [({}, "awaiting_confirmation", 0), ({"quick_kinds": ["light"]}, "done", 1)],
)
async def test_quick_changes_are_off_unless_ticked(hass, calls, answers, state, call_count):
    form = await choose(hass, "local")
    assert form["data_schema"]({}) == {"quick_kinds": []}
    await answer(hass, form, **answers)
    panel = Panel(hass)
    assert (await panel.ask("Turn off the kitchen light"))["state"] == state
    assert (await panel.ask("Turn on the coffee maker"))["state"] == "awaiting_confirmation"
    assert len(calls) == call_count


@pytest.mark.parametrize("options", [{"quick_kinds": ["fan"], "quick_excluded": ["fan.bedroom"]}])
async def test_quick_changes_outlast_a_new_key_or_service_unasked(hass, gemini_entry, options):
    gemini_entry.async_start_reauth(hass)
    await hass.async_block_till_done()
    [form] = reauths(hass, gemini_entry)
    assert (await answer(hass, form, api_key=API_KEY))["reason"] == "reauth_successful"
    assert (await choose(hass, "local", gemini_entry))["reason"] == "reconfigure_successful"
    assert gemini_entry.options == options


async def test_two_open_flows_make_one_entry(hass):
    first, second = await choose(hass, "local"), await choose(hass, "local")
    await finish(hass, first)
    assert (await answer(hass, second))["reason"] == "already_configured"


async def test_a_key_is_checked_with_one_call(hass, model):
    form = await choose(hass, "gemini")
    form = await answer(hass, form, api_key=f" {API_KEY}\n", base_url=f"{model.url}/")
    entry = await finish(hass, form)
    assert (entry.data["api_key"], entry.data["base_url"]) == (API_KEY, model.url)
    assert entry.options == {"model": "gemini-3.5-flash-lite"}
    assert len(model.generations) == 1


async def test_each_cause_has_its_message_and_the_form_recovers(hass, model, monkeypatch):
    form = await choose(hass, "gemini")
    for failure, error in {
        "bad_key": "invalid_key",
        "old_key": "old_key",
        "leaked_key": "blocked_key",
        "unsupported_location": "region",
        "no_credit": "no_credit",
        "daily_quota": "quota",
        "overloaded": "overloaded",
        "invalid_argument": "rejected",
        "not_json": "unusable",
        "dropped": "unreachable",
    }.items():
        model.fail(failure)
        form = await answer(hass, form, api_key=API_KEY, base_url=model.url)
        assert form["errors"] == {"base": error}
    with monkeypatch.context() as patch:
        patch.setattr(service_check, "PROBE_DEADLINE", 0.05)
        model.gate.clear()
        form = await answer(hass, form, api_key=API_KEY, base_url=model.url)
        assert form["errors"] == {"base": "timeout"}
    model.gate.set()
    assert await finish(hass, await answer(hass, form, api_key=API_KEY, base_url=model.url))


async def test_mistakes_are_caught_before_anything_is_sent(hass, model):
    form = await choose(hass, "gemini")
    for key, url, errors in (
        (" ", model.url, {"api_key": "key_required"}),
        ("ｋｅｙ", model.url, {"api_key": "invalid_key"}),
        (API_KEY, model.url.removeprefix("http://"), {"base_url": "invalid_url"}),
        (API_KEY, "http://127.0.0.1:port", {"base_url": "invalid_url"}),
    ):
        assert (await answer(hass, form, api_key=key, base_url=url))["errors"] == errors
    form = await choose(hass, "openai")
    assert (await answer(hass, form, base_url=""))["errors"] == {"base_url": "invalid_url"}
    assert not model.requests


async def test_another_model_stands_in_for_a_closed_one(hass, model):
    model.closed_models = set(model.models)
    form = await answer(hass, await choose(hass, "gemini"), api_key=API_KEY, base_url=model.url)
    assert form["errors"] == {"base": "missing"}
    model.models.remove("gemini-3.5-flash-lite")
    model.closed_models = {"gemini-3.1-flash-lite"}
    entry = await finish(hass, await answer(hass, form, api_key=API_KEY, base_url=model.url))
    assert entry.options["model"] == "gemini-3.8-flash"


async def test_a_server_with_one_model_needs_only_its_address(hass, model):
    form = await answer(hass, await choose(hass, "openai"), base_url=model.url)
    assert form["errors"] == {"base": "unusable"}
    model.models = []
    form = await answer(hass, form, base_url=model.openai_url)
    assert form["errors"] == {"base": "unusable"}
    model.models = ["qwen"]
    entry = await finish(hass, await answer(hass, form, base_url=model.openai_url))
    assert entry.options["model"] == "qwen"
    assert "Authorization" not in model.requests[-1].headers


async def test_a_server_with_several_models_asks_which(hass, model):
    model.models = ["nomic-embed-text", "qwen", "gemma"]
    form = await answer(hass, await choose(hass, "openai"), base_url=model.openai_url)
    assert form["data_schema"]({}) == {"model": "qwen"}
    assert (await answer(hass, form, model="gone"))["errors"] == {"base": "missing"}
    entry = await finish(hass, await answer(hass, form, model="gemma"))
    assert entry.options["model"] == "gemma"


async def test_the_sort_of_server_is_kept(hass, model, monkeypatch):
    async def offer(*_):
        return service_check.Offer(["gemini-3.6-flash"], "llamacpp")

    monkeypatch.setattr("custom_components.second_thought.config_flow.async_list_models", offer)
    await answer(hass, await choose(hass, "openai"), base_url=model.openai_url)
    assert model.generations[0].body["chat_template_kwargs"] == {"enable_thinking": False}


async def test_only_a_true_duplicate_is_refused(hass, model, entry, gemini_entry):
    assert (entry.title, gemini_entry.title) == ("Second Thought", "Second Thought 2")
    assert (await choose(hass, "local"))["reason"] == "already_configured"
    result = await answer(hass, await choose(hass, "gemini"), api_key=API_KEY, base_url=model.url)
    assert result["reason"] == "already_configured"
    assert (await choose(hass, "local", gemini_entry))["reason"] == "already_configured"
    model.api_key = "another"
    result = await answer(hass, await choose(hass, "gemini"), api_key="another", base_url=model.url)
    assert (await finish(hass, result)).title == "Second Thought 3"


async def test_chosen_satellites_are_moved(hass, add_satellite, calls):
    moved, left = await add_satellite("Kitchen"), await add_satellite("Hall", name="Other")
    await finish(
        hass, await answer(hass, await choose(hass, "local"), satellites=[moved.entity_id])
    )
    states = [hass.states.get(s.registered("select", "pipeline").entity_id) for s in (moved, left)]
    assert [state.state for state in states] == ["Second Thought", "preferred"]


async def test_a_refused_key_is_asked_for_while_plain_commands_work(
    hass, model, gemini_entry, calls
):
    chat = Chat(hass, entity_id(hass, gemini_entry, "agent"))
    model.api_key = "new"
    await chat.say(NEEDS_A_MODEL, "Turn off the kitchen light", "Do it")
    await hass.async_block_till_done()
    assert len(calls) == 1
    [form] = reauths(hass, gemini_entry)
    assert (await answer(hass, form, api_key=" "))["errors"] == {"api_key": "key_required"}
    assert (await answer(hass, form, api_key="wrong"))["errors"] == {"base": "invalid_key"}
    assert (await answer(hass, form, api_key="new"))["reason"] == "reauth_successful"
    await chat.say(NEEDS_A_MODEL)
    assert model.generations[-1].headers["x-goog-api-key"] == "new"
    assert not reauths(hass, gemini_entry)


async def test_a_key_that_works_again_is_no_longer_asked_for(hass, model, gemini_entry):
    chat = Chat(hass, entity_id(hass, gemini_entry, "agent"))
    model.fail("restricted_key")
    await chat.say(NEEDS_A_MODEL)
    await hass.async_block_till_done()
    assert reauths(hass, gemini_entry)
    await chat.say(NEEDS_A_MODEL)
    assert not reauths(hass, gemini_entry)


async def test_reconfiguring_keeps_the_key_the_model_and_the_rest(hass, model, gemini_entry):
    await set_options(hass, gemini_entry, model="gemini-3.6-flash", lease=20)
    before = dict(gemini_entry.data), dict(gemini_entry.options)
    form = await choose(hass, "gemini", gemini_entry)
    assert API_KEY not in repr([key.description for key in form["data_schema"].schema])
    assert (await answer(hass, form, base_url=model.url))["reason"] == "reconfigure_successful"
    assert (gemini_entry.data, gemini_entry.options) == before


async def test_a_stored_key_never_goes_to_a_new_address(hass, gemini_entry):
    async with ModelServer() as other:
        form = await answer(hass, await choose(hass, "gemini", gemini_entry), base_url=other.url)
        assert form["errors"] == {"api_key": "key_required"}
        assert not other.requests
        hass.config_entries.flow.async_abort(form["flow_id"])
        form = await choose(hass, "openai", gemini_entry)
        await answer(hass, await answer(hass, form, base_url=other.openai_url))
        assert gemini_entry.data["provider"] == "openai"
        assert API_KEY not in repr([request.headers for request in other.requests])


async def test_giving_the_model_up_forgets_its_key_and_entities(hass, home, model):
    entry = await add_agent(hass, model)
    about_the_model = [entity_id(hass, entry, key) for key in ("model_calls", "use_model")]
    await choose(hass, "local", entry)
    assert "api_key" not in entry.data
    assert (await diagnostics(hass, entry))["model"] is None
    assert not any(map(hass.states.get, about_the_model))


@pytest.mark.parametrize("provider", ["gemini", "openai"])
async def test_a_typed_model_name_outlasts_a_new_key(hass, model, monkeypatch, provider):
    entry = await add_agent(hass, model, provider)
    typed = entry.options["model"]

    async def offer(*_):
        return service_check.Offer(["gemini-3.6-flash"], "")

    monkeypatch.setattr("custom_components.second_thought.config_flow.async_list_models", offer)
    entry.async_start_reauth(hass)
    await hass.async_block_till_done()
    await answer(hass, reauths(hass, entry)[0], api_key=API_KEY)
    assert entry.options["model"] == typed
    await answer(hass, await choose(hass, provider, entry), base_url=entry.data["base_url"])
    assert entry.options["model"] == typed

    model.models.remove(typed)
    entry.async_start_reauth(hass)
    await hass.async_block_till_done()
    form = await answer(hass, reauths(hass, entry)[0], api_key=API_KEY)
    assert (form["step_id"], form["errors"]) == ("model", {"base": "missing"})
    assert (await answer(hass, form))["reason"] == "reauth_successful"
    assert entry.options["model"] == "gemini-3.6-flash"


@pytest.mark.parametrize(("before", "after"), [(6, 20), (8, 20), (40, 40)])
async def test_another_service_gets_time_enough(hass, model, open_options, before, after):
    entry = await add_agent(hass, model, model_deadline=before)
    form = await answer(hass, await choose(hass, "openai", entry), base_url=model.openai_url)
    await answer(hass, form)
    assert (await open_options(entry, "model"))["data_schema"]({})["model_deadline"] == after


async def test_saving_an_option_still_asks_for_the_key(hass, model, gemini_entry, submit_options):
    model.api_key = "new"
    await Chat(hass, entity_id(hass, gemini_entry, "agent")).say(NEEDS_A_MODEL)
    await submit_options(gemini_entry, "confirmation", lease=20)
    [form] = reauths(hass, gemini_entry)
    await answer(hass, form, api_key="new")
    assert not reauths(hass, gemini_entry)
