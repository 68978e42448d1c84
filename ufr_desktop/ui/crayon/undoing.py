"""Undo and redo for the person who asks: edits to their trip first, and then their own steps."""

from collections.abc import Collection, Sequence

from ufr_desktop.session.seats import SeatId
from ufr_desktop.ui.crayon.side import RealmSide

Sides = Sequence[RealmSide]  # those of one place, the one whose trip is on show first


def can_undo(sides: Sides) -> bool:
    editing = any(side.editor.can_undo for side in _own(sides))
    return editing or _seat(sides, sides[0].controller.status.can_undo) is not None


def undo(sides: Sides, whole_turn: bool = False) -> None:
    controller = sides[0].controller
    if not whole_turn and (edited := [side for side in _own(sides) if side.editor.can_undo]):
        edited[0].editor.undo()
    elif seat := _seat(sides, controller.status.can_undo):
        controller.undo(whole_turn, seat)
    else:
        _say_nothing_to("undo", sides)


def redo(sides: Sides) -> None:
    controller = sides[0].controller
    if edited := [side for side in _own(sides) if side.editor.can_redo]:
        edited[0].editor.redo()
    elif seat := _seat(sides, controller.status.can_redo):
        controller.redo(seat)
    else:
        _say_nothing_to("redo", sides)


def _person(sides: Sides) -> str:
    controller = sides[0].controller
    hand = controller.chairs.hand(sides[0].place)
    return controller.person(*hand) if hand else ""


def _own(sides: Sides) -> list[RealmSide]:
    desk = sides[0].controller.person(*sides[0].desks.at(sides[0].realm))
    return [side for side in sides if side.may_plan and desk == _person(sides)]


def _seat(sides: Sides, able: Collection[SeatId]) -> SeatId | None:
    """One play after the other, both partners can undo, but not once the other has begun."""
    controller = sides[0].controller
    own = [seat for seat in able if controller.holds(seat) and controller.person(*seat) == _person(sides)]
    for seat in sorted(own, key=lambda seat: seat.side != sides[0].realm):
        partners_play = seat not in controller.status.asked and not sides[0].view.options.side_by_side
        if not (partners_play and any(side.view.table.play and side.view.play.begun for side in sides)):
            return seat
    return None


def _say_nothing_to(verb: str, sides: Sides) -> None:
    person = _person(sides)
    sides[0].controller.notify(f"{person or 'This desk'} has nothing to {verb}.", sides[0].realm)
