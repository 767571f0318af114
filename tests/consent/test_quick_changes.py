"""Which plans may skip the read-back, and what the session then does."""

from dataclasses import replace

import pytest

from custom_components.second_thought.consent.candidate import Kind, Scope, Step, Target
from custom_components.second_thought.consent.events import Decision, Message, Ruling, Window
from custom_components.second_thought.consent.phrases import Meaning
from custom_components.second_thought.consent.plan import Call, Change, Effect, Extent, Item, Plan
from custom_components.second_thought.consent.policy import Facts, Grouping, Terms
from custom_components.second_thought.consent.proposal import Basis, Permit, Proposal, Speaker
from custom_components.second_thought.consent.quick import QuickPolicy, names_its_targets
from custom_components.second_thought.consent.session import Session
from custom_components.second_thought.consent.transitions import Reason, State

ME, YOU = Speaker("me"), Speaker("you")
ASKED, INSTANT = 100, 0.001
LIGHTS = QuickPolicy(frozenset({Kind.LIGHT}))
FACTS = {
    "den": Facts(Kind.LIGHT, "den"),
    "hall": Facts(Kind.LIGHT, "hall"),
    "loose": Facts(Kind.LIGHT),
    "den_group": Facts(Kind.LIGHT, None, ("den", "loose"), Grouping.LISTED),
    "wide_group": Facts(Kind.LIGHT, "den", ("den", "hall"), Grouping.LISTED),
    "loose_group": Facts(Kind.LIGHT, None, ("loose",), Grouping.LISTED),
    "unlisted_group": Facts(Kind.LIGHT, "den", (), Grouping.UNLISTED),
}


def change(*entity_ids, kind=Kind.LIGHT, **extent):
    items = tuple(Item(each, each, None) for each in entity_ids)
    call = Call("light", "turn_on", entity_ids, {})
    return Change(kind, Effect("on"), items, Extent(**extent), (call,))


@pytest.mark.parametrize(
    ("changes", "is_quick"),
    [
        ([change("den", "loose", room="Den")], True),
        ([change("den"), change("hall")], True),
        ([change("den_group")], True),
        ([change("den", room="Den"), change("hall")], False),
        ([change("den", floor="Upstairs")], False),
        ([change("den", whole_home=True)], False),
        ([change("den"), change("hall", kind=Kind.FAN)], False),
        ([change("wide_group")], False),
        ([change("loose_group")], False),
        ([change("unlisted_group")], False),
        ([change("gone")], False),
    ],
)
def test_one_room_or_devices_named_singly(changes, is_quick):
    assert LIGHTS.allows(Plan(tuple(changes)), ME, FACTS.get) is is_quick


def test_an_excluded_entity_is_not_reached_through_a_group():
    policy = replace(LIGHTS, excluded=frozenset({"loose"}))
    assert policy.allows(Plan((change("den"),)), ME, FACTS.get)
    assert not policy.allows(Plan((change("den_group"),)), ME, FACTS.get)


def test_only_five_kinds_and_the_listed_satellites():
    assert not QuickPolicy().kinds_for(ME)
    assert LIGHTS.kinds_for(Speaker(satellite_id="any")) == {Kind.LIGHT}
    policy = QuickPolicy(frozenset({Kind.LIGHT, Kind.CLIMATE, Kind.LOCK}), frozenset({"den"}))
    assert policy.kinds_for(ME) == policy.kinds_for(Speaker(satellite_id="den")) == {Kind.LIGHT}
    assert not policy.kinds_for(Speaker(satellite_id="nursery"))


@pytest.mark.parametrize(
    "target", [Target(floor="Upstairs"), Target(scope=Scope.HOME), Target(scope=Scope.LAST)]
)
def test_each_step_must_say_what_it_is_about(target):
    here = Step("set_power", Target(scope=Scope.HERE))
    assert names_its_targets([here])
    assert not names_its_targets([here, Step("set_power", target)])


class Story:
    """A request that has reached the agent."""

    def __init__(self):
        self.seen = []
        self.session = Session(str, lambda proposal: self.seen.append(proposal.state), list)
        self.say(Meaning.OTHER, ASKED)

    def say(self, meaning, now, speaker=ME):
        return self.session.message_arrived(Message(speaker, meaning), now)

    def plan(self, basis=Basis.REQUEST, now=ASKED, **window):
        plan, terms = Plan((change("den"),)), Terms(window=0.6)
        self.proposal = Proposal("proposal", "request", plan, ME, terms, now, basis=basis)
        return self.session.quick_plan_made(self.proposal, "permit", 1, Window(**window), ASKED)

    def send(self, basis=Basis.REQUEST):
        self.plan(basis)
        assert self.session.spend(self.proposal.permit, ME, ASKED)
        return self


@pytest.mark.parametrize("stream_ended", [False, True])
def test_the_request_gives_the_permit(stream_ended):
    story = Story()
    decision = story.plan(now=ASKED + 5, stream_ended=stream_ended)
    assert decision == Decision(Ruling.COMMIT, story.proposal)
    assert (story.seen, story.proposal.is_quick) == (["permitted"], True)
    assert story.proposal.permit == Permit("permit", "proposal", 1, ASKED + 5)
    assert story.proposal.expires_at == ASKED + 5.6
    assert story.proposal.was_watched_to_end is not stream_ended
    story.session.speech_began(ASKED + 5)
    assert (story.proposal.state, story.proposal.reason) == (State.REVOKED, Reason.SPEECH)


def test_a_request_in_doubt_or_long_ago_or_not_the_last_word_gives_none():
    story = Story()
    assert story.plan(had_other_voice=True) == Decision(Ruling.OFFER_AGAIN)
    assert story.plan(now=ASKED + 5 + INSTANT) == Decision(Ruling.OFFER_AGAIN)
    story.session.speech_began(ASKED)
    assert story.plan() == Decision(Ruling.SUPERSEDED)
    assert (story.seen, story.session.proposal) == ([], None)


def test_a_confirm_phrase_outdates_the_putting_back():
    story = Story().send()
    story.say(Meaning.CANCEL, ASKED)
    revision = story.session.revision
    assert story.say(Meaning.CONFIRM, ASKED) == Decision(Ruling.NOT_CONFIRMED)
    assert story.session.revision > revision


def test_a_new_session_has_nothing_to_put_back():
    assert not Session(str, print, list).can_put_back(0)


def test_a_cancel_phrase_puts_it_back_once_within_fifteen_seconds():
    story = Story().send()
    story.say(Meaning.POLITENESS, ASKED + 1)
    assert story.say(Meaning.CANCEL, ASKED + 15) == Decision(Ruling.PUT_BACK, story.proposal)
    assert story.say(Meaning.CANCEL, ASKED + 15) == Decision(Ruling.CANCELLED)
    assert Story().send().say(Meaning.CANCEL, ASKED + 15 + INSTANT) == Decision(Ruling.CANCELLED)


@pytest.mark.parametrize("basis", [Basis.CONFIRMATION, Basis.PUT_BACK, Basis.HALT])
def test_nothing_but_a_quick_request_is_put_back(basis):
    assert Story().send(basis).say(Meaning.CANCEL, ASKED) == Decision(Ruling.CANCELLED)


@pytest.mark.parametrize(
    "event",
    [
        lambda story: story.say(Meaning.OTHER, ASKED),
        lambda story: story.say(Meaning.NOISE, ASKED, YOU),
        lambda story: story.session.history_cleared(),
        lambda story: story.plan(),
    ],
    ids=["a request", "another speaker", "cleared history", "a newer plan"],
)
def test_after_these_it_is_not_put_back(event):
    story = Story().send()
    event(story)
    assert story.say(Meaning.CANCEL, ASKED).ruling is Ruling.CANCELLED
