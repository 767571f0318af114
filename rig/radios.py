"""Zeroconf and Bluetooth for the integrations that ask for them, with nothing behind either."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from bleak_retry_connector import BleakSlotManager
from bluetooth_adapters import BluetoothAdapters
from homeassistant.components.bluetooth.api import DATA_MANAGER as BLUETOOTH
from homeassistant.components.bluetooth.manager import HomeAssistantBluetoothManager
from homeassistant.components.bluetooth.match import IntegrationMatcher
from homeassistant.components.bluetooth.storage import BluetoothStorage
from homeassistant.components.zeroconf.const import DATA_INSTANCE as ZEROCONF
from homeassistant.components.zeroconf.models import HaAsyncZeroconf, HaZeroconf
from homeassistant.core import HomeAssistant


@asynccontextmanager
async def silent_radios(hass: HomeAssistant) -> AsyncIterator[None]:
    """Keep HTTP clients and ESPHome from starting multicast DNS, Bluetooth and USB discovery."""
    zeroconf = hass.data[ZEROCONF] = HaAsyncZeroconf(zc=HaZeroconf(interfaces=[], unicast=True))
    hass.data[BLUETOOTH] = HomeAssistantBluetoothManager(
        hass, IntegrationMatcher([]), NoAdapters(), BluetoothStorage(hass), BleakSlotManager()
    )
    hass.config.components.add("bluetooth")
    try:
        yield
    finally:
        await zeroconf.ha_async_close()


class NoAdapters(BluetoothAdapters):
    """A machine without Bluetooth."""

    @property
    def adapters(self) -> dict:
        return {}

    @property
    def default_adapter(self) -> str:
        return ""
