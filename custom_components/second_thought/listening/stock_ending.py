"""Find where Home Assistant's own voice detection would have ended a turn.

It adds a speaker's pauses up, and so ends a halting request early. A slow engine
that began any later than that would answer later than it does without us.
"""

from homeassistant.components.assist_pipeline.audio_enhancer import MicroVadSpeexEnhancer
from homeassistant.components.assist_pipeline.const import BYTES_PER_CHUNK, MS_PER_CHUNK
from homeassistant.components.assist_pipeline.vad import (
    AudioBuffer,
    VoiceCommandSegmenter,
    chunk_samples,
)


class StockEnding:
    """Follows one stream. Making one loads a model, so keep that off the event loop too."""

    def __init__(self, silence_seconds: float) -> None:
        """End on so much silence, as that detector counts it."""
        self._vad = MicroVadSpeexEnhancer(auto_gain=0, noise_suppression=0, is_vad_enabled=True)
        self._segmenter = VoiceCommandSegmenter(silence_seconds=silence_seconds)
        self._leftover = AudioBuffer(BYTES_PER_CHUNK)

    def is_in(self, audio: bytes) -> bool:
        """Take the next audio, and return whether a turn would end in it."""
        goes_on = [
            self._segmenter.process(
                MS_PER_CHUNK / 1000, self._vad.enhance_chunk(chunk, 0).speech_probability
            )
            for chunk in chunk_samples(audio, BYTES_PER_CHUNK, self._leftover)
        ]
        return not all(goes_on)
