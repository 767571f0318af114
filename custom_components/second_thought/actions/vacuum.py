"""Robot vacuums."""

from homeassistant.components.vacuum import VacuumEntityFeature as Feature

from ..consent.candidate import Kind
from ..languages.roles import Role
from .declarations import KindSpec, Unnamed
from .errors import IncoherentError
from .frame import Frame, Operation
from .instructions import Command, Commands, Instruction
from .shared import CONTROL, SET_POWER

_START = Instruction.plain("start", "start")
_DOCK = Instruction.plain("dock", "return_to_base")

_COMMANDS = Commands(
    on=Command(_START, Feature.START, undone_by="dock"),
    off=Command(_DOCK, Feature.RETURN_HOME),
    start=Command(_START, Feature.START, undone_by="dock", implies_kind=True),
    dock=Command(_DOCK, Feature.RETURN_HOME, implies_kind=True),
    stop=Command(Instruction.plain("stop", "stop"), Feature.STOP),
    pause=Command(Instruction.plain("pause", "pause"), Feature.PAUSE),
)


def read_clause(frame: Frame) -> Operation:
    """Read a command or a power."""
    command = frame.take(Role.COMMAND)
    if command is None:
        return SET_POWER, frame.take_power()
    command = "start" if command == "play" else command
    if command not in _COMMANDS:
        raise IncoherentError
    return CONTROL, {"command": command}


DECLARATIONS = (
    KindSpec(
        Kind.VACUUM,
        domain="vacuum",
        unnamed=Unnamed.ONE,
        read_clause=read_clause,
        commands=_COMMANDS,
        running_state="cleaning",
    ),
)
