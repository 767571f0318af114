"""Real Whisper, Piper and Open JTalk, as `scripts/voice-env` installs them."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import AbstractAsyncContextManager, asynccontextmanager
import hashlib
import os
from pathlib import Path
import socket
import subprocess
import tempfile

from wyoming.asr import Transcribe, Transcript
from wyoming.audio import AudioChunk, AudioStart, AudioStop
from wyoming.event import read_event, write_event

from . import audio
from .loopback import HOST, free_port

ROOT = Path(__file__).parent.parent / ".cache" / "voice"
HOUSE_VOICE = "en_US-ljspeech-medium"
PERSON_VOICE = "en_US-john-medium"
SECOND_PERSON_VOICE = "en_GB-cori-high"

_PYTHON = ROOT / "venv" / "bin" / "python"
_PIPER_VOICES = ROOT / "piper"
_DICTIONARY = ROOT / "dictionary"
_START_SECONDS = 120
# Left to chance, Piper sounds different in every run.
_WITHOUT_CHANCE = ("--noise-scale", "0", "--noise-w-scale", "0")
_OPEN_JTALK = """
import sys, wave, pyopenjtalk
signal, rate = pyopenjtalk.tts(sys.stdin.read())
with wave.open(sys.argv[1], "wb") as wav:
    wav.setparams((1, 2, rate, 0, "NONE", ""))
    wav.writeframes((signal * 30000 / abs(signal).max()).astype("<i2").tobytes())
"""


def whisper(size: str = "base") -> AbstractAsyncContextManager[int]:
    """Run wyoming-faster-whisper, and give its port for `add_engine`."""
    return _serve(
        "wyoming_faster_whisper",
        *("--stt-library", "faster-whisper", "--model", ROOT / f"whisper-{size}"),
        *("--data-dir", ROOT, "--compute-type", "int8", "--beam-size", "1", "--local-files-only"),
    )


def transcribe(port: int, language: str, chunks: list[bytes]) -> str:
    """Return what the recogniser on a port makes of some audio. It blocks."""
    audio_format = (audio.RATE, audio.WIDTH, 1)
    parts = (
        Transcribe(language=language),
        AudioStart(*audio_format),
        AudioChunk(*audio_format, b"".join(chunks)),
        AudioStop(),
    )
    with socket.create_connection((HOST, port)) as connection, connection.makefile("rwb") as file:
        for part in parts:
            write_event(part.event(), file)
        while not Transcript.is_type((event := read_event(file)).type):
            pass
    return Transcript.from_event(event).text


def piper() -> AbstractAsyncContextManager[int]:
    """Run wyoming-piper, and give its port. Of the voices it lists, use `HOUSE_VOICE`."""
    return _serve("wyoming_piper", "--voice", HOUSE_VOICE, "--data-dir", _PIPER_VOICES)


def natural_speech(text: str, language: str = "en", voice: str = PERSON_VOICE) -> bytes:
    """Return `natural_audio` as a person's utterance: trimmed, and at the speaker's level."""
    return audio.as_utterance(natural_audio(text, language, voice))


def natural_audio(text: str, language: str = "en", voice: str = HOUSE_VOICE) -> bytes:
    """Return text spoken by Piper, or Japanese by Open JTalk. It blocks, and caches on disk."""
    if language == "ja" and not _DICTIONARY.exists():
        return audio.speech(text, language)
    cached = ROOT / "speech" / hashlib.sha256(f"{language} {voice} {text}".encode()).hexdigest()
    if not cached.exists():
        cached.parent.mkdir(exist_ok=True)
        model = _PIPER_VOICES / f"{voice}.onnx"
        piper_arguments = ("-m", "piper", "--model", model, *_WITHOUT_CHANCE, "-f")
        with tempfile.TemporaryDirectory(dir=cached.parent) as folder:
            wav = Path(folder, "speech.wav")
            subprocess.run(
                [_PYTHON, *(("-c", _OPEN_JTALK) if language == "ja" else piper_arguments), wav],
                input=text.encode(),
                env=os.environ | {"OPEN_JTALK_DICT_DIR": str(_DICTIONARY), "PYTHONUTF8": "1"},
                capture_output=True,
                check=True,
            )
            wav.replace(cached)
    return audio.read_wav(cached)


async def natural_voice(text: str, language: str = "en") -> bytes:
    """Return `natural_speech` without blocking: a `voice` for a satellite."""
    return await asyncio.to_thread(natural_speech, text, language)


@asynccontextmanager
async def _serve(module: str, *arguments: str | Path) -> AsyncIterator[int]:
    port, log_path = free_port(), ROOT / f"{module}.log"
    with await asyncio.to_thread(log_path.open, "w") as log:
        server = await asyncio.create_subprocess_exec(
            _PYTHON, "-m", module, "--uri", f"tcp://{HOST}:{port}", *arguments, stderr=log
        )
    try:
        async with asyncio.timeout(_START_SECONDS):
            while not await _is_listening(port):
                if server.returncode is not None:
                    raise RuntimeError(f"{module} did not start: see {log_path}")
                await asyncio.sleep(0.1)
        yield port
    finally:
        if server.returncode is None:
            server.kill()
        await server.wait()


async def _is_listening(port: int) -> bool:
    try:
        _, writer = await asyncio.open_connection(HOST, port)
    except ConnectionError:
        return False
    writer.close()
    return True
