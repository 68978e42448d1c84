"""A cash crisis, and bankruptcy (DE-84 to DE-86)."""

from collections.abc import Iterator

from ufr_desktop.core.errors import Refusal
from ufr_desktop.de18 import score
from ufr_desktop.de18.actions import Action, GoBankrupt, SellShares
from ufr_desktop.de18.events import WentBankrupt
from ufr_desktop.de18.market import prices, shares
from ufr_desktop.de18.state import De18Company, De18State, Question, Step
from ufr_desktop.de18.state_builder import De18StateBuilder, without
from ufr_desktop.de18.steps.step_rules import LegalChoice, StepRules, asked, refuse
from ufr_desktop.de18.steps.stock.stock_turn import sale_choice


def _why_not_part_with(state: De18State, seat: int, company: De18Company, count: int) -> Refusal | None:
    refusal = shares.why_not_sell(state, seat, company, count, even_if_new=state.round.kind == "OR")
    left = company.held[seat] - count
    if not refusal and seat == company.president and left < shares.largest_rival(company, seat):
        return Refusal("DE-84", f"No sale in a cash crisis may change the president of {company.id}.")
    return refusal


def _why_not_sell(state: De18State, seat: int, company: De18Company, count: int) -> Refusal | None:
    refusal = _why_not_part_with(state, seat, company, count)
    if not refusal and state.players[seat].cash + (count - 1) * company.price >= 0:
        return Refusal("DE-84", "That is more shares than the debt needs.")
    return refusal


def liquidity(state: De18State, seat: int) -> int:
    """The player's cash after every sale that a cash crisis allows."""
    return state.players[seat].cash + sum(
        company.price
        for company in state.companies.values()
        for count in range(1, company.held[seat] + 1)
        if not _why_not_part_with(state, seat, company, count)
    )


class Crisis(StepRules):
    step, rule = Step.CRISIS, "DE-84"

    def outstanding(self, state: De18State) -> Question | None:
        short = (seat for seat in state.clockwise(state.first_debtor) if state.players[seat].cash < 0)
        return next((Question(self.step, seat) for seat in short), None)

    def act(self, builder: De18StateBuilder, action: Action) -> None:
        state, seat = builder.state, asked(builder.state).player
        match action:
            case SellShares(name, count):
                company = shares.in_play(state, name)
                refuse(_why_not_sell(state, seat, company, count))
                shares.sell(builder, seat, company, count)
            case GoBankrupt():
                if liquidity(state, seat) >= 0:
                    raise Refusal("DE-85", f"{state.name(seat)} can clear the debt by selling shares.")
                _go_bankrupt(builder, seat)
            case _:
                super().act(builder, action)

    def choices(self, state: De18State) -> Iterator[LegalChoice]:
        seat = asked(state).player
        for company in state.in_price_order():
            for count in range(1, company.held[seat] + 1):
                if not _why_not_sell(state, seat, company, count):
                    yield sale_choice(company, count)
        if liquidity(state, seat) < 0:
            yield LegalChoice(GoBankrupt(), "Declare bankruptcy")

    def task(self, state: De18State) -> str:
        seat = asked(state).player
        debt = -state.players[seat].cash
        return f"raise ${debt}" if liquidity(state, seat) >= 0 else f"declare bankruptcy over ${debt}"


def _go_bankrupt(builder: De18StateBuilder, seat: int) -> None:
    """DE-85"""
    state = builder.state
    builder.emit(WentBankrupt(debt=-state.players[seat].cash), seat, "is bankrupt")
    builder.change_player(seat, cash=0, bankrupt=True)
    for company in state.in_price_order():
        count = company.held[seat]
        builder.change(
            company.id, held=shares.with_shares(company.held, seat, -count), market=company.market + count
        )
        if company.president == seat:
            prices.liquidate(builder, company.id, "DE-85", "its president is bankrupt")
    builder.amend("auction", bidders=without(state.auction.bidders, seat))  # DE-83
    if len(builder.state.clockwise(0)) == 1:  # DE-86
        score.end_game(builder, "bankrupt")
