"""Televisions and speakers."""

from enum import auto

from homeassistant.components.media_player import MediaPlayerEntityFeature as Feature

from ..consent.candidate import Kind, Step
from ..consent.plan import Effect, EntityState
from ..languages import BaseReplyKey, ReplyKey
from ..languages.roles import Role
from .declarations import DeviceAction, Halt, KindSpec, Relative, Unnamed
from .errors import IncoherentError, LeftOutError
from .frame import Frame, Operation, switch_or_set
from .instructions import (
    TURN_OFF,
    TURN_ON,
    Command,
    Commands,
    Instruction,
    changed_by,
    is_switched_so,
    require_feature,
)
from .ports import Words
from .shared import CONTROL, PERCENT, PERCENT_CHANGE, SET_POWER

SET_VOLUME = "set_volume"

VOLUME_STEP = 10

_SO_ALREADY = {("on", "playing"), ("on", "paused"), ("play", "playing"), ("pause", "paused")}

_PLAY = Instruction.plain("play", "media_play")
_PAUSE = Instruction.plain("pause", "media_pause")
_NEXT = Instruction.plain("next", "media_next_track")
_PREVIOUS = Instruction.plain("previous", "media_previous_track")
_MUTE = Instruction.plain("mute", "volume_mute", is_volume_muted=True)
_UNMUTE = Instruction.plain("unmute", "volume_mute", is_volume_muted=False)

_COMMANDS = Commands(
    on=Command(TURN_ON, Feature.TURN_ON),
    off=Command(TURN_OFF, Feature.TURN_OFF),
    play=Command(_PLAY, Feature.PLAY, undone_by="pause", implies_kind=True),
    pause=Command(_PAUSE, Feature.PAUSE, undone_by="play", implies_kind=True),
    next=Command(_NEXT, Feature.NEXT_TRACK, undone_by="previous", implies_kind=True),
    previous=Command(_PREVIOUS, Feature.PREVIOUS_TRACK, undone_by="next", implies_kind=True),
    mute=Command(_MUTE, Feature.VOLUME_MUTE, undone_by="unmute", implies_kind=True),
    unmute=Command(_UNMUTE, Feature.VOLUME_MUTE, undone_by="mute", implies_kind=True),
    start=Command(_PLAY, Feature.PLAY, undone_by="pause"),
    stop=Command(Instruction.plain("stop", "media_stop"), Feature.STOP),
)


class MediaReply(BaseReplyKey):
    """This module's keys under `replies` in the language files."""

    MISSING_SET_VOLUME = auto()
    AT_VOLUME = auto()


def _set_volume(step: Step, state: EntityState, scale: str) -> Instruction:
    require_feature(Feature.VOLUME_SET, state)
    if "volume" in step.values:
        return _play_at(round(float(step.values["volume"])))
    if (volume := _volume_of(state)) is None:
        raise LeftOutError(ReplyKey.IS_OFF if state.state == "off" else ReplyKey.CANNOT)
    return _play_at(round(changed_by(volume, float(step.values["volume_change"]), 0, 100)))


def _play_at(volume: int) -> Instruction:
    return Instruction.setting("volume", volume, "volume_set", volume_level=volume / 100)


def _volume_of(state: EntityState) -> int | None:
    level = state.attributes.get("volume_level")
    return None if level is None else round(level * 100)


def _undo_volume(effect: Effect, before: EntityState, now: EntityState) -> Instruction:
    if (volume := _volume_of(before)) is None:
        raise LeftOutError(ReplyKey.CANNOT_UNDO)
    require_feature(Feature.VOLUME_SET, now)
    return _play_at(volume)


def _is_already(effect: Effect, state: EntityState) -> bool:
    return (effect.verb, state.state) in _SO_ALREADY or is_switched_so(effect, state)


def _describe(state: EntityState, plain: str, words: Words) -> str | None:
    if (volume := _volume_of(state)) is None:
        return None
    return words.language.say(MediaReply.AT_VOLUME, state=plain, value=volume)


def read_clause(frame: Frame) -> Operation:
    """Read a command, a power or a volume."""
    about_volume = frame.take_aspect("volume")
    if command := frame.take(Role.COMMAND):
        if command not in _COMMANDS:
            raise IncoherentError
        spoken = {"start": "play", "stop": "pause"}
        return CONTROL, {"command": spoken.get(command, command)}
    power = frame.take_power()
    if about_volume and power and not frame.operates:
        return CONTROL, {"command": "mute" if "off" in power.values() else "unmute"}
    values = frame.take_amount("volume", VOLUME_STEP, "percent")
    return switch_or_set(
        power,
        SET_POWER,
        SET_VOLUME,
        values if values or about_volume else None,
    )


DECLARATIONS = (
    MediaReply,
    KindSpec(
        Kind.MEDIA_PLAYER,
        domain="media_player",
        unnamed=Unnamed.ONE,
        read_clause=read_clause,
        aspects=("volume",),
        commands=_COMMANDS,
        halt=Halt("pause", ("playing", "buffering")),
        is_already=_is_already,
        describe=_describe,
        usual_state="on",
        running_state="on",
    ),
    DeviceAction(
        name=SET_VOLUME,
        arguments={"volume": PERCENT, "volume_change": PERCENT_CHANGE},
        rivals=({"volume", "volume_change"},),
        prompt="volume (0-100) or volume_change",
        question=MediaReply.MISSING_SET_VOLUME,
        instruct={Kind.MEDIA_PLAYER: _set_volume},
        settings=("volume",),
        relative={"volume_change": Relative("volume", down="quieter", up="louder")},
        undo=_undo_volume,
        level="volume",
        level_change="volume_change",
    ),
)
