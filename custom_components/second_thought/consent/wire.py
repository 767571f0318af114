"""Check a Candidate that arrives as JSON against the arguments that each action takes."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any

from .candidate import Candidate, Kind, Scope, Step, Target, Value

MAX_STEPS = 8
MAX_EXCEPTIONS = 8


class InvalidCandidateError(ValueError):
    """The JSON is not a Candidate. The message never quotes it."""


class ForbiddenActionError(InvalidCandidateError):
    """The action is not on the allowlist."""


@dataclass(frozen=True, slots=True)
class Choice:
    """One of a few words."""

    options: tuple[str, ...]

    def accepts(self, value: object) -> bool:
        """Return whether the value is one of the words."""
        return value in self.options


@dataclass(frozen=True, slots=True)
class Number:
    """A number in a closed range."""

    low: int
    high: int

    def accepts(self, value: object) -> bool:
        """Return whether the value is a number in range."""
        return (
            isinstance(value, int | float)
            and not isinstance(value, bool)
            and self.low <= value <= self.high
        )


@dataclass(frozen=True, slots=True)
class Text:
    """Free text of a bounded length."""

    limit: int

    def accepts(self, value: object) -> bool:
        """Return whether the value is text that can be stored and spoken."""
        return (
            isinstance(value, str)
            and 0 < len(value.strip()) <= self.limit
            and "".join(value.split()).isprintable()
        )


type Rule = Choice | Number | Text

_NAME = Text(200)

TARGET_RULES: Mapping[str, Rule] = {
    "kind": Choice(tuple(Kind)),
    "name": _NAME,
    "room": _NAME,
    "floor": _NAME,
    "scope": Choice(tuple(Scope)),
}


@dataclass(frozen=True, slots=True, kw_only=True)
class Signature:
    """The arguments that an action takes besides its target. Each may be left out."""

    arguments: Mapping[str, Rule] = field(default_factory=dict)
    rivals: Collection[set[str]] = ()  # A step gives at most one argument of each set.

    def accepts(self, values: Mapping[str, Value]) -> bool:
        """Return whether the action takes these values, and takes them together."""
        return all(
            key in self.arguments and self.arguments[key].accepts(value)
            for key, value in values.items()
        ) and all(len(rivals & values.keys()) <= 1 for rivals in self.rivals)


def argument_rules(signatures: Iterable[Signature]) -> dict[str, Rule]:
    """Return the rule of every argument. All actions share one schema, so a name has one rule."""
    rules: dict[str, Rule] = {}
    for signature in signatures:
        for key, rule in signature.arguments.items():
            if key in (*TARGET_RULES, "except") or rules.setdefault(key, rule) != rule:
                raise ValueError(f"The argument {key} already has another meaning")
    return rules


def parse_candidate(data: object, allowlist: Mapping[str, Signature]) -> Candidate:
    """Return the Candidate in decoded JSON. The explanation is thrown away."""
    first = _fields(data)
    first.pop("explanation", None)
    rest = _items(first.pop("then", []), MAX_STEPS - 1)
    return Candidate(tuple(_step(_fields(step), allowlist) for step in (first, *rest)))


def as_wire(candidate: Candidate) -> dict[str, Any]:
    """Return the JSON form that `parse_candidate` reads."""
    first, *rest = (
        {
            "action": step.action,
            "args": _fields(
                {key: getattr(step.target, key) for key in TARGET_RULES}
                | {"except": list(step.target.exceptions), **step.values}
            ),
        }
        for step in candidate.steps
    )
    return _fields({**first, "then": rest})


def _fields(data: object) -> dict[str, Any]:
    if not isinstance(data, dict):
        raise InvalidCandidateError("not an object")
    # Models write a field that does not apply in any of these ways.
    return {key: value for key, value in data.items() if value not in (None, "", [])}


def _items(data: object, limit: int) -> list[Any]:
    if not isinstance(data, list) or len(data) > limit:
        raise InvalidCandidateError("not a short list")
    return data


def _step(fields: dict[str, Any], allowlist: Mapping[str, Signature]) -> Step:
    name = fields.pop("action", None)
    if not isinstance(name, str):
        raise InvalidCandidateError("no action")
    if name not in allowlist:
        raise ForbiddenActionError("not on the allowlist")
    args = _fields(fields.pop("args", {}))
    if fields:
        raise InvalidCandidateError("unknown field")
    target = _target(args)
    if not allowlist[name].accepts(args):
        raise InvalidCandidateError("bad argument")
    return Step(name, target, args)


def _target(args: dict[str, Any]) -> Target:
    """Take the target's fields out of the arguments."""
    exceptions = _items(args.pop("except", []), MAX_EXCEPTIONS)
    given = {key: args.pop(key) for key in TARGET_RULES if key in args}
    if not all(map(_NAME.accepts, exceptions)) or not all(
        TARGET_RULES[key].accepts(value) for key, value in given.items()
    ):
        raise InvalidCandidateError("bad target")
    return Target(
        kind=Kind(given["kind"]) if "kind" in given else None,
        name=given.get("name"),
        room=given.get("room"),
        floor=given.get("floor"),
        scope=Scope(given["scope"]) if "scope" in given else None,
        exceptions=tuple(exceptions),
    )
