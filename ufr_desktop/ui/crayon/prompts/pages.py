"""The pages behind a play's buttons: trains, foremen, the exchange, and the rarer actions."""

from functools import partial

from ufr_desktop.assist.crayon.trip import edits
from ufr_desktop.core.realm import Realm
from ufr_desktop.crayon import actions as do
from ufr_desktop.crayon import referee
from ufr_desktop.crayon.cards.pieces import FOREMEN, TALENTS, UPGRADE_PRICE, train_speed
from ufr_desktop.crayon.crossover import landfall
from ufr_desktop.crayon.plans.model import Purchase
from ufr_desktop.crayon.state import CrossingStage, Purse
from ufr_desktop.crayon.track import foremen
from ufr_desktop.crayon.trains import upgrades
from ufr_desktop.ui.crayon import acting
from ufr_desktop.ui.crayon.acting import choice
from ufr_desktop.ui.crayon.prompt import Amount, Choice, Prompt, numbered
from ufr_desktop.ui.crayon.side import RealmSide


def back(side: RealmSide) -> Choice:
    return Choice("Back", partial(side.open, None), "Esc", "previous")


def upgrade(side: RealmSide) -> Prompt:
    assert side.railway is not None
    view, planned = side.view, [item.name for item in side.trip.purchases if item.kind == "upgrade"]
    choices = []
    for engine in upgrades.next_types(side.realm, planned[-1] if planned else side.railway.train.kind):
        text = (
            f"{engine.name}\nspeed {train_speed(view.options, side.realm, engine.name)}, {engine.slots} loads"
        )
        choices.append(
            _buying(side, text, do.Upgrade(engine.name), Purchase("upgrade", engine.name), "train")
        )
    text = f"Each costs {side.realm.money(UPGRADE_PRICE[side.realm])} of a turn's 20. {_when(side)}"
    return Prompt(
        "upgrade your train",
        text if choices else "No train is better than yours.",
        numbered([*choices, back(side)]),
    )


def _after_the_move(side: RealmSide) -> bool:
    """ID-11, ER-11: buying ends the operate phase."""
    return not side.playing or (side.may_move and bool(side.trip.stops))


def _when(side: RealmSide) -> str:
    if _after_the_move(side):
        return "It joins your trip, and is bought after a move, once the cash is spare."
    return "It is bought at once if it can be, which ends the operate phase. Otherwise it joins your trip."


def _buying(side: RealmSide, text: str, action: do.Action, purchase: Purchase, icon: str) -> Choice:
    def later() -> None:
        side.page = None
        side.give(edits.add_purchase(*side.asker, side.trip, purchase))

    if _after_the_move(side) or not referee.allowed(side.view, action):
        return Choice(text, later, icon=icon)
    return choice(side, text, action, icon=icon)


def foreman(side: RealmSide) -> Prompt:
    view, discards = side.view, side.view.table.foreman_discards
    price = view.money(foremen.DRAW_PRICE)
    choices = [choice(side, f"Top of the deck\n{price}, keep or not", do.DrawForeman(), icon="card")]
    if discards:
        race = FOREMEN[discards[-1]]
        text = f"{discards[-1]}, {race}\n{price}, from the discards"
        choices.append(choice(side, text, do.DrawForeman(from_discards=True), icon=race, tip=TALENTS[race]))
    anyone = f"Anyone\n{view.money(foremen.PICK_PRICE)}"
    choices.append(Choice(anyone, partial(side.open, any_foreman), icon="foreman"))
    race = FOREMEN[view.company.foreman or ""]
    text = f"You employ {view.company.foreman}, {race}. {TALENTS[race]}"
    return Prompt("hire a foreman", text, numbered([*choices, back(side)]))


def any_foreman(side: RealmSide) -> Prompt:
    by_race = {FOREMEN[name]: name for name in foremen.for_hire(side.view)}
    choices = [
        _buying(
            side, f"{name}, {race}\n{TALENTS[race]}", do.PickForeman(name), Purchase("foreman", name), race
        )
        for race, name in sorted(by_race.items())
    ]
    return Prompt(
        f"hire for {side.realm.money(foremen.PICK_PRICE)}", _when(side), numbered([*choices, back(side)])
    )


def exchange(side: RealmSide) -> Prompt:
    view, purses = side.view, side.view.company.purses
    gp, ecu = purses[Purse.GP], purses[Purse.ECU_IRON_DRAGON]
    first = landfall.is_first(view, view.me)
    least = landfall.least_ecu(view, view.me) if first else 0
    selling = bool(side.form.get("selling", ecu > 0 and not first and view.company.crossing is None))
    most = ecu if selling else gp
    amount = min(side.form.get("amount", most if selling else min(max(least - ecu, 40), gp)), most)
    bought = -amount if selling else amount
    choices = [
        Choice("GP for ECU", partial(side.enter, "selling", False), "G", down=not selling),
        Choice("ECU for GP", partial(side.enter, "selling", True), "E", down=selling),
        back(side),
    ]
    text = (
        f"You would have {gp - bought} GP and {ecu + bought}M. Nothing moves or is built after an exchange."
    )
    if first:
        text += f" A first ship needs {least}M."
    main = choice(side, "Exchange", do.Exchange(bought), icon="exchange")
    return Prompt("exchange money", text, choices, main, Amount("Amount", 0, most, amount))


def more(side: RealmSide) -> Prompt:
    view, options = side.view, side.view.options
    choices = [choice(side, "Discard hand\nTakes the whole turn", do.DiscardHand(), "D", "discard")]
    if side.realm is Realm.EURORAILS and options.backtracking:
        turn = do.Backtrack(borrow=side.borrow)
        choices.append(choice(side, "Turn round\nTakes the whole turn", turn, "T", "refresh"))
    choices.append(choice(side, "End turn, leaving orders undone", do.EndPlay(), "E", "end-turn"))
    if options.borrowing:
        tip = "Borrow what track or fees lack, up to 20, and pay back double."
        toggle = partial(side.set, borrow=not side.borrow, page=None)
        choices.append(Choice("Borrow when short", toggle, "B", "bank", tip, side.borrow))
    sailing = view.company.crossing is not None and view.company.crossing.stage is CrossingStage.SAILING
    orders = acting.ship_orders(side).values()
    if any(order.wait or (order.goal is not None and sailing) for order in orders):
        ask = partial(acting.cancel_ship_orders, side)
        tip = "You are asked in your next ship phase, and may then steer or dismiss it."
        choices.append(Choice("Cancel the ship's orders", ask, "S", "ship", tip))
    if options.restart:
        choices.append(
            choice(side, "Restart", do.Restart(), "R", "rewind", "Give up everything and begin again.")
        )
    choices += [choice(side, "Resign", do.Resign(), "Q", "quit"), back(side)]
    return Prompt("more actions", "", choices)
