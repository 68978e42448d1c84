"""Where one company may build today, and at what price."""

from collections.abc import Collection, Hashable

import numpy as np

from ufr_desktop.boards.model import Post, Section, ends
from ufr_desktop.bots.crayon.graph.board_arrays import BARRED, arrays_of
from ufr_desktop.core.realm import Realm
from ufr_desktop.crayon import goal
from ufr_desktop.crayon.cards.pieces import builders, train_speed
from ufr_desktop.crayon.prices import Race, milepost_price
from ufr_desktop.crayon.state import NOBODY
from ufr_desktop.crayon.track import access, building, ferries
from ufr_desktop.crayon.view import View


def own_track(view: View, realm: Realm) -> set[Section]:
    me = view.me
    return {pair for pair, owner in view.table.lands[realm].track.items() if owner == me}


def ground_of(view: View, realm: Realm) -> Hashable:
    """All that the deciding company's build costs, and its ways over them, depend on."""
    land, company = view.table.lands[realm], view.company
    holders = tuple(
        (other.resigned, other.duty, railway.ferries if (railway := other.railways.get(realm)) else ())
        for other in view.table.companies
    )
    track = frozenset(land.track.items()), frozenset(land.washouts.items()), land.rainbow, land.free_ferries
    railway = company.railways.get(realm)
    speed = train_speed(view.options, realm, railway.train.kind) if railway else 0
    equipment = speed, company.foreman, company.crossing is None
    return view.boards[realm], goal.target(view, realm).cities, view.me, track, holders, equipment


class BuildCosts:
    """`price` has a row for each direction and a column for each node. Own track and city streets cost 0."""

    def __init__(self, view: View, realm: Realm, shunned: Collection[Section] = ()) -> None:
        self.view, self.realm, self.board = view, realm, view.boards[realm]
        self.arrays = arrays = arrays_of(self.board)
        self.land = view.table.lands[realm]
        race = builders(view.company, realm)
        self.race = None if race is Race.TROLL else race  # a Troll is replaced before anything is built
        self.held = [ferry for ferry in self.board.ferries if ferries.holds(view.company, ferry)]
        self.track = {pair: self.land.track[pair] for pair in sorted(self.land.track)}
        self.own_track = own_track(view, realm)
        self.own = {arrays.node[post] for pair in self.own_track for post in ends(pair)}
        self.anchored = self._anchors()
        self._price_open_ground()
        for pair in (
            *shunned,
            *(pair for pair, washout in self.land.washouts.items() if washout.owner != view.me),
        ):
            self.price[arrays.edges(pair)] = BARRED
        self.ownerless = [pair for pair, owner in self.track.items() if owner == NOBODY]
        self.laid = [(arrays.edges(pair), owner) for pair, owner in self.track.items()]
        for ((row, back), (node, other)), owner in self.laid:
            self.price[row, node] = self.price[back, other] = 0 if owner == view.me else BARRED
        self.price[arrays.interior] = 0

    def between(self, node: int, other: int) -> int:
        """The price of a step, which is 0 off the lattice."""
        adjacent = other in self.arrays.around[node]
        return int(self.price[self.arrays.direction(node, other), node]) if adjacent else 0

    def _anchors(self) -> "np.typing.NDArray[np.bool_]":
        """The nodes that new track may start from."""
        arrays, anchored = self.arrays, self.arrays.major.copy()
        anchored[list(self.own)] = True
        for post in (*self.board.tunnel_end, *self.board.ferry_at):
            anchored[arrays.node[post]] = building.can_start_at(self.view, self.view.me, self.realm, post)
        return anchored

    def _price_open_ground(self) -> None:
        arrays, terrain = self.arrays, self.arrays.terrain_prices(self.race).copy()
        for port in (port for ferry in self.held for port in ferry.ports):
            terrain[arrays.node[port]] = milepost_price(self.board, port, self.race, holds_ferry=True)
        onto = terrain[arrays.to]
        # The last section into a major city, or onto own track, can be built from that end.
        self.price = np.where(self.anchored[arrays.to], np.minimum(onto, terrain), onto) + arrays.water(
            self.race
        )
        shut = np.zeros(arrays.size, bool)
        shut[[arrays.node[post] for post in self._shut_places()]] = True
        self.price[~arrays.gap | shut | shut[arrays.to]] = BARRED

    def _shut_places(self) -> list[Post]:
        busy = {post for pair in self.track for post in ends(pair)} | set(self.board.ferry_at)
        places = (post for post in access.places(self.board) if post in busy or post in self.board.major_at)
        return [post for post in places if building.barred_at(self.view, self.view.me, self.realm, post)]
