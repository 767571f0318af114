"""A WebSocket client that does what Home Assistant's Assist dialog does."""

import asyncio
from collections import defaultdict
import itertools
from typing import Any, Self

import aiohttp
from homeassistant.auth.models import User
from homeassistant.components.assist_pipeline import Pipeline
from homeassistant.core import HomeAssistant

from .audio import RATE
from .instance import base_url
from .talker import Talker, Turn, Voice
from .users import access_token


class CommandError(Exception):
    """Home Assistant refused a command. The arguments are its error code and message."""


class AssistDialog(Talker):
    """One open dialog, which keeps its conversation from turn to turn."""

    def __init__(
        self,
        hass: HomeAssistant,
        pipeline: Pipeline | None = None,
        *,
        user: User | None = None,
        voice: Voice | None = None,
        device_id: str | None = None,
    ) -> None:
        super().__init__(voice, pipeline.language if pipeline else hass.config.language)
        self.conversation_id: str | None = None
        # Every event received, by the id of the command that subscribed to it.
        self.events: defaultdict[int, list[dict[str, Any]]] = defaultdict(list)
        self._hass, self._user = hass, user
        self._target = {"device_id": device_id} | ({"pipeline": pipeline.id} if pipeline else {})
        self._ids = itertools.count(1)
        self._results: dict[int, asyncio.Future[dict[str, Any]]] = {}
        self._runs: dict[int, Turn] = {}
        self._audio_handler: asyncio.Future[int] | None = None

    async def __aenter__(self) -> Self:
        self._session = aiohttp.ClientSession(base_url(self._hass))
        self._socket = await self._session.ws_connect("/api/websocket")
        await self._socket.receive_json()
        token = await access_token(self._hass, self._user)
        await self._socket.send_json({"type": "auth", "access_token": token})
        await self._socket.receive_json()
        self._reader = asyncio.create_task(self._read())
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.disconnect()

    async def disconnect(self) -> None:
        """Close the browser tab."""
        self._abandon_turn("disconnected")
        self._reader.cancel()
        await self._socket.close()
        await self._session.close()

    async def command(self, kind: str, /, **fields: Any) -> Any:
        """Send any WebSocket command, and return its result."""
        return await self._command(next(self._ids), kind, fields)

    async def subscribe(self, kind: str, /, **fields: Any) -> list[dict[str, Any]]:
        """Send a command, and return a list that grows with its events."""
        command_id = next(self._ids)
        await self._command(command_id, kind, fields)
        return self.events[command_id]

    async def type(self, text: str) -> Turn:
        """Send a typed message, and wait for the answer."""
        turn = self._new_turn()
        await self._run("intent", "intent", {"text": text})
        return await turn

    @property
    def run_events(self) -> list[dict[str, Any]]:
        """The pipeline events of the latest turn."""
        return self.events[max(self._runs)]

    async def _command(self, command_id: int, kind: str, fields: dict[str, Any]) -> Any:
        result = self._results[command_id] = asyncio.Future()
        await self._socket.send_json({"id": command_id, "type": kind, **fields})
        message = await result
        if error := message.get("error"):
            raise CommandError(error["code"], error["message"])
        return message.get("result")

    async def _run(self, start: str, end: str, given: dict[str, Any]) -> None:
        command_id = next(self._ids)
        self._runs[command_id] = self.turn
        stages = {"start_stage": start, "end_stage": end, "input": given}
        fields = stages | self._target | {"conversation_id": self.conversation_id}
        await self._command(command_id, "assist_pipeline/run", fields)

    async def _read(self) -> None:
        async for frame in self._socket:
            message = frame.json()
            if message["type"] == "event":
                event = message["event"]
                self.events[message["id"]].append(event)
                if turn := self._runs.get(message["id"]):
                    self._follow(turn, event["type"], event["data"])
            elif (result := self._results.pop(message["id"], None)) and not result.done():
                result.set_result(message)

    def _follow(self, turn: Turn, kind: str, data: Any) -> None:
        match kind:
            case "run-start" if handler := data["runner_data"]["stt_binary_handler_id"]:
                self._audio_handler.set_result(handler)
            case "stt-end":
                turn.heard(data["stt_output"]["text"])
            case "intent-end":
                output = data["intent_output"]
                self.conversation_id = output["conversation_id"]
                turn.continue_conversation = output["continue_conversation"]
                turn.answered(output["response"]["speech"].get("plain", {}).get("speech", ""))
            case "error":
                turn.failed(data["code"])
            case "run-end" if not turn.done:
                self._spawn(self._finish(turn))

    async def _finish(self, turn: Turn) -> None:
        turn.listening = False
        for event in self.run_events:
            if event["type"] == "tts-end" and (output := event["data"]["tts_output"]):
                await self._fetch_and_play(turn, base_url(self._hass) + output["url"])
        turn.done = True

    async def _request_run(self) -> None:
        self._audio_handler = asyncio.Future()
        await self._run("stt", "tts", {"sample_rate": RATE})
        await self._audio_handler

    async def _send_audio(self, chunk: bytes) -> None:
        await self._socket.send_bytes(bytes([self._audio_handler.result()]) + chunk)

    async def _end_audio(self) -> None:
        await self._send_audio(b"")
