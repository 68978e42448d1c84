"""A computer player: it answers whatever its company is asked, in either realm."""

from collections.abc import Iterator

from ufr_desktop.bots.crayon.levels import Level
from ufr_desktop.bots.crayon.moves.answers import ANSWERS
from ufr_desktop.bots.crayon.moves.driving import Driver
from ufr_desktop.bots.crayon.moves.spending import Spender
from ufr_desktop.bots.crayon.planning import errands
from ufr_desktop.bots.crayon.planning.jobs import Deed
from ufr_desktop.bots.crayon.planning.planner import Planner
from ufr_desktop.bots.crayon.planning.shipping import Books
from ufr_desktop.core.realm import Realm
from ufr_desktop.crayon import actions as do
from ufr_desktop.crayon import money, referee, victory
from ufr_desktop.crayon.crossover import harbour, landfall
from ufr_desktop.crayon.plans.driving import travel
from ufr_desktop.crayon.plans.spending import exchange, line_owed
from ufr_desktop.crayon.search.line_planner import LinePlanner, instalment
from ufr_desktop.crayon.state import CrossingStage, PlayPhase, PublicState, Purse, TaskKind
from ufr_desktop.crayon.stuck import stranding
from ufr_desktop.crayon.view import View

_STRANDED_ROUNDS = 2  # with no trip that it can pay for, before a railway needs help
_RESTART_ROUNDS = 8
_TRIES = 3  # plans for one decision


class CrayonBot:
    def __init__(self, level: Level) -> None:
        self.level = level
        self._planners: dict[Realm, Planner] = {}
        self._seat: object = None
        self._last: tuple[PublicState, do.Action] | None = None

    def choose(self, view: View) -> do.Action:
        if self._last is None or self._last[0] != view.table:
            self._sit_down(view)
            legal = (action for action in self._candidates(view) if referee.allowed(view, action))
            self._last = view.table, next(legal)
        return self._last[1]

    def planner(self, view: View) -> Planner:
        self._sit_down(view)
        return self._planners[view.realm]

    def books(self, view: View) -> Books:
        backbones = {realm: self._planners[realm].backbone_cost(view) for realm in view.options.realms}
        return Books(view, self.level, backbones, self._stranded(view, view.realm.other))

    def _sit_down(self, view: View) -> None:
        """Forget all plans in another game or seat, and when time has gone backwards or jumped."""
        seat = (view.me, view.options, [view.boards[realm] for realm in view.options.realms])
        passed = view.table.round - self._last[0].round if self._last else 0
        if seat != self._seat or not 0 <= passed <= 3:
            self._planners = {realm: Planner(realm, self.level[realm]) for realm in Realm}
            self._seat, self._last = seat, None

    def _stranded(self, view: View, realm: Realm, rounds: int = _STRANDED_ROUNDS) -> bool:
        since, duty = self._planners[realm].idle_since, view.company.duty
        if realm is Realm.EURORAILS and duty and duty.overdue:
            line = landfall.line_owed(view, view.me)
            return line is not None and line.cost > view.company.purses[Purse.ECU_EURORAILS]
        return since is not None and view.table.round - since >= rounds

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
                planner.update(self.books(view))
                yield from self._play(self.books(view), planner)
                if not planner.forgotten:
                    break
        elif view.play.lost and planner.trip and (turning := travel(view, planner.trip).action):
            yield turning  # ER-76: in a lost turn, turning round costs no time
        yield from self._exchanges(self.books(view), planner)
        yield do.EndPlay()
        yield do.Exchange(landfall.least_ecu(view, view.me) - view.company.purses[Purse.ECU_IRON_DRAGON])

    def _ways_out(self, view: View) -> Iterator[do.Action]:
        """UFR-46: a line to a train that cannot move, or a restart if nothing else would help."""
        if view.opening or view.play.begun or not self._stranded(view, view.realm):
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
        if planner.poor and not (view.play.begun or joining or victory.qualifies(view, view.me)):
            if self._stranded(view, view.realm, _RESTART_ROUNDS) and view.cash < planner.style.working_cash:
                yield do.Restart()
            yield do.DiscardHand()
        operating = view.play.phase is PlayPhase.OPERATE and not harbour.handling_cargo(view)
        if operating and (action := Driver(books, planner).next_action()):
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
