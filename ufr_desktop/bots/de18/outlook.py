"""How a computer player expects the game to go: the pace of the trains, and each company's prospects."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from hashlib import blake2b
from typing import TypeVar

from ufr_desktop.de18 import trains
from ufr_desktop.de18.components import LOAN, MAIL, PHASES
from ufr_desktop.de18.map.search import best_revenue
from ufr_desktop.de18.market import loans
from ufr_desktop.de18.queries import choices
from ufr_desktop.de18.state import De18Company, De18State
from ufr_desktop.de18.steps.step_rules import LegalChoice, asked

A = TypeVar("A")

# Trains of each type that one company buys in an operating round, roughly. The bank exports one more.
_APPETITE = {"2+": 0.3, "3": 0.25, "4": 0.25, "5": 0.2, "6": 0.15, "7": 0.12}
_RUSTED_BY = {"2": "4", "2+": "4", "3": "6", "4": "8"}
_MOST_REMEMBERED = 5000


@dataclass(frozen=True)
class De18Style:
    """What makes a level."""

    whim: float  # how far a judgement may be off, as a fraction
    lays_tried: int  # how many of the likeliest lays get a route search
    invests: bool  # it picks shares by their prospects, and borrows and converts in order to earn more
    looks_ahead: bool  # it judges money, trains and shares by the forecast, and blocks with its stations


def _board_of(state: De18State) -> object:
    """All that a run depends on, apart from the company's own stations and trains."""
    stations = frozenset((other.id, other.stations) for other in state.companies.values())
    tiles = frozenset(state.tiles.items()), frozenset(state.border_tiles.items()), state.bridges
    return tiles, stations, state.era.colour, state.setup.modern_trains


class De18Outlook:
    """One decision's view of the game. `revenues` only spares searches, and changes no choice."""

    def __init__(self, state: De18State, style: De18Style, revenues: dict[object, int]) -> None:
        self.state = state
        self.style = style
        self.seat = asked(state).player
        self.me = state.players[self.seat]
        self._revenues = revenues

    @cached_property
    def choices(self) -> list[LegalChoice]:
        return choices(self.state)

    def offered(self, kind: type[A]) -> Iterator[tuple[A, LegalChoice]]:
        """The legal choices of one kind."""
        return ((choice.action, choice) for choice in self.choices if isinstance(choice.action, kind))

    def whim(self, *about: object) -> float:
        """A factor near 1 that is the same whenever this seat, in this game and round, weighs this thing."""
        subject = f"{self.state.setup.seed}/{self.seat}/{self.state.round}/{about}"
        dice = blake2b(subject.encode(), digest_size=1).digest()[0] / 255
        return 1 + self.style.whim * (2 * dice - 1)

    def own_companies(self) -> list[De18Company]:
        return [c for c in self.state.in_price_order() if c.president == self.seat and not c.liquidated]

    def stake(self, company: De18Company) -> float:
        """This player's part of what the company earns, counting the treasury's as coming back."""
        return company.held[self.seat] / max(1, company.size - company.treasury / 2)

    # The clock

    def rounds_until(self, phase: str) -> float:
        """Operating rounds until this phase begins."""
        kinds = list(PHASES)
        if kinds.index(phase) <= kinds.index(self.state.phase):
            return 0
        rounds = 0.0
        for kind in kinds[: kinds.index(phase)]:
            if left := trains.left_in_bank(self.state, kind):
                rounds += 1 if kind == "2" else left / (1 + _APPETITE[kind] * max(4, len(self.state.order)))
        return rounds

    @cached_property
    def rounds_left(self) -> float:
        """Operating rounds that have not begun."""
        now, last = self.state.round, self.state.last_round
        if last is None:
            return self.rounds_until("8") + 3.5
        return 2 * (last.turn - now.turn) + last.part - now.part

    def runs_left(self, train: str) -> float:
        """How often the train will run in operating rounds that have not begun."""
        kind = trains.type_of(train)
        if kind not in _RUSTED_BY:
            return self.rounds_left
        runs = self.rounds_until(_RUSTED_BY[kind])
        if kind == "2+":  # DE-62: it runs once more
            runs += 1
        return min(self.rounds_left, runs)

    # Companies

    def revenue(
        self, company: De18Company, fleet: Sequence[str] | None = None, state: De18State | None = None
    ) -> int:
        """The best run, with its own trains and on the present map unless others are given."""
        state, fleet = state or self.state, company.trains if fleet is None else fleet
        board = self._board if state is self.state else _board_of(state)
        key = board, company.id, company.stations, tuple(sorted(map(trains.type_of, fleet)))
        if key not in self._revenues:
            if len(self._revenues) > _MOST_REMEMBERED:
                self._revenues.clear()
            self._revenues[key] = best_revenue(state, company, fleet)
        return self._revenues[key]

    @cached_property
    def _board(self) -> object:
        return _board_of(self.state)

    def planned_fleet(self, company: De18Company) -> tuple[str, ...]:
        """The trains to build for: its own, and the next one if it is likely to buy that."""
        lasting = [train for train in company.trains if self.runs_left(train) >= min(2, self.rounds_left)]
        fleet = list(company.trains)
        if len(lasting) < min(2, self.state.era.train_limit) and self.rounds_left > 0:
            fleet.append(trains.next_train(self.state))
        fleet.sort(reverse=True)
        return tuple(fleet[: self.state.era.train_limit])

    def income(self, company: De18Company) -> float:
        """What it clears in an operating round."""
        mail = sum(MAIL.get(private, 0) for private in company.privates)
        return self.revenue(company) + mail - company.loans * self.rate

    @cached_property
    def rate(self) -> int:
        """The interest to plan for."""
        return loans.next_rate(self.state) + 5

    def life(self, company: De18Company) -> float:
        """Operating rounds until its last train is gone."""
        return max(map(self.runs_left, company.trains), default=0)

    def next_bill(self, company: De18Company) -> int:
        """The price of the train that it must buy to stay alive, if it must."""
        if company.trains and self.life(company) >= self.rounds_left:
            return 0
        rusters = [PHASES[_RUSTED_BY[trains.type_of(train)]].price for train in company.trains]
        return max([trains.printed_price(trains.next_train(self.state)), *rusters])

    def funds(self, company: De18Company) -> float:
        """The most that it can spend and still pay this round's interest."""
        room = loans.room(self.state, company)
        return company.cash + LOAN * room - self.rate * (company.loans + room)

    def shortfall(self, company: De18Company) -> float:
        """How far it will be from affording that train, even if it withholds from now on."""
        bill = self.next_bill(company)
        saved = max(0.0, self.life(company) - 0.5) * self.income(company)
        return (
            bill - self.funds(company) - saved
            if bill
            else min(0.0, -self.funds(company) - self.income(company))
        )

    def train_worth(self, company: De18Company, train: str) -> float:
        """What one more train would earn for the company in the rest of its life."""
        runs = self.runs_left(train)
        total = before = 0.0
        for until in sorted({runs, *(min(runs, self.runs_left(own)) for own in company.trains)}):
            others = [own for own in company.trains if self.runs_left(own) >= until]
            if until > before:
                gain = self.revenue(company, [*others, train]) - self.revenue(company, others)
                total += (until - before) * gain
            before = until
        return total
