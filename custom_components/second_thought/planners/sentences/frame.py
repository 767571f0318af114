"""What one clause says to do. Each part must be taken, or the clause is not understood."""

from ...consent.candidate import Value
from .numbers import plain
from .tokens import OPERATIONS, IncoherentError, Role, Tokens, roles_of, value_of, values_of

_SIGNS = {"up": 1, "down": -1}
_NEVER_IN_COMMAND = frozenset(
    {Role.UNKNOWN, Role.NEGATION, Role.LATER, Role.SECONDS, Role.MENTION, Role.CLAIM}
)


class Frame:
    """The values of a clause, which the reader of each kind takes as it uses them."""

    def __init__(self, words: Tokens, *, head_last: bool, asked: bool = False) -> None:
        """Collect the values. After a question, a bare number is a value too."""
        self._roles = roles_of(words)
        if self._roles & _NEVER_IN_COMMAND:
            raise IncoherentError
        self._values = {role: value_of(words, role) or "" for role in OPERATIONS & self._roles}
        self.aspects = values_of(words, Role.ASPECT)
        self.unit = value_of(words, Role.UNIT)
        self.scale = value_of(words, Role.SCALE)
        self.remarks = values_of(words, Role.REMARK)
        if self.remarks and not self._values:
            raise IncoherentError  # A complaint alone is for the model to make sense of.
        self.is_absolute = _has_goal(words, head_last=head_last)
        is_value = asked or self.unit or self.aspects or self.is_absolute
        if self.has(Role.NUMBER) and not (is_value or self.has(Role.BY)):
            raise IncoherentError  # "Light 3" is a name that the home does not have.

    @property
    def operates(self) -> bool:
        """Return whether any value is still to be taken."""
        return bool(self._values)

    @property
    def number(self) -> float | None:
        """Return the number, if it is still to be taken."""
        return float(self._values[Role.NUMBER]) if self.has(Role.NUMBER) else None

    def has(self, *roles: Role) -> bool:
        """Return whether any of the roles is there, and has not been taken."""
        present = self._values.keys() | (self._roles - OPERATIONS)
        return not present.isdisjoint(roles)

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
        """Read a fan's 弱 as a share of something else."""
        self._values[Role.LEVEL] = self._values.pop(Role.SPEED)

    def step(self, usual: int) -> int:
        """Return the size of a change that gives no number."""
        return max(1, usual // 2) if self.has(Role.SLIGHT) else usual

    def take_amount(self, key: str, step: int, unit: str) -> dict[str, Value]:
        """Return the value for `key`, or for its `_change` form."""
        self.take(Role.SPEED)  # "High" and "low" are directions, but for a fan.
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
            amount = plain(float(number))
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


def _has_goal(words: Tokens, *, head_last: bool) -> bool:
    """Return whether the number is where to go to, as in "down to 20"."""
    for at, token in enumerate(words):
        if Role.NUMBER in token or Role.LEVEL in token:
            near = words[at + 1 :] if head_last else words[max(0, at - 2) : at]
            return bool(roles_of(near) & {Role.TO, Role.AT})
    return False
