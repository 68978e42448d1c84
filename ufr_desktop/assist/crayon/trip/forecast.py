"""How a trip will go if no new event comes. It needs none of the planners."""

from enum import StrEnum
from itertools import groupby, pairwise

from msgspec import Struct

from ufr_desktop.assist.crayon.orders import journey
from ufr_desktop.boards.model import Post, section
from ufr_desktop.core.realm import Realm
from ufr_desktop.crayon.plans.model import TripOrders
from ufr_desktop.crayon.search.line_planner import LinePlanner, Sections
from ufr_desktop.crayon.state import NOBODY, SPENDING
from ufr_desktop.crayon.view import View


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
    cash: int  # once the stop's errands are done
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


def forecast(view: View, company: int, realm: Realm, trip: TripOrders) -> Forecast:
    owner = view.table.companies[company]
    if realm not in owner.railways:
        return Forecast()
    board, owners = view.boards[realm], view.table.lands[realm].track
    track = LinePlanner(view, company, realm).quote(trip.line).price
    cash, payoffs, fees, done = owner.purses[SPENDING[realm]] - track, 0, 0, 0
    arrivals: list[Arrival | None] = [None] * len(trip.stops)
    legs, turns, lowest = [], 0, cash

    def kind(pair: tuple[Post, Post]) -> LegKind:
        if pair in trip.line or pair[::-1] in trip.line:
            return LegKind.TO_BUILD
        return LegKind.BUILT if owners.get(section(*pair), NOBODY) in (company, NOBODY) else LegKind.RENTED

    for index, route in enumerate(journey(view, company, realm, trip)):
        fees, turns = route.end.fees + route.end.bribes, route.end.turn + 1
        lowest = min(lowest, cash + payoffs - fees)
        for errand in trip.stops[index].errands:
            demands = board.cards[errand.card] if errand.kind == "deliver" else ()
            payoffs += max((demand.payoff for demand in demands if demand.load == errand.good), default=0)
        arrivals[index] = Arrival(route.end.turn, cash + payoffs - fees)
        for leg_kind, run in groupby(pairwise(route.posts[done:]), kind):
            pairs = list(run)
            legs.append(RouteLeg(leg_kind, (pairs[0][0], *(end for _, end in pairs)), index))
        done = len(route.posts) - 1
    return Forecast(
        tuple(arrivals),
        tuple(legs),
        trip.line,
        (None,) * len(trip.purchases),
        turns,
        track,
        fees,
        payoffs=payoffs,
        cash=cash + payoffs - fees,
        shortfall=max(-lowest, 0),
        stale=None in arrivals,
    )
