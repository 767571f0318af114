"""The one clock that leases and permits run on."""

import time


def now() -> float:
    """Return seconds that never run backwards."""
    return time.monotonic()
