"""What a seat sees: the boards and the table. `check`, the bots and the interface get nothing more."""

from collections.abc import Mapping
from dataclasses import dataclass

from msgspec.structs import replace

from ufr_desktop.boards.model import Board
from ufr_desktop.core.realm import Realm
from ufr_desktop.crayon.options import Options
from ufr_desktop.crayon.state import (
    SPENDING,
    Company,
    Play,
    PublicState,
    Purse,
    Railway,
    RealmState,
    Task,
    Train,
)


@dataclass(frozen=True)
class Plan:
    """A legal action's price, in the realm's money."""

    cost: int = 0


FREE = Plan()


class View:
    """The short names (`me`, `realm`, `board`, `train`, ...) are those of the pending decision."""

    def __init__(self, boards: Mapping[Realm, Board], table: PublicState) -> None:
        self.boards = boards
        self.table = table

    @property
    def options(self) -> Options:
        return self.table.options

    @property
    def task(self) -> Task:
        return self.table.agenda[0]

    @property
    def me(self) -> int:
        return self.table.agenda[0].company

    @property
    def realm(self) -> Realm:
        return self.table.agenda[0].realm

    @property
    def board(self) -> Board:
        return self.boards[self.realm]

    @property
    def land(self) -> RealmState:
        return self.table.lands[self.realm]

    @property
    def company(self) -> Company:
        return self.table.companies[self.me]

    @property
    def railway(self) -> Railway:
        return self.company.railways[self.realm]

    @property
    def train(self) -> Train:
        return self.railway.train

    @property
    def cash(self) -> int:
        """UFR-6: what can be spent in this realm."""
        return self.company.purses[SPENDING[self.realm]]

    @property
    def play(self) -> Play:
        assert self.table.play is not None
        return self.table.play

    @property
    def opening(self) -> bool:
        """ID-7, ER-8."""
        return self.table.round <= self.options.opening_rounds(self.realm)

    @property
    def active(self) -> list[int]:
        """The companies still in the game, by seat."""
        return [company for company in self.table.order if not self.table.companies[company].resigned]

    def facing(self, realm: Realm) -> "View":
        """UFR-51: with that realm's play and question in front, while two plays run side by side."""
        table = self.table.facing(realm)
        return self if table is self.table else View(self.boards, table)

    def in_fair_weather(self) -> "View":
        """The same position once every lasting event is over."""
        lands = {realm: replace(land, events=(), washouts={}) for realm, land in self.table.lands.items()}
        return View(self.boards, replace(self.table, lands=lands))

    def name(self, company: int) -> str:
        return self.table.companies[company].name

    def money(self, amount: int) -> str:
        return self.realm.money(amount)

    def cite(self, iron_dragon: str, eurorails: str) -> str:
        """The number that a rule has in this realm."""
        return iron_dragon if self.realm is Realm.IRON_DRAGON else eurorails

    def purse(self, company: int, purse: Purse) -> int | None:
        """None if it is hidden from this view."""
        return self.table.companies[company].purses.get(purse)

    def sees(self, company: int, purse: Purse) -> bool:
        return self.purse(company, purse) is not None


def seen_by(boards: Mapping[Realm, Board], table: PublicState, viewer: int | None, open_cash: bool) -> View:
    """The table without the purses and the draft hands (ID-5) that the viewer may not see."""
    public = [purse for purse in Purse if open_cash or _is_public(table, purse)]
    companies = tuple(
        company
        if index == viewer
        else replace(company, purses={purse: company.purses[purse] for purse in public})
        for index, company in enumerate(table.companies)
    )
    agenda = table.agenda
    if table.round == 0:
        agenda = tuple(task if task.company == viewer else replace(task, cards=()) for task in agenda)
    return View(boards, replace(table, companies=companies, agenda=agenda))


def _is_public(table: PublicState, purse: Purse) -> bool:
    """ID-6, ER-7: cash is private until that realm's tax, or the end of the game."""
    if purse is Purse.ECU_SHIP or table.finished:
        return True
    land = table.lands.get(Realm.EURORAILS if purse is Purse.ECU_EURORAILS else Realm.IRON_DRAGON)
    return land is None or land.cash_public
