"""Give a model's values the units that the person said."""

from dataclasses import replace

from ..consent.candidate import Action, Candidate, Kind, Step, Value
from ..consent.scales import CELSIUS, FAHRENHEIT, converted
from .reading import Amounts, Reading


def as_said(candidate: Candidate, reading: Reading) -> Candidate:
    """Return the Candidate with the scale, the sort of speed and the duty in the words."""
    climates = [
        step
        for step in candidate.steps
        if step.action is Action.SET_CLIMATE or step.target.kind is Kind.CLIMATE
    ]
    # Of several thermostats, nothing says which one "the heating" is.
    steps = (
        replace(step, target=replace(step.target, duty=reading.duty))
        if climates == [step]
        else step
        for step in candidate.steps
    )
    return Candidate(tuple(_in_units(step, reading) for step in steps))


def _in_units(step: Step, reading: Reading) -> Step:
    if step.action is Action.SET_CLIMATE and reading.amounts.scale:
        return replace(step, values=_in_scale(dict(step.values), reading.amounts))
    speed = step.values.get("speed", step.values.get("speed_number"))
    if speed is None or speed not in reading.amounts.numbers:
        return step
    is_numbered = not reading.amounts.has_percent and float(speed) >= 1
    return replace(step, values={"speed_number" if is_numbered else "speed": speed})


def _in_scale(values: dict[str, Value], amounts: Amounts) -> dict[str, Value]:
    """Put back the number that was said, as the model may have converted it."""
    scale = str(amounts.scale)
    if "temperature" in values and values["temperature"] not in amounts.numbers:
        other = CELSIUS if scale == FAHRENHEIT else FAHRENHEIT
        for number in amounts.numbers:
            if abs(converted(number, scale, other) - float(values["temperature"])) <= 1:
                return values | {"temperature": number, "scale": scale}
    amount = values.get("temperature", abs(float(values.get("temperature_change", 0))))
    return values | {"scale": scale} if amount in amounts.numbers else values
