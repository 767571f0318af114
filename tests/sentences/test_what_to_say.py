"""Every example in the user's manual does what the manual says, in both languages."""

from pathlib import Path
import re

from homeassistant.components.intent import async_register_timer_handler
import pytest

from rig.calls import sent
from rig.home import add_device

MANUAL = Path(__file__).parents[2] / "docs" / "what-to-say.md"
ROWS = [
    line.strip("| ").split(" | ")
    for line in MANUAL.read_text(encoding="utf-8").splitlines()
    if line.startswith("| ") and not line.startswith("| English")
]


def on(*names, **data):
    return ("light.turn_on", [f"light.{name}" for name in names], *([data] if data else []))


def off(*names):
    return ("light.turn_off", [f"light.{name}" for name in names])


def climate(service, **data):
    return (f"climate.{service}", ["climate.living_room"], *([data] if data else []))


# What each example calls, in either language. Every light is at full brightness before it.
CALLS = {
    "turn off the lights": [off("floor_lamp", "living_room")],
    "could you put the desk lamp on": [on("desk_lamp")],
    "lights off downstairs": [off("floor_lamp", "hall", "kitchen", "living_room")],
    "everything off but the hall": [
        off("bedroom", "desk_lamp", "floor_lamp", "kitchen", "living_room")
    ],
    "dim the kitchen a little": [on("kitchen", brightness_pct=90)],
    "set the floor lamp to half": [on("floor_lamp", brightness_pct=50)],
    "make the floor lamp blue": [on("floor_lamp", color_name="blue")],
    "bedroom lights warm white": [on("bedroom", color_temp_kelvin=2700)],
    "hall light off and desk lamp on": [off("hall"), on("desk_lamp")],
    "switch on the coffee maker": [("switch.turn_on", ["switch.coffee_maker"])],
    "set the fan to low": [("fan.set_percentage", ["fan.bedroom"], {"percentage": 33})],
    "set the temperature to 68°F": [climate("set_temperature", temperature=20)],
    "close the curtains": [("cover.close_cover", ["cover.curtains"])],
    "stop the curtains": [("cover.stop_cover", ["cover.curtains"])],
    "open the curtains halfway": [
        ("cover.set_cover_position", ["cover.curtains"], {"position": 50})
    ],
    "air conditioner on": [climate("turn_on")],
    "set the air conditioner to cool": [climate("set_hvac_mode", hvac_mode="cool")],
    "set the temperature to 24": [climate("set_temperature", temperature=24)],
    "pause the TV": [("media_player.media_pause", ["media_player.tv"])],
    "next track": [("media_player.media_next_track", ["media_player.tv"])],
    "volume down": [("media_player.volume_set", ["media_player.tv"], {"volume_level": 0.4})],
    "start the vacuum": [("vacuum.start", ["vacuum.robot"])],
    "send the vacuum home": [("vacuum.return_to_base", ["vacuum.robot"])],
    "activate movie time": [("scene.turn_on", ["scene.movie"])],
    "change the colour of the floor lamp / green": [on("floor_lamp", color_name="green")],
    "lights on in the hall, sorry, in the study": [on("desk_lamp")],
    "turn on the floor lamp / no, the desk lamp": [on("desk_lamp")],
    "turn on the floor lamp / and the fan": [on("floor_lamp"), ("fan.turn_on", ["fan.bedroom"])],
    "is the kitchen light on / turn it off": [off("kitchen")],
    "dim the kitchen / do it / a bit more": [
        on("kitchen", brightness_pct=80),
        on("kitchen", brightness_pct=60),
    ],
    "hall light off / do it / undo that": [off("hall"), on("hall")],
}
# For those that call nothing, a pattern in the English reply and one in the Japanese.
REPLIES = {
    "which lights are on": ("All 6 lights are on", "照明は6台ともついています"),
    "is the front door locked": ("Yes, the front door.* is locked", "はい、.*玄関の鍵は施錠"),
    "are any doors unlocked": ("No, the front door.* is locked", "はい、.*玄関の鍵は施錠"),
    "how cold is it outside": ("18 degrees", "18度"),
    "how warm is it in the bedroom": ("bedroom.* 19 degrees", "寝室.*19度"),
    "what's on in the kitchen": ("kitchen light is on", "キッチンの照明は.*ついています"),
    "what time is it": (r"\d:\d\d [AP]M", r"\d時\d+分"),
    "what's the date": (r"day, \w+ \d+, \d{4}", r"\d{4}年\d+月\d+日"),
    "what's the weather like": ("sunny and 18 degrees", "晴れ.*18度"),
    "set a pasta timer for eight minutes": ("set for 8 minutes", "8分のタイマー"),
    "how long is left on the timer": ("[78] minutes.* left on pasta", "パスタは残り[78]分"),
    "cancel all timers": ("All timers cancelled", "タイマーをすべて止めました"),
    "add milk to the shopping list": ("Added milk to the shopping", "買い物リストに牛乳を追加"),
    "add milk, no wait, eggs to the list": ("Added eggs to the shopping", "買い物リストに卵を追加"),
    "what can you do": ("I can work lights", "照明や家電の操作"),
    "don't turn off the kitchen light": ("leave it as it is", "そのままにします"),
    "hall light off, no wait": ("Okay, nothing changed", "わかりました。何も変更していません"),
    "turn on the fan for a bit": ("can't schedule", "予約や条件つき"),
    "lights off at nine": ("can't schedule", "予約や条件つき"),
    "if it gets dark turn on the desk lamp": ("can't schedule", "予約や条件つき"),
    "turn on the pantry lights": ('anything called "pantry"', "「納戸」は見つかりません"),
    "unlock the front door": ("not allowed", "許可されていません"),
    "open the garage door": ("not allowed", "許可されていません"),
}


def test_every_example_has_an_expectation():
    assert {english for english, _, _ in ROWS} == CALLS.keys() | REPLIES.keys()


@pytest.mark.parametrize("language", ["en", "ja"])
async def test_each_example(hass, chat, calls, language):
    is_japanese = language == "ja"
    chat.device_id = await add_device(hass, "リビング" if is_japanese else "Living Room")
    async_register_timer_handler(hass, chat.device_id, lambda *_: None)
    for english, japanese, result in ROWS:
        # Relative changes and undoing need lights that are on.
        everything = {"entity_id": "all", "brightness_pct": 100}
        await hass.services.async_call("light", "turn_on", everything, blocking=True)
        calls.clear()
        chat.conversation_id = None
        reply = await chat.say(*(japanese if is_japanese else english).split(" / "))
        await chat.say("実行して" if is_japanese else "do it")
        # A scene goes on to make calls of its own.
        own = calls[:1] if "scene.turn_on" in result else calls
        assert [call.name for call in own] == re.findall(r"`(.+?)`", result), (english, reply)
        assert sent(own) == CALLS.get(english, []), (english, reply)
        if not own:
            assert re.search(REPLIES[english][is_japanese], reply), (english, reply)
