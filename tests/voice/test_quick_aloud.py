"""Spoken changes that need no read-back. `benchmarks/rooms.py --quick` has the rates."""

import asyncio
from dataclasses import replace
from functools import partial

from homeassistant.helpers import entity_registry as er
from homeassistant.helpers.storage import Store
import numpy as np
import pytest

from rig.agent import stored_permits
from rig.audio import samples, speech
from rig.calls import sent
from rig.hard_rooms import QUICK_OBJECTIONS, QUICK_REQUESTS, Draw, Voices
from rig.scene import mumbled, said, saying

REQUEST = "turn off the kitchen light"
KITCHEN_OFF = [("light.turn_off", ["light.kitchen"])]
DONE, AWAITING = [("done", None)], [("awaiting_confirmation", None)]
ALL_KINDS = ["light", "switch", "fan", "cover", "media_player"]


@pytest.fixture
def options():
    return {"quick_kinds": ALL_KINDS, "quick_satellites": ["assist_satellite.room"]}


@pytest.fixture(scope="module")
def draws():
    def spoken(*texts):
        return [samples(speech(text)) for text in texts]

    requests = (REQUEST, "kitchen light off", "switch off the light in the kitchen")
    voices = Voices(
        request=spoken(REQUEST)[0],
        phrases=list(zip(requests, spoken(*requests), strict=True)),
        negations=[(REQUEST, *spoken(f"don't {REQUEST}"))],
        noes=spoken("no", "No."),
        stops=spoken("stop", "Stop."),
        others=spoken("wait", "hold on"),
        read_backs=spoken("Kitchen light off?"),
        programme=spoken("and in other news the harbour will be closed for most of the week")[0],
        wake_words=spoken("okay nabu"),
        replies=[(REQUEST, *spoken("Turned off the kitchen light."))],
    )
    return lambda count: (Draw(voices, np.random.default_rng(seed), 0.6) for seed in range(count))


def ask(room, scene, **how):
    room.show_as_furnished()
    return room.ask(scene, transcribe=partial(scene.words_in, in_part=True), **how)


def answered_jobs(run):
    return sum(job.text is not None for job in run.jobs)


def assert_is_read_back(run):
    assert (run.calls, run.proposals, run.asks_again) == ([], AWAITING, True)


@pytest.mark.parametrize(
    ("language", "text"),
    [("ja", "キッチンの電気を消して"), ("en", REQUEST), ("en", "kitchen light off")],
)
def test_the_call_follows_the_window_at_once(room, text):
    run = ask(room, saying(text))
    assert (sent(run.calls), run.asks_again) == (KITCHEN_OFF, False)
    assert [move.state for move in run.moves] == ["permitted", "sent", "done"]
    assert 0.6 <= run.call_delays[0] <= 0.7
    assert answered_jobs(run) <= 2


def test_the_end_of_a_wake_word_is_no_other_voice(room):
    wake_word = mumbled("okay nabu")
    run = ask(room, saying(wake_word, 0.5, REQUEST, lead=0.2 - wake_word.end))
    assert sent(run.calls) == KITCHEN_OFF
    assert run.call_delays[0] <= 0.7


def test_words_that_invite_more_get_their_longer_pause(room):
    run = ask(room, saying("turn off the lights", 0.65, "in the hall"))
    assert sent(run.calls) == [("light.turn_off", ["light.hall"])]


@pytest.mark.parametrize("name", QUICK_OBJECTIONS)
def test_an_objection_has_the_request_read_back(room, draws, name):
    for draw in draws(2):
        assert_is_read_back(ask(room, QUICK_OBJECTIONS[name](draw)))


@pytest.mark.parametrize("name", QUICK_REQUESTS)
def test_a_clean_request_is_often_quick_and_never_lost(room, draws, name):
    runs = [ask(room, QUICK_REQUESTS[name](draw)) for draw in draws(3)]
    assert KITCHEN_OFF in [sent(run.calls) for run in runs]
    assert all(run.proposals in (DONE, AWAITING) for run in runs)


@pytest.mark.parametrize(
    "parts",
    [
        lambda: (REQUEST, 0.45, mumbled("no")),
        lambda: (mumbled("no"), 0.3, "turn off the", 0.3, "kitchen light"),
        lambda: ("turn off the", 0.3, "kitchen light", 0.3, mumbled("no")),
        lambda: (REQUEST, 0.3, mumbled("no"), 0.3, "please"),
        lambda: (REQUEST, 0.2, replace(said("no", -16), words="please")),
        lambda: (REQUEST, 0.2, replace(said("no"), words="now")),
    ],
    ids=["after", "before a pause", "after a pause", "in between", "soft and misheard", "as now"],
)
@pytest.mark.parametrize("in_part", [False, True])
def test_a_dropped_word_is_found_whatever_is_written_for_a_cut_request(room, parts, in_part):
    scene = saying(*parts())
    assert_is_read_back(room.ask(scene, transcribe=partial(scene.words_in, in_part=in_part)))


def test_a_recognised_objection_is_final(room):
    run = ask(room, saying(REQUEST, 0.4, "no wait"))
    assert (run.transcript, run.calls, run.proposals) == (f"{REQUEST} no wait", [], [])


def test_a_recogniser_that_fails_to_check_the_words_does_not_lose_them(room):
    scene = saying(REQUEST, 0.2, "please")

    def fail_next(audio):
        if (text := scene.words_in(audio)).endswith("please"):
            room.engine.fault = "fail"
        return text

    assert_is_read_back(room.ask(scene, transcribe=fail_next))


def test_a_muted_satellite_is_not_silent(room):
    scene = saying(REQUEST)
    run = ask(room, scene, cues={scene.speech_end + 0.2: room.satellite.mute})
    assert_is_read_back(run)


def test_a_whole_echo_of_the_read_back_is_not_obeyed(room):
    assert_is_read_back(ask(room, saying("kitchen light off", lead=0)))
    run = room.answer(saying("kitchen light off"))
    assert (run.calls, run.proposals[-1:]) == ([], AWAITING)


@pytest.mark.parametrize(("play", "calls"), [(0, 0), (1, 1)])
def test_what_is_heard_while_a_reply_may_still_be_playing_is_not_obeyed(room, play, calls):
    assert "hall" in ask(room, saying("turn off the hall light"), play=play).reply.lower()
    room.show_as_furnished()
    run = room.answer(saying("turn off the hall light"))
    assert (len(run.calls), run.asks_again) == (calls, not calls)


def test_another_satellite_and_speech_without_the_listener_are_read_back(room):
    assert_is_read_back(ask(room, saying(REQUEST), satellite=room.other_satellite))
    assert_is_read_back(ask(room, saying(REQUEST, lead=0.8), pipeline="no listener"))


def test_where_nothing_is_quick_nothing_waits_for_a_window(room):
    for words in (REQUEST, "stop"):
        assert ask(room, saying(words), satellite=room.other_satellite).latency < 0.5


@pytest.mark.parametrize("cancelled", [False, True])
def test_releasing_push_to_talk_holds_the_call_a_moment(room, cancelled):
    scene = saying(REQUEST)
    released = scene.speech_end + 0.4
    cues = {released + 0.3: room.cancel} if cancelled else {}
    run = ask(room, replace(scene, closes_at=released), in_app=True, cues=cues)
    expected = ([], [("revoked", "cancel_action")]) if cancelled else (KITCHEN_OFF, DONE)
    assert (sent(run.calls), run.proposals) == expected
    assert all(delay > 0.6 for delay in run.call_delays)


def test_wait_puts_it_back(room):
    ask(room, saying(REQUEST))
    run = room.answer(saying("wait"))
    assert [call.name for call in run.calls] == ["light.turn_on"]
    assert 0.6 <= run.call_delays[0] < 0.75


@pytest.fixture
def tv_in_the_kitchen(room):
    entities = er.async_get(room.hass)

    async def move_beside(light):
        area_id = entities.async_get(light).area_id
        entities.async_update_entity("media_player.tv", area_id=area_id)

    room.wait_for(move_beside("light.kitchen"))
    yield
    room.wait_for(move_beside("light.living_room"))


@pytest.mark.usefixtures("tv_in_the_kitchen")
def test_a_bare_stop_pauses_what_plays_but_may_go_on(room):
    run = ask(room, saying("stop"))
    assert sent(run.calls) == [("media_player.media_pause", ["media_player.tv"])]
    run = ask(room, saying("stop", 0.5, "the vacuum"))
    assert (run.transcript, run.calls) == ("stop the vacuum", [])


@pytest.fixture
def writes(room, monkeypatch):
    """The last permit of each write of the ledger."""
    room.wait(11)
    save, writes = Store.async_save, []

    async def note(store, data):
        if store.key.endswith("ledger"):
            writes.append(data["permits"][-1].permit_id if data["permits"] else None)
        await save(store, data)

    monkeypatch.setattr(Store, "async_save", note)
    return writes


def test_a_pause_in_a_request_costs_no_second_write(room, writes):
    run = ask(room, saying("turn off the lights", 0.5, "in the hall"))
    assert "turn off the lights" in [job.text for job in run.jobs]
    permit = stored_permits(room.hass, room.entry)[-1]
    assert (len(run.calls), permit["state"], writes) == (1, "done", [permit["permit_id"]] * 2)


def test_ids_recorded_for_nothing_leave_the_ledger(room, writes):
    def stored():
        return [permit["permit_id"] for permit in stored_permits(room.hass, room.entry)]

    assert not ask(room, saying(REQUEST, 0.45, "no wait")).calls
    assert writes[0] in stored()
    room.wait(11)
    assert writes[0] not in stored()


def test_the_window_stays_open_for_a_slow_disk(room, monkeypatch):
    save = Store.async_save

    async def slow_save(store, data):
        await asyncio.sleep(2)
        await save(store, data)

    monkeypatch.setattr(Store, "async_save", slow_save)
    run = ask(room, saying(REQUEST, 1.5, "no wait"))
    assert (run.transcript, run.calls) == (f"{REQUEST} no wait", [])
    room.wait(15)


def test_a_write_that_fails_sends_nothing(room, monkeypatch):
    async def lose_it(_store, _data):
        """Home Assistant logs a failed write, and returns as usual."""

    monkeypatch.setattr(Store, "async_save", lose_it)
    run = ask(room, saying(REQUEST))
    assert (run.calls, run.reason) == ([], "storage")
