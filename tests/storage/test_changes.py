"""A change, stored and applied to the old state's JSON, gives exactly the new state."""

from enum import StrEnum
from itertools import pairwise

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec import Struct

from ufr_desktop.storage.changes import apply_change, change_between
from ufr_desktop.storage.errors import CorruptData


class Side(StrEnum):
    LEFT = "left"
    RIGHT = "right"


class Sparse(Struct, frozen=True, omit_defaults=True, tag=True, rename="camel"):
    many_cards: tuple[int, ...] = (1, 2)
    owners: dict[int, int] = {}


class Plain(Struct, frozen=True, tag=True):
    flag: bool | int | None = None


class Row(Struct, frozen=True, array_like=True):
    cell: int


class Whole(Struct, frozen=True):
    sides: dict[Side, Sparse | Plain | None]
    rows: tuple[Row, ...]
    piles: tuple[tuple[int, ...], ...]


small = st.integers(0, 3)
piles = st.lists(small, max_size=5).map(tuple)
sparse = st.builds(Sparse, st.just((1, 2)) | piles, st.dictionaries(small, small))
plain = st.builds(Plain, st.sampled_from([None, True, False, 0, 1]))
wholes = st.builds(
    Whole,
    st.dictionaries(st.sampled_from(Side), sparse | plain | st.none()),
    st.lists(st.builds(Row, small), max_size=3).map(tuple),
    st.lists(piles, max_size=3).map(tuple),
)


def as_stored(value):
    return msgspec.json.decode(msgspec.json.encode(value))


@settings(max_examples=200)
@given(st.lists(wholes, min_size=2, max_size=4))
def test_changes_give_the_same_values_in_the_same_order(states):
    tree = as_stored(states[0])
    for old, new in pairwise(states):
        tree = apply_change(tree, as_stored(change_between(old, new)))
        assert repr(msgspec.json.decode(msgspec.json.encode(tree), type=Whole)) == repr(new)


def test_a_change_holds_only_what_changed():
    track, deck = dict.fromkeys(range(3000), 1), tuple(range(146))
    new = {"track": {post: 1 for post in track if post != 7} | {5000: 2}, "deck": deck[:-1]}
    assert as_stored(change_between({"track": track, "deck": deck}, new)) == [
        [["track", "7"]],
        [["track", "5000"], 2],
        [["deck"], 145, 146, []],
    ]


@pytest.mark.parametrize("edit", [[], [["x", "y"], 1], [["a", 9], 1], [["a"], 1, 2], [5, 1], [[[]], 1], [[]]])
def test_a_change_that_does_not_fit_is_refused(edit):
    with pytest.raises(CorruptData):
        apply_change({"a": [1]}, [edit])
