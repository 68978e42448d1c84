"""Loads and cross-over spells: picking up, dropping and delivering."""

from dataclasses import dataclass

from ufr_desktop.boards.model import City, Demand
from ufr_desktop.core.errors import Refusal
from ufr_desktop.core.realm import Realm
from ufr_desktop.core.text import counted
from ufr_desktop.crayon import money
from ufr_desktop.crayon.actions import BuySpells, Deliver, Drop, PickUp
from ufr_desktop.crayon.cards.pieces import LOCOMOTIVES
from ufr_desktop.crayon.cards.restrictions import because, restrictions
from ufr_desktop.crayon.draws import hands
from ufr_desktop.crayon.events import LoadDelivered, LoadDropped, LoadPickedUp, SpellsBought
from ufr_desktop.crayon.state import Load
from ufr_desktop.crayon.state_builder import StateBuilder, without
from ufr_desktop.crayon.view import FREE, Plan, View

SPELL_PRICE = 10  # UFR-14


@dataclass(frozen=True, kw_only=True)
class DeliveryPlan(Plan):
    demand: Demand
    paid: int


def same_good(view: View, good: str, home: Realm, realm: Realm) -> str | None:
    """UFR-12: what a realm calls a good from `home`, if it has one with that symbol."""
    if home is realm:
        return good
    if home not in view.boards or realm not in view.boards:
        return None
    symbol = view.boards[home].goods[good].symbol
    return next((other.name for other in view.boards[realm].goods.values() if other.symbol == symbol), None)


def payoff(demand: Demand, load: Load, realm: Realm) -> int:
    """UFR-13: a load from the other realm pays double."""
    return demand.payoff * (1 if load.home is realm else 2)


def check_pick_up(view: View, action: PickUp) -> Plan:
    """ID-30, ER-47, ER-48."""
    city, rule = _open_city(view), view.cite("ID-30", "ER-48")
    if action.good not in city.goods:
        raise Refusal(rule, f"{city.name} does not supply {action.good}.")
    if len(view.train.loads) >= LOCOMOTIVES[view.realm][view.train.kind].slots:
        raise Refusal(rule, "The train is full.")
    if view.land.supply[action.good] == 0:
        raise Refusal(view.cite("ID-30", "ER-47"), f"Every {action.good} chip is in use.")
    return FREE


def pick_up(builder: StateBuilder, action: PickUp, plan: Plan) -> None:
    good, supply, city = action.good, builder.land.supply, _city(builder).name
    builder.set_land(supply={**supply, good: supply[good] - 1})
    builder.set_train(loads=(*builder.train.loads, Load(good, builder.realm)))
    builder.emit(LoadPickedUp(load=good, city=city), f"{builder.company.name} picks up {good} in {city}.")


def check_drop(view: View, action: Drop) -> Plan:
    """ID-31, ER-49. A strike forbids it in EuroRails only (ID-72, ER-65)."""
    (_open_city if view.realm is Realm.EURORAILS else _city)(view)
    _require_carried(view, action.load)
    return FREE


def drop(builder: StateBuilder, action: Drop, plan: Plan) -> None:
    good, city = action.load.good, _city(builder).name
    _unload(builder, action.load)
    builder.emit(LoadDropped(load=good, city=city), f"{builder.company.name} drops {good} in {city}.")


def check_deliver(view: View, action: Deliver) -> DeliveryPlan:
    """ID-33, ID-34, ER-50, ER-51."""
    city, rule = _open_city(view), view.cite("ID-33", "ER-50")
    _require_carried(view, action.load)
    if action.card not in view.railway.hand:
        raise Refusal(rule, "That card is not in your hand.")
    good = same_good(view, action.load.good, action.load.home, view.realm)
    for demand in view.board.cards[action.card]:
        if demand.city == city.name and demand.load == good:
            return DeliveryPlan(demand=demand, paid=payoff(demand, action.load, view.realm))
    raise Refusal(rule, f"That card does not ask for {action.load.good} in {city.name}.")


def deliver(builder: StateBuilder, action: Deliver, plan: DeliveryPlan) -> None:
    load, demand = action.load, plan.demand
    _unload(builder, load)
    doubled = "" if load.home is builder.realm else f", doubled for a load from {load.home.label}"
    builder.emit(
        LoadDelivered(
            load=load.good,
            home=load.home,
            city=demand.city,
            listed=demand.payoff,
            paid=plan.paid,
            card=action.card,
        ),
        f"{builder.company.name} delivers {load.good} to {demand.city} "
        f"for {builder.money(plan.paid)}{doubled}.",
    )
    if load.home is not builder.realm:
        builder.set_company(delivered_across=True)
    money.collect_payoff(builder, plan.paid)
    hands.replace_cards(builder, action.card)


def check_buy_spells(view: View, action: BuySpells) -> Plan:
    """UFR-14, UFR-15: picked up like a load, outside the 20, and in no slot."""
    city = view.board.city_at.get(view.train.at) if view.train.at is not None else None
    if not view.options.cross_over or city is None or not city.sells_spells:
        raise Refusal("UFR-14", "Cross-over spells are not sold here.")
    _open_city(view)
    if action.count < 1:
        raise Refusal("UFR-14", "Cross-over spells cannot be sold or given away.")
    money.require_cash(view, action.count * SPELL_PRICE, counted(action.count, "cross-over spell"))
    return Plan(action.count * SPELL_PRICE)


def buy_spells(builder: StateBuilder, action: BuySpells, plan: Plan) -> None:
    builder.pay(plan.cost, "spell", city=_city(builder).name)
    builder.set_train(spells=builder.train.spells + action.count)
    text = f"{builder.company.name} buys {counted(action.count, 'cross-over spell')}."
    builder.emit(SpellsBought(count=action.count), text)


def _city(view: View) -> City:
    """ID-32, ID-50, ER-31, ER-41: any milepost of a city, but no port that is only a port."""
    train = view.train
    if train.aboard and not view.play.drew_ship:
        raise Refusal("ID-50", "The train is aboard a ship.")
    if train.at is None or train.at not in view.board.city_at:
        raise Refusal(view.cite("ID-32", "ER-48"), "Loads are handled only in cities.")
    return view.board.city_at[train.at]


def _open_city(view: View) -> City:
    city = _city(view)
    if card := restrictions(view).struck.get(city.name):
        raise because(card, f"no loads are handled in {city.name}.")
    return city


def _require_carried(view: View, load: Load) -> None:
    if load not in view.train.loads:
        raise Refusal(view.cite("ID-34", "ER-51"), f"The train carries no such {load.good}.")


def _unload(builder: StateBuilder, load: Load) -> None:
    builder.set_train(loads=without(builder.train.loads, load))
    builder.return_chips(load)
