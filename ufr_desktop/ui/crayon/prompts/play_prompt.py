"""The prompt during a play, and while waiting for one."""

import textwrap
from functools import lru_cache, partial

from msgspec.structs import replace

from ufr_desktop.assist.crayon import cautions
from ufr_desktop.assist.crayon.order_runner import Part
from ufr_desktop.assist.crayon.trip.press import Press, next_press
from ufr_desktop.core.realm import Realm
from ufr_desktop.core.text import counted
from ufr_desktop.crayon import actions as do
from ufr_desktop.crayon import money, referee
from ufr_desktop.crayon.cards.pieces import half
from ufr_desktop.crayon.crossover import harbour, landfall
from ufr_desktop.crayon.plans.model import TripOrders
from ufr_desktop.crayon.search.line_planner import instalment
from ufr_desktop.crayon.state import CrossingStage, PlayPhase, TaskKind
from ufr_desktop.crayon.trains import cargo, upgrades
from ufr_desktop.ui.crayon import undoing
from ufr_desktop.ui.crayon.acting import choice
from ufr_desktop.ui.crayon.boards import aiming
from ufr_desktop.ui.crayon.boards.trip_marks import line_marks
from ufr_desktop.ui.crayon.order_words import trip_words
from ufr_desktop.ui.crayon.prompt import Choice, Prompt
from ufr_desktop.ui.crayon.prompts import advice, extras, pages, waiting, wishes
from ufr_desktop.ui.crayon.prompts.questions import QUESTIONS, load_icon, load_words
from ufr_desktop.ui.crayon.prompts.ways_out import with_ways_out
from ufr_desktop.ui.crayon.side import RealmSide

_LABEL_WIDTH, _LABEL_LINES = 26, 6  # of the big button
_TIE = "\N{NO-BREAK SPACE}"
_next_press = lru_cache(maxsize=2)(next_press)  # a prompt is made many times for one view


def prompt_for(side: RealmSide) -> Prompt:
    """It names the person whom it asks."""
    if side.page is not None:
        prompt = side.page(side)
    elif not side.deciding:
        return _with_table_tools(side, waiting.waiting(side, _planning(side)))
    else:
        kind = side.view.task.kind
        prompt = advice.with_advice(side, _play(side) if kind is TaskKind.PLAY else _question(side))
        prompt = _with_table_tools(side, prompt)
    if prompt.title[:1].islower():
        where = f"  ·  {side.stage.realm.label}" if side.view.options.cross_over else ""
        prompt.title = f"{side.person}, {prompt.title}{where}"
    return prompt


def _with_table_tools(side: RealmSide, prompt: Prompt) -> Prompt:
    """What partners need of each other, and at one screen their own undo and their turn at the keys."""
    controller, chairs = side.controller, side.controller.chairs
    if not side.seated or side.covered or not side.view.options.cross_over:
        return prompt
    if controller.person(side.company, side.realm.other) != side.person and (
        side.playing or not side.deciding
    ):
        tip = "Tell your partner what to send."
        prompt.tools.append(Choice("Wish", partial(wishes.ask, side), "Y", "star", tip))
    if side.desks.apart and not side.desks.monitors:
        pinned, here = chairs.pinned == side.place, chairs.keys_place() == side.place
        tip = "Keep the keys on this side. Otherwise they follow the decision (Ctrl+K)."
        pin = partial(chairs.pin, "" if pinned else side.place)
        prompt.tools += [
            Choice("Undo", partial(undoing.undo, [side]), icon="undo", barred=not undoing.can_undo([side])),
            Choice("Keys are here" if here else "Take the keys", pin, "", "keyboard", tip, pinned),
        ]
    return prompt


def _question(side: RealmSide) -> Prompt:
    """Where the trip has an answer and the question no big button of its own, that answer is on it."""
    prompt = QUESTIONS[side.view.task.kind](side)
    if not side.orders.empty and (press := _press(side)).deeds:
        prompt.main = prompt.main or _big_button(side, press)
    return prompt


def _planning(side: RealmSide) -> list[Choice]:
    build = partial(side.set, building=not side.building, via=[])
    quickest = partial(side.set, quickest=not side.quickest)
    choices = [
        Choice(
            "Build",
            build,
            "B",
            "build",
            "Clicks build at once, even where the train could go.",
            side.building,
        ),
        Choice(
            "Shortest",
            quickest,
            "S",
            "fast",
            "The shortest line or quickest route, not the cheapest.",
            side.quickest,
        ),
    ]
    tip = "Add an upgrade, a foreman, a spell, an exchange, a crossing or the track to the goal."
    return [
        *choices,
        Choice("Add", partial(side.open, extras.page), "*", "add", tip),
        Choice("Clear trip", partial(side.give, TripOrders()), "K", "erase", barred=side.trip.empty),
    ]


def _play(side: RealmSide) -> Prompt:
    view = side.view
    if view.play.lost:
        turn = choice(side, "Turn round", do.Backtrack(borrow=view.options.borrowing), "T", "refresh")
        return Prompt(
            "this turn is lost",
            "You may still use it to turn round.",
            [turn],
            _big_button(side, _press(side)),
        )
    title, text, hint = _situation(side)
    best = not upgrades.next_types(side.realm, view.train.kind)
    tools = [
        *_planning(side),
        Choice("Upgrade", partial(side.open, pages.upgrade), "U", "upgrade", barred=best),
    ]
    if side.realm is Realm.IRON_DRAGON:
        tools.append(Choice("Foreman", partial(side.open, pages.foreman), "F", "foreman"))
    tools.append(
        Choice("More", partial(side.open, pages.more), "M", "menu", "Discard hand, resign and others.")
    )
    if len(view.table.order) > 1 and waiting.has_plan(side):
        tools.append(waiting.ready_tool(side))
    text = " ".join(filter(None, (text, trip_words(side))))
    prompt = Prompt(title, text, [*_cargo(side), *_ships(side)], _main(side), hint=hint, tools=tools)
    return with_ways_out(side, prompt)


def _situation(side: RealmSide) -> tuple[str, str, str]:
    """A title, what is special about this play, and a hint."""
    view, play = side.view, side.view.play
    left = f"{view.money(money.BUILD_LIMIT - play.spent)} of the 20 left"
    if duty := landfall.duty_here(view):
        return f"join a major city to the {duty.ferry} ferry", "The train waits until that line is built.", ""
    if play.phase is PlayPhase.EXCHANGE:
        return (
            "end your turn" + (" to load the ship" if harbour.in_port(view, CrossingStage.HIRED) else ""),
            "",
            "",
        )
    if harbour.in_port(view, CrossingStage.HIRED):
        first = "build and exchange" if money.exchange_here(view) else "build"
        return f"{first}, then load the ship", f"{left}.", "ECU go aboard when you end the turn."
    if rule := harbour.handling_cargo(view):
        work = "loading" if rule == "UFR-23" else "unloading"
        return f"your train spends this turn {work}", f"You may still build: {left}.", ""
    if play.phase is PlayPhase.BUILD:
        hint = "Tick demands to plan a trip: click them on your cards. Or click a place to build to it."
        return f"build: {left}", "", hint
    if view.train.at is None and side.trip.stops:
        return "start your train", "", "It starts where your trip does, or click another city."
    if view.train.at is None:
        return "click the city where your train starts", "", "It may load there at once."
    if play.halted or not play.steps:
        return "build or end your turn", "", "Click a place off your track for the cheapest line to it."
    rate = " at half rate" if play.halved else ""
    hint = "Tick demands, or click where to go; Shift+click adds stops. A place off your track gets a line."
    ferry = view.train.at in side.board.ferry_at and not (play.moved or play.halved)
    text = f"By ferry you have {half(play.steps)}." if ferry else ""
    return f"{'sail' if view.train.aboard else 'move'}: {counted(play.steps, 'step')} left{rate}", text, hint


def _cargo(side: RealmSide) -> list[Choice]:
    view, train = side.view, side.view.train
    city = side.board.city_at.get(train.at) if train.at is not None else None
    if city is None or view.play.phase is not PlayPhase.OPERATE or harbour.handling_cargo(view):
        return []
    loads = list(dict.fromkeys(train.loads))
    found: list[Choice] = []
    offers = ((do.Deliver(card, load), load) for card in view.railway.hand for load in loads)
    for deliver, load in offers:
        if isinstance(plan := referee.check(view, deliver), cargo.DeliveryPlan):
            text = f"Deliver {load.good} for {view.money(plan.paid)}"
            found.append(
                choice(side, text, deliver, "DJH"[len(found) : len(found) + 1], load_icon(side, load))
            )
    for key, good in zip("POI", city.goods, strict=False):
        found.append(choice(side, f"Pick up {good}", do.PickUp(good), key, side.board.goods[good].symbol))
    found += [choice(side, f"Pick up {good}", do.PickUp(good)) for good in city.goods[3:]]
    for key, load in zip("QWE", loads, strict=False):
        found.append(choice(side, f"Drop {load_words(side, load)}", do.Drop(load), key, "drop"))
    if city.sells_spells and view.options.cross_over:
        text = f"Buy a cross-over spell, {view.money(cargo.SPELL_PRICE)}"
        found.append(choice(side, text, do.BuySpells(), "L", "spell"))
    return found


def _ships(side: RealmSide) -> list[Choice]:
    view, found = side.view, []
    operating = view.play.phase is PlayPhase.OPERATE and not harbour.handling_cargo(view)
    if view.train.at in side.board.ports and operating and not view.play.drew_ship:
        if view.train.aboard:
            found.append(choice(side, "Go ashore", do.GoAshore(), "G", "anchor"))
        elif side.realm is Realm.IRON_DRAGON:
            found.append(choice(side, "Board a ship", do.DrawShip(), "G", "ship", "It carries the train."))
        if view.options.cross_over and not view.train.aboard:
            tip = f"Send a ship to {side.realm.other.label}. The train stays here."
            found.append(choice(side, "Cross over", do.DrawShip(cross_over=True), "C", "portal", tip))
    city = side.board.major_at.get(view.train.at) if view.train.at is not None else None
    quay = next((post for post in city.posts if post in side.board.ports), None) if city else None
    if quay is not None and quay != view.train.at and operating and view.play.steps and not view.play.halted:
        to_port = aiming.aim(side, quay, bare=True) if not (side.building or side.via) else None
        if to_port and to_port.do:
            found.append(Choice("Go to the port", to_port.do, "G", "anchor", marks=lambda: to_port.marks))
    if money.exchange_here(view):
        found.append(Choice("Exchange", partial(side.open, pages.exchange), "X", "exchange"))
    return found


def _main(side: RealmSide) -> Choice | None:
    """What the space bar does."""
    view, orders = side.view, side.orders
    if side.editor.rough is not None:
        return Choice("Planning…", lambda: None, icon="hourglass")
    if view.play.phase is PlayPhase.OPERATE and view.train.at is None and not orders.stops:
        return None
    if landfall.duty_here(view) and not orders.line and (owed := landfall.line_owed(view, view.me)):
        part = instalment(side.line_planner, owed.sections)
        if part.build:
            main = choice(side, f"Build that line\nfor {view.money(part.cost)}", part.build, icon="build")
            main.marks = partial(line_marks, side, owed.sections, len(part.build.sections))
            return main
    short = harbour.in_port(view, CrossingStage.HIRED) and not referee.allowed(view, do.EndPlay())
    if short and not any(orders.errands("exchange")):
        return Choice("Exchange\nfor the ship", partial(side.open, pages.exchange), icon="exchange")
    return _big_button(side, _press(side))


def _press(side: RealmSide) -> Press:
    return _next_press(side.view, replace(side.seat_orders, trip=side.orders, borrow=side.borrow))


def _big_button(side: RealmSide, press: Press) -> Choice:
    if side.playing and side.left_standing and press.steps_lost:
        warning = cautions.caution(side.view, do.EndPlay(), side.orders, count_steps=False)
        press = replace(press, steps_lost=0, warning=warning)
    label = (press.label or "End turn") + ("…" if press.steps_lost or press.warning else "")  # it will ask
    deeds = ", ".join(deed.replace(" ", _TIE) for deed in label.split(", "))  # so that none is broken
    wrapped = textwrap.wrap(
        deeds, _LABEL_WIDTH, max_lines=_LABEL_LINES, break_long_words=False, placeholder=" …"
    )
    lines = [line.replace(_TIE, " ") for line in wrapped]
    tip = " ".join(filter(None, (f"{press.label}.", press.warning)))
    return Choice("\n".join(lines), partial(side.run, Part.PLAY), tip=tip)
