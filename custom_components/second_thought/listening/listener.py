"""Stand between a pipeline and the owner's speech-to-text engine."""

import asyncio
from collections.abc import AsyncIterable

from homeassistant.components import stt

from ..dialogue.conversations import Conversation, Conversations
from ..dialogue.handoff import hand_over
from ..dialogue.messages import Heard
from ..execution import clock
from ..ha_compat import async_recognise, current_chat_session
from ..languages import ReplyKey
from ..storage.preferences import Preferences, Switch
from .run import RunListener

# A pipeline ends on empty text. This takes it on to the agent, which says what went wrong.
_NO_WORDS = "…"
_FAILED = stt.SpeechResult(None, stt.SpeechResultState.ERROR)


class Listener:
    """What stands behind the speech-to-text entity."""

    def __init__(
        self, runs: RunListener, conversations: Conversations, preferences: Preferences
    ) -> None:
        """Start with no microphone open."""
        self._runs = runs
        self._conversations = conversations
        self._preferences = preferences
        self._listening: set[asyncio.Task[Heard]] = set()
        self._turnstile = asyncio.Lock()

    def close_microphones(self) -> None:
        """Stop listening in every run."""
        for task in self._listening:
            task.cancel()

    async def async_transcribe(
        self,
        engine: stt.SpeechToTextEntity | None,
        metadata: stt.SpeechMetadata,
        stream: AsyncIterable[bytes],
    ) -> stt.SpeechResult:
        """Return the text for the pipeline, and leave the rest of what was heard for the agent."""
        if (chat := current_chat_session()) is None:  # The HTTP API, whose caller ends the stream.
            if engine is None or not self._preferences[Switch.LISTENER]:
                return _FAILED
            return await async_recognise(engine, metadata, stream)
        conversation, heard = self._conversations.find(chat.conversation_id), Heard()
        if conversation and not conversation.session.listener_joined(clock.now()):
            conversation = None
        try:
            heard = await self._async_hear(
                engine, metadata, stream, conversation, chat.conversation_id
            )
        finally:
            if conversation and not heard.text:
                conversation.session.nothing_heard()
        if conversation is None and heard.failure:
            return _FAILED
        if conversation and (heard.text or heard.failure):
            hand_over(conversation, heard)
        # Words that were taken back must not reach a sentence trigger either.
        text = _NO_WORDS if heard.failure else heard.text
        return stt.SpeechResult(text, stt.SpeechResultState.SUCCESS)

    async def _async_hear(
        self,
        engine: stt.SpeechToTextEntity | None,
        metadata: stt.SpeechMetadata,
        stream: AsyncIterable[bytes],
        conversation: Conversation | None,
        conversation_id: str,
    ) -> Heard:
        if not self._preferences[Switch.LISTENER]:
            return Heard(failure=ReplyKey.LISTENER_OFF)
        if engine is None:
            return Heard(failure=ReplyKey.RECOGNISER_FAILED)
        task = asyncio.create_task(
            self._runs.async_listen(engine, metadata, stream, conversation, conversation_id)
        )
        self._listening.add(task)
        try:
            await asyncio.wait([task])
        finally:
            self._listening.remove(task)
            task.cancel()
        heard = Heard(failure=ReplyKey.LISTENER_OFF) if task.cancelled() else task.result()
        if heard.proposal is None:
            # A run goes from here to its reply without a wait. Many at once would hold the loop.
            async with self._turnstile:
                await asyncio.sleep(0)
        return heard
