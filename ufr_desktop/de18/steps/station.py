"""Step 2 of an operating turn: placing a station (DE-42)."""

from collections.abc import Iterator

from ufr_desktop.core.errors import Refusal
from ufr_desktop.de18 import network
from ufr_desktop.de18.actions import Action, Pass, PlaceStation
from ufr_desktop.de18.board import place_name
from ufr_desktop.de18.state import Company, Question, State, Step, Stop
from ufr_desktop.de18.steps.powers import BeforeInterest
from ufr_desktop.de18.steps.stage import Choice, passing
from ufr_desktop.de18.table import Table


def station_places(state: State, company: Company) -> list[Stop]:
    """The cities in which the company could place a spare station."""
    reached = network.reach(state, company).stops
    own = {stop.hex for stop in company.stations}
    return [stop for stop in network.free_cities(state) if stop in reached and stop.hex not in own]


def place_station(table: Table, owner: str, stop: Stop) -> None:
    company = table.state.companies[owner]
    table.change(owner, stations=(*company.stations, stop), spare=company.spare - 1)
    table.say("station", owner, f"gets a station in {place_name(stop.hex)}", stop=list(stop))


class Station(BeforeInterest):
    step, rule, asks = Step.STATION, "DE-42", "place a station or pass"

    def advance(self, table: Table) -> Question | None:
        state = table.state
        if state.company.spare and station_places(state, state.company):
            return self.ask_company(state)
        table.go(Step.RUN)
        return None

    def act(self, table: Table, action: Action) -> None:
        match action:
            case Pass():
                table.go(Step.RUN)
            case PlaceStation(stop):
                if stop not in station_places(table.state, table.state.company):
                    raise Refusal(self.rule, _why_not(table.state, stop))
                place_station(table, table.state.acting, stop)
                table.go(Step.RUN)
            case _:
                super().act(table, action)

    def choices(self, state: State) -> Iterator[Choice]:
        for stop in station_places(state, state.company):
            yield Choice(PlaceStation(stop), f"Place a station in {place_name(stop.hex)}")
        yield from super().choices(state)
        yield passing("No station")


def _why_not(state: State, stop: Stop) -> str:
    if any(own.hex == stop.hex for own in state.company.stations):
        return f"{state.acting} already has a station in {place_name(stop.hex)}."
    if stop not in network.free_cities(state):
        return f"There is no free city space there in {place_name(stop.hex)}."
    return f"{state.acting} does not reach that city in {place_name(stop.hex)}."
