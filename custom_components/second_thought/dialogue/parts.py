"""What every turn of one config entry works with."""

from collections.abc import Mapping
from dataclasses import dataclass

from homeassistant.config_entries import ConfigEntry
from homeassistant.core import HomeAssistant

from ..activity import Activity
from ..consent.phrases import Phrases
from ..home.gateway import Gateway
from ..home.ledger import Ledger
from ..home.registry import Home
from ..languages import Language
from ..planners.understanding import Understanding
from ..preferences import Preferences
from ..settings import Settings
from ..statistics import Statistics


@dataclass(frozen=True, slots=True, kw_only=True)
class Parts:
    """Made once, when the entry loads."""

    hass: HomeAssistant
    entry: ConfigEntry
    settings: Settings
    preferences: Preferences
    statistics: Statistics
    activity: Activity
    languages: Mapping[str, Language]
    phrases: Phrases
    home: Home
    understanding: Understanding
    ledger: Ledger
    gateway: Gateway

    def language(self, tag: str) -> Language | None:
        """Return the language of a tag such as `en-GB`, if it is one of ours."""
        return self.languages.get(tag.replace("_", "-").partition("-")[0].lower())

    def language_to_reply_in(self, tag: str) -> Language:
        """Return the tag's language, or else the one most likely to be understood."""
        return (
            self.language(tag) or self.language(self.hass.config.language) or self.languages["en"]
        )
