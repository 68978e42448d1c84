"""Who holds a ferry, and who may."""

from ufr_desktop.boards.model import Board, Ferry
from ufr_desktop.core.errors import Refusal
from ufr_desktop.core.realm import Realm
from ufr_desktop.crayon.state import Company
from ufr_desktop.crayon.view import View

PLACES = 2  # ER-39


def named(board: Board, name: str) -> Ferry:
    return next(ferry for ferry in board.ferries if ferry.name == name)


def holds(company: Company, ferry: Ferry) -> bool:
    railway = company.railways.get(Realm.EURORAILS)
    return railway is not None and ferry.name in railway.ferries


def holders(view: View, ferry: Ferry) -> list[int]:
    return [index for index, company in enumerate(view.table.companies) if holds(company, ferry)]


def has_place(company: Company, ferry: Ferry) -> bool:
    """UFR-40: a reserved place counts as held."""
    return holds(company, ferry) or (company.duty is not None and company.duty.ferry == ferry.name)


def free_places(view: View, ferry: Ferry) -> int:
    return PLACES - sum(has_place(company, ferry) for company in view.table.companies)


def no_place(view: View, company: int, ferry: Ferry) -> Refusal | None:
    """Why this company cannot take a place on the ferry, if it cannot."""
    companies = view.table.companies
    if has_place(companies[company], ferry):
        return None
    if free_places(view, ferry) <= 0:
        return Refusal("ER-39", f"Both places on the {ferry.name} ferry are taken.")
    if ferry.channel:
        channel = [line for line in view.boards[Realm.EURORAILS].ferries if line.channel]
        owed = [
            other for other in view.active if not any(has_place(companies[other], line) for line in channel)
        ]
        if company not in owed and sum(free_places(view, line) for line in channel) <= len(owed):
            return Refusal("ER-40", "The Channel ferry places that are left are owed to companies with none.")
    return None
