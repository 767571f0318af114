"""DNS, zeroconf and Bluetooth for the integrations that ask for them, with nothing behind."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
import socket

from aiohttp.abc import ResolveResult
from aiohttp.resolver import ThreadedResolver
from bleak_retry_connector import BleakSlotManager
from bluetooth_adapters import BluetoothAdapters
from homeassistant.components.bluetooth.api import DATA_MANAGER as BLUETOOTH
from homeassistant.components.bluetooth.manager import HomeAssistantBluetoothManager
from homeassistant.components.bluetooth.match import IntegrationMatcher
from homeassistant.components.bluetooth.storage import BluetoothStorage
from homeassistant.components.zeroconf.const import DATA_INSTANCE as ZEROCONF
from homeassistant.components.zeroconf.models import HaAsyncZeroconf, HaZeroconf
from homeassistant.core import HomeAssistant
from homeassistant.helpers.aiohttp_client import DATA_RESOLVER


@asynccontextmanager
async def isolated(hass: HomeAssistant) -> AsyncIterator[None]:
    """Keep core from fetching icons and maps, and ESPHome from starting discovery.

    Home Assistant's httpx clients still resolve names, so that a demo can reach a real model.
    """
    hass.data[DATA_RESOLVER] = LocalhostResolver()
    zeroconf = hass.data[ZEROCONF] = HaAsyncZeroconf(zc=HaZeroconf(interfaces=[], unicast=True))
    hass.data[BLUETOOTH] = HomeAssistantBluetoothManager(
        hass, IntegrationMatcher([]), NoAdapters(), BluetoothStorage(hass), BleakSlotManager()
    )
    hass.config.components.add("bluetooth")
    try:
        yield
    finally:
        await zeroconf.ha_async_close()


class LocalhostResolver(ThreadedResolver):
    """Knows one name."""

    async def resolve(
        self, host: str, port: int = 0, family: socket.AddressFamily = socket.AF_INET
    ) -> list[ResolveResult]:
        if host != "localhost":
            raise socket.gaierror(socket.EAI_NONAME, f"{host} is not on loopback")
        return await super().resolve(host, port, family)


class NoAdapters(BluetoothAdapters):
    """A machine without Bluetooth."""

    @property
    def adapters(self) -> dict:
        return {}

    @property
    def default_adapter(self) -> str:
        return ""
