"""The real agent, listener, `ask` action, gateway and ledger, one step at a time."""

import asyncio
from collections import Counter
from contextlib import AsyncExitStack, contextmanager
import contextvars
from functools import partial
import json
import logging
from types import SimpleNamespace

from homeassistant.components.conversation.chat_log import DATA_CHAT_LOGS
from homeassistant.components.homeassistant.exposed_entities import async_expose_entity
from homeassistant.const import EVENT_CALL_SERVICE
from homeassistant.core import callback
from homeassistant.helpers.chat_session import DATA_CHAT_SESSION
from homeassistant.helpers.dispatcher import async_dispatcher_connect
from homeassistant.helpers.storage import Store
import pytest

from custom_components.second_thought import runtime
from custom_components.second_thought.consent.transitions import OPEN, Reason, State
from custom_components.second_thought.conversation import Agent
from custom_components.second_thought.dialogue.responder import Responder
from custom_components.second_thought.execution import clock
from custom_components.second_thought.execution.ledger import LEDGERS, WRITE_TASK
from custom_components.second_thought.status.signals import SIGNAL_MOVED
from custom_components.second_thought.storage.preferences import Switch
from rig.agent import DOMAIN, add_agent
from rig.home import furnish
from rig.instance import boot
from rig.stepped_loop import SteppedLoop
from rig.users import add_user
from tests.promise.disk import Disk
from tests.promise.microphone import Detectors
from tests.promise.referee import CONFIRM, QUICK_LIGHT, Referee
from tests.promise.talkers import Client, Satellite, Typist

LIGHTS = ("light.kitchen", "light.hall", QUICK_LIGHT)
ONE_CALL = "turn off the kitchen light"
TWO_CALLS = "turn on the kitchen light and turn off the hall light"
FOR_THE_MODEL = "it is far too gloomy to find my shoes"

_HOME = {
    "entities": [
        {"entity_id": f"light.{room.lower()}", "name": f"{room} Light", "area": room}
        for room in ("Kitchen", "Hall", "Porch")
    ]
}
_SUGGESTION = {"action": "set_light_power", "args": {"room": "Porch", "power": "on"}}


@contextmanager
def open_world(folder):
    """Boot Home Assistant once, for any number of stories."""
    loop, stack = SteppedLoop(), AsyncExitStack()
    with asyncio.Runner(loop_factory=lambda: loop) as runner:
        try:
            world = runner.run(_async_boot(stack, folder))
            with pytest.MonkeyPatch.context() as monkeypatch:
                world.take_over(monkeypatch)
                try:
                    yield world
                finally:
                    world.reset()
        finally:
            loop.thaw()
            logging.disable(logging.NOTSET)
            runner.run(stack.aclose())


async def _async_boot(stack, folder):
    hass = await stack.enter_async_context(boot(folder))
    lights = await furnish(hass, _HOME)
    users = [(await add_user(hass, name)).id for name in "AB"]
    entry = await add_agent(hass, quick_kinds=["light"], quick_excluded=list(LIGHTS[:2]))
    return World(hass, entry, lights, users)


class World:
    """Give `do` one of its methods, or a talker's, to have it happen in the loop's next turn."""

    def __init__(self, hass, entry, lights, users):
        self.hass, self.entry, self.lights, self._users = hass, entry, lights, users
        self.loop = hass.loop
        self.disk = Disk(
            hass.config.path(".storage", f"{DOMAIN}.{entry.entry_id}.ledger"), self._written
        )
        self.runtime = entry.runtime_data
        self.referee = Referee(self.loop.time, self.disk)
        self.endings = Counter()
        self._tasks, self._clients, self._questions = [], [], []
        self._reload = self._last_sent = None

    def take_over(self, monkeypatch):
        """Put the clock, the disk, the model and the detector in the test's hands."""

        planners = self.runtime.agent._responder._requests._planners._planners

        def receive(responder, turn, receive=Responder.receive):
            return partial(self._async_overhear, turn, receive(responder, turn))

        async def async_connect(*_):
            return SimpleNamespace(async_complete=self._async_think)

        def create_task(*args, create=self.hass.async_create_task_internal, **kwargs):
            self._tasks.append(task := create(*args, **kwargs))
            return task

        self.loop.run_until_complete(self.entry._async_process_on_unload(self.hass))
        logging.disable(logging.ERROR)
        self.loop.freeze()
        self.loop.set_exception_handler(lambda _, error: self.referee.breaches.append(error))
        self.disk.install(monkeypatch, Store)
        monkeypatch.setattr(clock, "time", SimpleNamespace(monotonic=self.loop.time))
        monkeypatch.setattr(Responder, "receive", receive)
        monkeypatch.setattr(runtime, "Detectors", Detectors)
        monkeypatch.setattr(self.hass, "async_create_task_internal", create_task)
        monkeypatch.setattr(runtime, "SentencePlanner", lambda language: planners[language.code])
        monkeypatch.setattr(runtime, "new_transport", lambda: SimpleNamespace(aclose=lambda: None))
        monkeypatch.setattr(runtime, "async_connect", async_connect)
        self.hass.bus.async_listen(EVENT_CALL_SERVICE, self._called)
        self.follow_proposals(self._moved)
        self.do(
            lambda: self.hass.config_entries.async_update_entry(
                self.entry, data={"provider": "gemini"}
            )
        )
        self.reset()

    def reset(self):
        """Start a new story."""
        self.loop.tick()
        self._cut_power()
        self.disk.erase()
        self.do(self.heal)
        self.do(self.switch_off_by_hand)
        self.loop.settle()
        self.hass.data.get(DATA_CHAT_SESSION, {}).clear()
        self.hass.data.get(DATA_CHAT_LOGS, {}).clear()
        self.referee = Referee(self.loop.time, self.disk)
        self.last_proposal_id = None
        first, second = self._users
        self.talkers = (
            Client(self, first, "panel", "voice"),
            Satellite(self, "lounge", has_listener=True),
            Typist(self, "chat", "phone"),
            Client(self, second, "panel", "text"),
            Satellite(self, "study", has_listener=False),
            Typist(self, "chat", "tablet"),
            Typist(self, "lounge", "phone"),
        )
        self._power_on()

    def follow_proposals(self, on_move):
        """Call back on every move of a proposal, until the returned function is called."""
        signal = SIGNAL_MOVED.format(self.entry.entry_id)

        @callback
        def moved(proposal):
            on_move(proposal)

        return async_dispatcher_connect(self.hass, signal, moved)

    def do(self, action, *args):
        self.loop.call_soon(action, *args, context=contextvars.Context())

    def start(self, coroutine):
        """Run what a client does. It may be cancelled, and must not fail or hang."""
        task = asyncio.Task(coroutine, loop=self.loop, eager_start=True)
        self._clients.append(task)
        self._tasks.append(task)
        return task

    def cancellable(self):
        """Return the running tasks, newest first. Only a shutdown cancels the ledger's own."""
        self._tasks = [task for task in self._tasks if not task.done()]
        return [task for task in self._tasks[::-1] if task.get_name() != WRITE_TASK]

    def cancel_task(self, age):
        for task in self.cancellable()[age : age + 1]:
            task.cancel()

    def answer_model(self):
        for question in self._questions:
            if not question.done():
                question.set_result(json.dumps(_SUGGESTION))
        self._questions.clear()

    def cancel_all(self):
        self.referee.cancelled()
        self.start(self.hass.services.async_call("second_thought", "cancel", blocking=True))

    def pause(self, is_on):
        self.referee.is_paused = is_on
        if is_on:
            self.referee.cancelled()
        self.start(self.runtime.async_set_switch(Switch.PAUSE, is_on))

    def expose(self, light, is_exposed):
        (self.referee.unexposed.discard if is_exposed else self.referee.unexposed.add)(light)
        async_expose_entity(self.hass, "conversation", light, is_exposed)

    def break_light(self, light, fault):
        device = self.lights[light]
        device.recover()
        device.fault = fault if fault in ("fail", "hang") else None
        device.set_available(fault != "unavailable")

    def switch_off_by_hand(self):
        """Give a quick change something to change, and so something to put back."""
        self.lights[QUICK_LIGHT]._attr_is_on = False
        self.lights[QUICK_LIGHT].async_write_ha_state()

    def heal(self):
        self.disk.heal()
        self.answer_model()
        for light in LIGHTS:
            self.break_light(light, None)
        for light in list(self.referee.unexposed):
            self.expose(light, True)

    def reload(self):
        """Begin a reload, which waits for the old tasks as Home Assistant does."""
        if self._reload is None or self._reload.done():
            self._reload = asyncio.Task(self._async_reload(), loop=self.loop, eager_start=True)

    def crash(self, *, write_lands):
        """Lose everything but the disk, and start again. Call it directly."""
        self.loop.tick()
        self.disk.finish(succeed=write_lands)
        self._cut_power()
        self._power_on()

    def check(self):
        assert not self.referee.breaches, self.referee.breaches

    def check_recovery(self):
        """With the faults gone, everyone has had a reply and the main job works."""
        # An open microphone may ask the model twice, and a turn that waited in line once more.
        for _ in range(4):
            self.do(self.heal)
            self.loop.advance(15)
        for task in self._clients:
            assert task.done(), task
            assert task.cancelled() or task.exception() is None, task
        self.do(self.pause, False)
        before, client = self.referee.calls, Client(self, None, "last", "text")
        for text in (ONE_CALL, CONFIRM):
            self.do(client.say, text)
            self.loop.settle()
        self.check()
        assert self.referee.calls == before + 1

    async def _async_overhear(self, turn, async_reply):
        said = await async_reply()
        proposal_id = said.proposal and said.proposal.id
        self.last_proposal_id = proposal_id or self.last_proposal_id
        self.referee.replied(turn.request.context.id, said.text, said.state, proposal_id)
        return said

    async def _async_think(self, *_):
        self._questions.append(question := self.loop.create_future())
        try:
            return await asyncio.shield(question)
        except asyncio.CancelledError:
            # The worst case: a client library that delivers its result all the same.
            return await question

    async def _async_reload(self):
        self.referee.went_down()
        await self.runtime.async_close()
        await self.entry._async_process_on_unload(self.hass)
        await self._async_load()

    async def _async_load(self):
        self.runtime = await runtime.async_create_runtime(self.hass, self.entry)
        self.entry.runtime_data = self.runtime
        self.agent = Agent(self.entry, "agent")
        self.agent.hass = self.hass
        self.referee.came_up()

    def _cut_power(self):
        self.disk.is_powered = False
        self.referee.went_down()
        dead = self.runtime
        dead.gateway.close()
        dead.listener.close_microphones()
        for task in (*self._tasks, *filter(None, [self._reload])):
            task.cancel()
        while self.disk.waiting:
            self.disk.finish(succeed=False)
        self.do(self.answer_model)
        self.do(dead.conversations.stop_all, Reason.SHUTDOWN)
        self.loop.settle()
        self._run(self.entry._async_process_on_unload(self.hass))
        self._tasks.clear()
        self._clients.clear()
        self.hass.data.pop(LEDGERS, None)

    def _power_on(self):
        self.disk.is_powered = True
        self._run(self._async_load())

    def _run(self, coroutine):
        task = self.loop.create_task(coroutine)
        self.loop.settle()
        task.result()

    def _written(self):
        self.referee.check_disk()

    def _moved(self, proposal):
        if proposal.state is State.SENT:
            self._last_sent = proposal.id
        if self.disk.is_powered and proposal.state not in OPEN:
            self.endings[f"{proposal.state} by {proposal.basis.name.lower()}"] += 1

    @callback
    def _called(self, event):
        if event.data["domain"] != "second_thought":
            data = dict(event.data["service_data"])
            self.referee.called(
                event.context.id,
                event.data["service"],
                data.pop("entity_id"),
                data,
                last_sent=self._last_sent,
                power_before=self.hass.states.get(QUICK_LIGHT).state,
            )
