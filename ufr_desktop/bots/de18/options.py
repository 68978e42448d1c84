"""A choice with its worth and its reason, as the judgements rank them."""

from collections.abc import Iterable
from typing import NamedTuple

from ufr_desktop.de18.actions import Action


class RatedMove(NamedTuple):
    worth: float  # comparable only within one decision
    actions: tuple[Action, ...]  # the first is played now, and the rest are what it means to follow with
    reason: str


def ranked(moves: Iterable[RatedMove]) -> list[RatedMove]:
    """The best first, and of equals the earlier."""
    return sorted(moves, key=lambda move: -move.worth)
