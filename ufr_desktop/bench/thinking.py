"""How long `hard` thinks and a trip takes to plan again, beside a networkx search of the same boards."""

from collections.abc import Callable, Iterator
from functools import partial
from statistics import fmean

import networkx as nx

from ufr_desktop.assist.crayon.trip import edits
from ufr_desktop.assist.crayon.trip.planning import replan
from ufr_desktop.bench.measuring import Figure, milliseconds, processor_clock
from ufr_desktop.boards.model import Board
from ufr_desktop.boards.packs.pack import Pack, find_pack, load_board
from ufr_desktop.core.percentile import percentile
from ufr_desktop.core.realm import Realm
from ufr_desktop.crayon.draws.hands import HAND
from ufr_desktop.crayon.options import CrayonSetup, Options
from ufr_desktop.crayon.plans.model import TripOrders
from ufr_desktop.crayon.prices import section_price
from ufr_desktop.crayon.view import View
from ufr_desktop.games.crayon import new_session
from ufr_desktop.session.host.simulation import play_out
from ufr_desktop.session.replies import Status
from ufr_desktop.session.seats import Seat

FAST_MS = 100  # between the moves that are shown at the Fast setting
_COMPANIES = 3
_SEED = 5000
_TURNS_APART = 5  # of the positions in which trips are planned


def figures(goal: str = "ultimate", rounds: int = 400) -> dict[str, Figure]:
    packs = {realm: find_pack(realm.value) for realm in Realm}
    searches = [_searches(load_board(pack)) for pack in packs.values()]
    ticks, beside, meanwhile = list[float](), list[float](), list[float]()

    def between_turns(turn: int) -> None:
        meanwhile.extend(milliseconds(board[turn % len(board)]) for board in searches)

    turns, positions, shown = _game(packs, goal, rounds, between_turns)
    search = fmean(meanwhile)
    for number, view in enumerate(positions):  # turn about, so that both meet the same load on the machine
        ticks += _ticks(view, number)
        beside += (milliseconds(board[number % len(board)]) for board in searches)
    about = f"a company turn of `hard` in one {goal} game, against one networkx search of a board"
    return {
        "thinking_mean": Figure(fmean(turns), search, "ms", f"the mean of {about}"),
        "thinking_p95": Figure(percentile(turns, 95), search, "ms", f"the 95th percentile of {about}"),
        "round_at_fast": Figure(
            shown * FAST_MS + _COMPANIES * fmean(turns),
            shown * FAST_MS,
            "ms",
            "the most that three `hard` add to a mean round of that game at the Fast setting, if they think "
            "neither ahead nor while a move is shown, against the showing of their moves alone",
        ),
        "replan": Figure(
            percentile(ticks, 95),
            fmean(beside),
            "ms",
            "the 95th percentile of planning a trip again after each of three ticks, in positions of that "
            "game and with nothing worked out beforehand, against one networkx search of a board",
        ),
    }


def _game(
    packs: dict[Realm, Pack], goal: str, rounds: int, between_turns: Callable[[int], None]
) -> tuple[list[float], list[View], float]:
    """The time of each turn, what the next company saw at some of them, and the moves shown in a round."""
    setup = CrayonSetup.of(_COMPANIES, Options.for_goal(goal), _SEED)
    seats = {(player, ""): Seat(company.name, "hard") for player, company in enumerate(setup.companies)}
    session, positions = new_session(setup, packs, seats), list[View]()

    def note_position(status: Status) -> None:
        table = session.state.table
        between_turns(table.turn)
        if table.round and table.turn % _TURNS_APART == 0:
            positions.append(session.game.rules.view(session.state, table.agenda[0].company))

    turns = play_out(session, rounds, note_position)
    shown = {step for step, event in session.events(1) if event.text}
    return turns, positions, len(shown) * _COMPANIES / len(turns)


def _ticks(view: View, number: int) -> Iterator[float]:
    """A demand of each card in turn, in each of the company's realms. The rows vary with `number`."""
    for realm, railway in view.company.railways.items():
        trip = TripOrders()
        for index, card in enumerate(railway.hand[:HAND]):
            demands = view.boards[realm].cards[card]
            rough = edits.tick(view, view.me, realm, trip, card, demands[(number + index) % len(demands)])
            start = processor_clock()
            trip = replan(view, view.me, realm, rough).trip
            yield (processor_clock() - start) * 1000


def _searches(board: Board) -> list[Callable[[], object]]:
    """The cheapest line from each major city to every milepost, on a graph that is priced beforehand."""
    graph: nx.DiGraph[int] = nx.DiGraph()
    pairs = (pair for a, b in board.graph.edges for pair in ((a, b), (b, a)))
    graph.add_weighted_edges_from((a, b, section_price(board, a, b)) for a, b in pairs)
    graph.add_weighted_edges_from((a, b, 0) for a, b in board.tunnel_end.items())
    graph.add_weighted_edges_from((port, ferry.far(port), 0) for port, ferry in board.ferry_at.items())
    return [partial(nx.single_source_dijkstra_path_length, graph, city.centre) for city in board.majors]
