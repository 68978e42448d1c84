"""One step in the making. It swaps in new parts of the state, and never changes an old one."""

from collections.abc import Mapping
from typing import Any, TypeVar

from msgspec.structs import replace

from ufr_desktop.boards.model import Board
from ufr_desktop.core.chance import Chance, Streams
from ufr_desktop.core.events import Event
from ufr_desktop.core.game import Outcome
from ufr_desktop.core.realm import Realm
from ufr_desktop.crayon.events import PurseChanged
from ufr_desktop.crayon.secret import CrayonState, Secret
from ufr_desktop.crayon.state import SPENDING, Load, PublicState, Purse, Task
from ufr_desktop.crayon.view import View

T = TypeVar("T")

LANE = "lane"
_PURSE_REALM = {
    Purse.GP: Realm.IRON_DRAGON,
    Purse.ECU_IRON_DRAGON: Realm.IRON_DRAGON,
    Purse.ECU_SHIP: LANE,
    Purse.ECU_EURORAILS: Realm.EURORAILS,
}


def without(items: tuple[T, ...], item: T) -> tuple[T, ...]:
    """One copy fewer."""
    index = items.index(item)
    return items[:index] + items[index + 1 :]


class StateBuilder(View):
    """Where a method takes a company or realm, None means that of the task in hand."""

    def __init__(
        self, boards: Mapping[Realm, Board], table: PublicState, secret: Secret | None = None
    ) -> None:
        super().__init__(boards, table)
        self.secret = secret or Secret(Streams(0))
        self.chance = Chance(self.secret.streams)
        self.events: list[Event] = []

    def outcome(self) -> Outcome[CrayonState]:
        secret = replace(self.secret, streams=self.chance.streams) if self.chance.revealed else self.secret
        return Outcome(CrayonState(self.table, secret), tuple(self.events), self.chance.revealed)

    def emit(
        self, event: Event, text: str = "", company: int | None = None, realm: str | None = None
    ) -> None:
        actor, realm = self.name(self._who(company)), str(realm or self.realm)
        self.events.append(replace(event, round=self.table.round, actor=actor, realm=realm, text=text))

    # The agenda

    def ask_first(self, *tasks: Task) -> None:
        self.set_table(agenda=(*tasks, *self.table.agenda))

    def done(self, *then: Task) -> None:
        """The task in hand is over, and these come next."""
        self.set_table(agenda=(*then, *self.table.agenda[1:]))

    # Parts of the state

    def set_table(self, **changes: Any) -> None:
        self.table = replace(self.table, **changes)

    def set_secret(self, **changes: Any) -> None:
        self.secret = replace(self.secret, **changes)

    def set_play(self, **changes: Any) -> None:
        self.set_table(play=replace(self.play, **changes))

    def set_land(self, realm: Realm | None = None, **changes: Any) -> None:
        lands, realm = self.table.lands, realm or self.realm
        self.set_table(lands={**lands, realm: replace(lands[realm], **changes)})

    def set_company(self, company: int | None = None, **changes: Any) -> None:
        companies, index = list(self.table.companies), self._who(company)
        companies[index] = replace(companies[index], **changes)
        self.set_table(companies=tuple(companies))

    def set_railway(self, company: int | None = None, realm: Realm | None = None, **changes: Any) -> None:
        railways, realm = self.table.companies[self._who(company)].railways, realm or self.realm
        self.set_company(company, railways={**railways, realm: replace(railways[realm], **changes)})

    def set_train(self, company: int | None = None, realm: Realm | None = None, **changes: Any) -> None:
        train = self.table.companies[self._who(company)].railways[realm or self.realm].train
        self.set_railway(company, realm, train=replace(train, **changes))

    def set_crossing(self, company: int | None = None, **changes: Any) -> None:
        crossing = self.table.companies[self._who(company)].crossing
        assert crossing is not None
        if "stage" in changes:
            changes["since"] = self.table.round
        self.set_company(company, crossing=replace(crossing, **changes))

    # Money and chips

    def credit(self, company: int, purse: Purse, amount: int, reason: str, city: str | None = None) -> None:
        """The only way that a purse changes, so the ledger's rows add up to the purses."""
        purses = self.table.companies[company].purses
        if amount and purse in purses:  # looking ahead from a seat's view, a rival's purse stays hidden
            self.set_company(company, purses={**purses, purse: purses[purse] + amount})
            self.emit(PurseChanged(purse, amount, reason, city), "", company, _PURSE_REALM[purse])

    def pay(self, amount: int, reason: str, to: int | None = None, city: str | None = None) -> None:
        """Pay a rival or the bank in this realm's money. A resigned rival's due goes to the bank (UFR-44)."""
        self.credit(self.me, SPENDING[self.realm], -amount, reason, city)
        if to is not None and not self.table.companies[to].resigned:
            self.credit(to, SPENDING[self.realm], amount, reason)

    def transfer(
        self, source: Purse, target: Purse, amount: int, reason: str, city: str | None = None
    ) -> None:
        self.credit(self.me, source, -amount, reason, city)
        self.credit(self.me, target, amount, reason, city)

    def return_chips(self, *loads: Load) -> None:
        """UFR-13: a chip returns to its own realm's supply."""
        for load in loads:
            supply = self.table.lands[load.home].supply
            self.set_land(load.home, supply={**supply, load.good: supply[load.good] + 1})

    def _who(self, company: int | None) -> int:
        return self.me if company is None else company
