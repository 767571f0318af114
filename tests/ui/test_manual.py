"""The manual's examples work as they are printed."""

import asyncio
import json
import os
import re
import shutil

from homeassistant.components import persistent_notification
from homeassistant.components.automation import DATA_COMPONENT
import pytest
import yaml

from rig.agent import entity_id
from rig.instance import INTEGRATION, base_url, set_up
from rig.loopback import HOST
from rig.users import access_token

DOCS = INTEGRATION.parent.parent / "docs"
AUTOMATIONS = (DOCS / "automations.md").read_text()
OPTIONS = (DOCS / "options.md").read_text()
ENGLISH = json.loads((INTEGRATION / "translations" / "en.json").read_text())
REQUEST = "Turn off the kitchen light"


def examples(language):
    return re.findall(rf"```{language}\n(.*?)```", AUTOMATIONS, re.DOTALL)


@pytest.mark.skipif(not shutil.which("curl"), reason="No curl on PATH")
async def test_asking_over_rest_and_confirming_over_websocket(hass, entry, calls, open_dialog):
    [command] = examples("sh")
    printed, message = map(json.loads, examples("json"))
    variables = {"HA_URL": base_url(hass), "TOKEN": await access_token(hass), "no_proxy": HOST}
    curl = await asyncio.create_subprocess_shell(
        command, stdout=asyncio.subprocess.PIPE, env=os.environ | variables
    )
    response = json.loads((await curl.communicate())[0])["service_response"]
    assert response == printed | {key: response[key] for key in ("proposal_id", "expires_in")}
    assert [key for key in response if f"`{key}`" not in AUTOMATIONS] == []
    assert not calls
    del message["id"]
    result = await (await open_dialog()).command(message.pop("type"), **message)
    assert result["response"]["state"] == "done"
    assert [call.entity_ids for call in calls] == [["light.kitchen"]]


async def test_quiet_mode_at_night(hass, entry):
    automation = yaml.safe_load(examples("yaml")[1])
    await set_up(hass, ["automation"], {"automation": [automation]})
    [automation_id] = hass.states.async_entity_ids("automation")
    runner = hass.data[DATA_COMPONENT].get_entity(automation_id)
    states = []
    for trigger in automation["triggers"]:
        await runner.async_trigger({"trigger": trigger})
        states.append(hass.states.get(entity_id(hass, entry, "quiet")).state)
    assert states == ["on", "off"]


async def test_a_failure_is_reported_once(hass, home, entry, panel, calls):
    automation = yaml.safe_load(examples("yaml")[2])
    await set_up(hass, [persistent_notification.DOMAIN, "automation"], {"automation": [automation]})
    await panel.ask("Turn off the hall light")
    await panel.ask("Do it")
    home["light.kitchen"].fault = "fail"
    await panel.ask(REQUEST)
    failed = await panel.ask("Do it")
    await hass.config_entries.async_reload(entry.entry_id)
    await hass.async_block_till_done()
    [notice] = [call for call in calls if call.domain == persistent_notification.DOMAIN]
    assert notice.data["message"] == f"Permit {failed['permit_id']} ended as failed."


async def test_every_entity_code_and_option_is_described(hass, recogniser, gemini_entry):
    event = ENGLISH["entity"]["event"]["proposal"]["state_attributes"]
    entities = [each for each in hass.states.async_entity_ids() if "second_thought" in each]
    codes = (*entities, *event["event_type"]["state"], *event["reason"]["state"], *event)
    assert [code for code in codes if f"`{code}`" not in AUTOMATIONS] == []
    steps = ENGLISH["options"]["step"].values()
    labels = [label for step in steps for label in step.get("data", {}).values()]
    assert [label for label in labels if f"| {label} |" not in OPTIONS] == []
