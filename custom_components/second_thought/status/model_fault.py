"""Remember a fault of the model that only the owner can mend, so that no reload hides it."""

from typing import Final

from homeassistant.config_entries import ConfigEntry
from homeassistant.const import CONF_MODEL
from homeassistant.core import HomeAssistant, callback

from ..planners.model import Failure

CONF_MODEL_FAULT: Final = "model_fault"
KEY_FAILURES: Final = (Failure.INVALID_KEY, Failure.OLD_KEY, Failure.BLOCKED_KEY)
_LASTING = (*KEY_FAILURES, Failure.MISSING)


def model_fault(entry: ConfigEntry) -> Failure | None:
    """Return the fault, unless the model has answered or been replaced since."""
    stored = entry.data.get(CONF_MODEL_FAULT)
    if stored and stored[CONF_MODEL] == entry.options.get(CONF_MODEL):
        return Failure(stored["failure"])
    return None


@callback
def async_note_model_result(
    hass: HomeAssistant, entry: ConfigEntry, failure: Failure | None
) -> None:
    """Note how a call ended. A passing failure says nothing about a lasting one."""
    if failure and failure not in _LASTING:
        return
    data = {key: value for key, value in entry.data.items() if key != CONF_MODEL_FAULT}
    if failure:
        data[CONF_MODEL_FAULT] = {"failure": failure.value, CONF_MODEL: entry.options[CONF_MODEL]}
    hass.config_entries.async_update_entry(entry, data=data)
