"""A company's operating turn, apart from its run: track, stations, trains and loans."""

from functools import partial

from ufr_desktop.core.text import counted, listed
from ufr_desktop.de18 import trains, zone
from ufr_desktop.de18.actions import (
    BuyTrain,
    Consent,
    Discard,
    LiftStation,
    PlaceBorderTile,
    PlaceBridge,
    PlaceStation,
    RepayLoan,
    TakeLoan,
)
from ufr_desktop.de18.components import CHARTERS, PHASES, PRIVATES
from ufr_desktop.de18.map import lays
from ufr_desktop.de18.map.board import BORDER_HEXES, HEXES
from ufr_desktop.de18.market import loans
from ufr_desktop.de18.state import De18Company, De18State
from ufr_desktop.de18.steps.operating.buy_trains import owner_of
from ufr_desktop.de18.steps.operating.interest import interest_due
from ufr_desktop.de18.steps.step_rules import LegalChoice
from ufr_desktop.ui.de18.form import Form, filled_row, flow
from ufr_desktop.ui.de18.map.faces import stop_name
from ufr_desktop.ui.de18.words import cost_of, price_move
from ufr_desktop.ui.widgets.basic import Label, row


def zone_note(form: Form, loan: TakeLoan) -> None:
    if zone.loan_warning(form.state, [loan]):
        form.say(f"A loan now would drop {loan.company} into the acquisition zone.", "warning")


def loan_buttons(form: Form) -> None:
    for repay, choice in form.each(RepayLoan):
        about = f"The price {price_move(form.state, repay, repay.company)}"
        form.bar.addWidget(form.offer(choice, key="R", about=about))
    for loan, choice in form.each(TakeLoan):
        about = f"The price {price_move(form.state, loan, loan.company)}"
        form.bar.addWidget(form.offer(choice, "Take a loan", "L", about))
        zone_note(form, loan)


def free_gain_note(form: Form) -> None:
    if gain := form.turn.free_gain:
        things = listed(
            f"a bridge in {HEXES[placement.hex].name}"
            if isinstance(placement, PlaceBridge)
            else f"the {BORDER_HEXES[placement.hex]} tile on {HEXES[placement.hex].name}"
            for placement in gain.placements
        )
        text = f"For free, {things} would raise the best run from ${gain.without} to ${gain.revenue}."
        verb = "Place them" if gain.placements[1:] else "Place it"
        place = form.command(verb, partial(form.turn.play, *gain.placements), "F", role="buy")
        form.card(filled_row(Label(text, "good", wrap=True), place, wide=0))


def powers(form: Form) -> None:
    """What the company may do beside the step that it is asked."""
    groups: dict[str, dict[str, LegalChoice]] = {}
    for bridge, choice in form.each(PlaceBridge):
        groups.setdefault("Build a bridge, free", {})[bridge.hex] = choice
    for border, choice in form.each(PlaceBorderTile):
        groups.setdefault(f"Place the {BORDER_HEXES[border.hex]} tile, free", {})[border.hex] = choice
    for title, places in groups.items():
        buttons = (form.offer(choice, HEXES[at].name, role="step") for at, choice in places.items())
        form.card(Label(title, "strong"), flow(buttons))
    loan_buttons(form)


def track(form: Form) -> None:
    laying, state = form.turn.laying, form.state
    if laying.trial and laying.choice:
        lay = lays.check_lay(state, laying.trial)
        notes = [f"Cost: {cost_of(laying.choice)}."]
        if lay.bonus:
            notes.append(f"The {PRIVATES['ME'].name} earn ${lay.bonus}.")
        if lay.ahead:
            notes.append(f"This uses up the {PRIVATES['RBB'].name}.")
        rotate = form.command("Turn", form.turn.rotate, "R", "The next legal rotation")
        other = form.command("Next tile", partial(form.turn.pick, laying.next_tile), "T")
        buttons = flow([form.offer(laying.choice, "Lay it", "Enter"), rotate, other])
        form.card(Label(laying.choice.text, "strong", wrap=True), Label(" ".join(notes), wrap=True), buttons)
        form.hint("Click the hex again to turn the tile. Esc puts it back.")
    elif laying.hexes:
        form.hint("Click a bright hex to see its tiles, or step through the hexes with N.")
    else:
        form.hint(f"{state.acting} has no tile that it can lay.")
    free_gain_note(form)
    powers(form)


def station(form: Form) -> None:
    form.hint("Click a ringed city on the map, or its name here.")
    places = [
        (choice.action.stop, choice)
        for choice in form.turn.choices
        if isinstance(choice.action, PlaceStation | LiftStation)
    ]
    named = sorted(
        ((stop_name(form.state, stop), choice) for stop, choice in places), key=lambda pair: pair[0]
    )
    form.add(flow(form.offer(choice, name, role="step") for name, choice in named))
    free_gain_note(form)
    powers(form)


def _what_it_starts(state: De18State, train: str) -> str:
    kind = trains.type_of(train)
    if train in state.pool or kind == state.phase:
        return ""
    rusts, obsolete = PHASES[kind].rusts, trains.made_obsolete_by(kind)
    text = f"Starts phase {kind}" + (f", and every {rusts}-train rusts." if rusts else ".")
    return f"{text} Every {obsolete}-train becomes obsolete." if obsolete else text


def _borrowing(company: De18Company, price: int) -> str:
    count = loans.needed(company, price)
    return (
        f"{company.id} takes {counted(count, 'loan')} first." if count else f"Leaves ${company.cash - price}."
    )


def buy_trains(form: Form) -> None:
    state, company = form.state, form.state.company
    form.turned_down()
    text = f"The limit is {state.era.train_limit} trains."
    if due := interest_due(state, company):
        text += f" ${due} interest is due next."
    form.say(text, "muted")
    offers: dict[tuple[str, str], tuple[BuyTrain, LegalChoice]] = {}  # trains of a kind are all alike
    for action, choice in form.each(BuyTrain):
        seller = owner_of(state, action.train)
        source = seller.id if seller else "pool" if action.train in state.pool else "bank"
        offers.setdefault((source, trains.type_of(action.train)), (action, choice))
    for (source, kind), (action, choice) in offers.items():
        if source not in state.companies:
            buy = form.offer(choice, f"Buy for ${action.price}", "B" if source == "bank" else "", role="buy")
            notes = f"{_borrowing(company, action.price)} {_what_it_starts(state, action.train)}"
            form.card(
                row(Label(f"{kind}-train, {source}", "strong"), None, buy), Label(notes, "muted", wrap=True)
            )
    if not any(source == "bank" for source, _ in offers):
        train = trains.next_train(state)
        form.hint(
            f"The bank's {trains.type_of(train)}-train, at ${trains.printed_price(train)}, is out of reach."
        )
    sellers = [(state.companies[source], kind) for source, kind in offers if source in state.companies]
    if sellers:
        sellers.sort(key=lambda pair: pair[0].president != company.president)
        choices = [offers[seller.id, kind][1] for seller, kind in sellers]
        deal = form.priced(choices, "Offer", "O", partial(_borrowing, company))
        deal.name(
            (seller.id, f"{kind}-train of {seller.id} ({state.name(seller.president)})")
            for seller, kind in sellers
        )
        everything = form.command(
            "All its cash", partial(deal.amount.setValue, max(1, company.cash)), role="quiet"
        )
        form.card(row(Label("From another company", "strong"), None, everything), deal)
    powers(form)


def train_consent(form: Form) -> None:
    state = form.state
    seller = state.companies[state.proposal.company]
    form.company_card(seller, f"Seller: {CHARTERS[seller.id]}")
    form.company_card(state.company, f"Buyer: {CHARTERS[state.acting]}")
    if len(seller.trains) == 1:
        form.say(
            f"This is the only train of {seller.id}, which is liquidated if it ends a turn with none.",
            "warning",
        )
    for _, choice in form.each(Consent):
        form.bar.addWidget(form.offer(choice, key="Y"))


def repay_or_borrow(form: Form) -> None:
    state = form.state
    form.say(f"Interest is paid. As loans stand, the next rate is ${loans.next_rate(state)}.", "muted")
    for repay, _ in form.each(RepayLoan):
        form.say(f"Repay a loan, and the price {price_move(state, repay, state.acting)}.")
    for loan, _ in form.each(TakeLoan):
        form.say(f"Take a loan, and the price {price_move(state, loan, state.acting)}.")
    loan_buttons(form)


def discard(form: Form) -> None:
    form.say(f"The limit is {form.state.era.train_limit} trains.", "muted")
    kinds = {choice.text: choice for _, choice in form.each(Discard)}
    form.add(flow(map(form.offer, kinds.values())))
