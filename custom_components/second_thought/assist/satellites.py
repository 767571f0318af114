"""Follow the satellites: when they speak, when they listen, and whether they can hear."""

from collections.abc import Iterator
from contextvars import ContextVar

from homeassistant.components.assist_pipeline import VadSensitivity
from homeassistant.config_entries import ConfigEntry
from homeassistant.const import EVENT_STATE_CHANGED, STATE_ON, STATE_UNAVAILABLE, Platform
from homeassistant.core import (
    Event,
    EventStateChangedData,
    EventStateReportedData,
    HomeAssistant,
    callback,
)
from homeassistant.helpers import entity_registry as er
from homeassistant.helpers.event import async_track_state_report_event

from ..consent.text import fold
from ..dialogue.conversations import Conversations
from ..execution import clock
from ..ha_compat import current_chat_session

# Importing these from `assist_satellite` would load it in homes that have no satellite.
_IDLE, _LISTENING, _PROCESSING, _RESPONDING = "idle", "listening", "processing", "responding"

# Two seconds after a reply's audio should have ended, Home Assistant sets a Wyoming
# satellite idle, even in the middle of the next reply, and also if synthesis failed.
_WYOMING_TIMER = 2.08
# Set in a run as its reply begins. That reply's timer inherits it, and the device does not.
_reply_began: ContextVar[float] = ContextVar("second_thought_reply_began")


class Satellites:
    """Tells each conversation what its satellite does."""

    def __init__(
        self, hass: HomeAssistant, entry: ConfigEntry, conversations: Conversations
    ) -> None:
        """Follow them until the entry unloads."""
        self._hass = hass
        self._entry = entry
        self._conversations = conversations
        self._conversation_ids: dict[str, str] = {}
        self._speaking_since: dict[str, float] = {}
        entry.async_on_unload(
            hass.bus.async_listen(EVENT_STATE_CHANGED, self._changed, _is_satellite)
        )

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
        satellite_id = event.data["entity_id"]
        old, new = (
            state.state if state else STATE_UNAVAILABLE
            for state in (event.data["old_state"], event.data["new_state"])
        )
        if new == old:
            return
        conversations, now = self._conversations.of_satellite(satellite_id), clock.now()
        if new == _RESPONDING:
            self._began_to_speak(satellite_id, now)
        elif new == _IDLE:
            self._fell_idle(satellite_id)
        # The state is written from inside the run, whose session is therefore current.
        elif new == _LISTENING and (chat := current_chat_session()):
            self._conversation_ids[satellite_id] = chat.conversation_id
        for conversation in conversations:
            if new == STATE_UNAVAILABLE:
                conversation.session.satellite_lost()
            elif new == _RESPONDING:
                conversation.session.playback_began(now)
            elif new == _LISTENING:
                conversation.session.satellite_listened(now)

    @callback
    def _reported(self, event: Event[EventStateReportedData]) -> None:
        if event.data["new_state"].state == _IDLE:
            self._fell_idle(event.data["entity_id"])

    def _began_to_speak(self, satellite_id: str, now: float) -> None:
        if satellite_id not in self._speaking_since:
            # Once a stray timer has made it idle, the true end of a reply changes no state.
            self._entry.async_on_unload(
                async_track_state_report_event(self._hass, satellite_id, self._reported)
            )
        self._speaking_since[satellite_id] = now
        _reply_began.set(now)

    def _fell_idle(self, satellite_id: str) -> None:
        """End a read-back, unless this is the timer of an earlier reply going off."""
        began, now = _reply_began.get(None), clock.now()
        if began not in (None, self._speaking_since.get(satellite_id)):
            return
        entry = er.async_get(self._hass).async_get(satellite_id)
        is_wyoming = entry is not None and entry.platform == "wyoming"
        had_no_audio = is_wyoming and began is not None and now - began < _WYOMING_TIMER
        for conversation in self._conversations.of_satellite(satellite_id):
            if had_no_audio:
                conversation.session.playback_failed()
            else:
                conversation.session.playback_ended(now)


@callback
def _is_satellite(data: EventStateChangedData) -> bool:
    return data["entity_id"].startswith(f"{Platform.ASSIST_SATELLITE}.")
