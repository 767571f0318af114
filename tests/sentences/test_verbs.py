"""A sentence for each verb that no other table uses."""

import pytest

SENTENCES = {
    "set_light_power light power=on": [
        ("{} the lights on", "flick|pop"),
        ("{} the lights", "fire up"),
        ("照明を{}て", "付け|着け|作動させ|稼働させ|有効にし|ターンオンし|アクティブにし"),
    ],
    "set_light_power light power=off": [
        ("{} the lights", "douse|extinguish"),
        ("照明を{}して", "ターンオフ|シャットオフ|終了"),
    ],
    "set_light light brightness_change=20": [("{} the lighting", "pump up|ramp up|strengthen")],
    "set_light light brightness_change=-20": [
        ("{} the lighting", "cut back on|cut down|diminish|weaken|fade|dial down"),
        ("{} the brightness of the lights", "cut"),
        ("照明の明るさを{}て", "引き下げ|減少させ|下ろし"),
    ],
    "set_light light brightness=100": [("{} the lights", "maximise|max out")],
    "set_light light brightness=1": [("{} the lights", "minimise")],
    "set_light light color=green": [
        ("{} the lights to green", "shift|modify"),
        ("{} green for the lights", "choose"),
        ("照明を緑に{}て", "換え|切替え|指定し|操作し"),
    ],
    "set_position cover position=0": [("{} down the blinds", "pull|roll")],
    "set_position cover position=100": [("{} the blinds", "open up"), ("カーテンを{}", "オープン")],
    "control media_player command=play": [
        ("{} the music", "continue|resume|unpause"),
        ("音楽を{}て", "再開し|流し"),
    ],
    "control media_player command=pause": [("{}", "stop playing"), ("音楽を{}して", "ポーズ")],
    "control media_player command=mute": [("{} the music", "silence"), ("音楽を{}して", "消音")],
    "control media_player command=unmute": [("{} the music", "unmute")],
    "control vacuum command=start": [("start {}", "vacuuming|hoovering")],
    "set_power fan power=on": [("ファンを{}て", "回し|動かし")],
    "set_power fan power=off": [("{} the fan", "halt|stop using")],
    "decline reason=forbidden": [("{} the front door", "lock up"), ("ドアを{}して", "解錠|開錠")],
}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (form.format(verb), expected)
        for expected, forms in SENTENCES.items()
        for form, verbs in forms
        for verb in verbs.split("|")
    ],
)
def test_a_verb(plan, text, expected):
    assert plan(text) == expected
