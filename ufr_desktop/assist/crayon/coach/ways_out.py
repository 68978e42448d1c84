"""Advice that comes before any trip: what the rules demand, and the ways out for the stranded (UFR-46)."""

from collections.abc import Iterator

from msgspec.structs import replace

from ufr_desktop.assist.crayon.coach.advice import Advice, Topic
from ufr_desktop.assist.crayon.coach.position import Position
from ufr_desktop.assist.crayon.stranded import cause_words, way_words
from ufr_desktop.assist.crayon.trip import edits
from ufr_desktop.assist.crayon.trip.planning import replan
from ufr_desktop.core.text import counted
from ufr_desktop.crayon import actions as do
from ufr_desktop.crayon.crossover import landfall
from ufr_desktop.crayon.plans import spending
from ufr_desktop.crayon.plans.model import Errand
from ufr_desktop.crayon.search.line_planner import LinePlanner
from ufr_desktop.crayon.stuck.stranding import Way


def standstill(position: Position) -> Iterator[Advice]:
    """UFR-47."""
    if action := position.now(do.EndGame()):
        why = f"None of the {len(position.view.active)} companies can ever earn again."
        yield Advice(Topic.WAY_OUT, "End the game", why, action)


def line_owed(position: Position) -> Advice | None:
    """UFR-39, UFR-41. None if no line is owed, or it cannot be paid for."""
    view = position.view
    line = landfall.line_owed(view, view.me) if landfall.duty_here(view) else None
    if line is None or line.cost > view.cash:
        return None
    why = f"Before anything else, your ferry needs its line to a major city, for {view.money(line.cost)}."
    build = spending.line_owed(view)
    action = position.now(build) if build else None
    orders = None if action else position.with_trip(replace(position.trip, line=line.sections))
    return Advice(Topic.CROSS_OVER, "Build the ferry's line", why, action, orders, line.sections, line.cost)


def stranded(position: Position) -> Iterator[Advice]:
    view, found = position.view, position.plight
    assert found is not None
    cause = cause_words(found, view.realm, view.cash).removesuffix(".")
    if not found.ways:
        yield Advice(Topic.WAY_OUT, "Wait", f"{cause}, and only a rival's fee could free it.")
    for way in found.ways:
        yield replace(_way_out(position, way), why=f"{cause}, but you can {way_words(way)}.")


def _way_out(position: Position, way: Way) -> Advice:
    view, books = position.view, position.books
    match way:
        case Way.EXCHANGE:
            if action := position.now(do.Exchange(-books.ecu)):
                return Advice(Topic.WAY_OUT, f"Sell {books.ecu}M", "", action)
            return _running(position, f"Go and sell {books.ecu}M", Errand("exchange", amount=-books.ecu))
        case Way.BUILD:
            assert position.plight is not None
            line = position.plight.line
            orders = position.with_trip(replace(position.trip, stops=(), line=line))
            price = LinePlanner(view, view.me, view.realm).quote(line).price
            button = f"Build {counted(len(line), 'section')}"
            return Advice(Topic.WAY_OUT, button, "", None, orders, line, price)
        case Way.BORROW if not position.orders.borrow:
            return Advice(
                Topic.WAY_OUT, "Let the trip borrow", "", orders=replace(position.orders, borrow=True)
            )
        case Way.BORROW | Way.DISCARD:
            return Advice(Topic.WAY_OUT, "Discard the hand", "", position.now(do.DiscardHand()))
        case Way.MEET_SHIP:
            return _running(position, "Meet the ship", Errand("meet"))
        case Way.SEND_MONEY:
            return Advice(Topic.WAY_OUT, f"Wait for money from {books.there.label}", "")
        case Way.CROSS_OVER:
            ecu = books.ecu_to_send() if books.first else books.money
            buying = [Errand("exchange", amount=ecu - books.ecu)] if ecu > books.ecu else []
            return _running(position, "Cross over", *buying, Errand("cross over", amount=ecu))
    return Advice(Topic.WAY_OUT, "Restart", "", position.now(do.Restart()))


def _running(position: Position, button: str, *errands: Errand) -> Advice:
    view, trip = position.view, replace(position.trip, stops=())
    if any(position.trip.errands(errands[-1].kind)) and not position.expected.stale:
        return Advice(Topic.WAY_OUT, button, "")
    for errand in errands:
        trip = edits.add_errand(view, view.me, view.realm, trip, errand)
    trip = replan(view, view.me, view.realm, trip).trip
    return Advice(Topic.WAY_OUT, button, "", orders=position.with_trip(trip))
