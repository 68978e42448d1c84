"""An acquisition round: offering a company, bidding for it, and the buyer's loans."""

from functools import partial

from ufr_desktop.core.text import counted, listed
from ufr_desktop.de18.actions import NameBuyer, Offer
from ufr_desktop.de18.components import CHARTERS, money
from ufr_desktop.de18.state import De18State
from ufr_desktop.de18.steps.mergers.acquisition import lowest_bid, means, possible_buyers
from ufr_desktop.de18.steps.mergers.settlement import proceeds
from ufr_desktop.de18.steps.step_rules import asked
from ufr_desktop.ui.de18.asks.auctions import bidding
from ufr_desktop.ui.de18.asks.operating import loan_buttons
from ufr_desktop.ui.de18.form import Form, filled_row
from ufr_desktop.ui.de18.words import by_player
from ufr_desktop.ui.widgets.basic import Label, row

_KINDS = {"friendly": "Friendly sale", "acquisition": "Compulsory sale", "liquidation": "Liquidation"}


def _proceeds(state: De18State, bid: int) -> str:
    return f"A sale at ${bid} pays {by_player(state, proceeds(state, bid)) or 'the players nothing'}."


def offer(form: Form) -> None:
    state, lowest = form.state, lowest_bid(form.state.company)
    form.company_card(state.company, CHARTERS[state.acting])
    form.say(_proceeds(state, lowest))
    buyers = (company for seat in state.clockwise(0) for company in possible_buyers(state, seat))
    able = [
        f"{company.id} ({state.name(company.president)})"
        for company in buyers
        if means(state, company) >= lowest
    ]
    form.say(f"Able to pay that: {listed(able)}.", "muted")
    for _, choice in form.each(Offer):
        form.add(row(form.offer(choice, key="O"), None))


def bid(form: Form) -> None:
    state, sale = form.state, form.state.sale
    form.company_card(state.company, f"{_KINDS[sale.kind]}: {CHARTERS[state.acting]}")
    if sale.kind == "liquidation":
        aside = f"${sale.cash_aside} and {counted(sale.loans_aside, 'loan')}"
        form.say(f"Its {aside} are set aside; the buyer gets neither.", "muted")
    bidding(form, partial(_proceeds, state))
    buyers = [
        f"{company.id} can pay up to {money(means(state, company))}"
        for company in possible_buyers(state, asked(state).player)
    ]
    form.hint(f"{listed(buyers)}.")


def buyer(form: Form) -> None:
    state = form.state
    form.company_card(state.company, f"Sold for ${state.auction.price}")
    for action, choice in form.each(NameBuyer):
        company = state.companies[action.company]
        line = filled_row(
            form.offer(choice), Label(f"It can pay up to ${means(state, company)}.", "muted", wrap=True)
        )
        form.company_card(company, CHARTERS[company.id], line)


def inherited_loans(form: Form) -> None:
    state, sale = form.state, form.state.sale
    form.say(f"{sale.buyer} has bought {state.acting} for ${state.auction.price}.")
    if sale.inherited:
        form.say(
            f"It holds {counted(sale.inherited, 'inherited loan')}. Each one kept lowers its price a step."
        )
    loan_buttons(form)
