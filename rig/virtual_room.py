"""Play scenes to a real pipeline, listener and agent, on a clock that never waits."""

import asyncio
from collections.abc import Callable, Coroutine, Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import AsyncExitStack, contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path
from types import SimpleNamespace
from typing import Any
from unittest.mock import patch

from homeassistant.components import stt
from homeassistant.components.assist_pipeline import (
    AudioSettings,
    PipelineEvent,
    PipelineStage,
    async_pipeline_from_audio_stream,
)
from homeassistant.const import EVENT_CALL_SERVICE, STATE_UNAVAILABLE
from homeassistant.core import Context, Event, HomeAssistant, callback
from homeassistant.helpers.event import async_track_state_change_event

from custom_components.second_thought.execution import clock
from custom_components.second_thought.listening.silero import Silero

from .agent import DOMAIN, Chat, Moves, add_agent, entity_id, record_moves, set_switch
from .calls import Call, record_calls
from .home import furnish
from .homes import small_home
from .instance import boot
from .model import ModelServer
from .pipelines import add_pipeline
from .scene import Scene, saying
from .scene_reader import AUDIO, Job, SceneReader, Transcribe
from .stepped_loop import SteppedLoop
from .synthesiser import speaking_time
from .virtual_satellite import VirtualSatellite

_SETTLING_SECONDS = 30

# What happens during a run: so many seconds into it, or when a proposal first enters a state.
type Cues = Mapping[float | str, Callable[[], Coroutine[Any, Any, Any] | None]]


@dataclass
class Run:
    """What came of one scene. Times are seconds from the opening of the microphone."""

    calls: list[Call] = field(default_factory=list)
    # The proposal events of this run.
    moves: Moves = field(default_factory=Moves)
    # The state and reason, after this run, of each proposal since `ask`.
    proposals: list[tuple[str, str | None]] = field(default_factory=list)
    jobs: list[Job] = field(default_factory=list)
    transcript: str = ""
    reply: str = ""
    error: str | None = None
    asks_again: bool = False
    speech_end: float = 0
    # When the reply was ready.
    seconds: float = 0

    @property
    def reason(self) -> str | None:
        """Why a proposal ended in this run, if one did."""
        return next((move.reason for move in reversed(self.moves) if move.reason), None)

    @property
    def latency(self) -> float:
        """Seconds from the end of speech to the reply."""
        return self.seconds - self.speech_end

    @property
    def call_delays(self) -> list[float]:
        """Seconds from the end of speech to each call."""
        return [call.at - self.speech_end for call in self.calls]


class VirtualRoom:
    """Two satellites in the small home's kitchen.

    The methods that are not coroutines block, and take no real time to speak of.
    """

    def __init__(self, hass: HomeAssistant, language: str, model: ModelServer | None) -> None:
        self.hass = hass
        self.model = model
        self._language = language
        self._conversation = 0
        self._pipeline_task: asyncio.Task[None] | None = None

    async def async_set_up(self, options: Mapping[str, Any]) -> None:
        hass, language = self.hass, self._language
        # The weights are read once. With the clock frozen, that would be on the event loop.
        await hass.async_add_executor_job(Silero)
        await furnish(hass, home := small_home(language))
        kitchen = home["areas"][0]["name"]
        self.satellite = await VirtualSatellite.add(hass, "room", kitchen)
        self.other_satellite = await VirtualSatellite.add(hass, "other", kitchen)
        await self.add_engine()
        self.entry = await add_agent(hass, self.model, stt_engine=self.engine.entity_id, **options)
        self._agent, listener = (entity_id(hass, self.entry, key) for key in ("agent", "listener"))
        routes = {
            "ours": {"agent": self._agent, "stt": listener},
            "no listener": {"agent": self._agent, "stt": self.engine.entity_id},
            "another agent": {"stt": listener},
        }
        self._pipelines = {
            name: await add_pipeline(hass, name, language=language, **route)
            for name, route in routes.items()
        }
        self._as_furnished = [hass.states.get(each["entity_id"]) for each in home["entities"]]
        self._calls = record_calls(hass, ignore=(DOMAIN, "conversation"))
        self._moves = record_moves(hass, self.entry)

    async def add_engine(self) -> None:
        self.engine = SceneReader()
        await self.hass.data[stt.DATA_COMPONENT].async_add_entities([self.engine])

    def set_engine_delay(self, seconds: float) -> None:
        """Change the engine's speed, and talk until the listener has learnt it."""
        self.engine.delay = seconds
        for _ in range(3):
            self.ask(saying("no"))

    def new_conversation(self) -> None:
        """End what is pending, and forget the proposals so far."""
        self.wait_for(self.cancel())
        self._conversation += 1
        self._moves.clear()

    def show_as_furnished(self) -> None:
        """Show each device in its first state, so that a request changes something again."""
        for state in self._as_furnished:
            self.hass.states.async_set(state.entity_id, state.state, state.attributes)

    def ask(self, request: Scene, **how: Any) -> Run:
        """Begin a new conversation."""
        self.new_conversation()
        return self.answer(request, **how)

    def answer(self, scene: Scene, transcribe: Transcribe | None = None, **how: Any) -> Run:
        """Go on with the conversation. `how` is for `async_answer`."""
        return self.wait_for(self.async_answer(scene, transcribe, **how))

    def type(self, text: str) -> str:
        """Type into the conversation that `in_app` speaks in, and return the reply."""
        chat = Chat(self.hass, self._agent, conversation_id=self._conversation_id(None))
        return self.wait_for(chat.say(text))

    def wait(self, seconds: float) -> None:
        self.wait_for(asyncio.sleep(seconds))

    def wait_for[T](self, work: Coroutine[Any, Any, T]) -> T:
        task = self.hass.loop.create_task(work)
        while not task.done():
            self.hass.loop.step()
        return task.result()

    async def set_switch(self, key: str, is_on: bool) -> None:
        await set_switch(self.hass, self.entry, key, is_on)

    async def cancel(self) -> None:
        await self.hass.services.async_call(DOMAIN, "cancel", blocking=True)

    def abort_run(self) -> None:
        """Cancel the pipeline, as a stop word or a closed dialog does."""
        self._pipeline_task.cancel()

    def drop_out(self) -> None:
        """Lose the satellite's connection."""
        self.satellite.show(STATE_UNAVAILABLE)

    async def async_answer(
        self,
        scene: Scene,
        transcribe: Transcribe | None = None,
        *,
        satellite: VirtualSatellite | None = None,
        in_app: bool = False,
        pipeline: str = "ours",
        play: float = 1,
        cues: Cues | None = None,
    ) -> Run:
        """Run a pipeline, and play the share `play` of its reply.

        `in_app` is a browser or a phone, where a scene that closes is push-to-talk.
        """
        hass, satellite = self.hass, None if in_app else satellite or self.satellite
        run = Run(speech_end=scene.speech_end, jobs=self.engine.begin(transcribe or scene.words_in))
        began = hass.loop.time()

        def show(state: str) -> None:
            if satellite and satellite.state != STATE_UNAVAILABLE:
                satellite.show(state)

        def follow(event: PipelineEvent) -> None:
            if event.type == "stt-start":
                show("listening")
            elif event.type == "stt-end":
                run.transcript = event.data["stt_output"]["text"]
                show("processing")
            elif event.type == "intent-end":
                output = event.data["intent_output"]
                run.reply = output["response"]["speech"].get("plain", {}).get("speech", "")
                run.asks_again = output["continue_conversation"]
            elif event.type == "error":
                run.error = event.data["code"]

        with self._recording(run), self._giving(cues or {}) as cued:
            self._pipeline_task = hass.loop.create_task(
                async_pipeline_from_audio_stream(
                    hass,
                    context=Context(),
                    event_callback=follow,
                    stt_metadata=stt.SpeechMetadata(language=self._language, **AUDIO),
                    stt_stream=scene.stream(),
                    pipeline_id=self._pipelines[pipeline].id,
                    conversation_id=self._conversation_id(satellite),
                    audio_settings=AudioSettings(is_vad_enabled=pipeline == "no listener"),
                    device_id=satellite and satellite.device_id,
                    satellite_id=satellite and satellite.entity_id,
                    end_stage=PipelineStage.INTENT,
                )
            )
            [ended], _ = await asyncio.wait([self._pipeline_task])
            if not ended.cancelled():
                ended.result()
            run.seconds = hass.loop.time() - began
            await asyncio.gather(*cued)
            if run.reply:
                show("responding")
            await asyncio.sleep(speaking_time(run.reply) * play)
            show("idle")
        run.proposals = self._moves.latest
        return run

    def _conversation_id(self, satellite: VirtualSatellite | None) -> str:
        return f"{satellite.name if satellite else 'app'}-{self._conversation}"

    @contextmanager
    def _recording(self, run: Run) -> Iterator[None]:
        """Copy new calls and proposal events into a run, with their times on this clock."""
        began, calls_before, moves_before = (
            self.hass.loop.time(),
            len(self._calls),
            len(self._moves),
        )

        @callback
        def copy(_event: Event) -> None:
            at = self.hass.loop.time() - began
            for copies, new in (
                (run.calls, self._calls[calls_before:]),
                (run.moves, self._moves[moves_before:]),
            ):
                copies += [replace(each, at=at) for each in new[len(copies) :]]

        stop = self.hass.bus.async_listen(EVENT_CALL_SERVICE, copy)
        with self._following_proposals(copy):
            yield
        stop()

    @contextmanager
    def _giving(self, cues: Cues) -> Iterator[list[asyncio.Task[Any]]]:
        """Give each cue once, and yield the tasks that they start. One never given is an error."""
        waiting, tasks = dict(cues), []

        def give(when: float | str) -> None:
            if (cue := waiting.pop(when, None)) and (work := cue()):
                tasks.append(self.hass.loop.create_task(work))

        @callback
        def moved(_event: Event) -> None:
            if self._moves:
                self.hass.loop.call_soon(give, self._moves[-1].state)

        for when in cues:
            if not isinstance(when, str):
                self.hass.loop.call_later(when, give, when)
        with self._following_proposals(moved):
            yield tasks
        assert not waiting, f"The run ended before {list(waiting)}"

    @contextmanager
    def _following_proposals(self, listener: Callable[[Event], None]) -> Iterator[None]:
        source = entity_id(self.hass, self.entry, "proposal")
        stop = async_track_state_change_event(self.hass, source, listener)
        try:
            yield
        finally:
            stop()


class _RoomLoop(SteppedLoop):
    """Lets no time pass during file access, or while a loopback socket has something to read."""

    def run_in_executor(self, executor: Any, func: Any, *args: Any) -> asyncio.Future[Any]:
        if executor is None and self._now is not None:
            return super().run_in_executor(None, _on_a_thread, func, *args)
        return super().run_in_executor(executor, func, *args)

    def step(self) -> None:
        if self._ready or self._selector.select(0):
            self.tick()
        else:
            super().step()


def _on_a_thread(func: Any, *args: Any) -> Any:
    """Wait for a job, which Home Assistant then does not report as blocking the loop."""
    with ThreadPoolExecutor(1) as thread:
        return thread.submit(func, *args).result()


@contextmanager
def virtual_room(
    folder: Path, language: str = "en", *, has_model: bool = False, **options: Any
) -> Iterator[VirtualRoom]:
    """Boot Home Assistant once, for any number of scenes. `options` are the entry's."""
    loop, stack = _RoomLoop(), AsyncExitStack()
    with asyncio.Runner(loop_factory=lambda: loop) as runner:
        try:
            model = runner.run(stack.enter_async_context(ModelServer())) if has_model else None
            hass = runner.run(stack.enter_async_context(boot(folder, language=language)))
            room = VirtualRoom(hass, language, model)
            runner.run(room.async_set_up(options))
            loop.freeze()
            with patch.object(clock, "time", SimpleNamespace(monotonic=loop.time)):
                yield room
                # What still waits for this clock would wait for hours on the real one.
                room.wait(_SETTLING_SECONDS)
        finally:
            loop.thaw()
            runner.run(stack.aclose())
