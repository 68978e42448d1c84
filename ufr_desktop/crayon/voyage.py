"""The ship phase: a cross-over ship on the Iron Dragon board and in the lane (UFR-26 to UFR-31)."""

from ufr_desktop.boards.model import Post
from ufr_desktop.core.errors import Refusal
from ufr_desktop.core.realm import Realm
from ufr_desktop.core.text import counted, listed
from ufr_desktop.crayon import ferries, harbour, landfall, lane, seafaring
from ufr_desktop.crayon.actions import DeclareCorner, DeclarePort, GoAshore, Sail
from ufr_desktop.crayon.event_cards import Effect
from ufr_desktop.crayon.harbour import crossing_of
from ufr_desktop.crayon.pieces import SHIPS
from ufr_desktop.crayon.restrictions import restrictions
from ufr_desktop.crayon.state import Kind, Purse, Stage, Task
from ufr_desktop.crayon.step import LANE, Step
from ufr_desktop.crayon.view import FREE, Plan, View


def ship_phase(step: Step) -> None:
    step.done(*_ship_phase(step))


def _ship_phase(step: Step) -> list[Task]:
    crossing, now = step.company.crossing, step.table.round
    if crossing is None or crossing.stage in (Stage.HIRED, Stage.LOADING, Stage.UNLOADING, Stage.MET):
        return []
    if crossing.stage is Stage.READY or crossing.cast_off == now:  # UFR-24: it first moves next turn
        return _delayed(step, "is kept in port by the storm") if crossing.ready < now else []
    if crossing.lost_phases:
        step.set_crossing(lost_phases=crossing.lost_phases - 1)
        return _delayed(step, "loses this phase")
    if crossing.stage is Stage.LANDED:
        return [Task(Kind.WAITING, step.me, crossing.bound_for)]
    board = step.boards[Realm.IRON_DRAGON]
    if crossing.stage is Stage.LANE:
        if crossing.outbound or crossing.corner is None:
            return _count_down(step)
        step.set_crossing(stage=Stage.SAILING, at=board.corners[crossing.corner])  # UFR-28
        text = f"{step.company.name}'s ship appears at the {crossing.corner} corner."
        step.tell("ship_appeared", text, corner=crossing.corner)
    if seafaring.storm(step) and crossing_of(step).at in board.ports:
        return _delayed(step, "is kept in port by the storm")
    return [Task(Kind.SAIL, step.me, Realm.IRON_DRAGON)]


def _delayed(step: Step, how: str) -> list[Task]:
    crossing = crossing_of(step)
    realm = Realm.IRON_DRAGON if crossing.stage is Stage.SAILING else crossing.lies_in or LANE
    step.tell("ship_delayed", f"{step.company.name}'s ship {how}.", realm=realm)
    return []


def _count_down(step: Step) -> list[Task]:
    """UFR-27 to UFR-30: always at full speed, unless a gale lies off the ferry port."""
    gale = Effect.FERRY_DISASTER in restrictions(step, Realm.EURORAILS).in_force
    name, crossing = step.company.name, crossing_of(step)
    if gale and lane.in_danger(crossing):
        return _delayed(step, "is held by the gale")
    if not crossing.dice:
        dice = step.chance.roll("dice", lane.DICE)
        step.set_crossing(dice=tuple(dice))
        step.tell("ship_rolled", f"{name} rolls {sum(dice)} posts of open sea.", realm=LANE, dice=dice)
    roll = sum(crossing_of(step).dice)
    travelled = full_speed = crossing.travelled + SHIPS[crossing.ship].speed
    if crossing.outbound:
        travelled = min(travelled, roll - lane.DANGER_POSTS if gale else roll)
    step.set_crossing(travelled=travelled)
    left = max(roll - travelled, 0)
    text = f"{name}'s ship has {counted(left, 'post')} to go." if left else ""
    step.tell("ship_counted", text, realm=LANE, posts_left=left)
    if not crossing.outbound:
        return [Task(Kind.CORNER, step.me, Realm.IRON_DRAGON)] if travelled > roll else []
    if left == 0 and crossing.destination is not None:
        _land(step, crossing.destination)
    return _delayed(step, "is halted by the gale") if left and travelled < full_speed else []


def check_sail(view: View, action: Sail) -> Plan:
    """UFR-26, UFR-28."""
    crossing, board = crossing_of(view), view.board
    assert crossing.at is not None and crossing.corner is not None
    speed = SHIPS[crossing.ship].speed
    seafaring.require_sailable(view, crossing.at, action.path, speed)
    end = action.path[-1] if action.path else crossing.at
    if crossing.outbound and action.path and end in board.ports:
        raise Refusal("UFR-26", "An outbound ship may not land in Iron Dragon.")
    if action.leave:
        if not crossing.outbound:
            raise Refusal("UFR-28", "A homebound ship cannot leave the board again.")
        if end != board.corners[crossing.corner]:
            raise Refusal("UFR-26", f"The ship leaves the board from the {crossing.corner} corner.")
        if len(action.path) >= speed:
            raise Refusal("UFR-26", "Leaving the board costs one more step.")
    return FREE


def sail(step: Step, action: Sail, plan: Plan) -> None:
    name, crossing = step.company.name, crossing_of(step)
    if action.path:
        step.set_crossing(at=action.path[-1])
        text = f"{name}'s ship sails {counted(len(action.path), 'step')}."
        step.tell("ship_sailed", text, path=[crossing.at, *action.path])
        if action.path[-1] in step.board.ports:
            _land(step, action.path[-1])
    if action.leave:
        step.set_crossing(stage=Stage.LANE, at=None)
        step.tell("ship_off_board", f"{name}'s ship sails off the {crossing.corner} corner.")
    step.done(*[Task(Kind.DESTINATION, step.me, Realm.EURORAILS)] * action.leave)


def check_land_here(view: View, action: GoAshore) -> Plan:
    """UFR-31: after a storm, a homebound ship may land where it sheltered."""
    crossing = crossing_of(view)
    if crossing.outbound:
        raise Refusal("UFR-26", "An outbound ship may not land in Iron Dragon.")
    if crossing.at not in view.board.ports:
        raise Refusal("UFR-31", "The ship is not in a port.")
    return FREE


def land_here(step: Step, action: GoAshore, plan: Plan) -> None:
    at = crossing_of(step).at
    assert at is not None
    _land(step, at)
    step.done()


def check_port(view: View, action: DeclarePort) -> Plan:
    """UFR-27, UFR-40."""
    ferry = view.board.ferry_at.get(action.port)
    if ferry is None:
        raise Refusal("UFR-27", "The ship must make for a ferry port.")
    allowed = landfall.destinations(view, view.me, view.company.purses[Purse.ECU_SHIP])
    if ferry not in allowed:
        why = ferries.no_place(view, view.me, ferry)
        reason = why.reason if why else f"You could not build to the {ferry.name} ferry in one turn."
        raise Refusal("UFR-40", f"{reason} Choose {listed((it.name for it in allowed), 'or')}.")
    return FREE


def declare_port(step: Step, action: DeclarePort, plan: Plan) -> None:
    step.set_crossing(destination=action.port)
    landfall.reserve(step, step.board.ferry_at[action.port])
    _declared(step, step.board.ports[action.port], step.board.ports[action.port])


def check_corner(view: View, action: DeclareCorner) -> Plan:
    if action.corner not in view.board.corners:
        raise Refusal("UFR-28", f"Name a water corner: {listed(view.board.corners, 'or')}.")
    return FREE


def declare_corner(step: Step, action: DeclareCorner, plan: Plan) -> None:
    step.set_crossing(corner=action.corner)
    _declared(step, action.corner, f"the {action.corner} corner")


def _declared(step: Step, to: str, in_words: str) -> None:
    step.tell("ship_declared", f"{step.company.name}'s ship makes for {in_words}.", realm=LANE, to=to)
    step.done()


def _land(step: Step, port: Post) -> None:
    """UFR-32, UFR-38."""
    crossing = crossing_of(step)
    realm, first = crossing.bound_for, landfall.is_first(step, step.me)
    step.set_crossing(stage=Stage.LANDED, destination=port)
    name = step.boards[realm].ports[port]
    step.tell("ship_landed", f"{step.company.name}'s ship lands at {name}.", realm=realm, port=name)
    if first:
        landfall.come_ashore(step, port)
    harbour.meet_if_there(step)
    if first:
        landfall.buy_freight(step)
