"""How long `hard` thinks, beside a networkx search of the same boards."""

import math
import time
from collections import defaultdict
from statistics import fmean

import networkx as nx

from ufr_desktop.boards.model import Board
from ufr_desktop.boards.pack import find_pack, load_board
from ufr_desktop.bots.crayon import computer
from ufr_desktop.core.figure import Figure
from ufr_desktop.core.realm import Realm
from ufr_desktop.crayon.game import CrayonGame
from ufr_desktop.crayon.options import Options, Setup
from ufr_desktop.crayon.prices import section_price

_COMPANIES = 3
_SEED = 5000


def figures(goal: str = "ultimate", rounds: int = 400) -> dict[str, Figure]:
    boards = {realm: load_board(find_pack(realm.value)) for realm in Realm}
    turns = sorted(_thinking(CrayonGame(boards), goal, rounds))
    search = fmean(_search(board) for board in boards.values())
    about = f"a company turn of `hard` in one {goal} game, against one networkx search of a board"
    return {
        "thinking_mean": Figure(fmean(turns), search, "ms", f"the mean of {about}"),
        "thinking_p95": Figure(
            turns[math.ceil(0.95 * len(turns)) - 1], search, "ms", f"the 95th percentile of {about}"
        ),
    }


def _thinking(game: CrayonGame, goal: str, rounds: int) -> list[float]:
    state = game.start(Setup.of(_COMPANIES, Options.for_goal(goal), _SEED)).state
    players = [computer("hard") for _ in range(_COMPANIES)]
    spent: dict[int, float] = defaultdict(float)
    while (decision := game.decision(state)) and state.table.round <= rounds:
        view = game.view(state, decision.player)
        began = time.process_time()
        action = players[decision.player].choose(view)
        spent[decision.turn] += (time.process_time() - began) * 1000
        state = game.apply(state, action).state
    return list(spent.values())


def _search(board: Board) -> float:
    """The cheapest line from a major city to every milepost, on a graph that is priced beforehand."""
    graph: nx.DiGraph[int] = nx.DiGraph()
    pairs = (pair for a, b in board.graph.edges for pair in ((a, b), (b, a)))
    graph.add_weighted_edges_from((a, b, section_price(board, a, b)) for a, b in pairs)
    graph.add_weighted_edges_from((a, b, 0) for a, b in board.tunnel_end.items())
    graph.add_weighted_edges_from((port, ferry.far(port), 0) for port, ferry in board.ferry_at.items())
    starts = [city.centre for city in board.majors] * 4
    began = time.process_time()
    for start in starts:
        nx.single_source_dijkstra_path_length(graph, start)
    return (time.process_time() - began) * 1000 / len(starts)
