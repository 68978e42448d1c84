"""What the panel shows for each kind of decision."""

from collections.abc import Callable

from ufr_desktop.de18.state import Step
from ufr_desktop.ui.de18.asks import auctions, mergers, operating, running, sales, stock
from ufr_desktop.ui.de18.form import Form

# Each decision's title, and what writes its panel.
ASKS: dict[Step, tuple[str, Callable[[Form], None]]] = {
    Step.DRAFT: ("Draft", auctions.draft),
    Step.CHOOSE_PRIVATE: ("Privates", auctions.choose_private),
    Step.PRIVATE_BID: ("Auction", auctions.private_bid),
    Step.STOCK: ("Stock turn", stock.stock_turn),
    Step.HOME: ("Home station", operating.station),
    Step.COMPANY_BID: ("New company", auctions.company_bid),
    Step.SIZE: ("Size", auctions.size),
    Step.PAY_WITH_PRIVATES: ("Payment", auctions.pay_with_privates),
    Step.TRACK: ("Track", operating.track),
    Step.RESTATION: ("Station", operating.station),
    Step.STATION: ("Station", operating.station),
    Step.RUN: ("Run", running.run),
    Step.DIVIDEND: ("Dividend", running.dividend),
    Step.TRAINS: ("Trains", operating.buy_trains),
    Step.TRAIN_CONSENT: ("Sell a train?", operating.train_consent),
    Step.LOANS: ("Loans", operating.repay_or_borrow),
    Step.MERGER: ("Convert or merge", mergers.merger),
    Step.MERGER_CONSENT: ("Merge?", mergers.consent),
    Step.DEALING: ("Share dealing", stock.dealing),
    Step.MERGER_LOANS: ("Loans", mergers.loans),
    Step.OFFER: ("Sell the company?", sales.offer),
    Step.SALE_BID: ("Acquisition", sales.bid),
    Step.BUYER: ("Buyer", sales.buyer),
    Step.BUYER_LOANS: ("Loans", sales.inherited_loans),
    Step.BUYER_REPAYS: ("Inherited loans", sales.inherited_loans),
    Step.LIFT: ("Lift a station", operating.station),
    Step.CRISIS: ("Cash crisis", stock.crisis),
    Step.DISCARD: ("Discard", operating.discard),
}
