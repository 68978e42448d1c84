"""A computer player: it answers whatever its company is asked, in either realm."""

from collections.abc import Iterator

from ufr_desktop.bots.crayon.levels import Level
from ufr_desktop.bots.crayon.moves.answers import ANSWERS
from ufr_desktop.bots.crayon.moves.driving import Driver
from ufr_desktop.bots.crayon.moves.spending import Spender
from ufr_desktop.bots.crayon.planning import errands
from ufr_desktop.bots.crayon.planning.memory import SeatMemory, recalled
from ufr_desktop.bots.crayon.planning.planner import Planner
from ufr_desktop.bots.crayon.planning.shipping import Books
from ufr_desktop.bots.crayon.touring.jobs import Deed
from ufr_desktop.core.realm import Realm
from ufr_desktop.crayon import actions as do
from ufr_desktop.crayon import money, referee, victory
from ufr_desktop.crayon.crossover import harbour, landfall
from ufr_desktop.crayon.plans.driving import travel
from ufr_desktop.crayon.plans.rehearsal import at_play
from ufr_desktop.crayon.plans.spending import exchange, line_owed
from ufr_desktop.crayon.search.line_planner import LinePlanner, instalment
from ufr_desktop.crayon.state import SPENDING, CrossingStage, PlayPhase, PublicState, Purse, TaskKind
from ufr_desktop.crayon.stuck import stranding
from ufr_desktop.crayon.view import View

_STRANDED_ROUNDS = 2  # with no trip that it can pay for, before a railway needs help
_STILL_ROUNDS = 5
_RESTART_ROUNDS = 8
_TRIES = 3  # plans for one decision
_MOST_DROPS = 12  # in a turn. They are free, so only this ends one in which two plans undo each other.


class CrayonBot:
    """Its seats, one in each realm, share nothing but the level."""

    def __init__(self, level: Level) -> None:
        self.level = level
        self._planners = {realm: Planner(realm, level) for realm in Realm}
        self._seat: object = None
        self._last: tuple[PublicState, do.Action] | None = None

    def choose(self, view: View) -> do.Action:
        """With a memory of its own, which it loses in another game or seat."""
        seat = (view.me, view.options, [view.boards[realm] for realm in view.options.realms])
        if seat != self._seat:
            self._planners = {realm: Planner(realm, self.level) for realm in Realm}
            self._seat, self._last = seat, None
        if self._last is None or self._last[0] != view.table:
            if not self.planner(view).memory.current(view):
                self.planner(view).memory = SeatMemory()
            self._last = view.table, self._decide(view)
        return self._last[1]

    def choose_with(self, view: View, memory: str) -> tuple[do.Action, str]:
        self.planner(view).memory = recalled(memory, view)
        action = self._decide(view)
        self.planner(view).tidy()
        return action, self.planner(view).memory.written()

    def think_ahead(self, view: View, player: int, side: str, memory: str) -> None:
        company = view.table.companies[player]
        if view.table.round and not view.table.finished and Realm(side) in company.railways:
            view = at_play(view, player, Realm(side))
            self.planner(view).memory = recalled(memory, view)
            self.planner(view).think_ahead(self.books(view))

    def planner(self, view: View) -> Planner:
        return self._planners[view.realm]

    def books(self, view: View) -> Books:
        return self.planner(view).books(view, self._other_stranded(view))

    def _decide(self, view: View) -> do.Action:
        memory, other = self.planner(view).memory, view.company.railways.get(view.realm.other)
        if memory.round != view.table.round:
            memory.round, memory.drops = view.table.round, 0
        memory.there = memory.there.after(other and other.train.at, view.table.round)
        action = next(action for action in self._candidates(view) if referee.allowed(view, action))
        memory.drops += isinstance(action, do.Drop)
        return action

    def _stranded(self, view: View, rounds: int = _STRANDED_ROUNDS) -> bool:
        since = self.planner(view).memory.idle_since
        return since is not None and view.table.round - since >= rounds

    def _other_stranded(self, view: View) -> bool:
        """Its train has stood for some rounds with little cash, or cannot pay for the line that it owes."""
        there, duty = view.realm.other, view.company.duty
        if there not in view.company.railways:
            return False
        cash = view.company.purses[SPENDING[there]]
        if there is Realm.EURORAILS and duty and duty.overdue:
            line = landfall.line_owed(view, view.me)
            return line is not None and line.cost > cash
        moving_since = max(self.planner(view).memory.there.since, view.options.opening_rounds(there))
        return view.table.round - moving_since >= _STILL_ROUNDS and cash < self.level[there].working_cash

    def _candidates(self, view: View) -> Iterator[do.Action]:
        """The best first. The last is always legal."""
        planner = self._planners[view.realm]
        if view.task.kind is not TaskKind.PLAY:
            yield from ANSWERS[view.task.kind](self.books(view), planner)
            return
        yield do.EndGame()
        if not view.play.lost and view.play.phase is not PlayPhase.EXCHANGE:
            if action := line_owed(view):
                yield action
            yield from self._ways_out(view)
            for _ in range(_TRIES if not landfall.duty_here(view) else 0):
                planner.update(books := self.books(view))
                yield from self._play(books, planner)
                if not planner.forgotten:
                    break
        elif view.play.lost and planner.trip and (turning := travel(view, planner.trip).action):
            yield turning  # ER-76: in a lost turn, turning round costs no time
        yield from self._exchanges(self.books(view), planner)
        yield do.EndPlay()
        yield do.Exchange(landfall.least_ecu(view, view.me) - view.company.purses[Purse.ECU_IRON_DRAGON])

    def _ways_out(self, view: View) -> Iterator[do.Action]:
        """UFR-46: a line to a train that cannot move, or a restart if nothing else would help."""
        if view.opening or view.play.begun or not self._stranded(view):
            return
        found = stranding.plight(view, view.me, view.realm)
        if (
            found
            and found.line
            and (build := instalment(LinePlanner(view, view.me, view.realm), found.line).build)
        ):
            yield build
        if found and found.ways == (stranding.Way.RESTART,):
            yield do.Restart()

    def _play(self, books: Books, planner: Planner) -> Iterator[do.Action]:
        view = books.view
        joining = books.short[view.realm] <= 0 < planner.backbone_cost(view)
        late = view.table.round == view.options.opening_rounds(view.realm) + 1
        building = joining or (late and view.me not in view.land.track.values())
        if planner.poor and not (view.play.begun or building or victory.qualifies(view, view.me)):
            if self._stranded(view, _RESTART_ROUNDS) and view.cash < planner.style.working_cash:
                yield do.Restart()
            yield do.DiscardHand()
        operating = view.play.phase is PlayPhase.OPERATE and not harbour.handling_cargo(view)
        action = Driver(books, planner).next_action() if operating else None
        if action and not (isinstance(action, do.Drop) and planner.memory.drops >= _MOST_DROPS):
            yield action
        if not planner.forgotten and (action := Spender(books, planner).next_action()):
            yield action

    def _exchanges(self, books: Books, planner: Planner) -> Iterator[do.Action]:
        view, trip = books.view, planner.trip
        if money.exchange_here(view) is None or view.play.phase is PlayPhase.EXCHANGE:
            return
        due = trip is not None and exchange(view, trip).trip != trip
        if harbour.in_port(view, CrossingStage.HIRED) or (due and errands.purpose(books) is Deed.LAUNCH):
            planner.forget()
            yield do.Exchange(books.ecu_to_send() - books.ecu)
        elif books.ecu and books.shipment() is None:
            yield do.Exchange(-books.ecu)
