"""What is particular to OpenAI-compatible servers."""

import httpx
import pytest

from custom_components.second_thought.planners.model import ModelError, Prompt
from custom_components.second_thought.planners.openai import OpenAiCompatible
from rig.model import API_KEY


@pytest.mark.parametrize(
    ("name", "effort"),
    [("gemini-3.5-flash-lite", "minimal"), ("gemini-2.5-flash", "none"), ("gemini-2.5-pro", "low")],
)
async def test_geminis_endpoint_is_asked_to_think_least(model, name, effort):
    async with httpx.AsyncClient(trust_env=False) as http:
        server = OpenAiCompatible(http, API_KEY, model.gemini_openai_url, "google")
        await server.async_complete(name, Prompt("", (), "hello"), "id")
    assert [each.body["reasoning_effort"] for each in model.generations] == [effort]


async def test_a_page_that_is_no_list_of_models_is_an_error(model):
    model.outage = "not_json"
    async with httpx.AsyncClient(trust_env=False) as http:
        with pytest.raises(ModelError, match="unusable"):
            await OpenAiCompatible(http, None, model.openai_url).async_models()
