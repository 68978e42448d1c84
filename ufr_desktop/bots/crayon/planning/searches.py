"""Searches for a person's trip. Their travel graphs are kept for as long as the track stays the same."""

import dataclasses
import math
from collections.abc import Hashable
from enum import Enum
from functools import lru_cache

from msgspec.structs import replace

from ufr_desktop.boards.model import Post, Section
from ufr_desktop.bots.crayon.graph.backbone import Backbone
from ufr_desktop.bots.crayon.graph.build_costs import BuildCosts
from ufr_desktop.bots.crayon.graph.travel_graph import TravelGraph
from ufr_desktop.bots.crayon.graph.ways import Ways
from ufr_desktop.bots.crayon.levels import LEVELS
from ufr_desktop.bots.crayon.planning.legs import Legs
from ufr_desktop.bots.crayon.planning.outlook import outlook_of
from ufr_desktop.bots.crayon.planning.planner import THRIFTY_STEP
from ufr_desktop.bots.crayon.planning.tours import Search
from ufr_desktop.crayon import goal
from ufr_desktop.crayon.cards.pieces import train_speed
from ufr_desktop.crayon.view import View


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


def search_for(
    view: View, cash: int, leaning: Leaning, posts: tuple[Post, ...] = (), shunned: tuple[Section, ...] = ()
) -> Search:
    """For the deciding company, with these mileposts as places beside the cities."""
    land, company = view.land, view.company
    ferries = tuple(
        (other.resigned, other.duty, railway.ferries if (railway := other.railways.get(view.realm)) else ())
        for other in view.table.companies
    )
    track = frozenset(land.track.items()), frozenset(land.washouts.items()), land.rainbow, land.free_ferries
    equipment = (
        train_speed(view.options, view.realm, view.train.kind),
        company.foreman,
        company.crossing is None,
    )
    ground = _Ground(
        (view.board, goal.target(view, view.realm).cities, view.me, track, ferries, equipment), shunned, view
    )
    ways = _ways(ground, leaning, posts)
    outlook = outlook_of(view, ways.travel_graph.style, ways.travel_graph.backbone.cost, cash, False)
    return Search(Legs(ways, view), dataclasses.replace(outlook, winning_cash=math.inf))


@lru_cache(maxsize=3)
def _backbone(ground: _Ground) -> Backbone:
    return Backbone(BuildCosts(ground.view, ground.view.realm, ground.shunned))


@lru_cache(maxsize=8)
def _ways(ground: _Ground, leaning: Leaning, posts: tuple[Post, ...]) -> Ways:
    """The player has chosen what to do, so nothing counts but the turns and the money."""
    style = replace(LEVELS["hard"][ground.view.realm], trust=1.0, remoteness=0.0, poverty=0.0, reserve=0)
    match leaning:
        case Leaning.THRIFTY:
            style = replace(style, step=THRIFTY_STEP, backbone_price=1.0)
        case Leaning.OWN_TRACK:
            style = replace(style, hiring=6.0)
        case Leaning.LITTLE_TRACK:
            style = replace(style, building=2.0)
    backbone = _backbone(ground)
    return Ways(TravelGraph(backbone.build_costs, backbone, style, posts))
