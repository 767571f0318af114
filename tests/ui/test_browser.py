"""The whole path in real Chromium. With SCREENSHOTS set to a folder, it keeps pictures there."""

import json
import os
from pathlib import Path
import re
import shutil

from homeassistant.components.assist_pipeline import async_update_pipeline
from homeassistant.helpers import device_registry as dr, entity_registry as er
from playwright.async_api import async_playwright, expect
import pytest

from custom_components.second_thought.execution import gateway
from rig.agent import DOMAIN, Chat, Panel, add_agent, entity_id, pipeline_of, record_moves
from rig.calls import record_calls
from rig.instance import INTEGRATION, base_url
from rig.loopback import HOST, until
from rig.model import API_KEY
from rig.users import access_token

CHROMIUM = next(
    filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None
)
DESKTOP = {"viewport": {"width": 1100, "height": 800}}
DARK_PHONE = {"viewport": {"width": 375, "height": 740}, "color_scheme": "dark"}
TEXTS = {
    path.stem: json.loads(path.read_text()) for path in (INTEGRATION / "translations").iterdir()
}
SAY = {
    "en": ("Turn off the kitchen light", "Do it", "Turn off the lights downstairs", "Wait"),
    "ja": ("キッチンの電気を消して", "実行して", "1階の電気を消して", "待って"),
}
WHAT = {"en": "What?", "ja": "もう一度"}
# The frontend's own words.
SUBMIT = re.compile("^(Submit|Next|送信|次)")
ADD_INTEGRATION = re.compile("Add integration|統合を追加")
CONFIGURE = re.compile("^(Configure|設定)$")
READ_BACK = 'Say "do it" to turn off'
# Seconds that any one step may take on a busy machine.
PATIENCE = 45

pytestmark = [
    pytest.mark.skipif(CHROMIUM is None, reason="No Chromium on PATH"),
    pytest.mark.timeout(600),
]
expect.set_options(timeout=PATIENCE * 1000)


@pytest.fixture
def boot_options():
    return {"frontend": True}


@pytest.fixture
async def calls(hass, home):
    """The frontend logs by a service call that the rig lacks some of core's commands."""
    return record_calls(hass, ignore=(DOMAIN, "system_log"))


@pytest.fixture
async def page(hass, language, screen):
    """A logged-in browser tab. An error in the card's script fails the test."""
    tokens = {
        "access_token": await access_token(hass),
        "hassUrl": base_url(hass),
        "clientId": f"{base_url(hass)}/",
        "expires": 2**50,
    }
    stored = {"hassTokens": tokens, "selectedLanguage": language, "dockedSidebar": "always_hidden"}
    origin = {
        "origin": base_url(hass),
        "localStorage": [{"name": key, "value": json.dumps(each)} for key, each in stored.items()],
    }
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(
            executable_path=CHROMIUM,
            args=[
                "--disable-gpu",
                "--no-proxy-server",
                f"--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE {HOST}",
            ],
        )
        page = await browser.new_page(
            base_url=base_url(hass),
            locale=language,
            reduced_motion="reduce",
            service_workers="block",
            device_scale_factor=2 if "SCREENSHOTS" in os.environ else 1,
            storage_state={"cookies": [], "origins": [origin]},
            **screen,
        )
        page.set_default_timeout(PATIENCE * 1000)
        errors = []
        page.on("pageerror", lambda error: errors.append(error.stack or ""))
        yield page
        await photograph(page, "last")
        await browser.close()
    assert not [error for error in errors if "second-thought-card" in error]


async def photograph(page, name, part=None):
    if folder := os.environ.get("SCREENSHOTS"):
        await page.wait_for_timeout(500)
        language = await page.evaluate("navigator.language")
        await (part or page).screenshot(path=Path(folder, f"{language}-{name}.png"))


async def submit(page):
    await page.get_by_role("button", name=SUBMIT).click()


async def add_dashboard(hass, open_dialog, *cards):
    dialog = await open_dialog()
    await dialog.command("lovelace/dashboards/create", url_path="our-home", title="Home")
    config = {"views": [{"title": "Home", "cards": list(cards)}]}
    await dialog.command("lovelace/config/save", url_path="our-home", config=config)


both_looks = pytest.mark.parametrize(("language", "screen"), [("en", DESKTOP), ("ja", DARK_PHONE)])


@both_looks
async def test_add_it_then_change_an_option(hass, page, model, add_satellite, language):
    satellite = await add_satellite("Kitchen")
    steps, options = TEXTS[language]["config"]["step"], TEXTS[language]["options"]["step"]
    await page.goto("/config/integrations/dashboard")
    await page.get_by_role("button", name=ADD_INTEGRATION).click()
    await page.locator("dialog-add-integration input").first.fill("Second Thought")
    await page.locator("ha-integration-list-item", has_text="Second Thought").click()
    choice = page.get_by_text(steps["user"]["menu_options"]["gemini"])
    await expect(choice).to_be_visible()
    await photograph(page, "menu")
    await choice.click()
    await page.locator("input[name=api_key]").fill("mistyped")
    await page.locator("input[name=base_url]").fill(model.url)
    await submit(page)
    await expect(
        page.get_by_text(TEXTS[language]["config"]["error"]["invalid_key"])
    ).to_be_visible()
    await photograph(page, "key")
    await page.locator("input[name=api_key]").fill(API_KEY)
    await submit(page)
    await page.locator("step-flow-form").get_by_text(satellite.name, exact=True).click()
    await photograph(page, "satellites")
    await submit(page)
    lights = TEXTS[language]["selector"]["kind"]["options"]["light"]
    await page.locator("step-flow-form").get_by_text(lights, exact=True).click()
    await photograph(page, "quick")
    await submit(page)
    await expect(page.locator("step-flow-create-entry")).to_be_attached()
    await photograph(page, "created")
    [entry] = hass.config_entries.async_entries(DOMAIN)
    assert entry.options["quick_kinds"] == ["light"]
    select = satellite.registered("select", "pipeline").entity_id
    assert hass.states.get(select).state == pipeline_of(hass, entry, language).name

    await page.goto(f"/config/integrations/integration/{DOMAIN}")
    await page.get_by_role("button", name=CONFIGURE).click()
    choice = page.get_by_text(options["init"]["menu_options"]["confirmation"], exact=True)
    await expect(choice).to_be_visible()
    await photograph(page, "options")
    await choice.click()
    await page.locator("ha-selector-number input").first.fill("20")
    await photograph(page, "confirmation")
    await submit(page)
    await until(lambda: entry.options.get("lease") == 20, PATIENCE)

    [device] = dr.async_entries_for_config_entry(dr.async_get(hass), entry.entry_id)
    await page.goto(f"/config/devices/device/{device.id}")
    pause = TEXTS[language]["entity"]["switch"]["pause"]["name"]
    await page.locator("hui-toggle-entity-row", has_text=pause).locator("ha-switch").click()
    status = entity_id(hass, entry, "status")
    await until(lambda: hass.states.is_state(status, "paused"), PATIENCE)
    await photograph(page, "device")


@both_looks
async def test_chat_cancel_and_repair(hass, page, home, calls, open_dialog, language, monkeypatch):
    monkeypatch.setattr(gateway, "CALL_DEADLINE", PATIENCE * 2)
    texts, (request, confirm, big_request, cancel) = TEXTS[language], SAY[language]
    entry = await add_agent(hass, lease=PATIENCE)
    pipeline, panel = pipeline_of(hass, entry, language), Panel(hass)
    moves = record_moves(hass, entry)
    await (await open_dialog()).command(
        "assist_pipeline/pipeline/set_preferred", pipeline_id=pipeline.id
    )
    await add_dashboard(hass, open_dialog, {"type": "custom:second-thought-card"})

    await page.goto("/our-home/0?conversation=1")
    replies = page.locator("ha-assist-chat .message.hass")
    box = page.locator("ha-assist-chat").get_by_role("textbox")
    for number, text in enumerate((big_request, cancel, request, confirm), start=1):
        assert not calls
        await box.fill(text)
        await box.press("Enter")
        await expect(replies.nth(number)).to_contain_text(re.compile(r"[.?。？]"))
    assert [(call.name, call.entity_ids) for call in calls] == [
        ("light.turn_off", ["light.kitchen"])
    ]
    await photograph(page, "chat")
    await page.keyboard.press("Escape")

    card = page.locator("second-thought-card")
    await expect(card.locator(".recent li")).to_have_count(2)
    await panel.ask(big_request)
    timer = card.get_by_role("timer")
    await expect(timer).to_contain_text(re.compile(r"\d"))
    await expect(timer).not_to_have_text(await timer.inner_text())
    await card.get_by_role("button", name=texts["common"]["card_cancel"]).click()
    await expect(card.locator(".recent li")).to_have_count(3)
    await panel.ask(confirm)
    assert len(calls) == 1
    assert moves.latest == [
        ("cancelled", "cancel_phrase"),
        ("done", None),
        ("cancelled", "cancel_action"),
    ]

    # A name is text, whatever it holds. A call that is under way cannot be cancelled.
    markup = "<img src=x> ![a](b)"
    er.async_get(hass).async_update_entity("light.kitchen", name=markup)
    home["light.kitchen"].fault = "hang"
    await panel.ask(request)
    await expect(card.locator(".open")).to_contain_text(markup)
    sending = hass.async_create_task(panel.ask(confirm))
    await expect(card.get_by_text(texts["common"]["card_sent"])).to_be_visible()
    await expect(card.locator("button:visible, img")).to_have_count(0)
    await photograph(page, "sent")
    home["light.kitchen"].recover()
    await sending

    await async_update_pipeline(hass, pipeline, name=markup, prefer_local_intents=True)
    await page.goto("/config/repairs")
    title = texts["issues"]["prefer_local"]["title"].format(pipeline=markup)
    await page.get_by_role("listitem").filter(has_text=title).click()
    await expect(page.locator("step-flow-form strong")).to_have_text(markup)
    await photograph(page, "repair")
    await submit(page)
    await until(lambda: not pipeline_of(hass, entry, language).prefer_local_intents, PATIENCE)


@both_looks
async def test_quick_changes_and_a_repeated_read_back_on_the_card(
    hass, page, home, calls, advance, open_dialog, language, monkeypatch
):
    monkeypatch.setattr(gateway, "CALL_DEADLINE", PATIENCE * 2)
    request, _, big_request, cancel = SAY[language]
    common, event = TEXTS[language]["common"], TEXTS[language]["entity"]["event"]["proposal"]
    states = event["state_attributes"]["event_type"]["state"]
    entry, panel = await add_agent(hass, lease=PATIENCE, quick_kinds=["light"]), Panel(hass)
    await add_dashboard(hass, open_dialog, {"type": "custom:second-thought-card"})
    await page.goto("/our-home/0")
    card = page.locator("second-thought-card")
    await expect(card).to_contain_text(common["card_nothing"])

    home["light.kitchen"].fault = "hang"
    sending = hass.async_create_task(panel.ask(request))
    waiting = card.locator(".open li")
    await expect(waiting).to_contain_text(f"{common['card_quick']} · {common['card_sent']}")
    await expect(card.locator("button:visible, .bar:visible")).to_have_count(0)
    home["light.kitchen"].recover()
    await sending
    await panel.ask(cancel)
    await expect(card.locator(".recent li")).to_contain_text(
        [f"{common[key]} · {states['done']}" for key in ("card_put_back", "card_quick")]
    )
    assert [call.name for call in calls] == ["light.turn_off", "light.turn_on"]

    # A satellite says when it speaks, so its read-backs last for as long as the test needs.
    satellite_id = "assist_satellite.kitchen"
    chat = Chat(hass, entity_id(hass, entry, "agent"), satellite_id=satellite_id)
    timer = card.get_by_role("timer")
    for text in (big_request, WHAT[language]):
        hass.states.async_set(satellite_id, "processing")
        await chat.say(text)
        hass.states.async_set(satellite_id, "responding")
        await expect(waiting.locator(".quiet")).to_have_text(states["reading_back"])
        await expect(card.locator(".bar")).to_be_hidden()
        advance(5)
        hass.states.async_set(satellite_id, "idle")
        await expect(timer).to_contain_text(re.compile(r"4\d"))
        await expect(timer).not_to_have_text(await timer.inner_text())
        await expect(card.locator(".recent li")).to_have_count(2)
        await photograph(page, "card", card)
    await waiting.get_by_role("button").click()
    await expect(card.locator(".recent li").first).to_contain_text(states["cancelled"])
    assert len(calls) == 2


@pytest.mark.parametrize("screen", [DESKTOP])
async def test_the_dialog_and_the_card_in_one_tab(
    hass, page, home, calls, open_dialog, monkeypatch
):
    monkeypatch.setattr(gateway, "CALL_DEADLINE", PATIENCE * 2)
    pipeline = pipeline_of(hass, await add_agent(hass, lease=PATIENCE))
    await (await open_dialog()).command(
        "assist_pipeline/pipeline/set_preferred", pipeline_id=pipeline.id
    )
    await add_dashboard(hass, open_dialog, {"type": "custom:second-thought-card"})
    await page.goto("/our-home/0?conversation=1")
    card, chat = page.locator("second-thought-card"), page.locator("ha-assist-chat")
    await expect(card).to_contain_text(TEXTS["en"]["common"]["card_nothing"])
    errors = []
    page.on("pageerror", lambda error: errors.append(error.message))

    async def type_in(text):
        replies = await chat.locator(".message.hass").count()
        await chat.get_by_role("textbox").fill(text)
        await chat.get_by_role("textbox").press("Enter")
        return chat.locator(".message.hass").nth(replies)

    await expect(chat.locator(".message.hass")).to_have_count(1)
    for number in range(1, 4):
        await expect(await type_in("What time is it")).to_contain_text("It's")
        await expect(await type_in("Turn off the kitchen light")).to_contain_text(READ_BACK)
        assert not errors
        await expect(card.locator(".open li")).to_contain_text("Kitchen light off")
        await expect(await type_in("Never mind")).to_contain_text("nothing changed")
        await expect(card.locator(".recent li")).to_have_count(number)
    assert not errors

    # Between the calls of a slow plan, both "wait" and the card's Cancel stop the rest.
    cancel = card.locator("button", has_text=TEXTS["en"]["common"]["card_cancel"])
    for number, route in enumerate(("dialog", "card"), start=1):
        home["light.kitchen"].fault = "hang"
        request = "Turn off the kitchen light and turn on the desk lamp"
        await expect(await type_in(request)).to_contain_text(READ_BACK)
        outcome = await type_in("Do it")
        await until(lambda number=number: len(calls) == number, PATIENCE)
        await expect(cancel).to_be_visible()
        if route == "dialog":
            await type_in("Wait")
            await expect(chat.get_by_role("textbox")).to_be_empty()
            await page.evaluate("hassConnection.then(({ conn }) => conn.ping())")
        else:
            await cancel.dispatch_event("click")
            await expect(cancel).to_be_hidden()
        home["light.kitchen"].recover()
        await expect(outcome).to_contain_text("I stopped before changing the desk lamp")
        await expect(card.locator(".open li")).to_have_count(0)
        await photograph(page, f"stopped-by-{route}")
    assert [call.entity_ids for call in calls] == [["light.kitchen"]] * 2


@pytest.mark.parametrize("screen", [DESKTOP])
async def test_the_card_is_in_the_picker(hass, page, entry, open_dialog):
    await add_dashboard(hass, open_dialog)
    await page.goto("/our-home/0?edit=1")
    await page.get_by_role("button", name="Add card").click()
    await page.get_by_role("tab", name="By card").click()
    picker = page.locator("hui-card-picker")
    await picker.locator("input").first.fill("Second Thought")
    await expect(picker.get_by_text(TEXTS["en"]["common"]["card_nothing"])).to_be_visible()
    await photograph(page, "picker")
    await picker.locator(".card", has_text="Second Thought").locator(".overlay").click()
    await expect(page.get_by_text(TEXTS["en"]["common"]["card_agent"])).to_be_visible()
    await photograph(page, "editor")
