"""Follow one run's audio, from the microphone opening to the end of the utterance."""

from collections.abc import AsyncIterable
from contextlib import suppress
from functools import partial
from weakref import WeakKeyDictionary

from homeassistant.components import stt

from ..assist.satellites import Satellites
from ..consent.events import Words
from ..consent.phrases import Meaning, Phrases
from ..consent.proposal import LIFETIME
from ..consent.text import fold
from ..consent.transitions import UNANSWERED, State
from ..dialogue.conversations import Conversation
from ..dialogue.messages import Heard
from ..execution import clock
from ..languages import ReplyKey
from ..status.activity import Activity, Status
from ..status.statistics import Statistics
from ..storage.preferences import Preferences
from .confirmation import ConfirmationListener
from .detector import Detectors
from .effort import Effort
from .hearing import Hearing
from .microphone import BackgroundFoundError, Microphone
from .pacing import MAX_SILENCE, Pacing
from .recognition import RecogniserError, Recognition, TooLongError, Transcript
from .request import RequestListener
from .segmenter import Acoustics, Segmenter


class RunListener:
    """Opens a microphone, and hands its speech on as a confirmation or as a request."""

    def __init__(
        self,
        *,
        patience: float,
        detectors: Detectors,
        requests: RequestListener,
        confirmations: ConfirmationListener,
        phrases: Phrases,
        satellites: Satellites,
        preferences: Preferences,
        statistics: Statistics,
        activity: Activity,
    ) -> None:
        """Start with no room known."""
        self._patience = patience
        self._detectors = detectors
        self._requests = requests
        self._confirmations = confirmations
        self._phrases = phrases
        self._satellites = satellites
        self._preferences = preferences
        self._statistics = statistics
        self._activity = activity
        self._rooms: WeakKeyDictionary[Conversation, tuple[Acoustics | None, float]]
        self._rooms = WeakKeyDictionary()

    async def async_listen(
        self,
        engine: stt.SpeechToTextEntity,
        metadata: stt.SpeechMetadata,
        stream: AsyncIterable[bytes],
        conversation: Conversation | None,
        conversation_id: str,
    ) -> Heard:
        """Hear an utterance. With no conversation, it is another agent's and is only recognised."""
        satellite_id = self._satellites.in_conversation(conversation_id)
        pacing = Pacing(
            self._patience,
            self._satellites.is_relaxed(satellite_id),
            self._preferences.recognition_times(engine.entity_id),
        )
        speech = self._segmenter(conversation) if conversation else Segmenter()
        analyse = await self._detectors.async_new(pacing.stock_silence if conversation else None)
        note_time = partial(self._note_recognition, engine.entity_id)
        try:
            async with Microphone(
                stream, analyse, speech, _silence_limit(conversation)
            ) as microphone:
                recognition = Recognition(engine, metadata, microphone, pacing, note_time)
                if conversation is None:
                    return await _async_for_another_agent(microphone, recognition, pacing)
                hearing = Hearing(
                    conversation, satellite_id, metadata.language, microphone, recognition, pacing
                )
                with self._activity.busy(Status.LISTENING):
                    return await self._async_for_us(hearing)
        except RecogniserError:
            self._statistics.count(ReplyKey.RECOGNISER_FAILED)
            return Heard(failure=ReplyKey.RECOGNISER_FAILED)
        except TooLongError:
            return Heard(failure=ReplyKey.SPEECH_TOO_LONG)
        finally:
            if conversation is not None:
                self._rooms[conversation] = (speech.acoustics, clock.now())

    async def _async_for_us(self, hearing: Hearing) -> Heard:
        session, microphone, effort = hearing.conversation.session, hearing.microphone, Effort()
        while True:
            with suppress(BackgroundFoundError):
                # The lease runs until speech begins, and not just until the microphone opens.
                session.silence_began(clock.now())
                if (start := await _async_speech_start(microphone)) is None:
                    return Heard()
                onset = session.speech_began(clock.now())
                waiting = session.current(UNANSWERED)
                said: Transcript | None = None
                if waiting and not microphone.speech.found_talk_late:
                    answer = await self._confirmations.async_hear(hearing, start, onset)
                    if isinstance(answer, Heard):
                        return answer
                    said = answer
                heard = await self._requests.async_hear(hearing, effort, start, said)
                if waiting and not fold(heard.text):
                    return Heard(failure=ReplyKey.GARBLED)
                if (
                    waiting
                    and waiting.state is State.AWAITING
                    and self._phrases.confirms(heard.text)
                ):
                    # The phrase came among other speech, which the recogniser has left out.
                    session.words_heard(Words(onset, Meaning.OTHER), clock.now())
                    return Heard(heard.text, waiting)
                return heard

    def _segmenter(self, conversation: Conversation) -> Segmenter:
        acoustics, heard_at = self._rooms.get(conversation, (None, 0.0))
        return Segmenter(
            acoustics if clock.now() - heard_at < LIFETIME else None,
            is_answer=conversation.session.current(UNANSWERED) is not None,
        )

    def _note_recognition(self, engine_id: str, seconds: float) -> None:
        self._statistics.time("recogniser", seconds)
        self._preferences.note_recognition(engine_id, seconds)


def _silence_limit(conversation: Conversation | None) -> float:
    """Keep a follow-up's microphone open for the whole lease."""
    waiting = conversation and conversation.session.current(UNANSWERED)
    return max(MAX_SILENCE, waiting.expires_at - clock.now()) if waiting else MAX_SILENCE


async def _async_speech_start(microphone: Microphone) -> int | None:
    await microphone.until(lambda: microphone.speech.segments or microphone.closed)
    return microphone.speech.speech_from(0)


async def _async_for_another_agent(
    microphone: Microphone, recognition: Recognition, pacing: Pacing
) -> Heard:
    while True:
        with suppress(BackgroundFoundError):
            if (start := await _async_speech_start(microphone)) is None:
                return Heard()
            said = await recognition.async_transcribe(start, start, pacing.full_wait)
            return Heard(said.text)
