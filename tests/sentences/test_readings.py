"""The facts that drive the microphone and bind a model."""

import pytest

from custom_components.second_thought.planners.reading import Ending

ENDINGS = {
    "COMPLETE": [
        "turn off the kitchen light",
        "is the desk lamp on",
        "don't turn it off",
        "tell me a joke",
        "what is the speed of light",
        "what time is it",
        "it's too dark in here",
        "make the kitchen cosy",
        "I'm cold",
        "what can you do",
        "リビングを落ち着いた雰囲気にして",
        "冗談を言って",
        "消して",
        "電気を消して",
        "寝室の電気ついてる？",
    ],
    "MAY_CONTINUE": [
        "turn off the lights",
        "set the desk lamp to twenty",
        "turn off the living",
        "turn off the kitchen light, no",
    ],
    "INVITES_MORE": [
        "all the lights off",
        "turn off the lights upstairs",
        "turn off the kitchen",
        "set a timer for five minutes",
        "add milk to the shopping list",
        "家中の電気を消して",
        "寝室の電気を消し",
    ],
    "UNFINISHED": [
        "Turn off the.",
        "could you turn",
        "could you please",
        "hey jarvis",
        "it's too",
        "is the desk lamp",
        "don't turn off the",
        "turn off the kitchen light and turn",
        "desk lamp",
        "set the lamp to",
        "turn off the lights in",
        "turn off the kitchen light and",
        "turn off the kitchen light, um",
        "all the lights off except",
        "what is the capital of",
        "set a timer",
        "リビングの",
        "リビングの電気を。",
        "電気を消して、えっと",
    ],
}
ABOUT_HOME = [
    "Done, the lamp is off",
    "I've turned it off",
    "Okay, I have switched off the kettle for you.",
    "The lights are now blue.",
    "It's off now.",
    "Sure, dimming the lights now.",
    "Your door has been unlocked.",
    "I've set the thermostat to 21 degrees.",
    "I've added milk to your list.",
    "All done!",
    "電気を消しました",
    "消しておきました",
    "温度を25度に設定しました",
    "タイマーをセットしました",
]
GENERAL = [
    "what is the speed of light",
    "The speed of light is about 299,792 kilometres per second in a vacuum.",
    "The sky is blue because blue light is scattered more than red light.",
    "Turn left at the end of the road and go up the hill.",
    "Boil the egg for six minutes, then take it out.",
    "The museum is open on Sundays.",
    "光の速さは秒速約30万キロメートルです。",
    "空が青いのは青い光が散乱するからです。",
]


@pytest.mark.parametrize(
    ("text", "ending"), [(text, ending) for ending, texts in ENDINGS.items() for text in texts]
)
def test_ending(read, text, ending):
    assert read(text).ending is Ending[ending]


@pytest.mark.parametrize("text", ABOUT_HOME)
def test_a_claim_of_success_is_about_the_home(read, text):
    assert read(text).about_home


@pytest.mark.parametrize("text", GENERAL)
def test_general_talk_is_not(read, text):
    assert not read(text).about_home


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("turn on the Pantry lights", "Pantry"),
        ("turn off the lights in the wine store", "wine store"),
        ("turn off everything except the pantry", "pantry"),
        ("turn off the heater", "heater"),
        ("パントリーの電気をつけて", "パントリー"),
        ("turn off the lights gently", None),
        ("turn on some cosy lighting", None),
        ("play some jazz", None),
    ],
)
def test_unknown_name(read, text, name):
    assert read(text).unknown_name == name


@pytest.mark.parametrize(
    ("text", "is_question"),
    [
        ("did somebody leave the lamp on", True),
        ("why are the lights off", True),
        ("電気をつけたのは誰", True),
        ("turn off the lamp that is next to the sofa", False),
        ("the light is poor so turn it up", False),
        ("it's like a cave in here", False),
        ("I can't see what I'm cooking", False),
        ("なにか落ち着く照明にして", False),
    ],
)
def test_only_a_question_bars_a_proposal(read, text, is_question):
    assert read(text).is_question is is_question


def test_facts_about_a_request_that_is_left_to_the_model(read):
    assert read("make the study cosy").names_part_of_home
    assert not read("make the whole house cosy").names_part_of_home
    assert read("make it cosy everywhere except the study").has_exception
    assert read("I could use a timer for my tea").mentions == {"timer"}
