"""Requests with pauses in them: what working ahead costs, in time and in model calls."""

from statistics import mean

from rig.talker import Part

from ..report import seconds, table
from .replies import THROUGH_MODEL, model_script
from .stage import BUILT_IN, OURS, set_stage

PLAIN: dict[str, tuple[Part, ...]] = {
    "No pause": ("Turn off the kitchen light.",),
    "0.4 s pause": ("Turn off the", 0.4, "kitchen light."),
    "0.6 s pause, early": ("Turn", 0.6, "off the kitchen light."),
    "Two pauses": ("Turn off", 0.4, "the", 0.6, "kitchen light."),
    "0.8 s pause, late": ("Turn off the kitchen", 0.8, "light."),
    "1.0 s pause": ("Turn off the", 1.0, "kitchen light."),
}
VAGUE: tuple[tuple[Part, ...], ...] = (
    ("I can't see", 0.5, "what I am chopping."),
    ("We are about to", 0.8, "start cooking dinner."),
    ("Get the kitchen ready", 0.2, "for baking."),
    ("It is like a cave", 0.7, "in this kitchen."),
    ("Give me something to", 0.4, "read the", 0.6, "recipe by."),
    ("Hello there.", 0.5, "I am hungry.", 0.5, "Time to make some soup."),
)


async def on_slow_recognisers() -> None:
    """Time an engine that takes one job at a time and cannot cancel."""
    rows = []
    for delay in (1.5, 5.0):
        async with set_stage(recogniser_seconds=delay, serial=True) as stage:
            await stage.rehearse(p for parts in PLAIN.values() for p in parts if isinstance(p, str))
            ours = await stage.add_satellite("Kitchen")
            stock = await stage.add_satellite("Hall", BUILT_IN)
            await stage.ask(stock, *PLAIN["No pause"])
            for name, parts in (("First request ever", PLAIN["Two pauses"]), *PLAIN.items()):
                row = [seconds(delay), name]
                for satellite in (ours, stock):
                    turn = await stage.ask(satellite, *parts)
                    is_whole = turn.transcript.endswith(parts[-1])
                    row.append(seconds(turn.latency) if is_whole else "cut off")
                rows.append(row)
    table("Recognisers that cannot cancel", ["Recogniser", "Request", OURS, BUILT_IN], rows)


async def model_calls() -> None:
    """Count the model calls that one utterance costs."""
    fluent = tuple((text,) for text in THROUGH_MODEL.texts)
    rows = []
    async with set_stage() as stage:
        await stage.rehearse(p for parts in (*fluent, *VAGUE) for p in parts if isinstance(p, str))
        stage.model.default = model_script(OURS, "en")
        satellite = await stage.add_satellite("Kitchen")
        await stage.ask(satellite, *fluent[0])
        for name, utterances in (("Fluent", fluent), ("With pauses", VAGUE)):
            counts, whole = [], 0
            for parts in utterances:
                stage.model.requests.clear()
                whole += (await stage.ask(satellite, *parts)).transcript.endswith(parts[-1])
                counts.append(len(stage.model.generations))
            rows.append([name, f"{mean(counts):.2f}", max(counts), f"{whole}/{len(counts)}"])
    table("Model calls for an utterance", ["Speech", "Mean", "Most", "Heard whole"], rows)
