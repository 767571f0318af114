"""Run the state machine of tests/promise for many steps. A breach is shrunk and printed."""

import argparse
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory
import time

from tests.promise.machine import explore
from tests.promise.world import open_world

# Hypothesis remembers every story of a run, so a long run is many short ones.
STORIES_PER_SEED = 250


def main() -> None:
    """Print what the run covered."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--steps", type=int, default=1_000_000)
    parser.add_argument("--seed", type=int, default=1, help="the first seed")
    options = parser.parse_args()
    tally: Counter[str] = Counter()
    with TemporaryDirectory() as folder, open_world(Path(folder)) as world:
        started, seed = time.process_time(), options.seed
        while tally["steps"] < options.steps:
            tally += explore(world, STORIES_PER_SEED, seed)
            print(f"seed {seed}: {tally['steps']:,} steps", flush=True)
            seed += 1
        print(f"No breach in {time.process_time() - started:.0f} s of processor time.")
        for title, counts in (("Ran", tally), ("Proposals ended", world.endings)):
            print(f"{title}: " + ", ".join(f"{n:,} {name}" for name, n in counts.most_common()))


if __name__ == "__main__":
    main()
