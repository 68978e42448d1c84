"""How a trip will go if no new event comes: the runner plays it through on a copy of the position."""

from collections.abc import Iterator
from enum import StrEnum
from itertools import groupby, pairwise

from msgspec import Struct
from msgspec.structs import replace

from ufr_desktop.boards.model import Post, Section
from ufr_desktop.core.errors import Refusal
from ufr_desktop.core.realm import Realm
from ufr_desktop.crayon import actions as do
from ufr_desktop.crayon import referee
from ufr_desktop.crayon.plans import upkeep, ways
from ufr_desktop.crayon.plans.budget import Budget, fares
from ufr_desktop.crayon.plans.model import TripOrders, TripStep
from ufr_desktop.crayon.plans.rehearsal import Rehearsal
from ufr_desktop.crayon.plans.runner import next_step
from ufr_desktop.crayon.search.line_planner import LinePlanner, Sections
from ufr_desktop.crayon.state import ECU, SPENDING, CrossingStage, TaskKind
from ufr_desktop.crayon.trains import ships
from ufr_desktop.crayon.trains.movement import Rails
from ufr_desktop.crayon.view import Plan, View

_MOST_TURNS = 60


class LegKind(StrEnum):
    BUILT = "built"  # own track, city streets and whatever else is free
    TO_BUILD = "to build"
    RENTED = "rented"
    SEA = "sea"


class RouteLeg(Struct, frozen=True):
    """A run of mileposts of one kind. Each begins where the one before ended."""

    kind: LegKind
    posts: tuple[Post, ...]
    stop: int  # the index of the stop that it leads to
    owner: int | None = None  # of rented track


class Arrival(Struct, frozen=True):
    turn: int  # 0 is the company's present play, or else its next
    cash: int  # once the stop's errands are done; negative if it has run out by then
    drops: tuple[str, ...] = ()  # spare loads that are left here to make room


class Forecast(Struct, frozen=True):
    arrivals: tuple[Arrival | None, ...] = ()  # for each stop; None if the train will not get there
    legs: tuple[RouteLeg, ...] = ()
    sections: Sections = ()  # all that is to be built, in order, with the line drawn by hand
    purchase_turns: tuple[int | None, ...] = ()  # for each purchase; None if the cash is never spare
    turns: int = 0  # plays until all is done, counting the first and the last
    track: int = 0
    fees: int = 0  # to rivals, with bribes and waiting charges
    fares: int = 0
    purchases: int = 0  # upgrades, foremen and spells
    payoffs: int = 0
    cash: int = 0  # at the end
    shortfall: int = 0  # how much more cash it would take
    trouble: str = ""  # a sentence, if it cannot be paid for or done
    stale: bool = False  # a way or a load is missing, which `replan` may mend
    barred: Section | None = None  # a section that the rules will not let it build


def forecast(view: View, company: int, realm: Realm, trip: TripOrders, borrow: bool = False) -> Forecast:
    """A ship that is yet to be drawn counts as one of the usual speed at the dearest fare."""
    if view.table.finished or realm not in view.table.companies[company].railways:
        return Forecast((None,) * len(trip.stops))
    if not trip.fit(view.boards[realm]):
        return Forecast((None,) * len(trip.stops), trouble="These orders are not for this board.")
    return _Trial(Rehearsal(view, company, realm), trip, borrow).run()


def legs_of(view: View, trip: TripOrders) -> Iterator[RouteLeg]:
    """For the company whose play it is."""
    rails, found = Rails(view, view.me, view.realm), ways.ways_of(view, trip)
    bought = {post for hop in ways.hops_of(found) if ways.unbuilt(view, *hop) for post in hop}

    def kind(hop: ways.Hop) -> tuple[LegKind, int | None]:
        if ways.by_sea(view.board, *hop):
            return LegKind.SEA, None
        if ways.unbuilt(view, *hop) or (ways.by_ferry(view.board, *hop) and bought & set(hop)):
            return LegKind.TO_BUILD, None
        owner = ways.landlord(rails, *hop)
        return LegKind.BUILT if owner is None else LegKind.RENTED, owner

    for index, way in enumerate(found):
        for (leg_kind, owner), run in groupby(pairwise(way), kind):
            hops = list(run)
            yield RouteLeg(leg_kind, (hops[0][0], *(end for _, end in hops)), index, owner)


class _Trial:
    """Where the cash runs out it is topped up, to learn how much is lacking in all."""

    def __init__(self, rehearsal: Rehearsal, trip: TripOrders, borrow: bool) -> None:
        self._rehearsal, self._view, self._borrow = rehearsal, rehearsal.position, borrow
        self._whole = self._trip = trip
        self._turn = self._last_busy = self._lent = 0
        self._arrivals: list[Arrival | None] = []
        self._drops: list[str] = []
        self._sections: list[ways.Hop] = []
        self._bought: dict[str, int] = {}
        self._sums = dict.fromkeys(("track", "fees", "fares", "purchases", "payoffs"), 0)
        self._stuck = self._short_of = self._line_lost = ""
        self._barred: Section | None = None
        self._drew = False  # a ship on offer at the start is a real one
        self._held = False  # this play is lost, or an event or a rival's right to rebuild is in force

    def run(self) -> Forecast:
        view, whole = self._view, self._whole
        legs = tuple(legs_of(view, whole))
        self._note_arrivals()
        while not self._trip.empty and self._turn < _MOST_TURNS:
            before = self._progress()
            self._play()
            if self._stuck or (self._progress() == before and not self._waiting()):
                break
            if self._progress() != before:
                self._last_busy = self._turn
            self._rehearsal.next_play()
            self._turn += 1
        left = self._trip
        unpaid = LinePlanner(view, view.me, view.realm).quote(left.line).price if left.line else 0
        shortfall = self._lent + max(unpaid - view.cash, 0)
        stuck = self._stuck
        if left.stops and not stuck and not any(left.errands("meet")):
            stuck = f"The train cannot get to {view.board.place(left.stops[0].post)}."
        return Forecast(
            arrivals=(*self._arrivals, *[None] * (len(whole.stops) - len(self._arrivals))),
            legs=legs,
            sections=(*self._sections, *left.line),
            purchase_turns=tuple(self._bought.get(purchase.name) for purchase in whole.purchases),
            turns=0 if whole.empty else self._last_busy + 1,
            track=self._sums["track"] + unpaid,
            fees=self._sums["fees"],
            fares=self._sums["fares"],
            purchases=self._sums["purchases"],
            payoffs=self._sums["payoffs"],
            cash=view.cash - self._lent - unpaid,
            shortfall=shortfall,
            trouble=stuck or self._short_words(shortfall) or self._line_lost,
            stale=bool(stuck),
            barred=self._barred,
        )

    def _short_words(self, shortfall: int) -> str:
        if not shortfall:
            return ""
        if not self._short_of:
            return (
                f"The cash will run out, and the rest of the line costs {self._view.money(shortfall)} more."
            )
        return f"You are {self._view.money(shortfall)} short of getting to {self._short_of}."

    def _play(self) -> None:
        rehearsal, view = self._rehearsal, self._view
        self._held = bool(view.play.lost or view.land.events or view.land.washouts)
        while rehearsal.in_play and not self._stuck:
            step = next_step(view, self._trip, self._borrow)
            if step.lacks:
                self._lend(max(step.lacks, self._lacking()))
            elif view.task.kind is not TaskKind.PLAY:
                self._answer(step)
            elif step.new_fee:
                self._trip = step.trip
            elif step.pause and self._trip.line and step.trip == replace(self._trip, line=()):
                self._trip, self._line_lost = step.trip, step.pause
            elif step.pause or step.action is None:
                self._stuck, self._barred = step.pause or "The train has no city to start in.", step.barred
            elif step.stuck and isinstance(step.action, do.EndPlay) and not view.play.spent:
                self._stuck = step.stuck
            else:
                self._do(step.action, step.trip, step.plan)
        if not self._stuck:
            cash = view.cash
            rehearsal.close_play()
            self._sums["fees"] += max(cash - view.cash, 0)  # UFR-35
            self._note_arrivals()

    def _answer(self, step: TripStep) -> None:
        view, task = self._view, self._view.task
        wanted = any(step.trip.errands("cross over")) if task.ship else ways.voyage_ahead(view, step.trip)
        if task.kind is TaskKind.SHIP_OFFER and not wanted:
            self._do(do.RefuseShip(), step.trip)
        elif task.kind is TaskKind.SHIP_OFFER:
            self._lend(max(fares(view)[-1] - view.cash, 0))
            corners = view.board.corners if task.ship and view.board.corners else [None]
            offers = (do.AcceptShip(task.cards[0], corner) for corner in corners)
            action = step.action or next((offer for offer in offers if referee.allowed(view, offer)), None)
            self._do(action or do.RefuseShip(), step.trip)
            if isinstance(action, do.AcceptShip) and self._drew:
                extra = fares(view)[-1] - ships.boarding_price(view.company, action.ship)
                view.pay(extra, "boarding")
                self._sums["fares"] += extra
        elif task.kind is TaskKind.MANIFEST:
            self._do(manifest(view, step.trip), step.trip)
        else:
            self._do(step.action or do.KeepForeman(None), step.trip)

    def _do(self, action: do.Action, after: TripOrders, plan: Plan | None = None) -> None:
        view = self._view
        cash, debt = view.cash, view.railway.debt
        try:
            self._rehearsal.play(action, plan)
        except Refusal as refusal:
            self._stuck = refusal.reason
            return
        cost = cash - view.cash + max(view.railway.debt - debt, 0) // 2  # ER-73
        match action:
            case do.Build():
                self._sums["track"] += cost
                self._sections += action.sections
            case do.Move() | do.Backtrack():
                self._sums["fees"] += cost
            case do.AcceptShip():
                self._sums["fares"] += cost
            case do.Deliver():
                self._sums["payoffs"] += debt - view.railway.debt - cost
            case do.DrawShip():
                self._drew = True
            case do.Drop():
                self._drops.append(action.load.good)
            case do.Upgrade() | do.PickForeman() | do.DrawForeman() | do.BuySpells():
                self._sums["purchases"] += cost
        for purchase in set(self._trip.purchases) - set(after.purchases):
            self._bought[purchase.name] = self._turn
        self._trip = after
        self._note_arrivals()

    def _note_arrivals(self) -> None:
        view = self._view
        self._trip = upkeep.onward(view, view.me, view.realm, self._trip)
        while len(self._arrivals) < len(self._whole.stops) - len(self._trip.stops):
            asked = [
                errand.good
                for errand in self._whole.stops[len(self._arrivals)].errands
                if errand.kind == "drop"
            ]
            drops = tuple(good for good in self._drops if good not in asked)
            self._arrivals.append(Arrival(self._turn, view.cash - self._lent, drops))
            self._drops = []

    def _lacking(self) -> int:
        """The least that is missing to reach the next payday."""
        budget = Budget(self._view, self._trip)
        track = sum(work.price for work in budget.works if work.hop < budget.payday)
        return 0 if self._borrow or self._trip.purchases else track + budget.kept_back() - self._view.cash

    def _lend(self, amount: int) -> None:
        view, stops = self._view, self._trip.stops
        if amount and stops and not self._short_of:
            paying = (stop for stop in stops if any(errand.kind == "deliver" for errand in stop.errands))
            self._short_of = view.board.place(next(paying, stops[-1]).post)
        self._lent += amount
        view.credit(view.me, SPENDING[view.realm], amount, "loan")

    def _progress(self) -> object:
        view = self._view
        return view.train, view.company.crossing, len(self._sections), self._trip

    def _waiting(self) -> bool:
        """Whether a play in which nothing happened may be followed by a better one."""
        view, crossing = self._view, self._view.company.crossing
        coming = crossing and crossing.stage is CrossingStage.LANE and any(self._trip.errands("meet"))
        return self._turn == 0 or self._held or bool(coming) or view.opening


def manifest(view: View, trip: TripOrders) -> do.Manifest:
    """UFR-22: what the trip's crossing puts aboard the ship that has been hired."""
    held = view.company.purses[ECU[view.realm]]
    for errand in trip.errands("cross over"):
        loads = (load for load in view.train.loads if upkeep.good_of(view, load, view.realm) == errand.good)
        ecu = held if view.realm is Realm.IRON_DRAGON else min(errand.amount, held)
        return do.Manifest(ecu, 0, next(loads, None) if errand.good else None)
    return do.Manifest(held if view.realm is Realm.IRON_DRAGON else 0)
