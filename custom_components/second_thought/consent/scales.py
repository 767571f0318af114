"""Celsius and Fahrenheit."""

CELSIUS, FAHRENHEIT = "celsius", "fahrenheit"
SCALE_OF_UNIT = {"°C": CELSIUS, "°F": FAHRENHEIT}


def converted(degrees: float, source: str, goal: str) -> float:
    """Return a temperature in another scale."""
    if source == goal:
        return degrees
    return degrees * 1.8 + 32 if goal == FAHRENHEIT else (degrees - 32) / 1.8
