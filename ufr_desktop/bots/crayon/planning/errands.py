"""The jobs that a cross-over gives a train: spells, the exchange, launching a ship and meeting one."""

import math
from collections.abc import Iterator
from dataclasses import replace

from ufr_desktop.boards.model import Board, City, Demand, Post
from ufr_desktop.bots.crayon.graph.board_arrays import arrays_of
from ufr_desktop.bots.crayon.graph.mileage import mileage_of
from ufr_desktop.bots.crayon.planning import exports, spells, wares
from ufr_desktop.bots.crayon.planning.shipping import ACROSS, Books, Shipment, doubled_aboard
from ufr_desktop.bots.crayon.touring import jobs
from ufr_desktop.bots.crayon.touring.jobs import ERRAND, Deed, Job, JobStop
from ufr_desktop.core.realm import Realm
from ufr_desktop.crayon.sea import lane, seafaring
from ufr_desktop.crayon.state import CrossingStage, Load, Purse
from ufr_desktop.crayon.track.network import posts_touched
from ufr_desktop.crayon.trains.cargo import SPELL_PRICE

_SHIP_STEPS = 10  # in a turn
_IDLE_MEETING, _MEETING, _URGENT_MEETING = 18.0, 45.0, 120.0
_PER_ROUND_WAITED = 4.0
_CARD_WAITING = 3.0  # each turn for which a card is kept for a load at sea
_USUAL_WAIT = 8  # turns until a ship for a load has been launched and has left the board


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
    if not dragon and view.company.railways[Realm.IRON_DRAGON].train.aboard:
        return None  # UFR-18: that is the company's one ship
    if crossing and not (books.trading and crossing.lies_in is not view.realm):
        return None
    wanted = not crossing and books.shipment() is not None
    if dragon and books.ecu and not (wanted or crossing):
        return Deed.EXCHANGE
    if view.train.spells and (wanted or exports.worth_a_ship(books)):
        return Deed.LAUNCH
    return Deed.BUY_SPELLS if dragon and not view.train.spells and spells.wanted(books) else None


def reasons(books: Books) -> object:
    """What the errands of a trip rest on."""
    view, deed = books.view, purpose(books)
    other = view.company.railways.get(books.there)
    asked_for = other.hand if other and deed is Deed.LAUNCH else ()
    return deed, asked_for, exports.promised_card(books), view.company.crossing is None, books.must_ship_load


def jobs_of(books: Books) -> list[Job]:
    """The hand's demands, but for a promised card, and the errands."""
    promised = exports.promised_card(books)
    return [job for job in wares.hand_jobs(books) if job.stops[-1].card != promised] + errands(books)


def errands(books: Books) -> list[Job]:
    deed, view = purpose(books), books.view
    cities = [view.board.cities[name] for name in sorted(view.board.cities)]
    if deed is Deed.BUY_SPELLS:
        closed, stop = jobs.strikes(view), spells.shopping(books)
        shops = (city.name for city in cities if city.sells_spells)
        return [Job((replace(stop, place=shop, opens=closed.get(shop, 0.0)),), ERRAND) for shop in shops]
    if deed is Deed.EXCHANGE:
        stop = JobStop(deed, "", cash=books.ecu, worth=books.ecu, urgency=1, stay=0.5)
        return [Job((replace(stop, place=city.name),), ERRAND) for city in cities if city.exchange]
    if deed is Deed.MEET:
        return list(_meetings(books))
    return list(_launches(books)) if deed is Deed.LAUNCH else []


def corner_for(board: Board, port: Post) -> tuple[int, str] | None:
    """The nearest water corner, with the ship steps to it."""
    steps = ((seafaring.steps_to(board, post).get(port), name) for name, post in board.corners.items())
    return min(((count, name) for count, name in steps if count is not None), default=None)


def _stay(books: Books) -> float:
    """UFR-25, UFR-32: the turns that a train loses at a ship. In EuroRails it also leaves at half rate."""
    return 1.0 if books.here is Realm.EURORAILS else 0.5


def _meetings(books: Books) -> Iterator[Job]:
    view, crossing = books.view, books.view.company.crossing
    assert crossing is not None and crossing.destination is not None
    europe, due = books.here is Realm.EURORAILS, lane.arrival(view, view.me)
    opens = sum(due) / 2 - view.table.round if due else 0
    aboard, waited = view.company.purses[Purse.ECU_SHIP], view.table.round - crossing.cast_off
    needed = (
        crossing.load or books.short[books.here] < aboard + 60 or view.cash < min(aboard, spells.SPELL_CASH)
    )
    usual = _MEETING if needed or books.hurry(books.here) > 0.5 else _IDLE_MEETING
    stop = JobStop(
        Deed.MEET,
        crossing.destination,
        cash=view.company.purses[Purse.ECU_SHIP] if europe else 0,
        worth=_URGENT_MEETING if needed and opens < 3 else usual + _PER_ROUND_WAITED * waited,
        urgency=lane.WAITING_CHARGE + (2 if needed else 0.5),
        opens=opens,
        stay=_stay(books) + (1 if crossing.load else 0),
    )
    yield Job((stop,), ERRAND)
    for _, card, demand in doubled_aboard(books):
        worth = ACROSS if books.owes else 0.0
        delivery = JobStop(Deed.DELIVER, demand.city, crossing.load, card, -1, 2 * demand.payoff, worth)
        uses = ERRAND | jobs.card_bit(view.railway.hand, card)
        yield Job((replace(stop, load=crossing.load, slots=1), delivery), uses)


def _launches(books: Books) -> Iterator[Job]:
    """With money, with a load, or with both."""
    style, shipment = books.style, books.shipment()
    loads = [load for load in exports.candidates(books) if books.load_worth(load) > books.income(books.here)]
    free = books.view.company.crossing is None
    if shipment and free:
        ecu = books.first_fare(shipment.ecu) if books.first else shipment.ecu
        urgency = style.urgency * shipment.hurry**2
        yield from _ships(
            books, ecu, shipment.worth, urgency, loads, books.stranded or not books.must_ship_load
        )
    if books.must_ship_load and free:
        yield from _ships(books, 0, 10 * books.haste - ACROSS / 2, books.haste, loads, False)
    elif books.trading or not shipment:
        yield from _traders(books, shipment)


def _traders(books: Books, shipment: Shipment | None) -> Iterator[Job]:
    """Ships that go for their load, and take whatever money is to spare if the port can exchange it.

    Eagerness brings a launch forward in a tour, and makes it no dearer.
    """
    view, eagerness = books.view, books.style.eagerness
    worth = eagerness * exports.ship_busy(books) + (eagerness - _CARD_WAITING) * _USUAL_WAIT
    worth -= SPELL_PRICE + 3 * books.income(books.there)
    spare = max(books.money - books.home_cash, 0)
    money = shipment.worth * min(spare / max(shipment.ecu, 1), 1) if shipment else 0.0
    for job in _ships(books, 0, worth, eagerness, exports.worth_a_ship(books), False):
        *before, launch = job.stops
        city = view.board.city_at.get(launch.place) if isinstance(launch.place, int) else None
        exchanges = books.here is Realm.EURORAILS or (city and city.exchange)
        yield Job((*before, replace(launch, worth=launch.worth + (money if exchanges else 0))), job.uses)


def _ships(
    books: Books, ecu: int, worth: float, urgency: float, loads: list[Load], empty: bool
) -> Iterator[Job]:
    """From each likely port, with each of these loads and, if it may go `empty`, with none."""
    view, europe = books.view, books.here is Realm.EURORAILS
    exchanged = not europe and books.ecu >= ecu * (1 if books.first else 0.7)
    needed = max(ecu + books.home_cash, books.ecu_to_send())
    cash = 3 if exchanged or not ecu else needed - (0 if europe else books.ecu)
    busy = exports.ship_busy(books)
    launch = JobStop(Deed.LAUNCH, "", cash=-cash, urgency=urgency, opens=busy, stay=_stay(books))
    carried, closed = jobs.carried(view), jobs.strikes(view)
    for port, city in _harbours(books, exchanged):
        sailing = (corner_for(view.board, port) or (0,))[0] / _SHIP_STEPS
        stop, before = replace(launch, place=port, worth=worth - urgency * sailing), list[JobStop]()
        if city and port not in city.posts:
            stop, before = replace(stop, cash=0), [JobStop(Deed.EXCHANGE, city.name, cash=-cash, stay=0.5)]
        if empty:
            yield Job((*before, stop), ERRAND)
        near = arrays_of(view.board).cities[mileage_of(view, view.realm).city_near(port)]
        for load in loads:
            extra = books.load_worth(load)
            loaded = replace(stop, load=load, slots=-1, worth=stop.worth + extra, stay=stop.stay + 1)
            if load in carried:
                yield Job((*before, loaded), ERRAND | jobs.load_bit(carried.index(load)))
            elif not before:
                fetches = jobs.pick_ups(view, Demand(load.good, near, 0), closed)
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
        served = {port for port in ports if port in board.city_at} | posts_touched(view.land, view.me)
        return [(port, None) for port in sorted({port for port, _ in found} | (served & set(ports)))]
    return found
