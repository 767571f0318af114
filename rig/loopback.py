"""Servers on the loopback interface, and waiting for what they do."""

from abc import ABC, abstractmethod
import asyncio
from collections.abc import Callable
from contextlib import suppress
import socket
from typing import Self

HOST = "127.0.0.1"


def free_port() -> int:
    """Return a port that nothing listens on."""
    with socket.create_server((HOST, 0)) as probe:
        return probe.getsockname()[1]


async def until(condition: Callable[[], object], within: float | None = 10) -> None:
    """Wait for a condition to hold, or raise TimeoutError."""
    async with asyncio.timeout(within):
        while not condition():  # noqa: ASYNC110
            await asyncio.sleep(0.005)


class TcpServer(ABC):
    """Listens on a free port while it is entered, and on the same one if entered again."""

    def __init__(self) -> None:
        self.port = 0
        self._connections: set[asyncio.Task[None]] = set()

    @abstractmethod
    async def serve(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        """Talk to one client. Returning closes the connection."""

    def disconnect(self) -> None:
        """Drop every open connection, and go on listening."""
        for connection in self._connections:
            connection.cancel()

    async def __aenter__(self) -> Self:
        self._server = await asyncio.start_server(self._accept, HOST, self.port)
        self.port = self._server.sockets[0].getsockname()[1]
        return self

    async def __aexit__(self, *_: object) -> None:
        self._server.close()
        self.disconnect()
        await asyncio.gather(*self._connections, return_exceptions=True)

    def _accept(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        async def serve_until_dropped() -> None:
            with suppress(ConnectionError, asyncio.IncompleteReadError):
                await self.serve(reader, writer)

        connection = asyncio.create_task(serve_until_dropped())
        self._connections.add(connection)
        connection.add_done_callback(self._connections.discard)
        connection.add_done_callback(lambda _: writer.close())
