"""Synthesised speech through real Whisper: how it writes the phrases, and what comes of it."""

from ..report import table
from .replies import KITCHEN
from .stage import set_stage

# A request, answers that should confirm it, and answers that should not.
SCRIPTS = {
    "en": (
        "Turn off the kitchen light.",
        (("Do it.",), ("Go ahead.",), ("Confirm.",), ("Yes, do it please.",)),
        (("Yes.",), ("Cancel.",), ("Don't do it.",), ("Do it.", 0.6, "No, wait.")),
    ),
    "ja": (
        "電気を消して",
        (("実行して",), ("実行してください",), ("はい、実行して",), ("実行して、お願いします",)),
        (
            *(("はい",), ("お願いします",), ("やめて",), ("やっぱりやめて",), ("キャンセル",)),
            *(("取り消して",), ("待って",), ("実行しないで",), ("実行して", 0.6, "やっぱりやめて")),
        ),
    ),
}


async def through_whisper() -> None:
    """Speak a request and an answer, and count the calls."""
    rows = []
    for language, (request, confirming, refusing) in SCRIPTS.items():
        async with set_stage(language, real_engines=True) as stage:
            satellite = await stage.add_satellite(KITCHEN[language])
            for answer in (*confirming, *refusing):
                await stage.rehearse(part for part in answer if isinstance(part, str))
                stage.calls.clear()
                await satellite.say(request, play=0.7)
                turn = await satellite.say(*answer, play=0)
                said = " … ".join(part for part in answer if isinstance(part, str))
                expected = int(answer in confirming)
                rows.append([said, turn.transcript, turn.reply, expected, len(stage.calls)])
    table("Answers through Whisper", ["Said", "Heard", "Reply", "Calls due", "Calls"], rows)
