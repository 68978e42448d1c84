"""Taking over another company's assets, and giving up what is then too much (DE-63, DE-71, DE-72)."""

from collections.abc import Iterator

from ufr_desktop.core.errors import Refusal
from ufr_desktop.de18 import trains
from ufr_desktop.de18.actions import Action, Discard, LiftStation
from ufr_desktop.de18.components import CHARTERS, MOST_STATIONS
from ufr_desktop.de18.events import StationLifted, TrainDiscarded
from ufr_desktop.de18.map.board import place_name
from ufr_desktop.de18.state import De18Company, De18State, Question, Step, Stop
from ufr_desktop.de18.state_builder import De18StateBuilder, without
from ufr_desktop.de18.steps.step_rules import LegalChoice, StepRules, asked


def absorb(builder: De18StateBuilder, survivor_id: str, other_id: str) -> None:
    """The survivor takes the other's cash, trains, loans, privates and stations."""
    survivor, other = builder.state.companies[survivor_id], builder.state.companies[other_id]
    builder.change(
        survivor_id,
        cash=survivor.cash + other.cash,
        trains=survivor.trains + other.trains,
        loans=survivor.loans + other.loans,
        privates=survivor.privates + other.privates,
    )
    placed = tuple(dict.fromkeys(survivor.stations + other.stations))
    _set_stations(builder, survivor_id, placed, station_count(survivor) + station_count(other))
    builder.change(other_id, cash=0, trains=(), loans=0, privates=(), stations=(), spare=station_count(other))


def free_charter(builder: De18StateBuilder, charter: str) -> None:
    """DE-2: the company leaves play."""
    state = builder.state
    companies = {name: company for name, company in state.companies.items() if name != charter}
    builder.set(companies=companies, order=without(state.order, charter), queue=without(state.queue, charter))


def station_count(company: De18Company) -> int:
    return len(company.stations) + company.spare


def _set_stations(builder: De18StateBuilder, company: str, placed: tuple[Stop, ...], total: int) -> None:
    """DE-71: spares beyond a total of eight are lost."""
    builder.change(company, stations=placed, spare=max(0, min(total, MOST_STATIONS) - len(placed)))


def liftable(company: De18Company) -> list[Stop]:
    """DE-72: the stations of which one has to go, if any."""
    hexes = [stop.hex for stop in company.stations]
    doubled = [stop for stop in company.stations if hexes.count(stop.hex) > 1]
    return doubled or (list(company.stations) if len(hexes) > MOST_STATIONS else [])


class Lift(StepRules):
    step, rule, asks = Step.LIFT, "DE-72", "lift one of its stations"

    def outstanding(self, state: De18State) -> Question | None:
        crowded = next((company for company in state.in_price_order() if liftable(company)), None)
        return self.ask_company(state, crowded.id) if crowded else None

    def act(self, builder: De18StateBuilder, action: Action) -> None:
        if not isinstance(action, LiftStation):
            return super().act(builder, action)
        company, stop = builder.state.companies[asked(builder.state).company], action.stop
        if stop not in company.stations:
            raise Refusal(self.rule, f"{company.id} has no station there in {place_name(stop.hex)}.")
        if stop not in liftable(company):
            where = place_name(liftable(company)[0].hex)
            raise Refusal(self.rule, f"{company.id} must first lift one of its two stations in {where}.")
        _set_stations(builder, company.id, without(company.stations, stop), station_count(company))
        text = f"lifts a station from {place_name(stop.hex)}"
        return builder.emit(StationLifted(stop), company.id, text)

    def choices(self, state: De18State) -> Iterator[LegalChoice]:
        for stop in liftable(state.companies[asked(state).company]):
            yield LegalChoice(LiftStation(stop), f"Lift the station in {place_name(stop.hex)}")


class DiscardTrain(StepRules):
    step, rule, asks = Step.DISCARD, "DE-63", "discard a train"

    def outstanding(self, state: De18State) -> Question | None:
        limit = state.era.train_limit
        over = [company.id for company in state.companies.values() if len(company.trains) > limit]
        return self.ask_company(state, min(over, key=list(CHARTERS).index)) if over else None

    def act(self, builder: De18StateBuilder, action: Action) -> None:
        if not isinstance(action, Discard):
            return super().act(builder, action)
        state, train = builder.state, action.train
        company = state.companies[asked(state).company]
        if train not in company.trains:
            raise Refusal(self.rule, f"{company.id} does not own train {train}.")
        builder.change(company.id, trains=without(company.trains, train))
        if not trains.is_obsolete(state, train):
            builder.set(pool=(*state.pool, train))
        return builder.emit(TrainDiscarded(train), company.id, f"discards {trains.named(train)}")

    def choices(self, state: De18State) -> Iterator[LegalChoice]:
        for train in state.companies[asked(state).company].trains:
            yield LegalChoice(Discard(train), f"Discard {trains.named(train)}")
