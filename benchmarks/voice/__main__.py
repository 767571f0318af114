"""Time spoken exchanges, and print the tables of docs/development/benchmarks.md."""

import argparse
import asyncio
import logging
from pathlib import Path

from homeassistant.const import __version__

from . import calls, crowd, hesitations, replies, spellings


def main() -> None:
    """Run the parts that were asked for, one after another."""
    parser = argparse.ArgumentParser(prog="benchmarks/run voice", description=__doc__)
    parser.add_argument("--timeline", type=Path, default=Path("docs/images/timeline.png"))
    parser.add_argument("--requests", type=int, help="how many the two `calls` parts make at most")
    parts = {
        "calls": lambda: calls.with_stand_ins(arguments.requests, arguments.timeline),
        "real-calls": lambda: calls.with_real_engines(arguments.requests),
        "replies": replies.with_stand_ins,
        "real-engines": replies.with_real_engines,
        "slow-recognisers": hesitations.on_slow_recognisers,
        "model-calls": hesitations.model_calls,
        "crowd": crowd.at_once,
        "spellings": spellings.through_whisper,
    }
    parser.add_argument("parts", nargs="*", choices=list(parts), help="all of them by default")
    arguments = parser.parse_args()
    logging.basicConfig(level=logging.ERROR)
    print(f"Home Assistant {__version__}")
    for name in arguments.parts or parts:
        asyncio.run(parts[name]())


if __name__ == "__main__":
    main()
