"""The three ways to talk to the agent. Each tells the referee what it does."""

import asyncio
from dataclasses import replace
from functools import partial
from types import SimpleNamespace

from homeassistant.components.conversation import ConversationInput
from homeassistant.core import Context
from homeassistant.exceptions import ServiceValidationError
from homeassistant.helpers import chat_session

from rig.agent import DOMAIN
from tests.promise.microphone import RECOGNITION_TIME, Microphone
from tests.promise.referee import Message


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
            Message(
                self.conversation,
                user_id,
                text,
                channel,
                request_id,
                proposal_id,
                channel == "typed",
            )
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
    """Pipeline runs. With `has_listener`, the real listener gets their speech in segments."""

    def __init__(self, world, conversation_id, *, has_listener):
        self._world, self.conversation = world, conversation_id
        self.has_listener = has_listener
        self.entity_id = f"assist_satellite.{conversation_id}"
        self._run = self._microphone = None

    def say(self, text):
        """Speak into the open microphone, or else begin a run."""
        if self._microphone:
            self._microphone.say(text)
            return
        if self._run:
            self._run.cancel()
        self._run = self._world.start(self._async_run(text))

    def finish_speaking(self):
        if self._world.hass.states.is_state(self.entity_id, "responding"):
            self._world.referee.playback_ended(self.conversation)
            self._show("idle")

    def close_microphone(self):
        if self._microphone:
            self._microphone.close()

    def drop_out(self):
        if self._run:
            self._run.cancel()
        self._microphone = None
        self._world.referee.dropped_out(self.conversation, self.entity_id)
        self._show("unavailable")

    def _show(self, state):
        self._world.hass.states.async_set(self.entity_id, state)

    async def _async_run(self, text):
        world, context = self._world, Context()
        world.referee.microphone_opened(self.conversation)
        token = chat_session.current_session.set(chat_session.ChatSession(self.conversation))
        self._show("listening")
        await world.agent.async_prepare()
        if self.has_listener:
            text, said = await self._async_listen(text)
        else:
            said = await asyncio.sleep(RECOGNITION_TIME, text)
        chat_session.current_session.reset(token)
        if not text:
            self._show("idle")
            return
        world.referee.said(
            context.id,
            Message(
                self.conversation, self.entity_id, said, "satellite", may_be_quick=self.has_listener
            ),
        )
        self._show("processing")
        # Home Assistant looks the agent up again, and after a reload finds the new one.
        await world.agent.async_process(
            ConversationInput(text, context, self.conversation, None, self.entity_id, "en", "")
        )
        world.referee.playback_began(self.conversation)
        self._show("responding")

    async def _async_listen(self, text):
        """Return the listener's text, and what the referee takes the audio for."""
        world = self._world
        speech_began = partial(world.referee.speech_began, self.conversation)
        microphone = self._microphone = Microphone(world.loop, speech_began)
        microphone.say(text)
        try:
            result = await world.runtime.listener.async_transcribe(
                microphone, SimpleNamespace(language="en"), microphone.stream()
            )
        finally:
            if self._microphone is microphone:
                self._microphone = None
        return result.text, microphone.what_was_said()
