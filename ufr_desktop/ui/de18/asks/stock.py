"""Buying and selling shares: a stock turn, dealing after a merger, and a cash crisis."""

from PySide6.QtWidgets import QWidget

from ufr_desktop.core.text import counted
from ufr_desktop.de18 import queries
from ufr_desktop.de18.actions import BuyBack, BuyShare, GoBankrupt, OpenAuction, SellShares, TakeLoan
from ufr_desktop.de18.components import CHARTERS, STATION_PRICE, money
from ufr_desktop.de18.state import De18Company, De18State
from ufr_desktop.de18.steps.crisis import liquidity
from ufr_desktop.de18.steps.step_rules import LegalChoice, asked
from ufr_desktop.ui.de18.asks.auctions import starting_price
from ufr_desktop.ui.de18.asks.mergers import station_bill_note
from ufr_desktop.ui.de18.asks.operating import zone_note
from ufr_desktop.ui.de18.form import Form, filled_row, flow
from ufr_desktop.ui.de18.words import about_company, holders, price_move, price_text
from ufr_desktop.ui.widgets.basic import Label, tip


def _new_president(state: De18State, company: De18Company, choice: LegalChoice) -> str:
    after = queries.check(state, choice.action)
    then = after.companies.get(company.id) if isinstance(after, De18State) else None
    return state.name(then.president) if then and then.president != company.president else ""


def _buttons(form: Form, company: De18Company) -> list[QWidget]:
    """Everything that the player can do about one company."""
    state, made = form.state, list[QWidget]()
    for buy, choice in form.each(BuyShare):
        if buy.company == company.id:
            made.append(form.offer(choice, "Buy" if buy.source == "treasury" else "Buy market", role="buy"))
    for sale, choice in form.each(SellShares):
        if sale.company == company.id:
            heir = _new_president(state, company, choice)
            about = f"{choice.text}. {heir} becomes president." if heir else choice.text
            text = f"Sell {sale.count} !" if heir else f"Sell {sale.count}"
            made.append(form.offer(choice, text, about=about, role="sell"))
    for loan, choice in form.each(TakeLoan):
        if loan.company == company.id:
            about = f"{choice.text}: its price {price_move(state, loan, company.id)}"
            made.append(form.offer(choice, "Loan", about=about, role="step"))
    for back, choice in form.each(BuyBack):
        if back.company == company.id:
            made.append(form.offer(choice, f"Buy back {back.count}", role="step"))
    return made


def _companies(form: Form) -> None:
    for company in form.state.in_price_order():
        if buttons := _buttons(form, company):
            token, price = form.token(company.id), Label(price_text(company.cell), "strong")
            price.setFixedWidth(round(1.5 * token.width()))
            token.setToolTip(tip(about_company(form.state, company)))
            form.add(filled_row(token, price, flow(buttons), wide=2))


def stock_turn(form: Form) -> None:
    state = form.state
    for company in state.in_price_order():
        if company.stations_due:
            bill = company.stations_due * STATION_PRICE
            form.say(
                f"{company.id} needs ${bill} for stations in this round, and has ${company.cash}.", "warning"
            )
    _companies(form)
    for loan, _ in form.each(TakeLoan):
        zone_note(form, loan)
    if charters := dict(form.each(OpenAuction)):
        start = form.priced(list(charters.values()), "Open the auction", "S", starting_price)
        start.name((opening.lot, CHARTERS[opening.lot]) for opening in charters)
        form.card(Label("Start a company", "strong"), start)


def dealing(form: Form) -> None:
    company = form.state.company
    shares = f"{holders(form.state, company.held)}. The treasury has {counted(company.treasury, 'share')}."
    form.company_card(company, CHARTERS[company.id], Label(shares, wrap=True))
    station_bill_note(form)
    _companies(form)
    for action, _ in form.each(BuyShare):
        form.keys["B"] = form.answers[action]


def crisis(form: Form) -> None:
    state, seat = form.state, asked(form.state).player
    form.say(f"{state.name(seat)} owes {money(-state.players[seat].cash)}.", "warning")
    left = liquidity(state, seat)
    short = f"Selling all that the rules allow would still leave {money(-left)} unpaid."
    form.say(short if left < 0 else "Selling shares can clear the debt. No sale may change a president.")
    _companies(form)
    for _, choice in form.each(GoBankrupt):
        form.bar.addWidget(form.offer(choice))
