"""Draw one request as the built-in agent takes it, as a quick change and as a confirmed one."""

from pathlib import Path

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Patch

from rig.audio import duration
from rig.real_engines import natural_audio

from .exchanges import DEFAULT, QUICK, REGULAR, Exchange, Lanes

TITLES = {
    DEFAULT: "Home Assistant's built-in agent",
    QUICK: "Second Thought, a quick change (an option)",
    REGULAR: "Second Thought, a confirmed change in regular use (the default)",
}
SPEECH, WINDOW, WAIT, REPLY = (
    "Person speaks",
    'Listening for "wait"',
    "Detecting the end of speech, then recognising it",
    "Reply plays",
)
COLOURS = {SPEECH: "#37474f", WAIT: "#cfd8dc", WINDOW: "#f9c74f", REPLY: "#0277bd"}
CALL_COLOUR = "#c62828"


def draw(lanes: Lanes, path: Path) -> None:
    """Save a picture of the request whose confirmed time is the median. It blocks."""
    rows = zip(*(lanes[name] for name in TITLES), strict=True)
    whole = [row for row in rows if all(exchange.called_at for exchange in row)]
    typical = sorted(whole, key=lambda row: row[-1].seconds)[len(whole) // 2]
    figure = Figure(figsize=(11, 4.2), layout="constrained")
    all_axes = figure.subplots(len(TITLES), sharex=True)
    for axes, name, exchange in zip(all_axes, TITLES, typical, strict=True):
        _draw_lane(axes, exchange, WAIT if name == DEFAULT else WINDOW)
        axes.set_title(TITLES[name], loc="left", weight="bold", size=11)
    all_axes[-1].set_xlabel("Seconds from the end of the request")
    keys = [Patch(color=colour, label=kind) for kind, colour in COLOURS.items()]
    figure.legend(handles=keys, loc="outside lower center", ncols=len(keys), frameon=False)
    figure.savefig(path, dpi=130)


def _draw_lane(axes: Axes, exchange: Exchange, before_call: str) -> None:
    zero, last = exchange.turns[0].speech_end, exchange.turns[-1]
    bars = [(before_call, last.speech_end, exchange.called_at, "")]
    for turn in exchange.turns:
        # A reply that follows the call is not timed, and so was hummed or cut short.
        reply_end = turn.first_audio_at + duration(natural_audio(turn.reply))
        bars += [
            (SPEECH, *turn.spoken[0], turn.transcript),
            (REPLY, turn.first_audio_at, reply_end, turn.reply),
        ]
    for kind, start, end, label in bars:
        axes.broken_barh([(start - zero, end - start)], (0, 1), color=COLOURS[kind])
        middle = (start + end) / 2 - zero
        axes.text(middle, 0.5, label, ha="center", va="center", size=8.5, color="white")
    axes.vlines(exchange.seconds, -0.2, 1.8, color=CALL_COLOUR, linewidth=2)
    label = f"service call at {exchange.seconds:.2f} s "
    axes.text(exchange.seconds, 1.25, label, ha="right", color=CALL_COLOUR, weight="bold")
    axes.set(yticks=[], ylim=(-0.2, 1.8))
    axes.spines[["left", "top", "right"]].set_visible(False)
