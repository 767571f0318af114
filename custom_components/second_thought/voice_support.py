"""Notice Home Assistant's voice support preview, which ends a command at its first pause.

That integration is not imported, as Home Assistant 2026.10 does not have it.
"""

from homeassistant.components.labs import async_is_preview_feature_enabled
from homeassistant.core import HomeAssistant, callback

VOICE_SUPPORT = "voice_support"
_PREVIEW_FEATURE = "next_generation_voice"


@callback
def has_voice_support(hass: HomeAssistant) -> bool:
    """Return whether voice support is set up and turned on."""
    is_loaded = bool(hass.config_entries.async_loaded_entries(VOICE_SUPPORT))
    return is_loaded and async_is_preview_feature_enabled(hass, VOICE_SUPPORT, _PREVIEW_FEATURE)
