"""Winning."""

from msgspec import Struct

from ufr_desktop.core.realm import Realm
from ufr_desktop.crayon.events import GameWon, Qualified, Tied
from ufr_desktop.crayon.goal import TIE_RAISE, owes_delivery_across, target
from ufr_desktop.crayon.options import Target
from ufr_desktop.crayon.state import SPENDING, Company
from ufr_desktop.crayon.state_builder import StateBuilder
from ufr_desktop.crayon.track.network import cities_joined
from ufr_desktop.crayon.view import View


class Progress(Struct, frozen=True):
    cities: int
    cash: int
    target: Target


def net_cash(company: Company, realm: Realm) -> int:
    """ER-69: less any debt."""
    railway = company.railways.get(realm)
    return company.purses[SPENDING[realm]] - (railway.debt if railway else 0)


def wealth(company: Company) -> int:
    """UFR-43: all four purses."""
    return sum(company.purses.values()) - sum(railway.debt for railway in company.railways.values())


def progress(view: View, company: int, realm: Realm) -> Progress:
    cash = net_cash(view.table.companies[company], realm)
    return Progress(len(cities_joined(view, company, realm)), cash, target(view, realm))


def qualifies(view: View, company: int) -> bool:
    if owes_delivery_across(view, company):
        return False
    targets = {realm: target(view, realm) for realm in view.options.realms}
    contender = view.table.companies[company]
    return all(
        not goal.cash or net_cash(contender, realm) >= goal.cash for realm, goal in targets.items()
    ) and all(len(cities_joined(view, company, realm)) >= goal.cities for realm, goal in targets.items())


def after_turn(builder: StateBuilder) -> None:
    """UFR-43, ER-69: at the end of its own turn. ID-78: at the end of anyone's, in Iron Dragon alone."""
    if len(builder.table.companies) > 1 and len(builder.active) == 1:  # UFR-44
        finish(builder, builder.active[0])
        return
    if not builder.active:
        builder.set_table(finished=True)
        return
    alone = Realm.EURORAILS not in builder.options.realms
    seats = builder.table.order
    first = seats.index(builder.me)
    for company in seats[first:] + seats[:first] if alone else [builder.me]:
        if (
            company in builder.active
            and company not in builder.table.qualified
            and qualifies(builder, company)
        ):
            if alone and not builder.options.equal_turns:
                finish(builder, company)
                return
            builder.set_table(qualified=(*builder.table.qualified, company))  # ER-72: nothing undoes this
            text = f"{builder.name(company)} has reached the goal. This is the last round."
            builder.emit(Qualified(), text, company)


def after_round(builder: StateBuilder) -> None:
    """UFR-43, ID-80, ER-70, ER-71: the richest qualifier wins, and a tie raises the target."""
    money = {
        company: wealth(builder.table.companies[company])
        for company in builder.table.qualified
        if company in builder.active
    }
    richest = [company for company, amount in money.items() if amount == max(money.values())]
    if len(richest) == 1:
        finish(builder, richest[0])
    elif richest:
        builder.set_table(qualified=(), ties=builder.table.ties + 1)
        builder.emit(
            Tied(), f"The qualifiers are tied. Play goes on, with the cash target {TIE_RAISE} higher."
        )


def finish(builder: StateBuilder, winner: int) -> None:
    builder.emit(GameWon(), f"{builder.name(winner)} wins in round {builder.table.round}.", winner)
    builder.set_table(finished=True, winner=winner)
