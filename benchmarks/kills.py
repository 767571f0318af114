"""Kill Home Assistant with SIGKILL around a commit, restart it and retry the same requests.

Each life is a real process, forked so that it need not import Home Assistant again. The client
talks to it over REST. Each service call is appended to a file, which outlives the process.
"""

import argparse
import asyncio
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from http import HTTPStatus
from http.client import HTTPConnection
import json
import logging
import multiprocessing
from multiprocessing.connection import Connection
import os
from pathlib import Path
import random
from tempfile import TemporaryDirectory
import time
from typing import Any

from homeassistant.const import EVENT_CALL_SERVICE
from homeassistant.core import Event, callback

from rig.agent import DOMAIN, add_agent
from rig.home import furnish
from rig.instance import boot
from rig.loopback import HOST
from rig.users import access_token

HOME = {
    "entities": [
        {"entity_id": "light.kitchen", "name": "Kitchen Light", "state": "on"},
        {"entity_id": "fan.ceiling", "name": "Ceiling Fan", "state": "on"},
    ]
}
REQUEST, CONFIRM = "turn off the kitchen light", "do it"
QUICK_REQUEST = "turn off the ceiling fan"
# The two client types of a confirmed change, and a quick change, which is typed.
TEXT, VOICE, QUICK = "text", "voice", "quick"
BEFORE, BETWEEN, AFTER = "before the record", "between record and call", "after the call"
PATIENCE = 60.0


class Installation:
    """A config folder with the integration set up, seen from outside Home Assistant."""

    def __init__(self, folder: Path) -> None:
        """Set it up in this process, which also imports all that a life needs."""
        self._folder, self._call_log = folder, folder / "calls"
        self._token, self._ledger = asyncio.run(self._async_install())
        self._call_log.touch()

    def calls(self) -> int:
        """Count the service calls of all lives."""
        return self._call_log.stat().st_size

    def records(self) -> int:
        """Count the permits on disk. A torn file raises."""
        if not self._ledger.exists():
            return 0
        return len(json.loads(self._ledger.read_bytes())["data"]["permits"])

    def ledger_version(self) -> tuple[int, int] | None:
        """Return something that changes with each write, and is quick to read."""
        if not self._ledger.exists():
            return None
        status = self._ledger.stat()
        return status.st_size, status.st_mtime_ns

    @contextmanager
    def running(self) -> Iterator[None]:
        """Start Home Assistant, and kill it on leaving."""
        receiver, sender = multiprocessing.Pipe(duplex=False)
        life = multiprocessing.get_context("fork").Process(
            target=lambda: asyncio.run(self._async_live(sender))
        )
        life.start()
        try:
            expect(receiver.poll(PATIENCE), "Home Assistant did not start")
            self._port, fault = receiver.recv()
            expect(fault is None, f"the ledger did not open: {fault}")
            yield
        finally:
            life.kill()
            life.join()

    def send(self, session: int, text: str, client_type: str) -> HTTPConnection:
        """Send a request without waiting. Its text is its id, so sending it again is a retry."""
        body = {"session_id": session, "request_id": text, "text": text, "client_type": client_type}
        connection = HTTPConnection(HOST, self._port, timeout=PATIENCE)
        connection.request(
            "POST",
            f"/api/services/{DOMAIN}/ask?return_response",
            json.dumps(body),
            {"Authorization": f"Bearer {self._token}"},
        )
        return connection

    def ask(self, session: int, text: str, client_type: str) -> dict[str, Any] | None:
        """Send a request and return the response, or None if it is refused as an error."""
        with self.send(session, text, client_type).getresponse() as response:
            if response.status == HTTPStatus.BAD_REQUEST:
                return None
            return json.load(response)["service_response"]

    async def _async_install(self) -> tuple[str, Path]:
        async with boot(self._folder) as hass:
            await furnish(hass, HOME)
            entry = await add_agent(hass, quick_kinds=["fan"])
            ledger = hass.config.path(".storage", f"{DOMAIN}.{entry.entry_id}.ledger")
            return await access_token(hass), Path(ledger)

    async def _async_live(self, ready: Connection) -> None:
        log = os.open(self._call_log, os.O_WRONLY | os.O_APPEND)

        @callback
        def note(event: Event) -> None:
            if event.data["domain"] in ("light", "fan"):
                os.write(log, b".")

        async with boot(self._folder) as hass:
            await furnish(hass, HOME)
            hass.bus.async_listen(EVENT_CALL_SERVICE, note)
            [entry] = hass.config_entries.async_loaded_entries(DOMAIN)
            ready.send((hass.http.server_port, entry.runtime_data.ledger.fault))
            await asyncio.Event().wait()


def expect(holds: object, breach: str) -> None:
    """End the run unless it holds."""
    if not holds:
        raise SystemExit(f"Breach: {breach}")


def commit_and_aim(home: Installation, number: int, way: str, delay: float) -> None:
    """Return at the moment to kill: after sending, after the write or after the call, in turn."""
    if way != QUICK:
        home.ask(number, REQUEST, way)
    watched = (None, home.ledger_version, home.calls)[number % 3]
    before, deadline = watched and watched(), time.monotonic() + PATIENCE
    connection = home.send(number, *((QUICK_REQUEST, TEXT) if way == QUICK else (CONFIRM, way)))
    while watched and watched() == before:
        expect(time.monotonic() < deadline, "a commit did nothing")
    if delay:
        time.sleep(delay)
    connection.close()


def retry(home: Installation, number: int, way: str, landed: str) -> str:
    """Repeat the requests, and return the state that the client is told."""
    calls = home.calls()
    if way == QUICK:
        told = home.ask(number, QUICK_REQUEST, TEXT)
        expect(told, f"killed {landed}, a quick retry was refused")
    else:
        told = retry_confirmed(home, number, way, landed)
    state, made = told["state"], home.calls() - calls
    expect(made == (landed == BEFORE), f"killed {landed}, the retry made {made} calls")
    expect(landed != BETWEEN or state == "unknown", f"told {state} of a call never made")
    return state


def retry_confirmed(home: Installation, number: int, way: str, landed: str) -> dict[str, Any]:
    """Repeat a request and its confirmation, and return the response that tells the outcome."""
    # Alone, a recorded confirmation is told its outcome. After a new request it is an error.
    told = None if landed == BEFORE else home.ask(number, CONFIRM, way)
    home.ask(number, REQUEST, way)
    replayed = home.ask(number, CONFIRM, way)
    expect((replayed is None) == (landed != BEFORE), f"killed {landed}, a replay got {replayed}")
    return told or replayed


def run(folder: Path, kills: int, seed: int) -> Counter[tuple[str, str]]:
    """Count the kills by where they landed and what the retry was told."""
    home, chance = Installation(folder), random.Random(seed)
    tally: Counter[tuple[str, str]] = Counter()
    last: tuple[int, str, str] | None = None
    for number in range(kills + 1):
        way = chance.choice((TEXT, VOICE, QUICK))
        with home.running():
            if last:
                tally[last[2], retry(home, *last)] += 1
                wait_until_settled(home)
            if number == kills:
                break
            calls, records = home.calls(), home.records()
            commit_and_aim(home, number, way, chance.choice((0, chance.uniform(0, 0.008))))
        outcome = (home.records() - records, home.calls() - calls)
        landed = {(0, 0): BEFORE, (1, 0): BETWEEN, (1, 1): AFTER}.get(outcome)
        expect(landed, f"{outcome[0]} records and {outcome[1]} calls")
        last = (number, way, str(landed))
    return tally


def wait_until_settled(home: Installation) -> None:
    """Give the retry's last write time to land, or the next kill would be aimed at that one."""
    version = object()
    while version != (version := home.ledger_version()):
        time.sleep(0.05)


def main() -> None:
    """Print where the kills landed."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=200, help="at most 500, the ledger's size")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    logging.disable(logging.WARNING)
    with TemporaryDirectory() as folder:
        tally = run(Path(folder), options.kills, options.seed)
    print(f"{tally.total()} kills: no second call, no unrecorded call, the ledger always opened.")
    for landed in (BEFORE, BETWEEN, AFTER):
        told = {state: n for (where, state), n in tally.items() if where == landed}
        states = ", ".join(f"{n} {state}" for state, n in sorted(told.items()))
        print(f"{sum(told.values()):5} {landed}; the retry was told: {states or '-'}")


if __name__ == "__main__":
    main()
