"""Playing a choice on a copy of the position, and saying what the forecast makes of it."""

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
    """`BD should end near $270 a share; its 3-train has about 2 more rounds.`"""
    company = after.companies[name]
    ahead = forecast.prospect(after, company, dealing)
    if ahead.risk > 0.6:
        debt = round(ahead.debt / forecast.dollar / 10) * 10
        return f"{name} is likely to be liquidated" + (
            f", at {money(debt)} to its president." if debt else "."
        )
    words = f"{name} should end near {money(round(ahead.price / (1 - ahead.risk) / 10) * 10)} a share"
    if ahead.risk > 0.1:
        words += ", if it escapes liquidation"
    if company.trains:
        best, tables = fleet_of(company.trains)[0], forecast.timetables()
        if all(table.calendar.last_runs[best] < table.calendar.last for table in tables):
            rounds = round(
                sum(table.calendar.last_runs[best] - table.first for table in tables) / len(tables)
            )
            life = f"about {counted(rounds, 'more round')}" if rounds else "no more rounds"
            words += f"; its {NAMES[best]}-train has {life}"
    return f"{words}."
