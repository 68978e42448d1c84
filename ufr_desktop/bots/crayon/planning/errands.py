"""The jobs that a cross-over gives a train: spells, the exchange, launching a ship and meeting one."""

import math
from collections.abc import Iterator
from dataclasses import replace

from ufr_desktop.boards.model import Board, City, Post
from ufr_desktop.bots.crayon.planning import jobs
from ufr_desktop.bots.crayon.planning.jobs import ERRAND, Deed, Job, JobStop
from ufr_desktop.bots.crayon.planning.shipping import Books, doubled_aboard
from ufr_desktop.core.realm import Realm
from ufr_desktop.crayon.sea import lane, seafaring
from ufr_desktop.crayon.state import Card, CrossingStage, Load, Purse
from ufr_desktop.crayon.trains.cargo import SPELL_PRICE

_SHIP_STEPS = 10  # in a turn
_SPARE_SPELL = 8.0  # its worth, over its price
_MEETING = 200.0
_WORTH_A_SHIP = 45.0  # a load with no money to go with it


def purpose(books: Books) -> Deed | None:
    """The errand that is due. This is asked before every move, so it must be quick."""
    view = books.view
    crossing, dragon = view.company.crossing, view.realm is Realm.IRON_DRAGON
    if not view.options.cross_over:
        return None
    if (
        crossing
        and crossing.bound_for is view.realm
        and crossing.stage in (CrossingStage.LANE, CrossingStage.LANDED)
    ):
        return Deed.MEET if crossing.destination is not None else None
    if crossing:
        return None
    wanted = books.shipment() is not None
    if dragon and books.ecu and not wanted:
        return Deed.EXCHANGE
    if view.train.spells and (
        wanted or any(books.load_worth(load) > _WORTH_A_SHIP for load in _exports(books))
    ):
        return Deed.LAUNCH
    return Deed.BUY_SPELLS if dragon and not view.train.spells and spells_wanted(books) else None


def spells_wanted(books: Books) -> int:
    """How many more the train should buy: for the first ship, a later one, and one home."""
    view = books.view
    if not view.options.cross_over:
        return 0
    if books.first:
        wanted = 3 if books.money >= books.style.first_ship else 2
    else:
        lopsided = books.short[books.there] > books.short[books.here] + 100
        wanted = 1 if books.shipment() or lopsided else 0
    return max(wanted - view.train.spells, 0)


def errands(books: Books) -> list[Job]:
    deed, view = purpose(books), books.view
    cities = [view.board.cities[name] for name in sorted(view.board.cities)]
    if deed is Deed.BUY_SPELLS:
        closed, shipment = jobs.strikes(view), books.shipment()
        worth = (
            _SPARE_SPELL
            if shipment is None
            else _SPARE_SPELL + 2 * max(view.cash - books.style.spell_cash, 0)
        )
        urgency = books.style.urgency if shipment and view.cash > books.style.spell_cash else 0.0
        stop = JobStop(deed, "", cash=-SPELL_PRICE, worth=worth + 8 * urgency, urgency=urgency)
        shops = (city.name for city in cities if city.sells_spells)
        return [Job((replace(stop, place=shop, opens=closed.get(shop, 0.0)),), ERRAND) for shop in shops]
    if deed is Deed.EXCHANGE:
        stop = JobStop(deed, "", cash=books.ecu, worth=books.ecu, urgency=1, stay=0.5)
        return [Job((replace(stop, place=city.name),), ERRAND) for city in cities if city.exchange]
    if deed is Deed.MEET:
        return list(_meetings(books))
    return list(_launches(books)) if deed is Deed.LAUNCH else []


def promised_card(books: Books) -> Card | None:
    """The card that a load on its way from the other realm will fill."""
    crossing = books.view.company.crossing
    if not crossing or not crossing.load or crossing.bound_for is not books.here:
        return None
    worth, card = max((entry[:2] for entry in doubled_aboard(books.view, books.level)), default=(0, 0))
    return card if worth > 0 and crossing.stage is not CrossingStage.UNLOADING else None


def corner_for(board: Board, port: Post) -> tuple[int, str] | None:
    """The nearest water corner, with the ship steps to it."""
    steps = ((seafaring.steps_to(board, post).get(port), name) for name, post in board.corners.items())
    return min(((count, name) for count, name in steps if count is not None), default=None)


def _stay(books: Books) -> float:
    """UFR-25, UFR-32: the turns that a train loses at a ship. In EuroRails it also leaves at half rate."""
    return 1.0 if books.here is Realm.EURORAILS else 0.5


def _exports(books: Books) -> list[Load]:
    """The goods of this realm that the company's other hand asks for."""
    view, railway = books.view, books.view.company.railways.get(books.there)
    board = view.boards[books.there]
    symbols = {
        board.goods[demand.load].symbol
        for card in (railway.hand if railway else ())
        for demand in board.cards[card]
    }
    return [
        Load(name, books.here) for name, good in sorted(view.board.goods.items()) if good.symbol in symbols
    ]


def _meetings(books: Books) -> Iterator[Job]:
    view, crossing = books.view, books.view.company.crossing
    assert crossing is not None and crossing.destination is not None
    europe, due = books.here is Realm.EURORAILS, lane.arrival(view, view.me)
    stop = JobStop(
        Deed.MEET,
        crossing.destination,
        cash=view.company.purses[Purse.ECU_SHIP] if europe else 0,
        worth=_MEETING,
        urgency=lane.WAITING_CHARGE + 2,
        opens=sum(due) / 2 - view.table.round if due else 0,
        stay=_stay(books) + (1 if crossing.load else 0),
    )
    yield Job((stop,), ERRAND)
    for _, card, demand in doubled_aboard(view, books.level):
        delivery = JobStop(Deed.DELIVER, demand.city, crossing.load, card, -1, 2 * demand.payoff)
        uses = ERRAND | jobs.card_bit(view.railway.hand, card)
        yield Job((replace(stop, load=crossing.load, slots=1), delivery), uses)


def _launches(books: Books) -> Iterator[Job]:
    view, shipment = books.view, books.shipment()
    europe = books.here is Realm.EURORAILS
    ecu = shipment.ecu if shipment else 0
    if books.first:
        ecu = books.first_fare(ecu)
    worth = shipment.worth if shipment else -2 * books.income(books.there)
    urgency = books.style.urgency if shipment else 1
    exchanged = not europe and books.ecu >= ecu * (1 if books.first else 0.7)
    cash = 3 if exchanged else ecu - (0 if europe else books.ecu) + books.style.home_cash
    launch = JobStop(Deed.LAUNCH, "", cash=-cash, urgency=urgency, stay=_stay(books))
    for port, city in _harbours(books, exchanged):
        sailing = (corner_for(view.board, port) or (0,))[0] / _SHIP_STEPS
        stop = replace(launch, place=port, worth=worth - urgency * sailing)
        if city and port not in city.posts:
            yield Job(
                (JobStop(Deed.EXCHANGE, city.name, cash=-cash, stay=0.5), replace(stop, cash=0)), ERRAND
            )
            continue
        if shipment:
            yield Job((stop,), ERRAND)
        for load in _exports(books):
            if (extra := books.load_worth(load)) > books.income(books.here):
                loaded = replace(stop, load=load, slots=-1, worth=stop.worth + extra, stay=stop.stay + 1)
                if load in (carried := jobs.carried(view)):
                    yield Job((loaded,), ERRAND | jobs.load_bit(carried.index(load)))
                else:
                    fetches = jobs.pick_ups(view, load.good, jobs.strikes(view))
                    yield from (Job((fetch, loaded), ERRAND) for fetch in fetches)


def _harbours(books: Books, exchanged: bool) -> list[tuple[Post, City | None]]:
    """The ports worth launching from, each with the city in which to exchange first."""
    view, board = books.view, books.view.board
    if books.here is Realm.EURORAILS:
        held = [port for ferry in board.ferries if ferry.name in view.railway.ferries for port in ferry.ports]
        return [(port, None) for port in held or sorted(board.ports)]
    ports = [port for port in sorted(board.ports) if corner_for(board, port)]
    found: list[tuple[Post, City | None]] = []
    for city in (board.cities[name] for name in sorted(board.cities) if board.cities[name].exchange):
        at = board.posts[city.centre].at
        near = sorted(ports, key=lambda port: (port not in city.posts, math.dist(at, board.posts[port].at)))
        found += [(port, city) for port in near[: 1 if near and near[0] in city.posts else 2]]
    if exchanged:
        return [
            (port, None) for port in sorted({port for port, _ in found} | (set(ports) & set(board.city_at)))
        ]
    return found
