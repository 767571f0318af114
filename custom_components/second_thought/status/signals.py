"""The dispatcher's signals."""

from homeassistant.util.signal_type import SignalType, SignalTypeFormat

from ..consent.proposal import Proposal
from ..const import DOMAIN

# Something that an entity, a repair or the card shows may have changed.
SIGNAL_CHANGED: SignalType[()] = SignalType(f"{DOMAIN}_changed")
# A proposal of the entry with this id has entered a new state.
SIGNAL_MOVED: SignalTypeFormat[Proposal] = SignalTypeFormat(f"{DOMAIN}_{{}}_moved")
