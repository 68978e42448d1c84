"""Advice on joining the major cities (ID-77, ER-69)."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from msgspec.structs import replace

from ufr_desktop.assist.crayon.coach import trip_advice
from ufr_desktop.assist.crayon.coach.advice import Advice, Topic
from ufr_desktop.assist.crayon.coach.position import Position, has_say, next_play
from ufr_desktop.assist.crayon.orders import SeatOrders
from ufr_desktop.boards.model import section
from ufr_desktop.core.realm import Realm
from ufr_desktop.core.text import counted, listed
from ufr_desktop.crayon import goal
from ufr_desktop.crayon.money import BUILD_LIMIT
from ufr_desktop.crayon.plans.model import TripOrders
from ufr_desktop.crayon.plans.works import Work, works_for
from ufr_desktop.crayon.search.line_planner import LinePlanner, Sections
from ufr_desktop.crayon.track import blocking
from ufr_desktop.crayon.track.network import cities_joined
from ufr_desktop.crayon.view import View

_NEAR = BUILD_LIMIT // 2  # the price of the track to a major city that is worth a mention
_DETOURS = 4  # tries at lines that cut nobody off
_TITLE = "Cheapest track to the goal"


def track_to_goal(view: View, company: int, realm: Realm, orders: SeatOrders) -> Advice:
    if not has_say(view, company, realm) or realm not in view.table.companies[company].railways:
        return Advice(Topic.MAJOR_CITIES, _TITLE, f"You have no railway in play in {realm.label}.")
    position = Position(next_play(view, company, realm), company, realm, orders)
    view, works = position.view, _works(position)
    wanted, joined = goal.target(view, realm).cities, len(cities_joined(view, company, realm))
    if not works:
        why = f"You have joined {joined} major cities, and the goal asks for {wanted}."
        if joined < wanted:
            why = f"No free way leads to the rest of the {wanted} major cities."
        return Advice(Topic.MAJOR_CITIES, _TITLE, why)
    price = sum(work.price for work in works)
    trip = position.trip
    if not trip.stops and price > position.spender.spare:  # something has to earn the money
        change = trip_advice.change_of_plan(position)
        trip = change.orders.trip if change and change.orders else trip
    why = (
        f"Joining {wanted} major cities takes {counted(len(works), 'more section')}, for {view.money(price)}."
    )
    return _building(position, trip, _TITLE, why, works)


def due(position: Position) -> Advice | None:
    """As much of the track as the trip can spare the cash for, once `hard` would begin on it."""
    view, spender = position.view, position.spender
    if not goal.target(view, view.realm).cities or not spender.line_to_cities():
        return None
    works = _works(position)
    paid = works[: len(spender.line_to_cities())]  # again, now that the lines cut nobody off
    planned = {section(*pair) for pair in position.trip.line}
    trip = position.trip
    if position.only_track_left and position.expected.track:
        trip = replace(trip, stops=(), feeder=())
    if not paid or (trip == position.trip and all(section(work.start, work.end) in planned for work in paid)):
        return None
    price, whole = (view.money(sum(work.price for work in part)) for part in (paid, works))
    if position.rich:
        why = f"You have the cash for the goal, so only {whole} of track is left to build."
    else:
        why = f"The goal is near and needs {whole} of track, of which you can spare {price} now."
    return _building(position, trip, "Join the major cities", why, paid)


def near(position: Position) -> Iterator[Advice]:
    view, line = position.view, position.trip.line
    joined = cities_joined(view, view.me, view.realm)
    lacking = goal.target(view, view.realm).cities - len(joined)
    if not joined or lacking <= 0:
        return
    planner, cities = LinePlanner(view, view.me, view.realm), []
    sections: Sections = ()
    on_the_way = {post for pair in (*line, *position.expected.sections) for post in pair}
    others = [city for city in view.board.majors if city not in joined and on_the_way.isdisjoint(city.posts)]
    costs = planner.costs(planner.starts(line))
    for city in sorted(others, key=lambda city: costs[city.centre])[:lacking]:
        found = planner.line([city.centre], planned=line + sections)
        if found and found.sections and planner.quote(found.sections).price <= _NEAR:
            sections += found.sections
            cities.append(city.name)
    if cities:
        price, total = planner.quote(sections).price, len(joined) + len(cities)
        why = (
            f"For {view.money(price)}, or {counted(len(sections), 'section')}, "
            f"you would have {total} of the {len(joined) + lacking} major cities."
        )
        orders = position.with_trip(replace(position.trip, line=line + sections))
        yield Advice(Topic.MAJOR_CITIES, f"Join {listed(cities)}", why, None, orders, sections, price)


def _works(position: Position) -> list[Work]:
    """In the order to build them, round any gap that a rival needs (ID-83, ER-27)."""
    view, planner = position.view, position.judgement.planner
    for _ in range(_DETOURS):
        lines = planner.backbone(view, exact=True).lines
        works = works_for(view, [hop for line in lines for hop in pairwise(line)])
        wall = blocking.first_refused(view, view.me, view.realm, _sections(works)) if works else None
        if wall is None:
            break
        planner.shun(view, section(*wall))
    return works


def _sections(works: Sequence[Work]) -> Sections:
    return tuple((work.start, work.end) for work in works)


def _building(position: Position, trip: TripOrders, button: str, why: str, works: Sequence[Work]) -> Advice:
    """It takes the place of any line that was planned."""
    orders = position.with_trip(replace(trip, line=_sections(works), shortfall_seen=0))
    price = sum(work.price for work in works)
    return Advice(Topic.MAJOR_CITIES, button, why, None, orders, _sections(works), price)
