"""Playing a choice on a copy of the position, and saying what the forecast makes of it."""

from statistics import fmean

from msgspec.structs import replace

from ufr_desktop.bots.de18.forecast.fleets import NAMES, fleet_of
from ufr_desktop.bots.de18.forecast.valuation import Forecast
from ufr_desktop.core.text import counted
from ufr_desktop.de18.actions import Action
from ufr_desktop.de18.components import money
from ufr_desktop.de18.market import shares
from ufr_desktop.de18.state import De18Company, De18State
from ufr_desktop.de18.state_builder import De18StateBuilder
from ufr_desktop.de18.steps.sequence import STEP_RULES
from ufr_desktop.de18.steps.step_rules import asked

_LIKELY = 0.6
_SOON = 2  # operating rounds


def tried(state: De18State, *actions: Action) -> De18State:
    """After these answers to the pending question, and before anything that follows unasked."""
    builder = De18StateBuilder(state)
    for action in actions:
        STEP_RULES[asked(state).kind].act(builder, action)
    return builder.state


def with_company(state: De18State, company: De18Company, absorbed: str = "") -> De18State:
    companies = {name: other for name, other in state.companies.items() if name != absorbed}
    return replace(state, companies={**companies, company.id: company})


def paid(state: De18State, seat: int, amount: int) -> De18State:
    builder = De18StateBuilder(state)
    builder.pay_player(seat, amount)
    return builder.state


def buy_all(builder: De18StateBuilder, seat: int, name: str) -> int:
    """As many of a company's treasury shares as the player can. The answer is how many."""
    count = 0
    while not shares.why_not_buy(builder.state, seat, builder.state.companies[name], "treasury"):
        shares.buy(builder, seat, builder.state.companies[name], "treasury")
        count += 1
    return count


def outlook_of(forecast: Forecast, after: De18State, name: str, dealing: bool = False) -> str:
    """`A share of BD is worth about $130 on its prospects; its 3-train has about 2 more rounds.`"""
    company, seat = after.companies[name], forecast.view.seat
    ahead = forecast.prospect(after, company, dealing)

    def today(amount: float) -> str:
        return money(round(amount / forecast.dollar / 5) * 5)

    if ahead.risk > _LIKELY:
        cost = f", at {today(ahead.debt)} to its president" if ahead.debt > 5 * forecast.dollar else ""
        return f"Unless it is rescued, {name} is likely to be liquidated{cost}."
    if company.president == seat:
        words = (
            f"Your stake in {name} is worth about {today(company.held[seat] * ahead.kept + ahead.bargains)}"
        )
    else:
        words = f"A share of {name} is worth about {today(ahead.sold)}"
    words += " on its prospects" + (", with a risk of liquidation" if ahead.risk else "")
    return f"{words}{_rust_warning(forecast, company)}."


def _rust_warning(forecast: Forecast, company: De18Company) -> str:
    tables = forecast.timetables()
    for best in fleet_of(company.trains)[:1]:
        rounds = round(fmean(table.calendar.last_runs[best] - table.first for table in tables))
        if rounds <= _SOON and all(table.calendar.last_runs[best] < table.calendar.last for table in tables):
            life = f"has about {counted(rounds, 'more round')}" if rounds else "is about to go"
            return f"; its {NAMES[best]}-train {life}"
    return ""
