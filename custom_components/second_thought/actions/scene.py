"""Scenes. Activating one cannot be undone."""

from ..consent.candidate import Kind
from .declarations import KindSpec, Unnamed
from .instructions import Command, Commands, Instruction

DECLARATIONS = (
    KindSpec(
        Kind.SCENE,
        domain="scene",
        unnamed=Unnamed.NONE,
        commands=Commands(on=Command(Instruction.plain("activate", "turn_on"))),
    ),
)
