"""The pages for what a trip can hold besides deliveries, and for choosing where a load is fetched."""

from functools import partial

from msgspec.structs import replace

from ufr_desktop.assist.crayon import coach
from ufr_desktop.assist.crayon.cautions import WORKING_CAPITAL
from ufr_desktop.assist.crayon.coach import Advice
from ufr_desktop.assist.crayon.trip import edits
from ufr_desktop.boards.model import City
from ufr_desktop.core.realm import Realm
from ufr_desktop.crayon.crossover import landfall
from ufr_desktop.crayon.plans.model import Errand
from ufr_desktop.crayon.plans.upkeep import carried, good_of
from ufr_desktop.crayon.state import ECU, Card
from ufr_desktop.crayon.trains import cargo
from ufr_desktop.ui.board import marks
from ufr_desktop.ui.crayon.boards.trip_marks import line_marks
from ufr_desktop.ui.crayon.prompt import Amount, Choice, Prompt, numbered
from ufr_desktop.ui.crayon.prompts import advice, pages
from ufr_desktop.ui.crayon.prompts.pages import back
from ufr_desktop.ui.crayon.side import RealmSide

_MOST_ECU = 300


def page(side: RealmSide) -> Prompt:
    choices = [Choice("Upgrade", partial(side.open, pages.upgrade), "U", "upgrade")]
    if side.realm is Realm.IRON_DRAGON:
        choices.append(Choice("Foreman", partial(side.open, pages.any_foreman), "F", "foreman"))
    crossing = side.view.table.companies[side.company].crossing
    spell, meeting = Errand("buy spells", amount=1), Errand("meet")
    if edits.places_for(*side.asker, spell):
        text = f"Spell, {side.realm.money(cargo.SPELL_PRICE)}"
        choices.append(Choice(text, partial(_add, side, spell), "L", "spell"))
    if edits.places_for(*side.asker, Errand("exchange")):
        choices.append(Choice("Exchange", partial(side.open, _exchange_page), "X", "exchange"))
    if edits.places_for(*side.asker, Errand("cross over")) and crossing is None:
        choices.append(Choice("Cross over", partial(side.open, _crossing_page), "C", "portal"))
    if crossing and edits.places_for(*side.asker, meeting):
        meeting = Errand("meet", good_of(side.view, crossing.load, side.realm) if crossing.load else "")
        choices.append(Choice("Meet the ship", partial(_add, side, meeting), "M", "anchor"))
    ahead = side.trip.build_ahead
    tip = "Also build the track that the trip needs only after its next payday."
    choices += [
        Choice("Cheapest track to the goal", partial(ask_goal_track, side), "G", "trophy"),
        Choice(
            "Build ahead",
            partial(side.give, replace(side.trip, build_ahead=not ahead)),
            "B",
            "build",
            tip,
            ahead,
        ),
        back(side),
    ]
    return Prompt("add to your trip", "", choices)


def source_page(side: RealmSide, errands: list[Errand]) -> Prompt:
    def choose(card: Card, city: City | None) -> None:
        side.page = None
        side.editor.plan(edits.choose_source(*side.asker, side.trip, card, city))

    choices = []
    for errand in errands:
        icon = side.board.goods[errand.good].symbol
        for city in edits.sources(*side.asker, side.trip, errand.card):
            lit = partial(_lit, side, city, icon)
            text = f"{errand.good} from {city.name}"
            choices.append(Choice(text, partial(choose, errand.card, city), icon=icon, marks=lit))
        if errand.chosen:
            choices.append(Choice(f"{errand.good} from the best place", partial(choose, errand.card, None)))
    return Prompt("choose the source", "", numbered([*choices, back(side)]))


def _lit(side: RealmSide, city: City, icon: str) -> list[marks.Mark]:
    return [marks.Glow(city.centre, city.name, side.colour, icon)]


def ask_goal_track(side: RealmSide) -> None:
    def waiting(side: RealmSide) -> Prompt:
        return Prompt("Pricing the track to the goal…", "", [back(side)])

    def answered(found: Advice) -> None:
        if side.page is waiting:
            side.open(partial(_goal_page, found=found))

    side.open(waiting)
    work = partial(coach.cheapest_track_to_goal, *side.asker, side.seat_orders)
    side.controller.think(work, answered, f"goal in {side.realm}")


def _goal_page(side: RealmSide, found: Advice) -> Prompt:
    main = (
        Choice("Add it to\nthe trip", partial(advice.take, side, found), icon="build")
        if found.orders
        else None
    )
    shown = line_marks(side, found.sections, 0)
    return Prompt("the cheapest track to the goal", found.why, [back(side)], main, marks=shown)


def _exchange_page(side: RealmSide) -> Prompt:
    amount = side.form.get("amount", _usual_ecu(side))
    main = Choice(
        "Add it to\nthe trip", partial(_add, side, Errand("exchange", amount=amount)), icon="exchange"
    )
    choices = [back(side)]
    if held := _held(side):
        sell = partial(_add, side, Errand("exchange", amount=-held))
        choices.insert(0, Choice(f"Sell my {held}M instead", sell, "E", "exchange"))
    text = "The trip calls at an exchange city, and buys ECU at 1 GP for 1M."
    return Prompt("exchange on the way", text, choices, main, Amount("ECU to buy", 1, _MOST_ECU, amount))


def _crossing_page(side: RealmSide) -> Prompt:
    """The spell and the exchange that the ship needs are added with it."""
    assert side.railway is not None
    outbound, amount = side.realm is Realm.IRON_DRAGON, side.form.get("amount", _usual_ecu(side))
    goods, picked = list(dict.fromkeys(filter(None, carried(*side.asker)))), side.form.get("load", -1)
    errands = [Errand("cross over", goods[picked] if 0 <= picked < len(goods) else "", amount=amount)]
    if outbound and amount > _held(side):
        errands.insert(0, Errand("exchange", amount=amount - _held(side)))
    if outbound and not side.railway.train.spells:
        errands.insert(0, Errand("buy spells", amount=1))
    choices = [
        Choice(
            f"Ship {good}",
            partial(side.enter, "load", -1 if index == picked else index),
            "QWE"[index],
            side.board.goods[good].symbol,
            down=index == picked,
        )
        for index, good in enumerate(goods)
    ]
    ready = outbound or side.railway.train.spells
    main = Choice("Add it to\nthe trip", partial(_add, side, *errands), icon="portal") if ready else None
    text = "The trip gets what the ship needs, and hires it at the best port."
    if not ready:
        text = "The train here needs a cross-over spell, shipped from Iron Dragon."
    return Prompt(
        "cross over on the way",
        text,
        [*choices, back(side)],
        main,
        Amount("ECU aboard", 0, _MOST_ECU, amount),
    )


def _held(side: RealmSide) -> int:
    return side.view.purse(side.company, ECU[side.realm]) or 0


def _usual_ecu(side: RealmSide) -> int:
    if landfall.is_first(side.view, side.company):
        return landfall.least_ecu(side.view, side.company) + WORKING_CAPITAL
    return WORKING_CAPITAL


def _add(side: RealmSide, *errands: Errand) -> None:
    trip = side.trip
    for errand in errands:
        trip = edits.add_errand(*side.asker, trip, errand)
    side.page = None
    side.editor.plan(trip)
