"""A stand-in for Gemini and for OpenAI-compatible servers, on loopback."""

import asyncio
from collections import deque
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
import json
import time
from typing import Any, Self

from aiohttp import web
from aiohttp.typedefs import Handler

from .loopback import HOST
from .model_errors import ERRORS, ServiceError
from .model_replies import Failure, Raw, Reply, ToolCall, gemini_body, openai_body
from .model_rules import MODELS, check_chat_completion, check_generate

API_KEY = "stand-in-key"


@dataclass
class Request:
    """One request, as it arrived."""

    method: str
    path: str
    headers: Mapping[str, str] = field(repr=False)
    body: dict[str, Any] = field(repr=False)
    size: int
    at: float
    # Whether the client hung up before the answer.
    abandoned: bool = False

    @property
    def last_message(self) -> str:
        """The text of the last turn that the model was given."""
        if "messages" in self.body:
            return self.body["messages"][-1]["content"]
        return "".join(part.get("text", "") for part in self.body["contents"][-1]["parts"])


type Script = Reply | Callable[[Request], Reply]

_RECORD = web.RequestKey("record", Request)


def tool_exchange(call: ToolCall, then: str) -> Script:
    """Answer Home Assistant's own Gemini agent: with a tool call, and its result with text."""

    def answer(request: Request) -> Reply:
        parts = request.body["contents"][-1]["parts"]
        return then if any("functionResponse" in part for part in parts) else call

    return answer


class ModelServer:
    """Gives each generation the next scripted reply, or else `default`."""

    def __init__(self, delay: float = 0) -> None:
        self.delay = delay
        self.default: Script = "{}"
        self.api_key = API_KEY
        self.models = list(MODELS)
        # Listed, but closed to new keys.
        self.closed_models = {model for model in MODELS if "2.5" in model}
        self.page_size = 4
        # The name of a failure, or a body, that every request meets, model lists included.
        self.outage: str | Raw | None = None
        # Generations wait while this is clear.
        self.gate = asyncio.Event()
        self.gate.set()
        self.requests: list[Request] = []
        self._script: deque[Script] = deque()

    def script(self, *replies: Script) -> None:
        self._script.extend(replies)

    def fail(self, name: str) -> None:
        """Script one of `FAILURES`."""
        self.script(Failure(name))

    @property
    def generations(self) -> list[Request]:
        return [request for request in self.requests if request.method == "POST"]

    async def __aenter__(self) -> Self:
        app = web.Application(middlewares=[self._record_and_refuse], client_max_size=2**26)
        app.router.add_get("/v1beta/models", self._list_models)
        app.router.add_get("/v1beta/models/{model}", self._get_model)
        app.router.add_post("/v1beta/models/{model}:{method}", self._generate)
        for base in ("/v1", "/v1beta/openai"):
            app.router.add_get(f"{base}/models", self._list_openai_models)
            app.router.add_post(f"{base}/chat/completions", self._complete_chat)
        self._runner = web.AppRunner(
            app, handler_cancellation=True, shutdown_timeout=0.01, access_log=None
        )
        await self._runner.setup()
        await web.TCPSite(self._runner, HOST, 0).start()
        self.url = f"http://{HOST}:{self._runner.addresses[0][1]}"
        # A local server that takes any key, and Gemini's own compatible endpoint.
        self.openai_url = f"{self.url}/v1"
        self.gemini_openai_url = f"{self.url}/v1beta/openai"
        return self

    async def __aexit__(self, *_: object) -> None:
        await self._runner.cleanup()

    @web.middleware
    async def _record_and_refuse(
        self, request: web.Request, handler: Handler
    ) -> web.StreamResponse:
        raw = await request.read()
        body = json.loads(raw) if raw else {}
        record = request[_RECORD] = Request(
            request.method, request.path_qs, request.headers, body, len(raw), time.monotonic()
        )
        self.requests.append(record)
        bearer = request.headers.get("Authorization", "").removeprefix("Bearer ")
        key = request.headers.get("x-goog-api-key", bearer)
        try:
            if isinstance(self.outage, Raw):
                return await _stream(request, self.outage)
            if self.outage:
                return await self._respond(request, Failure(self.outage), "")
            if request.path.startswith("/v1beta/") and key != self.api_key:
                return await self._respond(request, Failure("bad_key"), "")
            return await handler(request)
        except ServiceError as error:
            as_array = request.path.startswith("/v1beta/openai/")
            return web.json_response(
                [error.body()] if as_array else error.body(), status=error.code
            )
        except asyncio.CancelledError:
            record.abandoned = True
            raise

    async def _list_models(self, request: web.Request) -> web.Response:
        listed = [*map(_describe, self.models), _describe("gemini-embedding-001", "embedContent")]
        start = int(request.query.get("pageToken") or 0)
        end = start + self.page_size
        more = {"nextPageToken": str(end)} if end < len(listed) else {}
        return web.json_response({"models": listed[start:end]} | more)

    async def _list_openai_models(self, _: web.Request) -> web.Response:
        models = [{"id": model, "object": "model"} for model in self.models]
        return web.json_response({"object": "list", "data": models})

    async def _get_model(self, request: web.Request) -> web.Response:
        if (model := request.match_info["model"]) not in self.models:
            raise ERRORS["unknown_model"]
        return web.json_response(_describe(model))

    async def _generate(self, request: web.Request) -> web.StreamResponse:
        model = request.match_info["model"]
        if model not in self.models or model in self.closed_models:
            raise ERRORS["unknown_model"]
        check_generate(model, request.headers, request[_RECORD].body)
        return await self._answer(request, model)

    async def _complete_chat(self, request: web.Request) -> web.StreamResponse:
        body = request[_RECORD].body
        if (model := body.get("model", "").removeprefix("models/")) not in self.models:
            raise ERRORS["unknown_model"]
        if request.path.startswith("/v1beta/"):
            check_chat_completion(body)
        return await self._answer(request, model)

    async def _answer(self, request: web.Request, model: str) -> web.StreamResponse:
        script = self._script.popleft() if self._script else self.default
        reply = script(request[_RECORD]) if callable(script) else script
        await asyncio.sleep(self.delay)
        await self.gate.wait()
        return await self._respond(request, reply, model)

    async def _respond(self, request: web.Request, reply: Reply, model: str) -> web.StreamResponse:
        match reply:
            case Raw():
                return await _stream(request, reply)
            case Failure(name) if name in ERRORS:
                raise ERRORS[name].with_traceback(None)
            case Failure("hang"):
                await asyncio.Event().wait()
            case Failure("dropped"):
                request.transport.abort()
                return web.Response()
            case Failure("not_json"):
                return web.Response(text="<html>Sign in to this network</html>")
        if request.path.endswith("/chat/completions"):
            return web.json_response(openai_body(reply, model))
        body = gemini_body(reply, model)
        if request.path.endswith(":streamGenerateContent"):
            event = f"data: {json.dumps(body)}\n\n"
            return web.Response(text=event, content_type="text/event-stream")
        return web.json_response(body)


async def _stream(request: web.Request, raw: Raw) -> web.StreamResponse:
    response = web.StreamResponse(status=raw.status, headers=raw.headers)
    await response.prepare(request)
    try:
        for chunk in raw.chunks:
            await response.write(chunk)
            await asyncio.sleep(0)
    except ConnectionError:
        request[_RECORD].abandoned = True
    return response


def _describe(model: str, method: str = "generateContent") -> dict[str, Any]:
    return {"name": f"models/{model}", "displayName": model, "supportedGenerationMethods": [method]}
