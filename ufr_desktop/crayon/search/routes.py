"""Proposing a train's route, over as many turns as it takes."""

import heapq
from collections.abc import Collection, Iterator
from itertools import count, islice
from typing import NamedTuple

from msgspec import Struct

from ufr_desktop.boards.model import Post
from ufr_desktop.core.errors import Refusal
from ufr_desktop.core.realm import Realm
from ufr_desktop.crayon import money
from ufr_desktop.crayon.cards.pieces import SHIPS, half, train_speed
from ufr_desktop.crayon.crossover import harbour
from ufr_desktop.crayon.sea import seafaring
from ufr_desktop.crayon.search.line_planner import Sections
from ufr_desktop.crayon.state import PlayPhase
from ufr_desktop.crayon.trains.movement import Rails
from ufr_desktop.crayon.view import View

_BATCH = 16


class Halt(NamedTuple):
    """The train at one milepost of a journey. `turn` 0 is the company's present play, or else its next."""

    post: Post
    came_from: Post | None
    turn: int
    steps: int
    halved: bool = False
    moved: bool = False
    paid: tuple[int, ...] = ()
    bribed: bool = False
    fees: int = 0
    bribes: int = 0
    before: "Halt | None" = None


class ProposedRoute(Struct, frozen=True):
    halts: tuple[Halt, ...]  # from where the train stands

    @property
    def posts(self) -> tuple[Post, ...]:
        return tuple(halt.post for halt in self.halts)

    @property
    def now(self) -> tuple[Post, ...]:
        """The steps of turn 0."""
        return tuple(halt.post for halt in self.halts[1:] if halt.turn == 0)

    @property
    def end(self) -> Halt:
        return self.halts[-1]

    @property
    def rivals(self) -> tuple[int, ...]:
        """Whose track it uses."""
        return tuple(sorted({rival for halt in self.halts for rival in halt.paid}))


class Router:
    """Routes for one train: the cheapest in fees, or with `fast` the quickest. It searches only as asked."""

    def __init__(
        self,
        view: View,
        company: int,
        realm: Realm,
        fast: bool = False,
        planned: Sections = (),
        start: Halt | None = None,
    ) -> None:
        self.rails = Rails(view, company, realm)
        self.fast = fast
        self.train = view.table.companies[company].railways[realm].train
        self.speed = train_speed(view.options, realm, self.train.kind)
        self.bribe = money.bribe_due(view.table.companies[company])
        self.calm = self._first_calm_turn()
        self.planned: dict[Post, list[Post]] = {}
        for a, b in planned:
            self.planned.setdefault(a, []).append(b)
            self.planned.setdefault(b, []).append(a)
        self.start = start or self._where_it_stands()
        self._best: dict[Post, tuple[int, Halt]] = {}
        self._ways: dict[Post, list[tuple[Post, int, int]]] = {}  # where to, whose, and from which turn
        self._search = enumerate(self._explore())

    def route(self, goals: Collection[Post]) -> ProposedRoute | None:
        """To whichever of the goals is best reached."""
        if self.train.aboard and self.start.before is None:
            return self._voyage(goals)
        while not any(goal in self._best for goal in goals) and self.look_ahead(_BATCH):
            pass
        found = [self._best[goal] for goal in goals if goal in self._best]
        last: Halt | None = min(found, key=lambda ranked: ranked[0])[1] if found else None
        halts = []
        while last is not None:
            halts.append(last)
            last = last.before
        halts.reverse()
        return (
            ProposedRoute(tuple(halts if self.fast else self._without_second_fees(halts))) if halts else None
        )

    def _without_second_fees(self, halts: list[Halt]) -> list[Halt]:
        """Wait before a rival's track where that saves a fee and loses no turn."""
        for index in range(1, len(halts)):
            before, halt = halts[index - 1], halts[index]
            if halt.fees > before.fees and halt.turn == before.turn < halts[-1].turn and before.moved:
                waited = [*halts[: index - 1], before._replace(steps=0)]
                for later in halts[index:]:
                    waited.append(
                        next(onward for onward in self._onward(waited[-1]) if onward.post == later.post)
                    )
                if waited[-1].turn == halts[-1].turn and waited[-1].fees < halts[-1].fees:
                    halts = waited
        return halts

    def look_ahead(self, halts: int) -> bool:
        """Search a little further, so that later answers are instant. False when all is searched."""
        batch = list(islice(self._search, halts))
        for rank, halt in batch:
            self._best.setdefault(halt.post, (rank, halt))
        return bool(batch)

    def reach(self) -> dict[Post, bool]:
        """Where the train can get in turn 0, and whether it can get there without a fee or bribe."""
        if self.train.aboard:
            steps = seafaring.steps_to(self.rails.board, self.start.post)
            return {post: True for post, away in steps.items() if 0 < away <= self.start.steps}
        found: dict[Post, bool] = {}
        frontier, seen = [self.start], set()
        for halt in frontier:
            for onward in self._onward(halt) if halt.steps else ():
                free = not (onward.fees or onward.bribes)
                if onward.turn == 0 and (onward.post, onward.came_from, free) not in seen:
                    seen.add((onward.post, onward.came_from, free))
                    frontier.append(onward)
                    found[onward.post] = free or found.get(onward.post, False)
        return found

    def _where_it_stands(self) -> Halt:
        rails, train, play = self.rails, self.train, self.rails.view.table.play
        assert train.at is not None
        if play is None or (play.company, play.realm) != (rails.company, rails.realm):
            if train.aboard:
                return Halt(train.at, None, 0, SHIPS[train.aboard].speed)
            return self._new_turn(Halt(train.at, train.came_from, 0, 0), 0)
        free = play.phase is PlayPhase.OPERATE and not (
            play.halted or play.lost or harbour.handling_cargo(rails.view)
        )
        steps = play.steps if free else 0
        return Halt(
            train.at, train.came_from, 0, steps, play.halved, play.moved, play.paid, play.bribed_moving
        )

    def _first_calm_turn(self) -> int:
        """The first turn in which every present event is over."""
        table, me = self.rails.view.table, self.rails.company
        seat = table.order.index
        return max(
            (
                event.until - table.round + (1 if seat(event.drawer) >= seat(me) else 0)
                for event in table.lands[self.rails.realm].events
            ),
            default=0,
        )

    def _new_turn(self, halt: Halt, turn: int) -> Halt:
        leaving = self.train.slow_start and halt.before is None
        slow = leaving or (turn < self.calm and halt.post in self.rails.banned.slow)
        steps = half(self.speed) if slow else self.speed
        return Halt(halt.post, halt.came_from, turn, steps, slow, False, (), False, halt.fees, halt.bribes)

    def _explore(self) -> Iterator[Halt]:
        tick, seen = count(), set[tuple[Post, Post | None]]()
        queue = [((0, 0, 0), 0, self.start)]
        while queue:
            halt = heapq.heappop(queue)[2]
            if (halt.post, halt.came_from) not in seen:
                seen.add((halt.post, halt.came_from))
                yield halt
                for onward in self._onward(halt, seen):
                    if self.fast:
                        rank = (onward.turn, -onward.steps, onward.fees)
                    else:
                        rank = (onward.fees, onward.turn, -onward.steps)
                    heapq.heappush(queue, (rank, next(tick), onward))

    def _onward(self, halt: Halt, seen: Collection[tuple[Post, Post | None]] = ()) -> Iterator[Halt]:
        rails, here = self.rails, halt.post
        if (ways := self._ways.get(here)) is None:
            ways = self._ways[here] = [(there, owner, 0) for there, owner in rails.ways(here)]
            ways += [(there, rails.company, 1) for there in self.planned.get(here, ())]  # usable once built
        for there, owner, first_turn in ways:
            if (there, here) in seen:
                continue
            turn = max(halt.turn if halt.steps else halt.turn + 1, first_turn)
            if there == halt.came_from and not rails.may_reverse(here):
                if (halt.post, halt.came_from) != self.start[:2] or not rails.dead_end(here, there):
                    continue
                turn = max(turn, int(halt.moved))
            if turn < self.calm and rails.weather(here, there, owner):
                turn = self.calm
            yield self._step(halt, halt if turn == halt.turn else self._new_turn(halt, turn), there, owner)
        if (ferry := rails.board.ferry_at.get(here)) and (
            holders := rails.ferry_owners(ferry) or self._will_hold(ferry.ports)
        ):
            turn = halt.turn + 1 if halt.moved or halt.steps == 0 else halt.turn
            try:
                rails.ferry_holders(ferry)
            except Refusal:
                turn = max(turn, self.calm, 1)
            at = halt if turn == halt.turn else self._new_turn(halt, turn)
            at = at._replace(steps=at.steps if at.halved else half(at.steps), halved=True)
            mine = rails.company in holders or self._will_hold(ferry.ports)
            yield self._step(halt, at, ferry.far(here), rails.company if mine else holders[0])

    def _will_hold(self, ports: tuple[Post, Post]) -> list[int]:
        return [self.rails.company] if any(port in self.planned for port in ports) else []

    def _step(self, before: Halt, at: Halt, there: Post, owner: int) -> Halt:
        rails = self.rails
        steps, halved = at.steps - 1, at.halved
        if at.turn < self.calm:
            steps, halved = rails.spend_step(at.steps, at.halved, there)
        fee = rails.charges(owner) and owner not in at.paid
        below = rails.dragon and not at.bribed and rails.underground(at.post, there)
        paid = (*at.paid, owner) if fee else at.paid
        fees = at.fees + money.TRACK_FEE if fee else at.fees
        bribes = at.bribes + self.bribe if below else at.bribes
        return Halt(
            there, at.post, at.turn, steps, halved, True, paid, at.bribed or below, fees, bribes, before
        )

    def _voyage(self, goals: Collection[Post]) -> ProposedRoute | None:
        board, halt = self.rails.board, self.start
        courses = (seafaring.course(board, halt.post, goal) for goal in sorted(goals) if goal in board.waters)
        path = min((course for course in courses if course is not None), key=len, default=None)
        if path is None or self.train.aboard is None:
            return None
        halts = [halt]
        for post in path:
            turn, steps = (
                (halt.turn, halt.steps) if halt.steps else (halt.turn + 1, SHIPS[self.train.aboard].speed)
            )
            halt = Halt(post, None, turn, 0 if post in board.ports else steps - 1, moved=True, before=halt)
            halts.append(halt)
        return ProposedRoute(tuple(halts))
