"""How long `hard` thinks, beside a networkx search of the same boards."""

from functools import partial
from statistics import fmean

import networkx as nx

from ufr_desktop.bench.measuring import Figure, milliseconds
from ufr_desktop.boards.model import Board
from ufr_desktop.boards.packs.pack import find_pack, load_board
from ufr_desktop.core.percentile import percentile
from ufr_desktop.core.realm import Realm
from ufr_desktop.crayon.options import CrayonSetup, Options
from ufr_desktop.crayon.prices import section_price
from ufr_desktop.games.crayon import new_session
from ufr_desktop.session.host.simulation import play_out
from ufr_desktop.session.seats import Seat

_COMPANIES = 3
_SEED = 5000


def figures(goal: str = "ultimate", rounds: int = 400) -> dict[str, Figure]:
    packs = {realm: find_pack(realm.value) for realm in Realm}
    setup = CrayonSetup.of(_COMPANIES, Options.for_goal(goal), _SEED)
    seats = {(player, ""): Seat(company.name, "hard") for player, company in enumerate(setup.companies)}
    turns = play_out(new_session(setup, packs, seats), rounds)
    search = fmean(_search(load_board(pack)) for pack in packs.values())
    about = f"a company turn of `hard` in one {goal} game, against one networkx search of a board"
    return {
        "thinking_mean": Figure(fmean(turns), search, "ms", f"the mean of {about}"),
        "thinking_p95": Figure(percentile(turns, 95), search, "ms", f"the 95th percentile of {about}"),
    }


def _search(board: Board) -> float:
    """The cheapest line from a major city to every milepost, on a graph that is priced beforehand."""
    graph: nx.DiGraph[int] = nx.DiGraph()
    pairs = (pair for a, b in board.graph.edges for pair in ((a, b), (b, a)))
    graph.add_weighted_edges_from((a, b, section_price(board, a, b)) for a, b in pairs)
    graph.add_weighted_edges_from((a, b, 0) for a, b in board.tunnel_end.items())
    graph.add_weighted_edges_from((port, ferry.far(port), 0) for port, ferry in board.ferry_at.items())
    searches = (partial(nx.single_source_dijkstra_path_length, graph, city.centre) for city in board.majors)
    return fmean(milliseconds(search, calls=4) for search in searches)
