"""Turn the messages that Assist hands the agent into turns, one at a time per conversation."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from contextvars import ContextVar

from homeassistant.components.conversation import ConversationInput
from homeassistant.core import HomeAssistant

from ..consent.proposal import Speaker
from ..dialogue.conversations import Conversation, Conversations
from ..dialogue.handoff import collect
from ..dialogue.messages import Channel, Reply, ReplyLater, Request
from ..dialogue.responder import Responder
from ..dialogue.turn import Turn
from ..execution import clock
from ..ha_compat import current_chat_session, is_in_pipeline
from ..languages import reply_language
from ..replies.wording import Wording
from .satellites import Satellites

# The WebSocket writer needs three turns of the event loop once its queue stops growing.
_LOOP_TURNS_TO_SEND = 20

_arrived: ContextVar[tuple[ConversationInput, ReplyLater]] = ContextVar("second_thought_arrived")


class AgentTurns:
    """What stands behind the conversation entity."""

    def __init__(
        self,
        hass: HomeAssistant,
        conversations: Conversations,
        satellites: Satellites,
        responder: Responder,
    ) -> None:
        """Serve one entry."""
        self._hass = hass
        self._conversations = conversations
        self._satellites = satellites
        self._responder = responder

    def prepare(self) -> None:
        """Note that a pipeline has opened a microphone for this agent."""
        if chat := current_chat_session():
            self._conversations.open(chat.conversation_id).session.run_began(clock.now())

    @asynccontextmanager
    async def async_in_line(self, user_input: ConversationInput) -> AsyncIterator[None]:
        """Let a message arrive now, and enter once the turns before it are over."""
        if self._conversations.find(user_input.conversation_id) is None:
            # A spoken run opens its conversation in `prepare`, so this was typed.
            await _async_let_the_run_be_acknowledged()
            yield
            return
        conversation = self._conversations.open(user_input.conversation_id)
        turn = self._turn(conversation, user_input)
        token = _arrived.set((user_input, self._responder.receive(turn)))
        try:
            async with conversation.turn_lock:
                if turn.request.channel is Channel.TYPED:
                    await _async_let_the_run_be_acknowledged()
                yield
        finally:
            _arrived.reset(token)
            if turn.committed:
                conversation.session.turn_ended(turn.committed)

    async def async_reply(self, user_input: ConversationInput, conversation_id: str) -> Reply:
        """Return the reply to a message that is `async_in_line`."""
        arrived, async_reply = _arrived.get((None, None))
        # A message arrives once, even if its conversation ended while it waited in line.
        if async_reply and arrived is user_input and conversation_id == user_input.conversation_id:
            return await async_reply()
        # A first message, whose conversation Home Assistant has only now named.
        conversation = self._conversations.open(conversation_id)
        async_reply = self._responder.receive(self._turn(conversation, user_input))
        async with conversation.turn_lock:
            return await async_reply()

    def _turn(self, conversation: Conversation, user_input: ConversationInput) -> Turn:
        heard, satellite_id = collect(conversation), user_input.satellite_id
        if satellite_id and self._satellites.awaits_reply(satellite_id):
            channel = Channel.SATELLITE
        elif satellite_id or heard or conversation.session.is_in_run(clock.now()):
            channel = Channel.SPOKEN
        else:
            channel = Channel.TYPED
        request = Request(
            text=user_input.text,
            language=user_input.language,
            speaker=Speaker(user_input.context.user_id, satellite_id, user_input.device_id),
            context=user_input.context,
            channel=channel,
            heard=heard,
        )
        wording = Wording(reply_language(user_input.language, self._hass.config.language))
        return Turn(conversation, request, wording, _watch_for_refused_messages())


def _watch_for_refused_messages() -> Callable[[], bool]:
    """Return a check for a message that has been turned away since this one arrived.

    A pipeline refuses a message as busy while a turn is open, and tells the agent nothing.
    But every run marks its chat session as used when it ends.
    """
    if not is_in_pipeline() or (session := current_chat_session()) is None:
        return lambda: False
    on_arrival = session.last_updated
    return lambda: session.last_updated != on_arrival


async def _async_let_the_run_be_acknowledged() -> None:
    """Keep a quick reply out of the WebSocket frame that acknowledges a typed run.

    The Assist dialog throws if it gets both at once. The rest of that frame is then lost,
    and with it the card's update.
    """
    if is_in_pipeline():
        for _ in range(_LOOP_TURNS_TO_SEND):
            await asyncio.sleep(0)
