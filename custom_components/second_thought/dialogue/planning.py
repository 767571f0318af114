"""Take a new request from its words to a read-back, an answer, a question or a refusal."""

import asyncio
from collections.abc import Sequence
from dataclasses import replace

from homeassistant.core import HomeAssistant

from ..actions import ACTIONS, ARGUMENT_RULES, DEVICE_ACTIONS, INSTANT_ACTIONS, acts_at_once
from ..actions.errors import IncompleteError, RequestError
from ..consent.candidate import DECLINE, Candidate, Refusal, Step
from ..consent.text import fold
from ..consent.wire import MAX_STEPS, Number
from ..execution import clock
from ..execution.gateway import Gateway
from ..home.registry import Home
from ..home.resolve import resolve
from ..home.view import HomeView
from ..languages import ReplyKey, language_of, load_languages
from ..planners.chain import PlannerChain, PlanningJob
from ..planners.model import Failure
from ..planners.reading import Reading
from ..replies.states import StateReader
from ..status.activity import Activity, Status
from ..storage.preferences import Preferences, Switch
from .assistant import SpeakersAssistant
from .joining import with_earlier_request
from .memory import Offer, Question
from .messages import Reply, Standing
from .outages import Outages
from .proposer import Proposer
from .quick import QuickChanges
from .turn import Turn


class RequestHandler:
    """Handles whatever is not an answer to a read-back."""

    def __init__(
        self,
        hass: HomeAssistant,
        *,
        home: Home,
        planners: PlannerChain,
        proposer: Proposer,
        quick: QuickChanges,
        gateway: Gateway,
        preferences: Preferences,
        activity: Activity,
    ) -> None:
        """Serve one entry."""
        self._hass = hass
        self._home = home
        self._planners = planners
        self._proposer = proposer
        self._quick = quick
        self._gateway = gateway
        self._preferences = preferences
        self._activity = activity
        self._outages = Outages()

    async def async_handle(self, turn: Turn, revision: int, job: PlanningJob | None) -> Reply:
        """Answer a request. `job` is the planning that the listener has begun on it."""
        conversation, request = turn.conversation, turn.request
        if (language := language_of(request.language)) is None:
            names = turn.wording.languages(load_languages().values())
            return turn.reply(ReplyKey.OTHER_LANGUAGE, languages=names)
        view = await self._home.async_view(request.speaker)
        if conversation.session.revision != revision:
            return turn.superseded()
        if self._gateway.is_closed:
            # A model call begun now would outlive the agent, and keep the conversation busy.
            return turn.reply(ReplyKey.SHUTDOWN)
        memory = conversation.memory
        question, memory.question = memory.open_question(), None
        if job is None or job.text != request.text or job.language is not language:
            turn.watched = None
            incomplete = question.step if question else None
            job = self._planners.read(request.text, language, view.catalogue, incomplete)
        conversation.job = job
        self._planners.consult(job, request.request_id, view.room_id, memory.history)
        if job.task is not None:
            with self._activity.busy(Status.THINKING):
                await asyncio.wait([job.task])
            view = await self._home.async_view(request.speaker)
        if conversation.session.revision != revision:
            return turn.superseded()
        conversation.job = None
        # The revision is unchanged, so a job with no result was cancelled by the model's switch.
        suggestion = job.result() or Failure.OFF
        if isinstance(suggestion, Failure):
            return turn.reply(ReplyKey(f"model_{suggestion}"))
        return await self._async_follow(turn, suggestion, job.reading, question, view, revision)

    async def _async_follow(
        self,
        turn: Turn,
        suggestion: Candidate,
        reading: Reading,
        question: Question | None,
        view: HomeView,
        revision: int,
    ) -> Reply:
        """Join a suggestion to what was said before, and act on the whole."""
        memory = turn.conversation.memory
        answered = question if reading.answers_question else None
        offer = memory.take_offer()
        if answered:
            candidate = answered.answered(suggestion)
        else:
            candidate = with_earlier_request(suggestion, reading.continuation, offer)
        if len(candidate.steps) > len(suggestion.steps):
            turn.preface = ""  # The waiting request was added to, not dropped.
        if self._preferences[Switch.MODEL]:
            memory.history.append((turn.request.text, candidate))
        try:
            reply = await self._async_carry_out(turn, candidate.steps, reading, view, revision)
        except IncompleteError as error:
            memory.question = Question(candidate, error.index, error.step, clock.now())
            # A television must not keep the microphone open with one question after another.
            follow_up = question is None or (answered is not None and error.step != answered.step)
            return replace(_reply_to(turn, error), state=Standing.QUESTION, follow_up=follow_up)
        except RequestError as error:
            return _reply_to(turn, error)
        if reply.proposal:
            memory.offer = Offer(candidate, reply.proposal)
        return reply

    async def _async_carry_out(
        self, turn: Turn, steps: Sequence[Step], reading: Reading, view: HomeView, revision: int
    ) -> Reply:
        _check(steps)
        memory, wording = turn.conversation.memory, turn.wording
        is_change = steps[0].action in DEVICE_ACTIONS
        if self._preferences[Switch.PAUSE] and (is_change or acts_at_once(steps[0])):
            raise RequestError(ReplyKey.PAUSED)
        if not is_change:
            answers = [await self._async_at_once(turn, step, view) for step in steps]
            return Reply(wording.sentences(answers), Standing.ANSWERED)
        resolution = resolve(steps, view, memory.last_entities, memory.done)
        if not resolution.plan.changes:
            return turn.all_left_out(resolution.left_out)
        if not any(step.target.name for step in steps):
            resolution = self._outages.without_known(resolution, turn.request.speaker, view)
        if sent := await self._quick.async_send(turn, reading, resolution, view, revision):
            return sent
        left_out = wording.left_out(resolution.left_out)
        return self._proposer.offer(turn, resolution.plan, revision, left_out)

    async def _async_at_once(self, turn: Turn, step: Step, view: HomeView) -> str:
        action, memory = INSTANT_ACTIONS[step.action], turn.conversation.memory
        states = StateReader(view, turn.wording, memory.last_entities)
        assistant = SpeakersAssistant(self._hass, action, turn.request, view, turn.wording, states)
        answer = await action.serve(step, assistant)
        if states.subject is not None:
            memory.last_entities = tuple(thing.id for thing in states.subject)
        return answer


def _check(steps: Sequence[Step]) -> None:
    """Check the steps, whether the built-in sentences or a model gave them."""
    if len(steps) > MAX_STEPS:
        raise RequestError(ReplyKey.TOO_MANY_STEPS)
    for step in steps:
        if step.action == DECLINE:
            raise RequestError(ReplyKey(str(step.values.get("reason", Refusal.NOT_UNDERSTOOD))))
        for key, value in step.values.items():
            if isinstance(rule := ARGUMENT_RULES[key], Number) and not rule.accepts(value):
                raise RequestError(ReplyKey.BETWEEN, low=rule.low, high=rule.high)
        if not ACTIONS[step.action].accepts(step.values):
            raise RequestError(ReplyKey.NOT_UNDERSTOOD)
    # A later step's refusal could not take back a timer that an earlier one started.
    is_immediate = any(map(acts_at_once, steps))
    if len({step.action in DEVICE_ACTIONS for step in steps}) > 1 or (
        is_immediate and len(steps) > 1
    ):
        raise RequestError(ReplyKey.ONE_AT_A_TIME)


def _reply_to(turn: Turn, error: RequestError) -> Reply:
    key, values, wording = error.key, dict(error.values), turn.wording
    # A name that only the model said is the model's words, which are not spoken.
    if "heard" in values and fold(values["heard"]) not in fold(turn.request.text):
        key = ReplyKey.UNKNOWN_SOMETHING
    if "choices" in values:
        values["choices"] = wording.names(values["choices"], "or")
    if "things" in values:
        values["count"] = wording.number_of(values["things"])
        values["things"] = wording.names(values["things"])
    if "kind" in values:
        values["kind"] = wording.kind(values["kind"], 2)
    if values.get("place"):
        values["place"] = wording.place(values["place"])
    return turn.reply(key, Standing.REFUSED, **values)
