"""Which proposals a user may see, and so may cancel."""

from homeassistant.auth.models import User
from homeassistant.auth.permissions.const import POLICY_READ
from homeassistant.core import Context, HomeAssistant

from ..consent.proposal import Proposal
from ..consent.transitions import OPEN, Reason
from ..home.registry import user_may
from .conversations import Conversation, Conversations


def may_see(user: User, proposal: Proposal) -> bool:
    """Return whether the user may read every entity in the proposal."""
    return all(user_may(user, entity_id, POLICY_READ) for entity_id in proposal.plan.entity_ids)


async def async_hidden_from(
    hass: HomeAssistant, conversations: Conversations, context: Context | None
) -> set[Conversation]:
    """Return the conversations that the caller may not stop. An automation may stop all."""
    if context is None or context.user_id is None:
        return set()
    user = await hass.auth.async_get_user(context.user_id)
    return {each for each in conversations if not (user and _may_stop(user, each))}


async def async_cancel_all(
    hass: HomeAssistant, conversations: Conversations, context: Context | None
) -> None:
    """Cancel all that the caller may."""
    hidden = await async_hidden_from(hass, conversations, context)
    for conversation in conversations:
        if conversation not in hidden:
            conversation.stop(Reason.CANCEL_ACTION)


def _may_stop(user: User, conversation: Conversation) -> bool:
    if (speaker := conversation.session.speaker) and speaker.user_id == user.id:
        return True
    if proposal := conversation.session.current(OPEN):
        return may_see(user, proposal)
    # A request that has no plan yet could be about anything.
    return user.permissions.access_all_entities(POLICY_READ)
