"""A company's plan for its first landfall, made before it has a railway in EuroRails."""

import math
from statistics import fmean

from msgspec.structs import replace

from ufr_desktop.assist.crayon.coach.advice import Advice, Topic
from ufr_desktop.assist.crayon.orders import SeatOrders
from ufr_desktop.boards.model import Ferry, Post
from ufr_desktop.core.realm import Realm
from ufr_desktop.core.text import counted
from ufr_desktop.crayon import money
from ufr_desktop.crayon.crossover import landfall
from ufr_desktop.crayon.plans.model import TripOrders
from ufr_desktop.crayon.search.line_planner import LinePlanner, Sections
from ufr_desktop.crayon.view import View

_EUROPE = Realm.EURORAILS
_ADVISED = 3


def with_landing(orders: SeatOrders, ferry: Ferry | None, line: Sections = ()) -> SeatOrders:
    wish = replace(orders.wish, landing=ferry.name if ferry else "")
    return replace(orders, wish=wish, trip=TripOrders(line=line))


def planned_ferry(view: View, company: int, orders: SeatOrders) -> Ferry | None:
    """Once the ship has declared its port, that one's (UFR-40)."""
    duty = view.table.companies[company].duty
    name = duty.ferry if duty else orders.wish.landing
    return next((ferry for ferry in view.boards[_EUROPE].ferries if ferry.name == name), None)


def landing_port(ferry: Ferry, line: Sections) -> Post:
    """The end that the line reaches."""
    return next((post for pair in line for post in pair if post in ferry.ports), ferry.ports[0])


def ecu_needed(view: View, company: int, line: Sections) -> int:
    """UFR-38, UFR-39: for the Freight and the line."""
    return landfall.FREIGHT_PRICE + sum(LinePlanner(view, company, _EUROPE).prices(line))


def advise_landing(view: View, company: int, orders: SeatOrders) -> tuple[Advice, ...]:
    """A cheap first line near the middle of the major cities is best."""
    board, duty, ranked = view.boards[_EUROPE], view.table.companies[company].duty, []
    for ferry, line in landfall.lines(view, company, money.BUILD_LIMIT).items():
        if (duty and duty.ferry != ferry.name) or not line.sections:
            continue
        at = board.posts[landing_port(ferry, line.sections)].at
        inland = fmean(math.dist(at, board.posts[city.centre].at) for city in board.majors)
        why = (
            f"Its line to {board.place(line.sections[0][0])} costs {line.cost}M, and the major cities are"
            f" {counted(round(inland), 'milepost')} away on average."
        )
        planned = with_landing(orders, ferry, line.sections)
        advice = Advice(
            Topic.FERRY_PORT,
            f"Plan to land at {ferry.name}",
            why,
            orders=None if planned == orders else planned,
            sections=line.sections,
            price=line.cost,
        )
        ranked.append((line.cost + inland, advice))
    return tuple(advice for _, advice in sorted(ranked, key=lambda entry: entry[0])[:_ADVISED])
