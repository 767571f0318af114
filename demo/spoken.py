"""Spoken exchanges through a Wyoming satellite, real Whisper and real Piper."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from homeassistant.components.assist_pipeline import Pipeline
from homeassistant.core import HomeAssistant

from rig.calls import record_calls
from rig.pipelines import add_pipeline
from rig.real_engines import HOUSE_VOICE, natural_speech, natural_voice, piper, whisper
from rig.synthesiser import Synthesiser
from rig.wyoming_satellite import WyomingSatellite
from rig.wyoming_service import add_engine

from .terminal import show

# The satellite's room, and exchanges by title. A number is a pause in seconds.
SCRIPTS = {
    "en": (
        "Kitchen",
        {
            "Confirmed": [("Turn off the kitchen light.",), ("Do it.",)],
            "Confirmed, then taken back": [
                ("Turn off the living room light.",),
                ("Do it.", 0.5, "No, wait."),
            ],
            'A bare "yes" is not enough': [
                ("Turn on the", 0.8, "bedroom light."),
                ("Yes.",),
                ("Go ahead.",),
            ],
            "Not a command": [("Don't turn off the bedroom light.",)],
            "A question": [("Is the kitchen light on?",)],
        },
    ),
    "ja": (
        "キッチン",
        {
            "確認して実行": [("電気を消して",), ("実行して",)],
            "確認のあと取り消し": [("電気をつけて",), ("実行して", 0.5, "やっぱりやめて")],
            "「はい」だけでは実行しない": [("電気をつけて",), ("はい",), ("実行してください",)],
        },
    ),
}


@asynccontextmanager
async def engines(hass: HomeAssistant, language: str) -> AsyncIterator[None]:
    """Give Home Assistant a working voice pipeline, as a household would have."""
    print("Starting Whisper and Piper…")
    # Piper's Japanese voices are not among those installed, so Open JTalk stands in.
    async with (
        whisper() as whisper_port,
        piper() as piper_port,
        Synthesiser(name="Open JTalk", languages=("ja",), voice=natural_speech) as open_jtalk,
    ):
        if language == "ja":
            voice = {"tts": await open_jtalk.add_to(hass)}
        else:
            tts = await add_engine(hass, piper_port)
            voice = {"tts": tts, "tts_language": "en_US", "tts_voice": HOUSE_VOICE}
        stt = await add_engine(hass, whisper_port)
        await add_pipeline(hass, "Whisper", stt=stt, language=language, **voice)
        yield


async def play(hass: HomeAssistant, pipeline: Pipeline) -> None:
    """Speak each exchange in real time. No sound leaves this machine's speakers."""
    room, exchanges = SCRIPTS[pipeline.language]
    async with WyomingSatellite(natural_voice, pipeline.language) as satellite:
        await satellite.add_to(hass, room, pipeline)
        calls = record_calls(hass)
        for title, utterances in exchanges.items():
            print(f"\n{title}")
            calls.clear()
            for parts in utterances:
                show("said", " … ".join(part for part in parts if isinstance(part, str)))
                turn = await satellite.say(*parts)
                show("heard", turn.transcript)
                show(
                    "answered", f"{turn.reply} ({turn.latency:.2f} s)" if turn.reply else turn.error
                )
            show("calls", len(calls))
        await hass.config_entries.async_remove(satellite.entry.entry_id)
