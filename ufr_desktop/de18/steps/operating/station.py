"""Step 2 of an operating turn: placing a station (DE-42)."""

from collections.abc import Iterator

from ufr_desktop.core.errors import Refusal
from ufr_desktop.de18.actions import Action, Pass, PlaceStation
from ufr_desktop.de18.events import StationPlaced
from ufr_desktop.de18.map import network
from ufr_desktop.de18.map.board import place_name
from ufr_desktop.de18.state import De18Company, De18State, Question, Step, Stop
from ufr_desktop.de18.state_builder import De18StateBuilder
from ufr_desktop.de18.steps.powers import BeforeInterest
from ufr_desktop.de18.steps.step_rules import LegalChoice, passing


def station_places(state: De18State, company: De18Company) -> list[Stop]:
    """The cities in which the company could place a spare station."""
    reached = network.reach(state, company).stops
    own = {stop.hex for stop in company.stations}
    return [stop for stop in network.free_cities(state) if stop in reached and stop.hex not in own]


def place_station(builder: De18StateBuilder, owner: str, stop: Stop) -> None:
    company = builder.state.companies[owner]
    builder.change(owner, stations=(*company.stations, stop), spare=company.spare - 1)
    builder.emit(StationPlaced(stop), owner, f"gets a station in {place_name(stop.hex)}")


class Station(BeforeInterest):
    step, rule, asks = Step.STATION, "DE-42", "place a station or pass"

    def advance(self, builder: De18StateBuilder) -> Question | None:
        state = builder.state
        if state.company.spare and station_places(state, state.company):
            return self.ask_company(state)
        builder.go(Step.RUN)
        return None

    def act(self, builder: De18StateBuilder, action: Action) -> None:
        match action:
            case Pass():
                builder.go(Step.RUN)
            case PlaceStation(stop):
                if stop not in station_places(builder.state, builder.state.company):
                    raise Refusal(self.rule, _why_not(builder.state, stop))
                place_station(builder, builder.state.acting, stop)
                builder.go(Step.RUN)
            case _:
                super().act(builder, action)

    def choices(self, state: De18State) -> Iterator[LegalChoice]:
        for stop in station_places(state, state.company):
            yield LegalChoice(PlaceStation(stop), f"Place a station in {place_name(stop.hex)}")
        yield from super().choices(state)
        yield passing("No station")


def _why_not(state: De18State, stop: Stop) -> str:
    if any(own.hex == stop.hex for own in state.company.stations):
        return f"{state.acting} already has a station in {place_name(stop.hex)}."
    if stop not in network.free_cities(state):
        return f"There is no free city space there in {place_name(stop.hex)}."
    return f"{state.acting} does not reach that city in {place_name(stop.hex)}."
