"""A Wyoming speech synthesiser that hums for as long as the text would take to say."""

import asyncio
from collections.abc import Callable
import re
import unicodedata

from wyoming.audio import AudioChunk, AudioStart, AudioStop
from wyoming.event import async_write_event
from wyoming.info import Info, TtsProgram, TtsVoice
from wyoming.tts import Synthesize

from .audio import RATE, WIDTH, noise
from .wyoming_service import Engine, artifact

# Seconds a character, by the start of its Unicode name.
_PACE = {"CJK": 0.25, "HIRAGANA": 0.13, "KATAKANA": 0.13, "DIGIT": 0.3, "IDEOGRAPHIC": 0.3}
_LATIN_PACE = 0.065


def speaking_time(text: str) -> float:
    """Estimate how many seconds a voice takes to say a text."""
    kinds = (unicodedata.name(character, "").replace("-", " ").split(" ")[0] for character in text)
    return 0.2 + sum(_PACE.get(kind, _LATIN_PACE) for kind in kinds)


def _language_of(text: str) -> str:
    """Guess the language, which Wyoming does not send when the pipeline names no voice."""
    return "ja" if re.search("[ぁ-ヿ]", text) else "en"


def hum(text: str, _language: str) -> bytes:
    """Return a hum that lasts as long as the text would take to say."""
    return noise("hum", speaking_time(text), level_db=-20)


class Synthesiser(Engine):
    """Records the texts it is given. A `voice`, from text and language to PCM, makes it speak."""

    def __init__(
        self,
        delay: float = 0,
        *,
        name: str = "Synthesiser",
        languages: tuple[str, ...] = ("en", "ja"),
        voice: Callable[[str, str], bytes] = hum,
    ) -> None:
        super().__init__(name, delay, languages)
        self.texts: list[str] = []
        self._voice = voice

    def info(self) -> Info:
        voices = [TtsVoice(**artifact(code), languages=[code]) for code in self.languages]
        return Info(tts=[TtsProgram(**artifact(self.name), voices=voices)])

    async def serve(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        async for event in self.events(reader, writer):
            if not Synthesize.is_type(event.type):
                continue
            request = Synthesize.from_event(event)
            self.texts.append(request.text)
            await self.suffer_fault(writer)
            language = (request.voice and request.voice.name) or _language_of(request.text)
            pcm, _ = await asyncio.gather(
                asyncio.to_thread(self._voice, request.text, language), asyncio.sleep(self.delay)
            )
            for part in (AudioStart(RATE, WIDTH, 1), AudioChunk(RATE, WIDTH, 1, pcm), AudioStop()):
                await async_write_event(part.event(), writer)
