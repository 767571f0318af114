"""What may be changed, and what a plan adds up to."""

import pytest

from custom_components.second_thought.consent.candidate import Kind
from custom_components.second_thought.consent.plan import Call, Change, Effect, Extent, Item, Plan
from custom_components.second_thought.consent.policy import (
    CHANGEABLE_KINDS,
    Facts,
    Policy,
    Terms,
    may_run_unconfirmed,
    permitted_kind,
    reach,
)
from custom_components.second_thought.consent.scales import CELSIUS, FAHRENHEIT, converted

HOME = {
    "light.a": Facts(Kind.LIGHT),
    "light.ring": Facts(Kind.LIGHT, members=("light.a", "light.ring")),
    "light.broken": Facts(Kind.LIGHT, members=("light.gone",)),
    "fan.a": Facts(Kind.FAN),
    "lock.a": Facts(Kind.LOCK),
    "script.a": Facts(Kind.SCRIPT),
    "scene.calm": Facts(Kind.SCENE, members=("light.ring", "fan.a")),
    "scene.risky": Facts(Kind.SCENE, members=("light.a", "lock.a")),
    "scene.cloud": Facts(Kind.SCENE, members=None),
}
USUAL = {"light.a", "light.ring", "fan.a", "scene.calm"}


@pytest.mark.parametrize(
    ("domain", "device_class", "declared"),
    [
        ("light", None, Kind.LIGHT),
        ("switch", "outlet", Kind.SWITCH),
        ("cover", "blind", Kind.COVER),
        ("sensor", "humidity", Kind.HUMIDITY),
    ],
)
def test_a_declared_kind_stands_within_the_allowlist(domain, device_class, declared):
    assert permitted_kind(domain, device_class, declared) is declared


@pytest.mark.parametrize(
    ("domain", "device_class", "kind"),
    [
        ("lock", None, Kind.LOCK),
        ("cover", "door", Kind.DOOR),
        ("cover", "garage", Kind.DOOR),
        ("cover", "gate", Kind.DOOR),
        ("cover", "window", Kind.WINDOW),
        ("cover", "damper", Kind.OTHER),
        ("cover", None, Kind.OTHER),
        ("valve", "water", Kind.OTHER),
        ("alarm_control_panel", None, Kind.OTHER),
        ("siren", None, Kind.OTHER),
    ],
)
def test_no_declaration_makes_the_forbidden_changeable(domain, device_class, kind):
    assert {permitted_kind(domain, device_class, each) for each in CHANGEABLE_KINDS} == {kind}
    assert not Policy(kinds=frozenset(Kind)).allows({f"{domain}.a": Facts(kind)})


@pytest.mark.parametrize("key", ["entity_id", "device_id", "area_id", "floor_id", "label_id"])
def test_the_data_of_a_call_cannot_widen_its_target(key):
    with pytest.raises(ValueError, match="cannot hold a target"):
        Call("cover", "open_cover", ("cover.blind",), {key: "garage"})


def test_reach_follows_members_through_a_cycle():
    assert reach("scene.calm", HOME.get).keys() == USUAL


@pytest.mark.parametrize(
    ("policy", "allowed"),
    [
        (Policy(), USUAL),
        (Policy(scripts=frozenset({"script.a", "lock.a"})), USUAL | {"script.a"}),
        (Policy(never_touch=frozenset({"light.a"})), {"fan.a"}),
        (Policy(kinds=frozenset({Kind.LIGHT, Kind.SCENE})), {"light.a", "light.ring"}),
        (Policy(kinds=frozenset(Kind)), USUAL),
    ],
)
def test_the_owner_can_narrow_the_allowlist_and_not_widen_it(policy, allowed):
    assert {each for each in HOME if policy.allows(reach(each, HOME.get))} == allowed


def test_a_plan_takes_the_strictest_terms():
    policy = Policy(terms={Kind.FAN: Terms(5, 0.5), Kind.COVER: Terms(30, 2)})
    assert policy.terms_for([Kind.FAN, Kind.COVER]) == Terms(5, 2)
    assert policy.terms_for([Kind.LIGHT]) == Terms(15, 1)


def test_a_plan_keeps_its_order_and_names_each_entity_once():
    def change(kind, *entity_ids):
        items = tuple(Item(each, each, None) for each in entity_ids)
        return Change(kind, Effect("on"), items, Extent(), (Call(kind, "turn_on", entity_ids, {}),))

    plan = Plan((change(Kind.FAN, "b"), change(Kind.LIGHT, "a", "b")))
    assert [call.domain for call in plan.calls] == ["fan", "light"]
    assert (plan.entity_ids, plan.kind) == (("b", "a"), Kind.FAN)


def test_what_is_named_like_a_door_is_allowed_only_singly():
    gate = {"switch.gate": Facts(Kind.SWITCH, is_like_door=True)}
    assert not Policy().allows(gate)
    assert not Policy(not_doors=frozenset({"switch.other"})).allows(gate)
    assert Policy(not_doors=frozenset(gate)).allows(gate)
    assert not Policy(not_doors=frozenset({"cover.a"})).allows({"cover.a": Facts(Kind.DOOR)})


def test_only_timers_and_lists_run_unconfirmed():
    assert may_run_unconfirmed("HassStartTimer", {"minutes"})
    assert may_run_unconfirmed("HassListAddItem", {"item", "name"})
    assert not may_run_unconfirmed("HassStartTimer", {"minutes", "conversation_command"})
    assert not may_run_unconfirmed("HassTurnOff", {"name"})


def test_temperatures_are_converted_both_ways():
    assert converted(20, CELSIUS, FAHRENHEIT) == pytest.approx(68)
    assert converted(68, FAHRENHEIT, CELSIUS) == pytest.approx(20)
    assert converted(20, CELSIUS, CELSIUS) == 20
