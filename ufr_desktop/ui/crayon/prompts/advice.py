"""The advisor's three best trips, drawn on the board. A click makes one the standing orders."""

from collections.abc import Sequence
from functools import partial
from itertools import pairwise
from typing import TYPE_CHECKING

from ufr_desktop.assist.crayon.advice import best_trips
from ufr_desktop.assist.crayon.orders import Errand, TripOrders, TripStop
from ufr_desktop.boards.model import Terrain, section
from ufr_desktop.core.text import counted
from ufr_desktop.crayon import actions as do
from ufr_desktop.crayon.trains import cargo
from ufr_desktop.crayon.trains.movement import Rails
from ufr_desktop.ui.board import marks
from ufr_desktop.ui.board.marks import Mark
from ufr_desktop.ui.crayon.acting import choice
from ufr_desktop.ui.crayon.boards.aiming import line_marks
from ufr_desktop.ui.crayon.prompt import Choice, Prompt, numbered
from ufr_desktop.ui.crayon.prompts.pages import back
from ufr_desktop.ui.crayon.side import RealmSide

if TYPE_CHECKING:
    from ufr_desktop.bots.crayon.advisor import Suggestion

_INKS = ("#8a5a00", "#0b6e75", "#7a3b8f")


def ask(side: RealmSide) -> None:
    side.open(_thinking)
    side.controller.advise(best_trips, then=partial(_answered, side))


def orders_for(side: RealmSide, trip: "Suggestion") -> TripOrders:
    board, view, route = side.board, side.view, trip.route
    rails = Rails(view, side.company, side.realm)
    owners = {view.land.track.get(section(*pair), side.company) for pair in pairwise(route)}
    rivals = tuple(sorted(filter(rails.charges, owners)))
    at_sea = [board.posts[post].terrain is Terrain.SEA for post in route]
    stops = []
    for index, post in enumerate(route):
        errands = [
            Errand(
                call.deed,
                cargo.same_good(view, call.load.good, call.load.home, side.realm) or "",
                call.card or 0,
            )
            for call in trip.stops
            if call.at == index
        ]
        lands = index > 0 and at_sea[index - 1] and not at_sea[index]
        boards = index + 1 < len(route) and at_sea[index + 1] and not at_sea[index]
        if boards and not (index == 0 and view.train.aboard):
            errands.append(Errand("board", "a ship"))
        if errands or lands or (index == 0 and view.train.at is None):
            stops.append(TripStop(post, tuple(errands), fast=bool(rivals), rivals=rivals))
    return TripOrders(tuple(stops), trip.sections)


def _thinking(side: RealmSide) -> Prompt:
    return Prompt("The advisor is thinking", "", [back(side)])


def _answered(side: RealmSide, trips: Sequence["Suggestion"]) -> None:
    if side.page is _thinking:
        side.open(partial(_page, trips=trips))


def _page(side: RealmSide, trips: Sequence["Suggestion"]) -> Prompt:
    if not trips:
        discard = choice(side, "Discard hand", do.DiscardHand(), "D", "discard")
        return Prompt("no trip pays its way", "New cards may be better.", [discard, back(side)])
    money, choices, shown = side.realm.money, [], list[Mark]()
    for number, (trip, ink) in enumerate(zip(trips, _INKS, strict=False), start=1):
        figures = f"cost {money(trip.cost)}, {counted(trip.turns, 'turn')}, profit {money(trip.profit)}"
        shown += [marks.RouteMark(trip.route, ink, 0), marks.Tag(trip.route[-1], f"Trip {number}", ink)]
        later = (
            f" Its deliveries pay the last {money(trip.cost - side.cash)}." if trip.cost > side.cash else ""
        )
        why = trip.why + later + (" Turn the train round first (see More)." if trip.backtrack else "")
        take, detail = partial(_take, side, trip), partial(_detail, side, trip, ink)
        choices.append(Choice(f"Trip {number}: {figures}", take, icon="orders", tip=why, marks=detail))
    text = "\n".join(f"{number}. {offered.tip}" for number, offered in enumerate(choices, start=1))
    choices = numbered([*choices, back(side)])
    return Prompt("choose a trip to make it your orders", "", choices, notes=text, marks=shown)


def _detail(side: RealmSide, trip: "Suggestion", ink: str) -> list[Mark]:
    calls = (
        marks.Glow(trip.route[call.at], f"{call.deed} {call.load.good}".capitalize(), ink)
        for call in trip.stops
    )
    return [marks.RouteMark(trip.route, ink), *line_marks(side, trip.sections, len(trip.sections)), *calls]


def _take(side: RealmSide, trip: "Suggestion") -> None:
    side.page = None
    side.give(orders_for(side, trip))
