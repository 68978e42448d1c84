"""How fast a line or a route is proposed, late in a six-company game."""

from functools import partial
from pathlib import Path
from statistics import median

import networkx as nx

from ufr_desktop.bench.marathon import finished_game
from ufr_desktop.bench.measuring import Figure, milliseconds
from ufr_desktop.boards.model import Post
from ufr_desktop.core.percentile import percentile
from ufr_desktop.core.realm import Realm
from ufr_desktop.crayon.search.line_planner import UNREACHED, LinePlanner, search
from ufr_desktop.crayon.search.routes import Router
from ufr_desktop.games.registry import open_session

_FRAME_MS = 1000 / 60
_REPEATS = 5


def figures(game: Path | None = None) -> dict[str, Figure]:
    with open_session(game or finished_game(), read_only=True) as session:
        view = session.game.rules.view(session.state, None, open_cash=True)
    realm = Realm.IRON_DRAGON
    line_planner, cities = LinePlanner(view, 0, realm), list(view.boards[realm].cities.values())
    graph: nx.DiGraph[Post] = nx.DiGraph()
    graph.add_weighted_edges_from((post, *way) for post, ways in enumerate(line_planner.ways) for way in ways)
    ours, theirs = [], []
    for start in (city.centre for city in cities if line_planner.ways[city.centre]):  # some are full
        costs = {
            post: cost for post, cost in enumerate(search(line_planner.graph, [start])) if cost < UNREACHED
        }
        if costs != nx.single_source_dijkstra_path_length(graph, start):
            raise AssertionError("The search and networkx disagree.")
        ours.append(milliseconds(partial(search, line_planner.graph, [start]), _REPEATS))
        theirs.append(milliseconds(partial(nx.single_source_dijkstra_path_length, graph, start), _REPEATS))
    router, previews = Router(view, 0, realm), []
    for city in cities:  # as the pointer goes from city to city; the first ones pay for the searches
        previews.append(milliseconds(partial(router.route, city.posts)))
        previews.append(milliseconds(partial(line_planner.line, [city.centre])))
    slow = percentile(previews, 95)
    return {
        "search": Figure(
            median(ours), median(theirs), "ms", "costs to every milepost, against networkx's Dijkstra"
        ),
        "preview": Figure(
            slow, _FRAME_MS, "ms", "a route or line, 95th percentile, against a frame at 60 a second"
        ),
    }
