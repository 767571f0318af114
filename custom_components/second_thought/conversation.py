"""The conversation agent."""

from typing import override

from homeassistant.components import conversation
from homeassistant.core import HomeAssistant
from homeassistant.helpers import intent
from homeassistant.helpers.entity_platform import AddConfigEntryEntitiesCallback

from .dialogue.messages import Standing
from .entity import SecondThoughtEntity
from .languages import ReplyKey, load_languages
from .runtime import SecondThoughtEntry

PARALLEL_UPDATES = 0

# Refusals that are what the person asked for, and so no error.
_AS_ASKED = (ReplyKey.NEGATED, ReplyKey.RETRACTED, ReplyKey.CANCELLED)


async def async_setup_entry(
    hass: HomeAssistant,
    entry: SecondThoughtEntry,
    async_add_entities: AddConfigEntryEntitiesCallback,
) -> None:
    """Add the agent."""
    async_add_entities([Agent(entry, "agent")])


class Agent(SecondThoughtEntity, conversation.ConversationEntity):
    """Reads a change back, and makes it once it is confirmed."""

    _attr_name = None
    _attr_supported_features = conversation.ConversationEntityFeature.CONTROL

    @property
    @override
    def supported_languages(self) -> list[str]:
        return list(load_languages())

    @override
    async def async_prepare(self, language: str | None = None) -> None:
        self._runtime.agent.prepare()

    @override
    async def async_process(
        self, user_input: conversation.ConversationInput
    ) -> conversation.ConversationResult:
        """Let the message arrive before the chat log opens, which refuses a second turn."""
        async with self._runtime.agent.async_in_line(user_input):
            return await super().async_process(user_input)

    @override
    async def _async_handle_message(
        self, user_input: conversation.ConversationInput, chat_log: conversation.ChatLog
    ) -> conversation.ConversationResult:
        reply = await self._runtime.agent.async_reply(user_input, chat_log.conversation_id)
        chat_log.async_add_assistant_content_without_tools(
            conversation.AssistantContent(agent_id=user_input.agent_id, content=reply.text)
        )
        response = intent.IntentResponse(language=user_input.language)
        if reply.state == Standing.REFUSED and reply.reason not in _AS_ASKED:
            response.async_set_error(intent.IntentResponseErrorCode.FAILED_TO_HANDLE, reply.text)
        else:
            response.async_set_speech(reply.text)
        return conversation.ConversationResult(response, chat_log.conversation_id, reply.follow_up)
