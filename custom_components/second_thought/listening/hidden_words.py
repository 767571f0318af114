"""Find a word that the recogniser has left out, as it may be a "no"."""

from ..consent.text import fold
from .hearing import Hearing
from .recognition import Transcript
from .segmenter import Segment
from .wholeness import has_much_softer_part, parts_to_account_for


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
