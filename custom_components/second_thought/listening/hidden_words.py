"""Find a word that the recogniser has left out, as it may be a "no"."""

from collections.abc import Sequence

from ..consent.text import fold
from ..languages import reply_language
from .hearing import Hearing
from .recognition import Transcript
from .segmenter import Segment
from .spare_parts import SpareParts, has_much_softer_word, spare_parts
from .wholeness import has_much_softer_part, parts_to_account_for

# So many letters show that two transcripts begin alike, end alike or have a word in common.
_LETTERS = 3


async def async_hides_a_word(hearing: Hearing, start: int, said: Transcript) -> bool:
    """Return whether a part of the speech is far softer, or makes no difference to the words."""
    speech = hearing.microphone.speech
    parts = parts_to_account_for(speech, Segment(start, said.end), said.text)
    if has_much_softer_part(speech.frames, parts):
        return True
    for part in reversed(parts):
        rest = (
            [Segment(hearing.microphone.lead_in(start), part.start)] if part.start > start else []
        )
        rest += [Segment(part.end, said.end)] if part.end < said.end else []
        if await _async_words_in(hearing, *rest) == fold(said.text):
            return True
    return False


async def async_request_hides_a_word(hearing: Hearing, parts: Sequence[Segment], text: str) -> bool:
    """Return whether a request's words stay the same without some part of its sound.

    A request is too long to be recognised again for each part, so only likely cuts are tried.
    """
    heard, words = hearing.microphone.speech.frames, fold(text)
    if has_much_softer_word(heard, parts):
        return True
    spare = spare_parts(heard, parts, text)
    emphasis = reply_language(hearing.language_tag).phrases.emphasis
    if spare.end and words.endswith(tuple(map(fold, emphasis))):
        return True  # After a pause, recognisers write "now" for a "no".
    whole = Segment(hearing.microphone.lead_in(parts[0].start), parts[-1].end)
    if await _async_has_spare_end(hearing, whole, spare, words):
        return True
    for part in spare.inside:
        around = Segment(whole.start, part.start), Segment(part.end, whole.end)
        if await _async_words_in(hearing, *around) == words:
            return True
    return False


async def _async_has_spare_end(
    hearing: Hearing, whole: Segment, spare: SpareParts, words: str
) -> bool:
    """Return whether the words still begin, or still end, the same with that end cut off."""
    opening, ending = words[:_LETTERS], words[-_LETTERS:]
    if spare.start and spare.end and spare.start < spare.end:
        # One job tests both cuts, unless it returns other words altogether.
        rest = await _async_words_in(hearing, Segment(spare.start, spare.end))
        if rest.startswith(opening) or rest.endswith(ending):
            return True
        if _have_letters_in_common(rest, words):
            return False
    if spare.end:
        rest = await _async_words_in(hearing, Segment(whole.start, spare.end))
        if rest.endswith(ending):
            return True
    if spare.start:
        rest = await _async_words_in(hearing, Segment(spare.start, whole.end))
        return rest.startswith(opening)
    return False


async def _async_words_in(hearing: Hearing, *kept: Segment) -> str:
    return fold(await hearing.recognition.async_transcribe_parts(*kept))


def _have_letters_in_common(one: str, other: str) -> bool:
    return any(one[at : at + _LETTERS] in other for at in range(len(one) - _LETTERS + 1))
