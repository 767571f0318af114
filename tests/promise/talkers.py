"""The three ways to talk to the agent. Each tells the referee what it does."""

import asyncio
from contextlib import suppress
from dataclasses import replace

from homeassistant.components.conversation import ConversationInput
from homeassistant.core import Context
from homeassistant.exceptions import ServiceValidationError
from homeassistant.helpers import chat_session
from homeassistant.util.ulid import ulid_now

from custom_components.second_thought.consent.transitions import UNANSWERED, Reason
from custom_components.second_thought.dialogue.messages import Heard, Verdict
from custom_components.second_thought.execution import clock
from custom_components.second_thought.listening.handoff import hand_over
from rig.agent import DOMAIN
from tests.promise.referee import CONFIRM, Message

RECOGNITION_TIME = 0.3


class Client:
    """A session of the `ask` action."""

    def __init__(self, world, user_id, session_id, client_type):
        self._world, self._client_type = world, client_type
        self.conversation = (user_id, session_id)
        self.sent = []

    def say(self, text, proposal_id=None):
        channel = "spoken" if self._client_type == "voice" else "typed"
        user_id, request_id = self.conversation[0], str(len(self.sent))
        self.sent.append(
            Message(self.conversation, user_id, text, channel, request_id, proposal_id)
        )
        self.retry(0)

    def retry(self, age):
        if age < len(self.sent):
            message = replace(self.sent[-1 - age])
            data = {
                "request_id": message.request_id,
                "text": message.text,
                "client_type": self._client_type,
            } | ({"proposal_id": message.proposal_id} if message.proposal_id else {})
            context = Context(self.conversation[0])
            self._world.referee.said(context.id, message)
            self._call("ask", data, context)

    def cancel(self):
        self._world.referee.cancelled(self.conversation)
        self._call("cancel", {}, Context(self.conversation[0]))

    def _call(self, action, data, context):
        self._world.start(self._async_call(action, data, context))

    async def _async_call(self, action, data, context):
        data = data | {"session_id": self.conversation[1]}
        try:
            await self._world.hass.services.async_call(DOMAIN, action, data, True, context)
        except ServiceValidationError as error:
            # A late retry may be refused. Nothing else that this client sends may be.
            if error.translation_key not in ("request_too_old", "request_expired"):
                raise


class Typist:
    """A device that types into a conversation, which others may share."""

    def __init__(self, world, conversation_id, device_id):
        self._world, self.conversation, self._device_id = world, conversation_id, device_id

    def say(self, text):
        context, agent = Context(), self._world.agent
        self._world.referee.said(context.id, Message(self.conversation, self._device_id, text))
        words = ConversationInput(text, context, self.conversation, self._device_id, None, "en", "")
        self._world.start(agent.async_process(words))


class Satellite:
    """Pipeline runs with no audio. With `has_listener` it takes the listener's steps too."""

    def __init__(self, world, conversation_id, *, has_listener):
        self._world, self.conversation = world, conversation_id
        self._has_listener = has_listener
        self.entity_id = f"assist_satellite.{conversation_id}"
        self._run = self._window = None

    def say(self, text):
        if self._window:
            consent, sounds = self._window
            consent.hold()
            if text != "please":
                self._world.referee.revoked(self.conversation)
            sounds.put_nowait(text)
            return
        if self._run:
            self._run.cancel()
        self._run = self._world.start(self._async_run(text))

    def finish_speaking(self):
        if self._world.hass.states.is_state(self.entity_id, "responding"):
            self._world.referee.playback_ended(self.conversation)
            self._show("idle")

    def drop_out(self):
        if self._run:
            self._run.cancel()
        self._window = None
        self._world.referee.revoked(self.conversation)
        self._show("unavailable")

    def _show(self, state):
        self._world.hass.states.async_set(self.entity_id, state)

    async def _async_run(self, text):
        world, context = self._world, Context()
        agent, runtime = world.agent, world.entry.runtime_data
        message = Message(self.conversation, self.entity_id, text, "satellite")
        world.referee.microphone_opened(self.conversation)
        token = chat_session.current_session.set(chat_session.ChatSession(self.conversation))
        self._show("listening")
        await agent.async_prepare()
        chat_session.current_session.reset(token)
        if self._has_listener:
            conversation = runtime.conversations.find(self.conversation)
            heard = await self._async_listen(runtime, conversation, context, message)
            if heard.verdict is Verdict.INTERRUPTED:
                context = Context()
                world.referee.may_offer_again(context.id, replace(message, text="…"))
            hand_over(conversation, heard)
        else:
            await asyncio.sleep(RECOGNITION_TIME)
            world.referee.said(context.id, message)
        self._show("processing")
        # Home Assistant looks the agent up again, and after a reload finds the new one.
        await world.agent.async_process(
            ConversationInput(text, context, self.conversation, None, self.entity_id, "en", "")
        )
        world.referee.playback_began(self.conversation)
        self._show("responding")

    async def _async_listen(self, runtime, conversation, context, message):
        consent, began_at = conversation.consent, clock.now()
        conversation.take_run()
        revision = conversation.interrupt(Reason.SPEECH)
        consent.answer_began(began_at)
        await asyncio.sleep(RECOGNITION_TIME)
        self._world.referee.said(context.id, message)
        is_answer = message.text == CONFIRM and consent.current(UNANSWERED)
        if not (
            is_answer and (permit := consent.confirm(ulid_now(), revision, began_at, clock.now()))
        ):
            return Heard(Verdict.WORDS, message.text)
        proposal, sounds = consent.proposal, asyncio.Queue()
        recorded = runtime.gateway.record(proposal, permit)
        self._window = (consent, sounds)
        try:
            while sound := await _async_next_sound(sounds, proposal.terms.window, recorded):
                await asyncio.sleep(RECOGNITION_TIME)
                if sound != "please":
                    consent.drop(Reason.SPEECH)
                    return Heard(Verdict.INTERRUPTED, message.text, proposal)
                if sounds.empty():
                    self._world.referee.window_restarted(context.id)
                    consent.release(clock.now())
        except asyncio.CancelledError:
            consent.drop(Reason.GARBLED)
            raise
        finally:
            self._window = None
        return Heard(Verdict.CONFIRMED, message.text, proposal)


async def _async_next_sound(sounds, window, recorded):
    while sounds.empty():
        with suppress(TimeoutError):
            return await asyncio.wait_for(sounds.get(), window)
        if recorded.done() and sounds.empty():
            return None
    return sounds.get_nowait()
