"""A Hypothesis state machine: any order of words, faults and delays keeps the promise."""

from collections import Counter

from hypothesis import HealthCheck, Phase, seed, settings, strategies as st
from hypothesis.stateful import RuleBasedStateMachine, rule, run_state_machine_as_test

from tests.promise.microphone import GAP, MUMBLE, POLITENESS, UNDO
from tests.promise.referee import AGREEMENT, CANCEL, CONFIRM, QUICK
from tests.promise.talkers import Client, Satellite
from tests.promise.world import FOR_THE_MODEL, LIGHTS, ONE_CALL, TWO_CALLS

STEPS_PER_STORY = 100

_REQUESTS = (ONE_CALL, TWO_CALLS, FOR_THE_MODEL, UNDO)
_WORDS = (
    CONFIRM,
    CONFIRM,
    AGREEMENT,
    CANCEL,
    POLITENESS,
    "what",
    "what time is it",
    QUICK,
    *_REQUESTS,
)
_SEGMENTS = (AGREEMENT, POLITENESS, POLITENESS, CANCEL, CONFIRM, MUMBLE, GAP, "close")
# Around the hold, the window, the deadlines, the permit, the lease and the session.
_SECONDS = (0.1, 0.31, 0.41, 1.01, 3.01, 6.01, 8.01, 14.9, 15.01, 61)
# How many turns the event loop gets before the next step, where 9 is all that it needs.
_TURNS = (9, 9, 9, 0, 1, 2, 3, 4, 6)


def _then_turns(*options):
    """Draw an option and the turns after it at once, as each draw is slow."""
    return st.sampled_from([(option, turns) for option in options for turns in _TURNS])


def _time_to_hear(talker):
    """Return the seconds until a short utterance has been recognised."""
    if not isinstance(talker, Satellite):
        return 0
    return 1.25 if talker.has_listener else 0.31


def hear_read_back(world, talker, text):
    """Make a request, and let its reply play to the end."""
    world.do(talker.say, text)
    world.loop.advance(2 * _time_to_hear(talker))
    world.do(world.answer_model)
    world.loop.settle()
    if isinstance(talker, Satellite):
        world.loop.advance(5)
        world.do(talker.finish_speaking)


class Promise(RuleBasedStateMachine):
    """Each rule is one step. Most are about whoever is talking, so that stories run deep."""

    def __init__(self, world, tally):
        super().__init__()
        world.reset()
        self.world, self.tally, self.talker = world, tally, world.talkers[0]

    @rule(index=st.integers(0, 6))
    def turn_to(self, index):
        self.talker = self.world.talkers[index]
        self._go_on(0)

    @rule(drawn=_then_turns(*_WORDS))
    def say(self, drawn):
        self.world.do(self.talker.say, drawn[0])
        self._go_on(drawn[1])

    @rule(drawn=_then_turns(*((text, wait) for text in _REQUESTS for wait in (0, 0, 14.9, 19))))
    def ask_listen_and_confirm(self, drawn):
        (text, wait), world = drawn[0], self.world
        hear_read_back(world, self.talker, text)
        world.loop.advance(wait)
        world.do(self.talker.say, CONFIRM)
        world.loop.advance(_time_to_hear(self.talker))
        self._go_on(drawn[1])

    @rule(drawn=_then_turns(0, 0, 0.7, 2, 14.9, 15.01))
    def change_quickly_and_object(self, drawn):
        world = self.world
        world.do(world.switch_off_by_hand)
        world.do(self.talker.say, QUICK)
        if drawn[0]:
            world.loop.advance(_time_to_hear(self.talker) + drawn[0])
        self._go_on(drawn[1])
        world.do(self.talker.say, CANCEL)
        self._go_on(drawn[1])

    @rule(
        segments=st.lists(st.sampled_from(_SEGMENTS), max_size=3),
        words=st.sampled_from((CONFIRM, QUICK)),
        place=st.integers(0, 3),
        pause=st.sampled_from((0, 0, 0.8, 1.3, 1.7)),
    )
    def speak_among_other_sounds(self, segments, words, place, pause):
        world, self.talker = self.world, self.world.talkers[1]
        if words == CONFIRM:
            hear_read_back(world, self.talker, ONE_CALL)
        for segment in (*segments[:place], words, *segments[place:]):
            if segment == "close":
                world.do(self.talker.close_microphone)
            else:
                world.do(self.talker.say, segment)
            world.loop.advance(pause)
        self.tally["answers in segments"] += 1
        self._go_on(0)

    @rule(drawn=_then_turns("again", "again", "older", "oldest", "name", "misname", "cancel"))
    def use_the_channel(self, drawn):
        what, talker, world = drawn[0], self.talker, self.world
        if isinstance(talker, Satellite):
            world.do(talker.drop_out if what == "cancel" else talker.finish_speaking)
        elif not isinstance(talker, Client):
            world.do(world.cancel_all if what == "cancel" else world.answer_model)
        elif what == "cancel":
            world.do(talker.cancel)
        elif what in ("name", "misname"):
            world.do(talker.say, CONFIRM, world.last_proposal_id if what == "name" else "other")
        else:
            world.do(talker.retry, ("again", "older", "oldest").index(what))
        self._go_on(drawn[1])

    @rule(seconds=st.sampled_from(_SECONDS[:4] * 4 + _SECONDS))
    def wait(self, seconds):
        self.world.loop.advance(seconds)
        self._go_on(0)

    @rule(seconds=st.sampled_from((*_SECONDS, 901)))
    def block_the_loop(self, seconds):
        self.world.loop.jump(seconds)
        self._go_on(0)

    @rule(drawn=_then_turns(0, 1, 2, 3, 4))
    def cancel_a_task(self, drawn):
        self.world.do(self.world.cancel_task, drawn[0])
        self._go_on(drawn[1])

    @rule(drawn=_then_turns("sound", "sound", "slow", "full", "land", "land", "fail"))
    def use_the_disk(self, drawn):
        what, disk = drawn[0], self.world.disk
        if what in ("land", "fail"):
            self.world.do(lambda: disk.finish(succeed=what == "land"))
        else:
            disk.mode = what
        self._go_on(drawn[1])

    @rule(
        drawn=_then_turns(
            *[("answer_model",), ("heal",), ("pause", False)] * 5,
            *(
                ("break_light", light, f)
                for light in LIGHTS
                for f in ("fail", "hang", "unavailable")
            ),
            *(("expose", light, False) for light in LIGHTS),
            *[("pause", True), ("cancel_all",), ("reload",), ("crash", True), ("crash", False)],
        )
    )
    def change_the_home(self, drawn):
        (name, *args), world = drawn[0], self.world
        if name == "crash":
            world.crash(write_lands=args[0])
        else:
            world.do(getattr(world, name), *args)
        self.tally[name] += name in ("reload", "crash")
        self._go_on(drawn[1])

    def teardown(self):
        self.tally["stories"] += 1
        self.tally["calls"] += self.world.referee.calls
        self.world.check_recovery()

    def _go_on(self, turns):
        if turns == 9:
            self.world.loop.settle()
        else:
            for _ in range(turns):
                self.world.loop.tick()
        self.tally["steps"] += 1
        self.world.check()


def explore(world, stories, chosen_seed):
    """Run the machine, and count what happened."""
    tally = Counter()
    run_state_machine_as_test(
        seed(chosen_seed)(lambda: Promise(world, tally)),
        settings=settings(
            max_examples=stories,
            stateful_step_count=STEPS_PER_STORY,
            deadline=None,
            database=None,
            report_multiple_bugs=False,
            phases=[Phase.generate, Phase.shrink],
            suppress_health_check=list(HealthCheck),
        ),
    )
    return +tally
