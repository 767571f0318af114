"""Listen to a request, working ahead in each pause, until it sounds finished."""

from homeassistant.util.ulid import ulid_now

from ..activity import Status
from ..consent.candidate import Action, Candidate, Refusal
from ..consent.phrases import Meaning
from ..consent.policy import acts_at_once
from ..consent.text import fold
from ..consent.transitions import UNANSWERED, Reason
from ..const import MAX_TEXT_LENGTH
from ..dialogue.messages import Heard, Verdict
from ..planners.reading import Ending
from ..planners.understanding import Thought
from .frames import FRAME_SECONDS
from .hearing import Hearing
from .pacing import MAX_SILENCE
from .recognition import Transcript

MODEL_CALLS_AT_MOST = 2

_ENDING_OF_PHRASE = {
    Meaning.CANCEL: Ending.COMPLETE,
    Meaning.CONFIRM: Ending.COMPLETE,
    Meaning.AGREEMENT: Ending.MAY_CONTINUE,
}
# After a cough, a thump or the wake word, the request is still to come.
_WAIT_FOR_WORDS = 2.5


class RequestListener:
    """Counts one utterance's jobs and model calls, however often it starts over."""

    def __init__(self, hearing: Hearing) -> None:
        """Start with none."""
        self._hearing = hearing
        self._microphone = hearing.microphone
        self._wasted_jobs = 0
        self._model_calls = 0

    async def async_hear(self, start: int, said: Transcript | None) -> Heard:
        """Return the request. `said` is what is already known of its words."""
        speech, pacing = self._microphone.speech, self._hearing.pacing
        conversation, cut_short = self._hearing.conversation, None
        while True:
            revision = conversation.consent.revision
            said = said or await self._hearing.recognition.async_transcribe(
                start,
                speech.stretches[-1].start,
                pacing.pause_to_transcribe(self._wasted_jobs),
                unless_outdated=pacing.is_engine_quick,
            )
            if speech.speech_from(said.end) is None:
                if fold(said.text) == cut_short:
                    # The sound that stopped the model held no words. It may have been a "stop".
                    return Heard(Verdict.INTERRUPTED, said.text)
                calls_before = self._model_calls
                heard = await self._async_conclude(said)
                if conversation.consent.revision != revision:
                    return Heard(Verdict.CANCELLED, said.text)
                if heard:
                    return heard
                cut_short = fold(said.text) if self._model_calls > calls_before else None
            conversation.interrupt(Reason.SPEECH)
            self._wasted_jobs += 1
            said = None

    async def _async_conclude(self, said: Transcript) -> Heard | None:
        """End the turn on these words, or return None if the speaker goes on."""
        parts, pacing, resumes = self._hearing.parts, self._hearing.pacing, self._microphone.resumes
        meaning = parts.phrases.meaning(said.text[: MAX_TEXT_LENGTH + 1])
        thought = None
        if meaning is Meaning.WAKE_WORD or parts.phrases.is_noise(said.text):
            wait = max(_WAIT_FOR_WORDS, pacing.full_wait, self._time_left_to_begin(said))
        elif meaning is Meaning.OTHER and (thought := await self._async_read(said.text)):
            if await self._async_think(thought, said.end):
                return None
            wait = pacing.wait_after(_ending(thought))
        else:
            wait = pacing.wait_after(_ENDING_OF_PHRASE.get(meaning, Ending.UNFINISHED))
        if await resumes(said.end, wait):
            return None
        return Heard(Verdict.WORDS, said.text, thought=thought)

    def _time_left_to_begin(self, said: Transcript) -> float:
        """Give a request as long after a thump as after silence. A mumbled answer ends sooner."""
        is_answer = self._hearing.conversation.consent.current(UNANSWERED)
        return 0.0 if is_answer else MAX_SILENCE - said.end * FRAME_SECONDS

    async def _async_read(self, text: str) -> Thought | None:
        hearing = self._hearing
        if hearing.language is None or len(text) > MAX_TEXT_LENGTH:
            return None
        catalogue = await hearing.parts.home.async_catch_up()
        question = hearing.conversation.memory.open_question()
        thought = hearing.conversation.thought = hearing.parts.understanding.read(
            text, hearing.language, catalogue, question.step if question else None
        )
        return thought

    async def _async_think(self, thought: Thought, end: int) -> bool:
        """Ask the model if need be, while still listening. Return whether speech resumed."""
        hearing, microphone = self._hearing, self._microphone
        if thought.suggestion is not None:
            return False
        # Only the first call is a gamble, and only on words that make a sentence.
        is_gamble = self._model_calls == 0 and thought.reading.ending is not Ending.UNFINISHED
        if await microphone.resumes(end, 0.0 if is_gamble else hearing.pacing.full_wait):
            return True
        if self._model_calls == MODEL_CALLS_AT_MOST:
            thought.suggestion = Candidate.declined(Refusal.NOT_UNDERSTOOD)
        elif hearing.conversation.thought is thought:
            history = hearing.conversation.memory.history
            hearing.parts.understanding.consult(thought, ulid_now(), hearing.room_id, history)
        if (task := thought.task) is not None:
            self._model_calls += 1
            with hearing.parts.activity.busy(Status.THINKING):
                await microphone.until(
                    lambda: task.done() or microphone.speech.speech_from(end) is not None, task
                )
        return microphone.speech.speech_from(end) is not None


def _ending(thought: Thought) -> Ending:
    """Give full patience to what acts at once, and to what may only be half said."""
    suggestion = thought.result()
    if not isinstance(suggestion, Candidate) or any(
        acts_at_once(step)
        or (step.action is Action.DECLINE and step.values.get("reason") == Refusal.NOT_UNDERSTOOD)
        for step in suggestion.steps
    ):
        return Ending.UNFINISHED
    return thought.reading.ending
