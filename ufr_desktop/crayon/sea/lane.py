"""Counting posts in the lane, and when a ship will arrive."""

from ufr_desktop.boards.model import Board
from ufr_desktop.core.realm import Realm
from ufr_desktop.crayon.cards.board_events import event_cards
from ufr_desktop.crayon.cards.event_cards import Effect
from ufr_desktop.crayon.cards.pieces import SHIPS
from ufr_desktop.crayon.sea.seafaring import steps_to
from ufr_desktop.crayon.state import Crossing, CrossingStage, TaskKind
from ufr_desktop.crayon.view import View

DICE = 3  # UFR-27, UFR-28
DANGER_POSTS = 3  # UFR-30
WAITING_CHARGE = 1  # UFR-35


def posts_left(crossing: Crossing) -> int | None:
    """None until the dice are rolled."""
    return max(sum(crossing.dice) - crossing.travelled, 0) if crossing.dice else None


def in_danger(crossing: Crossing) -> bool:
    """UFR-30: 3 posts or fewer from its ferry port, or lying in it."""
    if crossing.stage is not CrossingStage.LANE:
        return crossing.lies_in is Realm.EURORAILS
    posts = posts_left(crossing) if crossing.outbound else crossing.travelled
    return posts is not None and posts <= DANGER_POSTS


def arrival(view: View, company: int) -> tuple[int, int] | None:
    """The earliest and latest round, with no new event, of landing or, homebound, of reaching the board."""
    crossing = view.table.companies[company].crossing
    if crossing is None or crossing.lies_in is crossing.bound_for:
        return None
    if not crossing.outbound and crossing.stage is CrossingStage.SAILING:
        return None
    board = view.boards[Realm.IRON_DRAGON]
    storm = _first_calm(view, company, Realm.IRON_DRAGON, Effect.SEA_STORM) if crossing.outbound else 0
    gale = _first_calm(view, company, Realm.EURORAILS, Effect.FERRY_DISASTER)
    if crossing.lies_in:
        first = max(_round_loaded(view, company, crossing), storm) + 1 + crossing.lost_phases
    else:
        first = _next_round_of(view, company, TaskKind.SHIP_PHASE, TaskKind.SAIL) + crossing.lost_phases
    if crossing.at in board.ports:
        first = max(first, storm)
    elif not crossing.outbound and in_danger(crossing):
        first = max(first, gale)
    rolls = (sum(crossing.dice),) * 2 if crossing.dice else (DICE, DICE * 6)
    earliest, latest = (first + _phases(board, crossing, roll) - 1 for roll in rolls)
    return (max(earliest, gale), max(latest, gale)) if crossing.outbound else (earliest, latest)


def _round_loaded(view: View, company: int, crossing: Crossing) -> int:
    """UFR-23, UFR-24: the round in which a ship in port has its load aboard, or gives it up."""
    railway = view.table.companies[company].railways[crossing.origin]
    play = _next_round_of(view, company, TaskKind.BEGIN_PLAY, TaskKind.CLOSE_PLAY, realm=crossing.origin)
    loading = crossing.stage is CrossingStage.LOADING and crossing.load in railway.train.loads
    return play + railway.lost_turns if loading else play


def _next_round_of(view: View, company: int, *kinds: TaskKind, realm: Realm = Realm.IRON_DRAGON) -> int:
    """This round, if that part of the company's turn is still to come in it, or else the next."""
    table = view.table
    if not table.agenda:
        return table.round + 1
    turn = table.agenda[-1].company
    if turn == company:
        to_come = any(task.kind in kinds and task.realm is realm for task in table.agenda)
    else:
        to_come = table.order.index(company) > table.order.index(turn)
    return table.round if to_come else table.round + 1


def _first_calm(view: View, company: int, realm: Realm, effect: Effect) -> int:
    """The first round in which the event is over by the company's ship phase, or 0 if it is not in force."""
    seat = view.table.order.index
    for event in view.table.lands[realm].events:
        if effect in event_cards(view.boards[realm])[event.number].effects:
            own_in_europe = event.drawer == company and realm is Realm.EURORAILS
            ends_later = seat(event.drawer) > seat(company) or own_in_europe
            return event.until + 1 if ends_later else event.until
    return 0


def _phases(board: Board, crossing: Crossing, roll: int) -> int:
    speed, left = SHIPS[crossing.ship].speed, roll - crossing.travelled
    if not crossing.outbound:  # UFR-28: exceed the roll, then appear
        return max(left // speed + 1, 0) + 1
    steps = 0
    if crossing.stage is not CrossingStage.LANE and crossing.corner is not None:
        at = crossing.port if crossing.at is None else crossing.at
        steps = steps_to(board, board.corners[crossing.corner]).get(at, 0) + 1
    return -(-steps // speed) + -(-left // speed)
