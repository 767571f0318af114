"""Find what measures the air of a room or outdoors, and not of a freezer."""

from collections.abc import Sequence

from ..consent.candidate import Kind, Step, Target
from ..consent.text import normalise, words
from ..home.catalogue import Thing
from ..home.names import holds
from ..home.view import HomeView
from .subjects import Subjects

MEASURED_BY_CLIMATE = {
    Kind.TEMPERATURE: "current_temperature",
    Kind.HUMIDITY: "current_humidity",
}


def air_sensors(step: Step, target: Target, kind: Kind, view: HomeView) -> Sequence[Thing]:
    """Return each area's chosen sensor, or else its sensors, or else its thermostats."""
    subjects = Subjects(view)
    found = subjects.of_kind(step, target, kind)
    chosen = {
        room.id: thing
        for room in subjects.rooms(target)
        for entity_id in room.sensor_ids
        if (thing := view.catalogue.things.get(entity_id))
        and thing.kind is kind
        and view.may_read(entity_id)
    }
    others = [t for t in found if t.room_id not in chosen and not _is_in_appliance(t, view)]
    likely = [t for t in others if not (t.is_diagnostic or holds(t.name, "outdoors"))]
    thermostats = [
        thing
        for thing in subjects.of_kind(step, target, Kind.CLIMATE)
        if (state := view.state_of(thing.id))
        and state.attributes.get(MEASURED_BY_CLIMATE[kind]) is not None
        and not _is_in_appliance(thing, view)
    ]
    return list(dict.fromkeys((*chosen.values(), *likely))) or thermostats or others


def outdoor_thermometers(step: Step, view: HomeView) -> Sequence[Thing]:
    """Return "Outside Temperature" rather than "Heat Pump Outside Temperature"."""
    lengths = {
        thing: min(len("".join(words(name))) for name in thing.names)
        for thing in Subjects(view).of_kind(step, Target(), Kind.TEMPERATURE)
        if any(holds(name, "outdoors") for name in (*thing.names, _room_name(thing, view)))
        and not _is_in_appliance(thing, view)
    }
    return sorted(lengths, key=lengths.__getitem__)[:1]


def _is_in_appliance(thing: Thing, view: HomeView) -> bool:
    # The "Boiler Room Temperature" is not the boiler's.
    name = normalise(thing.name)
    room = normalise(_room_name(thing, view))
    return holds(name.replace(room, " ") if room else name, "appliances")


def _room_name(thing: Thing, view: HomeView) -> str:
    room = view.catalogue.rooms.get(thing.room_id or "")
    return room.name if room else ""
