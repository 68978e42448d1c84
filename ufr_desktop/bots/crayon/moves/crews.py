"""Choosing a foreman."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import combinations
from statistics import fmean

from ufr_desktop.boards.model import Board, Post, Section, ends
from ufr_desktop.bots.crayon.graph.backbone import Backbone
from ufr_desktop.bots.crayon.graph.board_arrays import BoardArrays, arrays_of
from ufr_desktop.bots.crayon.graph.travel_graph import BOARDING, SHIP_SPEED
from ufr_desktop.bots.crayon.planning.shipping import Books
from ufr_desktop.core.realm import Realm
from ufr_desktop.crayon import actions as do
from ufr_desktop.crayon import money, referee
from ufr_desktop.crayon.cards.pieces import FOREMEN, SHIPS, race_of
from ufr_desktop.crayon.plans.model import TripOrders
from ufr_desktop.crayon.plans.ways import afloat, by_sea, hops_of, ways_of
from ufr_desktop.crayon.plans.works import Work
from ufr_desktop.crayon.prices import Race
from ufr_desktop.crayon.track import foremen
from ufr_desktop.crayon.view import View

_LATER = 0.5  # the weight of the backbone, which is built later and may run elsewhere
_MARGIN = 2
_TUNNEL = 25  # sections, with which a company runs underground
_BELOW = 0.15  # the share of its turns in which it then does
_FORESIGHT = 25  # turns
_BEST_OF_THREE = fmean(map(max, combinations([ship.speed for ship in SHIPS.values()], 3)))


def saved_on(sections: Iterable[tuple[Post, Post]], race: Race | None, arrays: BoardArrays) -> int:
    """ID-41: what a foreman of this people takes off the price of those sections."""
    pairs = [(arrays.node[start], arrays.node[end]) for start, end in sections]
    return arrays.price(pairs, None) - arrays.price(pairs, race)


def saved_now(view: View, race: Race | None, works: Sequence[Work]) -> int:
    return saved_on(((work.start, work.end) for work in works), race, arrays_of(view.board))


def saved_later(view: View, race: Race | None, backbone: Backbone) -> int:
    """On what is left of the track between the major cities."""
    later = (ends(pair) for pair in backbone.prices if pair not in view.land.track)
    return saved_on(later, race, arrays_of(view.board))


def talent(books: Books, race: Race | None, trip: TripOrders | None) -> float:
    """ID-58, ID-46: what the Orc's bribes would bring, or the Wee Folk's ships on this trip."""
    view, board = books.view, books.view.board
    if race is Race.ORC:
        below = Counter(owner for pair, owner in view.land.track.items() if _underground(board, pair))
        diggers = sum(min(count / _TUNNEL, 1) for count in below.values())
        return books.style.tunnels + money.BRIBE * _BELOW * diggers * min(books.turns_left(), _FORESIGHT)
    if race is Race.WEE_FOLK and trip and not view.train.aboard:
        hops = hops_of(ways_of(view, trip))
        steps = sum(by_sea(board, *hop) for hop in hops)
        fares = BOARDING * sum(afloat(board, end) and not afloat(board, start) for start, end in hops)
        return fares + (steps / SHIP_SPEED - steps / _BEST_OF_THREE) * books.income(view.realm)
    return 0.0


def _underground(board: Board, pair: Section) -> bool:
    return board.posts[ends(pair)[0]].underground


def savings(
    books: Books, race: Race | None, works: Sequence[Work], backbone: Backbone, trip: TripOrders | None = None
) -> float:
    """What a foreman of this people is worth on the track in view. A Troll would stop most of it."""
    if race is Race.TROLL:
        return -100
    track = saved_now(books.view, race, works) + _LATER * saved_later(books.view, race, backbone)
    return track + talent(books, race, trip)


def better_foreman(
    books: Books, trip: TripOrders, works: Sequence[Work], backbone: Backbone, spare: float
) -> do.Action | None:
    """ID-43. A foreman is hired before the turn's track, when he would save more than he costs."""
    view, present = books.view, race_of(books.view.company)
    if view.realm is not Realm.IRON_DRAGON:
        return None
    if present is not Race.TROLL and (view.play.spent or not trip.stops or not books.style.hires_foremen):
        return None
    worth = {race: savings(books, race, works, backbone, trip) for race in Race}
    now = worth[present] if present else 0
    offers: list[tuple[float, int, do.Action]] = [
        (worth[FOREMEN[name]], foremen.PICK_PRICE, do.PickForeman(name)) for name in foremen.for_hire(view)
    ]
    if discards := view.table.foreman_discards:
        offers.append((worth[FOREMEN[discards[-1]]], foremen.DRAW_PRICE, do.DrawForeman(from_discards=True)))
    for saved, price, action in sorted(offers, key=lambda offer: offer[1] - offer[0]):
        affordable = price <= spare or present is Race.TROLL
        if saved - now > price + _MARGIN and affordable and referee.allowed(view, action):
            return action
    return None
