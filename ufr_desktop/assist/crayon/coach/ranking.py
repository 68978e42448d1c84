"""Which advice comes first."""

from collections.abc import Iterator

from msgspec.structs import replace

from ufr_desktop.assist.crayon.coach import (
    crossing,
    major_cities,
    purchases,
    questions,
    trip_advice,
    ways_out,
)
from ufr_desktop.assist.crayon.coach.advice import Advice
from ufr_desktop.assist.crayon.coach.position import Position, has_say
from ufr_desktop.assist.crayon.orders import SeatOrders
from ufr_desktop.core.realm import Realm
from ufr_desktop.crayon.state import TaskKind
from ufr_desktop.crayon.view import View


def ranked(view: View, company: int, realm: Realm, orders: SeatOrders) -> Iterator[Advice]:
    """Each piece is worked out only when it is asked for."""
    if not has_say(view, company, realm):
        return
    for advice in _for_seat(Position(view, company, realm, orders)):
        yield replace(advice, orders=None) if advice.orders == orders else advice


def _for_seat(position: Position) -> Iterator[Advice]:
    if position.view.task.kind is not TaskKind.PLAY:
        yield from questions.answers(position)
        return
    yield from ways_out.standstill(position)
    if urgent := ways_out.line_owed(position) or crossing.hired_ship(position):
        yield urgent
    elif position.plight and (position.view.company.duty or position.best is None):
        yield from ways_out.stranded(position)
    else:
        yield from _in_business(position)


def _in_business(position: Position) -> Iterator[Advice]:
    change = trip_advice.change_of_plan(position)
    if change:
        yield change
    due = major_cities.due(position)
    if due and position.rich:
        yield due
    yield from purchases.worth_buying(position)
    if due and not position.rich:
        yield due
    if not change:
        yield trip_advice.carry_on(position)
    yield from trip_advice.other_trips(position, change)
    if not due:
        yield from major_cities.near(position)
    yield from crossing.later(position)
    if position.plight:
        yield from ways_out.stranded(position)
