"""How a computer player buys and sells shares."""

from ufr_desktop.bots.de18.outlook import De18Outlook
from ufr_desktop.bots.de18.starting import start_company
from ufr_desktop.de18.actions import Action, BuyBack, BuyShare, GoBankrupt, Pass, SellShares, TakeLoan
from ufr_desktop.de18.components import PRICES, STATION_PRICE
from ufr_desktop.de18.market import loans, prices, shares
from ufr_desktop.de18.state import De18Company
from ufr_desktop.de18.steps.stock.stock_turn import must_sell


def share_gain(view: De18Outlook, company: De18Company) -> float:
    """What one share should gain, in dividends and price, before the next stock round."""
    rounds = min(2, view.rounds_left)
    revenue = view.revenue(company, company.trains or view.planned_fleet(company))
    bill = view.next_bill(company) if view.life(company) < 2 else 0
    borrowed = max(0, bill - company.cash) / 100
    paid = max(0, revenue - view.rate * (company.loans + borrowed) / 2) * (1 if company.trains else 0.5)
    steps = rounds * min(2, paid // max(40, company.price)) - borrowed - company.market / 2
    gain = rounds * paid / company.size + PRICES[prices.stepped(company.cell, round(steps))] - company.price
    if view.shortfall(company) > company.treasury * company.price / 2:
        gain -= company.price / 2
    return gain


def _purchase_worth(view: De18Outlook, company: De18Company, action: BuyShare) -> float:
    worth = share_gain(view, company) if view.style.invests else company.price * (view.whim(company.id) - 1)
    if company.president == view.seat:
        needs_it = view.next_bill(company) > company.cash and view.life(company) < 3
        if action.source == "treasury":
            worth += company.price * (1 if needs_it else 0.3 if company.loans else 0.1)
    elif company.held[view.seat] and view.shortfall(company) > 0:
        return 0  # with two shares it could be left holding the company
    if action.source == "market":
        worth += 5 * company.held[view.seat]
    return worth


def best_purchase(view: De18Outlook) -> Action | None:
    state = view.state
    full = shares.certificate_limit(state) - shares.certificates(state, view.seat) < 3
    best: tuple[float, Action | None] = (0, None)
    for action, choice in view.offered(BuyShare):
        worth = _purchase_worth(view, state.companies[action.company], action) * view.whim(action.company)
        worth /= 1 if full or view.me.cash > 4 * choice.cost else choice.cost / 100
        if worth > best[0]:
            best = worth, action
    return best[1]


def _single_sales(view: De18Outlook) -> list[tuple[float, SellShares]]:
    """Each holding of which one share can go, the poorest first."""
    companies = view.state.companies
    sales = [(share_gain(view, companies[s.company]), s) for s, _ in view.offered(SellShares) if s.count == 1]
    return sorted(sales, key=lambda sale: (companies[sale[1].company].president == view.seat, sale[0]))


def _wanted_sale(view: De18Outlook) -> Action | None:
    """A rival's share that is about to lose much."""
    state = view.state
    for gain, sale in _single_sales(view):
        company = state.companies[sale.company]
        if company.president == view.seat or not view.style.invests:
            break
        if gain < -company.price / 4:
            return sale
    return None


def _for_company(view: De18Outlook) -> Action | None:
    """Loans for unpaid stations, and buying back shares that would pull the price down."""
    for loan, _ in view.offered(TakeLoan):
        company = view.state.companies[loan.company]
        if 0 < STATION_PRICE * company.stations_due <= loans.buying_power(view.state, company):
            return loan
    for back, choice in reversed(list(view.offered(BuyBack))):
        company = view.state.companies[back.company]
        if view.style.invests and view.shortfall(company) + choice.cost <= max(0, -view.next_bill(company)):
            return back
    return None


def stock_turn(view: De18Outlook) -> Action:
    if must_sell(view.state):
        return _single_sales(view)[0][1]
    return _wanted_sale(view) or start_company(view) or best_purchase(view) or _for_company(view) or Pass()


def deal(view: De18Outlook) -> Action:
    return best_purchase(view) or Pass()


def crisis(view: De18Outlook) -> Action:
    return GoBankrupt() if any(view.offered(GoBankrupt)) else _single_sales(view)[0][1]
