"""What else to tell of an entity that is on: its level, colour, volume or set point."""

from ..consent.candidate import Kind
from ..consent.plan import EntityState
from ..languages import ReplyKey, inflect
from .wording import Wording

# Each colour, and the hue in degrees where it ends.
_HUES = {
    "red": 15,
    "orange": 45,
    "yellow": 70,
    "green": 160,
    "cyan": 195,
    "blue": 260,
    "purple": 305,
    "pink": 345,
}
_LEAST_SATURATION = 15
_FULL = 100


def in_detail(predicate: str, kind: Kind, state: EntityState, wording: Wording) -> str:
    """Return the predicate, with the setting that people ask this kind for."""
    say, word, attribute = wording.language.say, wording.word, state.attributes.get
    if kind is Kind.LIGHT and (brightness := attribute("brightness")):
        level = max(round(brightness / 2.55), 1)
        if color := _color(state):
            return say(ReplyKey.AT_LEVEL_IN_COLOR, value=level, color=word(color))
        return say(ReplyKey.AT_LEVEL, value=level)
    low, high = attribute("target_temp_low"), attribute("target_temp_high")
    if state.state in ("heat_cool", "auto") and None not in (low, high):
        return say(ReplyKey.AT_RANGE, state=predicate, low=word(low), high=word(high))
    if kind is Kind.CLIMATE and (goal := attribute("temperature")):
        return say(ReplyKey.AT_SET_POINT, state=predicate, value=word(goal))
    if kind is Kind.MEDIA_PLAYER and (volume := attribute("volume_level")) is not None:
        return say(ReplyKey.AT_VOLUME, state=predicate, value=round(volume * _FULL))
    if kind is Kind.FAN and (speed := attribute("percentage")):
        return say(ReplyKey.AT_SPEED, value=speed)
    if (
        kind is Kind.COVER
        and state.state == "open"
        and 0 < (attribute("current_position") or 0) < _FULL
    ):
        return say(ReplyKey.AT_POSITION, value=attribute("current_position"))
    if kind is Kind.LIST and state.state.isdecimal():
        count = int(state.state)
        return inflect(wording.speech.items, count).format(count=count)
    return predicate


def _color(state: EntityState) -> str | None:
    hue, saturation = state.attributes.get("hs_color") or (0, 0)
    if state.attributes.get("color_mode") == "color_temp" or saturation < _LEAST_SATURATION:
        return None
    return next((name for name, end in _HUES.items() if hue < end), "red")
