"""A cash crisis, and bankruptcy (DE-84 to DE-86)."""

from collections.abc import Iterator

from ufr_desktop.core.errors import Refusal
from ufr_desktop.de18 import prices, score, shares
from ufr_desktop.de18.actions import Action, GoBankrupt, SellShares
from ufr_desktop.de18.state import Company, Question, State, Step
from ufr_desktop.de18.steps.stage import Choice, Stage, asked, refuse
from ufr_desktop.de18.steps.stock_turn import sale_choice
from ufr_desktop.de18.table import Table, without


def _why_not_part_with(state: State, seat: int, company: Company, count: int) -> Refusal | None:
    refusal = shares.why_not_sell(state, seat, company, count, even_if_new=state.round.kind == "OR")
    left = company.held[seat] - count
    if not refusal and seat == company.president and left < shares.largest_rival(company, seat):
        return Refusal("DE-84", f"No sale in a cash crisis may change the president of {company.id}.")
    return refusal


def _why_not_sell(state: State, seat: int, company: Company, count: int) -> Refusal | None:
    refusal = _why_not_part_with(state, seat, company, count)
    if not refusal and state.players[seat].cash + (count - 1) * company.price >= 0:
        return Refusal("DE-84", "That is more shares than the debt needs.")
    return refusal


def liquidity(state: State, seat: int) -> int:
    """The player's cash after every sale that a cash crisis allows."""
    return state.players[seat].cash + sum(
        company.price
        for company in state.companies.values()
        for count in range(1, company.held[seat] + 1)
        if not _why_not_part_with(state, seat, company, count)
    )


class Crisis(Stage):
    step, rule = Step.CRISIS, "DE-84"

    def outstanding(self, state: State) -> Question | None:
        short = (seat for seat in state.clockwise(state.first_debtor) if state.players[seat].cash < 0)
        return next((Question(self.step, seat) for seat in short), None)

    def act(self, table: Table, action: Action) -> None:
        state, seat = table.state, asked(table.state).player
        match action:
            case SellShares(name, count):
                company = shares.in_play(state, name)
                refuse(_why_not_sell(state, seat, company, count))
                shares.sell(table, seat, company, count)
            case GoBankrupt():
                if liquidity(state, seat) >= 0:
                    raise Refusal("DE-85", f"{state.name(seat)} can clear the debt by selling shares.")
                _go_bankrupt(table, seat)
            case _:
                super().act(table, action)

    def choices(self, state: State) -> Iterator[Choice]:
        seat = asked(state).player
        for company in state.in_price_order():
            for count in range(1, company.held[seat] + 1):
                if not _why_not_sell(state, seat, company, count):
                    yield sale_choice(company, count)
        if liquidity(state, seat) < 0:
            yield Choice(GoBankrupt(), "Declare bankruptcy")

    def task(self, state: State) -> str:
        seat = asked(state).player
        debt = -state.players[seat].cash
        return f"raise ${debt}" if liquidity(state, seat) >= 0 else f"declare bankruptcy over ${debt}"


def _go_bankrupt(table: Table, seat: int) -> None:
    """DE-85"""
    state = table.state
    table.say("bankrupt", seat, "is bankrupt", debt=-state.players[seat].cash)
    table.change_player(seat, cash=0, bankrupt=True)
    for company in state.in_price_order():
        count = company.held[seat]
        table.change(
            company.id, held=shares.with_shares(company.held, seat, -count), market=company.market + count
        )
        if company.president == seat:
            prices.liquidate(table, company.id, "DE-85", "its president is bankrupt")
    table.amend("auction", bidders=without(state.auction.bidders, seat))  # DE-83
    if len(table.state.clockwise(0)) == 1:  # DE-86
        score.end_game(table, "bankrupt")
