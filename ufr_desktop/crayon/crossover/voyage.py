"""The ship phase: a cross-over ship on the Iron Dragon board and in the lane (UFR-26 to UFR-31)."""

from ufr_desktop.boards.model import Post
from ufr_desktop.core.errors import Refusal
from ufr_desktop.core.realm import Realm
from ufr_desktop.core.text import counted, listed
from ufr_desktop.crayon.actions import DeclareCorner, DeclarePort, GoAshore, Sail
from ufr_desktop.crayon.cards.event_cards import Effect
from ufr_desktop.crayon.cards.pieces import SHIPS
from ufr_desktop.crayon.cards.restrictions import restrictions
from ufr_desktop.crayon.crossover import harbour, landfall
from ufr_desktop.crayon.crossover.harbour import crossing_of
from ufr_desktop.crayon.sea import lane, seafaring
from ufr_desktop.crayon.ship_events import (
    DestinationDeclared,
    OpenSeaCounted,
    OpenSeaRolled,
    ShipAppeared,
    ShipDelayed,
    ShipLanded,
    ShipOffBoard,
    ShipSailed,
)
from ufr_desktop.crayon.state import CrossingStage, Purse, Task, TaskKind
from ufr_desktop.crayon.state_builder import LANE, StateBuilder
from ufr_desktop.crayon.track import ferries
from ufr_desktop.crayon.view import FREE, Plan, View


def ship_phase(builder: StateBuilder) -> None:
    builder.done(*_ship_phase(builder))


def _ship_phase(builder: StateBuilder) -> list[Task]:
    crossing, now = builder.company.crossing, builder.table.round
    if crossing is None or crossing.stage in (
        CrossingStage.HIRED,
        CrossingStage.LOADING,
        CrossingStage.UNLOADING,
        CrossingStage.MET,
    ):
        return []
    if crossing.stage is CrossingStage.READY or crossing.cast_off == now:  # UFR-24: it first moves next turn
        return _delayed(builder, "is kept in port by the storm") if crossing.ready < now else []
    if crossing.lost_phases:
        builder.set_crossing(lost_phases=crossing.lost_phases - 1)
        return _delayed(builder, "loses this phase")
    if crossing.stage is CrossingStage.LANDED:
        return [Task(TaskKind.WAITING, builder.me, crossing.bound_for)]
    board = builder.boards[Realm.IRON_DRAGON]
    if crossing.stage is CrossingStage.LANE:
        if crossing.outbound or crossing.corner is None:
            return _count_down(builder)
        builder.set_crossing(stage=CrossingStage.SAILING, at=board.corners[crossing.corner])  # UFR-28
        text = f"{builder.company.name}'s ship appears at the {crossing.corner} corner."
        builder.emit(ShipAppeared(corner=crossing.corner), text)
    if seafaring.storm(builder) and crossing_of(builder).at in board.ports:
        return _delayed(builder, "is kept in port by the storm")
    return [Task(TaskKind.SAIL, builder.me, Realm.IRON_DRAGON)]


def _delayed(builder: StateBuilder, how: str) -> list[Task]:
    crossing = crossing_of(builder)
    realm = Realm.IRON_DRAGON if crossing.stage is CrossingStage.SAILING else crossing.lies_in or LANE
    builder.emit(ShipDelayed(), f"{builder.company.name}'s ship {how}.", realm=realm)
    return []


def _count_down(builder: StateBuilder) -> list[Task]:
    """UFR-27 to UFR-30: always at full speed, unless a gale lies off the ferry port."""
    gale = Effect.FERRY_DISASTER in restrictions(builder, Realm.EURORAILS).in_force
    name, crossing = builder.company.name, crossing_of(builder)
    if gale and lane.in_danger(crossing):
        return _delayed(builder, "is held by the gale")
    if not crossing.dice:
        dice = builder.chance.roll("dice", lane.DICE)
        builder.set_crossing(dice=tuple(dice))
        builder.emit(OpenSeaRolled(tuple(dice)), f"{name} rolls {sum(dice)} posts of open sea.", realm=LANE)
    roll = sum(crossing_of(builder).dice)
    travelled = full_speed = crossing.travelled + SHIPS[crossing.ship].speed
    if crossing.outbound:
        travelled = min(travelled, roll - lane.DANGER_POSTS if gale else roll)
    builder.set_crossing(travelled=travelled)
    left = max(roll - travelled, 0)
    text = f"{name}'s ship has {counted(left, 'post')} to go." if left else ""
    builder.emit(OpenSeaCounted(posts_left=left), text, realm=LANE)
    if not crossing.outbound:
        return [Task(TaskKind.CORNER, builder.me, Realm.IRON_DRAGON)] if travelled > roll else []
    if left == 0 and crossing.destination is not None:
        _land(builder, crossing.destination)
    return _delayed(builder, "is halted by the gale") if left and travelled < full_speed else []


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


def sail(builder: StateBuilder, action: Sail, plan: Plan) -> None:
    name, crossing = builder.company.name, crossing_of(builder)
    if action.path:
        assert crossing.at is not None
        builder.set_crossing(at=action.path[-1])
        text = f"{name}'s ship sails {counted(len(action.path), 'step')}."
        builder.emit(ShipSailed(path=(crossing.at, *action.path)), text)
        if action.path[-1] in builder.board.ports:
            _land(builder, action.path[-1])
    if action.leave:
        builder.set_crossing(stage=CrossingStage.LANE, at=None)
        builder.emit(ShipOffBoard(), f"{name}'s ship sails off the {crossing.corner} corner.")
        builder.done(Task(TaskKind.DESTINATION, builder.me, Realm.EURORAILS))
    else:
        builder.done()


def check_land_here(view: View, action: GoAshore) -> Plan:
    """UFR-31: after a storm, a homebound ship may land where it sheltered."""
    crossing = crossing_of(view)
    if crossing.outbound:
        raise Refusal("UFR-26", "An outbound ship may not land in Iron Dragon.")
    if crossing.at not in view.board.ports:
        raise Refusal("UFR-31", "The ship is not in a port.")
    return FREE


def land_here(builder: StateBuilder, action: GoAshore, plan: Plan) -> None:
    at = crossing_of(builder).at
    assert at is not None
    _land(builder, at)
    builder.done()


def check_port(view: View, action: DeclarePort) -> Plan:
    """UFR-27, UFR-40."""
    ferry = view.board.ferry_at.get(action.port)
    if ferry is None:
        raise Refusal("UFR-27", "The ship must make for a ferry port.")
    allowed = landfall.destinations(view, view.me, view.company.purses[Purse.ECU_SHIP])
    if ferry not in allowed:
        why = ferries.no_place(view, view.me, ferry)
        reason = why.reason if why else f"You could not build to the {ferry.name} ferry in one turn."
        raise Refusal("UFR-40", f"{reason} Choose {listed((other.name for other in allowed), 'or')}.")
    return FREE


def declare_port(builder: StateBuilder, action: DeclarePort, plan: Plan) -> None:
    builder.set_crossing(destination=action.port)
    landfall.reserve(builder, builder.board.ferry_at[action.port])
    _declared(builder, builder.board.ports[action.port], builder.board.ports[action.port])


def check_corner(view: View, action: DeclareCorner) -> Plan:
    if action.corner not in view.board.corners:
        raise Refusal("UFR-28", f"Name a water corner: {listed(view.board.corners, 'or')}.")
    return FREE


def declare_corner(builder: StateBuilder, action: DeclareCorner, plan: Plan) -> None:
    builder.set_crossing(corner=action.corner)
    _declared(builder, action.corner, f"the {action.corner} corner")


def _declared(builder: StateBuilder, to: str, in_words: str) -> None:
    builder.emit(DestinationDeclared(to), f"{builder.company.name}'s ship makes for {in_words}.", realm=LANE)
    builder.done()


def _land(builder: StateBuilder, port: Post) -> None:
    """UFR-32, UFR-38."""
    crossing = crossing_of(builder)
    realm, first = crossing.bound_for, landfall.is_first(builder, builder.me)
    builder.set_crossing(stage=CrossingStage.LANDED, destination=port)
    name = builder.boards[realm].ports[port]
    builder.emit(ShipLanded(port=name), f"{builder.company.name}'s ship lands at {name}.", realm=realm)
    if first:
        landfall.come_ashore(builder, port)
    harbour.meet_if_there(builder)
    if first:
        landfall.buy_freight(builder)
