"""Find a word that the recogniser has left out, as it may be a "no"."""

from collections.abc import Sequence

from ..consent.text import fold
from ..languages import reply_language
from .hearing import Hearing
from .recognition import Transcript
from .segmenter import Segment
from .spare_parts import has_much_softer_word, spare_parts
from .wholeness import has_much_softer_part, parts_to_account_for

# So many letters show that two transcripts begin alike, end alike or have a word in common.
_LETTERS = 3


async def async_hides_a_word(hearing: Hearing, start: int, said: Transcript) -> bool:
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


async def async_request_hides_a_word(hearing: Hearing, parts: Sequence[Segment], text: str) -> bool:
    """Return the same of a request, which is too long to be recognised again for each part."""
    heard, words = hearing.microphone.speech.frames, fold(text)
    if has_much_softer_word(heard, parts):
        return True
    spare = spare_parts(heard, parts, text)
    emphasis = reply_language(hearing.language_tag).phrases.emphasis
    if spare.end and words.endswith(tuple(map(fold, emphasis))):
        return True  # After a pause, recognisers write "now" for a "no".
    first, last = hearing.microphone.lead_in(parts[0].start), parts[-1].end

    async def async_words_in(*kept: Segment) -> str:
        return fold(await hearing.recognition.async_transcribe_parts(*kept))

    async def async_keeps_its_ends(start: int | None, end: int | None) -> bool:
        rest = await async_words_in(Segment(start or first, end or last))
        if (start and rest.startswith(words[:_LETTERS])) or (
            end and rest.endswith(words[-_LETTERS:])
        ):
            return True
        if not (start and end) or any(rest[at : at + _LETTERS] in words for at in _starts(rest)):
            return False
        # Other words altogether do not show which of the two cuts made the difference.
        return await async_keeps_its_ends(None, end) or await async_keeps_its_ends(start, None)

    if spare.start and spare.end and spare.start >= spare.end:
        cuts = [(None, spare.end), (spare.start, None)]
    else:
        cuts = [(spare.start, spare.end)] if spare.start or spare.end else []
    for start, end in cuts:
        if await async_keeps_its_ends(start, end):
            return True
    for part in spare.inside:
        if await async_words_in(Segment(first, part.start), Segment(part.end, last)) == words:
            return True
    return False


def _starts(text: str) -> range:
    return range(len(text) - _LETTERS + 1)
