"""Open the model service that a config entry names."""

from collections.abc import Mapping
from typing import Any

from homeassistant.const import CONF_API_KEY
from homeassistant.core import HomeAssistant
from homeassistant.helpers.httpx_client import create_async_httpx_client
from homeassistant.util.ssl import SSL_ALPN_HTTP11, client_context
import httpx

from ..settings import CONF_BASE_URL, CONF_OWNER, CONF_PROVIDER, Provider
from .gemini import Gemini
from .model import ModelService
from .openai import OpenAiCompatible
from .transport import LimitedTransport

# Home Assistant's shared client forgets a connection after 15 s, so most
# utterances would pay for a new TLS handshake.
_KEEP_ALIVE = 120.0


def new_transport() -> httpx.AsyncHTTPTransport:
    """Return a connection pool. The caller closes it."""
    return LimitedTransport(
        verify=client_context(alpn_protocols=SSL_ALPN_HTTP11),
        limits=httpx.Limits(keepalive_expiry=_KEEP_ALIVE),
    )


async def async_connect(
    hass: HomeAssistant, data: Mapping[str, Any], transport: httpx.AsyncHTTPTransport
) -> ModelService:
    """Return the service. Nothing is sent yet."""
    # From 2026.12 on this is an httpx2 client, which Home Assistant also serves as `httpx`.
    http: Any = create_async_httpx_client(hass, auto_cleanup=False, transport=transport)
    if data[CONF_PROVIDER] == Provider.OPENAI:
        return OpenAiCompatible(
            http, data.get(CONF_API_KEY), data[CONF_BASE_URL], data.get(CONF_OWNER, "")
        )
    return await hass.async_add_executor_job(
        Gemini, http, data[CONF_API_KEY], data.get(CONF_BASE_URL)
    )
