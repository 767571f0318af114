"""What a model can be scripted to answer, and how each protocol carries it."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
import json
from typing import Any

from .model_errors import ERRORS


@dataclass(frozen=True)
class Text:
    """Text with a chosen finish reason, perhaps after a thought."""

    text: str
    finish_reason: str = "STOP"
    thought: str | None = None


@dataclass(frozen=True)
class ToolCall:
    """A function call, as Home Assistant's own Gemini agent expects."""

    name: str
    args: dict[str, Any]


@dataclass(frozen=True)
class Failure:
    """One of `FAILURES`."""

    name: str

    def __post_init__(self) -> None:
        if self.name not in FAILURES:
            raise ValueError(f"No failure is called {self.name}")


@dataclass(frozen=True)
class Raw:
    """An HTTP body as it is. Its length is announced only if `headers` do so."""

    chunks: Iterable[bytes]
    status: int = 200
    headers: Mapping[str, str] = field(default_factory=dict)


# A dict or list is sent as JSON text.
type Reply = str | dict[str, Any] | list[Any] | Text | ToolCall | Failure | Raw


def _candidate(parts: list[dict[str, Any]], finish_reason: str = "STOP") -> dict[str, Any]:
    content = {"role": "model"} | ({"parts": parts} if parts else {})
    return {"candidates": [{"content": content, "finishReason": finish_reason, "index": 0}]}


def _choice(content: str | None, finish_reason: str = "stop") -> dict[str, Any]:
    message = {"role": "assistant", "content": content}
    return {"choices": [{"index": 0, "message": message, "finish_reason": finish_reason}]}


_CUT_OFF = '{"action": "set_light_power", "args": {"room": "Kit'

# Answers with status 200 and nothing usable in them, from Gemini and from an OpenAI server.
_USELESS = {
    "blocked_prompt": (
        {"promptFeedback": {"blockReason": "SAFETY"}},
        _choice(None, "content_filter"),
    ),
    "blocked_answer": (_candidate([], "SAFETY"), _choice("", "content_filter")),
    "empty": ({}, {}),
    "no_parts": (_candidate([]), _choice(None)),
    "cut_off": (_candidate([{"text": _CUT_OFF}], "MAX_TOKENS"), _choice(_CUT_OFF, "length")),
    "only_thoughts": (_candidate([{"text": "Hm", "thought": True}], "MAX_TOKENS"), _choice("")),
    "bad_signature": (_candidate([{"text": "{}", "thoughtSignature": "a"}]), {"choices": [None]}),
}

FAILURES = (*ERRORS, *_USELESS, "not_json", "dropped", "hang")


def _as_text(reply: Reply) -> Text:
    if isinstance(reply, Text):
        return reply
    return Text(reply if isinstance(reply, str) else json.dumps(reply, ensure_ascii=False))


def gemini_body(reply: Reply, model: str) -> dict[str, Any]:
    """Return a generateContent response."""
    if isinstance(reply, Failure):
        return _USELESS[reply.name][0]
    if isinstance(reply, ToolCall):
        body = _candidate([{"functionCall": {"name": reply.name, "args": reply.args}}])
    else:
        text = _as_text(reply)
        thoughts = [{"text": text.thought, "thought": True}] if text.thought else []
        body = _candidate([*thoughts, {"text": text.text}], text.finish_reason)
    usage = {"promptTokenCount": 1, "candidatesTokenCount": 1, "totalTokenCount": 2}
    return body | {"usageMetadata": usage, "modelVersion": model, "responseId": "stand-in"}


def openai_body(reply: Reply, model: str) -> dict[str, Any]:
    """Return a chat completion."""
    if isinstance(reply, Failure):
        return _USELESS[reply.name][1]
    text = _as_text(reply)
    finish = {"STOP": "stop", "MAX_TOKENS": "length"}.get(text.finish_reason, "content_filter")
    return _choice(text.text, finish) | {"object": "chat.completion", "model": model}
