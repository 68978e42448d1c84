"""A trip in words: a name for its button, and what it is worth."""

from ufr_desktop.core.text import counted, listed
from ufr_desktop.crayon.crossover import harbour
from ufr_desktop.crayon.plans.forecast import Forecast
from ufr_desktop.crayon.plans.model import TripOrders
from ufr_desktop.crayon.state import Purse
from ufr_desktop.crayon.view import View


def title(view: View, trip: TripOrders) -> str:
    """Its first two jobs, with any business of a ship first."""
    by_sea, deliveries = [], []
    crosses = any(trip.errands("cross over"))
    for stop in trip.stops:
        place = view.board.ports.get(stop.post) or view.board.place(stop.post)
        for errand in stop.errands:
            match errand.kind:
                case "deliver":
                    deliveries.append(f"{errand.good} to {place}")
                case "buy spells":
                    by_sea.append(f"Buy spells in {place}")
                case "exchange" if not crosses:
                    by_sea.append(f"Exchange in {place}")
                case "cross over":
                    by_sea.append(f"Cross over from {place}")
                case "meet":
                    by_sea.append(f"Meet the ship at {place}")
    jobs = by_sea + deliveries
    return ", ".join(jobs[:2]) + (f" and {len(jobs) - 2} more" if len(jobs) > 2 else "")


def gain(expected: Forecast) -> int:
    """Track stays the company's, so it takes nothing off."""
    return expected.payoffs - expected.fees - expected.fares


def worth(view: View, trip: TripOrders, expected: Forecast) -> str:
    """A clause, which follows "in"."""
    money, costs, crossing, parts = view.money, expected.fees + expected.fares, view.company.crossing, []
    if gain(expected) > 0:
        earned = f"earns {money(gain(expected))}"
        parts.append(f"{earned} after {money(costs)} of fees and fares" if costs else earned)
    elif expected.payoffs:
        parts.append(f"pays {money(expected.payoffs)} toward {money(costs)} of fees and fares")
    for errand in trip.errands("cross over"):
        cargo = listed(filter(None, (f"{errand.amount}M" if errand.amount else "", errand.good)))
        parts.append(f"ships {cargo or 'what it can spare'} to {view.realm.other.label}")
    for errand in trip.errands("buy spells"):
        parts.append(f"buys {counted(errand.amount, 'spell')} for crossing over")
    if crossing and any(trip.errands("meet")):
        aboard = harbour.describe(view.company.purses[Purse.ECU_SHIP], crossing.spells, crossing.load)
        parts.append(f"takes {aboard} from your ship")
    parts += [f"sells {-errand.amount}M" for errand in trip.errands("exchange") if errand.amount < 0]
    if expected.track:
        parts.append(f"turns {money(expected.track)} of cash into track that you keep")
    return f"{counted(expected.turns, 'turn')} it {listed(parts or ['reaches its last stop'])}"
