"""A lesson's position, as the start of a real game."""

from collections.abc import Mapping
from itertools import pairwise

import msgspec

from ufr_desktop.assist.lessons.crayon_facts import posts_named
from ufr_desktop.assist.lessons.model import LEARNER, CrayonPosition, De18Position, Lesson, PreparedRailway
from ufr_desktop.boards.model import Board, section
from ufr_desktop.boards.packs.pack import find_pack
from ufr_desktop.core.game import Outcome
from ufr_desktop.core.realm import Realm
from ufr_desktop.crayon import turns
from ufr_desktop.crayon.cards.pieces import foreman_deck
from ufr_desktop.crayon.events import HandDealt, TrackBuilt
from ufr_desktop.crayon.options import CrayonSetup, Options
from ufr_desktop.crayon.search.line_planner import LinePlanner
from ufr_desktop.crayon.secret import CrayonState
from ufr_desktop.crayon.setup import all_cards, set_up
from ufr_desktop.crayon.state import SPENDING, Card, Load, Task, TaskKind
from ufr_desktop.crayon.state_builder import StateBuilder
from ufr_desktop.de18.actions import Action
from ufr_desktop.de18.state import De18Setup
from ufr_desktop.games import de18
from ufr_desktop.games.crayon import Crayon
from ufr_desktop.games.launch import Launched
from ufr_desktop.games.registry import AnySession
from ufr_desktop.session.host.local import LocalConnection
from ufr_desktop.session.host.session import Session
from ufr_desktop.session.seats import Seat, Seats

_RIVALS = "easy"
_SEED = 1


def launch_lesson(lesson: Lesson) -> Launched:
    session = lesson_session(lesson)
    session.save_new(f"Lesson, {lesson.title}")
    return Launched(LocalConnection(session))


def lesson_session(lesson: Lesson) -> AnySession:
    """As yet only in memory."""
    position = lesson.position
    return _crayon(position) if isinstance(position, CrayonPosition) else _de18(position)


def _seats(names: tuple[str, ...]) -> Seats:
    return {
        (player, ""): Seat(name, None if player == LEARNER else _RIVALS) for player, name in enumerate(names)
    }


def _de18(position: De18Position) -> AnySession:
    session = de18.new_session(De18Setup(position.players, seed=_SEED), _seats(position.players))
    for move in msgspec.convert(position.moves, list[Action]):
        session.act(move)
    return session


def _crayon(position: CrayonPosition) -> AnySession:
    setup = CrayonSetup.of(len(position.railways), Options.for_goal(position.goal), _SEED)
    game = Crayon({realm: find_pack(realm.value) for realm in setup.options.realms})
    start = _arranged(game.rules.boards, setup, position)
    return Session.new(game, setup, start, _seats(game.players(start.state)))


def _arranged(
    boards: Mapping[Realm, Board], setup: CrayonSetup, position: CrayonPosition
) -> Outcome[CrayonState]:
    """The usual set-up, with its cut, deal and purses done again. The learner begins the round."""
    builder = set_up(boards, setup)
    builder.events.clear()
    realm, order = setup.options.realms[0], tuple(range(len(setup.companies)))
    for company, railway in enumerate(position.railways):
        _arrange_company(builder, company, railway)
    _stack_piles(builder, position)
    builder.set_table(order=order, round=position.round - 1)
    last = turns.seats(builder, position.round - 1)[-1]
    builder.set_table(agenda=(Task(TaskKind.END_TURN, last, realm),))
    turns.run_to_decision(builder)
    return builder.outcome()


def _arrange_company(builder: StateBuilder, company: int, railway: PreparedRailway) -> None:
    realm, board, purses = builder.realm, builder.board, builder.table.companies[company].purses
    builder.set_company(company, purses=dict.fromkeys(purses, 0), foreman=railway.foreman)
    cash = builder.options.start_cash(realm) if railway.cash is None else railway.cash
    builder.credit(company, SPENDING[realm], cash, "start")
    builder.set_railway(company, hand=railway.hand)
    builder.emit(HandDealt(cards=railway.hand), "", company)
    for line in railway.lines:
        for ends in pairwise(posts_named(board, place)[0] for place in line):
            built = (ends,) if section(*ends) in board.gaps else _cheapest(builder, company, ends)
            builder.set_land(track=builder.land.track | {section(*pair): company for pair in built})
            builder.emit(TrackBuilt(sections=built, cost=0), "", company)
    for good in railway.loads:
        builder.set_land(supply={**builder.land.supply, good: builder.land.supply[good] - 1})
    builder.set_train(company, loads=tuple(Load(good, realm) for good in railway.loads))
    if railway.train:
        builder.set_train(company, kind=railway.train)
    if railway.at:
        post = posts_named(board, railway.at)[0]
        builder.set_train(company, at=post, last_city=post)


def _cheapest(builder: StateBuilder, company: int, ends: tuple[int, int]) -> tuple[tuple[int, int], ...]:
    line = LinePlanner(builder, company, builder.realm).line(ends)
    assert line is not None
    return line.sections


def _stack_piles(builder: StateBuilder, position: CrayonPosition) -> None:
    """The top of a pile is its end."""
    decks: dict[Realm, tuple[Card, ...]] = {}
    dealt = {card for railway in position.railways for card in railway.hand}
    for realm in builder.options.realms:
        first = position.next_cards.get(realm, ())
        taken = {*first, *(dealt if realm is builder.realm else ())}
        cards = [card for card in all_cards(builder.boards[realm], builder.options) if card not in taken]
        calm = builder.chance.shuffled(realm, [card for card in cards if card > 0])[: position.calm]
        rest = builder.chance.shuffled(realm, [card for card in cards if card not in calm])
        decks[realm] = (*rest, *calm, *reversed(first))
    ships = [ship for ship in builder.secret.ships if ship not in position.next_ships]
    builder.set_secret(decks=decks, ships=(*ships, *reversed(position.next_ships)))
    if builder.realm is Realm.IRON_DRAGON:
        employed = {railway.foreman for railway in position.railways}
        idle = [name for name in foreman_deck(builder.options) if name not in employed]
        builder.set_secret(foremen=builder.chance.shuffled("foremen", idle))
