"""A speech-to-text entity that reads the words off a scene, in the event loop's own time."""

import asyncio
from collections.abc import AsyncIterable, Callable
from dataclasses import dataclass
from typing import Literal

from homeassistant.components import stt

from .scene import Scene

RECOGNISER_SECONDS = 0.3
AUDIO = {
    "format": stt.AudioFormats.WAV,
    "codec": stt.AudioCodecs.PCM,
    "bit_rate": stt.AudioBitRates.BITRATE_16,
    "sample_rate": stt.AudioSampleRates.SAMPLERATE_16000,
    "channel": stt.AudioChannels.CHANNEL_MONO,
}

type Transcribe = Callable[[list[bytes]], str]


@dataclass
class Job:
    """One request for a transcript. Times are seconds from the opening of the microphone."""

    first_audio_at: float | None = None
    audio_ended_at: float | None = None
    text: str | None = None


class SceneReader(stt.SpeechToTextEntity):
    """Answers `delay` seconds after the audio ends, or suffers its `fault`."""

    _attr_name = "Scene reader"
    supported_languages = ("en", "ja")
    supported_formats = (AUDIO["format"],)
    supported_codecs = (AUDIO["codec"],)
    supported_bit_rates = (AUDIO["bit_rate"],)
    supported_sample_rates = (AUDIO["sample_rate"],)
    supported_channels = (AUDIO["channel"],)

    def __init__(self) -> None:
        self.delay = RECOGNISER_SECONDS
        self.fault: Literal["fail", "hang", "disconnect"] | None = None
        self._transcribe: Transcribe = Scene([]).words_in
        self._jobs: list[Job] = []
        self._began = 0.0

    def begin(self, transcribe: Transcribe) -> list[Job]:
        """Turn to a microphone that opens now, and return a list that grows with its jobs."""
        self._transcribe, self._jobs, self._began = (
            transcribe,
            [],
            asyncio.get_running_loop().time(),
        )
        return self._jobs

    async def async_process_audio_stream(
        self, metadata: stt.SpeechMetadata, stream: AsyncIterable[bytes]
    ) -> stt.SpeechResult:
        self._jobs.append(job := Job())
        audio = []
        async for chunk in stream:
            job.first_audio_at = (
                job.first_audio_at or asyncio.get_running_loop().time() - self._began
            )
            audio.append(chunk)
        job.audio_ended_at = asyncio.get_running_loop().time() - self._began
        match self.fault:
            case "fail":
                return stt.SpeechResult(None, stt.SpeechResultState.ERROR)
            case "hang":
                await asyncio.Event().wait()
            case "disconnect":
                raise ConnectionResetError
        await asyncio.sleep(self.delay)
        job.text = self._transcribe(audio)
        return stt.SpeechResult(job.text, stt.SpeechResultState.SUCCESS)
