"""Listen through the commit window of a request that needs no read-back."""

from dataclasses import replace

from ..consent.proposal import Speaker
from ..consent.quick import QUICK_WINDOW
from ..dialogue.messages import Heard, Watched
from ..dialogue.quick import QuickChanges
from ..execution import clock
from ..execution.gateway import Gateway
from ..planners.chain import PlanningJob
from .hearing import Hearing
from .hidden_words import async_hides_a_word
from .recognition import Transcript
from .window import Windows, async_next_speech


class QuickListener:
    """The ledger is written during the window, so that the call can follow it at once."""

    def __init__(self, quick: QuickChanges, gateway: Gateway, windows: Windows) -> None:
        """Serve one entry."""
        self._quick = quick
        self._gateway = gateway
        self._windows = windows

    async def async_applies(self, hearing: Hearing, job: PlanningJob) -> bool:
        """Return whether the words so far look like a quick change."""
        speaker = Speaker(satellite_id=hearing.satellite_id)
        return await self._quick.async_expects(job.reading, speaker)

    async def async_watch(
        self, hearing: Hearing, start: int, said: Transcript, job: PlanningJob, wait: float
    ) -> Heard | None:
        """End the turn after the window, or return None if the speaker goes on."""
        seconds, (ids, recorded) = max(wait, QUICK_WINDOW), self._gateway.record_ahead()
        hides_a_word = await async_hides_a_word(hearing, start, said)
        resumed_at = await async_next_speech(
            hearing.microphone, seconds, recorded, lambda: hearing.conversation.job is job, said.end
        )
        if resumed_at is not None:
            return None
        window = self._windows.describe(hearing, seconds)
        if hides_a_word:
            window = replace(window, had_other_voice=True)
        return Heard(said.text, job=job, watched=Watched(window, clock.now(), ids))
