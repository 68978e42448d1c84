"""Running a trip after the move: its track in the order of need, its purchases, and the exchange."""

from collections.abc import Sequence
from itertools import accumulate, pairwise

from msgspec.structs import replace

from ufr_desktop.boards.model import Post, section
from ufr_desktop.core.errors import Refusal
from ufr_desktop.crayon import actions as do
from ufr_desktop.crayon import money, referee
from ufr_desktop.crayon.cards.pieces import UPGRADE_PRICE, builders
from ufr_desktop.crayon.crossover import harbour, landfall
from ufr_desktop.crayon.money import BUILD_LIMIT
from ufr_desktop.crayon.plans import upkeep
from ufr_desktop.crayon.plans.budget import Budget
from ufr_desktop.crayon.plans.model import Purchase, TripOrders, TripStep
from ufr_desktop.crayon.plans.ways import planned_gaps
from ufr_desktop.crayon.plans.works import Work
from ufr_desktop.crayon.prices import Race
from ufr_desktop.crayon.search.line_planner import LinePlanner
from ufr_desktop.crayon.state import CrossingStage, PlayPhase, Purse
from ufr_desktop.crayon.state_builder import without
from ufr_desktop.crayon.track import building, foremen
from ufr_desktop.crayon.view import Plan, View

USUAL_BUILD = BUILD_LIMIT - 2  # sections seldom add up to the limit exactly
_CUSHION = 4  # for a flood or a fee. Track for after the next payday leaves this much.
_UNJOINED = ("ID-17", "ER-20")
# A section refused under one of these rules will be refused next turn too.
_LASTING = {f"ID-{number}" for number in (16, 17, 19, 20, 21, 22, 24, 41, 83)}
_LASTING |= {f"ER-{number}" for number in (1, 19, 20, 22, 23, 24, 25, 26, 27, 39, 40)}


def construct(view: View, trip: TripOrders, borrow: bool = False, held: int = 0) -> TripStep:
    """The next thing to do in the build phase. It leaves `held` of the cash alone."""
    if view.play.lost or view.play.phase is PlayPhase.EXCHANGE:
        return TripStep(trip)
    if landfall.duty_here(view):
        return TripStep(trip, line_owed(view))
    trip = replace(
        trip, line=tuple(pair for pair in trip.line if view.land.track.get(section(*pair)) != view.me)
    )
    if view.play.spent >= BUILD_LIMIT or not _may_spend(view, trip):
        return TripStep(trip)
    budget = Budget(view, trip, held)
    if bought := _purchase(view, trip, budget):
        return bought
    step = _track(view, trip, budget, borrow)
    if step.action or step.pause or step.lacks or not trip.line:
        return step
    return _line(view, trip, budget, borrow)


def exchange(view: View, trip: TripOrders) -> TripStep:
    """UFR-8: the last thing in a play. UFR-40: a first ship gets the least that it must carry."""
    if view.play.lost or money.exchange_here(view) is None:
        return TripStep(trip)
    hired, ecu = harbour.in_port(view, CrossingStage.HIRED), view.company.purses[Purse.ECU_IRON_DRAGON]
    least = landfall.least_ecu(view, view.me) - ecu if hired and landfall.is_first(view, view.me) else 0
    errands = trip.stops[0].errands if trip.stops and view.train.at in trip.stops[0].goals(view.board) else ()
    waiting = [errand for errand in errands if not (hired and errand.kind == "cross over")]
    if waiting and all(errand.kind == "exchange" for errand in waiting):
        amount = min(max(waiting[0].amount, least if least > 0 else -ecu), view.cash)
        return TripStep(upkeep.marked_off(trip, waiting[0]), do.Exchange(amount) if amount else None)
    return TripStep(trip, do.Exchange(least) if least > 0 else None)


def line_owed(view: View) -> do.Build | None:
    """UFR-39, UFR-41: as much of the line to the ferry as can be built."""
    line = landfall.line_owed(view, view.me) if landfall.duty_here(view) else None
    builds = (do.Build(line.sections[:count]) for count in range(len(line.sections), 0, -1)) if line else ()
    return next((build for build in builds if referee.allowed(view, build)), None)


def _may_spend(view: View, trip: TripOrders) -> bool:
    """Most plays have nothing to build, and this tells so quickly."""
    return bool(trip.line or trip.purchases) or any(planned_gaps(view, trip))


def _purchase(view: View, trip: TripOrders, budget: Budget) -> TripStep | None:
    """A foreman comes before the track that he makes cheaper. An upgrade never keeps the train waiting."""
    for purchase in sorted(trip.purchases, key=lambda purchase: purchase.kind != "foreman"):
        action, price = _buying(view, purchase)
        if purchase.kind == "foreman":
            ready = price <= budget.spare() or builders(view.company, view.realm) is Race.TROLL
        else:
            room = BUILD_LIMIT - view.play.spent - _due(budget, _wanted(budget))
            ready = price <= min(budget.spare(), room)
        if ready and referee.allowed(view, action):
            asks = isinstance(action, do.DrawForeman)  # the purchase stays, to answer whether he is kept
            return TripStep(
                trip if asks else replace(trip, purchases=without(trip.purchases, purchase)), action
            )
    return None


def _buying(view: View, purchase: Purchase) -> tuple[do.Action, int]:
    if purchase.kind == "upgrade":
        return do.Upgrade(purchase.name), UPGRADE_PRICE[view.realm]
    if view.table.foreman_discards[-1:] == (purchase.name,):
        return do.DrawForeman(from_discards=True), foremen.DRAW_PRICE
    return do.PickForeman(purchase.name), foremen.PICK_PRICE


def _wanted(budget: Budget) -> list[Work]:
    """What the train runs on up to the end of its next payday's turn, as far as that can be paid for."""
    wanted = [work for work in budget.works if work.hop < budget.payday]
    later, early = budget.works[len(wanted) :], 0
    for work in later:
        early += work.price
        in_time = budget.trip.build_ahead or budget.by_payday(work.hop)
        if not in_time or early > budget.spare(work.hop) - _CUSHION:
            break
        wanted.append(work)
    return wanted


def _due(budget: Budget, works: Sequence[Work]) -> int:
    """How much of these must be built now, for the train not to wait."""
    totals = accumulate(work.price for work in works)
    late = (total - USUAL_BUILD * budget.turns[work.hop] for work, total in zip(works, totals, strict=True))
    return max(0, *late) if works else 0


def _track(view: View, trip: TripOrders, budget: Budget, borrow: bool) -> TripStep:
    """What lies beyond the payday is built as late as it can be, since the new card may change the trip."""
    works = _wanted(budget)
    if works and works[-1].hop >= budget.payday and not trip.build_ahead:
        due, totals = _due(budget, works), list(accumulate(work.price for work in works))
        pairs = zip(works, totals, strict=True)
        works = [work for work, total in pairs if work.hop < budget.payday or total - work.price < due]
    if not works:
        return TripStep(trip)
    cash = budget.cash - budget.kept_back() + (money.credit_left(view) if borrow else 0)
    build, verdict = _instalment(view, works, cash, borrow)
    if isinstance(verdict, Plan):
        return TripStep(trip, build, plan=verdict)
    if verdict and verdict.rule in _LASTING:
        barred = section(works[0].start, works[0].end)
        stops = tuple(
            replace(stop, way=()) if barred in (section(*hop) for hop in pairwise(stop.way)) else stop
            for stop in trip.stops
        )
        line = () if barred in (section(*pair) for pair in trip.line) else trip.line
        cut_off = verdict.rule in _UNJOINED  # it was joined when it was planned
        why = "It is no longer joined to your track or a major city." if cut_off else verdict.reason
        pause = f"The planned track is given up. {why}"
        return TripStep(
            replace(trip, stops=stops, line=line, feeder=()), pause=pause, rule=verdict.rule, barred=barred
        )
    price = _cost(view, works[:1])
    in_limit = price <= BUILD_LIMIT - view.play.spent and works[0].hop < budget.payday
    return TripStep(trip, lacks=max(price - cash, 0) if in_limit else 0)


def _line(view: View, trip: TripOrders, budget: Budget, borrow: bool) -> TripStep:
    prices = LinePlanner(view, view.me, view.realm).prices(trip.line)
    works = [Work(*pair, price, 0) for pair, price in zip(trip.line, prices, strict=True)]
    cash = budget.spare() + (money.credit_left(view) if borrow else 0)
    build, verdict = _instalment(view, works, cash, borrow)
    if build and isinstance(verdict, Plan):
        left = tuple(pair for pair in trip.line if pair not in build.sections)
        return TripStep(replace(trip, line=left), build, plan=verdict)
    refusal = verdict if isinstance(verdict, Refusal) else None
    hangs_on_trip = refusal and refusal.rule in _UNJOINED and budget.works
    if refusal and refusal.rule in _LASTING and not hangs_on_trip:
        pause = f"The planned line is given up. {refusal.reason}"
        return TripStep(replace(trip, line=()), pause=pause, rule=refusal.rule, barred=section(*trip.line[0]))
    return TripStep(trip)


def _cost(view: View, works: Sequence[Work]) -> int:
    """ID-57: with the bribe."""
    digs = not view.play.bribed_building and any(view.board.posts[work.end].underground for work in works)
    return sum(work.price for work in works) + (money.bribe_due(view.company) if digs else 0)


def _instalment(
    view: View, works: Sequence[Work], cash: int, borrow: bool
) -> tuple[do.Build | None, Plan | Refusal | None]:
    """As many of these as the limit, the cash and the referee allow, with the referee's verdict."""
    limit, chosen = min(BUILD_LIMIT - view.play.spent, cash), list[Work]()
    starts = building.CITY_STARTS - view.play.city_starts
    put_off: set[Post] = set()  # mileposts that wait for a start from a major city (ID-18, ER-21)
    for work in works:
        from_city = work.start in view.board.major_at
        if work.start in put_off or (from_city and not starts):
            if all(work.end not in (other.start, other.end) for other in chosen):
                put_off.add(work.end)
            continue
        if _cost(view, [*chosen, work]) > limit:
            break
        starts -= from_city
        chosen.append(work)
    refusal = None
    for count in range(len(chosen), 0, -1):
        build = do.Build(tuple((work.start, work.end) for work in chosen[:count]), borrow)
        verdict = referee.check(view, build)
        if not isinstance(verdict, Refusal):
            return build, verdict
        refusal = verdict
    return None, refusal if chosen[:1] == list(works[:1]) else None
