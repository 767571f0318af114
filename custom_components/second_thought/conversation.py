"""The conversation agent."""

import asyncio
from collections.abc import Callable
from contextvars import ContextVar
from typing import override

from homeassistant.components import conversation
from homeassistant.components.conversation.chat_log import current_chat_log
from homeassistant.core import HomeAssistant
from homeassistant.helpers import chat_session, intent
from homeassistant.helpers.entity_platform import AddConfigEntryEntitiesCallback

from . import clock
from .consent.proposal import Speaker
from .dialogue.conversations import Conversation
from .dialogue.messages import Channel, Reply, Request, Standing
from .dialogue.turn import Turn
from .entity import SecondThoughtEntity
from .listening.handoff import collect
from .runtime import SecondThoughtEntry

PARALLEL_UPDATES = 0

# Without the listener, only a run's start and end are known. Its speech is
# taken to have begun no longer than this before the end.
_LONGEST_ANSWER = 5.0
# Refusals that are what the person asked for, and so no error.
_AS_ASKED = ("negated", "retracted", "cancelled")
# The WebSocket writer needs three turns of the event loop once its queue stops growing.
_LOOP_TURNS_TO_SEND = 20

_turn: ContextVar[tuple[conversation.ConversationInput, Turn]] = ContextVar("second_thought_turn")


async def async_setup_entry(
    hass: HomeAssistant,
    entry: SecondThoughtEntry,
    async_add_entities: AddConfigEntryEntitiesCallback,
) -> None:
    """Add the agent."""
    async_add_entities([Agent(entry, "agent")])


class Agent(SecondThoughtEntity, conversation.ConversationEntity):
    """Hands each message to a `Turn`."""

    _attr_name = None
    _attr_supported_features = conversation.ConversationEntityFeature.CONTROL

    @property
    @override
    def supported_languages(self) -> list[str]:
        return list(self._runtime.languages)

    @override
    async def async_prepare(self, language: str | None = None) -> None:
        """Note that a pipeline has opened a microphone for this agent."""
        if session := chat_session.current_session.get():
            self._runtime.conversations.open(session.conversation_id).begin_run()

    @override
    async def async_process(
        self, user_input: conversation.ConversationInput
    ) -> conversation.ConversationResult:
        """Let the message arrive before the chat log opens, which refuses a second turn."""
        conversations = self._runtime.conversations
        if conversations.find(user_input.conversation_id) is None:
            # A spoken run opens its conversation in `async_prepare`, so this was typed.
            await _async_let_the_run_be_acknowledged()
            return await super().async_process(user_input)
        ours = conversations.open(user_input.conversation_id)
        turn = self._arrive(ours, user_input)
        token = _turn.set((user_input, turn))
        try:
            async with ours.turn_lock:
                if turn.channel is Channel.TYPED:
                    await _async_let_the_run_be_acknowledged()
                return await super().async_process(user_input)
        finally:
            _turn.reset(token)
            turn.abandon()

    @override
    async def _async_handle_message(
        self, user_input: conversation.ConversationInput, chat_log: conversation.ChatLog
    ) -> conversation.ConversationResult:
        reply = await self._async_reply(user_input, chat_log.conversation_id)
        chat_log.async_add_assistant_content_without_tools(
            conversation.AssistantContent(agent_id=user_input.agent_id, content=reply.text)
        )
        response = intent.IntentResponse(language=user_input.language)
        if reply.state == Standing.REFUSED and reply.reason not in _AS_ASKED:
            response.async_set_error(intent.IntentResponseErrorCode.FAILED_TO_HANDLE, reply.text)
        else:
            response.async_set_speech(reply.text)
        return conversation.ConversationResult(response, chat_log.conversation_id, reply.follow_up)

    async def _async_reply(
        self, user_input: conversation.ConversationInput, conversation_id: str
    ) -> Reply:
        arrived, turn = _turn.get((None, None))
        # A message arrives once, even if its conversation ended while it waited in line.
        if turn and arrived is user_input and conversation_id == user_input.conversation_id:
            return await turn.async_reply()
        # A first message, whose conversation Home Assistant has only now named.
        ours = self._runtime.conversations.open(conversation_id)
        turn = self._arrive(ours, user_input)
        async with ours.turn_lock:
            return await turn.async_reply()

    def _arrive(self, ours: Conversation, user_input: conversation.ConversationInput) -> Turn:
        heard, run_began_at = collect(ours), ours.take_run()
        satellite_id = user_input.satellite_id
        if satellite_id and self._runtime.satellites.awaits_reply(satellite_id):
            channel = Channel.SATELLITE
        elif satellite_id or heard or run_began_at:
            channel = Channel.SPOKEN
        else:
            channel = Channel.TYPED
        request = Request(
            text=user_input.text,
            language=user_input.language,
            speaker=Speaker(user_input.context.user_id, satellite_id, user_input.device_id),
            context=user_input.context,
            channel=channel,
            began_at=run_began_at and max(run_began_at, clock.now() - _LONGEST_ANSWER),
            heard=heard,
        )
        return Turn(self._runtime, ours, request, _watch_for_refused_messages())


def _is_in_pipeline() -> bool:
    """Tell by the chat log, which a pipeline opens before it calls the agent."""
    return current_chat_log.get() is not None


def _watch_for_refused_messages() -> Callable[[], bool]:
    """Return a check for a message that has been turned away since this one arrived.

    A pipeline refuses a message as busy while a turn is open, and tells the agent nothing.
    But every run marks its chat session as used when it ends.
    """
    if not _is_in_pipeline() or (session := chat_session.current_session.get()) is None:
        return lambda: False
    on_arrival = session.last_updated
    return lambda: session.last_updated != on_arrival


async def _async_let_the_run_be_acknowledged() -> None:
    """Keep a quick reply out of the WebSocket frame that acknowledges a typed run.

    The Assist dialog throws if it gets both at once. The rest of that frame is then lost,
    and with it the card's update.
    """
    if _is_in_pipeline():
        for _ in range(_LOOP_TURNS_TO_SEND):
            await asyncio.sleep(0)
