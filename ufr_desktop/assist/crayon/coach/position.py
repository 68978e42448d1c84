"""A seat's position and orders, with what `hard` makes of them. Each part is worked out when first needed."""

from functools import cached_property

from msgspec.structs import replace

from ufr_desktop.assist.crayon.coach.judgement import Judgement, judgement_of
from ufr_desktop.assist.crayon.orders import SeatOrders
from ufr_desktop.bots.crayon.graph.backbone import Backbone
from ufr_desktop.bots.crayon.moves.spending import Spender
from ufr_desktop.bots.crayon.planning.planner import Planner
from ufr_desktop.bots.crayon.touring.tours import Tour
from ufr_desktop.core.realm import Realm
from ufr_desktop.crayon import actions as do
from ufr_desktop.crayon import referee
from ufr_desktop.crayon.cards.pieces import UPGRADE_PRICE
from ufr_desktop.crayon.plans.budget import Budget
from ufr_desktop.crayon.plans.forecast import Forecast, forecast
from ufr_desktop.crayon.plans.model import TripOrders
from ufr_desktop.crayon.plans.rehearsal import at_play
from ufr_desktop.crayon.plans.upkeep import tidy
from ufr_desktop.crayon.plans.works import Work
from ufr_desktop.crayon.state import Task, TaskKind
from ufr_desktop.crayon.stuck import stranding
from ufr_desktop.crayon.view import View


def deciding(view: View, company: int, realm: Realm) -> bool:
    return not view.table.finished and (view.me, view.realm) == (company, realm)


def has_say(view: View, company: int, realm: Realm) -> bool:
    """Whether the seat is asked something, or has a railway to plan for."""
    owner = view.table.companies[company]
    if view.table.finished or owner.resigned:
        return False
    return deciding(view, company, realm) or (realm in owner.railways and view.table.round > 0)


def next_play(view: View, company: int, realm: Realm) -> View:
    """The company's present play or else its next, with no question in the way."""
    agenda = tuple(Task(kind, company, realm) for kind in (TaskKind.PLAY, TaskKind.CLOSE_PLAY))
    return View(view.boards, replace(at_play(view, company, realm).table, agenda=agenda))


class Position:
    def __init__(self, view: View, company: int, realm: Realm, orders: SeatOrders) -> None:
        self.in_turn = deciding(view, company, realm)
        self.view = view if self.in_turn else next_play(view, company, realm)
        self.orders = orders
        self.trip = tidy(view, company, realm, orders.trip)
        self.judgement: Judgement = judgement_of(self.view)
        self.books = self.judgement.books

    def now(self, action: do.Action) -> do.Action | None:
        """The action, if the seat may submit it now."""
        return action if self.in_turn and referee.allowed(self.view, action) else None

    def with_trip(self, trip: TripOrders) -> SeatOrders:
        return replace(self.orders, trip=trip)

    def forecast(self, trip: TripOrders) -> Forecast:
        """Of the stops alone, as a line and purchases only take what those can spare."""
        view, borrow = self.view, self.orders.borrow or self.judgement.planner.borrows
        return forecast(view, view.me, view.realm, replace(trip, line=(), purchases=()), borrow)

    @cached_property
    def expected(self) -> Forecast:
        """Of the standing trip."""
        return self.forecast(self.trip)

    @cached_property
    def plight(self) -> stranding.Plight | None:
        return stranding.plight(self.view, self.view.me, self.view.realm)

    @property
    def best(self) -> Tour | None:
        return self.judgement.best

    @property
    def rich(self) -> bool:
        """The cash is there both for the goal and for the track that it still needs."""
        return self.books.short[self.view.realm] <= 0

    @property
    def only_track_left(self) -> bool:
        """Nothing but the track between the major cities stands between the company and its goal."""
        rich_everywhere = not (self.books.first or self.books.owes) and all(
            short <= 0 for short in self.books.short.values()
        )
        return rich_everywhere and self.judgement.planner.backbone_cost(self.view) > 0

    @cached_property
    def standing(self) -> Tour | None:
        """The standing trip as `hard` rates it, if it has errands and can be done."""
        return self.judgement.rate(self.trip) if self.trip.stops else None

    @cached_property
    def planner(self) -> Planner:
        """`hard`'s planner, with the seat's own trip, if there is one, in place of its choice."""
        view, judgement = self.view, self.judgement
        in_play = view.task.kind in (TaskKind.PLAY, TaskKind.FOREMAN, TaskKind.SHIP_OFFER)
        if self.trip.stops:
            return judgement.planner.following(replace(self.trip, line=(), purchases=()))
        if in_play and self.best:
            return judgement.planner.following(judgement.planner.trip, judgement.poor)
        return judgement.planner.following(None)

    @cached_property
    def spender(self) -> Spender:
        """A planned upgrade has the first claim on the spare cash."""
        spender = Spender(self.books, self.planner)
        upgrades = sum(purchase.kind == "upgrade" for purchase in self.trip.purchases)
        spender.spare -= upgrades * UPGRADE_PRICE[self.view.realm]
        return spender

    @property
    def backbone(self) -> Backbone:
        return self.judgement.planner.backbone(self.view)

    @cached_property
    def works(self) -> list[Work]:
        """The track of the trip."""
        return Budget(self.view, self.planner.trip).works if self.planner.trip else []
