"""Set Second Thought up as a user would, type to it, and see what it shows."""

from collections.abc import Iterator
from dataclasses import dataclass, field
import itertools
import json
from pathlib import Path
import time
from typing import Any

import aiohttp
from homeassistant.components import conversation
from homeassistant.components.assist_pipeline import Pipeline, async_get_pipelines
from homeassistant.config_entries import SOURCE_USER, ConfigEntry
from homeassistant.const import EVENT_STATE_CHANGED, STATE_UNAVAILABLE
from homeassistant.core import Context, Event, EventStateChangedData, HomeAssistant, callback
from homeassistant.helpers import entity_registry as er

from .calls import BY_HAND
from .instance import base_url
from .model import API_KEY, ModelServer
from .users import access_token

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


async def set_switch(hass: HomeAssistant, entry: ConfigEntry, key: str, is_on: bool) -> None:
    """Set `pause`, `quiet`, `use_model` or `use_listener`."""
    await _by_hand(hass, "switch", "turn_on" if is_on else "turn_off", entity_id(hass, entry, key))


async def press(hass: HomeAssistant, entry: ConfigEntry, key: str) -> None:
    """Press `cancel` or `clear_history`."""
    await _by_hand(hass, "button", "press", entity_id(hass, entry, key))


async def _by_hand(hass: HomeAssistant, domain: str, service: str, target: str) -> None:
    data, context = {"entity_id": target}, Context(parent_id=BY_HAND)
    await hass.services.async_call(domain, service, data, blocking=True, context=context)


def status(hass: HomeAssistant, entry: ConfigEntry) -> str:
    """Return what the status sensor shows."""
    return hass.states.get(entity_id(hass, entry, "status")).state


async def diagnostics(hass: HomeAssistant, entry: ConfigEntry) -> dict[str, Any]:
    """Download an entry's diagnostics."""
    url = f"{base_url(hass)}/api/diagnostics/config_entry/{entry.entry_id}"
    headers = {"Authorization": f"Bearer {await access_token(hass)}"}
    async with aiohttp.request("GET", url, headers=headers, raise_for_status=True) as response:
        return (await response.json())["data"]


def ledger_path(hass: HomeAssistant, entry: ConfigEntry) -> Path:
    """Return where an entry's ledger is stored."""
    return Path(hass.config.path(".storage", f"{DOMAIN}.{entry.entry_id}.ledger"))


def stored_permits(hass: HomeAssistant, entry: ConfigEntry) -> list[dict[str, Any]]:
    """Return the records that the ledger has on disk now, oldest first."""
    path = ledger_path(hass, entry)
    return json.loads(path.read_text())["data"]["permits"] if path.exists() else []


@dataclass(frozen=True)
class Move:
    """One proposal event."""

    proposal_id: str
    permit_id: str | None
    state: str
    reason: str | None
    at: float


class Moves(list[Move]):
    """Proposal events, oldest first."""

    @property
    def latest(self) -> list[tuple[str, str | None]]:
        """The state and reason that each proposal has now, oldest proposal first."""
        return list({move.proposal_id: (move.state, move.reason) for move in self}.values())


def record_moves(hass: HomeAssistant, entry: ConfigEntry) -> Moves:
    """Return a list that grows with each proposal event from now on."""
    moves, source = Moves(), entity_id(hass, entry, "proposal")

    @callback
    def record(event: Event[EventStateChangedData]) -> None:
        old, new = event.data["old_state"], event.data["new_state"]
        if not (old and new and new.entity_id == source):
            return
        # A reload shows the last event again.
        if STATE_UNAVAILABLE not in (old.state, new.state):
            fields = ("proposal_id", "permit_id", "event_type", "reason")
            moves.append(Move(*(new.attributes[key] for key in fields), time.monotonic()))

    hass.bus.async_listen(EVENT_STATE_CHANGED, record)
    return moves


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

    async def insist(self, request: str) -> str:
        """Send a request and then the confirm phrase, and return the reply to the request."""
        reply = await self.say(request)
        await self.say("do it")
        return reply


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
