"""Step 3 of an operating turn: running trains (DE-43)."""

from collections.abc import Iterator

from ufr_desktop.de18 import network
from ufr_desktop.de18.actions import Action, Run
from ufr_desktop.de18.routes import check_routes
from ufr_desktop.de18.search import best_routes
from ufr_desktop.de18.state import Question, State, Step
from ufr_desktop.de18.steps.powers import BeforeInterest
from ufr_desktop.de18.steps.stage import Choice
from ufr_desktop.de18.table import Table


class RunTrains(BeforeInterest):
    step, rule, asks = Step.RUN, "DE-43", "run its trains"

    def advance(self, table: Table) -> Question | None:
        state = table.state
        if table.site_asks is self.step or (state.company.trains and network.has_route(state, state.company)):
            return self.ask_company(state)
        table.go(Step.DIVIDEND)
        return None

    def act(self, table: Table, action: Action) -> None:
        if not isinstance(action, Run):
            return super().act(table, action)
        earnings = check_routes(table.state, table.state.company, action.routes)
        revenue = sum(earning.revenue for earning in earnings)
        text = f"runs for ${revenue}: {'; '.join(map(str, earnings))}" if earnings else "runs no train"
        facts = [
            {"train": e.route.train, "hexes": list(e.route.hexes), "revenue": e.revenue} for e in earnings
        ]
        table.say("run", table.state.acting, text, revenue=revenue, routes=facts)
        table.amend("operation", routes=action.routes, revenue=revenue)
        return table.go(Step.DIVIDEND)

    def choices(self, state: State) -> Iterator[Choice]:
        """Of all the legal runs, only the best is listed."""
        routes = best_routes(state, state.company)
        revenue = sum(earning.revenue for earning in check_routes(state, state.company, routes))
        yield Choice(Run(routes), f"Run for ${revenue}", -revenue)
        yield from super().choices(state)
