"""When a turn ends, what working ahead costs, and what happens when a part fails."""

from homeassistant.components import intent, stt
import numpy as np
import pytest

from rig import sounds
from rig.audio import levelled
from rig.calls import sent
from rig.scene import Sound, mumbled, said, saying

VAGUE = "it is far too gloomy for cooking"
LIGHT_ON = {"action": "set_light_power", "args": {"room": "Kitchen", "power": "on"}}
AWAITING = [("awaiting_confirmation", None)]
LIT_BUT_THE_HALL = ["kitchen", "living_room"]


def lights_offered(room, request, confirmation="do it"):
    """Return the lights that go off when the one proposal that a request led to is confirmed."""
    assert (request.calls, request.proposals) == ([], AWAITING)
    calls = room.answer(saying(confirmation)).calls
    assert {call.name for call in calls} == {"light.turn_off"}
    return sorted(each.removeprefix("light.") for call in calls for each in call.entity_ids)


@pytest.mark.parametrize(
    ("language", "parts", "lights"),
    [
        ("ja", ("廊下の", 1.0, "電気を消して"), ["hall"]),
        ("en", ("turn off the", 1.0, "hall light"), ["hall"]),
        ("en", ("all the lights off", 0.9, "except the hall"), LIT_BUT_THE_HALL),
        ("en", ("turn off the lights", 0.6, "in the hall"), ["hall"]),
    ],
)
def test_a_pause_does_not_cut_a_request_off(room, language, parts, lights):
    confirmation = "実行して" if language == "ja" else "do it"
    assert lights_offered(room, room.ask(saying(*parts)), confirmation) == lights
    assert not room.model.requests


def test_what_acts_at_once_is_given_full_patience(room):
    events = []
    stop = intent.async_register_timer_handler(
        room.hass, room.satellite.device_id, lambda kind, _timer: events.append(kind)
    )
    run = room.ask(saying("set a timer for five minutes", 0.9, "no wait"))
    assert (run.transcript, events) == ("set a timer for five minutes no wait", [])
    room.ask(saying("set a timer for five minutes"))
    room.ask(saying("cancel the timer"))
    stop()
    assert events == ["started", "cancelled"]


def test_a_relaxed_satellite_waits_even_after_a_complete_request(room):
    scene = saying("turn off the hall light", 1.0, "and the kitchen light")
    assert room.ask(scene).transcript == "turn off the hall light"
    room.satellite.set_vad_sensitivity("relaxed")
    assert lights_offered(room, room.ask(scene)) == ["hall", "kitchen"]


def test_the_engine_gets_audio_as_it_arrives(room):
    run = room.ask(saying("turn off the hall light"))
    assert run.jobs[0].first_audio_at < run.speech_end - 0.5


def test_speech_for_another_agent_reaches_no_model(room):
    run = room.ask(saying(VAGUE), pipeline="another agent")
    assert (run.transcript, run.proposals, room.model.requests) == (VAGUE, [], [])


def test_silence_and_endless_speech_end(room):
    silent = room.ask(saying())
    assert silent.error == "stt-no-text-recognized"
    assert silent.seconds < 8.5
    endless = saying(lead=20, background=said("on and on and on and on").signal)
    assert "too long" in (run := room.ask(endless)).reply
    assert run.seconds < 21
    assert not room.model.requests


def in_a_room(scene, dice, is_far):
    if is_far:
        scene.room, scene.gain_db = sounds.room_response(0.5, dice), -25
    scene.background = levelled(sounds.room_noise(4, dice), -15 if is_far else -40)
    return scene


@pytest.mark.parametrize("voice", ["en", "en-us", "en+m3", "en+f2", "en-us+f4", "en+croak"])
@pytest.mark.parametrize("is_far", [False, True])
def test_thanks_are_answered_without_a_long_wait(room, voice, is_far):
    scene = saying(said("thank you", voice=voice))
    run = room.ask(in_a_room(scene, np.random.default_rng(0), is_far))
    assert run.reply == "You're welcome."
    assert run.latency < 1.5


# Most thumps are not even taken for speech. These are, and so reach the recogniser.
@pytest.mark.parametrize(
    ("seed", "level", "is_far"),
    [
        (16, 12, False),
        (0, 0, False),
        (22, 0, False),
        (5, 12, True),
        (0, 12, True),
        (20, 0, True),
        (23, 12, True),
    ],
)
def test_a_thump_that_is_written_as_thanks_leaves_time_for_a_request(room, seed, level, is_far):
    dice = np.random.default_rng(seed)
    thump = Sound(0, levelled(sounds.thump(dice), level), "Thank you.")
    run = room.ask(in_a_room(saying(thump, 4, "hall light off"), dice, is_far))
    assert "Thank you." in [job.text for job in run.jobs]
    assert run.transcript.endswith("hall light off")
    assert run.proposals == AWAITING


def test_the_model_works_while_the_microphone_is_open_and_is_asked_once(room):
    states = []
    room.model.script(lambda _: states.append(room.satellite.state) or LIGHT_ON)
    room.ask(saying(VAGUE))
    assert sent(room.answer(saying("do it")).calls) == [("light.turn_on", ["light.kitchen"])]
    assert (states, len(room.model.generations)) == (["listening"], 1)


@pytest.mark.parametrize(("make", "cause"), [(said, "Okay"), (mumbled, "I heard something")])
def test_speech_while_the_model_works_drops_its_result(room, make, cause):
    room.model.default, room.model.delay = LIGHT_ON, 3
    run = room.ask(saying(VAGUE, 1.5, make("never mind")))
    assert [request.abandoned for request in room.model.generations] == [True]
    assert run.reply.startswith(cause)
    assert (run.calls, run.proposals) == ([], [])


def test_an_utterance_costs_two_model_calls_at_most(room):
    room.model.default, room.model.delay = LIGHT_ON, 1
    parts = ("it is gloomy", 0.6, "and I am cooking", 0.6, "a big meal", 1.5, "for everyone")
    assert room.ask(saying(*parts)).transcript.endswith("for everyone")
    assert len(room.model.generations) == 2


def test_a_slow_engine_is_given_few_jobs_and_cuts_nobody_off(room):
    room.set_engine_delay(5)
    for first, second, jobs_at_most in ((0.4, 0.6, 1), (0.95, 0.95, 2)):
        run = room.ask(saying("turn off", first, "the", second, "hall light", lead=0.8))
        assert len(run.jobs) <= jobs_at_most
        assert lights_offered(room, run) == ["hall"]


def test_switched_off_the_listener_takes_no_audio(room):
    room.wait_for(room.set_switch("use_listener", False))
    run = room.ask(saying("hall light off"))
    assert (run.reply, run.jobs, run.proposals) == ("Listening is switched off.", [], [])


@pytest.mark.parametrize("fault", ["fail", "disconnect", "hang", "gone"])
def test_a_failing_recogniser_ends_the_proposal_and_says_why(room, fault):
    engines = room.hass.data[stt.DATA_COMPONENT]
    assert room.ask(saying("hall light off")).proposals == AWAITING
    if fault == "gone":
        room.wait_for(engines.async_remove_entity(room.engine.entity_id))
    else:
        room.engine.fault = fault
    failed = room.answer(saying("do it"))
    assert "recognition" in failed.reply
    if fault == "gone":
        room.wait_for(room.add_engine())
    room.engine.fault = None
    run = room.answer(saying("do it"))
    assert (run.transcript, failed.calls, run.calls) == ("do it", [], [])
    assert run.proposals == [("dropped", "garbled")]


@pytest.mark.parametrize("options", [{"patience": 2}])
def test_patience_is_an_option(room):
    assert lights_offered(room, room.ask(saying("turn off the", 1.8, "hall light"))) == ["hall"]
