"""What each phrasing comes to."""

import pytest

PLANS = {
    "set_light_power light power=off": [
        "lights out",
        "could you kill the lights, please?",
        "I'd like the lights switched off",
        "turn off the ligths",
        "it's too bright in here, lights off",
        "I don't need the lights any more",
        "hey jarvis, shut the lights down",
        "turn off the lights because I am working",
        "I am exhausted, turn off the lights",
        "turn off the lights I'm sleeping",
        "please get the lights turned off",
        "電気けして",
        "ﾗｲﾄを消してもらえますか",
        "もう寝るから照明を切ってください",
        "明かりはもう必要ありません",
    ],
    "set_light_power light power=on": [
        "I can't see, turn on the light",
        "let there be light",
        "why don't you put the lights on",
        "電気をつけてくれない？",
        "明かりが欲しい",
        "暗いので電気をつけて",
    ],
    "set_light_power light Kitchen power=off": [
        "kitchen lights off",
        "turn off the kitchen's lights",
        "switch off every kitchen light",
        "turn off the kitchen",
    ],
    "set_light_power light Kitchen Light power=off": [
        "turn off the kitchen light",
        "the kitchen light is still on, turn it off",
    ],
    "set_light_power light 寝室 power=off": ["寝室の電気がついているので消して"],
    "set_light_power light Living Room power=on": ["light up the lounge"],
    "set_light_power light キッチン power=off": ["台所の電気を消しといて"],
    "set_light_power light Ground Floor power=off": [
        "lights off on the ground floor",
        "turn off the downstairs lights",
    ],
    "set_light_power light 2階 power=off": ["二階の電気を消して"],
    "set_light_power light here power=off": [
        "all the lights in this room off",
        "lights out here",
        "この部屋の電気を全部消して",
    ],
    "set_light_power light home power=off": [
        "make sure all the lights are off",
        "everything off",
        "家中の電気を消して",
    ],
    "set_light_power light lamp power=on": ["turn on the lamp"],
    "set_light_power light Hall Lamp Hall power=on": ["turn on the lamp in the hall"],
    "set_light_power light Kitchen Ceiling Light power=on": ["turn on the ceiling light"],
    "set_light_power light Light 2 power=on": ["turn on light two"],
    "set_light_power light ライト2 power=off": ["ライトにをきって", "ライト二を消して"],
    "set_light_power light Desk Lamp Study power=off; "
    "set_light_power light Floor Lamp Study power=off": ["turn off the lamps in the study"],
    "set_light_power light home -Hall power=off": [
        "everything off but the hall",
        "except for the hall, turn all the lights off",
        "all the lights off but leave the hall on",
    ],
    "set_light_power light home -Hall -Desk Lamp power=off": [
        "turn off the lights except the hall and the desk lamp"
    ],
    "set_light_power light home -廊下 power=off": [
        "廊下以外の電気を消して",
        "電気を廊下以外全部消して",
        "廊下を除いて全部消して",
    ],
    "set_light_power light lamp Study power=on": ["lamp on in the hall, sorry, in the study"],
    "set_light_power light Bedroom power=off": ["turn off the kitchen light, no, the bedroom"],
    "set_light_power light 書斎 power=on": [
        "寝室、じゃなくて書斎の電気をつけて",
        "寝室の電気をつけて、いや、書斎",
    ],
    "set_light_power light Hall power=off; set_light_power light Study power=off": [
        "turn off the hall and study lights",
        "hall, study lights off",
    ],
    "set_light_power light Hall power=on; set_power fan power=off": ["hall lights on, fan off"],
    "set_light_power light Bedroom power=off; set_power fan Bedroom power=off": [
        "turn off the lights and the fan in the bedroom"
    ],
    "set_light_power light power=off; set_power climate エアコン power=on": [
        "電気を消してエアコンをつけて"
    ],
    "set_light light brightness_change=-20": [
        "would you mind dimming the lights",
        "less light please",
        "照明が明るすぎるから下げて",
        "照明をもっと暗い設定にして",
    ],
    "set_light light brightness_change=10": [
        "turn the light up a touch",
        "照明をもうちょっと明るめにして",
    ],
    "set_light light brightness_change=-30": [
        "dim the lights by thirty percent",
        "照明を三十パーセント下げて",
    ],
    "set_light light brightness=30": [
        "dim the lights to 30",
        "make the lights 30% bright",
        "照明を３０％に下げて",
        "照明を三割にして",
    ],
    "set_light light brightness=100": ["turn the lights all the way up", "照明を一番明るくして"],
    "set_light light last brightness_change=20": ["make it brighter", "もっと明るく"],
    "set_light light Desk Lamp brightness=150": ["set the desk lamp to 150%"],
    "set_light light Desk Lamp brightness=-5": ["set the desk lamp to -5%"],
    "set_light light Desk Lamp brightness=50 color=red": [
        "set the desk lamp to red and half brightness"
    ],
    "set_light light color=blue": [
        "make the lights more blue",
        "make the light blue",
        "turn the lights from red to a soft blue",
        "make the lights red, no, blue",
        "赤いライトを青いライトに変えて",
    ],
    "set_light light color=lightblue": ["set the lights to light blue", "照明を水色にして"],
    "set_light light kelvin=2700": [
        "set the lights to 2,700K",
        "turn down the colour temperature of the lights to warm white",
        "lights to twenty seven hundred kelvin",
        "照明を電球色にして",
    ],
    "set_light light kelvin=6500": ["set the lights to day light"],
    "set_light light kelvin_change=-700": ["make the lights warmer"],
    "set_power last power=off": ["turn it off", "それを消して", "消して"],
    "undo": ["undo that", "元に戻して"],
    "set_power switch Coffee Maker power=on": ["start the coffee maker"],
    "set_power scene Movie Night power=on": ["activate movie night"],
    "set_power scene 映画モード power=on": ["映画モードにして"],
    "set_power media_player Living Room TV power=off": ["turn off the telly"],
    "set_fan_speed fan speed=100": ["set the fan to high"],
    "set_fan_speed fan 扇風機 speed=33": ["扇風機を弱にして"],
    "set_position cover position=0": ["lower the blinds", "カーテンを閉めて"],
    "control cover command=stop": ["stop the blinds", "カーテンを止めて"],
    "set_position cover position=70": ["close the blinds 30%", "set the blinds to 70"],
    "set_climate climate temperature=21.5": [
        "set the thermostat to 21.5",
        "set the temperature to twenty one point five degrees",
    ],
    "set_climate climate Bedroom temperature=20": ["set bedroom temperature to 20"],
    "set_climate climate temperature_change=-2": [
        "turn the heat down two degrees",
        "温度を2度下げて",
    ],
    "set_climate climate エアコン mode=cool": ["エアコンを冷房にして"],
    "set_volume media_player volume_change=10": ["louder please", "音量をもっと上げて"],
    "control media_player command=pause": ["make the music stop", "眠いから音楽を止めて"],
    "control vacuum Robo command=dock": ["send Robo to the dock"],
    "control vacuum ルンバ command=dock": ["ルンバを充電器に戻して"],
    "get_state light Desk Lamp state=on": [
        "have I turned the desk lamp on",
        "the desk lamp is on",
        "desk lamp on?",
    ],
    "get_state light 寝室 state=on": ["寝室の電気ついてる？"],
    "get_state lock Front Door state=locked": ["is the front door locked"],
    "get_state temperature Bedroom": ["how warm is it in the bedroom"],
    "get_state temperature 寝室": ["寝室の温度は？"],
    "get_room_status Kitchen": ["what's on in the kitchen"],
    "get_room_status リビング": ["リビングの状態を教えて"],
    "get_time": ["okay nabu, what time is it please", "いま何時ですか"],
    "get_date": ["what day is it", "今日は何曜日ですか"],
    "get_weather": ["how's the weather outside", "今日の天気は？"],
    "timer operation=start seconds=5400": [
        "set a timer for an hour and a half",
        "start a 90-minute timer",
        "set a count down for 90 minutes please",
        "1時間半のタイマーをかけて",
    ],
    "timer label=Pasta operation=start seconds=600": ["set a Pasta timer for ten minutes"],
    "timer label=パスタ operation=start seconds=600": ["パスタのタイマーを10分でセットして"],
    "timer operation=cancel": ["stop the timer", "タイマーをキャンセルして"],
    "timer operation=cancel start_seconds=300": ["cancel the five minute timer"],
    "timer operation=add seconds=120": ["add 2 minutes to the timer", "タイマーを2分延長して"],
    "add_to_list list Shopping List item=light bulbs": ["put light bulbs on my shopping list"],
    "add_to_list list 買い物リスト item=アイス": [
        "アイスを買い物リストに追加して",
        "買い物リストにアイスを入れてください",
    ],
}
REFUSALS = {
    "negated": [
        "don't turn off the kitchen light",
        "I don't want the lights off",
        "please never dim the pantry lights",
        "can you stop turning the lights off",
        "don't set a timer",
        "don't make the kitchen cosy",
        "電気をつけないで",
        "電気を消すな",
        "電気は消さなくていい",
        "電気を消してほしくない",
    ],
    "retracted": [
        "hall light off, no wait",
        "turn on the pantry lights actually never mind",
        "set a timer for five minutes, cancel that",
        "消して、やっぱりやめて",
        "電気消すのやめて",
        "it is far too gloomy for cooking never mind",
        "make it cosy, no wait",
        "dim the lights because it is bright, just kidding",
        "落ち着く感じがいいな、やっぱりやめて",
    ],
    "scheduled": [
        "lights off at nine",
        "lights on at 7:30",
        "if it gets dark turn on the lamp",
        "turn off the lights for five minutes",
        "unlock the door in five minutes",
        "set a timer for 5 minutes to unlock the front door",
        "九時に電気を消して",
        "暗くなったら電気をつけて",
        "五分後に鍵を開けて",
        "帰ったら電気をつけて",
    ],
    "forbidden": [
        "unlock the front door",
        "turn off the front door",
        "open the garage",
        "disarm the alarm",
        "lights off and open the gate",
        "玄関の鍵を開けて",
        "鍵をかけて",
    ],
}
LEFT_TO_THE_MODEL = [
    "turn off everything except the pantry",
    "turn off all lights except the kitchen fan",
    "turn on light 3",
    "turn on the back lights",
    "turn on the lights in the blue room",
    "turn on the lights over there",
    "turn on half the lights",
    "turn on the floor lamp in the kitchen",
    "turn on the light because the pantry is dark",
    "turn the lights on and off",
    "lights on or off",
    "set the bedroom to 20",
    "close the blinds less",
    "寝室以外全部消して、あ、廊下も",
    "turn it up in here",
    "remove the kitchen light",
    "unplug the desk lamp",
    "get rid of the lights",
    "add milk, no wait, remove it to the list",
    "照明を消去して",
    "get out of my room",
    "I want a green house",
    "get an orange",
    "how do I dim the lights",
    "remind me to turn off the lights",
    "it's too dark in here",
    "where is the bus stop",
    "set the lights for reading",
    "set the mood",
    "set to max",
    "the hall is noisy, turn it off",
    "I am going to the pantry turn on the lights",
    "she said turn off the lights",
    "turn off the lights that are blinking",
    "寝室に行くから電気を消して",
    "リビングを落ち着いた雰囲気にして",
    "will it rain tomorrow",
    "I'm not sure what to cook tomorrow",
    "パントリー以外の電気を消して",
    "パントリーに行くから電気をつけて",
    "あの部屋の電気を消して",
    "電気が暗い",
    "画面を明るくして",
    "フライトを消して",
    "オレンジが欲しい",
    "明日は晴れないでしょう",
]


def rows(table):
    return [(text, expected) for expected, texts in table.items() for text in texts]


@pytest.mark.parametrize(("text", "expected"), rows(PLANS))
def test_a_request_is_understood(plan, text, expected):
    assert plan(text) == expected


@pytest.mark.parametrize(("text", "reason"), rows(REFUSALS))
def test_a_request_is_declined(plan, text, reason):
    assert plan(text) == f"decline reason={reason}"


@pytest.mark.parametrize("text", LEFT_TO_THE_MODEL)
def test_doubt_gives_no_candidate(plan, text):
    assert plan(text) is None


@pytest.mark.parametrize(
    ("first", "answer", "expected"),
    [
        ("turn off", "the kitchen", "set_light_power light Kitchen power=off"),
        ("turn off", "the fan", "set_power fan power=off"),
        ("lights off", "all of them", "set_light_power light home power=off"),
        ("lights off", "all but the hall", "set_light_power light home -Hall power=off"),
        ("lights off", "on the ground floor", "set_light_power light Ground Floor power=off"),
        ("turn on the lamp", "the desk one", "set_light_power light Desk Lamp power=on"),
        ("turn on the lamp in the study", "both", "set_light_power light lamp Study home power=on"),
        ("change the colour of the lamp", "blue", "set_light light lamp color=blue"),
        ("set the desk lamp to", "fifty", "set_light light Desk Lamp brightness=50"),
        ("kitchen lights", "off", "set_light_power light Kitchen power=off"),
        ("set a timer", "for five minutes", "timer operation=start seconds=300"),
        ("電気を消して", "寝室です", "set_light_power light 寝室 power=off"),
        ("寝室の電気", "五十パーセント", "set_light light 寝室 brightness=50"),
        ("タイマーかけて", "五分", "timer operation=start seconds=300"),
    ],
)
def test_a_fragment_fills_the_gap(read, plan, first, answer, expected):
    assert plan(answer, after=first) == expected
    assert read(answer, after=first).answers_question


@pytest.mark.parametrize(
    "text", ["turn on the fan", "not the kitchen", "is the hall on", "the fan"]
)
def test_other_speech_is_no_answer(read, text):
    assert not read(text, after="lights off").answers_question
