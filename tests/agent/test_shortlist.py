"""Picking the names for a prompt in a big home."""

import asyncio

from custom_components.second_thought.consent.candidate import Kind
from custom_components.second_thought.home.catalogue import Catalogue, Thing
from custom_components.second_thought.planners.shortlist import MAX_THINGS, Shortlister


def home_of(*names):
    things = (Thing(str(number), (name,), Kind.LIGHT) for number, name in enumerate(names))
    return Catalogue(things, (), ())


async def loop_turns_to_pick(catalogue):
    task = asyncio.eager_task_factory(
        asyncio.get_running_loop(), Shortlister().async_pick(catalogue, "lamp", None)
    )
    turns = 0
    while not task.done():
        turns += 1
        await asyncio.sleep(0)
    return turns


async def test_the_event_loop_runs_meanwhile_and_a_small_home_does_not_wait():
    assert await loop_turns_to_pick(home_of(*["Lamp"] * 100)) == 0
    assert await loop_turns_to_pick(home_of(*["Lamp"] * 5000)) >= 25


async def test_the_best_comes_first_wherever_it_stands_and_equals_keep_their_order():
    shortlister = Shortlister()
    for name in ("Zeppelin", "飛行船"):
        _, things = await shortlister.async_pick(home_of(*["Lamp"] * 999, name), name, None)
        assert [int(thing.id) for thing in things] == [999, *range(MAX_THINGS - 1)]
