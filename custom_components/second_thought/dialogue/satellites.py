"""Follow the satellites: when they speak, when they listen, and whether they can hear."""

from collections.abc import Callable, Iterator

from homeassistant.components.assist_pipeline.vad import VadSensitivity
from homeassistant.const import EVENT_STATE_CHANGED, STATE_ON, STATE_UNAVAILABLE, Platform
from homeassistant.core import Event, EventStateChangedData, HomeAssistant, callback
from homeassistant.helpers import chat_session, entity_registry as er

from .. import clock
from ..consent.text import fold
from ..consent.transitions import Reason
from .conversations import Conversations

# Importing these from `assist_satellite` would load it in homes that have no satellite.
_LISTENING, _PROCESSING, _RESPONDING = "listening", "processing", "responding"


class Satellites:
    """Tells each conversation what its satellite does."""

    def __init__(self, hass: HomeAssistant, conversations: Conversations) -> None:
        """Prepare to follow them."""
        self._hass = hass
        self._conversations = conversations
        self._conversation_ids: dict[str, str] = {}

    @callback
    def async_follow(self) -> Callable[[], None]:
        """Start, and return the way to stop."""
        return self._hass.bus.async_listen(EVENT_STATE_CHANGED, self._changed, _is_satellite)

    def in_conversation(self, conversation_id: str) -> str | None:
        """Return the satellite that last listened in this conversation."""
        found = (key for key, value in self._conversation_ids.items() if value == conversation_id)
        return next(found, None)

    def awaits_reply(self, satellite_id: str) -> bool:
        """Return whether the satellite is in a run, and so will say when it speaks."""
        return self._hass.states.is_state(satellite_id, _PROCESSING)

    def is_deaf(self, satellite_id: str | None) -> bool:
        """Return whether a "wait" could not reach us from this satellite."""
        return satellite_id is not None and (
            self._hass.states.is_state(satellite_id, STATE_UNAVAILABLE)
            or STATE_ON in self._settings(satellite_id, Platform.SWITCH, "mute")
        )

    def is_relaxed(self, satellite_id: str | None) -> bool:
        """Return whether its owner has asked for long pauses."""
        return satellite_id is not None and VadSensitivity.RELAXED in self._settings(
            satellite_id, Platform.SELECT, "vadsensitivity"
        )

    def _settings(self, satellite_id: str, domain: str, key: str) -> Iterator[str]:
        """Yield the states of the entities with this key on the satellite's device."""
        registry = er.async_get(self._hass)
        satellite = registry.async_get(satellite_id)
        if satellite is None or satellite.device_id is None:
            return
        for entry in er.async_entries_for_device(registry, satellite.device_id):
            # ESPHome's switches have no translation key, only the firmware's name.
            is_it = fold(entry.translation_key or entry.original_name or "") == key
            if entry.domain == domain and is_it and (now := self._hass.states.get(entry.entity_id)):
                yield now.state

    @callback
    def _changed(self, event: Event[EventStateChangedData]) -> None:
        satellite_id, now = event.data["entity_id"], clock.now()
        old, new = (
            state.state if state else STATE_UNAVAILABLE
            for state in (event.data["old_state"], event.data["new_state"])
        )
        if old == new:
            return
        # The state is written from inside the run, whose session is therefore current.
        if new == _LISTENING and (session := chat_session.current_session.get()):
            self._conversation_ids[satellite_id] = session.conversation_id
        for conversation in self._conversations.of_satellite(satellite_id):
            consent = conversation.consent
            if new == STATE_UNAVAILABLE:
                consent.drop(Reason.SATELLITE_DEAF)
            elif new == _RESPONDING:
                consent.playback_began(now)
            elif old == _RESPONDING:
                consent.playback_ended(now)
            if new == _LISTENING:
                conversation.interrupt(Reason.NEW_RUN)


@callback
def _is_satellite(data: EventStateChangedData) -> bool:
    return data["entity_id"].startswith(f"{Platform.ASSIST_SATELLITE}.")
