"""An acquisition round: which companies come up, and the bidding for them (DE-73 to DE-77)."""

import math
from collections.abc import Iterator, Sequence

from ufr_desktop.core.errors import Refusal
from ufr_desktop.de18.actions import Action, Offer, Pass
from ufr_desktop.de18.components import LOAN
from ufr_desktop.de18.events import LeftUnsold, Passed, PutUpForSale, SalePostponed
from ufr_desktop.de18.market import prices
from ufr_desktop.de18.state import Auction, De18Company, De18State, Question, Sale, Step
from ufr_desktop.de18.state_builder import De18StateBuilder
from ufr_desktop.de18.steps.bidding import Bidding
from ufr_desktop.de18.steps.mergers.settlement import wind_up
from ufr_desktop.de18.steps.step_rules import LegalChoice, StepRules, passing

INCREMENT = 10


def lowest_bid(target: De18Company) -> int:
    """DE-73"""
    return max(INCREMENT, math.ceil(target.size * target.price / INCREMENT) * INCREMENT)


def treasury_value(target: De18Company) -> int:
    """DE-76's T. Only a friendly sale has a price above $0."""
    return target.treasury * target.price


def means(state: De18State, buyer: De18Company) -> int:
    """DE-76: the most that this company can pay for the one that is for sale."""
    target = state.company
    more_loans = min(buyer.size - buyer.loans, state.loans_left + target.loans)
    return buyer.cash + target.cash + treasury_value(target) + LOAN * (more_loans - target.loans)


def possible_buyers(state: De18State, seat: int) -> list[De18Company]:
    return [c for c in state.in_price_order() if c.president == seat and c.sound and c.id != state.acting]


def _is_late(state: De18State) -> bool:
    """DE-74"""
    company = state.company
    return not company.sound and prices.zone(company.cell) != prices.zone(state.mergers.cells[company.id])


class SaleBid(Bidding):
    step, rule, increment = Step.SALE_BID, "DE-77", INCREMENT

    def ceiling(self, state: De18State, seat: int) -> int:
        return max((means(state, buyer) for buyer in possible_buyers(state, seat)), default=0)

    def opening(self, state: De18State, lot: str) -> int:
        return lowest_bid(state.company)

    def why_not_bid(self, state: De18State, seat: int, lot: str, price: int) -> Refusal | None:
        lowest = self.lowest(state, lot)
        if seat == state.company.president and price > lowest:
            return Refusal(self.rule, f"The president of {lot} may bid only the minimum, ${lowest}.")
        return super().why_not_bid(state, seat, lot, price)

    def bids(self, state: De18State, seat: int, lot: str) -> Sequence[int]:
        bids = super().bids(state, seat, lot)
        return bids[:1] if seat == state.company.president else bids

    def start(self, builder: De18StateBuilder) -> None:
        state = builder.state
        builder.go(
            self.step, auction=Auction(state.acting, tuple(state.clockwise(state.company.president + 1)))
        )
        self.drop_out(builder)

    def advance(self, builder: De18StateBuilder) -> Question | None:
        if _is_late(builder.state):  # a bankruptcy while the auction waited (DE-83)
            builder.go(Step.NEXT_SALE)
            return None
        return super().advance(builder)

    def close(self, builder: De18StateBuilder) -> None:
        if builder.state.auction.leader is not None:
            builder.go(Step.BUYER)
        elif builder.state.company.liquidated:
            wind_up(builder)
        else:
            builder.emit(LeftUnsold(), builder.state.acting, "finds no buyer and carries on")
            builder.go(Step.NEXT_SALE)


class NextSale(StepRules):
    step, rule = Step.NEXT_SALE, "DE-73"

    def advance(self, builder: De18StateBuilder) -> None:
        queue = builder.state.queue
        builder.set(auction=Auction(), sale=Sale(), queue=queue[1:])
        if not queue:
            builder.go(Step.NEXT_ROUND, acting="")
            return
        builder.set(acting=queue[0])
        state, target = builder.state, builder.state.company
        if _is_late(state):
            builder.emit(
                SalePostponed(), target.id, "does not come up for sale until the next acquisition round"
            )
        elif target.sound:
            if any(SaleBid().ceiling(state, seat) >= lowest_bid(target) for seat in state.clockwise(0)):
                builder.go(Step.OFFER)
        else:
            kind = prices.zone(target.cell)
            builder.emit(PutUpForSale(kind=kind), target.id, f"is up for {kind}")
            builder.set(sale=Sale(kind))
            if target.liquidated:  # DE-75
                builder.amend("sale", cash_aside=target.cash, loans_aside=target.loans)
                builder.change(target.id, cash=0, loans=0)
            SaleBid().start(builder)


class OfferForSale(StepRules):
    step, rule = Step.OFFER, "DE-73"

    def advance(self, builder: De18StateBuilder) -> Question | None:
        if not _is_late(builder.state):
            return Question(self.step, builder.state.company.president)
        builder.go(Step.NEXT_SALE)
        return None

    def act(self, builder: De18StateBuilder, action: Action) -> None:
        target = builder.state.company
        match action:
            case Pass():
                builder.emit(Passed(), target.president, f"keeps {target.id}")
                builder.go(Step.NEXT_SALE)
            case Offer():
                text = f"offers {target.id} for sale, from ${lowest_bid(target)}"
                builder.emit(PutUpForSale(company=target.id, kind="friendly"), target.president, text)
                SaleBid().start(builder)
            case _:
                super().act(builder, action)

    def choices(self, state: De18State) -> Iterator[LegalChoice]:
        yield LegalChoice(Offer(), f"Offer {state.acting} for ${lowest_bid(state.company)} or more")
        yield passing(f"Keep {state.acting}")

    def task(self, state: De18State) -> str:
        return f"offer {state.acting} for sale or keep it"
