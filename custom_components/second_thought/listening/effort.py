"""What one utterance has cost so far, however often listening to it starts over."""

import asyncio
from dataclasses import dataclass

from ..consent.proposal import Ids


@dataclass(slots=True)
class Effort:
    """Work that is not to be done again and again."""

    wasted_jobs: int = 0
    model_calls: int = 0
    # The ids of a quick change, and their write to the ledger.
    recorded_ahead: tuple[Ids, asyncio.Task[bool]] | None = None
    # The folded words of the last transcript that more speech followed.
    outdated_words: str | None = None
