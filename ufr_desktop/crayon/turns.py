"""The order of play: rounds, turns, and the chores between decisions."""

from collections.abc import Callable

from ufr_desktop.core.errors import Refusal
from ufr_desktop.core.realm import Realm
from ufr_desktop.crayon import side_by_side, victory
from ufr_desktop.crayon.actions import Backtrack, EndPlay
from ufr_desktop.crayon.cards.pieces import SHIPS, half, train_speed
from ufr_desktop.crayon.crossover import harbour, landfall, voyage
from ufr_desktop.crayon.draws import events, hands
from ufr_desktop.crayon.events import BuiltNothing, TurnBegan, TurnSkipped
from ufr_desktop.crayon.state import CrossingStage, Play, PlayPhase, Strand, Task, TaskKind
from ufr_desktop.crayon.state_builder import StateBuilder
from ufr_desktop.crayon.stuck import kept_track, mercy, standstill
from ufr_desktop.crayon.track import foremen
from ufr_desktop.crayon.view import Plan, View


def run_to_decision(builder: StateBuilder) -> None:
    """Do the chores, up to the next decision in each strand or the end of the game."""
    while builder.table.agenda:
        beside = builder.table.beside
        if builder.task.kind in CHORES:
            CHORES[builder.task.kind](builder)
        elif beside and beside.agenda[0].kind in CHORES:
            builder.table = builder.table.facing(beside.realm)
        else:
            break
    builder.table = builder.table.facing(Realm.IRON_DRAGON)


def seats(view: View, round: int) -> tuple[int, ...]:
    """ID-7, ER-8: round 2 runs in reverse."""
    return view.table.order[::-1] if round == 2 else view.table.order


def end_play(builder: StateBuilder, action: EndPlay, plan: Plan) -> None:
    if builder.opening and not builder.play.spent:
        builder.emit(BuiltNothing(), f"{builder.company.name} builds nothing.")
    if harbour.in_port(builder, CrossingStage.HIRED):  # UFR-22
        builder.done(Task(TaskKind.MANIFEST, builder.me, builder.realm))
    else:
        builder.done()


def _begin_turn(builder: StateBuilder, company: int) -> None:
    """UFR-3, UFR-51."""
    first, *second = builder.options.realms
    agenda, end = [Task(TaskKind.BEGIN_PLAY, company, first)], Task(TaskKind.END_TURN, company, first)
    for realm in second:
        begin = Task(TaskKind.BEGIN_PLAY, company, realm)
        if side_by_side.applies(builder, company):
            builder.set_table(beside=Strand(realm, (begin, end)))
        else:
            agenda += [Task(TaskKind.SHIP_PHASE, company, first), begin]
    builder.set_table(turn=builder.table.turn + 1, agenda=(*agenda, end))
    builder.emit(TurnBegan())


def _begin_play(builder: StateBuilder) -> None:
    me, realm = builder.me, builder.realm
    if realm not in builder.company.railways:  # UFR-2
        builder.done()
        return
    train, lost = builder.train, builder.railway.lost_turns > 0
    steps = SHIPS[train.aboard].speed if train.aboard else train_speed(builder.options, realm, train.kind)
    met = harbour.in_port(builder, CrossingStage.MET, CrossingStage.UNLOADING)
    play = Play(
        me,
        realm,
        PlayPhase.BUILD if builder.opening else PlayPhase.OPERATE,
        half(steps) if train.slow_start else steps,  # UFR-25
        halved=train.slow_start,
        lost=lost,
        halted="UFR-32" if met and met.since == builder.table.round else "",
        alongside=builder.table.beside is not None,
    )
    builder.set_table(play=play)
    events.slow_down(builder)
    if standstill.reached(builder):
        builder.set_play(standstill=True)
    questions = [TaskKind.SPARE_CARD] if len(builder.railway.hand) > hands.HAND else []
    if lost:  # ID-67, ER-61
        builder.set_railway(lost_turns=builder.railway.lost_turns - 1)
        builder.emit(TurnSkipped(), f"{builder.company.name} sits out its {realm.label} turn.")
    if not lost or _may_backtrack(builder):
        questions.append(TaskKind.PLAY)
    builder.done(*(Task(kind, me, realm) for kind in (*questions, TaskKind.CLOSE_PLAY)))


def _may_backtrack(view: View) -> bool:
    """ER-76 is the one thing that a lost turn allows."""
    try:
        mercy.check_backtrack(view, Backtrack(borrow=True))
    except Refusal:
        return False
    return True


def _close_play(builder: StateBuilder) -> None:
    if not builder.play.lost:
        harbour.meet_if_there(builder)
    questions = harbour.close_play(builder)
    landfall.carry_over(builder)
    events.expire(builder, builder.realm)
    builder.set_table(play=None)
    builder.done(*questions)


def _end_turn(builder: StateBuilder) -> None:
    """Also ends the set-up, which is round 0. UFR-51: the turn lasts until both plays are over."""
    if beside := builder.table.beside:
        builder.set_table(agenda=beside.agenda, play=beside.play, beside=None)
        return
    now, crossing = builder.table.round, builder.company.crossing
    if crossing and crossing.stage is CrossingStage.MET:
        harbour.sail_away(builder, "met")
    later: list[int] = []
    if now:
        victory.after_turn(builder)
        order = seats(builder, now)
        later = [company for company in order[order.index(builder.me) + 1 :] if company in builder.active]
    if not later and not builder.table.finished:
        victory.after_round(builder)
    if builder.table.finished:
        builder.done()
        return
    if not later:
        builder.set_table(round=now + 1)
        later = [company for company in seats(builder, now + 1) if company in builder.active]
    _begin_turn(builder, later[0])


CHORES: dict[TaskKind, Callable[[StateBuilder], None]] = {
    TaskKind.DEAL_FOREMEN: foremen.deal,
    TaskKind.REFILL: hands.refill,
    TaskKind.OFFER_TRACK: kept_track.offer,
    TaskKind.CLEAR_TRACK: kept_track.clear,
    TaskKind.BEGIN_PLAY: _begin_play,
    TaskKind.CLOSE_PLAY: _close_play,
    TaskKind.SHIP_PHASE: voyage.ship_phase,
    TaskKind.END_TURN: _end_turn,
}
