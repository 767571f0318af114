"""However much a model service sends, little of it is read and the next request works."""

import gzip
from itertools import repeat
import json
import tracemalloc
import zlib

import pytest

from rig.agent import FlowError, add_agent
from rig.calls import sent
from rig.loopback import until
from rig.model_replies import Raw, gemini_body, openai_body

VAGUE = "it is far too gloomy for cooking"
LIGHT_ON = {"action": "set_light_power", "args": {"room": "Kitchen", "power": "on"}}
MEGABYTE = b" " * 2**20
GZIP = {"Content-Encoding": "gzip"}


@pytest.fixture(params=["gemini", "openai"])
def provider(request):
    return request.param


@pytest.fixture
async def entry(hass, home, model, provider):
    return await add_agent(hass, model, provider)


def answer(reply=LIGHT_ON, **more):
    """Return a body that serves as an answer and as a list of models, in both protocols."""
    lists = {
        "models": [{"name": "models/m", "supportedGenerationMethods": ["generateContent"]}],
        "data": [{"id": "m"}],
    }
    return json.dumps(gemini_body(reply, "m") | openai_body(reply, "m") | lists | more).encode()


def too_large(status=200):
    """Return ways to send a good answer with too much after it."""
    padded = [answer(), *[MEGABYTE] * 32]
    length = {"Content-Length": str(sum(map(len, padded)))}
    packed = gzip.compress(b"".join(padded), 1)
    return {
        "announced": Raw(padded, status, length),
        "announced and withheld": Raw([answer()], status, length),
        "chunked": Raw(padded, status),
        "compressed": Raw([packed], status, GZIP),
        "compressed twice": Raw([gzip.compress(packed)], status, {"Content-Encoding": "gzip,gzip"}),
        "many values": Raw([answer(more=[0] * 150_000)], status),
        "endless": Raw(repeat(MEGABYTE), status),
    }


async def assert_still_works(panel, model, calls):
    assert (await panel.ask("do it"))["state"] == "nothing_pending"
    assert not calls
    model.script(LIGHT_ON)
    await panel.ask(VAGUE)
    await panel.ask("do it")
    assert sent(calls) == [("light.turn_on", ["light.kitchen"])]
    calls.clear()


@pytest.mark.parametrize(("status", "reason"), [(200, "model_unusable"), (503, "model_overloaded")])
async def test_too_large_a_reply_is_refused_unread(panel, model, calls, status, reason):
    for name, body in too_large(status).items():
        model.script(body)
        tracemalloc.start()
        try:
            response = await panel.ask(VAGUE)
            _, peak = tracemalloc.get_traced_memory()
        finally:
            tracemalloc.stop()
        assert response["reason"] == reason, name
        assert peak < 16 * len(MEGABYTE), name
        await assert_still_works(panel, model, calls)


async def test_an_endless_reply_is_hung_up_on(panel, model):
    model.script(Raw(repeat(MEGABYTE)))
    await panel.ask(VAGUE)
    await until(lambda: model.generations[0].abandoned)


async def test_a_reply_that_is_hard_to_parse_is_refused(panel, model, calls):
    def escaped(text):
        return answer(text).replace(b"[[", rb"\u005b\u005b")

    deep, huge = b"[" * 900 + b"]" * 900, "9" * 50_000
    for body, reason in [
        (Raw([deep]), "model_unusable"),
        (Raw([deep], 400), "model_rejected"),
        (Raw([b"[" * 200_000]), "model_unusable"),
        (Raw([b"[" * 200_000], 400), "model_rejected"),
        (Raw([escaped("[" * 20_000)]), "model_unusable"),
        (Raw([huge.encode()]), "model_unusable"),
        (f'{{"action":"set_light","args":{{"brightness":{huge}}}}}', "model_unusable"),
        ('{"action":"set_light","args":{"brightness":1e999}}', "model_unusable"),
        (Raw([b'{"candidates":{"a":1},"choices":{"a":1}}']), "model_unusable"),
        (Raw([answer()], headers=GZIP), "model_unusable"),
    ]:
        model.script(body)
        assert (await panel.ask(VAGUE))["reason"] == reason, str(body)[:60]
        await assert_still_works(panel, model, calls)


async def test_a_long_or_compressed_reply_within_the_cap_is_used(panel, model, calls):
    long = answer(reasoning="Hm, let me see. " * 1000, signature="a" * 100_000)
    for body in [
        Raw([long]),
        Raw([gzip.compress(long)], headers=GZIP),
        Raw([zlib.compress(long)], headers={"Content-Encoding": "deflate"}),
    ]:
        model.script(body)
        await panel.ask(VAGUE)
        await panel.ask("do it")
    assert sent(calls) == [("light.turn_on", ["light.kitchen"])] * 3


async def test_set_up_refuses_too_large_a_list_of_models(hass, model, provider):
    for model.outage in too_large().values():
        with pytest.raises(FlowError, match="unusable"):
            await add_agent(hass, model, provider)
    assert not model.generations
    model.outage = None
    await add_agent(hass, model, provider)


@pytest.mark.parametrize("more", [{}, {"models": []}])
async def test_set_up_refuses_a_list_whose_pages_never_end(hass, model, more):
    model.outage = Raw([answer(nextPageToken="again", **more)])
    with pytest.raises(FlowError, match="unusable"):
        await add_agent(hass, model)


async def test_set_up_takes_the_long_list_of_a_model_router(hass, model):
    model.models += [f"vendor-{number}/{'m' * 200}" for number in range(1500)]
    await add_agent(hass, model, "openai")
