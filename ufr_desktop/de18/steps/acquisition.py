"""An acquisition round: which companies come up, and the bidding for them (DE-73 to DE-77)."""

from collections.abc import Iterator, Sequence

from ufr_desktop.core.errors import Refusal
from ufr_desktop.de18 import prices
from ufr_desktop.de18.actions import Action, Offer, Pass
from ufr_desktop.de18.components import LOAN
from ufr_desktop.de18.state import Auction, Company, Question, Sale, State, Step
from ufr_desktop.de18.steps.bidding import Bidding
from ufr_desktop.de18.steps.settlement import wind_up
from ufr_desktop.de18.steps.stage import Choice, Stage, passing
from ufr_desktop.de18.table import Table

INCREMENT = 10


def lowest_bid(target: Company) -> int:
    """DE-73"""
    return max(INCREMENT, -(-target.size * target.price // INCREMENT) * INCREMENT)


def treasury_value(target: Company) -> int:
    """DE-76's T. Only a friendly sale has a price above $0."""
    return target.treasury * target.price


def means(state: State, buyer: Company) -> int:
    """DE-76: the most that this company can pay for the one that is for sale."""
    target = state.company
    more_loans = min(buyer.size - buyer.loans, state.loans_left + target.loans)
    return buyer.cash + target.cash + treasury_value(target) + LOAN * (more_loans - target.loans)


def possible_buyers(state: State, seat: int) -> list[Company]:
    return [c for c in state.in_price_order() if c.president == seat and c.sound and c.id != state.acting]


def _is_late(state: State) -> bool:
    """DE-74"""
    company = state.company
    return not company.sound and prices.zone(company.cell) != prices.zone(state.mergers.cells[company.id])


class SaleBid(Bidding):
    step, rule, increment = Step.SALE_BID, "DE-77", INCREMENT

    def ceiling(self, state: State, seat: int) -> int:
        return max((means(state, buyer) for buyer in possible_buyers(state, seat)), default=0)

    def opening(self, state: State, lot: str) -> int:
        return lowest_bid(state.company)

    def why_not_bid(self, state: State, seat: int, lot: str, price: int) -> Refusal | None:
        lowest = self.lowest(state, lot)
        if seat == state.company.president and price > lowest:
            return Refusal(self.rule, f"The president of {lot} may bid only the minimum, ${lowest}.")
        return super().why_not_bid(state, seat, lot, price)

    def bids(self, state: State, seat: int, lot: str) -> Sequence[int]:
        bids = super().bids(state, seat, lot)
        return bids[:1] if seat == state.company.president else bids

    def start(self, table: Table) -> None:
        state = table.state
        table.go(
            self.step, auction=Auction(state.acting, tuple(state.clockwise(state.company.president + 1)))
        )
        self.drop_out(table)

    def advance(self, table: Table) -> Question | None:
        if _is_late(table.state):  # a bankruptcy while the auction waited (DE-83)
            table.go(Step.NEXT_SALE)
            return None
        return super().advance(table)

    def close(self, table: Table) -> None:
        if table.state.auction.leader is not None:
            table.go(Step.BUYER)
        elif table.state.company.liquidated:
            wind_up(table)
        else:
            table.say("unsold", table.state.acting, "finds no buyer and carries on")
            table.go(Step.NEXT_SALE)


class NextSale(Stage):
    step, rule = Step.NEXT_SALE, "DE-73"

    def advance(self, table: Table) -> None:
        queue = table.state.queue
        table.set(auction=Auction(), sale=Sale(), queue=queue[1:])
        if not queue:
            table.go(Step.NEXT_ROUND, acting="")
            return
        table.set(acting=queue[0])
        state, target = table.state, table.state.company
        if _is_late(state):
            table.say("late", target.id, "does not come up for sale until the next acquisition round")
        elif target.sound:
            if any(SaleBid().ceiling(state, seat) >= lowest_bid(target) for seat in state.clockwise(0)):
                table.go(Step.OFFER)
        else:
            kind = prices.zone(target.cell)
            table.say("for_sale", target.id, f"is up for {kind}", kind=kind)
            table.set(sale=Sale(kind))
            if target.liquidated:  # DE-75
                table.amend("sale", cash_aside=target.cash, loans_aside=target.loans)
                table.change(target.id, cash=0, loans=0)
            SaleBid().start(table)


class OfferForSale(Stage):
    step, rule = Step.OFFER, "DE-73"

    def advance(self, table: Table) -> Question | None:
        if not _is_late(table.state):
            return Question(self.step, table.state.company.president)
        table.go(Step.NEXT_SALE)
        return None

    def act(self, table: Table, action: Action) -> None:
        target = table.state.company
        match action:
            case Pass():
                table.say("pass", target.president, f"keeps {target.id}")
                table.go(Step.NEXT_SALE)
            case Offer():
                text = f"offers {target.id} for sale, from ${lowest_bid(target)}"
                table.say("for_sale", target.president, text, company=target.id, kind="friendly")
                SaleBid().start(table)
            case _:
                super().act(table, action)

    def choices(self, state: State) -> Iterator[Choice]:
        yield Choice(Offer(), f"Offer {state.acting} for ${lowest_bid(state.company)} or more")
        yield passing(f"Keep {state.acting}")

    def task(self, state: State) -> str:
        return f"offer {state.acting} for sale or keep it"
