"""The loans that a company ends its turn with. They bear no interest yet, and they set its share price."""

from collections.abc import Iterator

from ufr_desktop.bots.de18 import running
from ufr_desktop.bots.de18.forecast.books import Stage
from ufr_desktop.bots.de18.forecast.valuation import Forecast
from ufr_desktop.bots.de18.lookahead import mergers
from ufr_desktop.bots.de18.lookahead.trials import tried
from ufr_desktop.bots.de18.options import RatedMove
from ufr_desktop.bots.de18.outlook import De18Outlook
from ufr_desktop.core.text import counted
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
    repaid = forecast.gain(tried(state, *[RepayLoan(company.id)] * repayable))
    for change in range(-repayable, most + 1):
        one: Action = TakeLoan(company.id) if change > 0 else RepayLoan(company.id)
        actions = (one,) * abs(change)
        after = tried(state, *actions)
        price = prices.cell_name(after.company.cell)
        gain, reason = (
            repaid,
            f"It starts the next round at {price}, with {counted(after.company.loans, 'loan')}.",
        )
        if view.me.cash >= after.company.price and (grown := mergers.converted(after)):
            converting, then = mergers.with_best_stake(forecast, grown)
            if converting - mergers.CONVERTING > gain:
                gain, reason = converting - mergers.CONVERTING, f"It can convert at {price} a share. {then}"
        yield RatedMove(gain - _CARRYING * change, actions or (Pass(),), reason)
