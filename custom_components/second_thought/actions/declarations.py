"""What a module in this package can declare: kinds of entity, and actions."""

from collections.abc import Awaitable, Callable, Collection, Mapping
from dataclasses import dataclass, field
from enum import Enum, auto

from ..consent.candidate import Kind, Step, Target, Value
from ..consent.plan import Effect, EntityState
from ..consent.wire import Signature
from ..languages import BaseReplyKey
from .frame import Frame, Operation
from .instructions import Commands, Instruction, is_switched_so
from .ports import Assistant, Words

# From a step, an entity's state and the home's temperature scale. May raise `LeftOutError`.
type Instruct = Callable[[Step, EntityState, str], Instruction]
# From what was done, and the entity's states before it and now. May raise `LeftOutError`.
type Undo = Callable[[Effect, EntityState, EntityState], Instruction]
# From a state and the plain words for it, such as "playing". None adds nothing to those.
type Describe = Callable[[EntityState, str, Words], str | None]


class Unnamed(Enum):
    """Which entities of a kind are meant when none is named."""

    ALL = auto()  # "The blinds" are all of those in the room.
    ONE = auto()  # "The plug" is one. Among several, the person is asked which.
    NONE = auto()  # A scene is never picked without its name.


@dataclass(frozen=True, slots=True)
class Halt:
    """The command that a bare "stop" gives an entity in one of these states."""

    command: str
    states: Collection[str]
    # What moves is more urgent than what plays.
    is_motion: bool = False


@dataclass(frozen=True, slots=True)
class KindSpec:
    """A kind of entity. Whether it may be changed is for `consent.policy` to say."""

    kind: Kind
    domain: str | None = None  # None where `consent.policy` tells the kind.
    device_classes: Collection[str] | None = None  # None for all of the domain.
    unnamed: Unnamed = Unnamed.ALL
    # With no place named, never look beyond the speaker's room.
    is_local: bool = False
    can_be_group: bool = True
    # A read-back may count these. It names the others, as one of "13 switches" may be a freezer.
    is_uniform: bool = False

    # How the built-in sentences read a command for it. May raise `IncoherentError`.
    read_clause: Callable[[Frame], Operation] | None = None
    # The `aspect=` words of the language files that are about it: "volume".
    aspects: Collection[str] = ()

    commands: Commands = field(default_factory=Commands)
    undo_command: Undo | None = None  # In place of `Commands.undo`.
    # Whether the prompt names the kind under `set_power` and `control`.
    prompts_commands: bool = True

    halt: Halt | None = None
    # Whether a state shows that an effect would change nothing.
    is_already: Callable[[Effect, EntityState], bool] = is_switched_so

    describe: Describe | None = None
    # What "how are the blinds?" counts: "open".
    usual_state: str | None = None
    # A room's status names the entities in this state. "On" stands for any but a resting one.
    running_state: str | None = None


@dataclass(frozen=True, slots=True)
class Amounts:
    """The numbers that the person said, and their units."""

    numbers: frozenset[float] = frozenset()
    scale: str | None = None
    has_percent: bool = False


@dataclass(frozen=True, slots=True)
class Relative:
    """The settings that say "20% dimmer" once, in place of each entity's own new value."""

    replaces: str
    down: str
    up: str


@dataclass(frozen=True, slots=True)
class Sentence:
    """What the templates under one key of `whole_sentences` in the language files stand for."""

    key: str
    target: Target = field(default_factory=Target)
    values: Mapping[str, Value] = field(default_factory=dict)
    says: BaseReplyKey | None = None  # A fixed reply, which becomes the step's `text`.
    # An intent of Home Assistant's whose published sentences mean the same.
    published_as: str | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class Action(Signature):
    """Something that a planner may suggest."""

    name: str
    prompt: str = ""  # What a model is told after the name.

    def is_incomplete(self, step: Step) -> bool:
        """Return whether the step sounds like half a request."""
        return False


@dataclass(frozen=True, slots=True, kw_only=True)
class DeviceAction(Action):
    """A change to devices. It is read back, and sent only once it is confirmed."""

    instruct: Mapping[Kind, Instruct]  # For each kind that it works on.
    question: BaseReplyKey | None = None  # Asked when it takes values and a step has none.
    # The words of its effects, under `speech` in the language files. No other action of the
    # kind may use them, as they also tell whose `undo` applies.
    verbs: Collection[str] = ()
    settings: Collection[str] = ()
    relative: Mapping[str, Relative] = field(default_factory=dict)  # By argument.
    undo: Undo | None = None
    # Whether a step about several entities means this one only if it can mean no other.
    is_last_resort: Callable[[Step, EntityState], bool] | None = None
    # The arguments that "set it to 30" and "turn it up" fill when "it" is of this kind.
    level: str | None = None
    level_change: str | None = None
    # Corrects the units of a model's step to those that the person said.
    in_spoken_units: Callable[[Step, Amounts], Step] | None = None

    @property
    def only_kind(self) -> Kind | None:
        """Return the kind that it works on, unless there are several."""
        return next(iter(self.instruct)) if len(self.instruct) == 1 else None

    @property
    def all_settings(self) -> set[str]:
        """Return the settings, with those of relative changes."""
        relative = (word for each in self.relative.values() for word in (each.down, each.up))
        return {*self.settings, *relative}

    def is_incomplete(self, step: Step) -> bool:
        """Return whether the step lacks its values or its target."""
        return bool(self.arguments) and (not step.values or step.target == Target())


@dataclass(frozen=True, slots=True, kw_only=True)
class InstantAction(Action):
    """Touches no device, and so is served with no read-back."""

    serve: Callable[[Step, Assistant], Awaitable[str]]
    # Whether a step changes a timer or a list. None for an action that only ever answers.
    writes: Callable[[Step], bool] | None = None
    sentences: Collection[Sentence] = ()
    lacks_value: Callable[[Step], bool] | None = None
    # Home Assistant's intents that it runs, with the slots that each is given.
    intents: Mapping[str, Collection[str]] = field(default_factory=dict)
    # Replies named after the response keys with which those intents fail.
    failures: Collection[BaseReplyKey] = ()

    def is_incomplete(self, step: Step) -> bool:
        """Return whether the step lacks a value that it needs."""
        return self.lacks_value is not None and self.lacks_value(step)
