"""Taking over another company's assets, and giving up what is then too much (DE-63, DE-71, DE-72)."""

from collections.abc import Iterator

from ufr_desktop.core.errors import Refusal
from ufr_desktop.de18 import trains
from ufr_desktop.de18.actions import Action, Discard, LiftStation
from ufr_desktop.de18.board import place_name
from ufr_desktop.de18.components import CHARTERS, MOST_STATIONS
from ufr_desktop.de18.state import Company, Question, State, Step, Stop
from ufr_desktop.de18.steps.stage import Choice, Stage, asked
from ufr_desktop.de18.table import Table, without


def absorb(table: Table, survivor_id: str, other_id: str) -> None:
    """The survivor takes the other's cash, trains, loans, privates and stations."""
    survivor, other = table.state.companies[survivor_id], table.state.companies[other_id]
    table.change(
        survivor_id,
        cash=survivor.cash + other.cash,
        trains=survivor.trains + other.trains,
        loans=survivor.loans + other.loans,
        privates=survivor.privates + other.privates,
    )
    placed = tuple(dict.fromkeys(survivor.stations + other.stations))
    _set_stations(table, survivor_id, placed, station_count(survivor) + station_count(other))
    table.change(other_id, cash=0, trains=(), loans=0, privates=(), stations=(), spare=station_count(other))


def free_charter(table: Table, charter: str) -> None:
    """DE-2: the company leaves play."""
    state = table.state
    companies = {name: company for name, company in state.companies.items() if name != charter}
    table.set(companies=companies, order=without(state.order, charter), queue=without(state.queue, charter))


def station_count(company: Company) -> int:
    return len(company.stations) + company.spare


def _set_stations(table: Table, company: str, placed: tuple[Stop, ...], total: int) -> None:
    """DE-71: spares beyond a total of eight are lost."""
    table.change(company, stations=placed, spare=max(0, min(total, MOST_STATIONS) - len(placed)))


def liftable(company: Company) -> list[Stop]:
    """DE-72: the stations of which one has to go, if any."""
    hexes = [stop.hex for stop in company.stations]
    doubled = [stop for stop in company.stations if hexes.count(stop.hex) > 1]
    return doubled or (list(company.stations) if len(hexes) > MOST_STATIONS else [])


class Lift(Stage):
    step, rule, asks = Step.LIFT, "DE-72", "lift one of its stations"

    def outstanding(self, state: State) -> Question | None:
        crowded = next((company for company in state.in_price_order() if liftable(company)), None)
        return self.ask_company(state, crowded.id) if crowded else None

    def act(self, table: Table, action: Action) -> None:
        if not isinstance(action, LiftStation):
            return super().act(table, action)
        company, stop = table.state.companies[asked(table.state).company], action.stop
        if stop not in company.stations:
            raise Refusal(self.rule, f"{company.id} has no station there in {place_name(stop.hex)}.")
        if stop not in liftable(company):
            where = place_name(liftable(company)[0].hex)
            raise Refusal(self.rule, f"{company.id} must first lift one of its two stations in {where}.")
        _set_stations(table, company.id, without(company.stations, stop), station_count(company))
        text = f"lifts a station from {place_name(stop.hex)}"
        return table.say("station_lifted", company.id, text, stop=list(stop))

    def choices(self, state: State) -> Iterator[Choice]:
        for stop in liftable(state.companies[asked(state).company]):
            yield Choice(LiftStation(stop), f"Lift the station in {place_name(stop.hex)}")


class DiscardTrain(Stage):
    step, rule, asks = Step.DISCARD, "DE-63", "discard a train"

    def outstanding(self, state: State) -> Question | None:
        limit = state.era.train_limit
        over = [company.id for company in state.companies.values() if len(company.trains) > limit]
        return self.ask_company(state, min(over, key=list(CHARTERS).index)) if over else None

    def act(self, table: Table, action: Action) -> None:
        if not isinstance(action, Discard):
            return super().act(table, action)
        state, train = table.state, action.train
        company = state.companies[asked(state).company]
        if train not in company.trains:
            raise Refusal(self.rule, f"{company.id} does not own train {train}.")
        table.change(company.id, trains=without(company.trains, train))
        if not trains.is_obsolete(state, train):
            table.set(pool=(*state.pool, train))
        return table.say("discard", company.id, f"discards {trains.named(train)}", train=train)

    def choices(self, state: State) -> Iterator[Choice]:
        for train in state.companies[asked(state).company].trains:
            yield Choice(Discard(train), f"Discard {trains.named(train)}")
