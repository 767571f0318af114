"""Turn a step into the services that one device supports."""

from collections.abc import Callable, Mapping
from typing import Any

from homeassistant.components.climate import ClimateEntityFeature as Climate
from homeassistant.components.cover import CoverEntityFeature as Cover
from homeassistant.components.fan import FanEntityFeature as Fan
from homeassistant.components.media_player import MediaPlayerEntityFeature as Media
from homeassistant.components.vacuum import VacuumEntityFeature as Vacuum

from ..consent.candidate import Action, Kind, Step
from ..consent.plan import EntityState
from ..consent.scales import CELSIUS
from ..consent.wire import MAX_SPEED_NUMBER
from ..languages import ReplyKey
from .climate_orders import climate_order
from .duties import unfitness
from .light_orders import light_order
from .orders import LeftOutError, Order, shifted
from .view import ObjectionError

_STEPLESS = 100  # The number of speeds of a fan that takes any percentage.

_ON, _OFF = Order.plain("on", "turn_on"), Order.plain("off", "turn_off")
_OPEN, _CLOSE = Order.plain("open", "open_cover"), Order.plain("close", "close_cover")
_START, _DOCK = Order.plain("start", "start"), Order.plain("dock", "return_to_base")

# For each kind, a power or command word gives an order and the feature it needs.
_BY_WORD: Mapping[Kind, Mapping[str, tuple[Order, int]]] = {
    Kind.LIGHT: {"on": (_ON, 0), "off": (_OFF, 0)},
    Kind.SWITCH: {"on": (_ON, 0), "off": (_OFF, 0)},
    Kind.FAN: {"on": (_ON, Fan.TURN_ON), "off": (_OFF, Fan.TURN_OFF)},
    Kind.CLIMATE: {"on": (_ON, Climate.TURN_ON), "off": (_OFF, Climate.TURN_OFF)},
    Kind.COVER: {
        "on": (_OPEN, Cover.OPEN),
        "off": (_CLOSE, Cover.CLOSE),
        "stop": (Order.plain("stop", "stop_cover"), Cover.STOP),
    },
    Kind.MEDIA_PLAYER: {
        "on": (_ON, Media.TURN_ON),
        "off": (_OFF, Media.TURN_OFF),
        "play": (Order.plain("play", "media_play"), Media.PLAY),
        "start": (Order.plain("play", "media_play"), Media.PLAY),
        "pause": (Order.plain("pause", "media_pause"), Media.PAUSE),
        "stop": (Order.plain("stop", "media_stop"), Media.STOP),
        "next": (Order.plain("next", "media_next_track"), Media.NEXT_TRACK),
        "previous": (
            Order.plain("previous", "media_previous_track"),
            Media.PREVIOUS_TRACK,
        ),
        "mute": (
            Order.plain("mute", "volume_mute", is_volume_muted=True),
            Media.VOLUME_MUTE,
        ),
        "unmute": (
            Order.plain("unmute", "volume_mute", is_volume_muted=False),
            Media.VOLUME_MUTE,
        ),
    },
    Kind.VACUUM: {
        "on": (_START, Vacuum.START),
        "start": (_START, Vacuum.START),
        "off": (_DOCK, Vacuum.RETURN_HOME),
        "dock": (_DOCK, Vacuum.RETURN_HOME),
        "stop": (Order.plain("stop", "stop"), Vacuum.STOP),
        "pause": (Order.plain("pause", "pause"), Vacuum.PAUSE),
    },
    Kind.SCENE: {"on": (Order.plain("activate", "turn_on"), 0)},
    Kind.SCRIPT: {"on": (Order.plain("run", "turn_on"), 0)},
}


def order_for(step: Step, kind: Kind, state: EntityState, scale: str = CELSIUS) -> Order:
    """Return what the step means for one entity, or raise `LeftOutError`."""
    if reason := unfitness(step, state):
        raise LeftOutError(reason)
    if step.action is Action.SET_CLIMATE:
        return climate_order(step, state, scale)
    if word := step.values.get("power") or step.values.get("command"):
        return _by_word(kind, str(word), state)
    return _BY_ACTION[step.action](step.values, state)


def _require(feature: int, state: EntityState) -> None:
    if feature and state.attributes.get("supported_features", feature) & feature != feature:
        raise LeftOutError(ReplyKey.CANNOT)


def _by_word(kind: Kind, word: str, state: EntityState) -> Order:
    if word not in _BY_WORD[kind]:
        raise LeftOutError(ReplyKey.CANNOT)
    order, feature = _BY_WORD[kind][word]
    _require(feature, state)
    return order


def _position(values: Mapping[str, Any], state: EntityState) -> Order:
    position = round(values["position"])
    if position in (0, 100):
        return _by_word(Kind.COVER, "on" if position else "off", state)
    _require(Cover.SET_POSITION, state)
    return Order.setting("position", position, "set_cover_position", position=position)


def _speed(values: Mapping[str, Any], state: EntityState) -> Order:
    _require(Fan.SET_SPEED, state)
    speed = round(values["speed"]) if "speed" in values else _numbered_speed(values, state)
    return Order.setting("speed", speed, "set_percentage", percentage=speed)


def _numbered_speed(values: Mapping[str, Any], state: EntityState) -> int:
    """Return the percentage for "speed 2". A high number is a percentage already."""
    number: int = round(values["speed_number"])
    count: int = round(100 / (state.attributes.get("percentage_step") or 1))
    if number <= count < _STEPLESS:
        return number * 100 // count
    if number > MAX_SPEED_NUMBER:
        return number
    if count >= _STEPLESS:
        raise LeftOutError(ReplyKey.NO_NUMBERED_SPEEDS)
    raise ObjectionError(ReplyKey.BETWEEN, low=1, high=count)


def _volume(values: Mapping[str, Any], state: EntityState) -> Order:
    _require(Media.VOLUME_SET, state)
    if "volume" in values:
        volume = round(values["volume"])
    elif (level := state.attributes.get("volume_level")) is None:
        raise LeftOutError(ReplyKey.IS_OFF if state.state == "off" else ReplyKey.CANNOT)
    else:
        volume = round(shifted(round(level * 100), values["volume_change"], 0, 100))
    return Order.setting("volume", volume, "volume_set", volume_level=volume / 100)


_BY_ACTION: Mapping[Action, Callable[[Mapping[str, Any], EntityState], Order]] = {
    Action.SET_LIGHT: light_order,
    Action.SET_POSITION: _position,
    Action.SET_FAN_SPEED: _speed,
    Action.SET_VOLUME: _volume,
}
