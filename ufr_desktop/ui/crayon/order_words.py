"""Standing orders, errands and lines in words."""

from ufr_desktop.assist.crayon.orders import Errand
from ufr_desktop.assist.crayon.trips import worth
from ufr_desktop.core.text import counted, listed
from ufr_desktop.crayon.search.line_planner import Sections, instalment
from ufr_desktop.crayon.search.routes import ProposedRoute
from ufr_desktop.crayon.track import ferries
from ufr_desktop.ui.crayon.side import RealmSide

_SELF_EVIDENT = ("ID-12", "ER-11", "ID-14", "ER-14")  # the limit and the cash are on show


def errand_words(side: RealmSide, errand: Errand) -> str:
    demand = next(
        (wanted for wanted in side.board.cards.get(errand.card, ()) if wanted.load == errand.good), None
    )
    if demand is None or side.railway is None:
        return f"{errand.kind} {errand.good}"
    return f"deliver {errand.good} for {side.realm.money(worth(side.view, side.company, side.realm, demand))}"


def arrival_words(side: RealmSide, turn: int) -> str:
    if side.playing:
        return ("this turn", "next turn")[turn] if turn < 2 else f"in {turn} more turns"
    return "on your next turn" if turn == 0 else f"in {turn + 1} turns"


def toll_words(side: RealmSide, route: ProposedRoute) -> list[str]:
    fees, bribes, money = route.end.fees, route.end.bribes, side.realm.money
    rivals = listed(map(side.view.name, route.rivals))
    return ([f"Fees {money(fees)} to {rivals}"] if fees else []) + (
        [f"Bribes {money(bribes)}"] if bribes else []
    )


def line_warnings(side: RealmSide, line: Sections) -> list[str]:
    """What a player should know of a line besides its price."""
    company, money = side.view.table.companies[side.company], side.realm.money
    taken = dict.fromkeys(side.board.ferry_at[to] for _, to in line if to in side.board.ferry_at)
    words = [f"Takes the {ferry.name} ferry" for ferry in taken if not ferries.holds(company, ferry)]
    if (short := side.line_planner.quote(line).price - side.cash) > 0:
        words.append(f"{money(short)} more than you have")
    refusal = instalment(side.line_planner, line, side.borrow).stopped_by if side.playing else None
    return words + ([refusal.reason.rstrip(".")] if refusal and refusal.rule not in _SELF_EVIDENT else [])


def orders_words(side: RealmSide) -> str:
    orders, stops, sentences = side.orders, [], []
    for stop in orders.stops:
        errands = ", ".join(errand_words(side, errand) for errand in stop.errands)
        stops.append(side.board.place(stop.post) + (f" ({errands})" if errands else ""))
    if stops:
        sentences += [
            f"Route: {' › '.join(stops)}",
            *(toll_words(side, side.journey[-1]) if side.journey else ()),
        ]
    if orders.line:
        quote = side.line_planner.quote(orders.line)
        sentences.append(f"Line: {side.realm.money(quote.price)} to build, {counted(quote.turns, 'turn')}")
        sentences += line_warnings(side, orders.line)
    return " ".join(f"{sentence}." for sentence in sentences)
