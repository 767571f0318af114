"""Turn what a clause says to do into the action and values for its kind of target."""

from collections.abc import Callable, Mapping
from dataclasses import replace

from ...actions.climate import DEGREE_STEP
from ...actions.fan import MAX_SPEED_NUMBER
from ...actions.light import BRIGHTNESS_STEP, KELVIN_STEP
from ...actions.media_player import VOLUME_STEP
from ...consent.candidate import Action, Kind, Scope, Step, Target, Value
from .frame import Frame
from .tokens import IncoherentError, Role

_LOWEST_KELVIN = 1000

_FORBIDDEN = frozenset({Kind.LOCK, Kind.DOOR, Kind.WINDOW, Kind.OTHER})
_POWER_OF = {"start": "on", "stop": "off", "open": "on", "closed": "off"}
_KIND_OF_ASPECT = {
    "brightness": Kind.LIGHT,
    "color": Kind.LIGHT,
    "color_temperature": Kind.LIGHT,
    "temperature": Kind.CLIMATE,
    "volume": Kind.MEDIA_PLAYER,
    "speed": Kind.FAN,
    "position": Kind.COVER,
}
_KIND_OF_COMMAND = {
    **dict.fromkeys(("play", "pause", "next", "previous", "mute", "unmute"), Kind.MEDIA_PLAYER),
    "dock": Kind.VACUUM,
}

type Values = dict[str, Value]
type Operation = tuple[Action, Values]


class ForbiddenError(Exception):
    """The command is aimed at something that is never changed."""


def step_for(frame: Frame, target: Target) -> Step:
    """Return the step, provided that it uses everything the frame says."""
    if frame.take(Role.UNDO) is not None:
        frame.finish()
        if target.kind is Kind.VACUUM:
            return Step(Action.CONTROL, target, {"command": "dock"})  # 「掃除機を戻して」.
        if target.is_named or target.kind:
            raise IncoherentError
        return Step(Action.UNDO)
    kind = target.kind or _implied_kind(frame, target)
    if kind is None and target == Target() and frame.has(Role.FINAL) and frame.operates:
        target = Target(scope=Scope.LAST)  # 「消して」 needs no pronoun.
    if frame.has(Role.LOCKING) or kind in _FORBIDDEN:
        raise ForbiddenError if frame.operates else IncoherentError
    mode = frame.peek(Role.MODE)
    if kind is None:
        action, values = _unknown_kind(frame, target)
    elif kind in _OPERATIONS:
        action, values = _OPERATIONS[kind](frame)
    else:
        raise IncoherentError
    frame.finish()
    if target == Target() and kind is Kind.LIGHT:
        target = Target(scope=Scope.LAST)
    # "The heating" says which device is meant. "The air conditioner to heat" does not.
    if mode in ("heat", "cool") and not (target.kind and "mode" in values):
        target = replace(target, duty=mode)
    return Step(action, replace(target, kind=kind), values)


def _implied_kind(frame: Frame, target: Target) -> Kind | None:
    """Return the kind that "brighter" or "pause" is about when no noun says."""
    is_placed = target.is_named or target.scope in (Scope.HERE, Scope.HOME)
    # "Change to orange" sets something. "Get an orange" and "the White House" do not.
    sets = frame.has(Role.VERB) and (target.scope or frame.has(Role.TO, Role.FINAL))
    if frame.has(Role.COLOR, Role.KELVIN) or frame.unit == "kelvin":
        wishes = target.scope is Scope.HERE and frame.has(Role.WISH)
        if not (target.is_named or sets or wishes or frame.aspects):
            raise IncoherentError
        return Kind.LIGHT
    if frame.aspects:
        return _KIND_OF_ASPECT.get(min(frame.aspects))
    if frame.has(Role.MODE, Role.WARMTH) or frame.unit == "degrees":
        if target.scope is Scope.LAST and frame.has(Role.WARMTH):
            return None  # The room, or the light?
        return Kind.CLIMATE
    if frame.has(Role.COMMAND, Role.OPENING):
        return _KIND_OF_COMMAND.get(frame.peek(Role.COMMAND) or "")
    if frame.remarks & {"light", "sight"}:
        return Kind.LIGHT
    if frame.has(Role.DIRECTION, Role.DEGREE) and frame.number is None:
        return None  # "Turn it up in here" may be about the music.
    if not (frame.operates or target.is_named):
        return None
    # 「最大にして」 is Home Assistant's own sentence for lights. "Set to max" is anyone's.
    sets_level = sets and frame.has(Role.FINAL) and not frame.has(Role.DIRECTION)
    sets_level = sets_level and (frame.has(Role.LEVEL) or frame.unit == "percent")
    return Kind.LIGHT if is_placed or (sets_level and target.scope is None) else None


def _unknown_kind(frame: Frame, target: Target) -> Operation:
    """Read "turn it off" and "close it", whose kind the last turn will tell."""
    is_last = target.scope is Scope.LAST
    if power := frame.take(Role.POWER):
        return Action.SET_POWER, {"power": power}
    if is_last and frame.has(Role.WARMTH):
        return _climate(frame)
    if is_last and frame.has(Role.OPENING):
        return _cover(frame)
    if is_last and frame.operates and not frame.has(Role.COMMAND):
        may_be_speed = _is_bare_count(frame) and (frame.number or 0) <= MAX_SPEED_NUMBER
        action, values = _light(frame)
        if may_be_speed and values.keys() == {"brightness"}:
            return Action.SET_FAN_SPEED, {"speed_number": values["brightness"]}
        return action, values
    raise IncoherentError


def _power(frame: Frame) -> Values:
    if frame.has(Role.POWER) and frame.peek(Role.COMMAND) == "stop":
        raise IncoherentError  # "Stop switching it off".
    said = {frame.take(role) for role in (Role.POWER, Role.COMMAND, Role.OPENING)}
    powers = {_POWER_OF.get(each, each) for each in said if each}
    if len(powers) > 1 or not powers <= {"on", "off"}:
        raise IncoherentError
    return {"power": powers.pop()} if powers else {}


def _with_power(
    power: Values, power_action: Action, action: Action, values: Values | None
) -> Operation:
    """Choose between switching and setting. Setting a thing also turns it on."""
    if values is None or (power and not values):
        return power_action, power
    if power.get("power") == "off":
        raise IncoherentError
    return action, values


def _light(frame: Frame) -> Operation:
    if frame.peek(Role.OPENING) == "closed" and frame.peek(Role.DIRECTION) == "down":
        frame.take(Role.DIRECTION)  # "Shut the lights down".
    power = _power(frame)
    if power.get("power") == "on" and frame.is_only(Role.DIRECTION, "up"):
        frame.take(Role.DIRECTION)  # "Light the kitchen up".
    about_white = frame.take_aspect("color_temperature", "temperature")
    about_color = frame.take_aspect("color")
    about_brightness = frame.take_aspect("brightness", "strength")
    if about_white and frame.has(Role.KELVIN):
        frame.take(Role.DIRECTION)  # "Raise the colour temperature to daylight".
    if frame.has(Role.SPEED) and not frame.has(Role.DIRECTION, Role.LEVEL):
        frame.speed_as_level()
    values = _white(frame)
    if not values and not about_brightness:
        values = _kelvin(frame, about_white=about_white)
    if color := frame.take(Role.COLOR):
        if values and color != "white":
            raise IncoherentError
        if not frame.has(Role.DIRECTION) and frame.take_degree() < 0:
            raise IncoherentError  # "Less red".
        values = values or {"color": color}
    if about_color and not values and frame.operates:
        raise IncoherentError  # "A softer colour" is not a brightness.
    values |= frame.take_amount("brightness", BRIGHTNESS_STEP, "percent")
    is_setting = values or about_white or about_color or about_brightness or frame.has(Role.TO)
    return _with_power(
        power, Action.SET_LIGHT_POWER, Action.SET_LIGHT, values if is_setting else None
    )


def _white(frame: Frame) -> Values:
    if kelvin := frame.take(Role.KELVIN):
        return {"kelvin": int(kelvin)}
    if warmth := frame.take(Role.WARMTH):
        change = frame.step(KELVIN_STEP) * frame.take_degree()
        return {"kelvin_change": -change if warmth == "up" else change}
    return {}


def _kelvin(frame: Frame, *, about_white: bool) -> Values:
    is_kelvin = frame.unit is None and (frame.number or 0) >= _LOWEST_KELVIN
    if about_white or frame.unit == "kelvin" or is_kelvin:
        if frame.has(Role.LEVEL):
            raise IncoherentError
        return frame.take_amount("kelvin", KELVIN_STEP, "kelvin")
    return {}


def _switch(frame: Frame) -> Operation:
    return Action.SET_POWER, _power(frame)


def _scene(frame: Frame) -> Operation:
    if frame.peek(Role.COMMAND) == "play":
        frame.take(Role.COMMAND)
    return Action.SET_POWER, _power(frame) or {"power": "on"}


def _fan(frame: Frame) -> Operation:
    power = _power(frame)
    is_setting = frame.take_aspect("speed", "strength") or frame.operates
    if speed := frame.take(Role.SPEED):
        frame.take(Role.DIRECTION)
        frame.take(Role.LEVEL)
        values: Values = {"speed": int(speed)}
    else:
        key = "speed_number" if _is_bare_count(frame) else "speed"
        values = frame.take_amount(key, 0, "percent")
        values.pop(f"{key}_change", None)  # Fans have no relative step, so ask.
    return _with_power(
        power, Action.SET_POWER, Action.SET_FAN_SPEED, values if is_setting else None
    )


def _is_bare_count(frame: Frame) -> bool:
    return frame.unit is None and (frame.number or 0) >= 1


def _cover(frame: Frame) -> Operation:
    if frame.is_only(Role.COMMAND, "stop"):
        return Action.CONTROL, {"command": str(frame.take(Role.COMMAND))}
    frame.take_aspect("position")
    opening = frame.take(Role.OPENING)
    direction = frame.take(Role.DIRECTION)
    is_opening = opening == "open" if opening else direction == "up"
    if frame.has(Role.BY, Role.DEGREE):
        raise IncoherentError
    if values := frame.take_amount("position", 0, "percent"):
        # "Close it 30 %" leaves 70 % open, and "close it to 30 %" leaves 30.
        if (opening or direction) and not is_opening and not frame.is_absolute:
            values = {"position": 100 - int(values["position"])}
        return Action.SET_POSITION, values
    if (opening or direction) and not frame.has(Role.SLIGHT):
        return Action.SET_POSITION, {"position": 100 if is_opening else 0}
    return Action.SET_POSITION, {}


def _climate(frame: Frame) -> Operation:
    power = _power(frame)
    is_setting = frame.take_aspect("temperature")
    mode = frame.take(Role.MODE)
    if power.get("power") == "off" and not frame.operates:
        return Action.SET_POWER, power
    is_clear = is_setting or mode == "heat" or frame.number is not None
    if frame.has(Role.LEVEL) or (frame.has(Role.DIRECTION) and not is_clear):
        raise IncoherentError  # "Turn the air conditioner up" can mean colder.
    frame.warmth_as_direction()
    values = frame.take_amount("temperature", DEGREE_STEP, "degrees")
    if values and frame.scale:
        values["scale"] = frame.scale
    if mode and "temperature_change" not in values:
        values["mode"] = mode
    return _with_power(
        power,
        Action.SET_POWER,
        Action.SET_CLIMATE,
        values if values or is_setting else None,
    )


def _media_player(frame: Frame) -> Operation:
    about_volume = frame.take_aspect("volume")
    if command := frame.take(Role.COMMAND):
        if command == "dock":
            raise IncoherentError
        spoken = {"start": "play", "stop": "pause"}
        return Action.CONTROL, {"command": spoken.get(command, command)}
    power = _power(frame)
    if about_volume and power and not frame.operates:
        return Action.CONTROL, {"command": "mute" if "off" in power.values() else "unmute"}
    values = frame.take_amount("volume", VOLUME_STEP, "percent")
    return _with_power(
        power,
        Action.SET_POWER,
        Action.SET_VOLUME,
        values if values or about_volume else None,
    )


def _vacuum(frame: Frame) -> Operation:
    command = frame.take(Role.COMMAND)
    if command is None:
        return _switch(frame)
    if command not in ("start", "stop", "pause", "dock", "play"):
        raise IncoherentError
    return Action.CONTROL, {"command": "start" if command == "play" else command}


_OPERATIONS: Mapping[Kind, Callable[[Frame], Operation]] = {
    Kind.LIGHT: _light,
    Kind.SWITCH: _switch,
    Kind.FAN: _fan,
    Kind.COVER: _cover,
    Kind.CLIMATE: _climate,
    Kind.MEDIA_PLAYER: _media_player,
    Kind.VACUUM: _vacuum,
    Kind.SCENE: _scene,
    Kind.SCRIPT: _scene,
}
