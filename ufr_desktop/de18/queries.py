"""What the interface and the computer players ask about the pending decision."""

from msgspec.structs import replace

from ufr_desktop.core.errors import Refusal
from ufr_desktop.de18 import zone
from ufr_desktop.de18.actions import Action, BuyTrain, Convert, Pass, TakeLoan
from ufr_desktop.de18.components import STATION_PRICE
from ufr_desktop.de18.events import Liquidated
from ufr_desktop.de18.game import De18Game
from ufr_desktop.de18.market import loans
from ufr_desktop.de18.state import De18State, Step
from ufr_desktop.de18.steps.mergers.dealing import station_bill
from ufr_desktop.de18.steps.operating.interest import can_meet_interest
from ufr_desktop.de18.steps.sequence import STEP_RULES
from ufr_desktop.de18.steps.step_rules import LegalChoice, asked


def choices(state: De18State) -> list[LegalChoice]:
    """Every legal answer; for a run, the best one. Empty once the game is over."""
    return list(STEP_RULES[state.question.kind].choices(state)) if state.question else []


def prompt(state: De18State) -> str:
    """A sentence that says who is asked what."""
    return STEP_RULES[state.question.kind].prompt(state) if state.question else "The game is over."


def governing_rule(state: De18State) -> str:
    """The rule to read about the pending decision."""
    return STEP_RULES[state.question.kind].rule if state.question else "DE-88"


def actions_for(state: De18State, choice: LegalChoice, price: int | None = None) -> list[Action]:
    """What to play for a choice, at one of its prices: the loans that it needs, and then its action."""
    action = choice.action if price is None else replace(choice.action, price=price)
    count = loans.needed(state.company, action.price) if isinstance(action, BuyTrain) else choice.loans
    return [*[TakeLoan(state.acting)] * count, action]


def check(state: De18State, *actions: Action) -> De18State | Refusal:
    """The state that these actions would lead to, or why they are not allowed."""
    try:
        for action in actions:
            state = De18Game().apply(state, action).state
    except Refusal as refusal:
        return refusal
    return state


def nothing_to_do(state: De18State, *, but_borrow: bool = False) -> bool:
    """Whether passing is all that is open, so that a standing order can pass.

    A loan that can as well be taken later in the same turn does not count. With `but_borrow` no loan
    counts, unless a company needs it for its stations or could buy its shares back with it.
    """
    if state.question is None:
        return False
    if state.question.kind is Step.RUN:  # never a pass, and its choices take a search
        return False
    actions = [choice.action for choice in choices(state)]
    useful = [a for a in actions if not isinstance(a, TakeLoan) or _loan_matters(state, a, but_borrow)]
    return useful == [Pass()]


def _loan_matters(state: De18State, loan: TakeLoan, but_borrow: bool) -> bool:
    company = state.companies[loan.company]
    if state.step in (Step.TRACK, Step.STATION, Step.TRAINS):
        return False
    if state.step is Step.STOCK and (company.stations_due or (company.market and company.sound)):
        return True
    return not but_borrow or (state.step is Step.MERGER_LOANS and company.cash < station_bill(state))


def liquidation_warning(state: De18State, *actions: Action) -> Refusal | None:
    """Why these actions put a company of the deciding player into liquidation, or on the way there.

    Borrowing into the acquisition zone is on the way there.
    The answer is a `Refusal` only for its rule and sentence: the actions are legal. Illegal ones give None.
    """
    if isinstance(check(state, *actions), Refusal):
        return None
    return _liquidation(state, actions) or zone.loan_warning(state, actions)


def _liquidation(state: De18State, actions: tuple[Action, ...]) -> Refusal | None:
    seat, after, doomed = asked(state).player, state, _liquidation_ahead(state)
    for action in actions:
        outcome = De18Game().apply(after, action)
        for event in outcome.events:
            company = after.companies.get(event.actor)
            if isinstance(event, Liquidated) and company and company.president == seat:
                rule, why = event.rule, event.why
                warned = doomed is not None and doomed.rule == rule == "DE-47"  # too late to help now
                return None if warned else Refusal(rule, f"{company.id} will be liquidated: {why}.")
        after = outcome.state
    if state.step is Step.STOCK and actions[-1:] == (Pass(),) and not state.turns.begun:
        for company in state.in_price_order():
            if company.president == seat and company.stations_due:
                bill = f"${company.stations_due * STATION_PRICE} for its stations"
                return Refusal(
                    "DE-30", f"{company.id} will be liquidated if the round ends before it has {bill}."
                )
    if Convert() in actions and after.acting == state.acting and after.round == state.round:
        bill = f"${station_bill(after)} for new stations"
        if loans.buying_power(after, after.company) < station_bill(after):
            return Refusal("DE-70", f"{after.acting} will be liquidated unless shares sold raise {bill}.")
    return (
        _liquidation_ahead(after)
        if not doomed and (after.round, after.acting) == (state.round, state.acting)
        else None
    )


def _liquidation_ahead(state: De18State) -> Refusal | None:
    """What will liquidate the operating company if nothing more comes in."""
    if state.step is Step.LOANS and not state.company.trains:
        return Refusal("DE-47", f"{state.acting} will be liquidated: it ends its turn with no train.")
    if state.step is Step.TRAINS and not can_meet_interest(state, state.company):
        return Refusal("DE-45", f"{state.acting} will be liquidated: it cannot pay its interest.")
    return None
