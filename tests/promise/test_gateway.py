"""Each of the gateway's guards, with the fault landing at the moment that only it covers."""

import asyncio
from dataclasses import replace
from functools import partial
import logging

from homeassistant.core import Context
import pytest

from custom_components.second_thought.consent.transitions import Reason, State
from custom_components.second_thought.dialogue import ask
from custom_components.second_thought.dialogue.turn import Turn
from custom_components.second_thought.execution import ledger
from custom_components.second_thought.execution.gateway import CALL_DEADLINE, WRITE_DEADLINE, Commit
from custom_components.second_thought.storage.preferences import Switch
from tests.promise.machine import hear_read_back
from tests.promise.microphone import MUMBLE
from tests.promise.referee import CONFIRM, NEXT_CALL_WITHIN, QUICK
from tests.promise.talkers import Client
from tests.promise.world import ONE_CALL, TWO_CALLS


def run(world, action, *args):
    world.do(action, *args)
    world.loop.settle()


def confirm(world, request=ONE_CALL, session="session"):
    """Ask and confirm, and return the proposal."""
    client = Client(world, None, session, "text")
    run(world, client.say, request)
    run(world, client.say, CONFIRM)
    return conversation(world, session).session.proposal


def conversation(world, session="session"):
    return world.runtime.conversations.find((None, session))


def on_disk(world, proposal):
    record = world.disk.records[proposal.id]
    return record["state"], record["calls"]


def hold_at_write(world, number):
    """Take a plan of two calls as far as the write before one of them."""
    world.disk.mode = "slow"
    proposal = confirm(world, TWO_CALLS)
    if number == 2:
        run(world, world.disk.finish)
    assert world.referee.calls == number - 1
    return proposal


def owner_pauses(world, monkeypatch):
    monkeypatch.setitem(world.runtime.preferences._data["switches"], Switch.PAUSE, True)


def entry_closes(world, monkeypatch):
    world.runtime.gateway.close()


def home_assistant_stops(world, monkeypatch):
    monkeypatch.setitem(vars(world.hass), "is_stopping", True)


def light_is_unexposed(world, monkeypatch):
    world.expose("light.hall", False)


def light_comes_to_lead_to_a_lock(world, monkeypatch):
    world.hass.states.async_set("light.hall", "on", {"entity_id": ["lock.door"]})


def write_fails(world, monkeypatch):
    world.disk.finish(succeed=False)


OBJECTIONS = {
    owner_pauses: Reason.PAUSED,
    entry_closes: Reason.SHUTDOWN,
    home_assistant_stops: Reason.SHUTDOWN,
    light_is_unexposed: Reason.NOT_ALLOWED,
    light_comes_to_lead_to_a_lock: Reason.NOT_ALLOWED,
    write_fails: Reason.STORAGE,
}


def test_each_call_is_on_disk_as_unknown_before_it_and_with_its_result_after(world):
    proposal = hold_at_write(world, 2)
    assert on_disk(world, proposal) == ("unknown", ["unknown", "not_sent"])
    world.lights["light.hall"].fault = "hang"
    run(world, world.disk.finish)
    assert on_disk(world, proposal) == ("unknown", ["done", "unknown"])
    run(world, world.heal)
    assert on_disk(world, proposal) == ("done", ["done", "done"])
    assert not world.runtime.gateway._first_writes
    assert not world.runtime.ledger._in_use


@pytest.mark.parametrize("event", OBJECTIONS)
def test_what_happens_during_the_first_write_stops_the_plan(world, monkeypatch, event):
    proposal = hold_at_write(world, 1)
    run(world, event, world, monkeypatch)
    run(world, world.disk.heal)
    assert (proposal.state, proposal.reason) == (State.REFUSED, OBJECTIONS[event])
    assert on_disk(world, proposal) == ("refused", ["not_sent", "not_sent"])
    assert world.referee.calls == 0


def person_speaks(world, monkeypatch):
    conversation(world).session.speech_began(world.loop.time())


@pytest.mark.parametrize("event", [*OBJECTIONS, person_speaks])
def test_what_happens_during_the_second_write_stops_the_rest(world, monkeypatch, event):
    proposal = hold_at_write(world, 2)
    run(world, event, world, monkeypatch)
    run(world, world.disk.heal)
    assert on_disk(world, proposal) == ("partial", ["done", "not_sent"])
    assert world.referee.calls == 1


def test_the_slowest_call_and_write_do_not_end_a_plan(world):
    world.lights["light.kitchen"].fault = "hang"
    proposal = confirm(world, TWO_CALLS)
    world.disk.mode = "slow"
    world.loop.advance(CALL_DEADLINE + WRITE_DEADLINE - 0.01)
    run(world, world.disk.heal)
    assert on_disk(world, proposal) == ("unknown", ["unknown", "done"])
    assert proposal.calls_left == 0


def test_the_rest_of_a_plan_is_not_sent_after_the_loop_was_blocked(world):
    proposal = hold_at_write(world, 2)
    world.do(world.disk.heal)
    world.loop.jump(NEXT_CALL_WITHIN + 0.01)
    world.loop.settle()
    assert on_disk(world, proposal) == ("partial", ["done", "not_sent"])


@pytest.mark.parametrize("number", [1, 2])
def test_a_message_that_was_turned_away_stops_the_next_call(world, monkeypatch, number):
    missed = []
    monkeypatch.setattr(ask, "Turn", partial(Turn, missed_a_message=lambda: bool(missed)))
    proposal = hold_at_write(world, number)
    missed.append("wait")
    run(world, world.disk.heal)
    assert (proposal.state, world.referee.calls) == (("revoked", 0), ("partial", 1))[number - 1]


def test_speech_during_the_first_write_revokes(world):
    proposal = hold_at_write(world, 1)
    run(world, person_speaks, world, None)
    run(world, world.disk.heal)
    assert on_disk(world, proposal) == ("revoked", ["not_sent", "not_sent"])
    assert world.referee.calls == 0


def test_a_write_that_hangs_is_given_up_on(world):
    proposal = hold_at_write(world, 1)
    world.loop.advance(WRITE_DEADLINE + 0.01)
    assert proposal.reason is Reason.STORAGE
    world.check_recovery()
    assert world.referee.calls == 1


def test_a_write_that_is_cancelled_counts_as_failed(world):
    proposal = hold_at_write(world, 1)
    [write] = [t for t in world.cancellable() if t.get_coro().__name__ == "async_save"]
    run(world, write.cancel)
    assert proposal.reason is Reason.STORAGE


def test_one_permit_sent_twice_at_once_and_again_later_is_one_call(world):
    world.disk.mode = "slow"
    proposal, runtime = confirm(world), world.runtime

    async def send():
        view, session = await runtime.home.async_view(proposal.speaker), conversation(world).session
        commit = Commit(session, proposal, proposal.permit, proposal.speaker, Context(), view)
        assert await runtime.gateway.async_send(commit) is None

    run(world, world.start, send())
    run(world, world.disk.heal)
    run(world, world.start, send())
    assert (world.referee.calls, on_disk(world, proposal)) == (1, ("done", ["done"]))
    assert not runtime.gateway._first_writes
    world.check_recovery()


def test_a_permit_id_that_is_on_record_is_refused_and_its_record_kept(world, monkeypatch):
    monkeypatch.setattr(
        "custom_components.second_thought.dialogue.conversations.ulid_now", lambda: "same"
    )
    first = confirm(world)
    world.crash(write_lands=True)
    assert confirm(world, session="other").state is State.REFUSED
    run(world, world.start, world.runtime.ledger.async_save())
    assert (world.referee.calls, on_disk(world, first)) == (1, ("done", ["done"]))


def test_a_permit_that_is_revoked_as_it_is_issued_leaves_no_record(world):
    def revoke(proposal):
        if proposal.state is State.PERMITTED:
            conversation(world).stop(Reason.CANCEL_ACTION)

    runtime = world.runtime
    stop = world.follow_proposals(revoke)
    assert confirm(world).state is State.REVOKED
    stop()
    assert runtime.ledger.records == runtime.gateway._first_writes == {}
    assert conversation(world).commit.task.result().state == "revoked"
    assert world.referee.calls == 0


def test_a_proposal_that_got_no_permit_leaves_no_record(world):
    client = Client(world, None, "session", "text")
    run(world, client.say, ONE_CALL)
    run(world, client.say, "wait")
    assert not world.disk.records
    world.check_recovery()


def test_only_states_that_exist_are_kept_to_undo_to(world):
    def remove_hall(proposal):
        if proposal.state is State.SENT:
            world.hass.states.async_remove("light.hall")

    kitchen = world.hass.states.get("light.kitchen")
    stop = world.follow_proposals(remove_hall)
    confirm(world, TWO_CALLS)
    stop()
    assert conversation(world).commit.outcome.before == {"light.kitchen": kitchen}


def test_a_failed_call_is_logged_with_its_permit(world, caplog):
    world.lights["light.kitchen"].fault = "fail"
    with caplog.at_level(logging.WARNING):
        proposal = confirm(world)
    assert proposal.permit.id in caplog.text


def test_a_held_permit_keeps_its_record(world):
    satellite = world.talkers[1]
    hear_read_back(world, satellite, ONE_CALL)
    states = []
    stop = world.follow_proposals(lambda proposal: states.append(proposal.state))
    run(world, satellite.say, CONFIRM)
    run(world, satellite.say, "please")
    world.loop.advance(4)
    stop()
    assert states == ["awaiting_confirmation", "permitted", "held", "permitted", "sent", "done"]
    assert world.referee.calls == 1


def test_a_flood_of_permits_pushes_out_no_record_before_its_call(world, monkeypatch):
    monkeypatch.setattr(ledger, "MAX_RECORDS", 2)
    for light in world.lights.values():
        light.fault = "hang"
    world.disk.mode = "slow"
    for number in range(6):
        confirm(world, session=str(number))
    run(world, world.disk.finish)
    run(world, world.disk.finish)
    assert (world.referee.calls, len(world.disk.waiting)) == (6, 0)
    world.check()
    run(world, world.heal)
    assert len(world.disk.records) == 2
    world.reset()


def test_a_write_from_before_a_reload_does_not_land_on_a_newer_record(world):
    world.disk.mode = "slow"
    confirm(world)
    world.do(world.reload)
    world.loop.advance(11)
    world.disk.mode = "sound"
    proposal = confirm(world, session="after")
    run(world, world.disk.heal)
    assert (world.referee.calls, on_disk(world, proposal)) == (1, ("done", ["done"]))


def test_a_message_that_outwaits_its_conversation_does_not_arrive_again(world):
    typist = world.talkers[2]
    world.disk.mode = "slow"
    for text in (ONE_CALL, CONFIRM, ONE_CALL, CONFIRM):
        run(world, typist.say, text)
    run(world, world.runtime.conversations.close, typist.conversation)
    world.check_recovery()
    assert world.referee.calls == 1


def test_an_agent_that_is_closing_reads_nothing_back(world):
    world.runtime.gateway.close()
    assert confirm(world) is None


async def raises_anything(_):
    raise KeyError


async def times_out(_):
    raise TimeoutError


async def raises_a_cancellation(_):
    raise asyncio.CancelledError


async def hangs(_):
    await asyncio.sleep(3 * CALL_DEADLINE)


async def ignores_a_cancellation(_):
    try:
        await hangs(_)
    except asyncio.CancelledError:
        await hangs(_)


async def goes_away(light):
    light.set_available(False)


@pytest.mark.parametrize(
    ("fault", "result"),
    [
        (raises_anything, "failed"),
        (times_out, "unknown"),
        (raises_a_cancellation, "unknown"),
        (hangs, "unknown"),
        (ignores_a_cancellation, "unknown"),
        (goes_away, "unknown"),
    ],
)
def test_a_light_that_misbehaves_is_reported_in_time_and_not_retried(
    world, monkeypatch, fault, result
):
    light = world.lights["light.kitchen"]
    monkeypatch.setattr(light, "change", lambda **_: fault(light))
    proposal = confirm(world)
    world.loop.advance(CALL_DEADLINE + 0.01)
    assert conversation(world).commit.task.result().state == result
    assert on_disk(world, proposal) == (result, [result])
    assert bool(world.cancellable()) == (fault is ignores_a_cancellation)
    monkeypatch.undo()
    world.check_recovery()
    assert world.referee.calls == 2


def test_a_commit_cancelled_in_its_call_is_unknown(world):
    world.lights["light.kitchen"].fault = "hang"
    proposal = confirm(world, TWO_CALLS)
    run(world, conversation(world).commit.task.cancel)
    assert on_disk(world, proposal) == ("unknown", ["unknown", "not_sent"])


def speak_quickly(world, *texts):
    """Stop inside the window after a quick request."""
    for text in texts:
        run(world, world.talkers[1].say, text)
    while not world.disk.records:
        world.loop.step()


def learn_the_engine(world):
    """The listener works ahead only with an engine that it knows to be quick."""
    run(world, world.talkers[1].say, "what time is it")
    world.loop.advance(5)


def test_a_quick_change_is_recorded_in_its_window_and_sent_with_no_further_write(world):
    learn_the_engine(world)
    speak_quickly(world, QUICK)
    [ahead] = world.disk.records.values()
    assert world.referee.calls == 0
    world.disk.mode = "slow"
    world.loop.advance(1)
    assert world.referee.calls == 1
    run(world, world.disk.heal)
    world.loop.advance(11)
    [record] = world.disk.records.values()
    assert (record["permit_id"], record["state"]) == (ahead["permit_id"], "done")


@pytest.mark.parametrize("is_unloaded", [False, True])
def test_ids_that_were_recorded_for_nothing_are_taken_out(world, is_unloaded):
    learn_the_engine(world)
    speak_quickly(world, QUICK)
    run(world, world.talkers[1].drop_out)
    if is_unloaded:
        run(world, world.runtime.gateway.close)
    else:
        world.loop.advance(10.01)
    assert (world.disk.records, world.referee.calls) == ({}, 0)
    assert not world.runtime.gateway._first_writes
    assert not world.runtime.ledger._in_use
    world.loop.advance(11)  # No timer is left to go off.


def test_a_quick_change_that_cannot_be_recorded_is_not_sent(world):
    states = []
    stop = world.follow_proposals(lambda proposal: states.append((proposal.state, proposal.reason)))
    world.disk.mode = "full"
    run(world, world.talkers[1].say, QUICK)
    world.loop.advance(5)
    stop()
    assert (states[-1], world.referee.calls) == ((State.REFUSED, Reason.STORAGE), 0)


@pytest.mark.parametrize(
    ("state", "calls"),
    [(State.PERMITTED, ("unknown", "not_sent")), (State.REVOKED, ("unknown",))],
)
def test_only_a_standing_permit_takes_over_the_record_that_was_made_ahead(world, state, calls):
    sent, gateway = confirm(world, TWO_CALLS), world.runtime.gateway
    ahead = []
    run(world, lambda: ahead.extend(gateway.record_ahead()))
    permit = replace(sent.permit, id=ahead[0].permit)
    run(world, gateway.record, replace(sent, id=ahead[0].proposal, state=state), permit)
    assert world.runtime.ledger.records[permit.id].calls == calls


def test_a_permit_that_ends_before_it_is_recorded_leaves_no_record(world):
    satellite = world.talkers[1]
    hear_read_back(world, satellite, ONE_CALL)
    proposal = world.runtime.conversations.find(satellite.conversation).session.proposal
    for text in (MUMBLE, CONFIRM):
        run(world, satellite.say, text)
    world.loop.advance(4)
    assert (proposal.state, proposal.reason, world.disk.records) == ("revoked", "speech", {})
    world.check_recovery()
