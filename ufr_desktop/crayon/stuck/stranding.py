"""Whether a company is stranded in a realm, and its ways out (UFR-46)."""

from collections.abc import Iterator
from enum import Enum, auto

from msgspec import Struct

from ufr_desktop.boards.model import Post, section
from ufr_desktop.core.realm import Realm
from ufr_desktop.crayon import money
from ufr_desktop.crayon.crossover import landfall
from ufr_desktop.crayon.state import ECU, SPENDING, CrossingStage, Purse
from ufr_desktop.crayon.state_builder import StateBuilder
from ufr_desktop.crayon.stuck import mercy
from ufr_desktop.crayon.stuck.prospects import Prospects
from ufr_desktop.crayon.track import building
from ufr_desktop.crayon.view import View


class Cause(Enum):
    """All but the last leave the train unable to move at all."""

    BRIBE = auto()
    FEE = auto()
    NO_TRACK = auto()
    LINE_OWED = auto()
    NO_TRADE = auto()  # it can move, but no delivery is within its means


class Way(Enum):
    EXCHANGE = auto()  # sell the ECU held in Iron Dragon
    BUILD = auto()  # a line to the train
    BORROW = auto()
    DISCARD = auto()  # until a card asks for its load where it stands
    MEET_SHIP = auto()
    SEND_MONEY = auto()  # from the company's railway in the other realm
    CROSS_OVER = auto()  # take what is left to the other realm
    RESTART = auto()


class Plight(Struct, frozen=True):
    cause: Cause
    ways: tuple[Way, ...]  # none, if it is stranded for good
    line: tuple[tuple[Post, Post], ...] = ()  # for `Way.BUILD`

    @property
    def immobile(self) -> bool:
        return self.cause is not Cause.NO_TRADE


def plight(view: View, company: int, realm: Realm) -> Plight | None:
    """None unless the company is stranded in that realm. The view must show the company's cash."""
    owner = view.table.companies[company]
    if owner.resigned or realm not in owner.railways:
        return None
    prospects, cash = Prospects(view, company, realm), owner.purses[SPENDING[realm]]
    if _viable(prospects, cash):
        return None
    line = _rescuing_line(prospects, cash)
    return Plight(_cause(prospects, cash), tuple(_ways(prospects, cash, bool(line))), line)


def _viable(prospects: Prospects, cash: int) -> bool:
    if prospects.line_owed() > cash:
        return False
    return prospects.delivers_here() or (prospects.can_move(cash) and prospects.can_earn(cash))


def _cause(prospects: Prospects, cash: int) -> Cause:
    at = prospects.train.at
    if at is None or prospects.can_move(cash):
        return Cause.NO_TRADE
    if prospects.line_owed():
        return Cause.LINE_OWED
    rails = prospects.rails
    if rails.underground(at, at) and cash < money.bribe_due(prospects.company):
        return Cause.BRIBE
    charged = any(rails.charges(owner) for _, owner in rails.ways(at))
    return Cause.FEE if charged and prospects.can_move(cash + 2 * money.TRACK_FEE) else Cause.NO_TRACK


def _rescuing_line(prospects: Prospects, cash: int) -> tuple[tuple[Post, Post], ...]:
    """A line to the train that leaves the company enough to go on with."""
    if prospects.can_move(cash) or prospects.line_owed():
        return ()
    view, company, realm = prospects.view, prospects.me, prospects.realm
    line = prospects.line_to_train(cash)
    cost = sum(building.price(view, company, realm, start, to) for start, to in line)
    built = StateBuilder(view.boards, view.table)
    built.set_land(realm, track=prospects.rails.track | {section(*pair): company for pair in line})
    return line if _viable(Prospects(built, company, realm), cash - cost) else ()


def _ways(prospects: Prospects, cash: int, can_build: bool) -> Iterator[Way]:
    view, company, realm, board = prospects.view, prospects.company, prospects.realm, prospects.board
    reach = prospects.reach(cash) if view.options.cross_over else set()
    banks = any(board.city_at[post].exchange for post in reach if post in board.city_at)
    ecu = company.purses[Purse.ECU_IRON_DRAGON] if realm is Realm.IRON_DRAGON else 0
    if ecu and banks and _viable(prospects, cash + ecu):
        yield Way.EXCHANGE
    if can_build:
        yield Way.BUILD
    credit = money.credit_for(view.options, prospects.railway)
    if credit and _viable(prospects, cash + credit):
        yield Way.BORROW
    if prospects.delivers_here(any_card=True) and not prospects.line_owed():
        yield Way.DISCARD
    if view.options.cross_over and not reach.isdisjoint(board.ports):
        yield from _ways_by_sea(prospects, cash, reach, spends_ecu=banks or realm is Realm.EURORAILS)
    if mercy.restart_barred(view.options, realm) is None:
        yield Way.RESTART


def _ways_by_sea(prospects: Prospects, cash: int, reach: set[Post], spends_ecu: bool) -> Iterator[Way]:
    view, company, realm = prospects.view, prospects.company, prospects.realm
    ship = company.crossing
    if ship and ship.bound_for is realm and ship.stage is not CrossingStage.MET:
        useful = ship.load or (spends_ecu and company.purses[Purse.ECU_SHIP])
        if useful and (ship.destination is None or ship.destination in reach):
            yield Way.MEET_SHIP
            return
    if spends_ecu and realm.other in company.railways:
        abroad = Prospects(view, prospects.me, realm.other)
        has_spell = abroad.train.spells or realm is Realm.EURORAILS  # UFR-14: Iron Dragon sells more
        if has_spell and _viable(abroad, company.purses[SPENDING[realm.other]]):
            yield Way.SEND_MONEY
    if prospects.train.spells and cash >= prospects.boarding:
        funds = company.purses[ECU[realm]] - (prospects.boarding if realm is Realm.EURORAILS else 0)
        if spends_ecu and realm is Realm.IRON_DRAGON:
            funds += cash - prospects.boarding
        first = landfall.is_first(view, prospects.me)
        if funds >= (landfall.least_ecu(view, prospects.me) if first else 1):
            yield Way.CROSS_OVER
