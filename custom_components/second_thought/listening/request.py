"""Listen to a request, working ahead in each pause, until it sounds finished."""

from homeassistant.util.ulid import ulid_now

from ..actions import acts_at_once
from ..consent.candidate import DECLINE, Candidate, Refusal
from ..consent.phrases import Meaning, Phrases
from ..consent.proposal import Speaker
from ..consent.text import fold
from ..consent.transitions import UNANSWERED
from ..const import MAX_TEXT_LENGTH
from ..dialogue.messages import Heard
from ..execution import clock
from ..home.registry import Home
from ..languages import ReplyKey, language_of
from ..planners.chain import PlannerChain, PlanningJob
from ..planners.reading import Ending
from ..status.activity import Activity, Status
from .effort import Effort
from .frames import FRAME_SECONDS
from .hearing import Hearing
from .pacing import MAX_SILENCE
from .quick import QuickListener
from .recognition import Transcript
from .wholeness import was_spoken

MODEL_CALLS_AT_MOST = 2

_ENDING_OF_PHRASE = {
    Meaning.CANCEL: Ending.COMPLETE,
    Meaning.CONFIRM: Ending.COMPLETE,
    Meaning.AGREEMENT: Ending.MAY_CONTINUE,
    Meaning.NEAR_MISS: Ending.MAY_CONTINUE,
    Meaning.REPEAT: Ending.MAY_CONTINUE,
    Meaning.WHICH: Ending.MAY_CONTINUE,
}
# After a cough, a thump or the wake word, the request is still to come.
_WAIT_FOR_WORDS = 2.5


class RequestListener:
    """Recognises and plans in each pause, and throws that away if the speaker goes on."""

    def __init__(
        self,
        phrases: Phrases,
        home: Home,
        planners: PlannerChain,
        activity: Activity,
        quick: QuickListener,
    ) -> None:
        """Serve one entry."""
        self._phrases = phrases
        self._home = home
        self._planners = planners
        self._activity = activity
        self._quick = quick

    async def async_hear(
        self, hearing: Hearing, effort: Effort, start: int, said: Transcript | None
    ) -> Heard:
        """Return the request. `said` is what is already known of its words."""
        speech, pacing = hearing.microphone.speech, hearing.pacing
        session, cut_short = hearing.conversation.session, None
        while True:
            revision = session.revision
            said = said or await hearing.recognition.async_transcribe(
                start,
                speech.segments[-1].start,
                pacing.pause_to_transcribe(effort.wasted_jobs),
                unless_outdated=pacing.is_engine_quick,
            )
            if speech.speech_from(said.end) is None:
                if fold(said.text) == cut_short:
                    # The sound that stopped the model held no words. It may have been a "stop".
                    return Heard(said.text, failure=ReplyKey.INTERRUPTED)
                calls_before = effort.model_calls
                heard = await self._async_conclude(hearing, effort, start, said)
                if session.revision != revision:
                    return Heard(said.text, failure=ReplyKey.CANCELLED)
                if heard:
                    return heard
                cut_short = fold(said.text) if effort.model_calls > calls_before else None
            session.speech_began(clock.now())
            effort.wasted_jobs += 1
            effort.outdated_words = fold(said.text) or effort.outdated_words
            said = None

    async def _async_conclude(
        self, hearing: Hearing, effort: Effort, start: int, said: Transcript
    ) -> Heard | None:
        """End the turn on these words, or return None if the speaker goes on."""
        pacing, text, job = hearing.pacing, said.text[: MAX_TEXT_LENGTH + 1], None
        meaning = self._phrases.meaning(text)
        # Recognisers write "thank you" for a thump too.
        is_noise = self._phrases.is_noise(text) and not (
            meaning is Meaning.POLITENESS and was_spoken(hearing.microphone.speech)
        )
        if is_noise or meaning is Meaning.WAKE_WORD:
            wait = max(_WAIT_FOR_WORDS, pacing.full_wait, _time_left_to_begin(hearing, said))
        elif meaning is Meaning.OTHER and (job := await self._async_read(hearing, text)):
            if await self._async_consult(hearing, effort, job, said.end):
                return None
            wait = pacing.wait_after(_ending(job))
            if await self._quick.async_applies(hearing, job):
                return await self._quick.async_watch(hearing, effort, start, said, job, wait)
        else:
            wait = pacing.wait_after(_ENDING_OF_PHRASE.get(meaning, Ending.UNFINISHED))
            if meaning is Meaning.CANCEL:
                wait = max(wait, self._quick.wait_after_cancel(hearing))
        if await hearing.microphone.resumes(said.end, wait):
            return None
        return Heard(said.text, job=job)

    async def _async_read(self, hearing: Hearing, text: str) -> PlanningJob | None:
        conversation, language = hearing.conversation, language_of(hearing.language_tag)
        if language is None or len(text) > MAX_TEXT_LENGTH:
            return None
        catalogue = await self._home.async_catch_up()
        question = conversation.memory.open_question()
        conversation.job = self._planners.read(
            text, language, catalogue, question.step if question else None
        )
        return conversation.job

    async def _async_consult(
        self, hearing: Hearing, effort: Effort, job: PlanningJob, end: int
    ) -> bool:
        """Ask the model if need be, while still listening. Return whether speech resumed."""
        microphone, conversation = hearing.microphone, hearing.conversation
        if job.suggestion is not None:
            return False
        # Only the first call is made before the speaker has surely finished.
        is_early = effort.model_calls == 0 and job.reading.ending is not Ending.UNFINISHED
        if await microphone.resumes(end, 0.0 if is_early else hearing.pacing.full_wait):
            return True
        if effort.model_calls == MODEL_CALLS_AT_MOST:
            job.suggestion = Candidate.declined(Refusal.NOT_UNDERSTOOD)
        elif conversation.job is job:
            room_id = self._home.room_of(Speaker(satellite_id=hearing.satellite_id))
            self._planners.consult(job, ulid_now(), room_id, conversation.memory.history)
        if (task := job.task) is not None:
            effort.model_calls += 1
            with self._activity.busy(Status.THINKING):
                await microphone.until(
                    lambda: task.done() or microphone.speech.speech_from(end) is not None, task
                )
        return microphone.speech.speech_from(end) is not None


def _time_left_to_begin(hearing: Hearing, said: Transcript) -> float:
    """Give a request as long after a thump as after silence. A mumbled answer ends sooner."""
    is_answer = hearing.conversation.session.current(UNANSWERED)
    return 0.0 if is_answer else MAX_SILENCE - said.end * FRAME_SECONDS


def _ending(job: PlanningJob) -> Ending:
    """Give full patience to what acts at once, and to what may only be half said."""
    suggestion = job.result()
    if not isinstance(suggestion, Candidate) or any(
        acts_at_once(step)
        or (step.action == DECLINE and step.values.get("reason") == Refusal.NOT_UNDERSTOOD)
        for step in suggestion.steps
    ):
        return Ending.UNFINISHED
    return job.reading.ending
