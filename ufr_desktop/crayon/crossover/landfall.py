"""The first landfall in EuroRails, and the line that it owes (UFR-38 to UFR-41)."""

import heapq

from msgspec import Struct
from msgspec.structs import replace

from ufr_desktop.boards.model import Ferry, Post, section
from ufr_desktop.core.errors import Refusal
from ufr_desktop.core.realm import Realm
from ufr_desktop.crayon import actions, money
from ufr_desktop.crayon.cards.pieces import FIRST_TRAIN
from ufr_desktop.crayon.cards.restrictions import Restrictions, restrictions
from ufr_desktop.crayon.draws import hands
from ufr_desktop.crayon.ship_events import LandfallMade, LineFinished
from ufr_desktop.crayon.state import CrossingStage, Duty, PublicState, Purse, Railway, Task, TaskKind, Train
from ufr_desktop.crayon.state_builder import StateBuilder
from ufr_desktop.crayon.track import building, ferries
from ufr_desktop.crayon.track.memo import remembered
from ufr_desktop.crayon.track.network import joined_to
from ufr_desktop.crayon.view import Plan, View

FREIGHT_PRICE = 10  # UFR-38
_EUROPE = Realm.EURORAILS


class OwedLine(Struct, frozen=True):
    """What is still to build, in order, from a major city to a ferry."""

    cost: int
    sections: tuple[tuple[Post, Post], ...]


@remembered
def cheapest_line(
    view: View, company: int, ferry: Ferry, most: int | None = None, today: bool = False
) -> OwedLine | None:
    """UFR-39, UFR-40: to either end, the ferry's price included, by no other ferry.

    It costs no more than `most`. With `today` it goes round what the events in force forbid.
    """
    board, track = view.boards[_EUROPE], view.table.lands[_EUROPE].track
    banned = restrictions(view, _EUROPE) if today else Restrictions()
    # Previews and bots ask this often. networkx takes twice as long, and breaks ties otherwise.
    queue: list[tuple[int, Post, tuple[tuple[Post, Post], ...]]] = [
        (0, port, ()) for port in sorted(ferry.ports)
    ]
    settled: set[Post] = set()
    while queue:
        cost, post, sections = heapq.heappop(queue)
        if most is not None and cost > most:
            break
        if post in settled:
            continue
        settled.add(post)
        if post in board.major_at:
            return OwedLine(cost, sections)
        open_here = building.barred_at(view, company, _EUROPE, post) is None
        for start in board.neighbours[post]:
            if start in settled or start in board.ferry_at:
                continue
            if track.get(section(start, post)) == company:
                heapq.heappush(queue, (cost, start, sections))
            elif open_here and not (
                building.barred_gap(view, company, _EUROPE, start, post)
                or banned.stops_building(start, post)
                or building.barred_at(view, company, _EUROPE, start)
            ):
                price = building.price(view, company, _EUROPE, start, post)
                heapq.heappush(queue, (cost + price, start, ((start, post), *sections)))
    return None


def lines(view: View, company: int, most: int | None = None) -> dict[Ferry, OwedLine]:
    """The line that each ferry with a free place would need."""
    free = (ferry for ferry in view.boards[_EUROPE].ferries if ferries.no_place(view, company, ferry) is None)
    return {ferry: line for ferry in free if (line := cheapest_line(view, company, ferry, most))}


def is_first(view: View, company: int) -> bool:
    return view.options.cross_over and _EUROPE not in view.table.companies[company].railways


def partner_asked(table: PublicState, task: Task) -> Realm:
    """UFR-5: the task's own realm's, but until the first landfall the EuroRails partner sails the ship."""
    unlanded = _EUROPE not in table.companies[task.company].railways
    return _EUROPE if task.kind is TaskKind.SAIL and unlanded else task.realm


def least_ecu(view: View, company: int) -> int:
    """UFR-40: what a first outbound ship must carry."""
    for most in (money.BUILD_LIMIT // 4, money.BUILD_LIMIT, None):  # a short search is a quick one
        if found := lines(view, company, most):
            return FREIGHT_PRICE + min(line.cost for line in found.values())
    return FREIGHT_PRICE


def destinations(view: View, company: int, ecu: int) -> list[Ferry]:
    """UFR-27, UFR-40: the ferries at either end of which a ship with that much aboard may land."""
    everywhere = list(view.boards[_EUROPE].ferries)
    if not is_first(view, company):
        return everywhere
    affordable = list(lines(view, company, min(money.BUILD_LIMIT, ecu - FREIGHT_PRICE)))
    return (
        affordable
        or [ferry for ferry in everywhere if not ferries.no_place(view, company, ferry)]
        or everywhere
    )


def reserve(builder: StateBuilder, ferry: Ferry) -> None:
    """UFR-40. On a board whose ferries are all full, no line is owed."""
    if is_first(builder, builder.me) and ferries.no_place(builder, builder.me, ferry) is None:
        builder.set_company(duty=Duty(ferry.name))


def come_ashore(builder: StateBuilder, port: Post) -> None:
    """UFR-38: three cards and a Freight, which stands at the port."""
    railway = Railway(Train(FIRST_TRAIN[_EUROPE], at=port))
    builder.set_company(railways={**builder.company.railways, _EUROPE: railway})
    hands.deal(builder, builder.me, _EUROPE, builder.options.opening_hand(_EUROPE))


def buy_freight(builder: StateBuilder) -> None:
    """UFR-38: that is the whole of this turn's EuroRails play."""
    builder.credit(builder.me, Purse.ECU_EURORAILS, -FREIGHT_PRICE, "freight")
    text = f"{builder.company.name} makes its first landfall and buys a Freight for {FREIGHT_PRICE}M."
    builder.emit(LandfallMade(), text, realm=_EUROPE)
    builder.set_table(
        agenda=tuple(task for task in builder.table.agenda if task.kind is not TaskKind.BEGIN_PLAY)
    )


def duty_here(view: View) -> Duty | None:
    return view.company.duty if view.realm is _EUROPE and view.table.play else None


def line_owed(view: View, company: int) -> OwedLine | None:
    """The cheapest line that one turn's weather and money allow or, failing that, the cheapest of all."""
    most = min(money.BUILD_LIMIT, view.table.companies[company].purses[Purse.ECU_EURORAILS])
    return _to_ferry(view, company, most, today=True) or _to_ferry(view, company)


def can_finish(view: View, spending: int = 0) -> bool:
    """Whether the line can be finished in this play, after spending that much on something else."""
    line = _to_ferry(view, view.me, min(money.BUILD_LIMIT, view.cash - spending), today=True)
    if line is None or view.play.lost:
        return False
    try:
        building.check_build(view, actions.Build(line.sections))
    except Refusal:
        return False
    return True


def end_duty_if_met(builder: StateBuilder) -> None:
    if duty_here(builder) and _duty_met(builder):
        builder.set_company(duty=None)
        builder.emit(LineFinished(), f"{builder.company.name} has joined its ferry to a major city.")


def carry_over(builder: StateBuilder) -> None:
    """UFR-41."""
    if duty := duty_here(builder):
        builder.set_company(duty=replace(duty, overdue=True))


def guard(view: View, action: actions.Action, plan: Plan) -> None:
    """Refuse an otherwise legal action that would spoil a first landfall."""
    if view.table.play is None:
        return
    if duty := duty_here(view):
        _guard_line(view, duty, action, plan)
    elif view.realm is Realm.IRON_DRAGON and is_first(view, view.me):
        _guard_fare(view, action, plan)


def _to_ferry(view: View, company: int, most: int | None = None, today: bool = False) -> OwedLine | None:
    duty = view.table.companies[company].duty
    if duty is None:
        return None
    return cheapest_line(view, company, ferries.named(view.boards[_EUROPE], duty.ferry), most, today)


def _duty_met(view: View) -> bool:
    assert view.company.duty is not None
    ferry = ferries.named(view.board, view.company.duty.ferry)
    joined = joined_to(view, view.me, _EUROPE, ferry.ports[0])
    return ferries.holds(view.company, ferry) and not joined.isdisjoint(view.board.major_at)


def _guard_fare(view: View, action: actions.Action, plan: Plan) -> None:
    """UFR-40."""
    crossing = view.company.crossing
    hiring = (isinstance(action, actions.DrawShip) and action.cross_over) or (
        isinstance(action, actions.AcceptShip) and view.task.ship
    )
    if not hiring and (crossing is None or crossing.stage is not CrossingStage.HIRED):
        return
    if isinstance(action, actions.Resign) or view.task.kind in (TaskKind.FOREMAN, TaskKind.LOSE_LOAD):
        return
    least, ecu = least_ecu(view, view.me), view.company.purses[Purse.ECU_IRON_DRAGON]
    need = f"A first ship must carry {least}M, for a Freight and the cheapest line to a ferry"
    if isinstance(action, actions.Manifest):
        if action.ecu < least:
            raise Refusal("UFR-40", f"{need}.")
    elif isinstance(action, actions.EndPlay):
        if ecu < least:
            raise Refusal("UFR-40", f"{need}. Exchange {least - ecu} GP first.")
    elif (most := ecu + (max(view.cash - plan.cost, 0) if money.exchange_here(view) else 0)) < least:
        raise Refusal("UFR-40", f"{need}. You could put only {most}M aboard.")


def _guard_line(view: View, duty: Duty, action: actions.Action, plan: Plan) -> None:
    """UFR-39, UFR-41."""
    rule = "UFR-41" if duty.overdue else "UFR-39"
    first = f"First build from a major city to the {duty.ferry} ferry."
    if isinstance(action, actions.Move | actions.Backtrack | actions.Upgrade):
        raise Refusal(rule, first)
    if isinstance(action, actions.DiscardHand) and not duty.overdue:
        raise Refusal("UFR-23", first)
    if isinstance(action, actions.EndPlay | actions.DiscardHand) and can_finish(view):
        raise Refusal("UFR-39", first)
    spoilt = Refusal("UFR-39", f"That would stop you from reaching the {duty.ferry} ferry in this turn.")
    if isinstance(action, actions.AcceptShip) and can_finish(view) and not can_finish(view, plan.cost):
        raise spoilt
    if isinstance(action, actions.Build) and isinstance(plan, building.BuildPlan):
        after = StateBuilder(view.boards, view.table)
        building.build(after, action, plan)
        if _duty_met(after):
            return
        finishable = can_finish(view)
        if duty.overdue or not finishable:
            _require_progress(view, action, today=finishable)
        if finishable and not can_finish(after):
            raise spoilt


def _require_progress(view: View, action: actions.Build, today: bool) -> None:
    """UFR-41: each section must lower the cost of finishing the line."""
    trial, before = StateBuilder(view.boards, view.table), _to_ferry(view, view.me, today=today)
    for start, to in action.sections:
        building.lay(trial, start, to)
        after = _to_ferry(trial, view.me, today=today)
        if before is not None and (after is None or after.cost >= before.cost):
            raise Refusal("UFR-41", "Until your ferry is joined, every section must bring that line nearer.")
        before = after
