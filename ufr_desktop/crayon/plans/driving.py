"""Running a trip in the operate phase: the moves, the errands at its stops, and its ships."""

import math
from collections import Counter
from itertools import pairwise

from msgspec.structs import replace

from ufr_desktop.boards.model import Post
from ufr_desktop.core.errors import Refusal
from ufr_desktop.core.text import listed
from ufr_desktop.crayon import actions as do
from ufr_desktop.crayon import referee
from ufr_desktop.crayon.cards.pieces import LOCOMOTIVES, SHIPS
from ufr_desktop.crayon.cards.restrictions import restrictions
from ufr_desktop.crayon.crossover import harbour, landfall
from ufr_desktop.crayon.plans import upkeep
from ufr_desktop.crayon.plans.budget import USUAL_SHIP, Budget, fares, listed_payoff
from ufr_desktop.crayon.plans.model import Errand, TripOrders, TripStep
from ufr_desktop.crayon.plans.ways import (
    Way,
    afloat,
    by_ferry,
    by_sea,
    found_route,
    gaps,
    planned_way,
    turns_back,
    voyage_ahead,
    ways_of,
)
from ufr_desktop.crayon.sea import seafaring
from ufr_desktop.crayon.state import CrossingStage, Load, PlayPhase
from ufr_desktop.crayon.trains import cargo, ships
from ufr_desktop.crayon.trains.movement import MovePlan
from ufr_desktop.crayon.view import View

_NO_CASH = ("ID-14", "ER-14", "ID-29", "ER-32", "ID-56", "ER-73", "ER-76")
_NO_WAY = ("ID-25", "ER-28", "ID-48", "ID-61", "ER-45")  # waiting will not help


def travel(view: View, trip: TripOrders, borrow: bool = False) -> TripStep:
    """The next thing to do in the operate phase."""
    trip, train = upkeep.onward(view, view.me, view.realm, trip), view.train
    if not trip.stops or view.play.phase is not PlayPhase.OPERATE or harbour.handling_cargo(view):
        return TripStep(trip)
    stop = trip.stops[0]
    if train.at is None:
        start = (stop.way or (stop.post,))[0]
        return TripStep(trip, do.PlaceTrain(start) if start in view.board.city_at else None)
    if train.at not in stop.goals(view.board) or (train.aboard and not view.play.drew_ship):
        return _move(view, trip, borrow)
    errands = [errand for errand in stop.errands if errand.kind not in ("exchange", "meet")]
    return _run_errand(view, trip, errands[0], borrow) if errands and not view.play.lost else TripStep(trip)


def suitable_ship(view: View, trip: TripOrders) -> do.AcceptShip | None:
    """ID-46, ID-47: of the ships on offer, the best for the voyage ahead, unless waiting would be better."""
    steps = len(voyage_ahead(view, trip)) - 1
    if view.task.ship or steps < 1:
        return None
    budget = Budget(view, trip)
    track = sum(work.price for work in budget.works if work.hop < budget.payday)
    most = max(view.cash - budget.kept_back() - track, 0) + fares(view)[0]

    def turns(ship: str) -> int:
        return math.ceil(steps / SHIPS[ship].speed)

    offers = sorted((turns(ship), ships.boarding_price(view.company, ship), ship) for ship in view.task.cards)
    for needed, fare, ship in offers:
        if needed <= turns(USUAL_SHIP) + 1 and fare <= most and referee.allowed(view, do.AcceptShip(ship)):
            return do.AcceptShip(ship)
    return None


def spare_loads(view: View, trip: TripOrders) -> list[Load]:
    """Those that the trip has no use for. The one that would be missed least comes first."""
    needed, spare = Counter(upkeep.needed_aboard(trip)), []
    for load in sorted(upkeep.loads_of(view, view.me, view.realm), key=lambda load: load.home is view.realm):
        needed[upkeep.good_of(view, load, view.realm)] -= 1
        if needed[upkeep.good_of(view, load, view.realm)] < 0:
            spare.append(load)

    def worth(load: Load) -> tuple[int, bool]:
        good = upkeep.good_of(view, load, view.realm)
        demands = (demand for card in view.railway.hand for demand in view.board.cards[card])
        pays = (cargo.payoff(demand, load, view.realm) for demand in demands if demand.load == good)
        return max(pays, default=0), load.home is not view.realm

    return sorted(spare, key=worth)


def _move(view: View, trip: TripOrders, borrow: bool) -> TripStep:
    stop, play = trip.stops[0], view.play
    if landfall.duty_here(view) or play.halted or not (play.steps or play.lost):
        return TripStep(trip)
    way = planned_way(view, stop)
    if way and turns_back(view, way, view.train.came_from):
        return _try(view, trip, do.Backtrack(borrow)) if not play.begun else TripStep(trip)
    if play.lost:
        return TripStep(trip)
    if view.train.aboard and way and (len(way) == 1 or not by_sea(view.board, way[0], way[1])):
        return _try(view, trip, do.GoAshore())
    if way is None:
        route = found_route(view, trip, stop)
        if route is None:
            return _no_way(view, trip)
        return _run(view, trip, route.now, borrow)
    if afloat(view.board, way[1]) and not view.train.aboard:
        return _hire_ship(view, trip, do.DrawShip())
    return _run(view, trip, _open_stretch(view, way), borrow)


def _open_stretch(view: View, way: Way) -> tuple[Post, ...]:
    """As far as the steps, the track or the voyage last."""
    board, path, sailing = view.board, list[Post](), view.train.aboard is not None
    hops = list(pairwise(way[: view.play.steps + 1]))
    built = next((index for index, _ in gaps(view, hops)), len(hops))
    for start, end in hops[:built]:
        waits = by_ferry(board, start, end) and bool(path or view.play.moved)  # ER-42
        if waits or by_sea(board, start, end) != sailing:
            break
        path.append(end)
        if sailing and end in board.ports:  # ID-49
            break
    return tuple(path)


def _run(view: View, trip: TripOrders, path: tuple[Post, ...], borrow: bool) -> TripStep:
    """As much of the path as the rules allow now."""
    stop, rest, refusal = trip.stops[0], trip.stops[1:], None
    meets = not stop.errands or any(errand.kind == "meet" for errand in stop.errands)
    for count in range(len(path), 0, -1):
        passing = view.company.crossing is not None and not (meets and path[count - 1] == stop.post)
        move = do.Move(path[:count], passing=passing, borrow=borrow)
        plan = referee.check(view, move)
        if isinstance(plan, Refusal):
            refusal = plan
            continue
        assert isinstance(plan, MovePlan)
        if new := [rival for rival in plan.rivals if rival not in stop.rivals]:
            agreed = replace(trip, stops=(replace(stop, rivals=(*stop.rivals, *new)), *rest))
            names = listed(map(view.name, new))
            return TripStep(
                agreed, pause=f"The way now costs a fee to {names}. Go on to pay it.", new_fee=True
            )
        return TripStep(trip, move)
    if refusal and refusal.rule == "ER-45" and any(gaps(view, pairwise(stop.way))):
        return TripStep(trip)  # the ferry comes with the track that is still to build
    return _refused(trip, refusal) if refusal else TripStep(trip)


def _no_way(view: View, trip: TripOrders) -> TripStep:
    """A stop with something to do there stays, for planning to find it a way."""
    why = f"No track leads to {view.board.place(trip.stops[0].post)}"
    if any(stop.errands for stop in trip.stops):
        return TripStep(trip, stuck=f"{why}.")
    return TripStep(replace(trip, stops=()), pause=f"{why}, so the route is given up.")


def _try(view: View, trip: TripOrders, action: do.Action) -> TripStep:
    verdict = referee.check(view, action)
    return _refused(trip, verdict) if isinstance(verdict, Refusal) else TripStep(trip, action)


def _refused(trip: TripOrders, refusal: Refusal) -> TripStep:
    """Most refusals pass with the turn or the weather."""
    if refusal.rule in _NO_CASH:
        return TripStep(trip, lacks=1, stuck=refusal.reason, rule=refusal.rule)
    return (
        TripStep(trip, stuck=refusal.reason, rule=refusal.rule) if refusal.rule in _NO_WAY else TripStep(trip)
    )


def _hire_ship(view: View, trip: TripOrders, draw: do.DrawShip) -> TripStep:
    if view.play.drew_ship or (view.board.sea_links and seafaring.storm(view)):
        return TripStep(trip)
    verdict = referee.check(view, draw)
    if isinstance(verdict, Refusal):
        return TripStep(trip, stuck=verdict.reason, rule=verdict.rule)
    if (lacks := fares(view)[0] - view.cash) > 0:
        return TripStep(trip, lacks=lacks, stuck="You cannot pay for any ship.", rule="ID-45")
    return TripStep(trip, draw)


def _run_errand(view: View, trip: TripOrders, errand: Errand, borrow: bool) -> TripStep:
    after = upkeep.marked_off(trip, errand)
    if errand.kind == "cross over":
        hired = harbour.in_port(view, CrossingStage.HIRED)
        return TripStep(trip) if hired else _hire_ship(view, trip, do.DrawShip(cross_over=True))
    if errand.kind == "board":
        return _board(view, trip, after)
    if view.board.place(trip.stops[0].post) in restrictions(view).struck:
        return TripStep(trip)
    action: do.Action
    loads = [load for load in view.train.loads if upkeep.good_of(view, load, view.realm) == errand.good]
    loads.sort(key=lambda load: load.home is view.realm)  # one that pays double first
    if errand.kind == "buy spells":
        action = do.BuySpells(max(errand.amount, 1))
        if (lacks := action.count * cargo.SPELL_PRICE - view.cash) > 0:
            return TripStep(after, pause="You cannot pay for the spells.", rule="UFR-14", lacks=lacks)
    elif errand.kind == "pick up":
        if room := _make_room(view, trip, errand, borrow):
            return room
        action = do.PickUp(errand.good)
    elif not loads:
        return TripStep(after, pause=f"The train has no {errand.good} to {errand.kind}.")
    elif errand.kind == "deliver":
        action = do.Deliver(errand.card, loads[-1] if _pays_more_later(view, trip, errand) else loads[0])
    else:
        action = do.Drop(loads[-1])
    verdict = referee.check(view, action)
    if isinstance(verdict, Refusal):
        what = f"{errand.kind} {errand.good}".strip()
        return TripStep(after, None, f"Cannot {what}. {verdict.reason}", verdict.rule)
    return TripStep(after, action)


def _board(view: View, trip: TripOrders, after: TripOrders) -> TripStep:
    """The voyage becomes the way to the next stop, if that is a port."""
    ways = ways_of(view, replace(trip, stops=trip.stops[:2]))
    if len(ways) == 2 and len(after.stops) < len(trip.stops):
        return travel(view, replace(after, stops=(replace(after.stops[0], way=ways[1]), *after.stops[1:])))
    step = _hire_ship(view, trip, do.DrawShip())
    return TripStep(after, step.action) if step.action else step


def _make_room(view: View, trip: TripOrders, errand: Errand, borrow: bool) -> TripStep | None:
    """A full train leaves a spare load behind, unless that is the very good that it came for."""
    if len(view.train.loads) < LOCOMOTIVES[view.realm][view.train.kind].slots:
        return None
    spare = [load for load in spare_loads(view, trip) if load in view.train.loads]
    if errand.card and Load(errand.good, view.realm) in spare:
        return travel(view, upkeep.marked_off(trip, errand), borrow)
    return TripStep(trip, do.Drop(spare[0])) if spare and view.land.supply.get(errand.good) else None


def _pays_more_later(view: View, trip: TripOrders, errand: Errand) -> bool:
    """UFR-13: the load that pays double is kept for the better of two demands."""
    pays = [
        listed_payoff(view, stop, other)
        for stop in trip.stops
        for other in stop.errands
        if (other.kind, other.good) == ("deliver", errand.good)
    ]
    return pays[0] < max(pays)
