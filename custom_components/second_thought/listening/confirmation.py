"""Listen to the answer to a read-back, and then through the commit window."""

from functools import partial

from ..consent.events import Onset, Window, Words
from ..consent.phrases import Meaning, Phrases
from ..consent.proposal import Proposal
from ..consent.text import fold
from ..consent.transitions import REVOCABLE
from ..dialogue.messages import Heard
from ..execution import clock
from ..execution.gateway import Gateway
from ..languages import reply_language
from ..status.statistics import Statistics
from .frames import FRAME_SECONDS, frames
from .hearing import Hearing
from .hidden_words import async_hides_a_word
from .microphone import BackgroundFoundError
from .pacing import BREATH
from .recognition import Transcript
from .segmenter import Segment
from .voicing import SYLLABLE
from .wholeness import began_too_soon, has_other_voice, went_blank
from .window import Windows, async_next_speech, window_has_passed

# Each segment between pauses this short is recognised by itself. Given "do it" and a
# mumbled "stop" together, an engine may well return "do it" alone.
_PAUSE = 0.096
_SEGMENTS_AT_MOST = 4


class ConfirmationListener:
    """Reports words and the state of the microphone. The session decides what they mean."""

    def __init__(
        self,
        phrases: Phrases,
        gateway: Gateway,
        windows: Windows,
        statistics: Statistics,
    ) -> None:
        """Serve one entry."""
        self._phrases = phrases
        self._gateway = gateway
        self._windows = windows
        self._statistics = statistics

    async def async_hear(self, hearing: Hearing, start: int, onset: Onset) -> Heard | Transcript:
        """Return how a confirmation ended, or the words so far if they are something else."""
        session = hearing.conversation.session
        said = await self._async_first_words(hearing, start)
        if not self._phrases.confirms(said.text):
            return said
        if cancel := await self._async_cancel_in_echo(hearing):
            return Transcript(f"{cancel} {said.text}", said.end)
        are_complete = not await async_hides_a_word(hearing, start, said)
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
            if self._phrases.meaning(said.text) in (Meaning.CONFIRM, Meaning.CANCEL):
                break
            longest = hearing.pacing.full_wait if self._leads_on(hearing, said.text) else BREATH
            await microphone.resumes(said.end, longest)
            resumed_at = microphone.speech.speech_from(said.end)
            if resumed_at is None or resumed_at - said.end > frames(longest):
                break
            after = resumed_at
        return said

    def _leads_on(self, hearing: Hearing, text: str) -> bool:
        """Return whether these are words that may come before the phrase, as "yes" or "just"."""
        phrase = reply_language(hearing.language_tag).phrases.confirm[0]
        return not self._phrases.is_noise(text) and self._phrases.confirms(fold(text) + phrase)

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
        speech = hearing.microphone.speech

        def has_passed() -> bool:
            last, seconds = speech.position - speech.quiet, proposal.terms.window
            return window_has_passed(speech, last, seconds, is_masked=speech.has_talk)

        next_speech = partial(
            async_next_speech,
            hearing.microphone,
            has_passed,
            lambda: speech.is_unsettled,
            recorded,
            lambda: proposal.state in REVOCABLE,
        )
        while (start := await next_speech(end)) is not None:
            onset = session.speech_began(clock.now())
            more = await hearing.recognition.async_transcribe(start, start, _PAUSE)
            goes_with_it = await self._async_goes_with_phrase(hearing, text, end, start, more)
            if not goes_with_it or await async_hides_a_word(hearing, start, more):
                lateness = (start - end) * FRAME_SECONDS
                self._statistics.time("revoked_after", lateness, proposal.plan.kind)
                return f"{text} {await self._async_objection(hearing, start, more, onset) or '…'}"
            session.words_heard(Words(onset, Meaning.POLITENESS), clock.now())
            text, end = f"{text} {more.text}", more.end
        opened, first = frames(hearing.microphone.arrivals.opened_at), speech.segments[0].start
        window = self._windows.describe(
            hearing,
            has_passed=has_passed(),
            lacks_sound=began_too_soon(speech, opened, first) or went_blank(speech, first),
            had_other_voice=has_other_voice(speech),
        )
        session.window_closed(proposal, window)
        return text

    async def _async_goes_with_phrase(
        self, hearing: Hearing, text: str, end: int, start: int, more: Transcript
    ) -> bool:
        """Return whether speech in the window is politeness, the phrase again or its last word."""
        if self._phrases.is_politeness(more.text) or self._phrases.confirms(more.text):
            return True
        whole = f"{text} {more.text}"
        if self._phrases.is_noise(more.text) or not self._phrases.confirms(whole):
            return False
        # "Now" is much like "no", so it must follow at once, and read the same in its context.
        first = hearing.microphone.lead_in(hearing.microphone.speech.segments[0].start)
        return start - end < frames(BREATH) and fold(whole) == fold(
            await hearing.recognition.async_transcribe_parts(Segment(first, more.end))
        )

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
