"""Servers that speak OpenAI's chat API: llama.cpp, Ollama and Gemini's own endpoint."""

from typing import Any

from homeassistant.util.json import json_loads
import httpx

from .gemini import least_thinking
from .http_errors import error_for
from .model import Failure, ModelError, Prompt
from .prompt import BOUNDED_SCHEMA, SCHEMA
from .transport import LIMIT, Limit

_MAX_TOKENS = 512
# The list comes in one piece, and a router describes hundreds of models in it.
_LIST_LIMIT = Limit(size=2 * 1024 * 1024, values=50_000)
_MAX_MODELS = 2000
# Servers refuse each other's fields, and each turns thinking off in its own way.
_NO_THINKING: dict[str, dict[str, Any]] = {
    "llamacpp": {"chat_template_kwargs": {"enable_thinking": False}},
    "library": {"reasoning_effort": "none"},  # Ollama.
}


class OpenAiCompatible:
    """One structured-output call per utterance."""

    def __init__(
        self, http: httpx.AsyncClient, api_key: str | None, base_url: str, owner: str = ""
    ) -> None:
        """`owner` is the `owned_by` of the server's models, which tells the sort of server."""
        self._http = http
        self._base_url = base_url.rstrip("/")
        self._headers = {"Authorization": f"Bearer {api_key}"} if api_key else {}
        self.owner = owner

    async def async_models(self) -> list[str]:
        """Return the server's models."""
        body = await self._async_request(
            "GET", "models", self._headers, extensions={LIMIT: _LIST_LIMIT}
        )
        try:
            owners = {each["id"]: each.get("owned_by", "") for each in body["data"][:_MAX_MODELS]}
            self.owner = str(next(iter(owners.values()), ""))
            return [name.removeprefix("models/") for name in owners]
        except LookupError, TypeError, AttributeError:
            raise ModelError(Failure.UNUSABLE) from None

    async def async_complete(self, model: str, prompt: Prompt, request_id: str) -> str:
        """Return the model's JSON text."""
        messages = [{"role": "system", "content": prompt.instructions}]
        for utterance, answer in prompt.history:
            messages.append({"role": "user", "content": utterance})
            messages.append({"role": "assistant", "content": answer})
        messages.append({"role": "user", "content": prompt.utterance})
        schema = SCHEMA if self.owner == "google" else BOUNDED_SCHEMA
        body = await self._async_request(
            "POST",
            "chat/completions",
            self._headers | {"x-request-id": request_id},
            json={
                "model": model,
                "messages": messages,
                "max_tokens": _MAX_TOKENS,
                "response_format": {
                    "type": "json_schema",
                    "json_schema": {"name": "candidate", "strict": True, "schema": schema},
                },
                **self._least_thinking(model),
            },
        )
        match body:
            case {"choices": [{"finish_reason": "stop", "message": {"content": str(text)}}, *_]}:
                return text
        raise ModelError(Failure.UNUSABLE)

    def _least_thinking(self, model: str) -> dict[str, Any]:
        if self.owner != "google" or (thinking := least_thinking(model)) is None:
            return _NO_THINKING.get(self.owner, {})
        if thinking.thinking_level:
            effort = thinking.thinking_level.value.lower()
        else:
            effort = "low" if thinking.thinking_budget else "none"
        return {"reasoning_effort": effort, "max_tokens": 8 * _MAX_TOKENS}

    async def _async_request(
        self, method: str, path: str, headers: dict[str, str], **options: Any
    ) -> Any:
        try:
            # The caller sets the deadline.
            response = await self._http.request(
                method, f"{self._base_url}/{path}", headers=headers, timeout=None, **options
            )
        except httpx.HTTPError, httpx.InvalidURL:
            raise ModelError(Failure.UNREACHABLE) from None
        try:
            body = json_loads(response.content)
        except ValueError:
            body = None
        if not response.is_success:
            raise error_for(response.status_code, body)
        return body
