"""Write the state diagram in docs/development/architecture.md from the transition table."""

from collections import defaultdict
from pathlib import Path
import re

from custom_components.second_thought.consent.transitions import TRANSITIONS, State

PAGE = Path(__file__).parent.parent / "docs" / "development" / "architecture.md"


def diagram() -> str:
    """Return the diagram, as a Mermaid block."""
    arrows = defaultdict(list)
    for state, moves in TRANSITIONS.items():
        for move, target in moves.items():
            arrows[state, target].append(move)
    lines = [f"{start} --> {end}: {', '.join(moves)}" for (start, end), moves in arrows.items()]
    body = "\n    ".join(("stateDiagram-v2", f"[*] --> {State.READING_BACK}", *lines))
    return f"```mermaid\n{body}\n```"


if __name__ == "__main__":
    PAGE.write_text(re.sub(r"```mermaid\n.*?```", diagram(), PAGE.read_text(), flags=re.DOTALL))
