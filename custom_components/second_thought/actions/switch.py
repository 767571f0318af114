"""Switches and plugs."""

from ..consent.candidate import Kind
from .declarations import KindSpec, Unnamed
from .instructions import TURN_OFF, TURN_ON, Command, Commands

DECLARATIONS = (
    KindSpec(
        Kind.SWITCH,
        domain="switch",
        unnamed=Unnamed.ONE,
        commands=Commands(on=Command(TURN_ON), off=Command(TURN_OFF)),
        usual_state="on",
        running_state="on",
    ),
)
