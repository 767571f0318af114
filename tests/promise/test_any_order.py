"""The referee finds no breach in any order of events, and does find one when a guard is gone."""

from itertools import count

import pytest

from custom_components.second_thought.consent import session
from custom_components.second_thought.consent.quick import QuickPolicy
from custom_components.second_thought.consent.session import Session
from custom_components.second_thought.execution.ledger import Ledger
from custom_components.second_thought.listening import confirmation
from tests.promise.machine import explore, hear_read_back
from tests.promise.microphone import GAP, MUMBLE, POLITENESS
from tests.promise.referee import AGREEMENT, CANCEL, CONFIRM, QUICK
from tests.promise.world import FOR_THE_MODEL, ONE_CALL, TWO_CALLS


def test_the_state_machine(world):
    tally = explore(world, stories=150, chosen_seed=0)
    assert all(tally[name] for name in ("calls", "reload", "crash", "answers in segments"))
    assert all(world.endings[f"done by {each}"] for each in ("confirmation", "request", "put_back"))


def confirm_two_calls(world, talker):
    """Stop just short of the commit."""
    hear_read_back(world, talker, TWO_CALLS)
    world.do(talker.say, CONFIRM)
    if talker is world.talkers[1]:
        world.loop.advance(1.15)
    world.loop.tick()


@pytest.mark.parametrize("talker", range(5), ids=["voice", "listener", "chat", "text", "stock"])
def test_each_task_cancelled_and_the_power_cut_at_every_await(world, talker):
    calls = set()
    for steps in count():
        for victim in count(-1):
            world.reset()
            confirm_two_calls(world, world.talkers[talker])
            for _ in range(steps):
                world.loop.step()
            tasks = world.cancellable()
            if victim >= len(tasks):
                break
            if victim < 0:
                world.crash(write_lands=True)
            else:
                world.do(tasks[victim].cancel)
            world.check_recovery()
            calls.add(world.referee.calls - 1)
        if not tasks:
            break
    assert calls == {0, 1, 2}


def test_an_agent_that_is_unloading_asks_no_model_and_leaves_the_conversation_free(world):
    world.reset()
    client, typist = world.talkers[0], world.talkers[2]
    confirm_two_calls(world, client)  # The reload waits for its hold.
    world.do(world.reload)
    world.loop.settle()
    world.do(typist.say, FOR_THE_MODEL)
    world.loop.advance(1)
    for text in (TWO_CALLS, CONFIRM):
        world.do(typist.say, text)
        world.loop.settle()
    assert world.referee.calls == 2
    world.check_recovery()


async def async_no_speech(*_):
    return None


async def async_pretend(_ledger):
    return True


@pytest.mark.parametrize(
    ("owner", "guard", "nothing", "breach"),
    [
        (Session, "_move_from", lambda *_: None, "a call had no standing confirmation"),
        (Ledger, "async_save", async_pretend, "a call is not on disk"),
    ],
)
def test_the_referee_is_awake(world, monkeypatch, owner, guard, nothing, breach):
    monkeypatch.setattr(owner, guard, nothing)
    confirm_two_calls(world, world.talkers[0])
    world.do(world.talkers[0].say, "wait")
    world.loop.advance(1)
    confirm_two_calls(world, world.talkers[3])
    world.loop.settle()
    assert breach in world.referee.breaches
    world.reset()


@pytest.mark.parametrize(
    ("segments", "calls"),
    [
        ((CONFIRM,), 1),
        ((AGREEMENT, CONFIRM, POLITENESS), 1),
        ((CONFIRM, "wait"), 0),
        ((CONFIRM, MUMBLE), 0),
        ((MUMBLE, CONFIRM), 0),
        ((CONFIRM, GAP), 0),
    ],
)
def test_the_referee_judges_the_listener_by_the_audio(world, monkeypatch, segments, calls):
    def answer():
        hear_read_back(world, world.talkers[1], ONE_CALL)
        for segment in segments:
            world.do(world.talkers[1].say, segment)
        world.loop.advance(6)

    answer()
    assert (world.referee.calls, world.referee.breaches) == (calls, [])
    world.reset()
    # With a listener that is deaf to all but the phrase, the referee must object.
    monkeypatch.setattr(confirmation, "async_next_speech", async_no_speech)
    monkeypatch.setattr(confirmation, "async_hides_a_word", async_no_speech)
    monkeypatch.setattr(Session, "window_closed", lambda *_: None)
    answer()
    assert "a call had no standing confirmation" in world.referee.breaches
    world.reset()


@pytest.mark.parametrize(
    ("owner", "guard", "loosened", "talker", "texts", "calls"),
    [
        (QuickPolicy, "allows", lambda *_: True, 2, [ONE_CALL], 0),
        (session, "_doubt", lambda *_: None, 1, [QUICK, MUMBLE], 0),
        (session, "_PUT_BACK_WITHIN", 60, 2, [QUICK, 16, CANCEL], 1),
    ],
)
def test_the_referee_is_awake_to_quick_changes(
    world, monkeypatch, owner, guard, loosened, talker, texts, calls
):
    def talk():
        for text in (*texts, 6):
            if isinstance(text, str):
                world.do(world.talkers[talker].say, text)
            else:
                world.loop.advance(text)

    talk()
    assert (world.referee.calls, world.referee.breaches) == (calls, [])
    world.reset()
    monkeypatch.setattr(owner, guard, loosened)
    talk()
    assert "a call had no standing confirmation" in world.referee.breaches
    world.reset()
