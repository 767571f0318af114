"""The actions that belong to no one kind: switching, one-word commands, undoing and declining."""

from collections.abc import Collection, Iterable
from enum import auto

from ..consent.candidate import DECLINE, Refusal
from ..consent.wire import Choice, Number
from ..languages import BaseReplyKey
from .declarations import Action, DeviceAction, KindSpec
from .instructions import POWER_WORDS

SET_POWER = "set_power"
CONTROL = "control"
UNDO = "undo"

POWER = Choice(POWER_WORDS)
PERCENT = Number(0, 100)
PERCENT_CHANGE = Number(-100, 100)


class SharedReply(BaseReplyKey):
    """This module's keys under `replies` in the language files."""

    MISSING_SET_POWER = auto()
    MISSING_CONTROL = auto()


def shared_actions(kinds: Collection[KindSpec]) -> tuple[DeviceAction, ...]:
    """Return `set_power` and `control`, for the kinds whose commands have their words."""
    switched = [spec for spec in kinds if spec.commands.keys() & POWER_WORDS]
    controlled = [spec for spec in kinds if spec.commands.keys() - POWER_WORDS]
    words = (word for spec in controlled for word in spec.commands if word not in POWER_WORDS)
    return (
        DeviceAction(
            name=SET_POWER,
            arguments={"power": POWER},
            prompt=f"power. For a {_any_of(switched)}.",
            question=SharedReply.MISSING_SET_POWER,
            instruct={spec.kind: spec.commands.instruct for spec in switched},
        ),
        DeviceAction(
            name=CONTROL,
            arguments={"command": Choice(tuple(dict.fromkeys(words)))},
            prompt=f"command. For a {_any_of(controlled)}.",
            question=SharedReply.MISSING_CONTROL,
            instruct={spec.kind: spec.commands.instruct for spec in controlled},
        ),
    )


def _any_of(kinds: Iterable[KindSpec]) -> str:
    *first, last = (spec.kind for spec in kinds if spec.prompts_commands)
    return f"{', '.join(first)} or {last}"


DECLARATIONS = (
    SharedReply,
    # Its targets are those of the last change, and each action says how it is undone.
    DeviceAction(name=UNDO, instruct={}),
    Action(
        name=DECLINE,
        arguments={"reason": Choice(tuple(Refusal))},
        prompt=(
            'reason. negated ("don\'t"), retracted, scheduled (a later time or a condition), '
            "forbidden (locks, doors, gates, garages, valves, alarms, purchases), unsupported or "
            "not_understood."
        ),
    ),
)
