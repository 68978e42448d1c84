"""Better trains."""

from ufr_desktop.core.errors import Refusal
from ufr_desktop.core.realm import Realm
from ufr_desktop.core.text import listed
from ufr_desktop.crayon import money
from ufr_desktop.crayon.actions import Upgrade
from ufr_desktop.crayon.cards.event_cards import Effect
from ufr_desktop.crayon.cards.pieces import LOCOMOTIVES, UPGRADE_PRICE, Locomotive
from ufr_desktop.crayon.cards.restrictions import restrictions
from ufr_desktop.crayon.draws import losses
from ufr_desktop.crayon.events import TrainUpgraded
from ufr_desktop.crayon.state_builder import StateBuilder
from ufr_desktop.crayon.view import Plan, View


def next_types(realm: Realm, kind: str) -> list[Locomotive]:
    """ID-37, ID-40, ER-16: one level up, never sideways or down."""
    types = LOCOMOTIVES[realm]
    return [locomotive for locomotive in types.values() if locomotive.level == types[kind].level + 1]


def check_upgrade(view: View, action: Upgrade) -> Plan:
    realm, kind = view.realm, view.train.kind
    offered = {locomotive.name: locomotive for locomotive in next_types(realm, kind)}
    if action.kind not in offered:
        reason = f"Your {kind} upgrades to {listed(offered, 'or')}." if offered else "No train is better."
        raise Refusal(view.cite("ID-37", "ER-16"), reason)
    restrictions(view).forbid(Effect.WIZARDS_STRIKE, "no locomotive can be upgraded.")
    railways = (company.railways.get(realm) for company in view.table.companies)
    in_use = sum(railway.train.kind == action.kind for railway in railways if railway)
    if in_use == offered[action.kind].cards:
        raise Refusal("ID-39", f"Every {action.kind} is in use.")
    cost = UPGRADE_PRICE[realm]
    money.require_allowance(view, cost, "An upgrade")
    money.require_cash(view, cost, "An upgrade")
    return Plan(cost)


def upgrade(builder: StateBuilder, action: Upgrade, plan: Plan) -> None:
    money.spend_allowance(builder, plan.cost, "upgrade")
    builder.set_train(kind=action.kind)
    builder.emit(TrainUpgraded(kind=action.kind), f"{builder.company.name} upgrades to the {action.kind}.")
    builder.ask_first(*losses.shed_surplus(builder))  # ID-40
