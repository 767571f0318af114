"""Switches and plugs."""

from ..consent.candidate import Kind
from .declarations import KindSpec, Unnamed
from .frame import Frame, Operation
from .instructions import TURN_OFF, TURN_ON, Command, Commands
from .shared import SET_POWER


def read_clause(frame: Frame) -> Operation:
    """Read a power."""
    return SET_POWER, frame.take_power()


DECLARATIONS = (
    KindSpec(
        Kind.SWITCH,
        domain="switch",
        unnamed=Unnamed.ONE,
        read_clause=read_clause,
        commands=Commands(on=Command(TURN_ON), off=Command(TURN_OFF)),
        usual_state="on",
        running_state="on",
    ),
)
