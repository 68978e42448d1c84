"""The loans that a company ends its turn with. They bear no interest yet, and they set its share price."""

from collections.abc import Iterator

from ufr_desktop.bots.de18 import running
from ufr_desktop.bots.de18.forecast.books import Stage
from ufr_desktop.bots.de18.forecast.valuation import Forecast
from ufr_desktop.bots.de18.lookahead.mergers import converted, with_best_stake
from ufr_desktop.bots.de18.lookahead.trials import outlook_of, tried
from ufr_desktop.bots.de18.options import RatedMove
from ufr_desktop.bots.de18.outlook import De18Outlook
from ufr_desktop.de18.actions import Action, Pass, RepayLoan, TakeLoan
from ufr_desktop.de18.components import FIRST_SOUND_CELL, LOAN, NEXT_SIZE
from ufr_desktop.de18.market import loans, prices

_CARRYING = 10  # what each loan that is not needed must gain, as the forecast is rough
_CUSHION = 2  # cells kept between the price and the acquisition zone


def closing_loans(view: De18Outlook) -> Iterator[RatedMove]:
    """A president who is about to convert and buy the new shares may want them cheap."""
    state, company = view.state, view.state.company
    if company.size not in NEXT_SIZE or not (company.sound and company.trains and view.rounds_left):
        yield from running.repayments(view)
        return
    forecast = Forecast(view, Stage.MERGER)
    repayable = min(company.loans, company.cash // LOAN) if any(view.offered(RepayLoan)) else 0
    most = max(0, min(loans.room(state, company), company.cell - FIRST_SOUND_CELL - _CUSHION))
    for change in range(-repayable, most + 1):
        one: Action = TakeLoan(company.id) if change > 0 else RepayLoan(company.id)
        actions = (one,) * abs(change)
        after = tried(state, *actions)
        gain, reason = forecast.gain(after), outlook_of(forecast, after, company.id)
        if view.me.cash >= after.company.price and (grown := converted(after)):
            converting, then = with_best_stake(forecast, grown)
            if converting > gain:
                gain, reason = (
                    converting,
                    f"It can convert at {prices.cell_name(after.company.cell)} a share. {then}",
                )
        yield RatedMove(gain - _CARRYING * change, actions or (Pass(),), reason)
