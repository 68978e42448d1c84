"""Winning."""

from msgspec import Struct

from ufr_desktop.core.realm import Realm
from ufr_desktop.crayon.network import cities_joined
from ufr_desktop.crayon.options import Target
from ufr_desktop.crayon.state import SPENDING, Company
from ufr_desktop.crayon.step import Step
from ufr_desktop.crayon.view import View

_TIE_RAISE = 50  # UFR-43, ID-80, ER-71


class Progress(Struct, frozen=True):
    cities: int
    cash: int
    target: Target


def target(view: View, realm: Realm) -> Target:
    """UFR-42, ID-76, ER-68, ER-77. A small board asks for no more cities than it has."""
    goal = view.options.targets[realm]
    waived = view.options.cash_only and realm is Realm.EURORAILS
    raised = goal.cash + _TIE_RAISE * view.table.ties if goal.cash or goal.cities else 0
    return Target(0 if waived else min(goal.cities, len(view.boards[realm].majors)), raised)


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
    targets = {realm: target(view, realm) for realm in view.options.realms}
    it = view.table.companies[company]
    return all(not goal.cash or net_cash(it, realm) >= goal.cash for realm, goal in targets.items()) and all(
        len(cities_joined(view, company, realm)) >= goal.cities for realm, goal in targets.items()
    )


def after_turn(step: Step) -> None:
    """UFR-43, ER-69: at the end of its own turn. ID-78: at the end of anyone's, in Iron Dragon alone."""
    if len(step.table.companies) > 1 and len(step.active) == 1:  # UFR-44
        finish(step, step.active[0])
        return
    if not step.active:
        step.set_table(finished=True)
        return
    alone = Realm.EURORAILS not in step.options.realms
    seats = step.table.order
    first = seats.index(step.me)
    for company in seats[first:] + seats[:first] if alone else [step.me]:
        if company in step.active and company not in step.table.qualified and qualifies(step, company):
            if alone and not step.options.equal_turns:
                finish(step, company)
                return
            step.set_table(qualified=(*step.table.qualified, company))  # ER-72: nothing undoes this
            text = f"{step.name(company)} has reached the goal. This is the last round."
            step.tell("qualified", text, company)


def after_round(step: Step) -> None:
    """UFR-43, ID-80, ER-70, ER-71: the richest qualifier wins, and a tie raises the target."""
    money = {it: wealth(step.table.companies[it]) for it in step.table.qualified if it in step.active}
    richest = [company for company, amount in money.items() if amount == max(money.values())]
    if len(richest) == 1:
        finish(step, richest[0])
    elif richest:
        step.set_table(qualified=(), ties=step.table.ties + 1)
        step.tell("tied", f"The qualifiers are tied. Play goes on, with the cash target {_TIE_RAISE} higher.")


def finish(step: Step, winner: int) -> None:
    step.tell("won", f"{step.name(winner)} wins in round {step.table.round}.", winner)
    step.set_table(finished=True, winner=winner)
