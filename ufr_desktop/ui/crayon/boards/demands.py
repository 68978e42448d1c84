"""Pointing at a demand, which lights it on both boards and prices it, and ticking it."""

from ufr_desktop.assist.crayon.trip import edits
from ufr_desktop.assist.crayon.trip.planning import TripProposal
from ufr_desktop.assist.crayon.trips import worth
from ufr_desktop.boards.model import Demand
from ufr_desktop.core.realm import Realm
from ufr_desktop.core.text import counted
from ufr_desktop.crayon.state import Card, Load
from ufr_desktop.crayon.trains import cargo
from ufr_desktop.ui.board import marks
from ufr_desktop.ui.board.marks import Mark
from ufr_desktop.ui.crayon.side import RealmSide
from ufr_desktop.ui.widgets.theme import GREEN, OXBLOOD


def can_tick(side: RealmSide, card: Card) -> bool:
    return side.may_plan and side.railway is not None and card in side.railway.hand


def toggle(side: RealmSide, card: Card, demand: Demand) -> None:
    """Tick the demand, or untick it. Nothing is played yet."""
    if not can_tick(side, card):
        return
    if edits.is_ticked(*side.asker, side.trip, card, demand):
        side.editor.plan(edits.untick(*side.asker, side.trip, card))
    else:
        side.editor.plan(edits.tick(*side.asker, side.trip, card, demand))


def lights(side: RealmSide, demand: Demand, priced: TripProposal | None = None) -> dict[Realm, list[Mark]]:
    """Its sources, its city with what it would add to the trip, and the other realm's sources at double."""
    board, money, view = side.board, side.realm.money, side.view
    symbol = board.goods[demand.load].symbol
    here: list[Mark] = [
        marks.Glow(city.centre, city.name, GREEN, symbol) for city in board.sources[demand.load]
    ]
    pays = worth(*side.asker, demand) if side.railway else demand.payoff
    words = [f"{demand.city} pays {money(pays)}", *(_price_words(side, priced) if priced else ())]
    here.append(marks.Glow(board.cities[demand.city].centre, "\n".join(words), OXBLOOD, "coins"))
    other = side.realm.other
    good = cargo.same_good(view, demand.load, side.realm, other) if view.options.cross_over else None
    if good is None:
        return {side.realm: here}
    doubled = f"{good} from here pays {money(cargo.payoff(demand, Load(good, other), side.realm))}"
    there: list[Mark] = [
        marks.Glow(source.centre, f"{source.name}\n{doubled}", GREEN, symbol)
        for source in view.boards[other].sources[good]
    ]
    return {side.realm: here, other: there}


def _price_words(side: RealmSide, priced: TripProposal) -> list[str]:
    now, then, money = side.forecast, priced.forecast, side.realm.money
    if None in then.arrivals and not then.shortfall:
        return [priced.trouble or "No way leads there"]
    tolls = then.fees + then.fares - now.fees - now.fares
    if side.orders.stops:
        parts = [f"{then.turns - now.turns:+} turns", f"track {then.track - now.track:+}"]
    else:
        parts = [counted(then.turns, "turn"), f"track {money(then.track - now.track)}"]
    if tolls > 0:
        parts.append(f"fees and fares {money(tolls)}")
    short = [f"{money(then.shortfall)} more than you have"] if then.shortfall else []
    return [", ".join(parts), *short]
