"""Scripted segments of speech for the real listener, in place of sound and its detector."""

import asyncio
from collections import deque
from itertools import groupby
import re

from homeassistant.components import stt

from custom_components.second_thought.listening.detector import FRAME_BYTES
from custom_components.second_thought.listening.frames import FRAME_SECONDS, Frame
from tests.promise.referee import AGREEMENT, CANCEL, CONFIRM, QUICK, QUICK_WINDOW, WINDOW

RECOGNITION_TIME = 0.3
# A soft word that the recogniser leaves out, and audio that never arrives.
MUMBLE, GAP = "(mumble)", "(gap)"
POLITENESS, UNDO = "please", "undo that"

_QUIET_AT_FIRST, _WORD, _MUMBLE, _PAUSE, _GAP = 12, 12, 5, 6, 8
_CHUNK = 4
# A satellite keeps this much audio while Home Assistant is blocked, and loses the rest.
_BUFFER = 64
# The first byte of a frame says what is in it: silence, a mumble, or the number of a text.
_SILENT, _MUMBLED, _FIRST_TEXT = 0, 1, 2
_FRAMES = [Frame(p, level, level - 1, level - 7) for p, level in ((0, 20), (1, 55), (1, 75))]
_CONFIRMATION = re.compile(f"(({AGREEMENT}|{POLITENESS}) )*{CONFIRM}( ({POLITENESS}|{CONFIRM}))*")


class Detectors:
    """Reads each frame's first byte."""

    async def async_new(self, _stock_silence):
        async def analyse(audio):
            return [_FRAMES[min(code, _FIRST_TEXT)] for code in audio[::FRAME_BYTES]]

        return analyse

    def close(self):
        pass


class Microphone:
    """One run's stream, and the engine that recognises it."""

    entity_id = "stt.scripted"

    def __init__(self, loop, on_speech):
        self._loop, self._on_speech = loop, on_speech
        self._texts, self._to_send = [], deque([_SILENT] * _QUIET_AT_FIRST)
        # What has reached Home Assistant, with None for each frame that was lost.
        self._sent = []
        self._is_open = True

    def say(self, text):
        if text == GAP:
            codes = [None] * _GAP
        elif text == MUMBLE:
            codes = [_MUMBLED] * _MUMBLE
        else:
            codes = [_FIRST_TEXT + len(self._texts)] * _WORD
            self._texts.append(text)
        self._to_send += [*codes, *[_SILENT] * _PAUSE]

    def close(self):
        self._is_open = False

    async def stream(self):
        # The first audio comes at once. A loss before it cannot be told from a late start.
        began = self._loop.time() - _CHUNK * FRAME_SECONDS
        while self._is_open:
            due = round((self._loop.time() - began) / FRAME_SECONDS) - len(self._sent)
            codes = [self._to_send.popleft() if self._to_send else _SILENT for _ in range(due)]
            codes[_BUFFER:] = [None] * (due - _BUFFER)
            if any(codes) and not any(self._sent):
                self._on_speech()
            self._sent += codes
            if arrived := [code for code in codes if code is not None]:
                yield b"".join(bytes([code]) * FRAME_BYTES for code in arrived)
            await asyncio.sleep(_CHUNK * FRAME_SECONDS)

    async def internal_async_process_audio_stream(self, _metadata, stream):
        codes = [code async for chunk in stream for code in chunk[::FRAME_BYTES]]
        await asyncio.sleep(RECOGNITION_TIME)
        return stt.SpeechResult(" ".join(self._words(codes)), stt.SpeechResultState.SUCCESS)

    def what_was_said(self):
        """Judge from the audio that was sent, and not from what the listener made of it."""
        words = self._words(self._sent)
        if AGREEMENT in words and set(words) <= {AGREEMENT, POLITENESS}:
            return AGREEMENT
        if CANCEL in words and set(words) <= {CANCEL, UNDO, CONFIRM, AGREEMENT, POLITENESS}:
            return CANCEL
        if _CONFIRMATION.fullmatch(" ".join(words)) and self._was_heard_whole(WINDOW):
            return CONFIRM
        is_quick = QUICK in words and set(words) <= {QUICK, CONFIRM, AGREEMENT, POLITENESS}
        return QUICK if is_quick and self._was_heard_whole(QUICK_WINDOW) else "something else"

    def _was_heard_whole(self, window):
        spoken = [index for index, code in enumerate(self._sent) if code]
        end = spoken[-1] + 1 + round(window / FRAME_SECONDS)
        heard = self._sent[spoken[0] : end]
        return len(self._sent) >= end and None not in heard and _MUMBLED not in heard

    def _words(self, codes):
        heard = (code for code in codes if code and code >= _FIRST_TEXT)
        return [self._texts[code - _FIRST_TEXT] for code, _ in groupby(heard)]
