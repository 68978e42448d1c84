"""Keeping a trip in step with the game: what is done or void leaves it."""

from collections import Counter
from collections.abc import Callable

from msgspec.structs import replace

from ufr_desktop.boards.model import Post, section
from ufr_desktop.core.realm import Realm
from ufr_desktop.crayon.cards.pieces import LOCOMOTIVES
from ufr_desktop.crayon.plans.model import Errand, Purchase, TripOrders, TripStop
from ufr_desktop.crayon.state import CrossingStage, Load, Purse
from ufr_desktop.crayon.state_builder import without
from ufr_desktop.crayon.track import foremen
from ufr_desktop.crayon.trains import cargo
from ufr_desktop.crayon.view import View


def loads_of(view: View, company: int, realm: Realm) -> list[Load]:
    """What the train will have once its ship is loaded or unloaded."""
    owner = view.table.companies[company]
    loads, crossing = list(owner.railways[realm].train.loads), owner.crossing
    if crossing and crossing.load and crossing.lies_in is realm:
        if crossing.stage is CrossingStage.UNLOADING:
            loads.append(crossing.load)
        elif crossing.stage is CrossingStage.LOADING and crossing.load in loads:
            loads.remove(crossing.load)
    return loads


def good_of(view: View, load: Load, realm: Realm) -> str:
    """What this realm calls the load, or "" if it has no such good."""
    return cargo.same_good(view, load.good, load.home, realm) or ""


def carried(view: View, company: int, realm: Realm, stops: tuple[TripStop, ...] = ()) -> list[str]:
    """The train's loads after those stops, by this realm's names."""
    goods = [good_of(view, load, realm) for load in loads_of(view, company, realm)]
    for errand in (errand for stop in stops for errand in stop.errands if errand.good):
        if errand.kind in ("pick up", "meet"):
            goods.append(errand.good)
        elif errand.good in goods:
            goods.remove(errand.good)
    return goods


def needed_aboard(trip: TripOrders) -> Counter[str]:
    """The goods that the trip does not fetch, so that they must be on the train already."""
    fetched, needed = Counter[str](), Counter[str]()
    for errand in trip.errands("pick up", "meet", "deliver", "drop", "cross over"):
        if not errand.good:
            continue
        if errand.kind in ("pick up", "meet"):
            fetched[errand.good] += 1
        elif fetched[errand.good]:
            fetched[errand.good] -= 1
        else:
            needed[errand.good] += 1
    return needed


def keeping(trip: TripOrders, errands: list[list[Errand]]) -> TripOrders:
    """The trip with these errands for its stops. A stop that loses its last leaves, but its way stays."""
    stops: list[TripStop] = []
    lead: tuple[Post, ...] = ()
    rivals: tuple[int, ...] = ()
    for stop, kept in zip(trip.stops, errands, strict=True):
        if lead and stop.way[:1] == lead[-1:]:
            stop = replace(stop, way=lead + stop.way[1:], rivals=tuple(sorted({*rivals, *stop.rivals})))
        if kept or not stop.errands:
            stops.append(replace(stop, errands=tuple(kept)))
            lead = ()
        else:
            lead, rivals = stop.way, stop.rivals
    return replace(trip, stops=tuple(stops))


def tidy(view: View, company: int, realm: Realm, trip: TripOrders) -> TripOrders:
    """Without what is done or void. A demand whose load is lost stays, for planning to fetch another."""
    railway = view.table.companies[company].railways.get(realm)
    if not trip.fit(view.boards[realm]):
        return TripOrders()
    if railway is None:
        return _first_line(view, company, realm, trip)
    if trip.empty:
        return replace(trip, feeder=(), shortfall_seen=0)
    errands = [
        [errand for errand in stop.errands if _open(view, company, realm, errand)] for stop in trip.stops
    ]
    _skip_pick_ups(
        errands, Counter(carried(view, company, realm)), LOCOMOTIVES[realm][railway.train.kind].slots
    )
    track = view.table.lands[realm].track
    return replace(
        onward(view, company, realm, keeping(trip, errands)),
        line=tuple(pair for pair in trip.line if track.get(section(*pair)) != company),
        purchases=tuple(item for item in trip.purchases if _for_sale(view, company, realm, item)),
    )


def _first_line(view: View, company: int, realm: Realm, trip: TripOrders) -> TripOrders:
    """UFR-39: a line planned before landfall stands, unless the ship makes for another ferry."""
    duty, ferry_at = view.table.companies[company].duty, view.boards[realm].ferry_at
    ferries = {ferry_at[post].name for pair in trip.line for post in pair if post in ferry_at}
    return TripOrders(line=trip.line if duty is None or duty.ferry in ferries else ())


def onward(view: View, company: int, realm: Realm, trip: TripOrders) -> TripOrders:
    """Without the first stops, as far as the train has been to them and has nothing left to do there."""
    at = view.table.companies[company].railways[realm].train.at
    while trip.stops and at in trip.stops[0].goals(view.boards[realm]):
        stop, rest = trip.stops[0], trip.stops[1:]
        errands = tuple(errand for errand in stop.errands if _open(view, company, realm, errand))
        if errands:
            return replace(trip, stops=(replace(stop, errands=errands), *rest))
        trip = replace(trip, stops=rest)
    return trip


def marked_off(trip: TripOrders, errand: Errand) -> TripOrders:
    """Without that errand of its first stop."""
    stop, rest = trip.stops[0], trip.stops[1:]
    left = without(stop.errands, errand)
    return replace(trip, stops=(replace(stop, errands=left), *rest) if left else rest)


def dropping(trip: TripOrders, unwanted: Callable[[Errand], bool]) -> TripOrders:
    return keeping(trip, [[errand for errand in stop.errands if not unwanted(errand)] for stop in trip.stops])


def unfilled(view: View, company: int, realm: Realm, trip: TripOrders) -> Errand | None:
    """The first delivery or drop whose load is neither aboard nor fetched before it."""
    goods = Counter(carried(view, company, realm))
    for errand in trip.errands("pick up", "meet", "deliver", "drop"):
        goods[errand.good] += 1 if errand.kind in ("pick up", "meet") else -1
        if goods[errand.good] < 0:
            return errand
    return None


def _open(view: View, company: int, realm: Realm, errand: Errand) -> bool:
    owner = view.table.companies[company]
    crossing = owner.crossing
    if errand.card:
        return errand.card in owner.railways[realm].hand
    match errand.kind:
        case "cross over":  # it holds the manifest until that is fixed
            return crossing is None or crossing.origin is not realm or crossing.stage is CrossingStage.HIRED
        case "meet":
            met = (CrossingStage.UNLOADING, CrossingStage.MET)
            return crossing is not None and crossing.bound_for is realm and crossing.stage not in met
        case "exchange":
            ecu = owner.purses[Purse.ECU_IRON_DRAGON] + owner.purses[Purse.ECU_SHIP]
            return errand.amount > 0 or (errand.amount < 0 and ecu > 0)
    return True


def _skip_pick_ups(errands: list[list[Errand]], aboard: Counter[str], slots: int) -> None:
    """A load for a demand need not be fetched if the train has a spare one, and room to keep it till then."""
    stops = tuple(TripStop(0, tuple(kept)) for kept in errands)
    needed = needed_aboard(TripOrders(stops))
    spare, used = aboard - needed, needed.total()
    most = used  # of the slots in use so far
    for kept in errands:
        for errand in list(kept):
            if errand.good:
                used += 1 if errand.kind in ("pick up", "meet") else -1
            fetches = errand.kind == "pick up" and errand.card and not errand.chosen
            if fetches and spare[errand.good] and most < slots:
                spare[errand.good] -= 1
                most += 1
                kept.remove(errand)
            most = max(most, used)


def _for_sale(view: View, company: int, realm: Realm, purchase: Purchase) -> bool:
    if purchase.kind == "foreman":
        return realm is Realm.IRON_DRAGON and purchase.name in foremen.for_hire(view)
    types, now = LOCOMOTIVES[realm], view.table.companies[company].railways[realm].train.kind
    return purchase.name in types and types[purchase.name].level > types[now].level
