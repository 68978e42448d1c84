"""Drafting and hiring foremen."""

from ufr_desktop.core.errors import Refusal
from ufr_desktop.core.realm import Realm
from ufr_desktop.crayon import money
from ufr_desktop.crayon.actions import DrawForeman, KeepForeman, PickForeman
from ufr_desktop.crayon.cards.event_cards import Effect
from ufr_desktop.crayon.cards.pieces import FOREMEN, foreman_deck
from ufr_desktop.crayon.cards.restrictions import restrictions
from ufr_desktop.crayon.events import ForemanDeclined, ForemanDrawn, ForemanHired
from ufr_desktop.crayon.state import Task, TaskKind
from ufr_desktop.crayon.state_builder import StateBuilder, without
from ufr_desktop.crayon.view import FREE, Plan, View

DRAW_PRICE = 1  # ID-43
PICK_PRICE = 5
_FIRST_COMPULSORY_DEAL = 3  # ID-5


def for_hire(view: View) -> list[str]:
    """ID-44: those in the deck or its discards."""
    employed = {company.foreman for company in view.table.companies}
    return [name for name in foreman_deck(view.options) if name not in employed]


def deal(builder: StateBuilder) -> None:
    """ID-5: equal shares to those who have kept none, until all have one."""
    pile = builder.chance.shuffled("foremen", for_hire(builder))
    waiting = [company for company in builder.active if builder.table.companies[company].foreman is None]
    share = len(pile) // max(len(waiting), 1)
    hands = []
    for company in waiting:
        hands.append(Task(TaskKind.DRAFT, company, Realm.IRON_DRAGON, pile[:share]))
        pile = pile[share:]
    builder.set_secret(foremen=pile)
    builder.set_table(deals=builder.table.deals + 1)
    builder.done(*hands, *([builder.task] if hands else []))


def check_keep(view: View, action: KeepForeman) -> Plan:
    drafting = view.task.kind is TaskKind.DRAFT
    if action.name is not None and action.name not in view.task.cards:
        raise Refusal("ID-5" if drafting else "ID-43", "That foreman is not on offer.")
    if action.name is None and drafting and view.table.deals >= _FIRST_COMPULSORY_DEAL:
        raise Refusal("ID-5", "From the third deal on, you must keep a foreman.")
    return FREE


def keep(builder: StateBuilder, action: KeepForeman, plan: Plan) -> None:
    if builder.task.kind is TaskKind.DRAFT:
        builder.set_secret(
            foremen=(*builder.secret.foremen, *(name for name in builder.task.cards if name != action.name))
        )
    elif action.name is None:
        builder.set_table(foreman_discards=(*builder.table.foreman_discards, *builder.task.cards))
    if action.name is None:
        builder.emit(ForemanDeclined(), f"{builder.company.name} takes no new foreman.")
    else:
        _employ(builder, action.name)
    builder.done()


def check_draw(view: View, action: DrawForeman) -> Plan:
    plan = _check_hire(view, DRAW_PRICE)
    if action.from_discards and not view.table.foreman_discards:
        raise Refusal("ID-43", "No foreman has been discarded.")
    return plan


def draw(builder: StateBuilder, action: DrawForeman, plan: Plan) -> None:
    money.spend_allowance(builder, plan.cost, "foreman")
    discards, pile = builder.table.foreman_discards, builder.secret.foremen
    if action.from_discards:
        name, discards = discards[-1], discards[:-1]
    else:
        if not pile:  # ID-1
            pile, discards = builder.chance.shuffled("foremen", discards), ()
        name, pile = builder.chance.draw(pile)
        builder.set_secret(foremen=pile)
    builder.set_table(foreman_discards=discards)
    builder.emit(ForemanDrawn(foreman=name), f"{builder.company.name} interviews {name} ({FOREMEN[name]}).")
    builder.ask_first(Task(TaskKind.FOREMAN, builder.me, builder.realm, (name,)))


def check_pick(view: View, action: PickForeman) -> Plan:
    plan = _check_hire(view, PICK_PRICE)
    if action.name not in for_hire(view):
        raise Refusal("ID-44", "That foreman is not for hire.")
    return plan


def pick(builder: StateBuilder, action: PickForeman, plan: Plan) -> None:
    money.spend_allowance(builder, plan.cost, "foreman")
    discards = builder.table.foreman_discards
    if action.name in discards:
        builder.set_table(foreman_discards=without(discards, action.name))
    pile = (name for name in builder.secret.foremen if name != action.name)
    builder.set_secret(foremen=builder.chance.shuffled("foremen", pile))
    _employ(builder, action.name)


def discharge(builder: StateBuilder) -> None:
    if builder.company.foreman is not None:
        builder.set_table(foreman_discards=(*builder.table.foreman_discards, builder.company.foreman))
        builder.set_company(foreman=None)


def _check_hire(view: View, cost: int) -> Plan:
    if view.realm is not Realm.IRON_DRAGON:
        raise Refusal("UFR-11", "Foremen stay in Iron Dragon.")
    restrictions(view).forbid(Effect.ROGUE_MAGIC, "nobody may change foreman.")
    money.require_allowance(view, cost, "Hiring")
    money.require_cash(view, cost, "Hiring")
    return Plan(cost)


def _employ(builder: StateBuilder, name: str) -> None:
    """ID-41: always exactly one."""
    discharge(builder)
    builder.set_company(foreman=name)
    builder.emit(ForemanHired(foreman=name), f"{builder.company.name} employs {name} ({FOREMEN[name]}).")
