"""Proposing lines to build: the cheapest or the shortest, and how much of one fits in this turn."""

import heapq
from collections.abc import Iterable, Sequence
from functools import cached_property, lru_cache
from itertools import accumulate, chain, pairwise
from typing import TYPE_CHECKING

from msgspec import Struct

from ufr_desktop.boards.model import Board, Post, ends, section
from ufr_desktop.core.errors import Refusal
from ufr_desktop.core.realm import Realm
from ufr_desktop.crayon import money, referee
from ufr_desktop.crayon.actions import Build
from ufr_desktop.crayon.cards.pieces import builders
from ufr_desktop.crayon.prices import Race, milepost_price, section_price
from ufr_desktop.crayon.track import access, blocking, building, ferries
from ufr_desktop.crayon.track.network import magic_links, posts_touched
from ufr_desktop.crayon.view import View

if TYPE_CHECKING:
    from ufr_desktop.crayon.search.compiled import CompiledGraph

Sections = tuple[tuple[Post, Post], ...]
Ways = tuple[tuple[Post, int], ...]  # from one milepost: where to, and at what price
UNREACHED = 1 << 29
_KEPT_SEARCHES = 64
_WORTH_A_TURN = 3
_DETOURS = 4  # tries at a line that cuts nobody off


class ProposedLine(Struct, frozen=True):
    posts: tuple[Post, ...]  # the whole way, over own track and through cities too
    sections: Sections  # what must be built, in order


class Quote(Struct, frozen=True):
    price: int  # bribes included
    turns: int  # build phases, counting this one


def compiled(ways: Sequence[Ways]) -> "CompiledGraph":
    import numpy as np  # slow to import, and a game opens without it

    from ufr_desktop.crayon.search.compiled import CompiledGraph

    numbers = np.fromiter(chain.from_iterable(chain.from_iterable(ways)), np.int32)
    return CompiledGraph(np.fromiter(map(len, ways), np.int32), numbers[::2], numbers[1::2])


def search(graph: "CompiledGraph", starts: Iterable[Post]) -> list[int]:
    """The least cost of reaching each milepost."""
    costs: list[int] = graph.search(list(starts), UNREACHED)[0].tolist()
    return costs


def _outward_is_cheaper(board: Board, start: Post, to: Post, race: Race | None) -> bool:
    """ID-18, ER-21: a section built out of a major city costs only the milepost that it reaches."""
    held = start in board.ferry_at
    return to in board.major_at and section_price(board, to, start, race, held) < section_price(
        board, start, to
    )


@lru_cache(maxsize=16)
def _empty_board(board: Board, race: Race | None) -> tuple[Ways, ...]:
    def price(start: Post, to: Post) -> int:
        if board.inside_city(start, to):
            return 0
        if _outward_is_cheaper(board, start, to, race):
            return section_price(board, to, start, race, holds_ferry=True)
        return section_price(board, start, to, race)

    # Away from water and major cities, every way to a milepost is one object: quick to make and to search.
    usual = [
        (post, milepost_price(board, post, race)) if row else (post, 0)
        for post, row in enumerate(board.neighbours)
    ]
    rows = [[usual[other] for other in others] for others in board.neighbours]
    wet = (ends(pair) for pair, gap in board.gaps.items() if gap.rivers or gap.inlet)
    for a, b in (*wet, *board.graph.edges(board.major_at)):
        for start, to in ((a, b), (b, a)):
            rows[start][board.neighbours[start].index(to)] = (to, price(start, to))
    hops = board.tunnel_end | {port: ferry.far(port) for port, ferry in board.ferry_at.items()}
    for post, far in hops.items():
        rows[post].append((far, 0))
    return tuple(map(tuple, rows))


class LinePlanner:
    """One company's choices on one board as it stands. Weather passes, so it is left out."""

    def __init__(self, view: View, company: int, realm: Realm) -> None:
        self.view, self.company, self.realm = view, company, realm
        self.board, self.land = view.boards[realm], view.table.lands[realm]
        self.race = builders(view.table.companies[company], realm)
        self.own = frozenset(posts_touched(self.land, company))
        self._costs: dict[tuple[frozenset[Post], bool], list[int]] = {}
        self._detours: dict[tuple[Post, Post], LinePlanner] = {}

    @cached_property
    def ways(self) -> list[Ways]:
        board, land, me = self.board, self.land, self.company
        ways = list(_empty_board(board, self.race))
        barred = {
            post for post in access.places(board) if building.barred_at(self.view, me, self.realm, post)
        }
        held = {
            post
            for post, ferry in board.ferry_at.items()
            if ferries.holds(self.view.table.companies[me], ferry)
        }
        taken = {pair for pair, washout in land.washouts.items() if washout.owner != me} | set(land.track)
        changed = {post for pair in taken for post in ends(pair)} | barred | held
        for post in changed.union(*(board.neighbours[post] for post in barred | held)):
            row = []
            for other, price in ways[post]:
                pair = section(post, other)
                if land.track.get(pair) == me or (
                    price == 0 and (other in held or other not in board.ferry_at)
                ):
                    row.append((other, 0))
                elif pair not in taken and post not in barred and other not in barred:
                    changes = price and other in held
                    row.append(
                        (other, building.price(self.view, me, self.realm, post, other) if changes else price)
                    )
            ways[post] = tuple(row)
        for name, cities in magic_links(self.view, self.realm).items():
            ways[board.cities[name].centre] += tuple((city.centre, 0) for city in cities)
        return ways

    @cached_property
    def graph(self) -> "CompiledGraph":
        return compiled(self.ways)

    @cached_property
    def _steps(self) -> "CompiledGraph":
        return compiled([tuple((other, 1) for other, _ in row) for row in self.ways])

    def can_start_at(self, post: Post) -> bool:
        return building.can_start_at(self.view, self.company, self.realm, post)

    def starts(self, planned: Sections = ()) -> frozenset[Post]:
        """Own track and planned lines or, with neither, every major city."""
        return self.own.union(*planned) or frozenset(self.board.major_at)

    def costs(self, starts: frozenset[Post], shortest: bool = False) -> list[int]:
        if (starts, shortest) not in self._costs:
            if len(self._costs) > _KEPT_SEARCHES:
                self._costs.clear()
            self._costs[starts, shortest] = search(self._steps if shortest else self.graph, starts)
        return self._costs[starts, shortest]

    def line(
        self, stops: Sequence[Post], shortest: bool = False, planned: Sections = ()
    ) -> ProposedLine | None:
        """Through each stop in turn, from the first if track can start there, else from the network.

        It goes round a gap that a rival needs (ID-83, ER-27). If it cannot, `instalment` says why.
        """
        line_planner, direct = self, self._best_line(stops, shortest, planned)
        line = direct
        for _ in range(_DETOURS):
            if line is None:
                break
            needed = blocking.first_refused(self.view, self.company, self.realm, planned + line.sections)
            if needed is None:
                return line
            line_planner = line_planner._without(needed)
            line = line_planner._best_line(stops, shortest, planned)
        return direct

    def _without(self, pair: tuple[Post, Post]) -> "LinePlanner":
        """The same choices, less that gap."""
        if pair not in self._detours:
            line_planner = self._detours[pair] = LinePlanner(self.view, self.company, self.realm)
            line_planner.ways = list(self.ways)
            for start, to in (pair, pair[::-1]):
                line_planner.ways[start] = tuple(way for way in self.ways[start] if way[0] != to)
        return self._detours[pair]

    def _best_line(self, stops: Sequence[Post], shortest: bool, planned: Sections) -> ProposedLine | None:
        best = self._line(stops, shortest, planned)
        if best is None:
            return None
        # ID-18, ER-21: a slightly dearer line is better than one that must wait to leave a major city.
        waits = self.quote(planned + best.sections).turns > self.quote(planned + best.sections, False).turns
        other = self._inland._line(stops, shortest, planned) if waits else None
        if other and sum(self.prices(other.sections)) <= sum(self.prices(best.sections)) + _WORTH_A_TURN:
            return min(best, other, key=lambda line: self.quote(planned + line.sections).turns)
        return best

    @cached_property
    def _inland(self) -> "LinePlanner":
        """The same choices, without a line that starts from a major city."""
        line_planner = LinePlanner(self.view, self.company, self.realm)
        line_planner.ways = [
            tuple(way for way in row if not way[1]) if post in self.board.major_at else row
            for post, row in enumerate(self.ways)
        ]
        return line_planner

    def _line(self, stops: Sequence[Post], shortest: bool, planned: Sections) -> ProposedLine | None:
        stops, network = list(stops), self.starts(planned)
        if len(stops) > 1 and (self.can_start_at(stops[0]) or stops[0] in network):
            network = frozenset(self._whole(stops.pop(0)))
        posts: list[Post] = []
        for stop in stops:
            leg = self._leg(network, self._whole(stop), shortest)
            if leg is None:
                return None
            posts += leg[1:] if posts else leg
            network = frozenset(posts[-1:])
        return self.drawn(posts, planned)

    def drawn(self, posts: Sequence[Post], planned: Sections = ()) -> ProposedLine:
        """The sections that a line drawn through these mileposts still needs."""
        board, sections = self.board, []
        have = {section(*pair) for pair in planned}
        for start, to in pairwise(posts):
            pair = section(start, to)
            if pair in have or self.land.track.get(pair) == self.company or (to, 0) in self.ways[start]:
                continue
            have.add(pair)
            outward = pair in board.gaps and _outward_is_cheaper(board, start, to, self.race)
            sections.append((to, start) if outward else (start, to))
        return ProposedLine(tuple(posts), tuple(sections))

    def prices(self, sections: Sections) -> list[int]:
        """Of each section, if they are built in this order."""
        held = {
            ferry
            for ferry in self.board.ferries
            if ferries.holds(self.view.table.companies[self.company], ferry)
        }
        prices = []
        for start, to in sections:
            ferry = self.board.ferry_at.get(to)
            real = section(start, to) in self.board.gaps
            prices.append(section_price(self.board, start, to, self.race, ferry in held) if real else 0)
            held |= {ferry} if ferry else set()
        return prices

    def quote(self, sections: Sections, city_starts: bool = True) -> Quote:
        """If the cash holds out. Without `city_starts`, as if any number could leave major cities."""
        play = self.view.table.play
        now = play if play and (play.company, play.realm) == (self.company, self.realm) else None
        spent, starts, bribed = (now.spent, now.city_starts, now.bribed_building) if now else (0, 0, False)
        turns, total, bribe = 1, 0, money.bribe_due(self.view.table.companies[self.company])
        for (start, to), price in zip(sections, self.prices(sections), strict=True):
            outward, below = city_starts and start in self.board.major_at, self.board.posts[to].underground
            too_dear = spent + price + (bribe if below and not bribed else 0) > money.BUILD_LIMIT
            if too_dear or (outward and starts >= building.CITY_STARTS):
                turns, spent, starts, bribed = turns + 1, 0, 0, False
            if below and not bribed:
                price, bribed = price + bribe, True
            if outward:
                starts += 1
            total, spent = total + price, spent + price
        return Quote(total, turns)

    def _whole(self, post: Post) -> tuple[Post, ...]:
        """A major city's centre stands for all of it."""
        city = self.board.major_at.get(post)
        return city.posts if city and post == city.centre else (post,)

    def _leg(self, starts: frozenset[Post], goals: tuple[Post, ...], shortest: bool) -> list[Post] | None:
        """Walk back along the best ways. Of the cheapest take the shortest, and the other way round."""
        costs = self.costs(starts, shortest)
        least = min(costs[goal] for goal in goals)
        queue: list[tuple[int, Post, tuple[Post, ...]]] = [
            (0, goal, ()) for goal in sorted(goals) if costs[goal] == least
        ]
        seen = set()
        while queue and least < UNREACHED:
            other_measure, post, later = heapq.heappop(queue)
            if post in starts:
                return [post, *later]
            if post not in seen:
                seen.add(post)
                for before in {*self.board.neighbours[post], *(other for other, _ in self.ways[post])} - seen:
                    price = dict(self.ways[before]).get(post)
                    if price is not None and costs[before] + (1 if shortest else price) == costs[post]:
                        heapq.heappush(
                            queue, (other_measure + (price if shortest else 1), before, (post, *later))
                        )
        return None


class Instalment(Struct, frozen=True):
    """The part of a line that can be built now, and what stops the rest."""

    build: Build | None
    cost: int
    stopped_by: Refusal | None


@lru_cache(maxsize=8)
def instalment(line_planner: LinePlanner, sections: Sections, borrow: bool = False) -> Instalment:
    """For the company whose play it is."""
    affordable = sum(total <= money.BUILD_LIMIT for total in accumulate(line_planner.prices(sections)))
    refusal = None
    for count in range(min(affordable + 1, len(sections)), 0, -1):
        build = Build(sections[:count], borrow)
        verdict = referee.check(line_planner.view, build)
        if not isinstance(verdict, Refusal):
            return Instalment(build, verdict.cost, refusal)
        refusal = verdict
    return Instalment(None, 0, refusal)
