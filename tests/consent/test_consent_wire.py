"""Any JSON is either a Candidate on the allowlist or a clean refusal."""

import json

from hypothesis import HealthCheck, given, settings, strategies as st
import pytest

from custom_components.second_thought.actions import ACTIONS, ARGUMENT_RULES
from custom_components.second_thought.consent.candidate import (
    Candidate,
    Kind,
    Refusal,
    Scope,
    Step,
    Target,
)
from custom_components.second_thought.consent.wire import (
    TARGET_RULES,
    Choice,
    ForbiddenActionError,
    InvalidCandidateError,
    Number,
    Signature,
    argument_rules,
    as_wire,
    parse_candidate,
)

seeded = settings(
    derandomize=True, deadline=None, max_examples=200, suppress_health_check=[HealthCheck.too_slow]
)

TEXT = st.text(st.characters(), max_size=10)
KEYS = st.sampled_from(["action", "args", "then", "except", *TARGET_RULES, *ARGUMENT_RULES]) | TEXT
JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | TEXT | st.sampled_from(list(ACTIONS)),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(KEYS, inner, max_size=3),
    max_leaves=6,
)
NAMES = st.text(st.characters(categories=["L", "N", "P", "S"]), min_size=1, max_size=30)


def parse(data):
    return parse_candidate(data, ACTIONS)


def fitting(rule):
    if isinstance(rule, Choice):
        return st.sampled_from(rule.options)
    return st.integers(rule.low, rule.high) if isinstance(rule, Number) else NAMES


@st.composite
def steps(draw):
    action = draw(st.sampled_from(list(ACTIONS)))
    rules = dict(TARGET_RULES)
    if arguments := ACTIONS[action].arguments:
        key = draw(st.sampled_from(list(arguments)))
        rules[key] = arguments[key]
    optional = {key: fitting(rule) for key, rule in rules.items()}
    optional["except"] = st.lists(NAMES, min_size=1, max_size=2)
    return {"action": action, "args": draw(st.fixed_dictionaries({}, optional=optional))}


def step(action="set_light", **args):
    return {"action": action, "args": args}


def assert_clean(data):
    try:
        candidate = parse(data)
    except InvalidCandidateError:
        return
    for each in candidate.steps:
        assert each.values.keys() <= ACTIONS[each.action].arguments.keys()
        assert all(type(value) is not bool for value in each.values.values())
    encoded = json.dumps(as_wire(candidate), allow_nan=False, ensure_ascii=False).encode()
    assert parse(json.loads(encoded)) == candidate


@seeded
@given(JSON)
def test_any_json(data):
    assert_clean(data)


@seeded
@given(steps(), KEYS, JSON, st.booleans())
def test_a_good_candidate_with_one_field_of_anything(data, key, value, in_args):
    (data["args"] if in_args else data)[key] = value
    assert_clean(data)


@seeded
@given(st.lists(steps(), min_size=1, max_size=3), JSON)
def test_a_good_candidate_is_kept_whole_whatever_its_explanation(wired, explanation):
    candidate = parse(wired[0] | {"then": wired[1:], "explanation": explanation})
    written = as_wire(candidate)
    assert [written["args"], *(each["args"] for each in written.get("then", []))] == [
        each["args"] for each in wired
    ]
    assert [each.action for each in candidate.steps] == [each["action"] for each in wired]


def test_the_target_is_typed_and_empty_fields_are_left_out():
    args = {"kind": "light", "scope": "home", "room": "", "floor": None, "color": [], "kelvin": 2e3}
    [only] = parse(step(**args, **{"except": ["Hall"]})).steps
    target = Target(Kind.LIGHT, scope=Scope.HOME, exceptions=("Hall",))
    assert only == Step("set_light", target, {"kelvin": 2000})
    assert (type(only.target.kind), type(only.target.scope)) == (Kind, Scope)
    assert not only.target.is_named
    assert all(Target(**{key: "x"}).is_named for key in ("name", "room", "floor"))
    assert parse(step("decline", reason="negated")) == Candidate.declined(Refusal.NEGATED)


@pytest.mark.parametrize(
    "data",
    [
        {"action": "undo"},
        step(brightness=0),
        step(brightness=100, color="dark red"),
        step(name="x" * 200),
        step(name="two\nlines"),
        step(**{"except": ["x"] * 8}),
        step() | {"then": [step()] * 7},
    ],
)
def test_just_within_the_rules(data):
    assert parse(data).steps[0].action == data["action"]


@pytest.mark.parametrize(
    "data",
    [
        [step()],
        {},
        {"action": 1},
        step() | {"service": "lock.unlock"},
        step() | {"then": [step()] * 8},
        step() | {"then": [step() | {"then": [step()]}]},
        step(entity_id="lock.front_door"),
        step(power="on"),
        step("set_power", power="toggle"),
        step(brightness=-1),
        step(brightness=101),
        step(brightness=True),
        step(brightness="50"),
        step(brightness=float("nan")),
        step(brightness=1, brightness_change=1),
        step(name="x" * 201),
        step(name=" "),
        step(name="bell\a"),
        step(name="\ud800"),
        step(name=1),
        step(kind="submarine"),
        step(**{"except": "Hall"}),
        step(**{"except": [1]}),
        step(**{"except": ["x"] * 9}),
    ],
    ids=lambda data: ascii(data)[:70],
)
def test_just_outside_the_rules(data):
    with pytest.raises(InvalidCandidateError) as caught:
        parse(data)
    assert caught.type is InvalidCandidateError


def test_a_forbidden_step_refuses_all_and_is_not_quoted():
    with pytest.raises(ForbiddenActionError) as caught:
        parse(step() | {"then": [step("unlock_door")]})
    assert "unlock" not in str(caught.value)


@pytest.mark.parametrize("key", ["brightness", "room", "except"])
def test_an_argument_has_one_meaning(key):
    with pytest.raises(ValueError, match=key):
        argument_rules([*ACTIONS.values(), Signature(arguments={key: Number(0, 255)})])
