"""Advice on crossing over, where no trip gives it: when a first ship is due, and a hired ship's money."""

from collections.abc import Iterator

from msgspec.structs import replace

from ufr_desktop.assist.crayon.coach.advice import Advice, Topic
from ufr_desktop.assist.crayon.coach.position import Position
from ufr_desktop.bots.crayon.touring.jobs import Deed
from ufr_desktop.core.realm import Realm
from ufr_desktop.crayon import money
from ufr_desktop.crayon.crossover import harbour
from ufr_desktop.crayon.plans import upkeep
from ufr_desktop.crayon.plans.model import Errand, TripStop
from ufr_desktop.crayon.state import CrossingStage, PlayPhase
from ufr_desktop.crayon.trains.cargo import SPELL_PRICE


def hired_ship(position: Position) -> Advice | None:
    """UFR-8, UFR-22: the rest of the play in which a ship is hired. None in any other play."""
    view, books, trip = position.view, position.books, position.trip
    if not harbour.in_port(view, CrossingStage.HIRED) or view.train.at is None:
        return None
    ecu = books.ecu_to_send()
    if view.realm is Realm.IRON_DRAGON:
        amount = ecu - books.ecu
        if amount <= 0 or money.exchange_here(view) is None or view.play.phase is PlayPhase.EXCHANGE:
            ecu, errand = books.ecu, None
        else:
            errand = Errand("exchange", amount=amount)
    else:
        errand = Errand("cross over", amount=ecu) if ecu else None
    if errand is None or (trip.stops and errand in trip.stops[0].errands):
        return Advice(Topic.CARRY_ON, "Carry on", f"Your ship is hired, and {ecu}M is ready to go aboard.")
    rest = upkeep.dropping(trip, lambda other: other.kind in ("exchange", "cross over"))
    orders = position.with_trip(replace(rest, stops=(TripStop(view.train.at, (errand,)), *rest.stops)))
    left = view.money(books.money - ecu)
    why = f"The ship should take {ecu}M to {books.there.label}, which leaves {left} to work with here."
    button = f"Exchange {errand.amount} GP" if errand.kind == "exchange" else f"Keep {ecu}M for the ship"
    return Advice(Topic.CROSS_OVER, button, why, orders=orders)


def later(position: Position) -> Iterator[Advice]:
    """When a first ship will be due, while no good trip leads to one."""
    view, books, best = position.view, position.books, position.best
    if not books.first or view.company.crossing or view.realm is not Realm.IRON_DRAGON:
        return
    if best and any(stop.deed is Deed.LAUNCH for stop in best.stops):
        return
    style, spell = books.style, 0 if view.train.spells else SPELL_PRICE
    needed = style.first_ship + books.home_cash + spell
    if books.money < needed:
        why = (
            f"Cross over once you have about {view.money(needed)}, to ship {style.first_ship}M"
            f"{', buy a spell' if spell else ''} and keep {view.money(books.home_cash)} here."
        )
        yield Advice(Topic.CROSS_OVER, "Cross over later", why)
