"""Scenes. Activating one cannot be undone."""

from ..consent.candidate import Kind
from ..languages.roles import Role
from .declarations import KindSpec, Unnamed
from .frame import Frame, Operation
from .instructions import Command, Commands, Instruction
from .shared import SET_POWER


def read_clause(frame: Frame) -> Operation:
    """Read "play", "start" or the name alone as "on"."""
    if frame.peek(Role.COMMAND) == "play":
        frame.take(Role.COMMAND)
    return SET_POWER, frame.take_power() or {"power": "on"}


DECLARATIONS = (
    KindSpec(
        Kind.SCENE,
        domain="scene",
        unnamed=Unnamed.NONE,
        read_clause=read_clause,
        commands=Commands(on=Command(Instruction.plain("activate", "turn_on"))),
    ),
)
