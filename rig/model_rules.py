"""The requests that Gemini refuses."""

from collections.abc import Mapping
from typing import Any

from pydantic.alias_generators import to_camel

from .model_errors import ERRORS, invalid_argument

# Each model, with what it answers 400 to.
MODELS = {
    "gemini-2.5-flash": {"level"},
    "gemini-2.5-flash-lite": {"level"},
    "gemini-2.5-pro": {"level", "budget 0"},
    "gemini-3.1-flash-lite": set(),
    "gemini-3.1-pro": {"level MINIMAL", "budget 0"},
    "gemini-3.5-flash-lite": {"budget 0", "penalties", "a last turn from the model"},
    "gemini-3.6-flash": {"budget 0"},
    "gemini-3.7-flash": {"level MINIMAL"},
    "gemini-3.8-flash": {"level MINIMAL"},
    "gemini-4-argon": {"level MINIMAL"},
}

_MINIMUM_DEADLINE_SECONDS = 10
_TOO_MANY_ENUM_VALUES = 240
_OPENAI_FIELDS = {
    *("model", "messages", "response_format", "reasoning_effort", "stream", "stop", "n"),
    *("max_tokens", "max_completion_tokens", "temperature", "top_p", "tools", "tool_choice"),
}


def check_generate(model: str, headers: Mapping[str, str], body: dict[str, Any]) -> None:
    """Raise what Gemini would answer to a faulty generateContent request."""
    if int(headers.get("X-Server-Timeout", _MINIMUM_DEADLINE_SECONDS)) < _MINIMUM_DEADLINE_SECONDS:
        raise invalid_argument(
            "Manually set deadline is too short. Minimum allowed deadline is 10s."
        )
    if not body.get("contents"):
        raise invalid_argument("contents is not specified")

    config = _camel_case(body.get("generationConfig", {}))
    thinking = _camel_case(config.get("thinkingConfig", {}))
    level, budget = thinking.get("thinkingLevel"), thinking.get("thinkingBudget")
    if level and budget is not None:
        raise invalid_argument("You can only set one of thinking budget and thinking level.")
    used = {
        "level": level,
        "level MINIMAL": str(level).upper() == "MINIMAL",
        "budget 0": budget == 0,
        "penalties": config.keys() & {"presencePenalty", "frequencyPenalty"},
        "a last turn from the model": body["contents"][-1].get("role") == "model",
    }
    for feature in MODELS.get(model, ()):
        if used[feature]:
            raise invalid_argument(f"This model does not support {feature}.")

    schemas = [config[key] for key in ("responseSchema", "responseJsonSchema") if key in config]
    if len(schemas) > 1 or (schemas and config.get("responseMimeType") != "application/json"):
        raise ERRORS["invalid_argument"]
    if _enum_values(schemas) >= _TOO_MANY_ENUM_VALUES:
        raise invalid_argument("The specified schema produces a constraint with too many states.")


def check_chat_completion(body: dict[str, Any]) -> None:
    """Raise what Gemini's OpenAI-compatible endpoint would answer to a faulty request."""
    if unknown := body.keys() - _OPENAI_FIELDS:
        raise invalid_argument(f'Invalid JSON payload received. Unknown name "{min(unknown)}".')


def _camel_case(fields: dict[str, Any]) -> dict[str, Any]:
    return {to_camel(key) if "_" in key else key: value for key, value in fields.items()}


def _enum_values(schema: Any) -> int:
    if isinstance(schema, dict):
        return len(schema.get("enum", ())) + _enum_values(list(schema.values()))
    return sum(map(_enum_values, schema)) if isinstance(schema, list) else 0
