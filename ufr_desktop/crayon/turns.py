"""The order of play: rounds, turns, and the chores between decisions."""

from collections.abc import Callable

from ufr_desktop.core.errors import Refusal
from ufr_desktop.crayon import (
    events,
    foremen,
    hands,
    harbour,
    kept_track,
    landfall,
    mercy,
    standstill,
    victory,
    voyage,
)
from ufr_desktop.crayon.actions import Backtrack, EndPlay
from ufr_desktop.crayon.pieces import SHIPS, half, train_speed
from ufr_desktop.crayon.state import Kind, Phase, Play, Stage, Task
from ufr_desktop.crayon.step import Step
from ufr_desktop.crayon.view import Plan, View


def settle(step: Step) -> None:
    """Do the chores, up to the next decision or the end of the game."""
    while step.table.agenda and step.task.kind in CHORES:
        CHORES[step.task.kind](step)


def seats(view: View, round: int) -> tuple[int, ...]:
    """ID-7, ER-8: round 2 runs in reverse."""
    return view.table.order[::-1] if round == 2 else view.table.order


def end_play(step: Step, action: EndPlay, plan: Plan) -> None:
    if step.opening and not step.play.spent:
        step.tell("passed", f"{step.company.name} builds nothing.")
    hired = harbour.in_port(step, Stage.HIRED)
    step.done(*[Task(Kind.MANIFEST, step.me, step.realm)] * bool(hired))  # UFR-22


def _begin_turn(step: Step, company: int) -> None:
    """UFR-3."""
    first, *second = step.options.realms
    agenda = [Task(Kind.BEGIN_PLAY, company, first)]
    for realm in second:
        agenda += [Task(Kind.SHIP_PHASE, company, first), Task(Kind.BEGIN_PLAY, company, realm)]
    step.set_table(turn=step.table.turn + 1, agenda=(*agenda, Task(Kind.END_TURN, company, first)))
    step.tell("turn")


def _begin_play(step: Step) -> None:
    me, realm = step.me, step.realm
    if realm not in step.company.railways:  # UFR-2
        step.done()
        return
    train, lost = step.train, step.railway.lost_turns > 0
    steps = SHIPS[train.aboard].speed if train.aboard else train_speed(step.options, realm, train.kind)
    met = harbour.in_port(step, Stage.MET, Stage.UNLOADING)
    play = Play(
        me,
        realm,
        Phase.BUILD if step.opening else Phase.OPERATE,
        half(steps) if train.slow_start else steps,  # UFR-25
        halved=train.slow_start,
        lost=lost,
        halted="UFR-32" if met and met.since == step.table.round else "",
    )
    step.set_table(play=play)
    events.slow_down(step)
    if standstill.reached(step):
        step.set_play(standstill=True)
    questions = [Kind.SPARE_CARD] if len(step.railway.hand) > hands.HAND else []
    if lost:  # ID-67, ER-61
        step.set_railway(lost_turns=step.railway.lost_turns - 1)
        step.tell("turn_skipped", f"{step.company.name} sits out its {realm.label} turn.")
    if not lost or _may_backtrack(step):
        questions.append(Kind.PLAY)
    step.done(*(Task(kind, me, realm) for kind in (*questions, Kind.CLOSE_PLAY)))


def _may_backtrack(view: View) -> bool:
    """ER-76 is the one thing that a lost turn allows."""
    try:
        mercy.check_backtrack(view, Backtrack(borrow=True))
    except Refusal:
        return False
    return True


def _close_play(step: Step) -> None:
    if not step.play.lost:
        harbour.meet_if_there(step)
    questions = harbour.close_play(step)
    landfall.carry_over(step)
    events.expire(step, step.realm)
    step.set_table(play=None)
    step.done(*questions)


def _end_turn(step: Step) -> None:
    """Also ends the set-up, which is round 0."""
    now, crossing = step.table.round, step.company.crossing
    if crossing and crossing.stage is Stage.MET:
        harbour.sail_away(step, "met")
    later: list[int] = []
    if now:
        victory.after_turn(step)
        order = seats(step, now)
        later = [company for company in order[order.index(step.me) + 1 :] if company in step.active]
    if not later and not step.table.finished:
        victory.after_round(step)
    if step.table.finished:
        step.done()
        return
    if not later:
        step.set_table(round=now + 1)
        later = [company for company in seats(step, now + 1) if company in step.active]
    _begin_turn(step, later[0])


CHORES: dict[Kind, Callable[[Step], None]] = {
    Kind.DEAL_FOREMEN: foremen.deal,
    Kind.REFILL: hands.refill,
    Kind.OFFER_TRACK: kept_track.offer,
    Kind.CLEAR_TRACK: kept_track.clear,
    Kind.BEGIN_PLAY: _begin_play,
    Kind.CLOSE_PLAY: _close_play,
    Kind.SHIP_PHASE: voyage.ship_phase,
    Kind.END_TURN: _end_turn,
}
