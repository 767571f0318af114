"""One request at a satellite, from its first word to the service call, in each way of making it."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from itertools import batched

from custom_components.second_thought.consent.quick import QUICK_KINDS
from rig.agent import set_options
from rig.esphome_satellite import EsphomeSatellite
from rig.talker import Turn

from ..commands import Command
from .stage import BUILT_IN, LEAD, OURS, Stage

DEFAULT, AGGRESSIVE = f"{BUILT_IN}, default", f"{BUILT_IN}, aggressive"
QUICK, COACHED, REGULAR = "Quick change", "Confirmed, with coaching", "Confirmed, in regular use"
ROOM = {"en": "Living Room", "ja": "リビング"}
PHRASE = {"en": "Do it.", "ja": "実行して"}
# Seconds of quiet between the microphone opening and the confirm phrase.
REACTION = 0.3
CONFIRMATIONS_TO_LEARN = 3


@dataclass(frozen=True)
class Exchange:
    """The turn of a request, that of its confirmation if it needed one, and the right call."""

    command: Command
    turns: tuple[Turn, ...]
    called_at: float | None

    @property
    def seconds(self) -> float:
        """Return the time from the end of the request to the call."""
        return self.called_at - self.turns[0].speech_end

    @property
    def was_read_back(self) -> bool:
        """Return whether the person was asked to confirm."""
        return len(self.turns) > 1


type Lanes = dict[str, list[Exchange]]
type Recorder = Callable[[Stage, Sequence[Command]], Awaitable[Lanes]]


async def unconfirmed(stage: Stage, commands: Sequence[Command]) -> Lanes:
    """Make every request of the built-in agent at both of its settings, then as a quick change."""
    stock, quick = await _add_satellite(stage, BUILT_IN), await _add_satellite(stage, OURS)
    kinds, where = list(map(str, QUICK_KINDS)), [quick.entity_id]
    await set_options(stage.hass, stage.entry, quick_kinds=kinds, quick_satellites=where)
    for satellite in (stock, quick):
        await _warm_up(stage, satellite, commands[-1])
    lanes = {DEFAULT: await _exchanges(stage, stock, commands)}
    await stock.set_vad_sensitivity("aggressive")
    lanes[AGGRESSIVE] = await _exchanges(stage, stock, commands)
    return lanes | {QUICK: await _exchanges(stage, quick, commands)}


async def confirmed(stage: Stage, commands: Sequence[Command]) -> Lanes:
    """Make and confirm every request with coaching, then where the coaching has ended."""
    await _warm_up(stage, await _add_satellite(stage, OURS), commands[-1])
    coached, practised = [], None
    # A satellite's coaching soon ends, so each batch gets a new one.
    for batch in batched(commands, CONFIRMATIONS_TO_LEARN, strict=False):
        satellite = await _add_satellite(stage, OURS)
        exchanges = await _exchanges(stage, satellite, batch)
        coached += exchanges
        if sum(bool(each.called_at) for each in exchanges) == CONFIRMATIONS_TO_LEARN:
            practised = satellite
    if practised is None:
        raise RuntimeError(f"No satellite had {CONFIRMATIONS_TO_LEARN} confirmations in a row")
    return {COACHED: coached, REGULAR: await _exchanges(stage, practised, commands)}


async def _warm_up(stage: Stage, satellite: EsphomeSatellite, command: Command) -> None:
    """Load the agent, and show the listener how quick the recogniser is."""
    await satellite.say(command.text, lead=LEAD)
    satellite.stop_word()


async def _exchanges(
    stage: Stage, satellite: EsphomeSatellite, commands: Sequence[Command]
) -> list[Exchange]:
    return [await _exchange(stage, satellite, command) for command in commands]


async def _add_satellite(stage: Stage, agent: str) -> EsphomeSatellite:
    """Add the kind of satellite that opens its microphone again after a read-back."""
    return await stage.add_satellite(ROOM[stage.language], agent, EsphomeSatellite)


async def _exchange(stage: Stage, satellite: EsphomeSatellite, command: Command) -> Exchange:
    await command.prepare(stage.furniture)
    await stage.hass.async_block_till_done()
    stage.calls.clear()
    stage.moves.clear()
    if stage.recogniser:
        await stage.recogniser.reset()
    # Heard out, as a request made while a reply may still be playing is never quick.
    turns = [await satellite.say(command.text, lead=LEAD)]
    if any(move.state == "reading_back" for move in stage.moves):
        turns.append(await satellite.say(PHRASE[stage.language], lead=REACTION, play=0))
    satellite.stop_word()
    return Exchange(command, tuple(turns), command.called_at(stage.calls))
