"""What a click on the EuroRails board does before landfall: it plans the landing and the first line."""

from typing import NamedTuple

from ufr_desktop.assist.crayon import landing
from ufr_desktop.boards.model import Ferry, Post
from ufr_desktop.crayon import money
from ufr_desktop.crayon.crossover import landfall
from ufr_desktop.crayon.search.line_planner import Sections
from ufr_desktop.ui.crayon.side import RealmSide


class LandingStep(NamedTuple):
    words: str
    shown: Sections = ()
    plan: tuple[Ferry, Sections] | None = None  # what a click would make it


def planned(side: RealmSide) -> tuple[Ferry | None, Sections]:
    orders = side.seat_orders
    return landing.planned_ferry(side.view, side.company, orders), orders.trip.line


def plan(side: RealmSide, ferry: Ferry | None, line: Sections = ()) -> None:
    side.controller.give_orders(side.seat, landing.with_landing(side.seat_orders, ferry, line))


def step_to(side: RealmSide, post: Post) -> LandingStep | None:
    """A port chooses the ferry, a major city is where its line starts, and any other place extends it."""
    ferry, line = planned(side)
    declared = side.view.table.companies[side.company].duty is not None
    clicked = side.board.ferry_at.get(post)
    if clicked and (clicked == ferry or not declared):
        owed = landfall.cheapest_line(side.view, side.company, clicked)
        return _first_line(side, clicked, owed.sections) if owed else None
    if ferry and line and post in side.board.major_at:
        found = side.line_planner.line([side.board.major_at[post].centre, landing.landing_port(ferry, line)])
        if found and (step := _first_line(side, ferry, found.sections)).plan and found.sections != line:
            return step
    found = side.line_planner.line([post], planned=line) if line or post in side.board.city_at else None
    if found is None or not found.sections:
        return None
    words = f"{sum(side.line_planner.prices(found.sections))}M from {side.board.place(found.posts[0])}"
    return LandingStep(words, found.sections, (ferry, line + found.sections) if ferry and line else None)


def _first_line(side: RealmSide, ferry: Ferry, line: Sections) -> LandingStep:
    """UFR-39: it must be built in one turn."""
    needed = landing.ecu_needed(side.view, side.company, line)
    price = needed - landfall.FREIGHT_PRICE
    if price > money.BUILD_LIMIT:
        return LandingStep(f"{ferry.name}: {price}M to join\nToo far for a first landfall", line)
    return LandingStep(f"{ferry.name}: {price}M to join\nLand with {needed}M or more", line, (ferry, line))
