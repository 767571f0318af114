"""Listen to the answer to a read-back, and then through the commit window."""

import asyncio
import math

from homeassistant.util.ulid import ulid_now

from .. import clock
from ..consent.phrases import Meaning
from ..consent.proposal import Proposal
from ..consent.text import fold
from ..consent.transitions import REVOCABLE, Reason
from ..dialogue.messages import Heard, Verdict
from .frames import FRAME_SECONDS, frames
from .hearing import Hearing
from .microphone import BackgroundFoundError, Closed
from .pacing import BREATH
from .recognition import Transcript
from .stretches import Stretch
from .voicing import SYLLABLE
from .wholeness import (
    began_too_soon,
    has_much_softer_part,
    has_other_voice,
    parts_to_account_for,
    went_blank,
)

# Each stretch between pauses this short is recognised by itself. Given "do it" and a
# mumbled "stop" together, an engine may well return "do it" alone.
_PAUSE = 0.096
_STRETCHES_AT_MOST = 4
# Talk in the background hides the soft end of one word and the soft start of the next.
_HIDDEN_BY_TALK = 0.35
_BENEFIT_OF_DOUBT = frames(0.35)


async def async_hear_answer(hearing: Hearing, start: int, revision: int) -> Heard | Transcript:
    """Return how a confirmation ended, or the words so far if they are something else."""
    began_at, consent = clock.now(), hearing.conversation.consent
    said = await _async_first_words(hearing, start)
    if not hearing.parts.phrases.confirms(said.text):
        return said
    if cancel := await _async_cancel_in_echo(hearing):
        return Transcript(f"{cancel} {said.text}", said.end)
    has_hidden_word = await _async_hides_a_word(hearing, start, said)
    permit = consent.confirm(ulid_now(), revision, began_at, clock.now())
    if permit is None or consent.proposal is None:
        return said
    proposal = consent.proposal
    if has_hidden_word:
        consent.drop(Reason.SPEECH)
        return Heard(Verdict.INTERRUPTED, said.text, proposal)
    recorded = hearing.parts.gateway.record(proposal, permit)
    try:
        return await _async_watch_window(hearing, proposal, said, recorded)
    except BackgroundFoundError:
        consent.drop(Reason.SPEECH)
        return Heard(Verdict.INTERRUPTED, said.text, proposal)


async def _async_first_words(hearing: Hearing, start: int) -> Transcript:
    """Take in one stretch after another, for as long as they may lead up to a confirm phrase."""
    microphone, phrases, after = hearing.microphone, hearing.parts.phrases, start
    for _ in range(_STRETCHES_AT_MOST):
        said = await hearing.recognition.async_transcribe(start, after, _PAUSE)
        meaning = phrases.meaning(said.text)
        if meaning in (Meaning.CONFIRM, Meaning.CANCEL):
            break
        leads_on = meaning in (Meaning.AGREEMENT, Meaning.WAKE_WORD)
        longest = (
            hearing.pacing.full_wait if leads_on or phrases.is_politeness(said.text) else BREATH
        )
        await microphone.resumes(said.end, longest)
        resumed_at = microphone.speech.speech_from(said.end)
        if resumed_at is None or resumed_at - said.end > frames(longest):
            break
        after = resumed_at
    return said


async def _async_cancel_in_echo(hearing: Hearing) -> str | None:
    """Return the cancel phrase, if that is what was taken for the tail of our read-back."""
    speech = hearing.microphone.speech
    if speech.has_talk or speech.echo_end < SYLLABLE:
        return None
    text = await hearing.recognition.async_transcribe_parts(Stretch(0, speech.echo_end))
    return text if hearing.parts.phrases.meaning(text) is Meaning.CANCEL else None


async def _async_hides_a_word(hearing: Hearing, start: int, said: Transcript) -> bool:
    """Return whether a part of the speech is far softer, or makes no difference to the words."""
    speech = hearing.microphone.speech
    parts = parts_to_account_for(speech, Stretch(start, said.end), said.text)
    if has_much_softer_part(speech, parts):
        return True
    for part in reversed(parts):
        rest = (
            [Stretch(hearing.microphone.lead_in(start), part.start)] if part.start > start else []
        )
        rest += [Stretch(part.end, said.end)] if part.end < said.end else []
        if fold(await hearing.recognition.async_transcribe_parts(*rest)) == fold(said.text):
            return True
    return False


async def _async_watch_window(
    hearing: Hearing, proposal: Proposal, said: Transcript, recorded: asyncio.Task[bool]
) -> Heard:
    microphone, consent = hearing.microphone, hearing.conversation.consent
    text, end = said.text, said.end
    while (start := await _async_next_speech(hearing, proposal, end, recorded)) is not None:
        consent.hold()
        more = await hearing.recognition.async_transcribe(start, start, _PAUSE)
        if not hearing.parts.phrases.is_politeness(more.text) or await _async_hides_a_word(
            hearing, start, more
        ):
            lateness = (start - end) * FRAME_SECONDS
            hearing.parts.statistics.time("revoked_after", lateness, proposal.plan.kind)
            words = await _async_revoke(hearing, start, more)
            return Heard(Verdict.INTERRUPTED, f"{text} {words or '…'}", proposal)
        text, end = f"{text} {more.text}", more.end
        consent.release(clock.now())
    if proposal.state in REVOCABLE and (doubt := _doubt(hearing, proposal)):
        consent.drop(doubt)
        return Heard(Verdict.INTERRUPTED, text, proposal)
    if microphone.closed is Closed.ENDED:
        return Heard(Verdict.CONFIRMED_UNWATCHED, text, proposal)
    return Heard(Verdict.CONFIRMED, text, proposal)


def _doubt(hearing: Hearing, proposal: Proposal) -> Reason | None:
    """Return why the answer was not heard whole, now that all of it is in."""
    microphone, speech = hearing.microphone, hearing.microphone.speech
    if hearing.is_muted():
        return Reason.SATELLITE_DEAF
    if microphone.closed not in (None, Closed.ENDED):
        return Reason.STREAM_BROKEN
    if speech.quiet < _window(hearing, proposal) and not hearing.is_push_to_talk:
        return Reason.CUT_OFF
    arrivals = microphone.arrivals
    if (
        arrivals.has_lost_audio
        or arrivals.is_behind
        or went_blank(speech)
        or began_too_soon(speech, frames(arrivals.opened_at))
    ):
        return Reason.UNCLEAR
    return Reason.SPEECH if has_other_voice(speech) else None


def _window(hearing: Hearing, proposal: Proposal) -> int:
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
        lambda: is_over() or (speech.quiet >= _window(hearing, proposal) and recorded.done()),
        recorded,
    )
    last_doubt = speech.position + _BENEFIT_OF_DOUBT

    def is_calm() -> bool:
        is_settled = not speech.is_unsettled or speech.position >= last_doubt
        return is_settled and microphone.is_caught_up and not microphone.arrivals.is_behind

    await microphone.until(lambda: is_over() or is_calm())
    return speech.speech_from(end) if proposal.state in REVOCABLE else None


async def _async_revoke(hearing: Hearing, start: int, said: Transcript) -> str:
    """Let the speaker finish, as "never … mind" is a cancel and needs no second offer."""
    phrases, consent = hearing.parts.phrases, hearing.conversation.consent
    is_cancel = phrases.meaning(said.text) is Meaning.CANCEL
    if not is_cancel and await hearing.microphone.resumes(said.end, 2 * BREATH):
        said = await hearing.recognition.async_transcribe(start, said.end, 2 * BREATH)
        is_cancel = phrases.meaning(said.text) is Meaning.CANCEL
    if is_cancel:
        consent.cancel(Reason.CANCEL_PHRASE)
    else:
        consent.drop(Reason.SPEECH)
    return said.text
