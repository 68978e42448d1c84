"""What a company needs in each realm to win."""

from ufr_desktop.core.realm import Realm
from ufr_desktop.crayon.options import Target
from ufr_desktop.crayon.view import View

TIE_RAISE = 50  # UFR-43, ID-80, ER-71


def target(view: View, realm: Realm) -> Target:
    """UFR-42, ID-76, ER-68, ER-77. A small board asks for no more cities than it has."""
    goal = view.options.targets[realm]
    waived = view.options.cash_only and realm is Realm.EURORAILS
    raised = goal.cash + TIE_RAISE * view.table.ties if goal.cash or goal.cities else 0
    return Target(0 if waived else min(goal.cities, len(view.boards[realm].majors)), raised)


def owes_delivery_across(view: View, company: int) -> bool:
    """UFR-50: after a running start, the goal also asks for one load from the other realm."""
    asked = view.options.running_start and view.options.cross_over
    return asked and not view.table.companies[company].delivered_across
