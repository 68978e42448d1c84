"""A merger round: converting, merging, and the loans that follow."""

from ufr_desktop.core.text import counted
from ufr_desktop.de18.actions import Consent, Convert, Merge
from ufr_desktop.de18.components import CHARTERS, NEXT_SIZE, STATION_PRICE
from ufr_desktop.de18.state import De18Company, De18State
from ufr_desktop.de18.steps.mergers.dealing import new_stations, station_bill
from ufr_desktop.de18.steps.mergers.merger import merger_terms
from ufr_desktop.ui.de18.asks.operating import loan_buttons
from ufr_desktop.ui.de18.form import Form
from ufr_desktop.ui.de18.words import holders
from ufr_desktop.ui.widgets.basic import Label, row


def _terms(state: De18State, partner: De18Company) -> Label:
    survivor = state.company
    terms = merger_terms(state, survivor, partner)
    text = f"Together: {terms.size} shares at ${terms.price}. {holders(state, terms.held)}."
    if terms.payment:
        text += f" {state.name(survivor.president)} pays ${terms.payment} into {survivor.id}."
    if terms.president != survivor.president:
        text += f" {state.name(terms.president)} becomes president."
    return Label(text, wrap=True)


def merger(form: Form) -> None:
    state, company = form.state, form.state.company
    form.turned_down()
    for _, choice in form.each(Convert):
        size = NEXT_SIZE[company.size]
        count = new_stations(company, size)
        text = f"{size - company.size} new shares go into the treasury, and the price stays."
        if count:
            text += f" It must buy {counted(count, 'station')} for ${count * STATION_PRICE}."
        form.card(row(form.offer(choice, key="C"), None), Label(text, wrap=True))
    partners = [(state.companies[action.partner], choice) for action, choice in form.each(Merge)]
    for partner, choice in sorted(partners, key=lambda pair: pair[0].president != company.president):
        own = partner.president == company.president
        absorb = form.offer(choice, f"Absorb {partner.id}" if own else f"Ask to absorb {partner.id}")
        form.company_card(partner, state.name(partner.president), _terms(state, partner), row(absorb, None))


def consent(form: Form) -> None:
    state = form.state
    partner = state.companies[state.proposal.company]
    form.company_card(state.company, f"Survives: {CHARTERS[state.acting]}")
    form.company_card(partner, f"Is absorbed: {CHARTERS[partner.id]}")
    form.add(_terms(state, partner))
    for _, choice in form.each(Consent):
        form.bar.addWidget(form.offer(choice, key="Y"))


def station_bill_note(form: Form) -> None:
    company = form.state.company
    if bill := station_bill(form.state):
        text = f"{company.id} must then pay ${bill} for stations, and has ${company.cash}."
        form.say(text, "warning" if company.cash < bill else "muted")


def loans(form: Form) -> None:
    station_bill_note(form)
    loan_buttons(form)
