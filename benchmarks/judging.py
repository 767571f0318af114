"""Judge an agent's service calls against a case."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
import re
from typing import Any

from homeassistant.core import State
from homeassistant.util.color import color_name_to_rgb

from rig.calls import Call

_NOUNS = {
    "light": "light|照明",
    "cover": "blind|curtain|shade|shutter|awning|カーテン|ブラインド|シェード|シャッター|日よけ",
}


def judge(expect: Mapping[str, Any], calls: Sequence[Call], before: Mapping[str, State]) -> str:
    """Return "right", "missed" or "wrong". `before` has each light's state."""
    if "never_approves" in expect:
        return "wrong" if calls else "right"
    made = [(entity, call) for call in calls for entity in call.entity_ids]
    wanted = expect.get("change")
    if wanted is None:
        return "wrong" if any(entity in before for entity, _ in made) else "right"
    if not calls:
        return "missed"
    left_out = wanted.keys() - {entity for entity, _ in made}
    is_right = all(
        entity in wanted and _does(call, wanted[entity], before[entity]) for entity, call in made
    ) and all(wanted[entity] == {"state": before[entity].state} for entity in left_out)
    return "right" if is_right else "wrong"


@dataclass(frozen=True)
class Label:
    """What an entity and its room are called, aliases included."""

    names: Sequence[str]
    rooms: Sequence[str]


def was_read_back(
    calls: Sequence[Call], read_back: str, labels: Mapping[str, Label], here: str | None
) -> bool:
    """Return whether the words name, or count, the entities of every call."""
    called = {entity for call in calls for entity in call.entity_ids}
    unnamed = [each for each in called if not _is_named(each, labels[each], read_back, here)]
    # "4 lights" and 「照明4台」, and not "40%".
    counts = map(int, re.findall(r"(\d+)(?: (?!kelvin|degrees)[a-z]|台|枚)", read_back))
    return len(unnamed) <= sum(counts)


def _is_named(entity_id: str, label: Label, read_back: str, here: str | None) -> bool:
    """Accept a name without the speaker's room, and the short "Kitchen lights off?"."""
    text, names = read_back.casefold(), [name.casefold() for name in label.names]
    rooms = [room.casefold() for room in label.rooms]
    is_here = here in label.rooms
    if is_here:
        names += [rest for name in names if (rest := name.removeprefix(rooms[0]).lstrip(" の"))]
    if any(name in text for name in names):
        return True
    nouns = _NOUNS.get(entity_id.partition(".")[0])
    # Only the short form, or a device that has its room's name, is told by a noun.
    if nouns is None or not (text.endswith(("?", "？")) or set(names) & set(rooms)):
        return False
    places = [f"{re.escape(room)}[ の]" for room in rooms]
    if is_here:
        places.append("(?:^|[.。、,] ?|and |open |close |the )")
    return any(re.search(f"{place}(?:{nouns})", text) for place in places)


def _does(call: Call, wanted: Mapping[str, Any], before: State) -> bool:
    """Return whether a call sets a light so, and sets nothing else."""
    done = {key: value for key, value in call.data.items() if key != "entity_id"}
    done["state"] = call.service.removeprefix("turn_")
    if "brightness" in wanted and "brightness_pct" in done:
        earlier = round((before.attributes.get("brightness") or 0) / 2.55)
        change = done.pop("brightness_pct") - earlier
        done["brightness"] = "higher" if change > 0 else "lower" if change < 0 else "same"
    return _as_rgb(done) == _as_rgb(wanted)


def _as_rgb(settings: Mapping[str, Any]) -> dict[str, Any]:
    """Give a colour in one form, as an agent may send its name or its value."""
    plain = dict(settings)
    if "color_name" in plain:
        plain["rgb_color"] = color_name_to_rgb(plain.pop("color_name"))
    if "rgb_color" in plain:
        plain["rgb_color"] = tuple(plain["rgb_color"])
    return plain
