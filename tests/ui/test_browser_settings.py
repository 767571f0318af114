"""What only the frontend's own dialogs do to the settings, in real Chromium."""

import re
import threading

from homeassistant.components.assist_pipeline import async_get_pipelines
from homeassistant.components.recorder import get_instance
from homeassistant.core import callback
from homeassistant.helpers import entity_registry as er
from playwright.async_api import expect
import pytest
import test_browser
from test_browser import ADD_INTEGRATION, CONFIGURE, DESKTOP, PATIENCE, TEXTS, photograph, submit

from rig.agent import DOMAIN, add_agent, entity_id
from rig.loopback import until

pytestmark = [*test_browser.pytestmark, pytest.mark.parametrize("screen", [DESKTOP])]
boot_options, page = test_browser.boot_options, test_browser.page


def stall_at_first_rename(hass):
    """Be a busy machine, so that the other renames are sure to arrive together."""

    @callback
    def stall(event):
        if "old_entity_id" in event.data:
            stop()
            threading.Event().wait(0.5)

    stop = hass.bus.async_listen(er.EVENT_ENTITY_REGISTRY_UPDATED, stall)


async def test_picking_an_area_keeps_both_pipelines(hass, page, home, recogniser, synthesiser):
    await page.goto("/config/integrations/dashboard")
    await page.get_by_role("button", name=ADD_INTEGRATION).click()
    await page.locator("dialog-add-integration input").first.fill("Second Thought")
    await page.locator("ha-integration-list-item", has_text="Second Thought").click()
    no_model = TEXTS["en"]["config"]["step"]["user"]["menu_options"]["local"]
    await page.get_by_text(no_model, exact=True).click()
    await submit(page)
    # Older frontends put only the name in the entity ids, and newer ones the area too.
    await page.locator("step-flow-create-entry").get_by_role("textbox").first.fill("Butler")
    await page.locator("step-flow-create-entry ha-area-picker").click()
    await page.locator("ha-picker-combo-box").get_by_text("Kitchen", exact=True).click()
    stall_at_first_rename(hass)
    await page.get_by_role("button", name=re.compile("Finish", re.IGNORECASE)).click()
    await page.wait_for_url("**/config/devices/device/*")
    await hass.async_block_till_done()
    [entry] = hass.config_entries.async_entries(DOMAIN)
    ids = entity_id(hass, entry, "agent"), entity_id(hass, entry, "listener")
    assert all("butler" in each for each in ids)
    _, *ours = async_get_pipelines(hass)
    assert [(each.conversation_engine, each.stt_engine) for each in ours] == [ids, ids]
    await hass.config_entries.async_remove(entry.entry_id)
    assert len(async_get_pipelines(hass)) == 1


async def test_a_deleted_satellite_keeps_its_tick(hass, page, home):
    gone, texts = "assist_satellite.gone", TEXTS["en"]["options"]["step"]
    entry = await add_agent(hass, quick_kinds=["light"], quick_satellites=[gone])
    for label, satellites in (("Fans", [gone]), (gone, [])):
        before = entry.options
        await page.goto(f"/config/integrations/integration/{DOMAIN}")
        await page.get_by_role("button", name=CONFIGURE).click()
        await page.get_by_text(texts["init"]["menu_options"]["quick"], exact=True).click()
        await page.locator("step-flow-form").get_by_text(label, exact=True).click()
        await photograph(page, "quick-options")
        await submit(page)
        await until(lambda before=before: entry.options != before, PATIENCE)
        assert entry.options["quick_kinds"] == ["light", "fan"]
        assert entry.options["quick_satellites"] == satellites


async def test_a_number_out_of_range_is_explained(page, entry):
    texts = TEXTS["en"]["options"]
    for step in ("confirmation", "kind_terms"):
        await page.goto(f"/config/integrations/integration/{DOMAIN}")
        await page.get_by_role("button", name=CONFIGURE).click()
        await page.get_by_text(texts["step"]["init"]["menu_options"][step], exact=True).click()
        if step == "kind_terms":
            await page.locator("ha-form-expandable").first.click()
        lease = page.locator("ha-selector-number input").first
        await lease.fill("100")
        await submit(page)
        await expect(page.get_by_text(texts["error"]["lease_range"])).to_be_visible()
        await photograph(page, f"range-{step}")
    await lease.fill("20")
    await submit(page)
    await until(lambda: entry.options.get("light_lease") == 20, PATIENCE)


@pytest.mark.parametrize("boot_options", [{"logbook": True}])
async def test_the_history_of_the_status_shows_its_states(hass, page, entry, chat):
    await chat.say("Turn off the kitchen light", "Do it")
    await get_instance(hass).async_block_till_done()
    await page.goto(f"/history?entity_id={entity_id(hass, entry, 'status')}")
    chart = page.locator("state-history-chart-timeline, state-history-chart-line")
    assert await chart.evaluate("chart => chart.localName") == "state-history-chart-timeline"
    await photograph(page, "history")
