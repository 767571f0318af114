"""An event for every move of a proposal. It carries ids and codes, and no words."""

from typing import override

from homeassistant.components.event import EventEntity
from homeassistant.core import HomeAssistant, callback
from homeassistant.helpers.dispatcher import async_dispatcher_connect
from homeassistant.helpers.entity_platform import AddConfigEntryEntitiesCallback

from .consent.proposal import Proposal
from .consent.transitions import State
from .entity import SecondThoughtEntity
from .runtime import SecondThoughtEntry
from .status.signals import SIGNAL_MOVED

PARALLEL_UPDATES = 0


async def async_setup_entry(
    hass: HomeAssistant,
    entry: SecondThoughtEntry,
    async_add_entities: AddConfigEntryEntitiesCallback,
) -> None:
    """Add the event."""
    async_add_entities([ProposalEvent(entry, "proposal")])


class ProposalEvent(SecondThoughtEntity, EventEntity):
    """The event type is the state that the proposal has entered."""

    _attr_event_types = [state.value for state in State]

    @override
    async def async_added_to_hass(self) -> None:
        """Follow the proposals."""
        signal = SIGNAL_MOVED.format(self._entry_id)
        self.async_on_remove(async_dispatcher_connect(self.hass, signal, self._async_moved))

    @callback
    def _async_moved(self, proposal: Proposal) -> None:
        self._trigger_event(
            proposal.state.value,
            {
                "request_id": proposal.request_id,
                "proposal_id": proposal.id,
                "permit_id": proposal.permit and proposal.permit.id,
                "kind": proposal.plan.kind.value,
                "quick": proposal.is_quick,
                "reason": proposal.reason and proposal.reason.value,
            },
        )
        self.async_write_ha_state()
