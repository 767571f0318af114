"""What one clause says to do. Each part must be taken, or the clause is not understood."""

from dataclasses import dataclass

from ..consent.candidate import Value
from ..languages.roles import Role
from .errors import IncoherentError

_SIGNS = {"up": 1, "down": -1}
_POWER_OF = {"start": "on", "stop": "off", "open": "on", "closed": "off"}

type Values = dict[str, Value]
type Operation = tuple[str, Values]  # An action's name, and its values.


@dataclass(slots=True)
class Frame:
    """The values of a clause, which the reader of each kind takes as it uses them."""

    _values: dict[Role, str]  # What says what to do, such as a power or a number.
    _markers: set[Role]  # Every other role in the clause. These need not be taken.
    aspects: set[str]  # What is to change: "brightness", "volume".
    unit: str | None
    scale: str | None
    remarks: set[str]
    is_absolute: bool  # The number is where to go to, as in "down to 20".

    @property
    def operates(self) -> bool:
        """Return whether any value is still to be taken."""
        return bool(self._values)

    @property
    def number(self) -> float | None:
        """Return the number, if it is still to be taken."""
        return float(self._values[Role.NUMBER]) if self.has(Role.NUMBER) else None

    @property
    def is_bare_count(self) -> bool:
        """Return whether the number has no unit, and could count something: "speed 2"."""
        return self.unit is None and (self.number or 0) >= 1

    def has(self, *roles: Role) -> bool:
        """Return whether any of the roles is there, and has not been taken."""
        return any(role in self._values or role in self._markers for role in roles)

    def is_only(self, role: Role, value: str) -> bool:
        """Return whether this value is all that is left to take."""
        is_qualified = self.aspects or self.has(Role.SLIGHT, Role.EXTREME)
        return self._values == {role: value} and not is_qualified

    def peek(self, role: Role) -> str | None:
        """Return a value and leave it."""
        return self._values.get(role)

    def take(self, role: Role) -> str | None:
        """Return a value and count it as used."""
        return self._values.pop(role, None)

    def take_power(self) -> Values:
        """Return the `power` that "on", "stop" or "open" gives, if any is said."""
        if self.has(Role.POWER) and self.peek(Role.COMMAND) == "stop":
            raise IncoherentError  # "Stop switching it off".
        said = {self.take(role) for role in (Role.POWER, Role.COMMAND, Role.OPENING)}
        powers = {_POWER_OF.get(each, each) for each in said if each}
        if len(powers) > 1 or not powers <= {"on", "off"}:
            raise IncoherentError
        return {"power": powers.pop()} if powers else {}

    def take_aspect(self, *aspects: str) -> bool:
        """Return whether any of the aspects was named, and count them as used."""
        found = self.aspects.intersection(aspects)
        self.aspects -= found
        return bool(found)

    def take_degree(self) -> int:
        """Return -1 for "less", which turns "bright" or "warm" around."""
        return _SIGNS[self.take(Role.DEGREE) or "up"]

    def warmth_as_direction(self) -> None:
        """Read "warmer" as "up"."""
        if not self.has(Role.DIRECTION) and (warmth := self.take(Role.WARMTH)):
            self._values[Role.DIRECTION] = warmth

    def speed_as_level(self) -> None:
        """Read a word for a fan's speed, such as 弱, as a percentage."""
        self._values[Role.LEVEL] = self._values.pop(Role.SPEED)

    def step(self, usual: int) -> int:
        """Return the size of a change that gives no number."""
        return max(1, usual // 2) if self.has(Role.SLIGHT) else usual

    def take_amount(self, key: str, step: int, unit: str) -> Values:
        """Return the value for `key`, or for its `_change` form."""
        self.take(Role.SPEED)  # "High" and "low" are speeds only for a fan.
        sign = self._take_sign()
        number, level = self.take(Role.NUMBER), self.take(Role.LEVEL)
        if self.unit not in (None, unit) or (self.unit and not (number or level)):
            raise IncoherentError
        self.unit = None
        if level:
            if number or self.has(Role.BY):
                raise IncoherentError
            return {key: int(level)}
        if number:
            amount = int(exact) if (exact := float(number)).is_integer() else exact
            if sign and not self.is_absolute:
                return {f"{key}_change": sign * amount}
            if self.has(Role.BY):
                raise IncoherentError
            return {key: amount}
        if sign and self.has(Role.EXTREME) and unit == "percent":
            return {key: 100 if sign > 0 else 1}
        return {f"{key}_change": sign * self.step(step)} if sign else {}

    def finish(self) -> None:
        """Refuse a clause that said more than its reader used."""
        if self._values or self.aspects or self.unit:
            raise IncoherentError

    def _take_sign(self) -> int:
        if direction := self.take(Role.DIRECTION):
            return _SIGNS[direction] * self.take_degree()
        return self.take_degree() if self.has(Role.DEGREE) else 0


def switch_or_set(
    power: Values, power_action: str, action: str, values: Values | None
) -> Operation:
    """Choose between switching and setting. Setting a thing also turns it on.

    `values` is None where nothing is to be set, and empty where the value must be asked for.
    """
    if values is None or (power and not values):
        return power_action, power
    if power.get("power") == "off":
        raise IncoherentError
    return action, values
