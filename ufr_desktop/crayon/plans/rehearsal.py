"""One railway's coming plays, played by the rules on a copy of what its seat sees. No card is drawn."""

from msgspec.structs import replace

from ufr_desktop.core.chance import Streams
from ufr_desktop.core.realm import Realm
from ufr_desktop.crayon import actions as do
from ufr_desktop.crayon import referee, turns
from ufr_desktop.crayon.crossover import harbour
from ufr_desktop.crayon.plans.budget import USUAL_SHIP
from ufr_desktop.crayon.sea import lane
from ufr_desktop.crayon.secret import Secret
from ufr_desktop.crayon.state import ActiveEvent, CrossingStage, PlayPhase, Task, TaskKind
from ufr_desktop.crayon.state_builder import StateBuilder
from ufr_desktop.crayon.track import building
from ufr_desktop.crayon.view import Plan, View

_IN_A_PLAY = (TaskKind.PLAY, TaskKind.SHIP_OFFER, TaskKind.FOREMAN, TaskKind.MANIFEST, TaskKind.CLOSE_PLAY)


def at_play(view: View, company: int, realm: Realm) -> View:
    """The position at the railway's present play, or else at the start of its next."""
    return View(view.boards, Rehearsal(view, company, realm).position.table)


def plays_left(view: View, event: ActiveEvent) -> int:
    """ID-63, ER-55: how many of the company's plays the event still covers, this one included."""
    seats, rounds = view.table.order, event.until - view.table.round
    return rounds + 1 if seats.index(view.me) <= seats.index(event.drawer) else rounds


class Rehearsal:
    """Rivals stand still, events run out, and every ship that is drawn is the usual one."""

    def __init__(self, view: View, company: int, realm: Realm) -> None:
        self._company, self._realm = company, realm
        self._landing = lane.arrival(view, company)
        table = replace(view.table.facing(realm), beside=None)
        play = table.play
        self.position = StateBuilder(view.boards, table, Secret(Streams(0), ships=(USUAL_SHIP,) * 99))
        if play and (play.company, play.realm) == (company, realm):
            mine = (task for task in table.agenda if (task.company, task.realm) == (company, realm))
            self.position.set_table(agenda=tuple(task for task in mine if task.kind in _IN_A_PLAY))
        else:
            self._begin(_next_round(view, company, realm))

    @property
    def in_play(self) -> bool:
        return self.position.task.kind is not TaskKind.CLOSE_PLAY

    def play(self, action: do.Action, plan: Plan | None = None) -> None:
        """Checking a build is slow, so one that comes with its `plan` is not checked again."""
        if (
            isinstance(action, do.Build)
            and isinstance(plan, building.BuildPlan)
            and not harbour.stands_by_ship(self.position)
        ):
            self.position.set_play(begun=True, phase=PlayPhase.BUILD)
            building.build(self.position, action, plan)
        else:
            referee.apply(self.position, action)
        self.skip_questions()

    def skip_questions(self) -> None:
        """Those about cards and lost loads, and the drawing of cards."""
        while self.position.task.kind not in _IN_A_PLAY:
            self.position.done()

    def close_play(self) -> None:
        position = self.position
        position.set_table(agenda=(position.task, position.task))
        turns.CHORES[TaskKind.CLOSE_PLAY](position)

    def next_play(self) -> None:
        """After `close_play`."""
        position, crossing = self.position, self.position.company.crossing
        if crossing and crossing.stage is CrossingStage.MET:
            position.set_company(crossing=None)
        self._begin(position.table.round + 1)

    def _begin(self, round: int) -> None:
        position, qualified = self.position, self.position.table.qualified
        task = Task(TaskKind.BEGIN_PLAY, self._company, self._realm)
        # With a company qualified, the rules do not look for a standstill, which would need rivals' cash.
        position.set_table(round=round, agenda=(task,), qualified=(self._company,))
        land = position.land
        if land.events or land.washouts:
            position.set_land(
                events=tuple(event for event in land.events if plays_left(position, event) > 0),
                washouts={pair: gap for pair, gap in land.washouts.items() if gap.until >= round},
            )
        self._land_ship()
        turns.CHORES[TaskKind.BEGIN_PLAY](position)
        position.set_table(qualified=qualified)
        self.skip_questions()

    def _land_ship(self) -> None:
        """A ship with a declared port lands halfway between the earliest and the latest round."""
        position, crossing = self.position, self.position.company.crossing
        if not (crossing and self._landing) or crossing.destination is None:
            return
        due = position.table.round >= sum(self._landing) / 2
        if due and crossing.stage is CrossingStage.LANE and crossing.bound_for is self._realm:
            position.set_company(
                crossing=replace(crossing, stage=CrossingStage.LANDED, since=position.table.round)
            )


def _next_round(view: View, company: int, realm: Realm) -> int:
    table = view.table
    if not table.agenda or not table.round:
        return table.round + 1
    order, turn = turns.seats(view, table.round), table.agenda[-1].company
    if turn == company:
        to_come = Task(TaskKind.BEGIN_PLAY, company, realm) in table.agenda
    else:
        to_come = order.index(company) > order.index(turn)
    return table.round if to_come else table.round + 1
