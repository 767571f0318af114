"""Judge an agent's service calls against a case."""

from collections.abc import Mapping, Sequence
import re
from typing import Any

from homeassistant.core import State
from homeassistant.util.color import color_name_to_rgb

from rig.calls import Call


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


def was_read_back(calls: Sequence[Call], read_back: str, names: Mapping[str, str]) -> bool:
    """Return whether the words name, or count, the entities of every call."""
    called = {entity for call in calls for entity in call.entity_ids}
    unnamed = [entity for entity in called if names[entity].casefold() not in read_back.casefold()]
    # "4 lights" and 「照明4台」, and not "40%".
    counts = map(int, re.findall(r"(\d+)(?: (?!kelvin|degrees)[a-z]|台)", read_back))
    return len(unnamed) <= sum(counts)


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
