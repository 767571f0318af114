"""Listen to the answer to a read-back, and then through the commit window."""

import asyncio
import math

from homeassistant.core import HomeAssistant

from ..assist.satellites import Satellites
from ..assist.voice_support import has_voice_support
from ..consent.events import Onset, Window, Words
from ..consent.phrases import Meaning, Phrases
from ..consent.proposal import Proposal
from ..consent.text import fold
from ..consent.transitions import REVOCABLE
from ..dialogue.messages import Heard
from ..execution import clock
from ..execution.gateway import Gateway
from ..status.statistics import Statistics
from .frames import FRAME_SECONDS, frames
from .hearing import Hearing
from .microphone import BackgroundFoundError, Closed
from .pacing import BREATH
from .recognition import Transcript
from .segmenter import Segment
from .voicing import SYLLABLE
from .wholeness import (
    began_too_soon,
    has_much_softer_part,
    has_other_voice,
    parts_to_account_for,
    went_blank,
)

# Each segment between pauses this short is recognised by itself. Given "do it" and a
# mumbled "stop" together, an engine may well return "do it" alone.
_PAUSE = 0.096
_SEGMENTS_AT_MOST = 4
# Talk in the background hides the soft end of one word and the soft start of the next.
_HIDDEN_BY_TALK = 0.35
# A sound at the end of the window gets this long to turn into a word.
_BENEFIT_OF_DOUBT = frames(0.35)
_LEADING_ON = (Meaning.AGREEMENT, Meaning.WAKE_WORD)


class ConfirmationListener:
    """Reports words and the state of the microphone. The session decides what they mean."""

    def __init__(
        self,
        hass: HomeAssistant,
        phrases: Phrases,
        gateway: Gateway,
        satellites: Satellites,
        statistics: Statistics,
    ) -> None:
        """Serve one entry."""
        self._hass = hass
        self._phrases = phrases
        self._gateway = gateway
        self._satellites = satellites
        self._statistics = statistics

    async def async_hear(self, hearing: Hearing, start: int, onset: Onset) -> Heard | Transcript:
        """Return how a confirmation ended, or the words so far if they are something else."""
        session = hearing.conversation.session
        said = await self._async_first_words(hearing, start)
        if not self._phrases.confirms(said.text):
            return said
        if cancel := await self._async_cancel_in_echo(hearing):
            return Transcript(f"{cancel} {said.text}", said.end)
        are_complete = not await _async_hides_a_word(hearing, start, said)
        proposal = session.words_heard(Words(onset, Meaning.CONFIRM, are_complete), clock.now())
        if proposal is None:
            return said
        try:
            return Heard(await self._async_watch_window(hearing, proposal, said), proposal)
        except BackgroundFoundError:
            session.window_closed(proposal, Window(had_other_voice=True))
            return Heard(said.text, proposal)

    async def _async_first_words(self, hearing: Hearing, start: int) -> Transcript:
        """Take in one segment after another, while they may lead up to a confirm phrase."""
        microphone, after = hearing.microphone, start
        for _ in range(_SEGMENTS_AT_MOST):
            said = await hearing.recognition.async_transcribe(start, after, _PAUSE)
            meaning = self._phrases.meaning(said.text)
            if meaning in (Meaning.CONFIRM, Meaning.CANCEL):
                break
            leads_on = meaning in _LEADING_ON or self._phrases.is_politeness(said.text)
            longest = hearing.pacing.full_wait if leads_on else BREATH
            await microphone.resumes(said.end, longest)
            resumed_at = microphone.speech.speech_from(said.end)
            if resumed_at is None or resumed_at - said.end > frames(longest):
                break
            after = resumed_at
        return said

    async def _async_cancel_in_echo(self, hearing: Hearing) -> str | None:
        """Return the cancel phrase, if that is what was taken for the tail of our read-back."""
        speech = hearing.microphone.speech
        if speech.has_talk or speech.echo_end < SYLLABLE:
            return None
        text = await hearing.recognition.async_transcribe_parts(Segment(0, speech.echo_end))
        return text if self._phrases.meaning(text) is Meaning.CANCEL else None

    async def _async_watch_window(
        self, hearing: Hearing, proposal: Proposal, said: Transcript
    ) -> str:
        """Follow a permit to the end of its window, and return all that was said."""
        session, text, end = hearing.conversation.session, said.text, said.end
        assert proposal.permit is not None
        recorded = self._gateway.record(proposal, proposal.permit)
        while (start := await _async_next_speech(hearing, proposal, end, recorded)) is not None:
            onset = session.speech_began(clock.now())
            more = await hearing.recognition.async_transcribe(start, start, _PAUSE)
            is_polite = self._phrases.is_politeness(more.text)
            if not is_polite or await _async_hides_a_word(hearing, start, more):
                lateness = (start - end) * FRAME_SECONDS
                self._statistics.time("revoked_after", lateness, proposal.plan.kind)
                return f"{text} {await self._async_objection(hearing, start, more, onset) or '…'}"
            session.words_heard(Words(onset, Meaning.POLITENESS), clock.now())
            text, end = f"{text} {more.text}", more.end
        session.window_closed(proposal, self._window(hearing, proposal))
        return text

    async def _async_objection(
        self, hearing: Hearing, start: int, said: Transcript, onset: Onset
    ) -> str:
        """Let the speaker finish, as "never … mind" is a cancel and needs no second offer."""
        meaning = self._phrases.meaning
        if meaning(said.text) is not Meaning.CANCEL and await hearing.microphone.resumes(
            said.end, 2 * BREATH
        ):
            said = await hearing.recognition.async_transcribe(start, said.end, 2 * BREATH)
        words = Words(onset, meaning(said.text), are_complete=False)
        hearing.conversation.session.words_heard(words, clock.now())
        return said.text

    def _window(self, hearing: Hearing, proposal: Proposal) -> Window:
        microphone = hearing.microphone
        speech, arrivals = microphone.speech, microphone.arrivals
        # In a browser or on a phone, only the person ends the stream, by letting go of a button.
        is_push_to_talk = hearing.satellite_id is None and not has_voice_support(self._hass)
        return Window(
            was_muted=self._satellites.is_deaf(hearing.satellite_id),
            stream_broke=microphone.closed not in (None, Closed.ENDED),
            stream_ended=microphone.closed is Closed.ENDED,
            was_cut_short=speech.quiet < _quiet_needed(hearing, proposal) and not is_push_to_talk,
            audio_is_missing=arrivals.has_lost_audio
            or arrivals.is_behind
            or went_blank(speech)
            or began_too_soon(speech, frames(arrivals.opened_at)),
            had_other_voice=has_other_voice(speech),
        )


async def _async_hides_a_word(hearing: Hearing, start: int, said: Transcript) -> bool:
    """Return whether a part of the speech is far softer, or makes no difference to the words."""
    speech = hearing.microphone.speech
    parts = parts_to_account_for(speech, Segment(start, said.end), said.text)
    if has_much_softer_part(speech, parts):
        return True
    for part in reversed(parts):
        rest = (
            [Segment(hearing.microphone.lead_in(start), part.start)] if part.start > start else []
        )
        rest += [Segment(part.end, said.end)] if part.end < said.end else []
        if fold(await hearing.recognition.async_transcribe_parts(*rest)) == fold(said.text):
            return True
    return False


def _quiet_needed(hearing: Hearing, proposal: Proposal) -> int:
    hidden = _HIDDEN_BY_TALK if hearing.microphone.speech.has_talk else 0.0
    return math.ceil((proposal.terms.window + hidden) / FRAME_SECONDS)


async def _async_next_speech(
    hearing: Hearing, proposal: Proposal, end: int, recorded: asyncio.Task[bool]
) -> int | None:
    """Return where speech begins, or None once the window has passed without any."""
    microphone, speech = hearing.microphone, hearing.microphone.speech

    def is_over() -> bool:
        has_spoken = speech.speech_from(end) is not None
        return has_spoken or bool(microphone.closed) or proposal.state not in REVOCABLE

    await microphone.until(
        lambda: is_over() or (speech.quiet >= _quiet_needed(hearing, proposal) and recorded.done()),
        recorded,
    )
    last_doubt = speech.position + _BENEFIT_OF_DOUBT

    def is_calm() -> bool:
        is_settled = not speech.is_unsettled or speech.position >= last_doubt
        return is_settled and microphone.is_caught_up and not microphone.arrivals.is_behind

    await microphone.until(lambda: is_over() or is_calm())
    return speech.speech_from(end) if proposal.state in REVOCABLE else None
