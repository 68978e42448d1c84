"""The auction of the privates in the online edition (DE-10 to DE-14)."""

from collections.abc import Iterator

from ufr_desktop.core.errors import Refusal
from ufr_desktop.core.text import listed
from ufr_desktop.de18.actions import Action, OpenAuction, Pass
from ufr_desktop.de18.components import PRIVATES
from ufr_desktop.de18.events import Passed, PrivateBought, PrivatesRemoved
from ufr_desktop.de18.state import Auction, De18State, Question, Step, Turns
from ufr_desktop.de18.state_builder import De18StateBuilder, without
from ufr_desktop.de18.steps.bidding import Bidding, lot_name
from ufr_desktop.de18.steps.step_rules import LegalChoice, StepRules, passing

SUBSIDY = 150


class PrivateBid(Bidding):
    step, rule = Step.PRIVATE_BID, "DE-12"

    def ceiling(self, state: De18State, seat: int) -> int:
        return state.players[seat].cash

    def opening(self, state: De18State, lot: str) -> int:
        """DE-10"""
        return max(0, PRIVATES[lot].face - state.privates.fund)

    def close(self, builder: De18StateBuilder) -> None:
        """DE-13"""
        state = builder.state
        seat, lot, price = state.auction.bidders[0], state.auction.lot, state.auction.price
        winner, opener = state.players[seat], state.turns.seat
        builder.change_player(seat, cash=winner.cash - price, privates=(*winner.privates, lot))
        fund = state.privates.fund - max(0, PRIVATES[lot].face - price)
        builder.amend("privates", unsold=without(state.privates.unsold, lot), fund=fund)
        builder.emit(PrivateBought(private=lot, amount=price), seat, f"buys {lot_name(lot)} for ${price}")
        builder.go(
            Step.CHOOSE_PRIVATE, auction=Auction(), turns=Turns(state.after(opener), last_to_act=opener)
        )


class ChoosePrivate(StepRules):
    step, rule, asks = Step.CHOOSE_PRIVATE, "DE-11", "open an auction for a private or pass"

    def advance(self, builder: De18StateBuilder) -> Question | None:
        state, turns, unsold = builder.state, builder.state.turns, builder.state.privates.unsold
        if unsold and len(turns.passed) < len(state.players):
            return Question(self.step, turns.seat)
        if unsold:  # DE-14
            builder.emit(PrivatesRemoved(), "", f"Nobody buys {listed(map(lot_name, unsold))}")
        first = state.priority if turns.last_to_act is None else state.after(turns.last_to_act)
        builder.amend("privates", unsold=())
        builder.go(Step.NEXT_ROUND, priority=first)
        return None

    def act(self, builder: De18StateBuilder, action: Action) -> None:
        state, seat = builder.state, builder.state.turns.seat
        match action:
            case Pass():
                builder.emit(Passed(), seat, "passes")
                builder.amend("turns", seat=state.after(seat), passed=(*state.turns.passed, seat))
            case OpenAuction(lot, price):
                if lot not in state.privates.unsold:
                    raise Refusal(self.rule, f"{lot} is not among the unsold privates.")
                PrivateBid().open(builder, seat, lot, price)
            case _:
                super().act(builder, action)

    def choices(self, state: De18State) -> Iterator[LegalChoice]:
        for lot in state.privates.unsold:
            if bids := PrivateBid().bids(state, state.turns.seat, lot):
                yield LegalChoice(OpenAuction(lot, bids[0]), f"Auction {lot_name(lot)}", bids[0], bids)
        yield passing()
