"""One Home Assistant with our agent, the built-in one and the stock Gemini integration."""

from collections.abc import AsyncIterator, Iterable, Iterator, Mapping
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass, field
import itertools
import os
from pathlib import Path
from tempfile import TemporaryDirectory

from homeassistant.components.assist_pipeline import Pipeline
from homeassistant.config_entries import ConfigEntry
from homeassistant.core import HomeAssistant

from rig.agent import Moves, add_agent, entity_id, record_moves
from rig.audio import at_pace, samples, to_pcm
from rig.calls import Call, record_calls
from rig.entities import Furniture
from rig.esphome_satellite import EsphomeSatellite
from rig.home import Description, furnish
from rig.homes import small_home
from rig.instance import add_entry, boot
from rig.model import API_KEY, ModelServer
from rig.pipelines import add_pipeline
from rig.real_engines import HOUSE_VOICE, natural_voice, piper, whisper
from rig.recogniser import Recogniser
from rig.satellite import Satellite
from rig.synthesiser import Synthesiser, hum
from rig.talker import Part, Turn
from rig.wyoming_satellite import WyomingSatellite
from rig.wyoming_service import add_engine

OURS, BUILT_IN, STOCK_GEMINI = "Second Thought", "Built-in agent", "Stock Gemini agent"
RECOGNISER_SECONDS, MODEL_SECONDS = 0.3, 0.6
# Home Assistant's own voice detection is blind at first, so everyone waits before speaking.
LEAD = 0.8


@dataclass
class Stage:
    """What the benchmarks act on. With real engines there is no `recogniser`."""

    hass: HomeAssistant
    entry: ConfigEntry
    furniture: dict[str, Furniture]
    language: str
    pace: float
    model: ModelServer
    recogniser: Recogniser | None
    pipelines: dict[str, Pipeline]
    calls: list[Call]
    moves: Moves
    _stack: AsyncExitStack = field(repr=False)
    _numbers: Iterator[int] = field(default_factory=itertools.count, repr=False)

    async def add_satellite(
        self,
        area: str,
        agent: str = OURS,
        kind: type[WyomingSatellite | EsphomeSatellite] = WyomingSatellite,
    ) -> Satellite:
        """Put a satellite in a room."""
        satellite = kind(self.voice, self.language, f"Satellite {next(self._numbers)}")
        await self._stack.enter_async_context(satellite)
        await satellite.add_to(self.hass, area, self.pipelines[agent])
        return satellite

    async def voice(self, text: str, language: str) -> bytes:
        """Return natural speech, which the stand-in recogniser then knows."""
        pcm = await natural_voice(text, language)
        if self.pace != 1:
            pcm = to_pcm(at_pace(samples(pcm), self.pace))
        return self.recogniser.learn(pcm, text) if self.recogniser else pcm

    async def rehearse(self, texts: Iterable[str]) -> None:
        """Synthesise speech beforehand, so that doing so disturbs no timing."""
        for text in texts:
            await natural_voice(text, self.language)

    async def ask(self, satellite: Satellite, *parts: Part) -> Turn:
        """Make one request to an idle recogniser, and cut the reply short."""
        if self.recogniser:
            await self.recogniser.reset()
        return await satellite.say(*parts, lead=LEAD, play=0)


@asynccontextmanager
async def set_stage(
    language: str = "en",
    *,
    home: Description | None = None,
    real_engines: bool = False,
    recogniser_seconds: float = RECOGNISER_SECONDS,
    serial: bool = False,
    pace: float = 1,
    replies: Mapping[str, bytes] | None = None,
) -> AsyncIterator[Stage]:
    """Start everything, on loopback.

    The person speaks at `pace`. The stand-in synthesiser plays `replies`, and hums any other text.
    """

    def house_voice(text: str, language: str) -> bytes:
        return (replies or {}).get(text) or hum(text, language)

    async with AsyncExitStack() as stack:
        enter = stack.enter_async_context
        folder = Path(stack.enter_context(TemporaryDirectory()))
        model = await enter(ModelServer(MODEL_SECONDS))
        hass = await enter(boot(folder, language=language))
        furniture = await furnish(hass, home or small_home(language))
        recogniser, voice = None, {}
        if real_engines:
            stt = await add_engine(hass, await enter(whisper()))
        else:
            recogniser = await enter(Recogniser(recogniser_seconds, serial=serial))
            stt = await recogniser.add_to(hass)
        if real_engines and language == "en":
            tts = await add_engine(hass, await enter(piper()))
            voice = {"tts_language": "en_US", "tts_voice": HOUSE_VOICE}
        else:
            tts = await (await enter(Synthesiser(voice=house_voice))).add_to(hass)

        entry = await add_agent(hass, model)
        os.environ["GOOGLE_GEMINI_BASE_URL"] = model.url
        await add_entry(hass, "google_generative_ai_conversation", {"api_key": API_KEY})
        routes = {
            OURS: (entity_id(hass, entry, "agent"), entity_id(hass, entry, "listener")),
            BUILT_IN: ("conversation.home_assistant", stt),
            STOCK_GEMINI: ("conversation.google_ai_conversation", stt),
        }
        pipelines = {
            name: await add_pipeline(
                hass, f"Timed {name}", agent=agent, stt=ears, tts=tts, language=language, **voice
            )
            for name, (agent, ears) in routes.items()
        }
        calls = record_calls(hass, ignore=("second_thought", "conversation"))
        moves = record_moves(hass, entry)
        yield Stage(
            hass,
            entry,
            furniture,
            language,
            pace,
            model,
            recogniser,
            pipelines,
            calls,
            moves,
            stack,
        )
