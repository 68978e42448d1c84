"""The routes that a president is about to run: the best, unless others are picked stop by stop."""

from collections.abc import Sequence

from ufr_desktop.core.errors import Refusal
from ufr_desktop.de18.actions import Run
from ufr_desktop.de18.map import network, routes
from ufr_desktop.de18.map.board import EDGE_TOWARDS, opposite, place_name
from ufr_desktop.de18.map.tiles import piece_at
from ufr_desktop.de18.state import De18State, Route, Stop

Line = tuple[str, ...]


class Routing:
    def __init__(self, state: De18State, best: Sequence[Route]) -> None:
        self.train = ""  # the one whose route is being picked
        self.lines: dict[str, Line] = {}
        self._state = state
        self._best = best
        self._earlier: list[Line] = []  # that route before each click
        self.use_best()

    @property
    def run(self) -> Run:
        return Run(tuple(Route(train, line) for train, line in self.lines.items() if len(line) > 1))

    @property
    def best_revenue(self) -> int:
        return sum(
            earning.revenue for earning in routes.check_routes(self._state, self._state.company, self._best)
        )

    def earning(self, train: str) -> routes.Earning | Refusal | None:
        """What one train's route earns by itself, or what is wrong with it."""
        if len(self.lines[train]) < 2:
            return None
        try:
            return routes.check_routes(self._state, self._state.company, [Route(train, self.lines[train])])[0]
        except Refusal as refusal:
            return refusal

    def use_best(self) -> None:
        self.train = ""
        self.lines = dict.fromkeys(self._state.company.trains, ()) | {
            route.train: route.hexes for route in self._best
        }

    def begin(self, train: str) -> None:
        """Rub out a train's route. Left so, the train does not run."""
        self.train, self.lines[train], self._earlier = train, (), []

    def step_back(self) -> None:
        if self.train and self._earlier:
            self.lines[self.train] = self._earlier.pop()

    def next_stops(self) -> set[Stop]:
        if not self.train:
            return set()
        if line := self.lines[self.train]:
            full = len(self._earlier) >= routes.most_stops(self.train)
            return set() if full else {self._end(way) for way in self._onward(line)}
        return network.reach(self._state, self._state.company).stops

    def click(self, stop: Stop) -> None:
        """Go on to a stop; the last stop again takes another way there. Raises `Refusal`."""
        line = self.lines[self.train]
        if not line:
            if stop.hex not in {start.hex for start in self.next_stops()}:
                reaches = f"a city or off-board area that {self._state.acting} reaches"
                raise Refusal("DE-54", f"A route starts at {reaches}.")
            self._earlier, self.lines[self.train] = [()], (stop.hex,)
        elif stop.hex != line[-1]:
            ways = self._ways(line, stop)
            if not ways:
                there = f"from {place_name(line[-1])} to {place_name(stop.hex)}"
                raise Refusal("DE-54", f"This train cannot go {there} as its next stop.")
            if len(self._earlier) >= routes.most_stops(self.train):
                routes.check_routes(self._state, self._state.company, [Route(self.train, ways[0])])
            self._earlier.append(line)
            self.lines[self.train] = ways[0]
        elif len(line) > 1:
            ways = self._ways(self._earlier[-1], self._end(line))
            self.lines[self.train] = ways[(ways.index(line) + 1) % len(ways)]

    def _onward(self, line: Line) -> list[Line]:
        return routes.onward(self._state, self._state.company, line)

    def _ways(self, line: Line, stop: Stop) -> list[Line]:
        """First those to the very city clicked, and those that leave other trains their track."""
        used = {
            edge
            for train, hexes in self.lines.items()
            if train != self.train
            for edge in routes.borders(hexes)
        }
        ways = [way for way in self._onward(line) if way[-1] == stop.hex]
        return sorted(
            ways, key=lambda way: (self._end(way) != stop, not used.isdisjoint(routes.borders(way)))
        )

    def _end(self, line: Line) -> Stop:
        at = line[-1]
        track = network.track_on(self._state, at)
        entry = opposite(EDGE_TOWARDS[line[-2], at])
        return Stop(at, piece_at(track, entry) or 0)
