"""What a company could still place for nothing, before it runs, to earn more (DE-6, DE-106)."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import product

from ufr_desktop.de18 import queries
from ufr_desktop.de18.actions import Action, PlaceBorderTile, PlaceBridge
from ufr_desktop.de18.map import network
from ufr_desktop.de18.map.board import BORDER_HEXES
from ufr_desktop.de18.map.routes import check_routes
from ufr_desktop.de18.map.search import best_revenue, best_routes
from ufr_desktop.de18.state import De18State, Step

Placement = PlaceBridge | PlaceBorderTile
_BEFORE_THE_RUN = (Step.TRACK, Step.RESTATION, Step.STATION, Step.RUN)


@dataclass(frozen=True)
class FreeGain:
    placements: tuple[Placement, ...]
    without: int  # the best revenue as the map stands
    revenue: int


def free_gain(state: De18State, legal: Iterable[Action]) -> FreeGain | None:
    """Those of the legal bridges and border tiles that raise the best run most, if any do."""
    free = [action for action in legal if isinstance(action, Placement)]
    if not free or state.step not in _BEFORE_THE_RUN or not state.company.trains:
        return None
    reached = {stop.hex for stop in network.reach(state, state.company).stops}
    free = [action for action in free if action.hex in reached]
    if not free:
        return None
    bridges = [action for action in free if isinstance(action, PlaceBridge)]
    west, east = (
        [None, *(action for action in free if BORDER_HEXES.get(action.hex) == tile)] for tile in "WE"
    )
    without = best_revenue(state, state.company)
    gains = (_gain(state, [*bridges, *filter(None, tiles)], without) for tiles in product(west, east))
    best = max(gains, key=lambda gain: (gain.revenue, -len(gain.placements)))
    return best if best.revenue > without else None


def _gain(state: De18State, placements: list[Placement], without: int) -> FreeGain:
    if not placements:
        return FreeGain((), without, without)
    after = queries.check(state, *placements)
    assert isinstance(after, De18State)
    earnings = check_routes(after, after.company, best_routes(after, after.company))
    visited = {stop.hex for earning in earnings for stop in earning.stops}
    used = tuple(placement for placement in placements if placement.hex in visited)
    return FreeGain(used, without, sum(earning.revenue for earning in earnings))
