"""The story of a crayon game: income, fees, the best deliveries and the voyages. All of it is public."""

from collections import Counter
from dataclasses import dataclass

from ufr_desktop.core.realm import Realm
from ufr_desktop.crayon.crossover.harbour import describe
from ufr_desktop.crayon.events import FeePaid, LoadDelivered, Resigned
from ufr_desktop.crayon.money import TRACK_FEE
from ufr_desktop.crayon.ship_events import ShipCastOff, ShipHired, ShipLanded, ShipLeft
from ufr_desktop.crayon.state import Load
from ufr_desktop.crayon.view import View
from ufr_desktop.session.report import Chart, Past, Tale

_BEST = 6  # deliveries

Sums = Counter[tuple[str, str]]  # by realm and company


@dataclass
class _Voyage:
    hired: ShipHired
    aboard: str = ""
    landed: ShipLanded | None = None
    ended: bool = False


def income(past: Past[View]) -> list[Chart]:
    """For each realm, what deliveries and rivals' fees brought in each round."""
    view, earned = past.view, Counter[tuple[str, str, int | str]]()
    for _, event in past.events:
        if isinstance(event, LoadDelivered):
            earned[event.realm, event.actor, event.round] += event.paid
    for fee in _fees_received(past):
        earned[fee.realm, fee.to, fee.round] += TRACK_FEE
    rounds = range(1, max(view.table.round, 1) + 1)
    return [
        Chart(
            f"Income by round in {realm.label}",
            [str(round) for round in rounds],
            [[earned[realm, name, round] for round in rounds] for name in _names(view)],
        )
        for realm in view.options.realms
    ]


def tales(past: Past[View]) -> list[Tale]:
    return [_best_deliveries(past), _fees(past), *([_voyages(past)] if past.view.options.cross_over else [])]


def _names(view: View) -> list[str]:
    return [company.name for company in view.table.companies]


def _fees_received(past: Past[View]) -> list[FeePaid]:
    """UFR-44: those on a resigned company's track go to the bank."""
    resigned, fees = set(), []
    for _, event in past.events:
        if isinstance(event, Resigned):
            resigned.add(event.actor)
        elif isinstance(event, FeePaid) and event.to not in resigned:
            fees.append(event)
    return fees


def _fees(past: Past[View]) -> Tale:
    paid = Sums((event.realm, event.actor) for _, event in past.events if isinstance(event, FeePaid))
    earned = Sums((fee.realm, fee.to) for fee in _fees_received(past))

    def money(fees: Sums, name: str) -> str:
        realms = [realm for realm in past.view.options.realms if fees[realm, name]]
        return " + ".join(realm.money(TRACK_FEE * fees[realm, name]) for realm in realms) or "–"

    names = enumerate(_names(past.view) if paid else [])
    rows = [(company, [money(paid, name), money(earned, name)]) for company, name in names]
    return Tale("Track fees", ["Paid", "Earned"], rows, "Nobody has run on a rival's track.")


def _best_deliveries(past: Past[View]) -> Tale:
    names = _names(past.view)
    deliveries = [event for _, event in past.events if isinstance(event, LoadDelivered)]
    rows = [
        (
            names.index(best.actor),
            [
                f"{best.load} to {best.city}" + (", doubled" if best.paid > best.listed else ""),
                str(best.round),
                Realm(best.realm).money(best.paid),
            ],
        )
        for best in sorted(deliveries, key=lambda delivery: -delivery.paid)[:_BEST]
    ]
    return Tale("Best deliveries", ["Load", "Round", "Paid"], rows, "Nothing has been delivered.")


def _voyages(past: Past[View]) -> Tale:
    voyages: list[_Voyage] = []
    latest: dict[str, _Voyage] = {}  # UFR-18: a company has one ship at a time
    for _, event in past.events:
        if isinstance(event, ShipHired):
            voyages.append(_Voyage(event))
            latest[event.actor] = voyages[-1]
        elif (voyage := latest.get(event.actor)) is None:
            continue
        elif isinstance(event, ShipCastOff):
            load = Load(event.load, Realm(voyage.hired.realm)) if event.load else None
            voyage.aboard = describe(event.ecu, event.spells, load)
        elif isinstance(event, ShipLanded):
            voyage.landed = event
        elif isinstance(event, ShipLeft | Resigned):
            voyage.ended = True
    names = _names(past.view)
    rows = [(names.index(voyage.hired.actor), _voyage_cells(voyage)) for voyage in voyages]
    return Tale("Voyages", ["Passage", "Aboard", "Rounds"], rows, "No ship has crossed over.")


def _voyage_cells(voyage: _Voyage) -> list[str]:
    hired, landed = voyage.hired, voyage.landed
    if landed is None:
        fate = "given up" if voyage.ended else "under way"
        return [f"From {hired.port}, {fate}", voyage.aboard, f"{hired.round}–"]
    return [f"{hired.port} to {landed.port}", voyage.aboard, f"{hired.round}–{landed.round}"]
