"""What one entity is to be told: service calls, with the words that read them back."""

from collections.abc import Mapping
from dataclasses import dataclass

from ..consent.candidate import Step
from ..consent.plan import Effect, EntityState
from ..languages import ReplyKey
from .errors import LeftOutError

SET = "set"  # The verb of an effect that its settings describe.
POWER_WORDS = ("on", "off")


@dataclass(frozen=True, slots=True)
class Instruction:
    """Services of the entity's own domain with their data, and the words for exactly that."""

    effect: Effect
    services: tuple[tuple[str, Mapping[str, object]], ...]

    @classmethod
    def plain(cls, verb: str, service: str, **data: object) -> Instruction:
        """Return one service call that a verb alone describes."""
        return cls(Effect(verb), ((service, data),))

    @classmethod
    def setting(cls, name: str, value: str | float, service: str, **data: object) -> Instruction:
        """Return one service call that sets one value."""
        return cls(Effect(SET, ((name, value),)), ((service, data),))

    def then(self, other: Instruction) -> Instruction:
        """Return both settings as one instruction."""
        return Instruction(
            Effect(SET, self.effect.settings + other.effect.settings),
            self.services + other.services,
        )


TURN_ON = Instruction.plain("on", "turn_on")
TURN_OFF = Instruction.plain("off", "turn_off")


@dataclass(frozen=True, slots=True)
class Command:
    """What one word such as "off" or "pause" does to a kind of device."""

    instruction: Instruction
    feature: int = 0  # What the entity must support.
    undone_by: str | None = None  # Another command's word.
    # Said with no device, the word is about this kind: "pause" is for what is playing.
    implies_kind: bool = False


class Commands(dict[str, Command]):
    """A kind's commands by word. "On" and "off" serve `set_power`, and the rest `control`."""

    def instruct(self, step: Step, state: EntityState, scale: str) -> Instruction:
        """Return the instruction for the word that a step holds."""
        return self.for_word(str(step.values.get("power") or step.values["command"]), state)

    def for_word(self, word: str, state: EntityState) -> Instruction:
        """Return the word's instruction, or leave out an entity that does not support it."""
        if (command := self.get(word)) is None:
            raise LeftOutError(ReplyKey.CANNOT)
        require_feature(command.feature, state)
        return command.instruction

    def undo(self, effect: Effect, before: EntityState, now: EntityState) -> Instruction:
        """Switch back to how it was, or give the opposite command."""
        if effect.verb in POWER_WORDS:
            return self.for_word("off" if before.state == "off" else "on", now)
        for command in self.values():
            if command.instruction.effect == effect and command.undone_by:
                return self.for_word(command.undone_by, now)
        raise LeftOutError(ReplyKey.CANNOT_UNDO)


def is_switched_so(effect: Effect, state: EntityState) -> bool:
    """Return whether the effect switches an entity on or off, and it is so already."""
    return effect.verb == state.state and state.state in POWER_WORDS


def require_feature(feature: int, state: EntityState) -> None:
    """Leave out an entity that lists its features and lacks this one."""
    if feature and state.attributes.get("supported_features", feature) & feature != feature:
        raise LeftOutError(ReplyKey.CANNOT)


def changed_by(current: float, change: float, low: float, high: float) -> float:
    """Return the new value within the limits, or leave out an entity that is at its limit."""
    wanted = min(max(current + change, low), high)
    if (wanted - current) * change <= 0:
        raise LeftOutError(ReplyKey.AT_LIMIT)
    return wanted
