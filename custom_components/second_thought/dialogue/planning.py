"""Take a new request from its words to a read-back, an answer, a question or a refusal."""

import asyncio
from collections.abc import Sequence
from dataclasses import replace

from .. import clock
from ..activity import Status
from ..consent.candidate import Action, Refusal, Step
from ..consent.policy import CHANGES, acts_at_once
from ..consent.text import fold
from ..consent.wire import MAX_STEPS, VALUE_RULES, Number, values_are_valid
from ..home.resolve import resolve
from ..home.view import IncompleteError, ObjectionError, View
from ..planners.model import Failure
from ..planners.understanding import Thought
from ..preferences import Switch
from . import household
from .exchange import Exchange
from .memory import Offer, Question
from .messages import Reply, Standing
from .sequels import joined
from .states import StateReader


async def async_plan(exchange: Exchange, revision: int, thought: Thought | None) -> Reply:
    """Answer a request. `thought` is the listener's head start on it."""
    parts, conversation, request = exchange.parts, exchange.conversation, exchange.request
    if (language := parts.language(request.language)) is None:
        names = exchange.wording.join(each.name for each in parts.languages.values())
        return exchange.reply("other_language", languages=names)
    view = await parts.home.async_view(request.speaker)
    if conversation.consent.revision != revision:
        return exchange.superseded()
    if parts.gateway.is_closed:
        # A model call begun now would outlive the agent, and keep the conversation busy.
        return exchange.reply("shutdown")
    memory = conversation.memory
    question, memory.question = memory.open_question(), None
    if thought is None or thought.text != request.text or thought.language is not language:
        thought = parts.understanding.read(
            request.text, language, view.catalogue, question.step if question else None
        )
    conversation.thought = thought
    parts.understanding.consult(thought, request.request_id, view.room_id, memory.history)
    if thought.task is not None:
        with parts.activity.busy(Status.THINKING):
            await asyncio.wait([thought.task])
        view = await parts.home.async_view(request.speaker)
    if conversation.consent.revision != revision:
        return exchange.superseded()
    conversation.thought = None
    # Only switching the model off ends its work without a new revision.
    suggestion = thought.result() or Failure.OFF
    if isinstance(suggestion, Failure):
        return exchange.reply(f"model_{suggestion}")
    is_answer = question is not None and thought.reading.answers_question
    candidate = question.answered(suggestion) if question and is_answer else suggestion
    offer = memory.take_offer()
    if not is_answer:
        candidate = joined(candidate, thought.reading.sequel, offer)
    if parts.preferences[Switch.MODEL]:
        memory.history.append((request.text, candidate))
    try:
        reply = await _async_carry_out(exchange, candidate.steps, view, revision)
    except IncompleteError as error:
        memory.question = Question(candidate, error.index, error.step, clock.now())
        # A television must not keep the microphone open with one question after another.
        follow_up = question is None or (is_answer and error.step != question.step)
        reply = _objection(exchange, error)
        return replace(reply, state=Standing.QUESTION, follow_up=follow_up)
    except ObjectionError as error:
        return _objection(exchange, error)
    if reply.proposal:
        memory.offer = Offer(candidate, reply.proposal)
    return reply


async def _async_carry_out(
    exchange: Exchange, steps: Sequence[Step], view: View, revision: int
) -> Reply:
    _check(steps)
    memory, wording = exchange.conversation.memory, exchange.wording
    if steps[0].action not in CHANGES:
        answers = [await _async_at_once(exchange, step, view) for step in steps]
        return Reply(wording.sentences(answers), Standing.ANSWERED)
    if exchange.parts.preferences[Switch.PAUSE]:
        raise ObjectionError("paused")
    resolution = resolve(steps, view, memory.last_entities, memory.done)
    left_out = wording.left_out(resolution.left_out)
    if not resolution.plan.changes:
        return Reply(left_out, Standing.REFUSED, reason=next(iter(resolution.left_out)))
    return exchange.offer(resolution.plan, revision, left_out)


def _check(steps: Sequence[Step]) -> None:
    """Hold both kinds of planner to the same rules."""
    if len(steps) > MAX_STEPS:
        raise ObjectionError("too_many_steps")
    for step in steps:
        if step.action is Action.DECLINE:
            raise ObjectionError(str(step.values.get("reason", Refusal.NOT_UNDERSTOOD)))
        for key, value in step.values.items():
            if isinstance(rule := VALUE_RULES[key], Number) and not rule.accepts(value):
                raise ObjectionError("between", low=rule.low, high=rule.high)
        if not values_are_valid(step.action, step.values):
            raise ObjectionError(Refusal.NOT_UNDERSTOOD)
    # A later step's refusal could not take back a timer that an earlier one started.
    is_immediate = any(map(acts_at_once, steps))
    if len({step.action in CHANGES for step in steps}) > 1 or (is_immediate and len(steps) > 1):
        raise ObjectionError("one_at_a_time")


async def _async_at_once(exchange: Exchange, step: Step, view: View) -> str:
    hass, memory = exchange.parts.hass, exchange.conversation.memory
    if step.action is Action.ANSWER:
        if "text" not in step.values:
            raise ObjectionError(Refusal.NOT_UNDERSTOOD)
        return str(step.values["text"])
    if step.action in household.ACTIONS:
        if acts_at_once(step) and exchange.parts.preferences[Switch.PAUSE]:
            raise ObjectionError("paused")
        server = household.Household(hass, exchange.request, view, exchange.wording)
        return await server.async_serve(step)
    reader = StateReader(view, exchange.wording)
    answer = reader.answer(step, memory.last_entities)
    memory.last_entities = tuple(thing.id for thing in reader.subject)
    return answer


def _objection(exchange: Exchange, error: ObjectionError) -> Reply:
    key, values, wording = error.key, dict(error.values), exchange.wording
    # A name that only the model said is the model's words, which are not spoken.
    if "heard" in values and fold(values["heard"]) not in fold(exchange.request.text):
        key = "unknown_something"
    if "choices" in values:
        values["choices"] = wording.names(values["choices"], "or")
    if "things" in values:
        values["things"] = wording.names(values["things"])
    if "kind" in values:
        values["kind"] = wording.kind(values["kind"], 2)
    if values.get("place"):
        values["place"] = wording.name(values["place"])
    return exchange.reply(key, Standing.REFUSED, **values)
