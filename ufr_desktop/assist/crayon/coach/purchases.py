"""Advice on a better train and a better foreman. Each joins the trip, to be bought after the move."""

import math
from collections.abc import Iterator

from ufr_desktop.assist.crayon.coach.advice import Advice, Topic
from ufr_desktop.assist.crayon.coach.position import Position
from ufr_desktop.assist.crayon.coach.questions import foreman_saving
from ufr_desktop.assist.crayon.trip import edits
from ufr_desktop.bots.crayon.moves import crews
from ufr_desktop.bots.crayon.touring.outlook import income
from ufr_desktop.core.text import counted, listed
from ufr_desktop.crayon import actions as do
from ufr_desktop.crayon.cards.pieces import LOCOMOTIVES, UPGRADE_PRICE, train_speed
from ufr_desktop.crayon.plans.model import Purchase
from ufr_desktop.crayon.track import foremen


def worth_buying(position: Position) -> Iterator[Advice]:
    planned = {purchase.kind for purchase in position.trip.purchases}
    if "foreman" not in planned:
        yield from _foreman(position)
    if "upgrade" not in planned:
        yield from _upgrade(position)


def _adding(position: Position, topic: Topic, button: str, why: str, purchase: Purchase) -> Advice:
    view = position.view
    trip = edits.add_purchase(view, view.me, view.realm, position.trip, purchase)
    return Advice(topic, button, why, orders=position.with_trip(trip))


def _foreman(position: Position) -> Iterator[Advice]:
    view, spare = position.view, position.spender.spare
    action = crews.better_foreman(position.books, position.trip, position.works, position.backbone, spare)
    if isinstance(action, do.PickForeman):
        name, price = action.name, foremen.PICK_PRICE
    elif action:
        name, price = view.table.foreman_discards[-1], foremen.DRAW_PRICE
    else:
        return
    why = f"For {view.money(price)}, {foreman_saving(position, name)}."
    yield _adding(position, Topic.FOREMAN, f"Hire {name}", why, Purchase("foreman", name))


def _upgrade(position: Position) -> Iterator[Advice]:
    view, style, action = position.view, position.books.style, position.spender.next_train()
    if action is None:
        return
    realm, old, new = view.realm, view.train.kind, action.kind
    speeds = [train_speed(view.options, realm, kind) for kind in (old, new)]
    slots = [LOCOMOTIVES[realm][kind].slots for kind in (old, new)]
    gains = [f"{speeds[1]} steps a turn for {speeds[0]}"] if speeds[1] > speeds[0] else []
    gains += [f"{slots[1]} loads for {slots[0]}"] if slots[1] > slots[0] else []
    price = UPGRADE_PRICE[realm]
    turns = math.ceil(price / (income(view, realm, style, new) - income(view, realm, style)))
    why = f"With {listed(gains)}, it earns back its {view.money(price)} in about {counted(turns, 'turn')}."
    yield _adding(position, Topic.UPGRADE, f"Upgrade to the {new}", why, Purchase("upgrade", new))
