"""The loads to ship, and the card that is kept for one."""

import math
from collections import Counter
from functools import lru_cache

from ufr_desktop.boards.model import Board
from ufr_desktop.bots.crayon.planning.shipping import Books, best_card, doubled, doubled_aboard
from ufr_desktop.crayon.sea import lane
from ufr_desktop.crayon.state import Card, CrossingStage, Load

_WORTH_A_CARD = 60.0  # a load for which one is kept before its ship is hired
_STAPLES = 6
_MEETING_TURNS = 2  # from a ship's landing until another can be hired
_FORESIGHT = 5  # turns before that, from which the sea trader makes ready


def candidates(books: Books) -> list[Load]:
    """The goods of this realm that the company's other hand asks for, and the sea trader's staples."""
    view, railway = books.view, books.view.company.railways.get(books.there)
    board = view.boards[books.there]
    symbols = {
        board.goods[demand.load].symbol
        for card in (railway.hand if railway else ())
        for demand in board.cards[card]
    }
    if books.ventures:
        symbols |= _staples(view.board, board)
    return [
        Load(name, books.here) for name, good in sorted(view.board.goods.items()) if good.symbol in symbols
    ]


@lru_cache(maxsize=8)
def _staples(source: Board, market: Board) -> frozenset[str]:
    """The symbols of the one board's goods for which the other's deck pays most."""
    offered, paid = {good.symbol for good in source.goods.values()}, Counter[str]()
    for demand in (demand for demands in market.cards.values() for demand in demands):
        if (symbol := market.goods[demand.load].symbol) in offered:
            paid[symbol] += demand.payoff
    return frozenset(symbol for symbol, _ in paid.most_common(_STAPLES))


def worth_a_ship(books: Books) -> list[Load]:
    """Those that are worth a ship of their own."""
    busy = ship_busy(books)
    if busy > (_FORESIGHT if books.trading else 0):
        return []
    if books.must_ship_load and not busy:
        return candidates(books)
    if books.first or books.turns_left() - busy < books.style.last_ship or (books.owes and not books.trading):
        return []
    return [load for load in candidates(books) if books.load_worth(load) > books.style.least_load]


def ship_busy(books: Books) -> float:
    """UFR-18, UFR-34: the turns until this train could hire one. Never, while it has one to see to."""
    view, crossing = books.view, books.view.company.crossing
    if crossing is None:
        return 0.0
    if books.here in (crossing.lies_in, crossing.bound_for):
        return math.inf
    if crossing.stage is CrossingStage.UNLOADING:
        return 1.0
    due = lane.arrival(view, view.me)
    return (sum(due) / 2 - view.table.round if due else 0) + _MEETING_TURNS + bool(crossing.load)


def promised_card(books: Books) -> Card | None:
    """The card that a load on its way from the other realm will fill."""
    crossing = books.view.company.crossing
    if crossing is None or (crossing.stage is CrossingStage.HIRED and crossing.origin is books.there):
        return _bespoken(books)
    if crossing.bound_for is not books.here or crossing.stage is CrossingStage.UNLOADING:
        return None
    return best_card(doubled_aboard(books))


def _bespoken(books: Books) -> Card | None:
    """The sea trader keeps it from the time when its other train has the load and a spell."""
    company = books.view.company
    if not books.trading or books.stranded or books.turns_left() <= books.style.last_ship:
        return None
    train = company.railways[books.there].train
    loads = [load for load in train.loads if load.home is books.there]
    fills = (entry for load in loads for entry in doubled(books, load))
    return best_card(fills, _WORTH_A_CARD) if train.spells or company.crossing else None
