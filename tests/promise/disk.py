"""A disk under Home Assistant's real Store, whose writes land when a test says so."""

import asyncio
import json
import os
from pathlib import Path

from homeassistant.helpers.json import json_bytes
from homeassistant.util.file import WriteError


class Disk:
    """Holds the ledger's file. `mode` is "sound", "slow" or "full"."""

    def __init__(self, path, on_write):
        self.path = Path(path)
        self.mode = "sound"
        self.is_powered = True
        self.waiting = []
        self._on_write = on_write
        self._content = None

    def install(self, monkeypatch, store_class):
        """Take the place of the file system for every Store. Only the ledger is kept."""

        async def write(store, data):
            if store.path == str(self.path) and self.is_powered:
                await self._async_write(json_bytes(data))

        monkeypatch.setattr(store_class, "_async_write_data", write)

    @property
    def records(self):
        """What a restart would find, by proposal id."""
        permits = json.loads(self._content)["data"]["permits"] if self._content else []
        return {record["proposal_id"]: record for record in permits}

    def finish(self, *, succeed=True):
        """End the newest write, so that any older one lands on top of it later."""
        if self.waiting:
            self._finish(self.waiting[-1], succeed)

    def heal(self):
        self.mode = "sound"
        while self.waiting:
            self.finish()

    def erase(self):
        self._content = None
        self.path.unlink(missing_ok=True)

    async def _async_write(self, content):
        loop = asyncio.get_running_loop()
        write = (content, loop.create_future())
        self.waiting.append(write)
        if self.mode != "slow":
            loop.call_soon(self._finish, write, self.mode == "sound")
        await write[1]

    def _finish(self, write, succeed):
        if write not in self.waiting:
            return
        self.waiting.remove(write)
        content, done = write
        # Like a thread, a write goes on though its task was cancelled.
        if succeed:
            self._content = content
            descriptor = os.open(self.path, os.O_WRONLY | os.O_CREAT)
            os.ftruncate(descriptor, os.write(descriptor, content))
            os.close(descriptor)
            self._on_write()
        if not done.done():
            done.set_result(None) if succeed else done.set_exception(WriteError("disk full"))
