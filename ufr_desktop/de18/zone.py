"""Seeing ahead that loans will drop a sound company into the acquisition zone (DE-16, DE-35)."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from ufr_desktop.core.errors import Refusal
from ufr_desktop.core.events import Event
from ufr_desktop.de18.actions import Action, Bid, Consent, NameBuyer, Pass, TakeLoan
from ufr_desktop.de18.events import LoanTaken, PriceMoved
from ufr_desktop.de18.game import De18Game
from ufr_desktop.de18.market import prices
from ufr_desktop.de18.state import Auction, De18State, Question, Step
from ufr_desktop.de18.steps.mergers.takeover import able_buyers
from ufr_desktop.de18.steps.step_rules import asked


def loan_warning(state: De18State, actions: Sequence[Action]) -> Refusal | None:
    """A caution, if these legal actions take such loans for the deciding player or make them certain."""
    seat, after, dropped = asked(state).player, state, []
    for action in actions:
        outcome = De18Game().apply(after, action)
        dropped += _dropped(after, outcome.events, seat)
        after = outcome.state
    if after.step is Step.TRAIN_CONSENT and state.step is Step.TRAINS:  # the offer binds the buyer
        outcome = De18Game().apply(after, Consent())
        dropped += _dropped(after, outcome.events, seat)
        after = outcome.state
    foreseen = _dropped_by_interest(state, seat)
    if foreseen and not any(isinstance(action, TakeLoan) for action in actions):
        return None  # the player was told on the way here
    if dropped:
        return _warning(state, dropped[0], "by borrowing")
    if dropped := _dropped_by_interest(after, seat):
        return _warning(state, dropped[0], "when it borrows to pay its interest")
    for action in actions:
        if isinstance(action, Bid) and (dropped := _dropped_by_bid(state, action, seat)):
            return _warning(state, dropped[0], "by borrowing if this bid wins")
    return None


def _warning(state: De18State, company: str, how: str) -> Refusal:
    text = f"{company} will fall into the acquisition zone {how}."
    text += " There its shares are worth $0, and it can be sold against its president's will."
    if state.setup.edition == "draft":
        text += " Nobody may act for it in a stock round."
    return Refusal("DE-73", text)


def _dropped(state: De18State, events: Iterable[Event], seat: int) -> list[str]:
    """The player's companies that a loan, taken or inherited (DE-79), moves out of the sound cells."""
    cells = {company.id: company.cell for company in state.companies.values() if company.president == seat}
    dropped, after_loan = [], False
    for event in events:
        if isinstance(event, PriceMoved) and event.actor in cells:
            old, new = cells[event.actor], event.cell
            by_loan = after_loan or str(event.round).startswith("AR")  # nothing else moves a price there
            if by_loan and (prices.zone(old), prices.zone(new)) == ("friendly", "acquisition"):
                dropped.append(event.actor)
            cells[event.actor] = new
        after_loan = isinstance(event, LoanTaken)
    return dropped


def _dropped_by_interest(state: De18State, seat: int) -> list[str]:
    """DE-45: no money comes in between buying trains and paying interest."""
    if state.question is None or state.question.kind is not Step.TRAINS:
        return []
    return _dropped(state, De18Game().apply(state, Pass()).events, seat)


def _dropped_by_bid(state: De18State, bid: Bid, seat: int) -> list[str]:
    """DE-78: the player's possible buyers, unless one of them can pay the bid and stay sound."""
    if state.step is not Step.SALE_BID:
        return []
    auction = Auction(state.acting, (seat,), seat, bid.price)
    won = replace(state, step=Step.BUYER, question=Question(Step.BUYER, seat), auction=auction)
    buyers = able_buyers(won)
    for buyer in buyers:
        if buyer not in _dropped(won, De18Game().apply(won, NameBuyer(buyer)).events, seat):
            return []
    return buyers
