"""The build phase: foremen, track for the trip, a better train, and the lines between the major cities."""

from collections.abc import Sequence
from itertools import accumulate, pairwise

from ufr_desktop.boards.model import Post, section
from ufr_desktop.bots.crayon.moves import crews
from ufr_desktop.bots.crayon.planning.outlook import income
from ufr_desktop.bots.crayon.planning.planner import Planner
from ufr_desktop.bots.crayon.planning.shipping import Books
from ufr_desktop.bots.crayon.planning.trip import Hop, PlannedTrip, Work, works_for
from ufr_desktop.core.errors import Refusal
from ufr_desktop.crayon import actions as do
from ufr_desktop.crayon import money, referee
from ufr_desktop.crayon.cards.pieces import LOCOMOTIVES, UPGRADE_PRICE, half, train_speed
from ufr_desktop.crayon.crossover import landfall
from ufr_desktop.crayon.money import BUILD_LIMIT
from ufr_desktop.crayon.track import building
from ufr_desktop.crayon.trains import upgrades
from ufr_desktop.crayon.view import View

_USUAL_BUILD = BUILD_LIMIT - 2  # sections seldom add up to the limit exactly
# A section refused under one of these rules will be refused next turn too.
_LASTING = {f"ID-{it}" for it in (17, 20, 21, 22, 24, 83)}
_LASTING |= {f"ER-{it}" for it in (20, 23, 24, 25, 26, 27, 39, 40)}


def line_owed(view: View) -> do.Action | None:
    """UFR-39, UFR-41: as much of the line to the ferry as can be built."""
    line = landfall.line_owed(view, view.me) if landfall.duty_here(view) else None
    builds = (do.Build(line.sections[:count]) for count in range(len(line.sections), 0, -1)) if line else ()
    return next((it for it in builds if referee.allowed(view, it)), None)


class Spender:
    def __init__(self, books: Books, planner: Planner) -> None:
        self.books, self.view, self.planner, self.style = books, books.view, planner, planner.style
        view = self.view
        self.trip = None if planner.poor else planner.trip
        self.works = works_for(view, self.trip.hops) if self.trip else []
        self.cash = planner.spendable(books)
        kept = self.style.working_cash
        spare = self.trip.spare_cash(view, self.works, kept) if self.trip else view.cash - kept - BUILD_LIMIT
        self.spare = spare - (view.cash - self.cash)

    def next_action(self) -> do.Action | None:
        if self.view.play.spent >= BUILD_LIMIT:
            return None
        if self.books.short[self.view.realm] <= 0 and (action := self._join_cities()):
            return action
        return self._hire() or self._build_ahead() or self._next_train() or self._join_cities()

    def _hire(self) -> do.Action | None:
        backbone = self.planner.backbone(self.view)
        return crews.better_foreman(self.view, self.style, self.works, backbone, self.spare)

    def _build_ahead(self) -> do.Action | None:
        """As late as the limit of 20 allows, since a fresh card may change the trip."""
        if self.trip is None or not self.works:
            return None
        view, turns = self.view, self._turns_until(self.trip)
        totals = list(accumulate(work.price for work in self.works))
        due = max(total - _USUAL_BUILD * turns[it.hop] for it, total in zip(self.works, totals, strict=True))
        if due <= 0:
            return None
        if self._next_train() and UPGRADE_PRICE[view.realm] == BUILD_LIMIT:
            due = BUILD_LIMIT  # clear the next turn for the upgrade
        count = sum(total - work.price < due for work, total in zip(self.works, totals, strict=True))
        return self._build(
            self.works[:count], self.cash - self._running_costs(self.trip), self.planner.borrows
        )

    def _turns_until(self, trip: PlannedTrip) -> list[int]:
        """For each hop, the build phases after this one that come before the train runs it."""
        view = self.view
        speed = train_speed(view.options, view.realm, view.train.kind)
        turn, left, found = max(view.options.opening_rounds - view.table.round, 0), speed, list[int]()
        for hop in trip.hops:
            ferry = view.board.ferry_at.get(hop.start)
            if hop.by_sea:
                turn, left = turn + (0 if view.train.aboard else 2), 0
            elif ferry and ferry.far(hop.start) == hop.end:
                turn, left = turn + bool(found), half(speed)
            elif left <= 0:
                turn, left = turn + 1, speed
            left -= 1
            found.append(turn)
        return found

    def _running_costs(self, trip: PlannedTrip) -> int:
        """What must stay in hand until the next payoff."""
        costs, end = 0, len(trip.hops)
        for at, stop in trip.stops:
            if stop.cash > 0:
                end = at
                break
            costs -= stop.cash
        fees = sum(hop.fee for hop in trip.hops[:end])
        built_up = all(work.hop >= end for work in self.works)
        return costs + round(fees + 2 * (fees >= money.TRACK_FEE)) + self.style.reserve * built_up

    def _next_train(self) -> do.Upgrade | None:
        """The best one that pays for itself before the game ends, if the trip leaves the cash."""
        view, style, price = self.view, self.style, UPGRADE_PRICE[self.view.realm]
        if self.spare < price + style.upgrade_reserve:
            return None
        now, slots = income(view, view.realm, style), LOCOMOTIVES[view.realm][view.train.kind].slots
        offered = [
            it for it in upgrades.next_types(view.realm, view.train.kind) if it.level <= style.top_level
        ]
        for it in sorted(offered, key=lambda it: -income(view, view.realm, style, it.name)):
            gain = (income(view, view.realm, style, it.name) - now) * self.books.turns_left()
            if it.slots >= slots and gain > price and referee.allowed(view, do.Upgrade(it.name)):
                return do.Upgrade(it.name)
        return None

    def _join_cities(self) -> do.Action | None:
        view, left = self.view, self.planner.backbone_cost(self.view)
        done = self.books.short[view.realm] <= 0
        if not done and self.books.turns_left() > left / _USUAL_BUILD + self.style.backbone_lead:
            return None
        cash = view.cash if done else int(self.spare) - self.style.reserve
        if cash <= 0:
            return None
        lines = self.planner.backbone(view, exact=True).lines
        works = works_for(view, [Hop(a, b) for line in lines for a, b in pairwise(line)])
        return self._build(works, cash)

    def _build(self, works: Sequence[Work], cash: int, borrow: bool = False) -> do.Action | None:
        """As many of these as the limit, the cash and the referee allow."""
        view, sections = self.view, list[tuple[Post, Post]]()
        left = min(BUILD_LIMIT - view.play.spent, cash + money.credit_left(view) * borrow)
        starts = building.CITY_STARTS - view.play.city_starts
        put_off: set[Post] = set()  # mileposts that wait for a start from a major city (ID-18, ER-21)
        for work in works:
            from_city = work.start in view.board.major_at
            if work.start in put_off or (from_city and not starts):
                if all(work.end not in pair for pair in sections):
                    put_off.add(work.end)
                continue
            left, starts = left - work.price, starts - from_city
            if left < 0:
                break
            sections.append((work.start, work.end))
        while sections:
            action = do.Build(tuple(sections), borrow)
            verdict = referee.check(view, action)
            if not isinstance(verdict, Refusal):
                return action
            last = sections.pop()
            if not sections and verdict.rule in _LASTING and not put_off:
                self.planner.shun(view, section(*last))
        return None
