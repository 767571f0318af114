"""What may be changed, and what a plan adds up to."""

import pytest

from custom_components.second_thought.consent.candidate import Kind
from custom_components.second_thought.consent.plan import Call, Change, Effect, Extent, Item, Plan
from custom_components.second_thought.consent.policy import Facts, Policy, Terms, kind_of, reach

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
    ("domain", "device_class", "kind"),
    [
        ("light", None, Kind.LIGHT),
        ("switch", "outlet", Kind.SWITCH),
        ("cover", "blind", Kind.COVER),
        ("cover", "garage", Kind.DOOR),
        ("cover", None, Kind.OTHER),
        ("lock", None, Kind.LOCK),
        ("valve", None, Kind.OTHER),
        ("alarm_control_panel", None, Kind.OTHER),
    ],
)
def test_kinds(domain, device_class, kind):
    assert kind_of(domain, device_class) is kind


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
