"""Drafting and hiring foremen."""

from ufr_desktop.core.errors import Refusal
from ufr_desktop.core.realm import Realm
from ufr_desktop.crayon import money
from ufr_desktop.crayon.actions import DrawForeman, KeepForeman, PickForeman
from ufr_desktop.crayon.event_cards import Effect
from ufr_desktop.crayon.pieces import FOREMEN, foreman_deck
from ufr_desktop.crayon.restrictions import restrictions
from ufr_desktop.crayon.state import Kind, Task
from ufr_desktop.crayon.step import Step, without
from ufr_desktop.crayon.view import FREE, Plan, View

DRAW_PRICE = 1  # ID-43
PICK_PRICE = 5
_FIRST_COMPULSORY_DEAL = 3  # ID-5


def for_hire(view: View) -> list[str]:
    """ID-44: those in the deck or its discards."""
    employed = {company.foreman for company in view.table.companies}
    return [name for name in foreman_deck(view.options) if name not in employed]


def deal(step: Step) -> None:
    """ID-5: equal shares to those who have kept none, until all have one."""
    pile = step.chance.shuffled("foremen", for_hire(step))
    waiting = [company for company in step.active if step.table.companies[company].foreman is None]
    share = len(pile) // max(len(waiting), 1)
    hands = []
    for company in waiting:
        hands.append(Task(Kind.DRAFT, company, Realm.IRON_DRAGON, pile[:share]))
        pile = pile[share:]
    step.set_secret(foremen=pile)
    step.set_table(deals=step.table.deals + 1)
    step.done(*hands, *([step.task] if hands else []))


def check_keep(view: View, action: KeepForeman) -> Plan:
    drafting = view.task.kind is Kind.DRAFT
    if action.name is not None and action.name not in view.task.cards:
        raise Refusal("ID-5" if drafting else "ID-43", "That foreman is not on offer.")
    if action.name is None and drafting and view.table.deals >= _FIRST_COMPULSORY_DEAL:
        raise Refusal("ID-5", "From the third deal on, you must keep a foreman.")
    return FREE


def keep(step: Step, action: KeepForeman, plan: Plan) -> None:
    if step.task.kind is Kind.DRAFT:
        step.set_secret(foremen=(*step.secret.foremen, *(it for it in step.task.cards if it != action.name)))
    elif action.name is None:
        step.set_table(foreman_discards=(*step.table.foreman_discards, *step.task.cards))
    if action.name is None:
        step.tell("foreman_declined", f"{step.company.name} takes no new foreman.")
    else:
        _employ(step, action.name)
    step.done()


def check_draw(view: View, action: DrawForeman) -> Plan:
    plan = _check_hire(view, DRAW_PRICE)
    if action.from_discards and not view.table.foreman_discards:
        raise Refusal("ID-43", "No foreman has been discarded.")
    return plan


def draw(step: Step, action: DrawForeman, plan: Plan) -> None:
    money.spend_allowance(step, plan.cost, "foreman")
    discards, pile = step.table.foreman_discards, step.secret.foremen
    if action.from_discards:
        name, discards = discards[-1], discards[:-1]
    else:
        if not pile:  # ID-1
            pile, discards = step.chance.shuffled("foremen", discards), ()
        name, pile = step.chance.draw(pile)
        step.set_secret(foremen=pile)
    step.set_table(foreman_discards=discards)
    step.tell("foreman_drawn", f"{step.company.name} interviews {name} ({FOREMEN[name]}).", foreman=name)
    step.ask_first(Task(Kind.FOREMAN, step.me, step.realm, (name,)))


def check_pick(view: View, action: PickForeman) -> Plan:
    plan = _check_hire(view, PICK_PRICE)
    if action.name not in for_hire(view):
        raise Refusal("ID-44", "That foreman is not for hire.")
    return plan


def pick(step: Step, action: PickForeman, plan: Plan) -> None:
    money.spend_allowance(step, plan.cost, "foreman")
    discards = step.table.foreman_discards
    if action.name in discards:
        step.set_table(foreman_discards=without(discards, action.name))
    pile = (name for name in step.secret.foremen if name != action.name)
    step.set_secret(foremen=step.chance.shuffled("foremen", pile))
    _employ(step, action.name)


def discharge(step: Step) -> None:
    if step.company.foreman is not None:
        step.set_table(foreman_discards=(*step.table.foreman_discards, step.company.foreman))
        step.set_company(foreman=None)


def _check_hire(view: View, cost: int) -> Plan:
    if view.realm is not Realm.IRON_DRAGON:
        raise Refusal("UFR-11", "Foremen stay in Iron Dragon.")
    restrictions(view).forbid(Effect.ROGUE_MAGIC, "nobody may change foreman.")
    money.require_allowance(view, cost, "Hiring")
    money.require_cash(view, cost, "Hiring")
    return Plan(cost)


def _employ(step: Step, name: str) -> None:
    """ID-41: always exactly one."""
    discharge(step)
    step.set_company(foreman=name)
    step.tell("foreman_hired", f"{step.company.name} employs {name} ({FOREMEN[name]}).", foreman=name)
