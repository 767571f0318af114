"""Robot vacuums."""

from homeassistant.components.vacuum import VacuumEntityFeature as Feature

from ..consent.candidate import Kind
from .declarations import KindSpec, Unnamed
from .instructions import Command, Commands, Instruction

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

DECLARATIONS = (
    KindSpec(
        Kind.VACUUM,
        domain="vacuum",
        unnamed=Unnamed.ONE,
        commands=_COMMANDS,
        running_state="cleaning",
    ),
)
