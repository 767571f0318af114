"""Listen through the commit window of a request that needs no read-back."""

from ..consent.proposal import Speaker
from ..consent.quick import QUICK_WINDOW
from ..consent.text import fold
from ..consent.transitions import PENDING
from ..dialogue.messages import Heard, Watched
from ..dialogue.quick import QuickChanges
from ..execution import clock
from ..execution.gateway import Gateway
from ..languages import reply_language
from ..planners.chain import PlanningJob
from .effort import Effort
from .frames import FRAME_SECONDS, frames
from .hearing import Hearing
from .hidden_words import async_request_hides_a_word
from .pacing import BREATH
from .recognition import RecogniserError, Transcript
from .segmenter import Segment
from .window import Windows, async_next_speech, window_has_passed
from .witness import Witness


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

    def wait_after_cancel(self, hearing: Hearing) -> float:
        """Return the least pause after a cancel phrase, which may halt or put back a change."""
        is_on = self._quick.is_on_for(Speaker(satellite_id=hearing.satellite_id))
        return QUICK_WINDOW if is_on and not hearing.conversation.session.current(PENDING) else 0.0

    async def async_watch(
        self,
        hearing: Hearing,
        effort: Effort,
        start: int,
        said: Transcript,
        job: PlanningJob,
        wait: float,
    ) -> Heard | None:
        """End the turn after the window, or return None if the speaker goes on."""
        microphone, speech = hearing.microphone, hearing.microphone.speech
        effort.recorded_ahead = effort.recorded_ahead or self._gateway.record_ahead()
        ids, recorded = effort.recorded_ahead
        # The witness learns the room's noise from the quiet after the request, so wait for some.
        if await microphone.resumes(said.end, BREATH):
            return None
        witness = Witness(speech, Segment(start, said.end), frames(microphone.arrivals.opened_at))
        is_in_doubt = (
            # The same words as before the last pause: the sound since then was not written down.
            fold(said.text) == effort.outdated_words
            or _may_be_our_own(hearing, witness.parts[0].start)
            or await _async_hides_a_word(hearing, witness, said.text)
        )

        def has_passed() -> bool:
            seconds = max(wait, QUICK_WINDOW)
            return window_has_passed(speech, witness.end, seconds, is_masked=witness.is_masked)

        resumed_at = await async_next_speech(
            microphone,
            has_passed,
            witness.is_unsettled,
            recorded,
            lambda: hearing.conversation.job is job,
            said.end,
        )
        if resumed_at is not None:
            return None
        window = self._windows.describe(
            hearing,
            has_passed=has_passed(),
            lacks_sound=witness.lacks_sound(),
            had_other_voice=is_in_doubt or witness.heard_other_voice(),
        )
        return Heard(said.text, job=job, watched=Watched(window, clock.now(), ids))


def _may_be_our_own(hearing: Hearing, start: int) -> bool:
    """Return whether the speech may be a read-back or a reply, which both sound like requests.

    Some satellites report a reply as played, and open the microphone, before it has begun.
    """
    conversation = hearing.conversation
    if conversation.session.current(PENDING):
        return True
    if (last := conversation.memory.last_reply) is None:
        return False
    reply, given_at = last
    began_at = clock.now() - (hearing.microphone.speech.position - start) * FRAME_SECONDS
    pace = reply_language(hearing.language_tag).characters_per_second
    return began_at < given_at + len(reply.text) / pace


async def _async_hides_a_word(hearing: Hearing, witness: Witness, text: str) -> bool:
    """Ask the engine only if nothing is in doubt yet. If it fails, that is a doubt."""
    if witness.lacks_sound() or witness.heard_other_voice():
        return True
    try:
        return await async_request_hides_a_word(hearing, witness.parts, text)
    except RecogniserError:
        return True
