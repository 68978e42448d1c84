"""Step 3 of an operating turn: running trains (DE-43)."""

from collections.abc import Iterator

from ufr_desktop.de18.actions import Action, Run
from ufr_desktop.de18.events import RouteRun, TrainsRan
from ufr_desktop.de18.map import network
from ufr_desktop.de18.map.routes import check_routes
from ufr_desktop.de18.map.search import best_routes
from ufr_desktop.de18.state import De18State, Question, Step
from ufr_desktop.de18.state_builder import De18StateBuilder
from ufr_desktop.de18.steps.powers import BeforeInterest
from ufr_desktop.de18.steps.step_rules import LegalChoice


class RunTrains(BeforeInterest):
    step, rule, asks = Step.RUN, "DE-43", "run its trains"

    def advance(self, builder: De18StateBuilder) -> Question | None:
        state = builder.state
        if builder.site_asks is self.step or (
            state.company.trains and network.has_route(state, state.company)
        ):
            return self.ask_company(state)
        builder.go(Step.DIVIDEND)
        return None

    def act(self, builder: De18StateBuilder, action: Action) -> None:
        if not isinstance(action, Run):
            return super().act(builder, action)
        earnings = check_routes(builder.state, builder.state.company, action.routes)
        revenue = sum(earning.revenue for earning in earnings)
        text = f"runs for ${revenue}: {'; '.join(map(str, earnings))}" if earnings else "runs no train"
        routes = tuple(RouteRun(run.route.train, run.route.hexes, run.revenue) for run in earnings)
        builder.emit(TrainsRan(revenue, routes), builder.state.acting, text)
        builder.amend("operation", routes=action.routes, revenue=revenue)
        return builder.go(Step.DIVIDEND)

    def choices(self, state: De18State) -> Iterator[LegalChoice]:
        """Of all the legal runs, only the best is listed."""
        routes = best_routes(state, state.company)
        revenue = sum(earning.revenue for earning in check_routes(state, state.company, routes))
        yield LegalChoice(Run(routes), f"Run for ${revenue}", -revenue)
        yield from super().choices(state)
