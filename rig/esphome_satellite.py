"""A scripted ESPHome voice device, modelled on the Voice Preview Edition."""

import asyncio
import zlib

from aioesphomeapi import VoiceAssistantFeature, api_pb2 as api
from aioesphomeapi.core import MESSAGE_TYPE_TO_PROTO
from google.protobuf.message import Message
from homeassistant.config_entries import ConfigEntry
from homeassistant.util import slugify

from .instance import add_entry
from .loopback import HOST, TcpServer, until
from .satellite import Satellite
from .talker import Turn, Voice

_MESSAGE_TYPES = {message: number for number, message in MESSAGE_TYPE_TO_PROTO.items()}
_MUTE_KEY = 1
_FEATURES = (
    VoiceAssistantFeature.VOICE_ASSISTANT
    | VoiceAssistantFeature.API_AUDIO
    | VoiceAssistantFeature.TIMERS
    | VoiceAssistantFeature.ANNOUNCE
)


class EsphomeSatellite(Satellite, TcpServer):
    """Reopens its microphone when asked for a follow-up, and `say` then speaks into that turn.

    At any other time, speaking is preceded by the wake word, which interrupts what is going on.
    Muting silences the microphone and leaves the stream open.
    """

    def __init__(
        self, voice: Voice | None = None, language: str = "en", name: str = "Satellite"
    ) -> None:
        Satellite.__init__(self, voice, language, name)
        TcpServer.__init__(self)
        self._writer: asyncio.StreamWriter | None = None
        self._muted = False
        self._reply_url: str | None = None
        self._run_started = False
        self._accepted = asyncio.Event()

    def stop_word(self) -> None:
        """Stop the reply or the run, with no follow-up."""
        if not self.turns or self.turn.done:
            return
        if self._reply_url:
            self._send(api.VoiceAssistantAnnounceFinished(success=True))
        else:
            self._send(api.VoiceAssistantRequest(start=False))
        self._abandon_turn()

    def disconnect(self) -> None:
        self.connected = False
        super().disconnect()

    async def serve(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        try:
            while True:
                message = await _read(reader)
                writer.writelines(map(_frame, self._answers(message)))
                self._obey(message, writer)
        finally:
            if writer is self._writer:
                self.connected = False
                self._abandon_turn("disconnected")

    def _answers(self, message: Message) -> list[Message]:
        node = slugify(self.name, separator="-")
        match message:
            case api.HelloRequest():
                return [api.HelloResponse(api_version_major=1, api_version_minor=14, name=node)]
            case api.DeviceInfoRequest():
                mac = b"\x02\x00" + zlib.crc32(self.name.encode()).to_bytes(4)
                return [
                    api.DeviceInfoResponse(
                        name=node,
                        friendly_name=self.name,
                        mac_address=mac.hex(":").upper(),
                        esphome_version="2026.9.0",
                        voice_assistant_feature_flags=_FEATURES,
                    )
                ]
            case api.ListEntitiesRequest():
                mute = api.ListEntitiesSwitchResponse(
                    key=_MUTE_KEY,
                    object_id="mute",
                    name="Mute",
                    entity_category=api.ENTITY_CATEGORY_CONFIG,
                )
                return [mute, api.ListEntitiesDoneResponse()]
            case api.SubscribeStatesRequest():
                return [api.SwitchStateResponse(key=_MUTE_KEY, state=self._muted)]
            case api.SwitchCommandRequest():
                return [api.SwitchStateResponse(key=_MUTE_KEY, state=message.state)]
            case api.VoiceAssistantConfigurationRequest():
                return [api.VoiceAssistantConfigurationResponse(max_active_wake_words=1)]
            case api.VoiceAssistantAnnounceRequest():
                return [api.VoiceAssistantAnnounceFinished(success=True)]
            case api.PingRequest():
                return [api.PingResponse()]
            case api.DisconnectRequest():
                return [api.DisconnectResponse()]
        return []

    def _obey(self, message: Message, writer: asyncio.StreamWriter) -> None:
        match message:
            case api.SubscribeVoiceAssistantRequest():
                self._writer, self.connected = writer, message.subscribe
            case api.SwitchCommandRequest():
                self._muted = message.state
            case api.VoiceAssistantResponse():
                self._accepted.set()
            case api.VoiceAssistantTimerEventResponse():
                name = api.VoiceAssistantTimerEvent.Name(message.event_type)
                self.timer_events.append(name.rpartition("_")[2].lower())
            case api.VoiceAssistantEventResponse() if self.turns and not self.turn.done:
                data = {item.name: item.value for item in message.data}
                self._follow(self.turn, message.event_type, data)

    def _follow(self, turn: Turn, kind: int, data: dict[str, str]) -> None:
        match kind:
            case api.VOICE_ASSISTANT_RUN_START:
                self._run_started = True
            case api.VOICE_ASSISTANT_STT_VAD_END:
                turn.listening = False
            case api.VOICE_ASSISTANT_STT_END:
                turn.heard(data["text"])
            case api.VOICE_ASSISTANT_INTENT_END:
                turn.continue_conversation = data["continue_conversation"] == "1"
            case api.VOICE_ASSISTANT_TTS_START:
                turn.answered(data["text"])
            case api.VOICE_ASSISTANT_TTS_END:
                self._reply_url = data.get("url")
            case api.VOICE_ASSISTANT_ERROR:
                turn.failed(data["code"])
            # The end of an interrupted run can arrive after the next one was asked for.
            case api.VOICE_ASSISTANT_RUN_END if self._run_started or turn.error:
                self._spawn(self._finish(turn))

    async def _finish(self, turn: Turn) -> None:
        turn.listening = False
        if self._reply_url:
            await self._fetch_and_play(turn, self._reply_url)
            self._send(api.VoiceAssistantAnnounceFinished(success=True))
            if turn.continue_conversation:
                await self._open_turn(is_follow_up=True)
            else:
                await self._until_reply_is_over()
        turn.done = True

    async def _turn_to_speak_in(self) -> Turn:
        if self.turns and self.turn.is_follow_up and self.turn.listening and not self.turn.spoken:
            await until(lambda: self._sent_seconds)
            return self.turn
        self.stop_word()
        return await self._open_turn()

    async def _add_entry(self) -> ConfigEntry:
        for entry in self.hass.config_entries.async_entries("esphome"):
            if entry.data["port"] == self.port:
                return entry
        return await add_entry(self.hass, "esphome", {"host": HOST, "port": self.port})

    def _send(self, message: Message) -> None:
        self._writer.write(_frame(message))

    async def _request_run(self) -> None:
        await self.until_connected()
        self._reply_url, self._run_started = None, False
        self._accepted.clear()
        settings = api.VoiceAssistantAudioSettings(volume_multiplier=1)
        self._send(api.VoiceAssistantRequest(start=True, audio_settings=settings))
        await self._accepted.wait()

    async def _send_audio(self, chunk: bytes) -> None:
        self._send(api.VoiceAssistantAudio(data=bytes(len(chunk)) if self._muted else chunk))

    async def _end_audio(self) -> None:
        self._send(api.VoiceAssistantAudio(end=True))


def _frame(message: Message) -> bytes:
    payload = message.SerializeToString()
    return b"\0" + _varint(len(payload)) + _varint(_MESSAGE_TYPES[type(message)]) + payload


def _varint(number: int) -> bytes:
    if number < 0x80:
        return bytes([number])
    return bytes([number & 0x7F | 0x80]) + _varint(number >> 7)


async def _read_varint(reader: asyncio.StreamReader) -> int:
    (byte,) = await reader.readexactly(1)
    return byte if byte < 0x80 else byte & 0x7F | await _read_varint(reader) << 7


async def _read(reader: asyncio.StreamReader) -> Message:
    _preamble, length, number = [await _read_varint(reader) for _ in range(3)]
    return MESSAGE_TYPE_TO_PROTO[number].FromString(await reader.readexactly(length))
