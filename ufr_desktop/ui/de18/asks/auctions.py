"""The draft, the auctions for privates and charters, and founding a company."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QWidget

from ufr_desktop.core.text import listed
from ufr_desktop.de18.actions import Bid, ChooseSize, OpenAuction, PayWith, TakePrivate
from ufr_desktop.de18.components import CHARTERS, PRICES, PRIVATES, STATIONS_AT_START, money
from ufr_desktop.de18.steps.opening.draft import net_price
from ufr_desktop.de18.steps.stock.founding import starting_cell
from ufr_desktop.ui.de18.form import Form, Priced, filled_row
from ufr_desktop.ui.de18.map.faces import stop_name
from ufr_desktop.ui.widgets.basic import ElidedLabel, Label, row, tip


def _private(form: Form, private: str, beside: QWidget | None = None, below: QWidget | None = None) -> None:
    terms = PRIVATES[private]
    title = filled_row(ElidedLabel(f"${terms.face}  {terms.name}", "strong"), *filter(None, [beside]), wide=0)
    card = form.card(title, Label(terms.ability, "small", wrap=True), *filter(None, [below]))
    card.setToolTip(tip(f"{terms.name} ({private}), rule {terms.rule}"))


def draft(form: Form) -> None:
    state = form.state
    form.say(f"Each private carries ${state.privates.chips} in chips.", "muted")
    open_to = {action.private: choice for action, choice in form.each(TakePrivate)}
    for private in state.privates.unsold:
        price = net_price(state, private)
        text = f"Pay ${price}" if price > 0 else f"Get ${-price}" if price else "Free"
        _private(
            form,
            private,
            form.offer(open_to[private], text, role="buy") if private in open_to else Label(text, "muted"),
        )


def choose_private(form: Form) -> None:
    form.say(f"The subsidy fund has ${form.state.privates.fund} left for bids below face value.", "muted")
    open_to = {action.lot: choice for action, choice in form.each(OpenAuction)}
    for private in form.state.privates.unsold:
        _private(form, private, below=form.priced([open_to[private]], "Open") if private in open_to else None)


def bidding(form: Form, note: Callable[[int], str] | None = None) -> None:
    """The state of any auction, and the next bid."""
    state, auction = form.state, form.state.auction
    leader = auction.leader
    form.say(
        "No bid yet." if leader is None else f"{state.name(leader)} leads with ${auction.price}.", "strong"
    )
    form.say(f"Still in: {listed(map(state.name, auction.bidders))}.", "muted")
    for _, choice in form.each(Bid):
        bid = form.priced([choice], "Bid", "Enter", note)
        form.add(bid)
        about = "Make the lowest bid each time, up to the price in the box, and then pass"
        order = partial(_order_bids, form, bid)
        if not form.turn.line:
            form.add(row(form.command("Bid for me up to this price", order, "U", about), None))
        form.say(f"You can bid up to ${choice.prices[-1]}.", "muted")


def _order_bids(form: Form, bid: Priced) -> None:
    bid.amount.interpretText()
    form.turn.bid_up_to(bid.amount.value())


def private_bid(form: Form) -> None:
    _private(form, form.state.auction.lot)
    bidding(form)


def starting_price(bid: int) -> str:
    return f"At ${bid} its shares start at ${PRICES[starting_cell(bid)]}."


def company_bid(form: Form) -> None:
    auction = form.state.auction
    home = [Label(f"Home: {stop_name(form.state, auction.home)}", "muted", wrap=True)] if auction.home else []
    form.card(row(form.token(auction.lot), ElidedLabel(CHARTERS[auction.lot], "strong")), *home)
    bidding(form, starting_price)


def size(form: Form) -> None:
    form.company_card(form.state.company, CHARTERS[form.state.acting])
    for action, choice in form.each(ChooseSize):
        count = STATIONS_AT_START[action.size]
        stations = (
            f"{count} stations, for ${choice.cost} in this round" if choice.cost else "Its home station only"
        )
        form.card(filled_row(form.offer(choice), Label(f"{stations}; up to {action.size} loans.", wrap=True)))


def pay_with_privates(form: Form) -> None:
    company = form.state.company
    form.company_card(company, CHARTERS[company.id])
    if (cash := form.state.players[company.president].cash) < 0:
        form.say(f"{money(-cash)} of the bid is still owed.", "warning")
    form.hint("The company pays you face value for each private, and has its power from then on.")
    for action, choice in form.each(PayWith):
        _private(form, action.private, form.offer(choice, "Hand over", role="buy"))
