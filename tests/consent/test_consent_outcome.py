"""What came of a plan is told for each entity, and never better than it was."""

from dataclasses import replace
from types import SimpleNamespace

import pytest

from custom_components.second_thought.consent.candidate import Kind
from custom_components.second_thought.consent.outcome import (
    Outcome,
    by_change,
    entity_result,
    overall,
)
from custom_components.second_thought.consent.plan import (
    Call,
    Change,
    Effect,
    Extent,
    Item,
    Plan,
    Result,
)

DONE, FAILED, UNKNOWN, NOT_SENT = Result.DONE, Result.FAILED, Result.UNKNOWN, Result.NOT_SENT
ON, OFF = SimpleNamespace(state="on"), SimpleNamespace(state="off")
ONE = Call("light", "turn_on", ("a",), {})
TWO = Call("light", "turn_on", ("a", "b"), {})
DIM_TWO = Call("light", "turn_on", ("a", "b"), {"brightness_pct": 5})


def change(*calls):
    items = tuple(Item(each, each, None) for each in calls[0].entity_ids)
    return Change(Kind.LIGHT, Effect("on"), items, Extent(), calls)


@pytest.mark.parametrize(
    ("results", "expected"),
    [([DONE, DONE], DONE), ([DONE, NOT_SENT], FAILED), ([DONE, FAILED, UNKNOWN], UNKNOWN)],
)
def test_only_what_went_well_throughout_is_done(results, expected):
    assert overall(results) is expected


def test_a_room_a_floor_and_the_home_are_places():
    places = (Extent(room="Den"), Extent(floor="Upstairs"), Extent(whole_home=True))
    assert all(extent.is_place for extent in places)
    assert not Extent().is_place


def test_a_plan_is_here_only_if_all_of_it_is():
    here = replace(change(ONE), items=(Item("a", "a", None, is_here=True),))
    assert Plan((here,)).is_here
    assert not Plan((here, change(TWO))).is_here


def test_results_are_regrouped_by_change():
    plan = Plan((change(TWO, DIM_TWO), change(ONE)))
    results = by_change(plan, [{"a": DONE, "b": DONE}, {"a": DONE, "b": FAILED}, {"a": NOT_SENT}])
    assert results == ({"a": DONE, "b": FAILED}, {"a": NOT_SENT})
    assert not Outcome(plan, results, {}).was_sent_whole
    assert Outcome(Plan(plan.changes[:1]), results[:1], {}).was_sent_whole


@pytest.mark.parametrize(
    ("of_call", "before", "after", "call", "expected"),
    [
        pytest.param(DONE, OFF, OFF, TWO, DONE, id="reports late"),
        pytest.param(DONE, None, ON, TWO, FAILED, id="was unavailable"),
        pytest.param(DONE, OFF, None, TWO, UNKNOWN, id="went unavailable"),
        pytest.param(FAILED, OFF, None, TWO, FAILED, id="failed and went unavailable"),
        pytest.param(FAILED, OFF, ON, ONE, FAILED, id="alone in a failed call"),
        pytest.param(FAILED, OFF, ON, TWO, DONE, id="changed though another failed"),
        pytest.param(FAILED, OFF, ON, DIM_TWO, DONE, id="dimmed though another failed"),
        pytest.param(FAILED, OFF, OFF, TWO, FAILED, id="did not change"),
        pytest.param(FAILED, ON, ON, TWO, DONE, id="was on already"),
        pytest.param(FAILED, ON, ON, DIM_TWO, FAILED, id="was on and did not dim"),
    ],
)
def test_the_result_of_one_entity(of_call, before, after, call, expected):
    assert entity_result(of_call, before, after, call) is expected
