"""How fast a line or a route is proposed, late in a six-company game."""

from collections.abc import Callable
from pathlib import Path
from statistics import median
from time import process_time

import networkx as nx

from ufr_desktop.boards.model import Post
from ufr_desktop.core.figure import Figure
from ufr_desktop.core.realm import Realm
from ufr_desktop.crayon.routes import Router
from ufr_desktop.crayon.survey import UNREACHED, Survey, search
from ufr_desktop.play.marathon import finished_game
from ufr_desktop.play.session import Session

_FRAME_MS = 1000 / 60
_REPEATS = 5


def figures(game: Path | None = None) -> dict[str, Figure]:
    with Session.open(game or finished_game(), read_only=True) as session:
        view = session.view(None)
    realm = Realm.IRON_DRAGON
    survey, cities = Survey(view, 0, realm), list(view.boards[realm].cities.values())
    graph: nx.DiGraph[Post] = nx.DiGraph()
    graph.add_weighted_edges_from((post, *way) for post, ways in enumerate(survey.ways) for way in ways)
    ours, theirs = [], []
    for start in (city.centre for city in cities if survey.ways[city.centre]):  # some are full
        costs = {post: cost for post, cost in enumerate(search(survey.ways, [start])) if cost < UNREACHED}
        if costs != nx.single_source_dijkstra_path_length(graph, start):
            raise AssertionError("The search and networkx disagree.")
        ours.append(_milliseconds(lambda at=start: search(survey.ways, [at]), _REPEATS))
        theirs.append(
            _milliseconds(lambda at=start: nx.single_source_dijkstra_path_length(graph, at), _REPEATS)
        )
    router, previews = Router(view, 0, realm), []
    for city in cities:  # as the pointer goes from city to city; the first ones pay for the searches
        previews.append(_milliseconds(lambda it=city: router.route(it.posts), 1))
        previews.append(_milliseconds(lambda it=city: survey.line([it.centre]), 1))
    slow = sorted(previews)[len(previews) * 95 // 100]
    return {
        "search": Figure(
            median(ours), median(theirs), "ms", "costs to every milepost, against networkx's Dijkstra"
        ),
        "preview": Figure(
            slow, _FRAME_MS, "ms", "a route or line, 95th percentile, against a frame at 60 a second"
        ),
    }


def _milliseconds(work: Callable[..., object], repeats: int) -> float:
    began = process_time()
    for _ in range(repeats):
        work()
    return (process_time() - began) * 1000 / repeats
