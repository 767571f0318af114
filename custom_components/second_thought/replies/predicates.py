"""Say a state as what an entity "is": "at home", "detecting motion"."""

from datetime import datetime

from homeassistant.util import dt as dt_util

from ..actions.clock import parts_of
from ..home.catalogue import Thing
from .conditions import UNKNOWN
from .naming import Naming


def predicate(naming: Naming, thing: Thing, value: str) -> str:
    """Prefer the words for the entity's device class, then for its domain, then for anything."""
    speech, domain = naming.speech, thing.id.partition(".")[0]
    own = speech.predicates_of.get(domain, {})
    own = own | speech.predicates_of.get(f"{domain}.{thing.device_class}", {})
    if value in own:
        return own[value]
    # A person's state can be a zone that is called anything, even "open".
    if "" in own and value not in UNKNOWN:
        return own[""].format(value=value)
    if moment := moment_in(value):
        words = speech.moment.format(**parts_of(moment, speech))
    else:
        words = naming.word(value)
    return speech.predicates.get(value) or speech.predicate.format(value=words)


def moment_in(value: str) -> datetime | None:
    """Return the local time, if the state is a timestamp."""
    try:
        moment = datetime.fromisoformat(value) if ":" in value else None
    except ValueError:
        return None
    return moment and dt_util.as_local(moment)
