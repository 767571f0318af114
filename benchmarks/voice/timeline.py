"""Draw one exchange through a model, ours above stock."""

import asyncio
from dataclasses import dataclass, field
from pathlib import Path

from matplotlib.figure import Figure
from matplotlib.patches import Patch

from rig.talker import Turn

from .replies import model_script
from .stage import LEAD, MODEL_SECONDS, OURS, STOCK_GEMINI, Stage, set_stage

REQUEST = "We are about to start cooking dinner."
WINDOW = '"Wait" stops it'
COLOURS = {
    "Person speaks": "#37474f",
    "Microphone open": "#cfd8dc",
    "Recogniser": "#f9a825",
    "Model": "#8e24aa",
    "Reply plays": "#0277bd",
}
# The height of each kind of bar's foot, and its thickness.
_ROWS = {"Recogniser": (-0.42, 0.2), "Model": (-0.42, 0.2)}
_MAIN_ROW = (-0.18, 0.42)


@dataclass
class Lane:
    """One agent's exchange, in seconds from the end of the request."""

    bars: list[tuple[str, float, float, str]] = field(default_factory=list)
    replied_at: float = 0
    called_at: float = 0


async def draw(path: Path) -> None:
    """Run the exchange with each agent, and save the picture."""
    async with set_stage() as stage:
        await stage.rehearse((REQUEST, "Do it."))
        lanes = {agent: await _record(stage, agent) for agent in (OURS, STOCK_GEMINI)}
    await asyncio.to_thread(_plot, lanes, path)
    print(f"\nDrew {path}")


async def _record(stage: Stage, agent: str) -> Lane:
    satellite = await stage.add_satellite("Kitchen" if agent == OURS else "Hall", agent)
    stage.model.default = model_script(agent, "en")
    await stage.ask(satellite, REQUEST)
    await stage.recogniser.reset()
    stage.model.requests.clear()
    stage.calls.clear()
    turns: dict[str, Turn] = {REQUEST: await satellite.say(REQUEST, lead=LEAD)}
    if agent == OURS:
        turns["Do it."] = await satellite.say("Do it.", lead=0.3)

    spans = []
    for text, turn in turns.items():
        closed_at = turn.transcript_at if agent == OURS else stage.recogniser.jobs[0].audio_ended_at
        spans += [
            ("Microphone open", turn.spoken[0][0], closed_at, "" if text == REQUEST else WINDOW),
            ("Person speaks", *turn.spoken[0], text),
            ("Reply plays", turn.first_audio_at, turn.played_at, turn.reply),
        ]
    spans += [
        ("Recogniser", job.audio_ended_at, job.answered_at, "")
        for job in stage.recogniser.jobs
        if job.answered_at
    ]
    spans += [("Model", each.at, each.at + MODEL_SECONDS, "") for each in stage.model.generations]
    zero = turns[REQUEST].speech_end
    return Lane(
        [(kind, start - zero, end - zero, label) for kind, start, end, label in spans],
        turns[REQUEST].latency,
        stage.calls[0].at - zero,
    )


def _plot(lanes: dict[str, Lane], path: Path) -> None:
    figure = Figure(figsize=(12, 3.6), layout="constrained")
    all_axes = figure.subplots(len(lanes), sharex=True)
    for axes, (agent, lane) in zip(all_axes, lanes.items(), strict=True):
        for kind, start, end, label in lane.bars:
            row = _ROWS.get(kind, _MAIN_ROW)
            axes.broken_barh([(start, end - start)], row, color=COLOURS[kind], edgecolor="white")
            if kind == "Microphone open":
                axes.text(end - 0.08, 0.03, label, ha="right", va="center", size=8)
            else:
                style = {"ha": "center", "va": "center", "size": 7.5, "color": "white"}
                axes.text((start + end) / 2, 0.03, label, **style)
        for at, label, side in (
            (lane.replied_at, f" replies at {lane.replied_at:.2f} s", "left"),
            (lane.called_at, "light changes ", "right"),
        ):
            axes.vlines(at, -0.45, 0.5, color="black", linewidth=1)
            axes.text(at, 0.32, label, ha=side, size=9)
        axes.set(yticks=[], ylim=(-0.5, 0.55))
        axes.set_title(agent, loc="left", weight="bold", size=11)
        axes.spines[["left", "top", "right"]].set_visible(False)
    all_axes[-1].set_xlabel("Seconds from the end of the request")
    keys = [Patch(color=colour, label=kind) for kind, colour in COLOURS.items()]
    figure.legend(handles=keys, loc="outside lower center", ncols=len(keys), frameon=False)
    figure.savefig(path, dpi=130)
