"""Boot a real Home Assistant in this process, reachable on loopback only."""

import asyncio
from collections.abc import AsyncIterator, Iterable, Mapping
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Any

from homeassistant import bootstrap, config_entries, loader
from homeassistant.components import onboarding
from homeassistant.components.http.config import HTTP_STORAGE_SCHEMA, async_get_and_load_store
from homeassistant.core import CoreState, HomeAssistant
from homeassistant.core_config import async_process_ha_core_config
from homeassistant.helpers.recorder import async_initialize_recorder
from homeassistant.helpers.storage import Store
from homeassistant.setup import async_setup_component
from homeassistant.util.async_ import _SHUTDOWN_RUN_CALLBACK_THREADSAFE

from .blocking import detect_blocking_calls
from .isolation import isolated
from .loopback import HOST, free_port

INTEGRATION = Path(__file__).parent.parent / "custom_components" / "second_thought"

_ALWAYS = ("auth", "api", "websocket_api", "assist_pipeline", "repairs", "diagnostics")
_FRONTEND = ("frontend", "labs", "person", "brands")
_COUNTRIES = {"ja": "JP"}


@asynccontextmanager
async def boot(
    folder: Path,
    *,
    language: str = "en",
    frontend: bool = False,
    logbook: bool = False,
    config: Mapping[str, Any] | None = None,
    port: int | None = None,
    link_integration: bool = True,
) -> AsyncIterator[HomeAssistant]:
    """Run Home Assistant in a config folder. Booting the same folder again is a restart.

    `config` is what configuration.yaml would hold, for further integrations. `logbook` brings the
    recorder and the frontend. Core's default integrations are left out, as some go online.
    """
    config = dict(config or {})
    await asyncio.to_thread(_prepare_folder, folder, link_integration)
    hass = HomeAssistant(str(folder))
    hass.config.skip_pip = True
    loader.async_setup(hass)
    async with isolated(hass), _stopping_afterwards(hass):
        await _load_core(hass, config, language)
        await _serve_on_loopback(hass, port or free_port())
        if logbook:
            async_initialize_recorder(hass)
            await set_up(hass, ["recorder"], config)
        if frontend or logbook:
            await _skip_onboarding(hass)
            await set_up(hass, [*_FRONTEND, *(["logbook", "history"] if logbook else [])], config)
        await set_up(hass, [*_ALWAYS, *config], config)
        with detect_blocking_calls():
            await _load_config_entries(hass)
            await hass.async_start()
            await hass.async_block_till_done()
            yield hass


def base_url(hass: HomeAssistant) -> str:
    """Return the address that Home Assistant serves on."""
    return f"http://{HOST}:{hass.http.server_port}"


async def set_up(
    hass: HomeAssistant, domains: Iterable[str], config: Mapping[str, Any] | None = None
) -> None:
    """Set up integrations, and raise if one fails."""
    for domain in domains:
        if not await async_setup_component(hass, domain, dict(config or {})):
            raise RuntimeError(f"Home Assistant could not set up {domain}")


async def add_entry(
    hass: HomeAssistant, domain: str, *answers: Mapping[str, Any]
) -> config_entries.ConfigEntry:
    """Go through an integration's config flow as a user would, with one answer for each step."""
    flows = hass.config_entries.flow
    result = await flows.async_init(domain, context={"source": config_entries.SOURCE_USER})
    for answer in answers:
        result = await flows.async_configure(result["flow_id"], dict(answer))
    if "result" not in result:
        raise RuntimeError(f"The {domain} flow made no entry: {result}")
    await hass.async_block_till_done()
    return result["result"]


@asynccontextmanager
async def _stopping_afterwards(hass: HomeAssistant) -> AsyncIterator[None]:
    try:
        yield
    finally:
        if hass.state is not CoreState.stopped:
            await hass.async_stop(force=True)
        # Home Assistant marks the loop as finished, and a restart goes on using it.
        vars(hass.loop).pop(_SHUTDOWN_RUN_CALLBACK_THREADSAFE, None)


def _prepare_folder(folder: Path, link_integration: bool) -> None:
    link = folder / "custom_components" / INTEGRATION.name
    link.parent.mkdir(parents=True, exist_ok=True)
    if link_integration and not link.exists():
        link.symlink_to(INTEGRATION)


async def _load_core(hass: HomeAssistant, config: dict[str, Any], language: str) -> None:
    hass.config_entries = config_entries.ConfigEntries(hass, config)
    await loader.async_get_custom_components(hass)
    if not await bootstrap.async_load_base_functionality(hass):
        raise RuntimeError("Home Assistant could not load its registries")
    await set_up(hass, bootstrap.CORE_INTEGRATIONS)
    core = {"language": language, "country": _COUNTRIES.get(language, "GB"), "time_zone": "UTC"}
    await async_process_ha_core_config(hass, core | config.get("homeassistant", {}))


async def _serve_on_loopback(hass: HomeAssistant, port: int) -> None:
    # YAML would only start a trial, which reverts to all interfaces. The stable config does not.
    store = await async_get_and_load_store(hass)
    await store.async_set_pending(HTTP_STORAGE_SCHEMA({"server_host": HOST, "server_port": port}))
    if store.pending:
        await store.async_promote_pending()
    await set_up(hass, ["http"])
    hass.config.internal_url = base_url(hass)


async def _skip_onboarding(hass: HomeAssistant) -> None:
    store = Store(hass, onboarding.STORAGE_VERSION, onboarding.STORAGE_KEY, private=True)
    await store.async_save({"done": onboarding.STEPS})


async def _load_config_entries(hass: HomeAssistant) -> None:
    # All at once and whether or not they succeed, as at a real start.
    await asyncio.gather(
        *(async_setup_component(hass, domain, {}) for domain in hass.config_entries.async_domains())
    )
