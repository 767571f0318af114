"""Gemini, through Google's SDK."""

from collections.abc import Iterator
from contextlib import contextmanager
import re

from google import genai
from google.genai import errors, types
import httpx

from .http_errors import error_for
from .model import Failure, ModelError, Prompt
from .prompt import SCHEMA

DEFAULT_MODEL = "gemini-3.5-flash-lite"

_VERSION = re.compile(r"gemini-(\d{1,3})(?:\.(\d{1,3}))?")
_NOT_FOR_TEXT = re.compile(r"tts|image|audio|live|embedding")
# The model's reasoning counts against this, and a tight cap cuts the answer off.
_MAX_OUTPUT_TOKENS = 4096
# A page of this size fills under half of the limit on a response.
_PAGE_SIZE = 50
_MAX_PAGES = 20


class Gemini:
    """One structured-output call per utterance."""

    def __init__(self, http: httpx.AsyncClient, api_key: str, base_url: str | None) -> None:
        """Build the client. This loads certificates, so run it in an executor."""
        # The SDK's own aiohttp transport sleeps and resends after a dropped connection.
        # Its timeout stays unset, as Gemini refuses one under 10 s.
        self._client = genai.Client(
            vertexai=False,
            api_key=api_key,
            http_options=types.HttpOptions(base_url=base_url, httpx_async_client=http),
        )
        # Pydantic builds its validators on first use, which would stall the event loop.
        _config(DEFAULT_MODEL, "", "")
        types.GenerateContentResponse()

    async def async_models(self) -> list[str]:
        """Return the models that generate text."""
        with _as_model_errors():
            pager = await self._client.aio.models.list(config={"page_size": _PAGE_SIZE})
            models = list(pager.page)
            for _ in range(_MAX_PAGES):
                if not pager.config["page_token"]:
                    return [
                        model.name.removeprefix("models/")
                        for model in models
                        if model.name
                        and "generateContent" in (model.supported_actions or ())
                        and not _NOT_FOR_TEXT.search(model.name)
                    ]
                models += await pager.next_page()
        raise ModelError(Failure.UNUSABLE)

    async def async_complete(self, model: str, prompt: Prompt, request_id: str) -> str:
        """Return the model's JSON text."""
        turns = [text for pair in prompt.history for text in pair] + [prompt.utterance]
        contents: list[types.ContentUnion] = [
            types.Content(role=("user", "model")[index % 2], parts=[types.Part(text=text)])
            for index, text in enumerate(turns)
        ]
        with _as_model_errors():
            response = await self._client.aio.models.generate_content(
                model=model,
                contents=contents,
                config=_config(model, prompt.instructions, request_id),
            )
        if not response.candidates:
            blocked = response.prompt_feedback and response.prompt_feedback.block_reason
            raise ModelError(Failure.REJECTED if blocked else Failure.UNUSABLE)
        stopped = response.candidates[0].finish_reason is types.FinishReason.STOP
        if not stopped or not response.text:
            raise ModelError(Failure.UNUSABLE)
        return response.text


def least_thinking(model: str) -> types.ThinkingConfig | None:
    """Return the fastest setting that the model accepts."""
    if not model.startswith("gemini-"):
        return None
    if found := _VERSION.match(model):
        version = (int(found[1]), int(found[2] or 0))
        if version < (2, 5):
            return None
        if version == (2, 5):
            return types.ThinkingConfig(thinking_budget=128 if "pro" in model else 0)
        if "flash" in model and "latest" not in model and version <= (3, 6):
            return types.ThinkingConfig(thinking_level=types.ThinkingLevel.MINIMAL)
    return types.ThinkingConfig(thinking_level=types.ThinkingLevel.LOW)


def _config(model: str, instructions: str, request_id: str) -> types.GenerateContentConfig:
    return types.GenerateContentConfig(
        system_instruction=instructions,
        response_mime_type="application/json",
        response_json_schema=SCHEMA,
        max_output_tokens=_MAX_OUTPUT_TOKENS,
        thinking_config=least_thinking(model),
        automatic_function_calling=types.AutomaticFunctionCallingConfig(disable=True),
        http_options=types.HttpOptions(headers={"x-request-id": request_id}),
    )


@contextmanager
def _as_model_errors() -> Iterator[None]:
    try:
        yield
    except errors.APIError as error:
        raise error_for(error.code, error.details) from None
    except httpx.HTTPError, httpx.InvalidURL:
        raise ModelError(Failure.UNREACHABLE) from None
    except ValueError, TypeError, AttributeError, LookupError, RecursionError:
        # The SDK met a body of another shape.
        raise ModelError(Failure.UNUSABLE) from None
