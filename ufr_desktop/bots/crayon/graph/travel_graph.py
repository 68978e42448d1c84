"""Every way that a company's train could go, built or not, and how far each place is by the best of them.

New track cannot start from a rival's line or from a port reached by sea (ID-23, ER-20), and a rival's fee is
due on entering its line. So a milepost has a further node, a guest, for each such way of getting there.
A guest is left by the cheapest link that could be built to it, and the link's mileposts have guests too.
"""

import copy
from collections.abc import Iterable, Iterator
from functools import lru_cache
from statistics import fmean
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ufr_desktop.boards.model import Post, section
from ufr_desktop.bots.crayon.graph.backbone import Linking
from ufr_desktop.bots.crayon.graph.board_arrays import BARRED, BoardArrays
from ufr_desktop.bots.crayon.graph.distances import FAR, DistanceField, Distances, Grid, Jump
from ufr_desktop.bots.crayon.levels import CrayonStyle
from ufr_desktop.crayon import money
from ufr_desktop.crayon.cards.pieces import SHIPS, train_speed
from ufr_desktop.crayon.state import NOBODY
from ufr_desktop.crayon.track import ferries
from ufr_desktop.crayon.track.network import posts_touched

UNIT = 16  # the weight of 1 spent
BY_SEA = -2  # in place of a rival
SHIP_SPEED = fmean(ship.speed for ship in SHIPS.values())
BOARDING = fmean(ship.boarding for ship in SHIPS.values())
_CHANGE_TURNS = 1.0  # lost in stopping for a ferry and crossing at half rate, or in boarding and landing
_LONGEST_LINK = 2 * money.BUILD_LIMIT

Target = str | Post  # a city by name, or a port


class Hindrance(NamedTuple):
    """The steps that events add to the ways near a train."""

    steps: NDArray[np.float64]  # as a grid
    jumps: dict[tuple[Post, bool], float]  # by the milepost left, and whether by sea


class _Pace(NamedTuple):
    speed: int
    step: int  # the weight of one
    hiring: float
    sailing: float

    def jump(self, to: int, turns: float, fee: float, by_sea: bool = False) -> Jump:
        weight = turns * self.speed * self.step + fee * UNIT
        weight *= self.sailing if by_sea else max(self.hiring, 1) if fee else 1
        return Jump(to, max(round(weight), 1), turns, fee, by_sea)


class TravelGraph:
    _field: Grid

    def __init__(self, linking: Linking, style: CrayonStyle) -> None:
        self.linking, self.backbone, build_costs = linking, linking.backbone.prices, linking.build_costs
        view, arrays, realm = build_costs.view, build_costs.arrays, build_costs.realm
        self.build_costs, self.arrays, self.board = build_costs, arrays, build_costs.board
        self.speed = train_speed(view.options, realm, view.company.railways[realm].train.kind)
        self.base = list(range(arrays.size))  # board node under each of ours
        self.guests: dict[tuple[int, int], int] = {}  # by board node and rival
        self._hosts: dict[int, int] = {}  # each guest's rival
        self._at: dict[int, list[int]] = {}  # each board node's guests, those of links aside
        self._rented = [(edges, owner) for edges, owner in build_costs.laid if owner not in (view.me, NOBODY)]
        self._add_guests()
        self._price_edges(_weight(style.step))
        self.style = style
        self._join(None)

    def hindered(self, hindrance: Hindrance) -> "TravelGraph":
        other = copy.copy(self)
        other._join(hindrance)
        return other

    def leaning(self, style: CrayonStyle, free: Iterable[tuple[int, int]] = ()) -> "TravelGraph":
        """The same ways, weighed afresh. The `free` sections, each given by its nodes, seem built already."""
        other, price = copy.copy(self), self.price.copy()
        for node, onto in free:
            price[self.arrays.edges(section(self.post(node), self.post(onto)))] = 0
        other._weigh(style, price)
        turns, fees, by_sea, waits = self._jump_facts.T
        jumps = (turns * self.speed + waits) * other.step + fees * UNIT
        jumps *= np.where(by_sea, style.sailing, np.where(fees, max(style.hiring, 1), 1))
        other._distances = self._distances.reweighed(other.weights, np.maximum(np.rint(jumps), 1))
        return other

    def cover(self, targets: Iterable[Target]) -> None:
        """Give each of these a column."""
        for target in targets:
            if target not in self.column:
                posts = self.posts_of(target)
                self.column[target] = len(self.fields)
                self.fields.append(self._distances.to([node for at in posts for node in self.nodes_at(at)]))
                self.centres.append(self.arrays.node[posts[0]])

    @property
    def field(self) -> Grid:
        """The fields' distances, side by side."""
        if self._field.shape[1] < len(self.fields):
            self._field = np.array([field.away for field in self.fields]).T
        return self._field

    def spurs(self) -> NDArray[np.float64]:
        """How far each city is from the company's track or, with none, from a major city. In money."""
        home = self.build_costs.own or np.flatnonzero(self.arrays.major).tolist()
        away = self._distances.to(sorted(home)).away.data
        centres = (self.board.cities[name].centre for name in self.arrays.cities)
        return np.array([min(away[node] for node in self.nodes_at(centre)) / UNIT for centre in centres])

    def posts_of(self, target: Target) -> tuple[Post, ...]:
        return self.board.cities[target].posts if isinstance(target, str) else (target,)

    def nodes_at(self, post: Post) -> list[int]:
        node = self.arrays.node[post]
        return [node, *self._at.get(node, ())]

    def post(self, node: int) -> Post:
        return self.arrays.posts[self.base[node]]

    def exits(self, node: int) -> Iterator[tuple[int, int]]:
        """Where each edge leads, with its weight."""
        yield from zip(self.to[:, node].tolist(), self.weights[:, node].tolist(), strict=True)
        yield from (jump[:2] for jump in self.jumps.get(node, ()))

    def landing(self, port: Post, steps: int, speed: int) -> Jump:
        """For a train that is aboard already."""
        return self._pace.jump(
            self.guests[self.arrays.node[port], BY_SEA], steps / speed + _CHANGE_TURNS / 2, 0, True
        )

    def _guest(self, node: int, rival: int) -> None:
        if (node, rival) not in self.guests:
            self.guests[node, rival], self._hosts[len(self.base)] = len(self.base), rival
            self._at.setdefault(node, []).append(len(self.base))
            self.base.append(node)

    def _add_guests(self) -> None:
        """Those of the ports come first, so that their numbers are the same in every graph."""
        for port in sorted(self.board.ports) if self.board.sea_links else ():
            self._guest(self.arrays.node[port], BY_SEA)
        for (_, nodes), rival in self._rented:
            for node in nodes:
                self._guest(node, rival)
        twins = self.board.tunnel_end | {port: ferry.far(port) for port, ferry in self.board.ferry_at.items()}
        for node, rival in list(self.guests):
            if self.arrays.posts[node] in twins:
                self._guest(self.arrays.node[twins[self.arrays.posts[node]]], rival)

    def _add_links(self, inward: Grid, step: int) -> list[tuple[int, int, int]]:
        """Their edges, each as its row, its node and its end. `inward` is the price from the far end."""
        arrays, anchored = self.arrays, self.build_costs.anchored
        adrift = [node for node in self._at if not anchored[node]]
        if not adrift:
            return []
        weights = np.where(inward >= BARRED, FAR, inward * UNIT + step)
        field = Distances(arrays.to, weights, {}).to(np.flatnonzero(anchored).tolist(), _LONGEST_LINK * UNIT)
        onward, links, edges = field.onward.data, dict[int, int](), list[tuple[int, int, int]]()
        for node in adrift:
            copies = self._at[node]
            while copies and (other := onward[node]) >= 0:
                new = onward[other] >= 0 and other not in links
                if new:
                    links[other] = len(self.base)
                    self.base.append(other)
                edges += [(arrays.direction(node, other), copy, links.get(other, other)) for copy in copies]
                node, copies = other, [links[other]] if new else []
        return edges

    def _price_edges(self, step: int) -> None:
        """`price` and `fee` are what each edge really costs."""
        build_costs, arrays = self.build_costs, self.arrays
        price = build_costs.price.copy()
        for pair in build_costs.ownerless:
            price[arrays.edges(pair)] = 0
        needed = np.zeros(price.shape, bool)
        for pair in self.backbone:
            needed[arrays.edges(pair)] = True
        inward = price[arrays.back, arrays.to]
        inward[~arrays.gap] = BARRED
        hosted, links = len(self.base), self._add_links(inward, step)
        base = np.array(self.base)
        self.to, self.price, self._needed = arrays.to[:, base], price[:, base], needed[:, base]
        adrift = ~build_costs.anchored[base] & ~build_costs.anchored[self.to] & (self.price > 0)
        adrift[:, : arrays.size], adrift[:, hosted:] = False, True
        self.price[adrift] = BARRED
        if links:
            link_rows, copies, ends = np.array(links).T
            self.to[link_rows, copies], self.price[link_rows, copies] = ends, inward[link_rows, base[copies]]
        rows, columns, targets, fees = [], [], [], []
        for ((row, back), (node, other)), rival in self._rented:
            for direction, here, there in ((row, node, other), (back, other, node)):
                for guest in (here, *self._at[here]):
                    rows.append(direction)
                    columns.append(guest)
                    targets.append(self.guests[there, rival])
                    fees.append(money.TRACK_FEE / (self.speed if guest == self.guests[here, rival] else 1))
        rented = np.array(rows, np.intp), np.array(columns, np.intp)
        self.to[rented], self.price[rented] = targets, 0
        self._rent, self._below = np.zeros(self.price.shape), arrays.underground[base]
        self._rent[rented] = fees
        self.fee = self._rent + self._below * (money.bribe_due(build_costs.view.company) * 1.5 / self.speed)

    def _join(self, hindrance: Hindrance | None) -> None:
        self._hindrance = hindrance
        self._weigh(self.style, self.price)
        self.jumps = {node: found for node in self._jumping() if (found := self._hindered(node))}
        self._distances = Distances(self.to, self.weights, self.jumps)
        waits = hindrance.jumps if hindrance else {}
        self._jump_facts = np.array(
            [
                (*jump[2:], waits.get((self.post(node), jump.by_sea), 0))
                for node, found in self.jumps.items()
                for jump in found
            ]
        ).reshape(-1, 4)

    def _weigh(self, style: CrayonStyle, price: Grid) -> None:
        """The weights are what each edge seems worth."""
        self.style, self.step, hindrance = style, _weight(style.step), self._hindrance
        self._pace = _Pace(self.speed, self.step, style.hiring, style.sailing)
        depth = np.where(self._below, style.digging, 1.0)
        share = np.where(self._needed, style.backbone_price, 1.0) * (depth * style.building)
        seeming = price * share + self.fee + self._rent * (style.hiring - 1)
        steps = depth * (1 + hindrance.steps[:, self.base] if hindrance else 1)
        weights = np.rint(steps * self.step + seeming * UNIT)
        self.weights = np.where(self.price >= BARRED, FAR, weights).astype(np.int32)
        self.column: dict[Target, int] = {}  # of those covered
        self.fields: list[DistanceField] = []
        self.centres: list[int] = []
        self._field = np.zeros((len(self.base), 0), np.int32)

    def _jumping(self) -> list[int]:
        board = self.board
        linked = (
            post for link in board.magic_links for name in link.cities for post in board.cities[name].posts
        )
        return [
            node
            for post in sorted({*board.ports, *board.tunnel_end, *linked})
            for node in self.nodes_at(post)
        ]

    def _hindered(self, node: int) -> list[Jump]:
        jumps, post = list(self._jumps_from(node)), self.post(node)
        if self._hindrance is None:
            return jumps
        waits = (round(self._hindrance.jumps.get((post, jump.by_sea), 0) * self.step) for jump in jumps)
        return [jump._replace(weight=jump.weight + wait) for jump, wait in zip(jumps, waits, strict=True)]

    def _jumps_from(self, node: int) -> Iterator[Jump]:
        board, arrays, post, step = self.board, self.arrays, self.post(node), 1 / self.speed
        rival, jump, view = self._hosts.get(node), self._pace.jump, self.build_costs.view
        if post in board.tunnel_end:
            twin = arrays.node[board.tunnel_end[post]]
            yield jump(twin if rival is None else self.guests[twin, rival], step, 0)
        for link in board.magic_links:
            city = board.city_at.get(post)
            if city and city.name in link.cities and (self.build_costs.land.rainbow or not link.rainbow):
                far = board.cities[link.cities[link.cities[0] == city.name]]
                # ID-17: no track can be started from a lesser city, so without some there it is a dead end.
                if far.major or far.centre in posts_touched(self.build_costs.land, view.me):
                    yield from (jump(arrays.node[end], step, 0) for end in far.posts)
        if ferry := board.ferry_at.get(post):
            twin = arrays.node[ferry.far(post)]
            if rival is None or ferry in self.build_costs.held:  # only own track leads to the plain node
                yield jump(twin, _CHANGE_TURNS + step, 0)
            elif rival in ferries.holders(view, ferry):
                yield jump(self.guests[twin, rival], _CHANGE_TURNS + step, money.TRACK_FEE)
        if board.sea_links and post in board.ports and view.company.crossing is None:  # UFR-18
            yield from _sailings(arrays, self._pace)[post]


def _weight(amount: float) -> int:
    return max(round(amount * UNIT), 1)


@lru_cache(maxsize=32)
def _sailings(arrays: BoardArrays, pace: _Pace) -> dict[Post, list[Jump]]:
    guests = {port: arrays.size + number for number, port in enumerate(sorted(arrays.board.ports))}
    return {
        port: [
            pace.jump(guests[far], steps / SHIP_SPEED + _CHANGE_TURNS, BOARDING, True)
            for far, steps in arrays.voyages(port)
        ]
        for port in guests
    }
