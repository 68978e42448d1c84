"""What a position is worth to the deciding player: their fortune at the end, against their rivals'."""

from msgspec.structs import replace

from ufr_desktop.bots.de18.appraisal import site_worth
from ufr_desktop.bots.de18.forecast.books import Footing, Habit, Stage
from ufr_desktop.bots.de18.forecast.fleets import NAMES, fleet_of, usual_revenue
from ufr_desktop.bots.de18.forecast.prospects import Prospect, growth, prospect
from ufr_desktop.bots.de18.forecast.timetable import Pace, Timetable, hastened, timetable
from ufr_desktop.bots.de18.outlook import De18Outlook
from ufr_desktop.de18 import trains
from ufr_desktop.de18.components import LOAN
from ufr_desktop.de18.market import prices
from ufr_desktop.de18.state import De18Company, De18State

_PACES = (Pace(Habit(1.5, 1, False), 0.1), Pace(Habit(1.1, 1, True), 0.4), Pace(Habit(0.9, 0, True), 0.7))
_OWN_HABITS = tuple(
    Habit(caution, thrift, grows, jumps=True)
    for caution, thrift, grows in ((0.8, 0, True), (1.0, 0, False), (1.0, 2, False), (2.5, 1, False))
)
_RIVALS_HABITS = (Habit(1.1, 1, True),)
_RIVALRY = 0.35  # what a dollar to every rival costs this player
_DREAD = 1.5  # a debt counts for more than its sum, as it forces sales and may bankrupt
_DUMPED = (0.3, 0.9)  # the chance of being left a failing company, by whether its president sells first
_NEWCOMER = (0.95, 0.9, 0.75, 0.6)  # by colour, the part of the usual revenue that a new company comes to
_MENDING = (0.85, 0.6, 0.4, 0.25)  # by colour, how far any other's moves towards the usual
_GOOD_SITE = 80


class Forecast:
    """Made for one decision. Every position that it judges lies at the same point of the same round."""

    def __init__(self, view: De18Outlook, acting: Stage = Stage.DONE) -> None:
        """`acting` is where the acting company's turn stands once the decision is made."""
        self.view = view
        self._acting = acting
        state = view.state
        self._savings = sum(player.cash for player in state.players) / max(4, len(state.order)) / 2
        footings = {company.id: self._footing(state, company) for company in state.in_price_order()}
        stages = {company: self._stage(company) for company in state.order}
        self._tables = {0: [timetable(_settled(state), footings, stages, pace) for pace in _PACES]}
        self._dollars = [growth(table) for table in self._tables[0]]
        self.dollar = sum(dollars[0] for dollars in self._dollars) / len(_PACES)
        self._prospects: dict[object, Prospect] = {}
        seats = state.clockwise(0)
        self._weights = {seat: 1 if seat == view.seat else -_RIVALRY / (len(seats) - 1) for seat in seats}

    def gain(self, after: De18State, dealing: bool = False) -> float:
        """Over the position as it stands, in today's dollars. `dealing` follows a conversion or merger."""
        state = self.view.state
        total = self.dollar * sum(
            weight * (_felt(after.players[seat].cash) - _felt(state.players[seat].cash))
            for seat, weight in self._weights.items()
        )
        hastens = self._sooner(after) > 0
        for name in sorted(state.companies.keys() | after.companies.keys()):
            old, new = state.companies.get(name), after.companies.get(name)
            if old != new or hastens or (dealing and name == state.acting):
                total += self._holdings(after, new, dealing) if new else 0
                total -= self._holdings(state, old, False) if old else 0
        return total / self.dollar

    def _holdings(self, state: De18State, company: De18Company, dealing: bool) -> float:
        """What the company is worth to this player, less a part of what it is worth to the rivals."""
        ahead, total = self.prospect(state, company, dealing), 0.0
        order = state.clockwise(state.priority)
        for seat, weight in self._weights.items():
            held = company.held[seat]
            if company.president == seat:
                total += weight * _to_president(ahead, held)
            else:
                total += weight * held * ahead.sold
                if held >= 2:
                    sells_first = company.president in order[: order.index(seat)]
                    total -= weight * _DUMPED[sells_first] * _DREAD * ahead.debt
        return total

    def prospect(self, state: De18State, company: De18Company, dealing: bool = False) -> Prospect:
        """Under the habit that suits its president best."""
        sooner = self._sooner(state)
        stage = Stage.DEALING if dealing and company.id == state.acting else self._stage(company.id)
        key = company, sooner, stage
        if key not in self._prospects:
            footing, held = self._footing(state, company), company.held[company.president]
            runs = list(zip(self.timetables(sooner), self._dollars, strict=True))
            habits = _OWN_HABITS if company.president == self.view.seat else _RIVALS_HABITS
            outcomes = (
                _mean([prospect(company, footing, stage, habit, *run) for run in runs]) for habit in habits
            )
            self._prospects[key] = max(outcomes, key=lambda ahead: _to_president(ahead, held))
        return self._prospects[key]

    def timetables(self, sooner: int = 0) -> list[Timetable]:
        if sooner not in self._tables:
            self._tables[sooner] = [hastened(table, sooner) for table in self._tables[0]]
        return self._tables[sooner]

    def _sooner(self, after: De18State) -> int:
        """Trains bought from the bank. The 2-trains do not count, as the export takes all that are left."""
        return after.trains_issued - self.view.state.trains_issued if after.phase != "2" else 0

    def _stage(self, company: str) -> Stage:
        state = self.view.state
        if state.round.kind in ("Draft", "PA", "SR"):
            return Stage.STOCK_END
        if state.round.kind == "AR":
            return Stage.DONE
        if company == state.acting:
            return self._acting
        if state.round.kind == "OR":
            return Stage.RUN if company in state.queue else Stage.MERGER
        return Stage.MERGER if company in state.queue else Stage.DONE

    def _footing(self, after: De18State, company: De18Company) -> Footing:
        """From its best run on today's map, or from its home if it is new. A young map has more to give."""
        state = self.view.state
        savings = 0 if state.round.kind == "SR" else self._savings
        if not company.operated:
            site = max((site_worth(state, stop) for stop in company.stations), default=_GOOD_SITE)
            settled = _NEWCOMER[state.era.colour] * min(1, 0.5 + 0.5 * site / _GOOD_SITE)
            return Footing(settled / 2, settled, savings)
        standard = self._network(after, company, (trains.bank_train(max(0, state.trains_issued - 1)),))
        network = self._network(after, company, company.trains) if company.trains else standard
        return Footing(network, standard + _MENDING[state.era.colour] * (1 - standard), savings)

    def _network(self, after: De18State, company: De18Company, fleet: tuple[str, ...]) -> float:
        """In today's phase, but with the stations that a merger or a sale would give it."""
        state = self.view.state
        if company.id not in state.companies or company.stations != state.companies[company.id].stations:
            state = replace(state, companies=after.companies)
        usual = usual_revenue(fleet_of(fleet), NAMES.index(state.phase), len(company.stations))
        return self.view.revenue(company, fleet, state) / usual


def _settled(state: De18State) -> De18State:
    """Without the loans that the acting company could hand back, so a plan looks the same once begun."""
    if state.round.kind != "OR" or state.acting not in state.companies:
        return state
    company = state.company
    count = min(company.loans, company.cash // LOAN)
    cell = prices.stepped(company.cell, count)
    repaid = replace(company, cash=company.cash - LOAN * count, loans=company.loans - count, cell=cell)
    return replace(state, companies={**state.companies, company.id: repaid})


def _to_president(ahead: Prospect, held: int) -> float:
    return held * ahead.kept + ahead.bargains - _DREAD * ahead.debt


def _felt(cash: int) -> float:
    return cash if cash >= 0 else _DREAD * cash


def _mean(outcomes: list[Prospect]) -> Prospect:
    return Prospect(*(sum(column) / len(outcomes) for column in zip(*outcomes, strict=True)))
