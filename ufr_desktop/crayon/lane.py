"""Counting posts in the lane, and when a ship will arrive."""

from ufr_desktop.boards.model import Board
from ufr_desktop.core.realm import Realm
from ufr_desktop.crayon.pieces import SHIPS
from ufr_desktop.crayon.seafaring import steps_to
from ufr_desktop.crayon.state import Crossing, Kind, Stage
from ufr_desktop.crayon.view import View

DICE = 3  # UFR-27, UFR-28
DANGER_POSTS = 3  # UFR-30
WAITING_CHARGE = 1  # UFR-35


def posts_left(crossing: Crossing) -> int | None:
    """None until the dice are rolled."""
    return max(sum(crossing.dice) - crossing.travelled, 0) if crossing.dice else None


def in_danger(crossing: Crossing) -> bool:
    """UFR-30: 3 posts or fewer from its ferry port, or lying in it."""
    if crossing.stage is not Stage.LANE:
        return crossing.lies_in is Realm.EURORAILS
    posts = posts_left(crossing) if crossing.outbound else crossing.travelled
    return posts is not None and posts <= DANGER_POSTS


def arrival(view: View, company: int) -> tuple[int, int] | None:
    """The earliest and latest round, with no new event, of landing or, homebound, of reaching the board."""
    table, crossing = view.table, view.table.companies[company].crossing
    if crossing is None or crossing.lies_in is crossing.bound_for:
        return None
    if not crossing.outbound and crossing.stage is Stage.SAILING:
        return None
    first = table.round if _phase_to_come(view, company) else table.round + 1
    if crossing.stage is Stage.LOADING:
        first = max(first + (not crossing.outbound), crossing.since + 2)
    elif crossing.stage in (Stage.HIRED, Stage.READY) or crossing.cast_off == table.round:
        first = table.round + 1
    first += crossing.lost_phases
    rolls = (sum(crossing.dice),) * 2 if crossing.dice else (DICE, DICE * 6)
    board = view.boards[Realm.IRON_DRAGON]
    earliest, latest = (first + _phases(board, crossing, roll) - 1 for roll in rolls)
    return earliest, latest


def _phase_to_come(view: View, company: int) -> bool:
    """Whether the company's ship has yet to move in this round."""
    agenda, seats = view.table.agenda, view.table.order
    if agenda and agenda[-1].company == company:
        return any(task.kind in (Kind.SHIP_PHASE, Kind.SAIL) for task in agenda)
    return bool(agenda) and seats.index(company) > seats.index(agenda[-1].company)


def _phases(board: Board, crossing: Crossing, roll: int) -> int:
    speed, left = SHIPS[crossing.ship].speed, roll - crossing.travelled
    if not crossing.outbound:  # UFR-28: exceed the roll, then appear
        return max(left // speed + 1, 0) + 1
    steps = 0
    if crossing.stage is not Stage.LANE and crossing.corner is not None:
        at = crossing.port if crossing.at is None else crossing.at
        steps = steps_to(board, board.corners[crossing.corner]).get(at, 0) + 1
    return -(-steps // speed) + -(-left // speed)
