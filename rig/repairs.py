"""Read and submit Second Thought's repairs, as the owner would."""

from typing import Any

from homeassistant.components.repairs import RepairsFlowResult, repairs_flow_manager
from homeassistant.core import HomeAssistant
from homeassistant.helpers import issue_registry as ir

from .agent import DOMAIN
from .loopback import until


def open_issues(hass: HomeAssistant) -> dict[str, ir.IssueEntry]:
    """Return the repairs that are listed, by translation key."""
    return {
        issue.translation_key: issue
        for issue in ir.async_get(hass).issues.values()
        if issue.domain == DOMAIN and issue.active
    }


async def open_repair(hass: HomeAssistant, key: str) -> RepairsFlowResult:
    """Wait for a repair, and open its form."""
    await until(lambda: key in open_issues(hass))
    context = {"issue_id": open_issues(hass)[key].issue_id}
    return await repairs_flow_manager(hass).async_init(DOMAIN, context=context)


async def submit_repair(hass: HomeAssistant, key: str, **answers: Any) -> RepairsFlowResult:
    """Wait for a repair, and submit its form."""
    form = await open_repair(hass, key)
    result = await repairs_flow_manager(hass).async_configure(form["flow_id"], answers)
    await hass.async_block_till_done()
    return result
