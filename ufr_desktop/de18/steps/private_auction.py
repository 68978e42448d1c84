"""The auction of the privates in the online edition (DE-10 to DE-14)."""

from collections.abc import Iterator

from ufr_desktop.core.errors import Refusal
from ufr_desktop.core.text import listed
from ufr_desktop.de18.actions import Action, OpenAuction, Pass
from ufr_desktop.de18.components import PRIVATES
from ufr_desktop.de18.state import Auction, Question, State, Step, Turns
from ufr_desktop.de18.steps.bidding import Bidding, lot_name
from ufr_desktop.de18.steps.stage import Choice, Stage, passing
from ufr_desktop.de18.table import Table, without

SUBSIDY = 150


class PrivateBid(Bidding):
    step, rule = Step.PRIVATE_BID, "DE-12"

    def ceiling(self, state: State, seat: int) -> int:
        return state.players[seat].cash

    def opening(self, state: State, lot: str) -> int:
        """DE-10"""
        return max(0, PRIVATES[lot].face - state.privates.fund)

    def close(self, table: Table) -> None:
        """DE-13"""
        state = table.state
        seat, lot, price = state.auction.bidders[0], state.auction.lot, state.auction.price
        winner, opener = state.players[seat], state.turns.seat
        table.change_player(seat, cash=winner.cash - price, privates=(*winner.privates, lot))
        fund = state.privates.fund - max(0, PRIVATES[lot].face - price)
        table.amend("privates", unsold=without(state.privates.unsold, lot), fund=fund)
        table.say("private_bought", seat, f"buys {lot_name(lot)} for ${price}", private=lot, amount=price)
        table.go(Step.CHOOSE_PRIVATE, auction=Auction(), turns=Turns(state.after(opener), last_to_act=opener))


class ChoosePrivate(Stage):
    step, rule, asks = Step.CHOOSE_PRIVATE, "DE-11", "open an auction for a private or pass"

    def advance(self, table: Table) -> Question | None:
        state, turns, unsold = table.state, table.state.turns, table.state.privates.unsold
        if unsold and len(turns.passed) < len(state.players):
            return Question(self.step, turns.seat)
        if unsold:  # DE-14
            table.say("privates_removed", "", f"Nobody buys {listed(map(lot_name, unsold))}")
        first = state.priority if turns.last_to_act is None else state.after(turns.last_to_act)
        table.amend("privates", unsold=())
        table.go(Step.NEXT_ROUND, priority=first)
        return None

    def act(self, table: Table, action: Action) -> None:
        state, seat = table.state, table.state.turns.seat
        match action:
            case Pass():
                table.say("pass", seat, "passes")
                table.amend("turns", seat=state.after(seat), passed=(*state.turns.passed, seat))
            case OpenAuction(lot, price):
                if lot not in state.privates.unsold:
                    raise Refusal(self.rule, f"{lot} is not among the unsold privates.")
                PrivateBid().open(table, seat, lot, price)
            case _:
                super().act(table, action)

    def choices(self, state: State) -> Iterator[Choice]:
        for lot in state.privates.unsold:
            if bids := PrivateBid().bids(state, state.turns.seat, lot):
                yield Choice(OpenAuction(lot, bids[0]), f"Auction {lot_name(lot)}", bids[0], bids)
        yield passing()
