"""Set Second Thought up as a user would, and type to it."""

from collections.abc import Iterator
from dataclasses import dataclass, field
import itertools
from typing import Any

from homeassistant.components import conversation
from homeassistant.components.assist_pipeline import Pipeline, async_get_pipelines
from homeassistant.config_entries import SOURCE_USER, ConfigEntry
from homeassistant.core import Context, HomeAssistant
from homeassistant.helpers import entity_registry as er

from .model import API_KEY, ModelServer

DOMAIN = "second_thought"


async def add_agent(
    hass: HomeAssistant, model: ModelServer | None = None, provider: str = "gemini", **options: Any
) -> ConfigEntry:
    """Add an agent that uses the stand-in model, or with none a local agent."""
    if model:
        url = model.url if provider == "gemini" else model.openai_url
        entry = await run_flow(hass, provider, api_key=API_KEY, base_url=url)
    else:
        entry = await run_flow(hass, "local")
    if options:
        await set_options(hass, entry, **options)
    if model:
        model.requests.clear()
    return entry


class FlowError(Exception):
    """The config flow made no entry."""


async def run_flow(hass: HomeAssistant, provider: str, **fields: str | None) -> ConfigEntry:
    """Go through the config flow, taking the default of each field that is not given."""
    flows = hass.config_entries.flow
    result = await flows.async_init(DOMAIN, context={"source": SOURCE_USER})
    result = await flows.async_configure(result["flow_id"], {"next_step_id": provider})
    while "result" not in result:
        if problem := result.get("errors") or result.get("reason"):
            raise FlowError(problem)
        asked = result["data_schema"].schema if result["data_schema"] else {}
        answer = {key: value for key, value in fields.items() if value and key in asked}
        result = await flows.async_configure(result["flow_id"], answer)
    await hass.async_block_till_done()
    return result["result"]


async def set_options(hass: HomeAssistant, entry: ConfigEntry, **options: Any) -> None:
    """Change stored options, and reload."""
    hass.config_entries.async_update_entry(entry, options={**entry.options, **options})
    await hass.async_block_till_done()
    await hass.config_entries.async_reload(entry.entry_id)
    await hass.async_block_till_done()


def entity_id(hass: HomeAssistant, entry: ConfigEntry, key: str) -> str:
    """Return the id of one of an entry's entities: `agent`, `listener`, `pause` and so on."""
    entities = er.async_entries_for_config_entry(er.async_get(hass), entry.entry_id)
    return next(e.entity_id for e in entities if e.unique_id == f"{entry.entry_id}_{key}")


def pipeline_of(hass: HomeAssistant, entry: ConfigEntry, language: str = "en") -> Pipeline:
    """Return the ready-made pipeline in a language."""
    agent = entity_id(hass, entry, "agent")
    return next(
        pipeline
        for pipeline in async_get_pipelines(hass)
        if pipeline.conversation_engine == agent and pipeline.language.startswith(language)
    )


@dataclass
class Chat:
    """One typed conversation with any agent."""

    hass: HomeAssistant
    agent_id: str
    language: str | None = None
    user_id: str | None = None
    device_id: str | None = None
    satellite_id: str | None = None
    conversation_id: str | None = None
    last: conversation.ConversationResult = field(init=False)

    async def say(self, *texts: str) -> str:
        """Send each text in turn, and return the last reply."""
        for text in texts:
            self.last = await conversation.async_converse(
                self.hass,
                text,
                self.conversation_id,
                Context(user_id=self.user_id),
                self.language,
                self.agent_id,
                self.device_id,
                self.satellite_id,
            )
            self.conversation_id = self.last.conversation_id
        return self.last.response.speech.get("plain", {}).get("speech", "")


@dataclass
class Panel:
    """One session of the `ask` action."""

    hass: HomeAssistant
    session_id: str = "panel"
    client_type: str = "text"
    user_id: str | None = None
    _ids: Iterator[int] = field(default_factory=itertools.count)

    async def ask(self, text: str, request_id: str | None = None, **more: Any) -> dict[str, Any]:
        """Send a request, under a new id unless one is given, and return the response."""
        data = {
            "session_id": self.session_id,
            "request_id": request_id or f"r{next(self._ids)}",
            "text": text,
            "client_type": self.client_type,
        }
        context = Context(user_id=self.user_id)
        return await self.hass.services.async_call(
            DOMAIN, "ask", data | more, blocking=True, context=context, return_response=True
        )
