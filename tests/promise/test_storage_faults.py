"""Whatever happens to the ledger's file, no call goes unrecorded and no restart is needed."""

import asyncio
from contextlib import contextmanager
import json
from pathlib import Path
import resource
import subprocess
import sys
import threading

from homeassistant.config_entries import ConfigEntryState
from homeassistant.const import EVENT_HOMEASSISTANT_FINAL_WRITE, EVENT_HOMEASSISTANT_STOP
from homeassistant.core import callback
from homeassistant.helpers import issue_registry as ir, storage
import pytest

from custom_components.second_thought.execution import gateway
from rig.agent import Panel, add_agent, ledger_path, record_moves
from rig.calls import record_calls
from rig.home import furnish
from rig.homes import small_home
from rig.instance import boot
from rig.loopback import until

REQUEST = "turn off the kitchen light"


@pytest.fixture
def path(hass, entry):
    return ledger_path(hass, entry)


def on_disk(path):
    return {each["permit_id"]: each for each in json.loads(path.read_text())["data"]["permits"]}


def repairs(hass):
    return [issue.translation_key for issue in ir.async_get(hass).issues.values()]


async def main_job(panel):
    await panel.ask(REQUEST)
    response = await panel.ask("do it")
    await panel.hass.async_block_till_done()
    return response


async def assert_refused(panel, calls):
    before, response = len(calls), await main_job(panel)
    assert (response["state"], response["reason"], len(calls)) == ("refused", "storage", before)
    assert response["reply"]
    assert (await panel.ask("is the hall light on"))["state"] == "answered"


async def assert_works(panel, calls, path):
    before, response = len(calls), await main_job(panel)
    assert len(calls) == before + 1
    assert on_disk(path)[response["permit_id"]]["state"] == "done"
    return response


def hold_next_write(path, monkeypatch):
    """Return two events: that a write to the file has begun, and one to let it land."""
    begun, go_on = asyncio.Event(), asyncio.Event()
    write = storage.Store._async_write_data

    async def held(store, data):
        if store.path == str(path) and not begun.is_set():
            begun.set()
            await go_on.wait()
        await write(store, data)

    monkeypatch.setattr(storage.Store, "_async_write_data", held)
    return begun, go_on


@contextmanager
def full_disk(_path):
    """The kernel fails each write part of the way through."""
    usual = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (100, usual[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, usual)


@contextmanager
def unwritable_folder(path):
    """A file in the folder's place stops root too, where permissions would not."""
    aside = path.parent.rename(path.parent.with_name("aside"))
    path.parent.touch()
    try:
        yield
    finally:
        path.parent.unlink()
        aside.rename(path.parent)


@pytest.mark.parametrize("fault", [full_disk, unwritable_folder])
async def test_a_disk_that_takes_no_write(panel, calls, path, fault):
    first = await assert_works(panel, calls, path)
    with fault(path):
        await assert_refused(panel, calls)
    assert list(on_disk(path)) == [first["permit_id"]]
    await assert_works(panel, calls, path)


RECORD = {
    "permit_id": "permit",
    "proposal_id": "proposal",
    "request_key": None,
    "recorded_at": "2027-01-01T00:00:00+00:00",
    "state": "done",
    "calls": ["done"],
}
NEWER = [
    {"version": 2, "data": {"permits": []}},
    {"version": 1, "minor_version": 2, "data": {"permits": []}},
]
STRANGE = [
    *({}, [], [1], None, 0, "", {"data": {}}, {"version": 1}, {"version": "one", "data": {}}),
    {"version": 0, "data": {}},
    *({"version": 1, "data": data} for data in (None, {}, [], {"permits": {}}, {"permits": ""})),
    *(
        {"version": 1, "data": {"permits": [record]}}
        for record in (
            "done",
            {"state": "done", "calls": []},
            RECORD | {"state": "teleported"},
            RECORD | {"state": "sent"},
            RECORD | {"calls": {}},
            RECORD | {"request_key": 7},
            RECORD | {"proposal_id": None},
        )
    ),
]
TORN = [b"", b'{"version": 1, "da', b"\xff\xfe\x00"]


async def test_a_newer_or_damaged_ledger_is_left_untouched(hass, entry, panel, calls, path):
    cases = [(content, "ledger_unreadable") for content in TORN]
    cases += [(json.dumps(each).encode(), "ledger_unreadable") for each in STRANGE]
    cases += [(json.dumps(each).encode(), "ledger_newer") for each in NEWER]
    for number, (content, repair) in enumerate(cases):
        path.write_bytes(content)
        await hass.config_entries.async_reload(entry.entry_id)
        await assert_refused(Panel(hass, str(number)), calls)
        assert path.read_bytes() == content
        assert repairs(hass) == [repair], content
    path.unlink()
    await assert_works(panel, calls, path)


@pytest.mark.parametrize("content", [b"{}", b'{"version": 1, "da'])
async def test_a_replay_over_a_damaged_ledger_calls_nothing_however_many_restarts(
    tmp_path, content
):
    for life in range(3):
        async with boot(tmp_path) as hass:
            await furnish(hass, small_home())
            if life == 0:
                path = ledger_path(hass, await add_agent(hass))
            calls = record_calls(hass, ignore=("second_thought",))
            response = await main_job(Panel(hass))
        assert (response["reason"], len(calls)) == (("storage", 0) if life else (None, 1))
        if life == 0:
            path.write_bytes(content)
    assert path.read_bytes() == content


async def test_an_older_ledger_opens_whole(hass, entry, calls, path):
    for version, minor in ((1, 0), (0, 3)):
        stored = {"version": version, "minor_version": minor, "data": {"permits": [RECORD]}}
        path.write_text(json.dumps(stored))
        await hass.config_entries.async_reload(entry.entry_id)
        await assert_works(Panel(hass, str(version)), calls, path)
        assert on_disk(path)["permit"] == RECORD


async def test_a_write_that_outlasts_a_reload(hass, entry, panel, calls, path, monkeypatch, jump):
    _, go_on = hold_next_write(path, monkeypatch)
    await panel.ask(REQUEST)
    with monkeypatch.context() as impatient:
        impatient.setattr(gateway, "WRITE_DEADLINE", 0.01)
        assert (await panel.ask("do it"))["reason"] == "storage"
    reloading = asyncio.create_task(hass.config_entries.async_reload(entry.entry_id))
    await until(lambda: entry.state is ConfigEntryState.UNLOAD_IN_PROGRESS)
    # Home Assistant gives an entry's tasks ten seconds.
    while entry.state is ConfigEntryState.UNLOAD_IN_PROGRESS:
        jump(1)
        await asyncio.sleep(0.005)
    await reloading
    moves = record_moves(hass, entry)
    await panel.ask(REQUEST)
    confirming = asyncio.create_task(panel.ask("do it"))
    await until(lambda: moves.latest == [("permitted", None)])
    assert not (await asyncio.wait([confirming], timeout=0.05))[0]
    assert not calls
    go_on.set()
    await confirming
    await hass.async_block_till_done()
    assert [each["state"] for each in on_disk(path).values()] == ["refused", "done"]
    assert len(calls) == 1


@pytest.mark.parametrize(("during", "calls_made"), [("write", 0), ("call", 1)])
async def test_a_shutdown_in_mid_commit(tmp_path, monkeypatch, during, calls_made):
    async with boot(tmp_path) as hass:
        light = (await furnish(hass, small_home()))["light.kitchen"]
        entry, calls = await add_agent(hass), record_calls(hass, ignore=("second_thought",))
        begun, go_on = hold_next_write(ledger_path(hass, entry), monkeypatch)
        await Panel(hass).ask(REQUEST, "one")
        confirming = asyncio.create_task(Panel(hass).ask("do it", "two"))
        await begun.wait()
        if during == "call":
            light.fault = "hang"
            go_on.set()
            await until(lambda: calls)

        async def go_on_while_stopping(_event):
            go_on.set()
            light.recover()
            await confirming

        hass.bus.async_listen_once(EVENT_HOMEASSISTANT_STOP, go_on_while_stopping)
        await hass.async_stop()
    told = confirming.result()
    assert len(calls) == calls_made
    assert (told["state"], told["reason"]) == [("revoked", "shutdown"), ("done", None)][calls_made]
    async with boot(tmp_path) as hass:
        await furnish(hass, small_home())
        calls = record_calls(hass, ignore=("second_thought",))
        assert (await Panel(hass).ask("do it", "two"))["state"] == told["state"]
        assert not calls
        await assert_works(Panel(hass), calls, ledger_path(hass, entry))


@pytest.mark.parametrize("confirmations", [1, 2], ids=["under way", "and one in line"])
async def test_a_shutdown_waits_for_the_write_of_an_outcome(
    hass, entry, path, monkeypatch, confirmations
):
    begun, go_on, write = threading.Event(), threading.Event(), storage.write_utf8_file_atomic

    def slow_with_an_outcome(name, content, *args, **kwargs):
        if name == str(path) and b'"done"' in content:
            begun.set()
            go_on.wait(10)
        write(name, content, *args, **kwargs)

    @callback
    def go_on_late(_event):
        threading.Timer(0.3, go_on.set).start()

    monkeypatch.setattr(storage, "write_utf8_file_atomic", slow_with_an_outcome)
    hass.bus.async_listen_once(EVENT_HOMEASSISTANT_FINAL_WRITE, go_on_late)
    for number in range(confirmations):
        await Panel(hass, str(number)).ask(REQUEST, "one")
        await Panel(hass, str(number)).ask("do it", "two")
        await until(begun.is_set)
        monkeypatch.setattr(gateway, "WRITE_DEADLINE", 0.01)
    await hass.async_stop()
    assert [each["state"] for each in on_disk(path).values()] == ["done", "refused"][:confirmations]


async def test_removing_the_entry_removes_its_ledger(hass, entry, panel, calls, path):
    await assert_works(panel, calls, path)
    await hass.config_entries.async_remove(entry.entry_id)
    assert not path.exists()


def test_sigkill_around_the_commit():
    command = [sys.executable, "-m", "benchmarks.kills", "--kills", "6"]
    run = subprocess.run(command, cwd=Path(__file__).parents[2], capture_output=True, check=False)
    assert run.returncode == 0, run.stderr.decode()
    assert run.stdout.startswith(b"6 kills")
