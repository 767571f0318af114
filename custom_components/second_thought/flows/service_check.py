"""Try a model service before its settings are stored."""

import asyncio
from collections.abc import AsyncIterator, Mapping, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass
import re
from typing import Any

from homeassistant.core import HomeAssistant
from homeassistant.util.ulid import ulid_now

from ..home.catalogue import Catalogue
from ..planners.connect import async_connect, new_transport
from ..planners.gemini import DEFAULT_MODEL
from ..planners.model import Failure, ModelError, ModelService
from ..planners.openai import OpenAiCompatible
from ..planners.prompt import build_prompt

LIST_DEADLINE = 10.0
# A local server may have to load the model first.
PROBE_DEADLINE = 45.0
_PROBES_AT_MOST = 4
_SPECIAL_PURPOSE = re.compile(r"embed|rerank|whisper|tts|image|audio|moderation")
_GEMINI_VERSION = re.compile(r"gemini-(\d+(?:\.\d+)?)")


@dataclass(frozen=True, slots=True)
class Offer:
    """A service's models, the most suitable first, and the sort of server that it is."""

    models: list[str]
    owner: str


async def async_list_models(hass: HomeAssistant, data: Mapping[str, Any]) -> Offer:
    """Ask a service what it offers. Raise `ModelError` if it offers nothing."""
    async with _connected(hass, data, LIST_DEADLINE) as service:
        models = await service.async_models()
    if not models:
        raise ModelError(Failure.MISSING)
    owner = service.owner if isinstance(service, OpenAiCompatible) else ""
    return Offer(sorted(models, key=_unsuitability), owner)


async def async_first_working(
    hass: HomeAssistant, data: Mapping[str, Any], models: Sequence[str]
) -> str:
    """Return the first model that answers a real call, as a listed one can be closed."""
    prompt = build_prompt(
        "What time is it?",
        language="en",
        catalogue=Catalogue((), (), ()),
        room_id=None,
        history=(),
        owner_instructions="",
    )
    async with _connected(hass, data, PROBE_DEADLINE) as service:
        for model in models[:_PROBES_AT_MOST]:
            try:
                await service.async_complete(model, prompt, ulid_now())
            except ModelError as error:
                if error.failure is not Failure.MISSING:
                    raise
            else:
                return model
    raise ModelError(Failure.MISSING)


@asynccontextmanager
async def _connected(
    hass: HomeAssistant, data: Mapping[str, Any], deadline: float
) -> AsyncIterator[ModelService]:
    transport = await hass.async_add_executor_job(new_transport)
    try:
        service = await async_connect(hass, data, transport)
        async with asyncio.timeout(deadline):
            yield service
    except TimeoutError:
        raise ModelError(Failure.TIMEOUT) from None
    finally:
        await transport.aclose()


def _unsuitability(model: str) -> tuple[bool, bool, bool, bool, bool, float]:
    """Rank by speed, then by newness. Other servers' models keep their order."""
    version = _GEMINI_VERSION.match(model)
    generation = float(version[1]) if version else 0.0
    return (
        model != DEFAULT_MODEL,
        bool(_SPECIAL_PURPOSE.search(model)),
        generation < 3,  # Still listed, but closed to new keys.
        "flash-lite" not in model,
        "flash" not in model,
        -generation,
    )
