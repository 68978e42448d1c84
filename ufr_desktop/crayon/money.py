"""Paying, borrowing, bribes, tax and the exchange."""

from ufr_desktop.boards.model import City
from ufr_desktop.core.errors import Refusal
from ufr_desktop.core.realm import Realm
from ufr_desktop.crayon.actions import Exchange
from ufr_desktop.crayon.cards.pieces import race_of
from ufr_desktop.crayon.events import Borrowed, BribePaid, Exchanged, Repaid, Taxed
from ufr_desktop.crayon.options import Options
from ufr_desktop.crayon.prices import Race
from ufr_desktop.crayon.state import SPENDING, Company, PlayPhase, Purse, Railway
from ufr_desktop.crayon.state_builder import StateBuilder
from ufr_desktop.crayon.view import FREE, Plan, View

BUILD_LIMIT = 20  # ID-12, ER-11
TRACK_FEE = 4  # ID-29, ER-32
BRIBE = 1  # ID-56, ID-57
MOST_BORROWED = 20  # ER-73
_TAX = (0, 10, 15, 20, 25)


def require_cash(view: View, cost: int, what: str, borrow: bool = False, rule: str = "") -> None:
    """ID-14, ER-14: there is no credit, unless the table plays with borrowing (ER-73)."""
    if cost <= view.cash:
        return
    if not borrow:
        reason = f"{what} costs {view.money(cost)}, and you have {view.money(view.cash)}."
        raise Refusal(rule or view.cite("ID-14", "ER-14"), reason)
    if not view.options.borrowing:
        raise Refusal(view.cite("ID-14", "ER-14"), "This table plays without borrowing.")
    if cost - view.cash > credit_left(view):
        raise Refusal("ER-73", f"You can borrow only {view.money(credit_left(view))} more.")


def credit_left(view: View) -> int:
    return credit_for(view.options, view.railway)


def credit_for(options: Options, railway: Railway) -> int:
    """ER-73. The debt is twice the principal."""
    return MOST_BORROWED - (railway.debt + 1) // 2 if options.borrowing else 0


def borrow_for(builder: StateBuilder, cost: int) -> None:
    """ER-73: borrow what the cash lacks."""
    loan = cost - builder.cash
    if loan > 0:
        builder.set_railway(debt=builder.railway.debt + 2 * loan)
        builder.credit(builder.me, SPENDING[builder.realm], loan, "loan")
        builder.emit(Borrowed(amount=loan), f"{builder.company.name} borrows {builder.money(loan)}.")


def collect_payoff(builder: StateBuilder, payoff: int) -> None:
    """ER-73: payoffs go to the debt until it is cleared."""
    builder.credit(builder.me, SPENDING[builder.realm], payoff, "delivery")
    repaid = min(payoff, builder.railway.debt)
    if repaid:
        builder.pay(repaid, "repayment")
        builder.set_railway(debt=builder.railway.debt - repaid)
        builder.emit(Repaid(amount=repaid), f"{builder.company.name} repays {builder.money(repaid)}.")


def require_allowance(view: View, cost: int, what: str) -> None:
    """ID-12, ER-11, UFR-4: one limit for the whole build phase of this realm."""
    left = BUILD_LIMIT - view.play.spent
    if cost > left:
        raise Refusal(
            view.cite("ID-12", "ER-11"),
            f"{what} costs {view.money(cost)}, and {view.money(left)} of this turn's 20 is left.",
        )


def spend_allowance(builder: StateBuilder, cost: int, reason: str) -> None:
    builder.pay(cost, reason)
    builder.set_play(spent=builder.play.spent + cost)


def bribe_due(company: Company) -> int:
    """ID-58: the Orc's and the Troll's employers pay neither bribe."""
    return 0 if race_of(company) in (Race.ORC, Race.TROLL) else BRIBE


def pay_bribe(builder: StateBuilder) -> None:
    """ID-58: to the Orc's employer, or to the bank."""
    orc = next(
        (company for company in builder.active if race_of(builder.table.companies[company]) is Race.ORC), None
    )
    builder.pay(BRIBE, "bribe", to=orc)
    to = "" if orc is None else f" to {builder.name(orc)}'s Orc"
    builder.emit(BribePaid(), f"{builder.company.name} pays a bribe of {builder.money(BRIBE)}{to}.")


def tax_on(realm: Realm, cash: int) -> int:
    """ID-74, ER-64. Iron Dragon's bands begin one higher."""
    banded = max(cash - 1, 0) if realm is Realm.IRON_DRAGON else cash
    return _TAX[min(banded // 50, len(_TAX) - 1)]


def levy_tax(builder: StateBuilder) -> None:
    """UFR-9, UFR-10: only this realm's own money counts."""
    purse = SPENDING[builder.realm]
    for company in builder.active:
        tax = tax_on(builder.realm, builder.table.companies[company].purses[purse])
        if tax:
            builder.credit(company, purse, -tax, "tax")
            builder.emit(
                Taxed(amount=tax), f"{builder.name(company)} pays {builder.money(tax)} in tax.", company
            )
    builder.set_land(cash_public=True)


def exchange_here(view: View) -> City | None:
    """UFR-7, UFR-8: the city where the train stands, if it exchanges money."""
    if not view.options.cross_over or view.realm is not Realm.IRON_DRAGON or view.train.at is None:
        return None
    city = view.board.city_at.get(view.train.at)
    return city if city and city.exchange else None


def check_exchange(view: View, action: Exchange) -> Plan:
    if exchange_here(view) is None:
        raise Refusal("UFR-7", "Money is exchanged only with your train in an Iron Dragon exchange city.")
    purses = view.company.purses
    if action.ecu == 0:
        raise Refusal("UFR-7", "Name an amount to exchange.")
    if action.ecu > purses[Purse.GP]:
        raise Refusal("UFR-7", f"You have only {purses[Purse.GP]} GP to exchange.")
    if -action.ecu > purses[Purse.ECU_IRON_DRAGON]:
        raise Refusal("UFR-7", f"You hold only {purses[Purse.ECU_IRON_DRAGON]}M in Iron Dragon.")
    return FREE


def exchange(builder: StateBuilder, action: Exchange, plan: Plan) -> None:
    """UFR-7: 1 GP for 1M, either way. UFR-8: nothing is built afterwards."""
    city = exchange_here(builder)
    assert city is not None
    builder.set_play(phase=PlayPhase.EXCHANGE)
    builder.transfer(Purse.GP, Purse.ECU_IRON_DRAGON, action.ecu, "exchange", city=city.name)
    amount = abs(action.ecu)
    deal = f"{amount} GP for {amount}M" if action.ecu > 0 else f"{amount}M for {amount} GP"
    builder.emit(Exchanged(ecu=action.ecu), f"{builder.company.name} exchanges {deal} in {city.name}.")
