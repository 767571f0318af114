"""Read only so much of a model service's response, before anything parses it."""

import asyncio
from contextlib import aclosing
from dataclasses import dataclass
import zlib

import httpx

from .http_errors import error_for
from .model import Failure, ModelError

# The request extension that names another `Limit` than the usual one.
LIMIT = "response_limit"

_GZIP_OR_ZLIB = zlib.MAX_WBITS | 32


@dataclass(frozen=True, slots=True)
class Limit:
    """A body's greatest size in bytes, and in JSON values, which set the time to parse it."""

    size: int
    values: int


# We ask for at most 4,096 tokens, which leaves room for a model's reasoning and its signature.
_USUAL_LIMIT = Limit(size=256 * 1024, values=2000)


class LimitedTransport(httpx.AsyncHTTPTransport):
    """Raises `ModelError` for too large a response, and hangs up on it."""

    async def handle_async_request(self, request: httpx.Request) -> httpx.Response:
        """Return the response with its body read and unpacked."""
        request.headers["Accept-Encoding"] = "gzip"
        async with aclosing(await super().handle_async_request(request)) as response:
            body = await _async_read(response, request.extensions.get(LIMIT, _USUAL_LIMIT))
        if body is None and response.is_success:
            raise ModelError(Failure.UNUSABLE)
        if body is None:
            raise error_for(response.status_code, None)
        # Left in, these would have httpx unpack the body again, or read it in any charset.
        for header in ("Content-Encoding", "Content-Length", "Content-Type"):
            response.headers.pop(header, None)
        return httpx.Response(
            response.status_code,
            headers=response.headers,
            text=body.decode("utf-8-sig", errors="replace"),
            extensions=response.extensions,
        )


async def _async_read(response: httpx.Response, limit: Limit) -> bytes | None:
    """Return the body, or None if it is over the limit or cannot be unpacked."""
    if int(response.headers.get("Content-Length", 0)) > limit.size:
        return None
    received = bytearray()
    async for chunk in response.aiter_raw():
        received += chunk
        if len(received) > limit.size:
            return None
        # Thousands of tiny chunks can arrive together, and are handed over without a pause.
        await asyncio.sleep(0)
    body = bytes(received)
    if response.headers.get("Content-Encoding", "identity") != "identity":
        # httpx would unpack a small body to any size.
        try:
            body = zlib.decompressobj(_GZIP_OR_ZLIB).decompress(body, limit.size + 1)
        except zlib.error:
            return None
    # Every JSON value but the first comes after one of these marks.
    if len(body) > limit.size or sum(map(body.count, b"[{,")) > limit.values:
        return None
    return body
