"""Every way that a company's train could go, built or not, and how far each place is by the best of them.

New track cannot start from a rival's line or from a port reached by sea (ID-23, ER-20), and a rival's fee is
due on entering its line. So a milepost has a further node for each such way of getting there.
"""

from collections.abc import Iterable, Iterator, Sequence
from statistics import fmean

import numpy as np

from ufr_desktop.boards.model import Post
from ufr_desktop.bots.crayon.graph.backbone import Backbone
from ufr_desktop.bots.crayon.graph.board_arrays import BARRED
from ufr_desktop.bots.crayon.graph.build_costs import BuildCosts
from ufr_desktop.bots.crayon.graph.distances import FAR, Jump, distances
from ufr_desktop.bots.crayon.levels import CrayonStyle
from ufr_desktop.crayon import money
from ufr_desktop.crayon.cards.pieces import SHIPS, train_speed
from ufr_desktop.crayon.state import NOBODY
from ufr_desktop.crayon.track import ferries

UNIT = 16  # the weight of 1 spent
BY_SEA = -2  # in place of a rival
SHIP_SPEED = fmean(ship.speed for ship in SHIPS.values())
_BOARDING = fmean(ship.boarding for ship in SHIPS.values())
_CHANGE_TURNS = 1.0  # lost in stopping for a ferry and crossing at half rate, or in boarding and landing

Target = str | Post  # a city by name, or a port


class TravelGraph:
    def __init__(
        self, build_costs: BuildCosts, backbone: Backbone, style: CrayonStyle, ports: Sequence[Post] = ()
    ) -> None:
        self.build_costs, self.arrays, self.board, self.style = (
            build_costs,
            build_costs.arrays,
            build_costs.board,
            style,
        )
        view, arrays = build_costs.view, build_costs.arrays
        self.speed = train_speed(
            view.options, build_costs.realm, view.company.railways[build_costs.realm].train.kind
        )
        self.step = max(round(style.step * UNIT), 1)
        self.backbone = backbone
        self.base = list(range(arrays.size))  # board node under each of ours
        self.guests: dict[tuple[int, int], int] = {}  # by board node and rival
        self._hosts: dict[int, int] = {}  # each guest's rival
        self._at: dict[int, list[int]] = {}  # each board node's guests
        rivals = [
            (build_costs.edges(pair), owner)
            for pair, owner in build_costs.track.items()
            if owner not in (view.me, NOBODY)
        ]
        for (_, nodes), rival in rivals:
            for node in nodes:
                self._guest(node, rival)
        self._sails = bool(self.board.sea_links) and view.company.crossing is None  # UFR-18
        self._sailings: dict[Post, list[Jump]] = {}
        self._add_ports()
        self._weigh(rivals)
        self.jumps = {node: found for node in self._jumping() if (found := list(self._jumps_from(node)))}
        self.targets: list[Target] = [*arrays.cities, *ports]
        self.column = {target: column for column, target in enumerate(self.targets)}
        self.centres = [arrays.node[self.posts_of(target)[0]] for target in self.targets]
        # Thousands of lists would keep the garbage collector busy. It soon stops looking at tuples.
        self.to: list[tuple[int, ...]] = list(zip(*self._to.tolist(), strict=True))
        self.weights: list[tuple[int, ...]] = list(zip(*self._weights.tolist(), strict=True))
        self.field = np.full((len(self.base), len(self.targets)), FAR, np.int16)  # see `cover`
        self.spurs = np.zeros(len(self.targets), np.int16)  # from each target to the company's track
        self.covered: set[int] = set()

    def cover(self, targets: Iterable[Target]) -> None:
        """Fill in these columns of `field`. Doing many at once is much the cheapest way."""
        columns = sorted({self.column[target] for target in targets} - self.covered)
        if not columns:
            return
        posts = (self.posts_of(self.targets[column]) for column in columns)
        goals = [[node for post in place for node in self.nodes_at(post)] for place in posts]
        found = distances(self._to, self._weights, self.jumps, goals)
        self.field[:, columns] = found
        self.spurs[columns] = found[sorted(self.build_costs.own)].min(axis=0, initial=FAR)
        self.covered.update(columns)

    def posts_of(self, target: Target) -> tuple[Post, ...]:
        return self.board.cities[target].posts if isinstance(target, str) else (target,)

    def nodes_at(self, post: Post) -> list[int]:
        node = self.arrays.node[post]
        return [node, *self._at.get(node, ())]

    def knows(self, post: Post) -> bool:
        """Whether it shows any way to leave this milepost."""
        return len(self.nodes_at(post)) > 1 or bool(self.build_costs.anchored[self.arrays.node[post]])

    def post(self, node: int) -> Post:
        return self.arrays.posts[self.base[node]]

    def voyage(self, port: Post, steps: int, speed: float = SHIP_SPEED, boarded: bool = False) -> Jump:
        turns = steps / speed + _CHANGE_TURNS / (2 if boarded else 1)
        return self._jump(
            self.guests[self.arrays.node[port], BY_SEA], turns, 0 if boarded else _BOARDING, True
        )

    def _guest(self, node: int, rival: int) -> None:
        if (node, rival) not in self.guests:
            self.guests[node, rival], self._hosts[len(self.base)] = len(self.base), rival
            self._at.setdefault(node, []).append(len(self.base))
            self.base.append(node)

    def _add_ports(self) -> None:
        for port in sorted(self.board.ports) if self.board.sea_links else ():
            self._guest(self.arrays.node[port], BY_SEA)
        twins = {
            **self.board.tunnel_end,
            **{port: ferry.far(port) for port, ferry in self.board.ferry_at.items()},
        }
        for node, rival in list(self.guests):
            if self.arrays.posts[node] in twins:
                self._guest(self.arrays.node[twins[self.arrays.posts[node]]], rival)

    def _weigh(self, rivals: list[tuple[tuple[tuple[int, int], tuple[int, int]], int]]) -> None:
        """`price` and `fee` are what each edge really costs, and the weights what it seems worth."""
        build_costs, arrays, base = self.build_costs, self.arrays, np.array(self.base)
        price = build_costs.price.copy()
        for pair in build_costs.ownerless:
            price[build_costs.edges(pair)] = 0
        share = np.ones(price.shape)
        for node, other in self.backbone.sections:
            share[arrays.direction[node, other], node] = self.style.backbone_price
            share[arrays.direction[other, node], other] = self.style.backbone_price
        self._to, self.price, share = arrays.to[:, base], price[:, base], share[:, base]
        adrift = ~build_costs.anchored[base] & ~build_costs.anchored[self._to] & (self.price > 0)
        self.price[:, arrays.size :][adrift[:, arrays.size :]] = BARRED
        bribe = money.bribe_due(build_costs.view.company) * 1.5 / self.speed
        self.fee = np.tile(arrays.underground[base] * bribe, (len(price), 1))
        rows, columns, targets, fees = [], [], [], []
        for ((row, back), (node, other)), rival in rivals:
            for direction, here, there in ((row, node, other), (back, other, node)):
                for copy in (here, *self._at[here]):
                    rows.append(direction)
                    columns.append(copy)
                    targets.append(self.guests[there, rival])
                    fees.append(money.TRACK_FEE / (self.speed if copy == self.guests[here, rival] else 1))
        self._to[rows, columns], self.price[rows, columns] = targets, 0
        seeming = self.price * share * self.style.building + self.fee
        seeming[rows, columns] += np.array(fees) * self.style.hiring
        self.fee[rows, columns] += fees
        weights = self.step + np.rint(seeming * UNIT)
        self._to = np.ascontiguousarray(self._to)
        self._weights = np.ascontiguousarray(np.where(self.price >= BARRED, FAR, weights), np.int16)

    def _jumping(self) -> list[int]:
        board = self.board
        linked = (
            post for link in board.magic_links for name in link.cities for post in board.cities[name].posts
        )
        nodes = {self.arrays.node[post] for post in (*board.ports, *board.tunnel_end, *linked)}
        return [node for node, under in enumerate(self.base) if under in nodes]

    def _jumps_from(self, node: int) -> Iterator[Jump]:
        board, arrays, post, step = self.board, self.arrays, self.post(node), 1 / self.speed
        rival = self._hosts.get(node)
        if post in board.tunnel_end:
            twin = arrays.node[board.tunnel_end[post]]
            yield self._jump(twin if rival is None else self.guests[twin, rival], step, 0)
        for link in board.magic_links:
            city = board.city_at.get(post)
            if city and city.name in link.cities and (self.build_costs.land.rainbow or not link.rainbow):
                far = board.cities[link.cities[link.cities[0] == city.name]]
                yield from (self._jump(arrays.node[end], step, 0) for end in far.posts)
        if ferry := board.ferry_at.get(post):
            twin = arrays.node[ferry.far(post)]
            if rival is None or ferry in self.build_costs.held:  # only own track leads to the plain node
                yield self._jump(twin, _CHANGE_TURNS + step, 0)
            elif rival in ferries.holders(self.build_costs.view, ferry):
                yield self._jump(self.guests[twin, rival], _CHANGE_TURNS + step, money.TRACK_FEE)
        if self._sails and post in board.ports:
            if post not in self._sailings:
                self._sailings[post] = [self.voyage(port, steps) for port, steps in arrays.voyages(post)]
            yield from self._sailings[post]

    def _jump(self, to: int, turns: float, fee: float, by_sea: bool = False) -> Jump:
        weight = (turns * self.speed * self.step + fee * UNIT) * (self.style.hiring if by_sea or fee else 1)
        return Jump(to, max(round(weight), 1), turns, fee, by_sea)
