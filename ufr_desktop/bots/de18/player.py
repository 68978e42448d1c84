"""Which judgement answers which question, and the levels."""

from collections.abc import Callable, Iterable

from ufr_desktop.bots.de18 import building, growing, investing, running, starting
from ufr_desktop.bots.de18.lookahead import borrowing, founding, mergers, operating, stock
from ufr_desktop.bots.de18.options import RatedMove, ranked
from ufr_desktop.bots.de18.outlook import De18Outlook, De18Style
from ufr_desktop.core.errors import BadInput
from ufr_desktop.core.game import Computer
from ufr_desktop.core.text import listed
from ufr_desktop.de18.actions import Action
from ufr_desktop.de18.state import De18State, Step
from ufr_desktop.de18.steps.step_rules import asked

LEVELS = {
    "easy": De18Style(whim=0.4, lays_tried=1, invests=False, looks_ahead=False),
    "normal": De18Style(whim=0.15, lays_tried=4, invests=True, looks_ahead=False),
    "hard": De18Style(whim=0.05, lays_tried=6, invests=True, looks_ahead=True),
}

_Rating = Callable[[De18Outlook], Iterable[RatedMove]]

_EVERY_LEVEL: dict[Step, _Rating] = {
    Step.DRAFT: starting.drafts,
    Step.CHOOSE_PRIVATE: starting.private_openings,
    Step.PRIVATE_BID: starting.private_bids,
    Step.HOME: building.homes,
    Step.COMPANY_BID: starting.company_bids,
    Step.PAY_WITH_PRIVATES: starting.private_payments,
    Step.TRACK: building.tracks,
    Step.RESTATION: building.restations,
    Step.STATION: building.stations,
    Step.RUN: running.runs,
    Step.LOANS: running.repayments,
    Step.MERGER_LOANS: growing.station_loans,
    Step.BUYER_LOANS: running.repayments,
    Step.BUYER_REPAYS: running.repayments,
    Step.LIFT: building.lifts,
    Step.DISCARD: running.discards,
}

_RULES_OF_THUMB: dict[Step, Callable[[De18Outlook], Action]] = {
    Step.STOCK: investing.stock_turn,
    Step.SIZE: starting.size,
    Step.DIVIDEND: running.dividend,
    Step.TRAINS: running.buy_train,
    Step.TRAIN_CONSENT: running.sell_train,
    Step.MERGER: growing.merger,
    Step.MERGER_CONSENT: growing.agree_to_merger,
    Step.DEALING: investing.deal,
    Step.OFFER: growing.offer,
    Step.SALE_BID: growing.bid_for_sale,
    Step.BUYER: growing.name_buyer,
    Step.CRISIS: investing.crisis,
}

_LOOKING_AHEAD: dict[Step, _Rating] = {
    Step.STOCK: stock.stock_turns,
    Step.SIZE: founding.sizes,
    Step.DIVIDEND: operating.dividends,
    Step.TRAINS: operating.train_purchases,
    Step.TRAIN_CONSENT: operating.train_sales,
    Step.LOANS: borrowing.closing_loans,
    Step.MERGER: mergers.mergers,
    Step.MERGER_CONSENT: mergers.merger_answers,
    Step.DEALING: mergers.deals,
    Step.OFFER: mergers.offers,
    Step.SALE_BID: mergers.sale_bids,
    Step.BUYER: mergers.buyers,
    Step.CRISIS: stock.crisis_sales,
}


class De18Bot:
    def __init__(self, style: De18Style) -> None:
        self._style = style
        self._revenues: dict[object, int] = {}

    def choose(self, view: De18State) -> Action:
        kind = asked(view).kind
        if kind in _RULES_OF_THUMB and not self._style.looks_ahead:
            return _RULES_OF_THUMB[kind](De18Outlook(view, self._style, self._revenues))
        return self.rated_moves(view)[0].actions[0]

    def rated_moves(self, view: De18State) -> list[RatedMove]:
        """The best first. A level that does not look ahead has them only where it has no rule of thumb."""
        ratings = _EVERY_LEVEL | _LOOKING_AHEAD if self._style.looks_ahead else _EVERY_LEVEL
        return ranked(ratings[asked(view).kind](De18Outlook(view, self._style, self._revenues)))


def computer(level: str = "normal") -> Computer[De18State, Action]:
    if level not in LEVELS:
        raise BadInput(f"There is no computer level called {level}; the levels are {listed(LEVELS)}.")
    return De18Bot(LEVELS[level])
