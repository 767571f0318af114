"""A catalogue that follows changes is the same as one that is made anew."""

from hypothesis import given, strategies as st

from custom_components.second_thought.consent.candidate import Kind
from custom_components.second_thought.home.catalogue import Catalogue, Room, Thing

NAMES = ("lamp", "den", "ランプ")
ROOM_IDS = ("den", "hall")

names = st.lists(st.sampled_from(NAMES), min_size=1, max_size=2).map(tuple)
room_lists = st.lists(st.builds(Room, st.sampled_from(ROOM_IDS), names), max_size=2)
details = st.tuples(names, st.sampled_from((Kind.LIGHT, Kind.FAN)), st.sampled_from(ROOM_IDS))
edits = st.dictionaries(st.sampled_from("abcde"), st.none() | details)


def contents(home):
    return (
        list(home.things.values()),
        list(home.rooms.values()),
        home.kinds,
        [list(home.with_key(key)) for key in ("lamp", "den", "らんぷ")],
        [list(home.within(Room(room_id, NAMES))) for room_id in ROOM_IDS],
    )


@given(st.lists(st.tuples(edits, st.none() | room_lists), max_size=6))
def test_an_update_equals_a_fresh_start_and_leaves_the_old_catalogue_alone(rounds):
    home, things, rooms = Catalogue((), (), ()), {}, []
    for edit, new_rooms in rounds:
        changes = {key: value and Thing(key, *value) for key, value in edit.items()}
        things |= changes
        rooms = rooms if new_rooms is None else new_rooms
        old, before = home, contents(home)
        home = home.updated(changes, rooms, ())
        fresh = Catalogue((things[key] for key in sorted(things) if things[key]), rooms, ())
        assert contents(home) == contents(fresh)
        assert home.longest_key >= fresh.longest_key
        assert contents(old) == before
