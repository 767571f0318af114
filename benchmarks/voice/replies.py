"""End of speech to reply, beside the stock agents at both of their settings."""

from dataclasses import dataclass, field
from statistics import median

from rig.model import Script, tool_exchange
from rig.model_replies import ToolCall
from rig.satellite import Satellite
from rig.talker import Turn

from ..report import seconds, table
from .stage import BUILT_IN, OURS, STOCK_GEMINI, Stage, set_stage

KITCHEN = {"en": "Kitchen", "ja": "キッチン"}


@dataclass(frozen=True)
class Group:
    """Requests of one kind, and the agent to beat on them."""

    name: str
    rival: str
    texts: tuple[str, ...]


NAMED = Group(
    "Plain command",
    BUILT_IN,
    (
        "Turn off the kitchen light.",
        "Turn on the floor lamp.",
        "Switch off the hall light.",
        "Turn on the lights in the bedroom.",
        "Set the desk lamp to forty percent.",
        "Turn the living room light off.",
        "Close the curtains.",
        "Turn on the coffee maker.",
    ),
)
OPEN_ENDED = Group(
    "Plain command that may go on",
    BUILT_IN,
    ("Turn off the lights.", "Turn on the lights.", "Turn off all the lights."),
)
THROUGH_MODEL = Group(
    "Through a model",
    STOCK_GEMINI,
    (
        "I can't see what I am chopping.",
        "We are about to start cooking dinner.",
        "Get the kitchen ready for baking.",
        "Give me something to read the recipe by.",
        "It is like a cave in this kitchen.",
        "Help me find my glasses on the worktop.",
    ),
)
JAPANESE = (
    Group(
        "Plain command",
        BUILT_IN,
        (
            "キッチンの照明を消して",
            "フロアランプをつけて",
            "廊下の照明を消して",
            "デスクライトをつけて",
            "寝室の照明をつけてください",
        ),
    ),
    Group(
        "Through a model",
        STOCK_GEMINI,
        ("手元がよく見えないんだ", "これから夕飯を作ります", "料理の準備をしてくれる"),
    ),
)


@dataclass
class Timings:
    """One agent's turns on one group, and how many led to a call or a proposal."""

    turns: list[Turn] = field(default_factory=list)
    understood: int = 0

    @property
    def latency(self) -> float:
        """Return the median time to the reply's text."""
        return median(turn.latency for turn in self.turns if turn.reply)

    def columns(self) -> list[str]:
        """Return the figures of one row."""
        answered = [turn for turn in self.turns if turn.first_audio_at]
        slowest = max(turn.latency for turn in answered)
        audio = median(turn.first_audio_at - turn.speech_end for turn in answered)
        times = map(seconds, (self.latency, slowest, audio))
        return [*times, f"{self.understood}/{len(self.turns)}"]


def model_script(agent: str, language: str) -> Script:
    """Return what the model answers an agent with, to put the kitchen's light on."""
    room = KITCHEN[language]
    if agent == OURS:
        return {"action": "set_light_power", "args": {"room": room, "power": "on"}}
    call = ToolCall("intent__HassTurnOn", {"area": room, "domain": ["light"]})
    return tool_exchange(call, "I have turned on the kitchen light.")


async def with_stand_ins() -> None:
    """Time replies with a recogniser and a model that take a fixed time."""
    for language, groups in (("en", (NAMED, OPEN_ENDED, THROUGH_MODEL)), ("ja", JAPANESE)):
        async with set_stage(language) as stage:
            await compare(stage, groups, f"Replies, {language}")


async def with_real_engines() -> None:
    """Time replies with Whisper and Piper."""
    async with set_stage(real_engines=True) as stage:
        await compare(stage, (NAMED, THROUGH_MODEL), "Replies with Whisper and Piper")


async def compare(stage: Stage, groups: tuple[Group, ...], title: str) -> None:
    """Say each request to each agent, through one satellite."""
    await stage.rehearse(("Cancel.", *(text for group in groups for text in group.texts)))
    satellite = await stage.add_satellite(KITCHEN[stage.language])
    rows = []
    for group in groups:
        ours = await _measure(stage, satellite, group, OURS, "default")
        # Home Assistant gives the next turn to an agent that asked a question, in any pipeline.
        await stage.ask(satellite, "Cancel.")
        rows.append([group.name, OURS, *ours.columns(), ""])
        for setting in ("default", "aggressive"):
            theirs = await _measure(stage, satellite, group, group.rival, setting)
            ratio = f"{theirs.latency / ours.latency:.1f}x"
            rows.append([group.name, f"{group.rival}, {setting}", *theirs.columns(), ratio])
    headings = ["Request", "Agent", "Reply text", "Slowest", "First audio", "Understood"]
    table(title, [*headings, "Ours is faster by"], rows)


async def _measure(
    stage: Stage, satellite: Satellite, group: Group, agent: str, setting: str
) -> Timings:
    await satellite.select_pipeline(stage.pipelines[agent])
    await satellite.set_vad_sensitivity(setting)
    stage.model.default = model_script(agent, stage.language)
    # This loads the agent, and shows the listener how quick the engine is.
    await stage.ask(satellite, group.texts[-1])
    timings = Timings()
    for text in group.texts:
        stage.calls.clear()
        stage.moves.clear()
        turn = await stage.ask(satellite, text)
        if stage.calls or any(move.state == "reading_back" for move in stage.moves):
            timings.understood += 1
        timings.turns.append(turn)
    return timings
