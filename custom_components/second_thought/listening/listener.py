"""Listen to one pipeline run, from the microphone opening to the agent's turn."""

from collections.abc import AsyncIterable
from contextlib import suppress
from functools import partial
from weakref import WeakKeyDictionary

from homeassistant.components import stt

from .. import clock
from ..activity import Status
from ..consent.proposal import LIFETIME, Speaker
from ..consent.text import fold
from ..consent.transitions import UNANSWERED, Reason, State
from ..dialogue.conversations import Conversation
from ..dialogue.messages import Heard, Verdict
from ..dialogue.parts import Parts
from ..dialogue.satellites import Satellites
from ..voice_support import has_voice_support
from .answers import async_hear_answer
from .detector import Detectors
from .hearing import Hearing
from .microphone import BackgroundFoundError, Microphone
from .pacing import MAX_SILENCE, Pacing
from .recognition import RecogniserError, Recognition, TooLongError, Transcript
from .requests import RequestListener
from .stretches import Acoustics, Segmenter


class Listener:
    """Wraps one speech-to-text engine."""

    def __init__(self, parts: Parts, satellites: Satellites, detectors: Detectors) -> None:
        """Start with no room known."""
        self._parts = parts
        self._satellites = satellites
        self._detectors = detectors
        self._rooms: WeakKeyDictionary[Conversation, tuple[Acoustics | None, float]]
        self._rooms = WeakKeyDictionary()

    async def async_listen(
        self,
        engine: stt.SpeechToTextEntity,
        metadata: stt.SpeechMetadata,
        stream: AsyncIterable[bytes],
        conversation: Conversation | None,
        satellite_id: str | None,
    ) -> Heard:
        """Hear an utterance. With no conversation, it is another agent's and is only recognised."""
        parts = self._parts
        pacing = Pacing(
            parts.settings.patience,
            self._satellites.is_relaxed(satellite_id),
            parts.preferences.recognition_times(engine.entity_id),
        )
        speech = self._segmenter(conversation) if conversation else Segmenter()
        analyse = await self._detectors.async_new(pacing.stock_silence if conversation else None)
        try:
            async with Microphone(
                stream, analyse, speech, _silence_limit(conversation)
            ) as microphone:
                recognition = Recognition(parts, engine, metadata, microphone, pacing)
                if conversation is None:
                    return await _async_for_another_agent(microphone, recognition, pacing)
                language = parts.language(metadata.language)
                room_id = parts.home.room_of(Speaker(satellite_id=satellite_id))
                hearing = Hearing(
                    parts,
                    conversation,
                    microphone,
                    recognition,
                    pacing,
                    language,
                    room_id,
                    is_push_to_talk=satellite_id is None and not has_voice_support(parts.hass),
                    is_muted=partial(self._satellites.is_deaf, satellite_id),
                )
                with parts.activity.busy(Status.LISTENING):
                    return await _async_for_us(hearing)
        except RecogniserError:
            parts.statistics.count(Verdict.RECOGNISER_FAILED)
            return Heard(Verdict.RECOGNISER_FAILED)
        except TooLongError:
            return Heard(Verdict.TOO_LONG)
        finally:
            if conversation is not None:
                self._rooms[conversation] = (speech.acoustics, clock.now())

    def _segmenter(self, conversation: Conversation) -> Segmenter:
        acoustics, heard_at = self._rooms.get(conversation, (None, 0.0))
        return Segmenter(
            acoustics if clock.now() - heard_at < LIFETIME else None,
            is_answer=conversation.consent.current(UNANSWERED) is not None,
        )


def _silence_limit(conversation: Conversation | None) -> float:
    """Keep a follow-up's microphone open for the whole lease."""
    waiting = conversation and conversation.consent.current(UNANSWERED)
    return max(MAX_SILENCE, waiting.expires_at - clock.now()) if waiting else MAX_SILENCE


async def _async_speech_start(microphone: Microphone) -> int | None:
    await microphone.until(lambda: microphone.speech.stretches or microphone.closed)
    return microphone.speech.speech_from(0)


async def _async_for_another_agent(
    microphone: Microphone, recognition: Recognition, pacing: Pacing
) -> Heard:
    while True:
        with suppress(BackgroundFoundError):
            if (start := await _async_speech_start(microphone)) is None:
                return Heard(Verdict.WORDS)
            said = await recognition.async_transcribe(start, start, pacing.full_wait)
            return Heard(Verdict.WORDS, said.text)


async def _async_for_us(hearing: Hearing) -> Heard:
    conversation, microphone = hearing.conversation, hearing.microphone
    consent, requests = conversation.consent, RequestListener(hearing)
    phrases = hearing.parts.phrases
    while True:
        with suppress(BackgroundFoundError):
            # The lease runs until speech begins, and not just until the microphone opens.
            consent.answer_ended(clock.now())
            if (start := await _async_speech_start(microphone)) is None:
                return Heard(Verdict.WORDS)
            revision = conversation.interrupt(Reason.SPEECH)
            consent.answer_began(clock.now())
            waiting = consent.current(UNANSWERED)
            said: Transcript | None = None
            if waiting and not microphone.speech.found_talk_late:
                answer = await async_hear_answer(hearing, start, revision)
                if isinstance(answer, Heard):
                    return answer
                said = answer
            heard = await requests.async_hear(start, said)
            if waiting and not fold(heard.text):
                return Heard(Verdict.GARBLED)
            if waiting and waiting.state is State.AWAITING and phrases.confirms(heard.text):
                # The phrase came among other speech, which the recogniser has left out.
                consent.drop(Reason.SPEECH)
                return Heard(Verdict.INTERRUPTED, heard.text, waiting)
            return heard
