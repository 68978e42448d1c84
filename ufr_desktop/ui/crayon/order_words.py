"""Trips, errands and lines in words."""

from ufr_desktop.assist.crayon.trips import worth
from ufr_desktop.boards.model import Post
from ufr_desktop.core.text import counted, listed
from ufr_desktop.crayon.plans.forecast import Forecast
from ufr_desktop.crayon.plans.model import Errand
from ufr_desktop.crayon.search.line_planner import Sections, instalment
from ufr_desktop.crayon.search.routes import ProposedRoute
from ufr_desktop.crayon.track import ferries
from ufr_desktop.ui.crayon.side import RealmSide

_SELF_EVIDENT = ("ID-12", "ER-11", "ID-14", "ER-14")  # the limit and the cash are on show


def place_words(side: RealmSide, post: Post) -> str:
    return side.board.place(post).removeprefix("a milepost ")


def errand_words(side: RealmSide, errand: Errand) -> str:
    match errand.kind:
        case "deliver":
            for demand in side.board.cards.get(errand.card, ()):
                if demand.load == errand.good and side.railway is not None:
                    return f"deliver {errand.good} for {side.realm.money(worth(*side.asker, demand))}"
        case "board":
            return "board a ship"
        case "buy spells":
            return f"buy {counted(errand.amount, 'spell')}"
        case "exchange":
            return f"buy {errand.amount}M" if errand.amount > 0 else f"sell {-errand.amount}M"
        case "cross over":
            cargo = listed(filter(None, (f"{errand.amount}M" if errand.amount else "", errand.good)))
            return f"cross over with {cargo}" if cargo else "cross over"
        case "meet":
            return "meet the ship"
    return f"{errand.kind} {errand.good}"


def arrival_words(side: RealmSide, turn: int) -> str:
    """`turn` is 0 for the company's present play, or else its next."""
    ahead = turn if side.playing else turn + 1
    return ("this turn", "next turn")[ahead] if ahead < 2 else f"in {ahead} turns"


def toll_words(side: RealmSide, route: ProposedRoute) -> list[str]:
    words, money = [], side.realm.money
    if route.end.fees:
        words.append(f"Fees {money(route.end.fees)} to {listed(map(side.view.name, route.rivals))}")
    if route.end.bribes:
        words.append(f"Bribes {money(route.end.bribes)}")
    return words


def line_warnings(side: RealmSide, line: Sections) -> list[str]:
    """What a player should know of a line besides its price."""
    company, money = side.view.table.companies[side.company], side.realm.money
    taken = dict.fromkeys(side.board.ferry_at[to] for _, to in line if to in side.board.ferry_at)
    words = [f"Takes the {ferry.name} ferry" for ferry in taken if not ferries.holds(company, ferry)]
    if (short := side.line_planner.quote(line).price - side.cash) > 0:
        words.append(f"{money(short)} more than you have")
    refusal = instalment(side.line_planner, line, side.borrow).stopped_by if side.playing else None
    if refusal and refusal.rule not in _SELF_EVIDENT:
        words.append(refusal.reason.rstrip("."))
    return words


def totals_words(side: RealmSide, expected: Forecast) -> str:
    money = side.realm.money
    amounts = {
        "pays": expected.payoffs,
        "track": expected.track,
        "fees": expected.fees,
        "fares": expected.fares,
        "purchases": expected.purchases,
    }
    parts = [f"{name} {money(amount)}" for name, amount in amounts.items() if amount]
    if expected.turns:
        parts.insert(0, counted(expected.turns, "turn"))
    text = ", ".join([*parts, f"leaving {money(expected.cash)}"])
    return f"{text[:1].upper()}{text[1:]}."


def trip_words(side: RealmSide) -> str:
    if side.editor.rough is not None:
        return "Planning the trip…"
    if side.trip.empty:
        return ""
    places = " › ".join(place_words(side, stop.post) for stop in side.trip.stops)
    return side.forecast.trouble or f"{places or 'Your orders'}: {totals_words(side, side.forecast)}"
