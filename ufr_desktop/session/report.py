"""The standings and graphs of a game so far, in a form that suits any game."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Generic

from msgspec import Struct

from ufr_desktop.core.events import Event
from ufr_desktop.core.game import View


class Chart(Struct, frozen=True):
    title: str
    rounds: list[str]
    lines: list[list[int]]  # for each player, a figure for each round


class Tale(Struct, frozen=True):
    """A table in the game's story."""

    title: str
    headings: list[str]
    rows: list[tuple[int, list[str]]]  # each about one player
    nothing: str = ""  # in place of no rows


class Report(Struct, frozen=True):
    headings: list[str]
    figures: dict[int, list[str]]  # by player, the best first
    charts: list[list[Chart]]  # in rows
    income: list[Chart] = []  # what came in during each round
    tales: list[Tale] = []  # the first is also on the poster


@dataclass(frozen=True)
class Past(Generic[View]):
    """What a report is made from: the game so far, as one seat may see it."""

    view: View
    events: Sequence[tuple[int, Event]]  # each with its step
    view_at: Callable[[int], View]
