"""Scripts, which the owner allows one by one. Running one cannot be undone."""

from ..consent.candidate import Kind
from .declarations import KindSpec, Unnamed
from .instructions import Command, Commands, Instruction
from .scene import read_clause

DECLARATIONS = (
    KindSpec(
        Kind.SCRIPT,
        domain="script",
        unnamed=Unnamed.NONE,
        can_be_group=False,
        read_clause=read_clause,
        commands=Commands(on=Command(Instruction.plain("run", "turn_on"))),
    ),
)
