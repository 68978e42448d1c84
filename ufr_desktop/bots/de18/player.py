"""Which judgement answers which question, and the levels."""

from collections.abc import Callable

from ufr_desktop.bots.de18 import building, growing, investing, running, starting
from ufr_desktop.bots.de18.outlook import De18Outlook, De18Style
from ufr_desktop.core.errors import BadInput
from ufr_desktop.core.game import Computer
from ufr_desktop.core.text import listed
from ufr_desktop.de18.actions import Action, Pass
from ufr_desktop.de18.state import De18State, Step
from ufr_desktop.de18.steps.step_rules import asked

LEVELS = {
    "easy": De18Style(whim=0.4, lays_tried=2, invests=False, presses=False),
    "normal": De18Style(whim=0.15, lays_tried=6, invests=True, presses=False),
    "hard": De18Style(whim=0.05, lays_tried=10, invests=True, presses=True),
}

_JUDGES: dict[Step, Callable[[De18Outlook], Action]] = {
    Step.DRAFT: starting.draft,
    Step.CHOOSE_PRIVATE: starting.open_private,
    Step.PRIVATE_BID: starting.bid_for_private,
    Step.STOCK: investing.stock_turn,
    Step.HOME: building.home,
    Step.COMPANY_BID: starting.bid_for_company,
    Step.SIZE: starting.size,
    Step.PAY_WITH_PRIVATES: starting.pay_with_privates,
    Step.TRACK: building.track,
    Step.RESTATION: building.restation,
    Step.STATION: building.station,
    Step.RUN: running.run,
    Step.DIVIDEND: running.dividend,
    Step.TRAINS: running.buy_train,
    Step.TRAIN_CONSENT: running.sell_train,
    Step.LOANS: running.repay,
    Step.MERGER: growing.merger,
    Step.MERGER_CONSENT: growing.agree_to_merger,
    Step.DEALING: investing.deal,
    Step.MERGER_LOANS: growing.borrow_for_stations,
    Step.OFFER: growing.offer,
    Step.SALE_BID: growing.bid_for_sale,
    Step.BUYER: growing.name_buyer,
    Step.BUYER_LOANS: lambda view: Pass(),
    Step.BUYER_REPAYS: running.repay,
    Step.LIFT: building.lift,
    Step.CRISIS: investing.crisis,
    Step.DISCARD: running.discard,
}


class De18Bot:
    def __init__(self, style: De18Style) -> None:
        self._style = style
        self._revenues: dict[object, int] = {}

    def choose(self, view: De18State) -> Action:
        return _JUDGES[asked(view).kind](De18Outlook(view, self._style, self._revenues))


def computer(level: str = "normal") -> Computer[De18State, Action]:
    if level not in LEVELS:
        raise BadInput(f"There is no computer level called {level}; the levels are {listed(LEVELS)}.")
    return De18Bot(LEVELS[level])
