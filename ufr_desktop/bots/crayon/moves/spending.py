"""The build phase: what a computer player adds to its trip. A foreman, a better train, the major cities."""

from itertools import accumulate, pairwise

from msgspec.structs import replace

from ufr_desktop.bots.crayon.moves import crews
from ufr_desktop.bots.crayon.planning.planner import Planner
from ufr_desktop.bots.crayon.planning.shipping import Books
from ufr_desktop.bots.crayon.touring.outlook import income
from ufr_desktop.crayon import actions as do
from ufr_desktop.crayon import referee
from ufr_desktop.crayon.cards.pieces import LOCOMOTIVES, UPGRADE_PRICE
from ufr_desktop.crayon.money import BUILD_LIMIT
from ufr_desktop.crayon.plans.budget import Budget
from ufr_desktop.crayon.plans.model import Purchase, TripOrders
from ufr_desktop.crayon.plans.spending import USUAL_BUILD, construct
from ufr_desktop.crayon.plans.works import works_for
from ufr_desktop.crayon.search.line_planner import Sections
from ufr_desktop.crayon.trains import upgrades

_STAKE = 5  # the most that goes into a first line that no trip needs yet


class Spender:
    def __init__(self, books: Books, planner: Planner) -> None:
        self.books, self.view, self.planner, self.style = books, books.view, planner, planner.style
        self.trip = TripOrders() if planner.poor or planner.trip is None else planner.trip
        self.held = self.view.cash - planner.spendable(books)
        budget = Budget(self.view, self.trip, self.held)
        self.works, self._idle = budget.works, budget.spare()
        afterwards = self.style.home_cash if any(self.trip.errands("cross over")) else self.style.working_cash
        self.spare = budget.spare(afterwards=afterwards + (0 if self.trip.stops else BUILD_LIMIT))

    def next_action(self) -> do.Action | None:
        view = self.view
        if view.play.spent >= BUILD_LIMIT:
            return None
        rich = self.books.short[view.realm] <= 0
        if rich and (action := self._run(TripOrders(line=self.line_to_cities()))):
            return action
        if hire := crews.better_foreman(
            self.books, self.trip, self.works, self.planner.backbone(view), self.spare
        ):
            return hire
        if action := self._first_stake():
            return action
        upgrade = self.next_train()
        trip = replace(self.trip, purchases=(Purchase("upgrade", upgrade.kind),) if upgrade else ())
        if action := self._run(trip, self.held, self.planner.borrows):
            return action
        return None if rich or self.planner.forgotten else self._run(TripOrders(line=self.line_to_cities()))

    def next_train(self) -> do.Upgrade | None:
        """The best one that pays for itself before the game ends, if the trip leaves the cash."""
        view, style, price = self.view, self.style, UPGRADE_PRICE[self.view.realm]
        if self.spare < price + style.upgrade_reserve or self._idle < price + style.reserve:
            return None
        now, slots = income(view, view.realm, style), LOCOMOTIVES[view.realm][view.train.kind].slots
        offered = [
            kind for kind in upgrades.next_types(view.realm, view.train.kind) if kind.level <= style.top_level
        ]
        for kind in sorted(offered, key=lambda kind: -income(view, view.realm, style, kind.name)):
            gain = (income(view, view.realm, style, kind.name) - now) * self.books.turns_left()
            if (
                kind.slots >= slots
                and style.mature * gain > price
                and referee.allowed(view, do.Upgrade(kind.name))
            ):
                return do.Upgrade(kind.name)
        return None

    def line_to_cities(self) -> Sections:
        """Once the goal is near, as much of the track between the major cities as the trip can spare."""
        view, left = self.view, self.planner.backbone_cost(self.view)
        done = self.books.short[view.realm] <= 0
        if not done and self.books.turns_left() > left / USUAL_BUILD + self.style.backbone_lead:
            return ()
        cash = view.cash if done else self.spare - self.style.reserve
        if cash <= 0:
            return ()
        lines = self.planner.backbone(view, exact=True).lines
        works = works_for(view, [hop for line in lines for hop in pairwise(line)])
        totals = zip(works, accumulate(work.price for work in works), strict=True)
        return tuple((work.start, work.end) for work, total in totals if total <= cash)

    def _first_stake(self) -> do.Action | None:
        """ID-21, ER-26: while the ways out of the major cities are free, it takes one that the goal needs.

        That is for a company with no track, whose trip begins by sea or by a magic link.
        """
        view = self.view
        if view.me in view.land.track.values() or view.table.round < view.options.opening_rounds(view.realm):
            return None
        if construct(view, self.trip, held=self.held).action:
            return None
        lines = self.planner.backbone(view, exact=True).lines
        works = works_for(view, [hop for line in lines for hop in pairwise(line)])
        totals = zip(works, accumulate(work.price for work in works), strict=True)
        cash = min(self.spare - self.style.reserve, _STAKE)
        stake = [work for work, total in totals if total <= cash] or works[:1]
        action = self._run(TripOrders(line=tuple((work.start, work.end) for work in stake)))
        if action and stake[0].price > self.spare:
            self.planner.forget()
        return action

    def _run(self, trip: TripOrders, held: int = 0, borrow: bool = False) -> do.Action | None:
        step = construct(self.view, trip, borrow, held)
        if step.barred is not None:
            self.planner.shun(self.view, step.barred)
        return step.action
