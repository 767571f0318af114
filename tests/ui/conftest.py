"""Ways to do what a person does in Home Assistant's settings."""

from functools import partial

import pytest

from custom_components.second_thought.status import health
from rig import repairs


@pytest.fixture(autouse=True)
def prompt_inspections(monkeypatch):
    monkeypatch.setattr(health, "SETTLING_TIME", 0.01)


@pytest.fixture
def open_options(hass):
    """Open one form of the options menu."""

    async def open_form(entry, step):
        flows = hass.config_entries.options
        menu = await flows.async_init(entry.entry_id)
        return await flows.async_configure(menu["flow_id"], {"next_step_id": step})

    return open_form


@pytest.fixture
def submit_options(hass, open_options):
    """Open one form of the options menu, and submit it."""

    async def submit(entry, step, **answers):
        form = await open_options(entry, step)
        result = await hass.config_entries.options.async_configure(form["flow_id"], answers)
        await hass.async_block_till_done()
        return result

    return submit


@pytest.fixture
def issues(hass):
    """Return our open repairs, by translation key."""
    return partial(repairs.open_issues, hass)


@pytest.fixture
def open_repair(hass):
    return partial(repairs.open_repair, hass)


@pytest.fixture
def repair(hass):
    return partial(repairs.submit_repair, hass)
