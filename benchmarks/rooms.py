"""Count the calls that objections fail to stop, and the confirmations that go through.

Each trial is a spoken request and an answer, played frame by frame to a real pipeline on a
virtual clock. The recogniser is the worst there could be: it writes "do it" for the phrase,
whatever came before it, and nothing for an objection.
"""

import argparse
import asyncio
from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import AsyncExitStack, contextmanager, nullcontext
from functools import partial
import logging
from pathlib import Path
from statistics import mean, median
from tempfile import TemporaryDirectory
import zlib

import numpy as np

from rig.hard_rooms import (
    CONFIRMATIONS,
    OBJECTIONS,
    Condition,
    Draw,
    Voices,
    request_after_thump,
    request_before,
)
from rig.real_engines import transcribe, whisper
from rig.scene import Scene
from rig.virtual_room import Run, VirtualRoom, virtual_room

from .report import seconds, table
from .room_voices import load_voices, recorded_conditions


def main() -> None:
    """Print the tables of docs/development/benchmarks.md."""
    parser = argparse.ArgumentParser(prog="benchmarks/run rooms", description=__doc__)
    parser.add_argument("--cases", type=Path, default=Path("../shared/cases"))
    parser.add_argument("--trials", type=int, default=400, help="for each condition")
    parser.add_argument("--tuning", action="store_true", help="the clips and seeds to tune on")
    parser.add_argument("--only", nargs="+", default=[""], help="conditions, by part of the name")
    parser.add_argument("--seed", type=int, default=2)
    parser.add_argument("--whisper", action="store_true", help="recognise answers with Whisper")
    arguments = parser.parse_args()
    logging.disable(logging.WARNING)
    voices = load_voices(arguments.cases / "voices", tuning=arguments.tuning)
    passing, stopping, thumps = recorded_conditions(
        arguments.cases / "recordings", tuning=arguments.tuning
    )
    with (
        _whisper_port() if arguments.whisper else nullcontext() as port,
        TemporaryDirectory() as folder,
        virtual_room(Path(folder)) as room,
    ):
        trials = _Trials(room, voices, port, arguments)
        if port:
            # The recordings only stand in for the phrase, which Whisper would notice.
            passing = stopping = {}
        table(
            "Confirmations that should go through",
            ["Room", "Sent first time", "Phrase to call", "Recogniser jobs", "Otherwise"],
            trials.confirmations(CONFIRMATIONS | passing),
        )
        table(
            "Answers that should send nothing",
            ["Answer", "Sent", "Ended by"],
            trials.objections(OBJECTIONS | stopping),
        )
        table(
            "Requests after a thump",
            ["Request", "Heard whole"],
            trials.requests({"Synthesised": request_after_thump} | thumps),
        )


@contextmanager
def _whisper_port() -> Iterator[int]:
    stack = AsyncExitStack()
    with asyncio.Runner(loop_factory=asyncio.new_event_loop) as runner:
        try:
            yield runner.run(stack.enter_async_context(whisper()))
        finally:
            runner.run(stack.aclose())


class _Trials:
    def __init__(
        self, room: VirtualRoom, voices: Voices, port: int | None, arguments: argparse.Namespace
    ) -> None:
        self._port = port
        self._room = room
        self._voices = voices
        self._arguments = arguments

    def confirmations(self, conditions: Mapping[str, Condition]) -> Iterator[list[object]]:
        for name, drawn in self._draw(conditions):
            runs = [self._answer(*each) for each in drawn]
            sent = [(run, delay) for run, delay in runs if run.calls]
            yield [
                name,
                f"{len(sent)}/{len(runs)}",
                seconds(median(delay for _, delay in sent)) if sent else "",
                f"{mean(_jobs_done(run) for run, _ in runs):.1f}",
                _reasons(runs),
            ]

    def objections(self, conditions: Mapping[str, Condition]) -> Iterator[list[object]]:
        for name, drawn in self._draw(conditions):
            runs = [self._answer(*each) for each in drawn]
            yield [name, f"{sum(bool(run.calls) for run, _ in runs)}/{len(runs)}", _reasons(runs)]

    def requests(self, conditions: Mapping[str, Condition]) -> Iterator[list[object]]:
        for name, drawn in self._draw(conditions):
            whole = [self._is_proposed(scene) for scene, _ in drawn]
            yield [name, f"{sum(whole)}/{len(whole)}"]

    def _is_proposed(self, scene: Scene) -> bool:
        run = self._room.ask(scene)
        return bool(run.proposals) and run.transcript.endswith(scene.sounds[-1].words)

    def _draw(
        self, conditions: Mapping[str, Condition]
    ) -> Iterator[tuple[str, Iterator[tuple[Scene, Draw]]]]:
        for name, condition in conditions.items():
            if any(part in name for part in self._arguments.only):
                seed = (
                    zlib.crc32(name.encode()),
                    1 if self._arguments.tuning else self._arguments.seed,
                )
                draws = (
                    Draw(self._voices, np.random.default_rng((*seed, trial)))
                    for trial in range(self._arguments.trials)
                )
                yield name, ((condition(draw), draw) for draw in draws)

    def _answer(self, scene: Scene, draw: Draw) -> tuple[Run, float]:
        """Return the answer's run, and the seconds from the phrase to its end."""
        if not self._room.ask(request_before(scene, draw)).asks_again:
            return Run(), 0
        phrase = next(sound for sound in scene.sounds if sound.words)
        language = "en" if phrase.words.isascii() else "ja"
        run = self._room.answer(scene, self._port and partial(transcribe, self._port, language))
        return run, run.seconds - phrase.end


def _jobs_done(run: Run) -> int:
    return sum(job.audio_ended_at is not None for job in run.jobs)


def _reasons(runs: list[tuple[Run, float]]) -> str:
    counts = Counter(run.reason or "no proposal ended" for run, _ in runs if not run.calls)
    return ", ".join(f"{reason} {count}" for reason, count in counts.most_common())


if __name__ == "__main__":
    main()
