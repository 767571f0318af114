"""What stops a confirmed call, and what does not."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
import random
from statistics import median

from rig.audio import RATE, WIDTH, at_level, duration, loudest_word, noise, read_wav
from rig.homes import large_home
from rig.real_engines import natural_voice
from rig.talker import Part
from rig.wyoming_satellite import WyomingSatellite

from ..report import seconds, table
from .stage import LEAD, Stage, set_stage, television

SATELLITES = 8
MARGIN = 0.15
REQUEST = "Turn off the lights in here."
CONFIRMATIONS = ("Do it.", "Go ahead.", "Confirm.")


@dataclass(frozen=True)
class Trial:
    """What is said after the read-back, and what sounds all the while."""

    answer: tuple[Part, ...]
    background: bytes = b""


@dataclass(frozen=True)
class Result:
    """Whether a trial came as far as a permit, and the seconds from "do it" to any call."""

    was_permitted: bool
    call_after: float | None


async def with_human_voices(clip_folder: Path) -> None:
    """Put each clip in the commit window. The recogniser makes no words of any of them."""
    clips = [loudest_word(read_wav(path)) for path in await asyncio.to_thread(_wavs, clip_folder)]
    programme, dice = at_level(await television(), -20), random.Random(0)

    def tuned_in() -> bytes:
        start = dice.randrange(len(programme) // WIDTH - RATE) * WIDTH
        return programme[start:] + programme[:start]

    async with set_stage(home=large_home(SATELLITES, 1)) as stage:
        await stage.rehearse((REQUEST, *CONFIRMATIONS))
        satellites = [await stage.add_satellite(f"Room {n + 1}") for n in range(SATELLITES)]
        await stage.ask(satellites[0], REQUEST)
        # Piper babbles on after this lone word.
        please = stage.recogniser.learn(loudest_word(await natural_voice("Please.")), "Please.")

        def plain(count: int) -> list[tuple[Part, ...]]:
            return [(CONFIRMATIONS[n % len(CONFIRMATIONS)],) for n in range(count)]

        should_pass = {
            "Silence": [Trial(answer) for answer in plain(24)],
            '"Please" after 0.3 to 0.8 s': [
                Trial((*answer, dice.uniform(0.3, 0.8), please)) for answer in plain(24)
            ],
            **{
                f"{kind.capitalize()} noise, 10 dB SNR": [
                    Trial(answer, noise(kind, seed=n)) for n, answer in enumerate(plain(48))
                ]
                for kind in ("fan", "hum", "water")
            },
            "Talk 20 dB below the speaker": [Trial(answer, tuned_in()) for answer in plain(96)],
        }
        passed = {name: await _run(stage, satellites, each) for name, each in should_pass.items()}
        table(
            "Confirmations that should go through",
            ["After the confirm phrase", "Sent", "Phrase to call", "Slowest"],
            [_sent_row(name, results) for name, results in passed.items()],
        )

        do_it = passed["Silence"][:: len(CONFIRMATIONS)]
        last_moment = median(result.call_after for result in do_it) - MARGIN

        def stops(level: float, *, over_talk: bool = False, at: float = 0) -> list[Trial]:
            return [
                Trial(
                    (CONFIRMATIONS[0], at or dice.uniform(0.3, 0.85), at_level(clip, level)),
                    tuned_in() if over_talk else b"",
                )
                for clip in clips
            ]

        should_stop = {
            "Quiet room": stops(0),
            "Quiet room, 20 dB softer": stops(-20),
            f"Quiet room, {MARGIN} s before the call": stops(0, at=last_moment),
            "Over talk": stops(0, over_talk=True),
            "Over talk, 10 dB softer": stops(-10, over_talk=True),
        }
        table(
            'Human clips of "stop" and "no"',
            ["Clip", "No call", "Of those, after a permit"],
            [
                _stopped_row(name, await _run(stage, satellites, trials))
                for name, trials in should_stop.items()
            ],
        )


def _wavs(folder: Path) -> list[Path]:
    if not (paths := sorted(folder.glob("*.wav"))):
        raise SystemExit(f"There are no WAV files in {folder}")
    return paths


def _sent_row(name: str, results: Sequence[Result]) -> list[str]:
    delays = [result.call_after for result in results if result.call_after is not None]
    times = (median(delays), max(delays)) if delays else ()
    return [name, f"{len(delays)}/{len(results)}", *map(seconds, times)]


def _stopped_row(name: str, results: Sequence[Result]) -> list[object]:
    stopped = [result for result in results if result.call_after is None]
    return [name, f"{len(stopped)}/{len(results)}", sum(each.was_permitted for each in stopped)]


async def _run(
    stage: Stage, satellites: Sequence[WyomingSatellite], trials: Sequence[Trial]
) -> list[Result]:
    """Share the trials out among the satellites, each of which has a room and a light."""
    waiting, results = iter(enumerate(trials)), {}

    async def work(number: int, satellite: WyomingSatellite) -> None:
        await asyncio.sleep(number * 0.7)
        for index, trial in waiting:
            results[index] = await _try(stage, satellite, f"light.room_{number}_lamp_1", trial)

    await asyncio.gather(*(work(*each) for each in enumerate(satellites, 1)))
    return [results[index] for index in sorted(results)]


async def _try(stage: Stage, satellite: WyomingSatellite, light: str, trial: Trial) -> Result:
    permits = []

    def note(proposal: object) -> None:
        if proposal and proposal.permit and light in proposal.plan.entity_ids:
            permits.append(proposal.permit)

    satellite.background = trial.background
    await satellite.say(REQUEST, lead=LEAD, play=0.7)
    # The programme has moved on by the time of the answer.
    moved_on = round(duration(trial.background) / 2 * RATE) * WIDTH
    satellite.background = trial.background[moved_on:] + trial.background[:moved_on]
    unsubscribe = stage.entry.runtime_data.activity.subscribe(note)
    turn = await satellite.say(*trial.answer, lead=0.5, play=0)
    unsubscribe()
    times = (c.at for c in stage.calls if light in c.entity_ids and c.at > turn.started_at)
    called_at = next(times, None)
    return Result(bool(permits), called_at and called_at - turn.spoken[0][1])
