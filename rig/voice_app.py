"""A stand-in for the app behind the voice support preview of Home Assistant 2026.12."""

from importlib.util import find_spec
from typing import Any, Self

from aiohttp import WSMsgType, web
from homeassistant.components.labs import async_update_preview_feature
from homeassistant.config_entries import ConfigEntry
from homeassistant.core import HomeAssistant
import numpy as np

from .audio import RATE, WIDTH
from .instance import add_entry, set_up
from .loopback import HOST

DOMAIN = "voice_support"
IS_AVAILABLE = find_spec(f"homeassistant.components.{DOMAIN}") is not None

_BYTES_PER_MS = RATE * WIDTH // 1000
# The peak of a chunk that counts as speech, about -36 dBFS.
_SPEECH_LEVEL = 500


async def set_preview(hass: HomeAssistant, *, is_on: bool) -> None:
    """Turn the preview on or off, as the Labs page does."""
    await async_update_preview_feature(hass, DOMAIN, "next_generation_voice", is_on)
    await hass.async_block_till_done()


class VoiceApp:
    """Ends a run's command `pause` seconds after speech stops, or as late as the run asks."""

    def __init__(self, pause: float | None = None) -> None:
        self.pause = pause
        # The first message of each run.
        self.runs: list[dict[str, Any]] = []
        self.port = 0

    async def __aenter__(self) -> Self:
        app = web.Application()
        app.add_routes([web.get("/info", self._describe), web.get("/run", self._run)])
        self._runner = web.AppRunner(app, shutdown_timeout=0.1)
        await self._runner.setup()
        await web.TCPSite(self._runner, HOST, 0).start()
        self.port = self._runner.addresses[0][1]
        return self

    async def __aexit__(self, *_: object) -> None:
        await self._runner.cleanup()

    async def add_to(self, hass: HomeAssistant) -> ConfigEntry:
        """Turn the preview on, and connect Home Assistant to this app."""
        await set_up(hass, ["labs"])
        await set_preview(hass, is_on=True)
        return await add_entry(hass, DOMAIN, {"host": HOST, "port": self.port})

    async def _describe(self, _request: web.Request) -> web.Response:
        return web.json_response(
            {"name": "Voice app", "version": "1", "api_version": 1, "wake_words": []}
        )

    async def _run(self, request: web.Request) -> web.WebSocketResponse:
        socket = web.WebSocketResponse()
        await socket.prepare(request)
        self.runs.append(run := await socket.receive_json())
        pause_ms = 1000 * (run["silence_seconds"] if self.pause is None else self.pause)
        received, spoke_until, has_ended = 0, None, False
        async for message in socket:
            if message.type is not WSMsgType.BINARY:  # The audio is over.
                break
            if has_ended or not message.data:
                continue
            began, received = received // _BYTES_PER_MS, received + len(message.data)
            now = received // _BYTES_PER_MS
            if np.frombuffer(message.data, np.int16).max() >= _SPEECH_LEVEL:
                if spoke_until is None:
                    await socket.send_json({"type": "stt-vad-start", "timestamp": began})
                spoke_until = now
            elif spoke_until is not None and now - spoke_until >= pause_ms:
                await socket.send_json({"type": "stt-vad-end", "timestamp": now})
                has_ended = True
        return socket
