"""Step 1 of an operating turn: laying track (DE-41, DE-52, DE-53)."""

from collections.abc import Iterator

from ufr_desktop.core.errors import Refusal
from ufr_desktop.de18.actions import Action, LayTile, Pass, PlaceStation
from ufr_desktop.de18.components import MINES
from ufr_desktop.de18.events import EngineersPaid, TileLaid
from ufr_desktop.de18.map import lays, network
from ufr_desktop.de18.map.board import place_name
from ufr_desktop.de18.map.tiles import rotated
from ufr_desktop.de18.market import loans
from ufr_desktop.de18.state import De18State, Laid, Question, Step, Stop
from ufr_desktop.de18.state_builder import De18StateBuilder, without
from ufr_desktop.de18.steps.operating.station import place_station
from ufr_desktop.de18.steps.powers import BeforeInterest, close_private
from ufr_desktop.de18.steps.step_rules import LegalChoice, passing


class LayTrack(BeforeInterest):
    step, rule = Step.TRACK, "DE-41"

    def advance(self, builder: De18StateBuilder) -> Question | None:
        state, laid = builder.state, len(builder.state.operation.laid)
        if laid == 0 or (laid == 1 and loans.buying_power(state, state.company) >= lays.SECOND_LAY):
            return self.ask_company(state)
        builder.go(Step.STATION)
        return None

    def act(self, builder: De18StateBuilder, action: Action) -> None:
        match action:
            case Pass():
                builder.go(Step.STATION)
            case LayTile():
                lay_tile(builder, lays.check_lay(builder.state, action))
            case _:
                super().act(builder, action)

    def choices(self, state: De18State) -> Iterator[LegalChoice]:
        for lay in lays.legal_lays(state):
            if lay.cost <= loans.buying_power(state, state.company):
                text = f"Lay {_describe_lay(lay.action)}"
                yield LegalChoice(lay.action, text, lay.cost, loans=loans.needed(state.company, lay.cost))
        yield from super().choices(state)
        yield passing("Done with track")

    def task(self, state: De18State) -> str:
        return f"lay a second tile for ${lays.SECOND_LAY} more" if state.operation.laid else "lay track"


def _describe_lay(action: LayTile) -> str:
    return f"tile {action.tile}{' with a mine' if action.mine else ''} on {place_name(action.hex)}"


def lay_tile(builder: De18StateBuilder, lay: lays.Lay) -> None:
    state, action, at = builder.state, lay.action, lay.action.hex
    layer, done = state.acting, state.operation
    loans.spend(builder, layer, lay.cost, "DE-41", "This lay")
    builder.set(tiles={**state.tiles, at: Laid(action.tile, action.rotation, bool(action.mine))})
    text = f"lays {_describe_lay(action)}" + (f" for ${lay.cost}" if lay.cost else "")
    builder.emit(TileLaid(hex=at, tile=action.tile, rotation=action.rotation, amount=lay.cost), layer, text)
    if lay.bonus:
        builder.pay_company(layer, lay.bonus)
        builder.emit(
            EngineersPaid(amount=lay.bonus), layer, f"earns ${lay.bonus} from the Mountain Engineers"
        )
    if action.mine:
        count = state.mines_laid.get(action.mine, 0) + 1
        builder.set(mines_laid={**state.mines_laid, action.mine: count})
        if count == MINES[action.mine]:
            close_private(builder, layer, action.mine)
    if lay.ahead:
        close_private(builder, layer, "RBB")
    lifted = _carry_stations(builder, state, action)
    builder.amend("operation", laid=(*done.laid, at), upgraded=done.upgraded or lay.upgrade, lifted=lifted)
    if lifted:
        builder.go(Step.RESTATION)


def _carry_stations(builder: De18StateBuilder, before: De18State, action: LayTile) -> tuple[str, ...]:
    """Move the stations on to the new tile (DE-52), and name the owners of those lifted (DE-53)."""
    old, new = network.track_on(before, action.hex), rotated(action.tile, action.rotation)
    if len(old) < 2:
        return ()
    lifted = []
    taken = network.stations(before)
    for number in range(len(old)):
        stop, city = Stop(action.hex, number), lays.new_city(old, new, number)
        for owner in taken.get(stop, ()):
            company = builder.state.companies[owner]
            others = without(company.stations, stop)
            if city is None:
                builder.change(owner, stations=others, spare=company.spare + 1)
                lifted.append(owner)
            else:
                builder.change(owner, stations=(*others, Stop(action.hex, city)))
    return tuple(lifted)


class Restation(BeforeInterest):
    """DE-53, DE-96"""

    step, rule = Step.RESTATION, "DE-53"

    def advance(self, builder: De18StateBuilder) -> Question | None:
        if builder.state.operation.lifted:
            return self.ask_company(builder.state)
        builder.go(Step.TRACK)
        return None

    def act(self, builder: De18StateBuilder, action: Action) -> None:
        if not isinstance(action, PlaceStation):
            return super().act(builder, action)
        done = builder.state.operation
        if action.stop not in self._places(builder.state):
            raise Refusal(
                self.rule, f"The station goes back into a free city of {place_name(done.laid[-1])}."
            )
        place_station(builder, done.lifted[0], action.stop)
        return builder.amend("operation", lifted=done.lifted[1:])

    def choices(self, state: De18State) -> Iterator[LegalChoice]:
        for stop in self._places(state):
            yield LegalChoice(PlaceStation(stop), f"Put {state.operation.lifted[0]} in city {stop.city + 1}")
        yield from super().choices(state)

    def task(self, state: De18State) -> str:
        return f"choose the city for the station of {state.operation.lifted[0]}"

    def _places(self, state: De18State) -> list[Stop]:
        return [stop for stop in network.free_cities(state) if stop.hex == state.operation.laid[-1]]
