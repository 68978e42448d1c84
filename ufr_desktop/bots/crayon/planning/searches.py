"""Searches for a person's trip. Their travel graphs are kept for as long as the track stays the same."""

import dataclasses
import math
from collections.abc import Hashable
from enum import Enum
from functools import lru_cache

from msgspec.structs import replace

from ufr_desktop.boards.model import Section
from ufr_desktop.bots.crayon.graph.backbone import Linking
from ufr_desktop.bots.crayon.graph.build_costs import BuildCosts, ground_of
from ufr_desktop.bots.crayon.graph.travel_graph import TravelGraph
from ufr_desktop.bots.crayon.graph.ways import Ways
from ufr_desktop.bots.crayon.levels import LEVELS
from ufr_desktop.bots.crayon.planning.planner import THRIFTY_STEP
from ufr_desktop.bots.crayon.touring.legs import Legs
from ufr_desktop.bots.crayon.touring.outlook import outlook_of
from ufr_desktop.bots.crayon.touring.tours import Search
from ufr_desktop.crayon.view import View

_STEP, _BACKBONE = 0.8, 0.55  # people prefer a straighter line than a computer player does
_DELAY = 0.06  # enough that, of two equal orders, the one that pays sooner is taken


class Leaning(Enum):
    """Which ways a search prefers. All are scored alike."""

    BEST = "best"
    THRIFTY = "thrifty"  # the cheapest, however long
    OWN_TRACK = "own track"  # building, where the best would rent or sail
    LITTLE_TRACK = "little track"  # renting and sailing, where the best would build


@dataclasses.dataclass(frozen=True)
class _Ground:
    """All that a travel graph depends on."""

    facts: Hashable
    shunned: tuple[Section, ...]
    view: View = dataclasses.field(compare=False)


def search_for(view: View, cash: int, leaning: Leaning, shunned: tuple[Section, ...] = ()) -> Search:
    """For the deciding company."""
    ground = _Ground(ground_of(view, view.realm), shunned, view)
    graph = _graph(ground, leaning)
    outlook = outlook_of(view, graph.style, graph.linking.backbone.cost, cash, False)
    return Search(Legs(Ways(graph), view), dataclasses.replace(outlook, winning_cash=math.inf))


@lru_cache(maxsize=3)
def _linking(ground: _Ground) -> Linking:
    return Linking(BuildCosts(ground.view, ground.view.realm, ground.shunned))


@lru_cache(maxsize=8)
def _graph(ground: _Ground, leaning: Leaning) -> TravelGraph:
    """The player has chosen what to do, so nothing counts but the turns and the money."""
    style = replace(LEVELS["hard"][ground.view.realm], trust=1.0, remoteness=0.0, poverty=0.0, reserve=0)
    style = replace(style, slowness=0.0, fee=1.0, hiring=1.0, delay=_DELAY)
    style = replace(style, pace=style.mature * style.pace, step=_STEP, backbone_price=_BACKBONE)
    match leaning:
        case Leaning.THRIFTY:
            style = replace(style, step=THRIFTY_STEP, backbone_price=1.0)
        case Leaning.OWN_TRACK:
            style = replace(style, hiring=6.0, sailing=6.0)
        case Leaning.LITTLE_TRACK:
            style = replace(style, building=2.0)
    return TravelGraph(_linking(ground), style)
