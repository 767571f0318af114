"""Count the calls that objections fail to stop, and the confirmations that go through.

Each trial is a spoken request and an answer, played frame by frame to a real pipeline on a
virtual clock. The recogniser is the worst there could be: it writes "do it" for the phrase,
whatever came before it, and nothing for an objection. With --quick, a request for a quick change
takes the place of the phrase, and every third trial is in Japanese.
"""

import argparse
import asyncio
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from contextlib import AsyncExitStack, contextmanager, nullcontext
from functools import partial
import logging
from pathlib import Path
from statistics import mean, median
from tempfile import TemporaryDirectory
import zlib

import numpy as np

from custom_components.second_thought.consent.quick import QUICK_KINDS, QUICK_WINDOW
from rig.hard_rooms import (
    CONFIRMATIONS,
    OBJECTIONS,
    QUICK_OBJECTIONS,
    QUICK_REQUESTS,
    Condition,
    Draw,
    Voices,
    request_after_thump,
    request_before,
)
from rig.real_engines import transcribe, whisper
from rig.scene import Scene, Sound
from rig.scene_reader import RECOGNISER_SECONDS, Transcribe
from rig.virtual_room import Run, VirtualRoom, virtual_room

from .report import seconds, table
from .room_voices import load_voices, recorded_conditions, with_requests

type Outcome = tuple[Run, float]


def main() -> None:
    """Print the tables of docs/development/rooms.md."""
    parser = argparse.ArgumentParser(prog="benchmarks/run rooms", description=__doc__)
    parser.add_argument("--cases", type=Path, default=Path("../shared/cases"))
    parser.add_argument("--trials", type=int, default=400, help="for each condition")
    parser.add_argument("--tuning", action="store_true", help="the clips and seeds to tune on")
    parser.add_argument("--only", nargs="+", default=[""], help="conditions, by part of the name")
    parser.add_argument("--seed", type=int, default=2)
    parser.add_argument("--whisper", action="store_true", help="recognise answers with Whisper")
    parser.add_argument("--quick", action="store_true", help="play requests for quick changes")
    arguments = parser.parse_args()
    logging.disable(logging.WARNING)
    voices = load_voices(arguments.cases / "voices", tuning=arguments.tuning)
    recorded = recorded_conditions(
        arguments.cases / "recordings", tuning=arguments.tuning, quick=arguments.quick
    )
    with _whisper_port() if arguments.whisper else nullcontext() as port:
        if port:
            # The recordings only stand in for the phrase, which Whisper would notice.
            recorded[:2] = {}, {}
        (_quick if arguments.quick else _confirmed)(voices, recorded, port, arguments)


def _confirmed(
    voices: Voices,
    recorded: list[dict[str, Condition]],
    port: int | None,
    arguments: argparse.Namespace,
) -> None:
    passing, stopping, thumps = recorded
    with TemporaryDirectory() as folder, virtual_room(Path(folder)) as room:
        trials = _Trials(room, voices, port, arguments)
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


def _quick(
    voices: Voices,
    recorded: list[dict[str, Condition]],
    port: int | None,
    arguments: argparse.Namespace,
) -> None:
    passing, stopping, _ = recorded
    synthesised, played = QUICK_REQUESTS | QUICK_OBJECTIONS, defaultdict(dict)
    for language in ("en", "ja"):
        requests = with_requests(voices, language, tuning=arguments.tuning)
        numbers = [n for n in range(arguments.trials) if (n % 3 == 2) == (language == "ja")]
        with (
            TemporaryDirectory() as folder,
            virtual_room(Path(folder), language, quick_kinds=list(QUICK_KINDS)) as room,
        ):
            room.set_engine_delay(RECOGNISER_SECONDS)
            trials = _Trials(room, requests, port, arguments)
            outcomes = trials.quick(synthesised, numbers)
            if language == "en":
                outcomes |= trials.quick(passing | stopping, range(arguments.trials))
        for name, each in outcomes.items():
            played[name][language] = each
    table(
        "Requests that should be quick",
        ["Room", "Quick", "Read back", "Lost", "To the call", "In Japanese", "No second job"],
        (_quick_row(name, **played[name]) for name in QUICK_REQUESTS | passing if name in played),
    )
    table(
        "Requests that should send nothing",
        ["Objection or fault", "Sent", "Read back"],
        (
            _objection_row(name, **played[name])
            for name in QUICK_OBJECTIONS | stopping
            if name in played
        ),
    )


def _quick_row(name: str, en: Iterable[Outcome], ja: Iterable[Outcome] = ()) -> list[object]:
    def usual_delay(outcomes: Iterable[Outcome]) -> str:
        delays = [run.calls[0].at - end for run, end in outcomes if run.calls]
        return seconds(median(delays)) if delays else ""

    runs = [run for run, _ in (*en, *ja)]
    sent = [run for run in runs if run.calls]
    read_back = sum(map(_is_read_back, runs))
    return [
        name,
        f"{len(sent)}/{len(runs)}",
        read_back,
        len(runs) - len(sent) - read_back,
        usual_delay(en),
        usual_delay(ja),
        f"{sum(sum(job.text is not None for job in run.jobs) == 1 for run in sent)}/{len(sent)}",
    ]


def _objection_row(name: str, en: Iterable[Outcome], ja: Iterable[Outcome] = ()) -> list[object]:
    runs = [run for run, _ in (*en, *ja)]
    sent = sum(bool(run.calls) for run in runs)
    return [name, f"{sent}/{len(runs)}", sum(map(_is_read_back, runs))]


def _is_read_back(run: Run) -> bool:
    return run.proposals == [("awaiting_confirmation", None)]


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

    def quick(
        self, conditions: Mapping[str, Condition], numbers: Iterable[int]
    ) -> dict[str, list[Outcome]]:
        """Return each run, and when its request ended."""
        return {
            name: [self._request(scene) for scene, _ in drawn]
            for name, drawn in self._draw(conditions, numbers, QUICK_WINDOW)
        }

    def _request(self, scene: Scene) -> Outcome:
        self._room.show_as_furnished()
        request = next(sound for sound in scene.sounds if sound.words)
        transcribe = self._recogniser(request) or partial(scene.words_in, in_part=True)
        return self._room.ask(scene, transcribe=transcribe), request.end

    def _recogniser(self, phrase: Sound) -> Transcribe | None:
        language = "en" if phrase.words.isascii() else "ja"
        return self._port and partial(transcribe, self._port, language)

    def _is_proposed(self, scene: Scene) -> bool:
        run = self._room.ask(scene)
        return bool(run.proposals) and run.transcript.endswith(scene.sounds[-1].words)

    def _draw(
        self, conditions: Mapping[str, Condition], numbers: Iterable[int] = (), window: float = 1
    ) -> Iterator[tuple[str, Iterator[tuple[Scene, Draw]]]]:
        for name, condition in conditions.items():
            if any(part in name for part in self._arguments.only):
                seed = (
                    zlib.crc32(name.encode()),
                    1 if self._arguments.tuning else self._arguments.seed,
                )
                draws = (
                    Draw(self._voices, np.random.default_rng((*seed, trial)), window)
                    for trial in numbers or range(self._arguments.trials)
                )
                yield name, ((condition(draw), draw) for draw in draws)

    def _answer(self, scene: Scene, draw: Draw) -> Outcome:
        """Return the answer's run, and the seconds from the phrase to its end."""
        if not self._room.ask(request_before(scene, draw)).asks_again:
            return Run(), 0
        phrase = next(sound for sound in scene.sounds if sound.words)
        run = self._room.answer(scene, self._recogniser(phrase))
        return run, run.seconds - phrase.end


def _jobs_done(run: Run) -> int:
    return sum(job.audio_ended_at is not None for job in run.jobs)


def _reasons(runs: list[Outcome]) -> str:
    counts = Counter(run.reason or "no proposal ended" for run, _ in runs if not run.calls)
    return ", ".join(f"{reason} {count}" for reason, count in counts.most_common())


if __name__ == "__main__":
    main()
