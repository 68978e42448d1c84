"""What the three auctions share: raising, passing and dropping out (DE-12, DE-26, DE-77)."""

from collections.abc import Iterator, Sequence

from ufr_desktop.core.errors import Refusal
from ufr_desktop.de18.actions import Action, Bid, Pass
from ufr_desktop.de18.components import PRIVATES
from ufr_desktop.de18.events import AuctionOpened, BidMade, Passed
from ufr_desktop.de18.state import Auction, De18State, Question
from ufr_desktop.de18.state_builder import De18StateBuilder
from ufr_desktop.de18.steps.step_rules import LegalChoice, StepRules, passing, refuse


def lot_name(lot: str) -> str:
    return f"the {PRIVATES[lot].name}" if lot in PRIVATES else lot


class Bidding(StepRules):
    increment = 5

    def ceiling(self, state: De18State, seat: int) -> int:
        raise NotImplementedError

    def opening(self, state: De18State, lot: str) -> int:
        """The lowest first bid."""
        raise NotImplementedError

    def close(self, builder: De18StateBuilder) -> None:
        """Bidding is over. The auction's leader, if it has one, has won."""
        raise NotImplementedError

    def lowest(self, state: De18State, lot: str) -> int:
        auction = state.auction
        return self.opening(state, lot) if auction.leader is None else auction.price + self.increment

    def why_not_bid(self, state: De18State, seat: int, lot: str, price: int) -> Refusal | None:
        if price % self.increment:
            return Refusal(self.rule, f"A bid is a multiple of ${self.increment}.")
        if price < (lowest := self.lowest(state, lot)):
            return Refusal(self.rule, f"The lowest bid for {lot_name(lot)} is ${lowest}.")
        if price > (ceiling := self.ceiling(state, seat)):
            return Refusal(self.rule, f"{state.name(seat)} can bid ${ceiling} at most.")
        return None

    def bids(self, state: De18State, seat: int, lot: str) -> Sequence[int]:
        """Every legal bid."""
        return range(self.lowest(state, lot), self.ceiling(state, seat) + 1, self.increment)

    def open(self, builder: De18StateBuilder, seat: int, lot: str, price: int) -> None:
        """A player starts an auction with the first bid."""
        refuse(self.why_not_bid(builder.state, seat, lot, price))
        builder.go(self.step, auction=Auction(lot, tuple(builder.state.clockwise(seat))))
        builder.emit(
            AuctionOpened(lot=lot, amount=price), seat, f"opens an auction for {lot_name(lot)} at ${price}"
        )
        self._lead(builder, price)

    def drop_out(self, builder: De18StateBuilder) -> None:
        """Everyone but the leader who cannot make the next bid leaves unasked."""
        state, auction = builder.state, builder.state.auction
        lowest = self.lowest(state, auction.lot)
        able = (s for s in auction.bidders if s == auction.leader or self.ceiling(state, s) >= lowest)
        builder.amend("auction", bidders=tuple(able))

    def advance(self, builder: De18StateBuilder) -> Question | None:
        auction = builder.state.auction
        if auction.bidders and auction.bidders[0] != auction.leader:
            return Question(self.step, auction.bidders[0])
        self.close(builder)
        return None

    def act(self, builder: De18StateBuilder, action: Action) -> None:
        auction = builder.state.auction
        seat, lot = auction.bidders[0], auction.lot
        match action:
            case Pass():
                builder.emit(Passed(), seat, f"passes on {lot_name(lot)}")
                builder.amend("auction", bidders=auction.bidders[1:])
            case Bid(price):
                refuse(self.why_not_bid(builder.state, seat, lot, price))
                builder.emit(BidMade(lot=lot, amount=price), seat, f"bids ${price} for {lot_name(lot)}")
                self._lead(builder, price)
            case _:
                super().act(builder, action)

    def choices(self, state: De18State) -> Iterator[LegalChoice]:
        if bids := self.bids(state, state.auction.bidders[0], state.auction.lot):
            yield LegalChoice(Bid(bids[0]), f"Bid for {lot_name(state.auction.lot)}", bids[0], bids)
        yield passing()

    def task(self, state: De18State) -> str:
        lot = state.auction.lot
        return f"bid ${self.lowest(state, lot)} or more for {lot_name(lot)}, or pass"

    def _lead(self, builder: De18StateBuilder, price: int) -> None:
        seat, *others = builder.state.auction.bidders
        builder.amend("auction", bidders=(*others, seat), leader=seat, price=price)
        self.drop_out(builder)
