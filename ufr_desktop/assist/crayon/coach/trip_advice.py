"""Advice on what the train should do: carry on, take another trip, cross over, or discard the hand."""

from collections.abc import Iterator
from itertools import islice

from msgspec.structs import replace

from ufr_desktop.assist.crayon import orders as standing
from ufr_desktop.assist.crayon.coach import trip_words
from ufr_desktop.assist.crayon.coach.advice import Advice, Topic
from ufr_desktop.assist.crayon.coach.position import Position
from ufr_desktop.assist.crayon.coach.spare_loads import with_spares
from ufr_desktop.bots.crayon.planning import exports
from ufr_desktop.bots.crayon.planning.trip import trip_of
from ufr_desktop.bots.crayon.touring.jobs import Deed, demand_jobs
from ufr_desktop.bots.crayon.touring.tours import Tour
from ufr_desktop.core.text import counted, listed
from ufr_desktop.crayon import actions as do
from ufr_desktop.crayon import referee, victory
from ufr_desktop.crayon.plans.forecast import Forecast
from ufr_desktop.crayon.plans.model import TripOrders
from ufr_desktop.crayon.plans.upkeep import good_of

TRIPS = 3
_TRIED = 8  # tours, of which the forecast may find some too dear
_FAR_MORE = 2  # times
_WORTH_CHANGING = 3.0  # by which another trip must beat the standing one


def change_of_plan(position: Position) -> Advice | None:
    """None if the train's orders are as good as any."""
    sound = _sound(position)
    if position.judgement.poor and _may_discard(position) and not (sound and position.best is None):
        return _discard(position, position.best)
    if sound and not _beaten(position):
        return None
    best = next(_trips(position), None)
    if best is None:
        waits = sound or exports.promised_card(position.books) is not None
        return _discard(position, None) if not waits and _may_discard(position) else None
    assert best.orders is not None
    if best.orders.trip.stops == position.trip.stops:
        return None
    aside = _passed_over(position, best.orders.trip)
    return replace(best, why=f"{best.why.removesuffix('.')}; {aside}.") if aside else best


def _passed_over(position: Position, trip: TripOrders) -> str:
    """Why a small trip comes first, when one demand in the hand pays far more."""
    view, jobs = position.view, list(demand_jobs(position.view, position.view.railway.hand))
    dearest = max((job.stops[-1] for job in jobs), key=lambda stop: stop.cash, default=None)
    payoffs = position.forecast(trip).payoffs
    if dearest is None or dearest.load is None or not 0 < _FAR_MORE * payoffs < dearest.cash:
        return ""
    tours = position.judgement.search.best([job for job in jobs if job.stops[-1] is dearest], 1)
    expected = position.forecast(_trip_for(position, tours[0])) if tours else None
    if expected is None or expected.shortfall or expected.trouble:
        catch = "is out of reach for now"
    else:
        track = f" and {view.money(expected.track)} of track" if expected.track else ""
        catch = f"takes {counted(expected.turns, 'turn')}{track}"
    good = good_of(view, dearest.load, view.realm)
    return f"{good} to {dearest.place} pays {view.money(dearest.cash)}, but {catch}"


def carry_on(position: Position) -> Advice:
    view, trip, expected = position.view, position.trip, position.expected
    if not trip.stops:
        why = f"With {view.money(view.cash)}, no trip is worth starting now."
    elif expected.trouble:
        why = f"{expected.trouble.removesuffix('.')}, but {view.money(view.cash)} pays for nothing better."
    else:
        why = f"No other trip is clearly better: in {trip_words.worth(view, trip, expected)}."
    return Advice(Topic.CARRY_ON, "Carry on", why)


def other_trips(position: Position, given: Advice | None) -> Iterator[Advice]:
    """The rest of the best three."""
    known = given.orders.trip if given and given.orders and given.topic is not Topic.DISCARD else None
    if given is None and position.trip.stops:
        known = position.trip
    others = (advice for advice in _trips(position) if not _same_jobs(advice, known))
    yield from islice(others, TRIPS - 1 if known else TRIPS)


def _sound(position: Position) -> bool:
    """Where `hard` finds no trip at all, any that brings money is."""
    pays = position.standing is not None or (position.best is None and position.expected.payoffs > 0)
    return pays and _will_do(position, position.expected)


def _will_do(position: Position, expected: Forecast) -> bool:
    """At the very end, a trip's track would only hold up the goal's."""
    return not (expected.shortfall or expected.trouble or (expected.track and position.only_track_left))


def _beaten(position: Position) -> bool:
    best, own = position.best, position.standing
    return best is not None and own is not None and best.score > own.score + _WORTH_CHANGING


def _may_discard(position: Position) -> bool:
    view, judgement = position.view, position.judgement
    joining = position.rich and judgement.planner.backbone_cost(view) > 0
    possible = view.play.begun or referee.allowed(view, do.DiscardHand())
    return possible and not (joining or victory.qualifies(view, view.me))


def _discard(position: Position, best: Tour | None) -> Advice:
    view = position.view
    if best is None:
        why = f"With {view.money(view.cash)} you can pay for no trip on these cards."
    else:
        trip = _trip_for(position, best)
        expected = position.forecast(trip)
        worth, turns = view.money(max(trip_words.gain(expected), 0)), counted(expected.turns, "turn")
        why = f"The best trip on these cards earns {worth} in {turns}, and fresh ones usually do better."
    action = position.now(do.DiscardHand())
    orders = position.with_trip(replace(position.trip, stops=(), feeder=())) if position.trip.stops else None
    if action is None:
        orders = replace(orders or position.orders, discard=view.railway.hand)
    return Advice(Topic.DISCARD, "Discard the hand" if action else "Discard next turn", why, action, orders)


def _trips(position: Position) -> Iterator[Advice]:
    for tour in islice(_different(position.judgement.tours()), _TRIED):
        trip, spares = with_spares(position, _trip_for(position, tour))
        expected = position.forecast(trip)
        if _will_do(position, expected):
            yield _in_words(position, trip, expected, spares)


def _different(tours: Iterator[Tour]) -> Iterator[Tour]:
    """Real alternatives: those with another first job come before those that differ only later."""
    seen, firsts, later = set[object](), set[object](), list[Tour]()
    for tour in tours:
        calls = (stop for stop in tour.stops if stop.deed is not Deed.PICK_UP)
        jobs = [(stop.card, stop.place) if stop.card else stop.deed for stop in calls]
        if frozenset(jobs) in seen:
            continue
        if jobs[0] in firsts:
            later.append(tour)
        else:
            yield tour
        seen.add(frozenset(jobs))
        firsts.add(jobs[0])
    yield from later


def _same_jobs(advice: Advice, trip: TripOrders | None) -> bool:
    def jobs(orders: TripOrders) -> set[tuple[str, int, str]]:
        return {(job.kind, job.card, job.good) for job in orders.errands("deliver", "cross over", "meet")}

    return trip is not None and advice.orders is not None and jobs(advice.orders.trip) == jobs(trip)


def _trip_for(position: Position, tour: Tour) -> TripOrders:
    """The line and the purchases that were asked for stay."""
    view = position.view
    stops = trip_of(position.books, tour, position.judgement.search.legs).stops
    return standing.noticing(
        view, view.realm, replace(position.trip, stops=stops, feeder=(), shortfall_seen=0)
    )


def _in_words(position: Position, trip: TripOrders, expected: Forecast, spares: list[str]) -> Advice:
    view, borrow = position.view, position.orders.borrow or position.judgement.planner.borrows
    also = f", with {listed(spares)} to spare for later cards" if spares else ""
    by_sea = any(trip.errands("buy spells", "exchange", "cross over", "meet"))
    return Advice(
        Topic.CROSS_OVER if by_sea else Topic.TRIP,
        trip_words.title(view, trip),
        f"In {trip_words.worth(view, trip, expected)}{also}.",
        orders=replace(position.with_trip(trip), borrow=borrow),
        sections=expected.sections,
        price=expected.track,
    )
