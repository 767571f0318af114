"""What the Wyoming stand-ins share."""

from abc import abstractmethod
import asyncio
from collections.abc import AsyncIterator
from typing import Any, Literal

from homeassistant.config_entries import ConfigEntry
from homeassistant.core import HomeAssistant
from homeassistant.helpers import entity_registry as er
from wyoming.error import Error
from wyoming.event import Event, async_read_event, async_write_event
from wyoming.info import Attribution, Describe, Info

from .instance import add_entry
from .loopback import HOST, TcpServer


def artifact(name: str) -> dict[str, Any]:
    """Return the fields that everything in a Wyoming description has."""
    return {
        "name": name,
        "description": name,
        "attribution": Attribution(name="", url=""),
        "installed": True,
        "version": None,
    }


async def add_wyoming(hass: HomeAssistant, port: int) -> ConfigEntry:
    """Add a Wyoming service on loopback through its config flow, unless it is there already."""
    for entry in hass.config_entries.async_entries("wyoming"):
        if entry.data["port"] == port:
            return entry
    return await add_entry(hass, "wyoming", {"host": HOST, "port": port})


async def add_engine(hass: HomeAssistant, port: int) -> str:
    """Add a Wyoming speech engine, and return its entity id."""
    entry = await add_wyoming(hass, port)
    return er.async_entries_for_config_entry(er.async_get(hass), entry.entry_id)[0].entity_id


class WyomingService(TcpServer):
    """A server that describes itself when asked."""

    @abstractmethod
    def info(self) -> Info:
        """Return what this service offers."""

    async def events(
        self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter
    ) -> AsyncIterator[Event]:
        """Yield a client's events, but for requests for a description."""
        while event := await async_read_event(reader):
            if Describe.is_type(event.type):
                await async_write_event(self.info().event(), writer)
            else:
                yield event


class Engine(WyomingService):
    """A speech engine that takes `delay` seconds over a job, or suffers its `fault`."""

    entity_id: str

    def __init__(self, name: str, delay: float, languages: tuple[str, ...]) -> None:
        super().__init__()
        self.name = name
        self.delay = delay
        self.languages = languages
        self.fault: Literal["fail", "hang", "disconnect"] | None = None

    async def add_to(self, hass: HomeAssistant) -> str:
        """Add the engine to Home Assistant, and return its entity id."""
        self.entity_id = await add_engine(hass, self.port)
        return self.entity_id

    async def suffer_fault(self, writer: asyncio.StreamWriter) -> None:
        """End the connection in the way that `fault` says, if it is set."""
        fault = self.fault
        if fault == "hang":
            await asyncio.Event().wait()
        if fault == "fail":
            await async_write_event(Error(text="The engine failed", code="failed").event(), writer)
        if fault:
            raise ConnectionAbortedError
