"""Step 4 of an operating turn: the dividend (DE-57, DE-58)."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

from ufr_desktop.core.errors import Refusal
from ufr_desktop.core.text import counted
from ufr_desktop.de18 import trains
from ufr_desktop.de18.actions import Action, Dividend, Payout
from ufr_desktop.de18.components import FIRST_SOUND_CELL, PRICES
from ufr_desktop.de18.events import DividendDeclared, TrainsRusted
from ufr_desktop.de18.market import prices
from ufr_desktop.de18.state import De18Company, De18State, Question, Step
from ufr_desktop.de18.state_builder import De18StateBuilder
from ufr_desktop.de18.steps.powers import BeforeInterest
from ufr_desktop.de18.steps.step_rules import LegalChoice

PAYOUTS: dict[Payout, str] = {"payout": "Pay out", "half": "Pay half", "withhold": "Withhold"}


@dataclass(frozen=True)
class DividendEffect:
    """What one choice of dividend does."""

    kind: Payout
    distributed: int
    to_company: int  # what it keeps, and the pay of its treasury shares
    to_players: tuple[int, ...]  # by seat
    steps: int
    cell: int  # afterwards

    @property
    def price(self) -> int:
        return PRICES[self.cell]


def effect(company: De18Company, revenue: int, kind: Payout) -> DividendEffect:
    half = math.ceil(revenue / 20) * 10 if company.size == 10 else revenue // 2
    paid = {"payout": revenue, "half": half, "withhold": 0}[kind]
    steps = min(2, paid // PRICES[max(company.cell, FIRST_SOUND_CELL)]) if paid else -1
    kept = revenue - paid + paid * company.treasury // company.size
    pay = tuple(paid * count // company.size for count in company.held)
    return DividendEffect(kind, paid, kept, pay, steps, prices.stepped(company.cell, steps))


def dividend_effects(state: De18State) -> list[DividendEffect]:
    """The three choices for the revenue that the acting company has just run."""
    return [effect(state.company, state.operation.revenue, kind) for kind in PAYOUTS]


class PayDividend(BeforeInterest):
    step, rule = Step.DIVIDEND, "DE-57"

    def advance(self, builder: De18StateBuilder) -> Question | None:
        if builder.state.operation.revenue:
            return self.ask_company(builder.state)
        self.act(builder, Dividend("withhold"))
        return None

    def act(self, builder: De18StateBuilder, action: Action) -> None:
        if not isinstance(action, Dividend):
            return super().act(builder, action)
        if action.kind not in PAYOUTS:
            raise Refusal(self.rule, "A company pays out, pays half or withholds.")
        state, company, revenue = builder.state, builder.state.company, builder.state.operation.revenue
        paid = effect(company, revenue, action.kind)
        for seat, amount in enumerate(paid.to_players):
            if amount:
                builder.pay_player(seat, amount)
        kept = tuple(train for train in company.trains if not trains.is_obsolete(state, train))  # DE-62
        builder.change(company.id, cash=company.cash + paid.to_company, trains=kept, operated=True)
        declared = DividendDeclared(revenue, paid.kind, paid.to_company, paid.to_players)
        builder.emit(declared, company.id, _describe_dividend(paid, revenue))
        prices.move(builder, company.id, paid.steps)
        if gone := [train for train in company.trains if train not in kept]:
            builder.emit(
                TrainsRusted(trains=tuple(gone)),
                company.id,
                f"retires {counted(len(gone), 'obsolete train')}",
            )
        return builder.go(Step.TRAINS)

    def choices(self, state: De18State) -> Iterator[LegalChoice]:
        for paid in dividend_effects(state):
            yield LegalChoice(Dividend(paid.kind), PAYOUTS[paid.kind], -paid.to_company)
        yield from super().choices(state)

    def task(self, state: De18State) -> str:
        return f"pay out, split or withhold ${state.operation.revenue}"


def _describe_dividend(paid: DividendEffect, revenue: int) -> str:
    if not paid.distributed:
        return f"withholds ${revenue}" if revenue else "has no revenue"
    rest = f" and keeps ${revenue - paid.distributed}" if paid.kind == "half" else ""
    return f"pays out ${paid.distributed}{rest}"
