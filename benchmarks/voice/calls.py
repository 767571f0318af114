"""End of speech to the service call, beside the built-in agent."""

import asyncio
from collections.abc import Mapping, Sequence
from concurrent.futures import ProcessPoolExecutor
from itertools import pairwise
import logging
from multiprocessing import get_context
from pathlib import Path
from statistics import median

from rig.agent import Chat, add_agent, entity_id
from rig.home import add_device, furnish
from rig.homes import small_home
from rig.real_engines import natural_audio, natural_voice

from ..chatting import CONFIRM, instance
from ..commands import Command
from ..report import seconds, table
from . import timeline
from .exchanges import (
    COACHED,
    CONFIRMATIONS_TO_LEARN,
    DEFAULT,
    PHRASE,
    REGULAR,
    ROOM,
    Exchange,
    Lanes,
    Recorder,
    confirmed,
    unconfirmed,
)
from .stage import set_stage

# English, Japanese, service, targets, their state before. Every other one is in the speaker's room.
_REQUESTS = (
    ("Switch on the floor lamp.", "フロアランプをオンにして",
     "turn_on", "light.floor_lamp", "off"),
    ("Turn off the light in the hall.", "廊下の電気を消して",
     "turn_off", "light.hall", "on"),
    ("Turn off the lights.", "電気を消して",
     "turn_off", "light.living_room light.floor_lamp", "on"),
    ("Turn the coffee maker off.", "コーヒーメーカーを消して",
     "turn_off", "switch.coffee_maker", "on"),
    ("Open the curtains.", "カーテンを開けて",
     "open_cover", "cover.curtains", "closed"),
    ("Set the kitchen light to thirty percent.", "キッチンの明るさを30%に設定して",
     "turn_on", "light.kitchen", "off"),
    ("Switch off the TV.", "テレビを消して",
     "turn_off", "media_player.tv", "playing"),
    ("Turn on the bedroom fan.", "扇風機をオンにして",
     "turn_on", "fan.bedroom", "off"),
)  # fmt: skip
COMMANDS = {
    language: [
        Command(texts[index], service, tuple(targets.split()), before)
        for *texts, service, targets, before in _REQUESTS
    ]
    for index, language in enumerate(("en", "ja"))
}
# Home Assistant's detector takes most of Open JTalk's high voice for silence. Slower and lower,
# it hears about as much of it as of the English voice.
PACE = {"en": 1, "ja": 0.8}
REQUESTS_WITH_REAL_ENGINES = 6


async def with_stand_ins(count: int | None, picture: Path) -> None:
    """Time both languages, and draw the English run.

    Nearly all of the time is spent waiting for sound, so four instances run side by side.
    """
    commands = {language: each[:count] for language, each in COMMANDS.items()}
    read_backs = {language: await _rehearse(language, each) for language, each in commands.items()}
    with ProcessPoolExecutor(4, get_context("spawn")) as pool:

        async def record(language: str) -> Lanes:
            script = (language, commands[language], read_backs[language])
            halves = [pool.submit(_run, each, *script) for each in (unconfirmed, confirmed)]
            first, second = await asyncio.gather(*map(asyncio.wrap_future, halves))
            return first | second

        english, japanese = await asyncio.gather(record("en"), record("ja"))
    _report("Calls, en", "en", english)
    _report("Calls, ja", "ja", japanese)
    await asyncio.to_thread(timeline.draw, english, picture)
    print(f"\nDrew {picture}")


async def with_real_engines(count: int | None) -> None:
    """Time English with Whisper and Piper."""
    commands = COMMANDS["en"][: count or REQUESTS_WITH_REAL_ENGINES]
    async with set_stage(real_engines=True) as stage:
        await stage.rehearse((PHRASE["en"], *(command.text for command in commands)))
        lanes = await unconfirmed(stage, commands) | await confirmed(stage, commands)
    _report("Calls with Whisper and Piper", "en", lanes)


async def _rehearse(language: str, commands: Sequence[Command]) -> dict[str, bytes]:
    """Synthesise all speech beforehand. Return that of the read-backs, found by typing."""
    read_backs = []
    async with instance(language) as hass:
        furniture = await furnish(hass, small_home(language))
        agent = entity_id(hass, await add_agent(hass), "agent")
        chat = Chat(hass, agent, device_id=await add_device(hass, ROOM[language]))
        for confirmations in (0, CONFIRMATIONS_TO_LEARN):
            for command in commands[:1] * confirmations:
                await command.prepare(furniture)
                await chat.say(command.text, CONFIRM[language])
            for command in commands:
                await command.prepare(furniture)
                read_backs.append(await chat.say(command.text))
                await chat.say("cancel")
    for text in (PHRASE[language], *(command.text for command in commands)):
        await natural_voice(text, language)
    return {text: await asyncio.to_thread(natural_audio, text, language) for text in read_backs}


def _run(
    recorder: Recorder, language: str, commands: Sequence[Command], read_backs: Mapping[str, bytes]
) -> Lanes:
    async def record() -> Lanes:
        async with set_stage(language, pace=PACE[language], replies=read_backs) as stage:
            return await recorder(stage, commands)

    logging.basicConfig(level=logging.ERROR)
    lanes = asyncio.run(record())
    for exchange in (each for lane in lanes.values() for each in lane):
        reply = exchange.turns[0].reply
        if exchange.called_at and exchange.was_read_back and reply not in read_backs:
            raise RuntimeError(f"{reply!r} was timed without its real audio")
    return lanes


def _report(title: str, language: str, lanes: Lanes) -> None:
    timed = {name: [each for each in lane if each.called_at] for name, lane in lanes.items()}
    stock = median(each.seconds for each in timed[DEFAULT])
    rows = []
    for name, right in timed.items():
        times = [each.seconds for each in right]
        rows.append(
            [
                name,
                seconds(median(times)),
                seconds(max(times)),
                f"{median(times) / stock:.2f}x",
                f"{len(right)}/{len(lanes[name])}",
                sum(each.was_read_back for each in right),
                f"{median(_length_heard(each, language) for each in right):g}",
            ]
        )
    heard = "Characters heard" if language == "ja" else "Words heard"
    headings = ["Agent", "To the call", "Slowest", "Of the default's time", "Right call"]
    table(title, [*headings, "Read back", heard], rows)
    table(
        f"{title}: the parts of a confirmed change",
        ["Agent", "Reply", "Read-back", "Reaction and phrase", "Window"],
        [[name, *_median_parts(timed[name])] for name in (COACHED, REGULAR)],
    )
    print()
    for name, lane in lanes.items():
        for each in lane:
            time = seconds(each.seconds) if each.called_at else "no right call"
            said = " ".join(f"[{turn.transcript}] {turn.reply}" for turn in each.turns)
            print(f"- {name}, {time}: {said}")


def _length_heard(exchange: Exchange, language: str) -> int:
    text = " ".join(turn.reply or "" for turn in exchange.turns)
    return sum(map(str.isalnum, text)) if language == "ja" else len(text.split())


def _median_parts(exchanges: Sequence[Exchange]) -> list[str]:
    def parts(exchange: Exchange) -> list[float]:
        request, answer = exchange.turns
        moments = (request.speech_end, request.first_audio_at, request.played_at, answer.speech_end)
        return [end - start for start, end in pairwise((*moments, exchange.called_at))]

    return [seconds(median(each)) for each in zip(*map(parts, exchanges), strict=True)]
