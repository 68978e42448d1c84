"""A cross-over ship in port, at either end: the manifest, loading, meeting, unloading and waiting."""

from ufr_desktop.core.errors import Refusal
from ufr_desktop.core.realm import Realm
from ufr_desktop.core.text import counted, listed
from ufr_desktop.crayon.actions import DismissShip, KeepWaiting, Manifest
from ufr_desktop.crayon.draws import losses
from ufr_desktop.crayon.sea import seafaring
from ufr_desktop.crayon.sea.lane import WAITING_CHARGE
from ufr_desktop.crayon.ship_events import (
    ShipCastOff,
    ShipForfeited,
    ShipLeft,
    ShipLoading,
    ShipMet,
    ShipUnloaded,
    ShipWaited,
)
from ufr_desktop.crayon.state import ECU, Crossing, CrossingStage, Load, Purse, Task
from ufr_desktop.crayon.state_builder import LANE, StateBuilder, without
from ufr_desktop.crayon.trains import ships
from ufr_desktop.crayon.view import FREE, Plan, View


def crossing_of(view: View) -> Crossing:
    assert view.company.crossing is not None
    return view.company.crossing


def in_port(view: View, *stages: CrossingStage) -> Crossing | None:
    """The company's ship, if it lies in this realm at one of these stages."""
    crossing = view.company.crossing
    return crossing if crossing and crossing.stage in stages and crossing.lies_in is view.realm else None


def handling_cargo(view: View) -> str:
    """The rule that makes this a loading or an unloading turn, or ""."""
    crossing = in_port(view, CrossingStage.LOADING, CrossingStage.UNLOADING)
    if crossing is None or crossing.since == view.table.round:
        return ""
    return "UFR-23" if crossing.stage is CrossingStage.LOADING else "UFR-33"


def describe(ecu: int, spells: int, load: Load | None) -> str:
    parts = []
    if ecu:
        parts.append(f"{ecu}M")
    if spells:
        parts.append(counted(spells, "cross-over spell"))
    if load:
        parts.append(load.good)
    return listed(parts) or "only the Representative"


def check_manifest(view: View, action: Manifest) -> Plan:
    """UFR-22."""
    held = view.company.purses[ECU[view.realm]]
    if not 0 <= action.ecu <= held:
        raise Refusal("UFR-22", f"You can put 0M to {held}M aboard.")
    if not 0 <= action.spells <= view.train.spells:
        raise Refusal("UFR-22", f"The train has {counted(view.train.spells, 'cross-over spell')}.")
    if action.load is not None and action.load not in view.train.loads:
        raise Refusal("UFR-22", "Only a load on the train can be shipped.")
    return FREE


def fix_manifest(builder: StateBuilder, action: Manifest, plan: Plan) -> None:
    builder.transfer(ECU[builder.realm], Purse.ECU_SHIP, action.ecu, "transfer")
    builder.set_train(spells=builder.train.spells - action.spells)
    builder.set_crossing(stage=CrossingStage.LOADING, load=action.load, spells=action.spells)
    if action.load:
        builder.emit(ShipLoading(), f"{builder.company.name} will spend a turn loading {action.load.good}.")
    builder.done()


def close_play(builder: StateBuilder) -> list[Task]:
    """What happens in port when a play ends, a lost one too."""
    worked = bool(handling_cargo(builder)) and not builder.play.lost
    if crossing := in_port(builder, CrossingStage.LOADING):  # UFR-23
        load = crossing.load if crossing.load in builder.train.loads else None
        if load and worked:
            builder.set_train(loads=without(builder.train.loads, load))
        if worked or not load:
            builder.set_crossing(stage=CrossingStage.READY, load=load, ready=builder.table.round)
    if in_port(builder, CrossingStage.READY) and not (
        builder.realm is Realm.IRON_DRAGON and seafaring.storm(builder)
    ):
        _cast_off(builder)
    if (crossing := in_port(builder, CrossingStage.LANDED)) and crossing.since < builder.table.round:
        _charge_waiting(builder)
    if worked and (crossing := in_port(builder, CrossingStage.UNLOADING)) and crossing.load:  # UFR-33
        builder.set_train(loads=(*builder.train.loads, crossing.load))
        builder.set_crossing(stage=CrossingStage.MET, load=None)
        builder.emit(
            ShipUnloaded(load=crossing.load.good), f"{builder.company.name} unloads {crossing.load.good}."
        )
        return losses.shed_surplus(builder)
    return []


def stands_by_ship(view: View) -> bool:
    """UFR-32: the train stands on the very milepost where its ship has landed, and has yet to meet it."""
    crossing, play = view.company.crossing, view.table.play
    if crossing is None or crossing.stage is not CrossingStage.LANDED:
        return False
    railway = view.company.railways.get(crossing.bound_for)
    in_turn = play is None or play.realm is crossing.bound_for
    return in_turn and railway is not None and railway.train.at == crossing.destination


def meet_if_there(builder: StateBuilder) -> None:
    """UFR-32."""
    if not stands_by_ship(builder):
        return
    crossing = crossing_of(builder)
    assert crossing.destination is not None
    realm = crossing.bound_for
    builder.transfer(Purse.ECU_SHIP, ECU[realm], builder.company.purses[Purse.ECU_SHIP], "transfer")
    spells = builder.company.railways[realm].train.spells + crossing.spells
    builder.set_train(realm=realm, spells=spells, slow_start=realm is Realm.EURORAILS)  # UFR-25
    builder.set_crossing(stage=CrossingStage.UNLOADING if crossing.load else CrossingStage.MET, spells=0)
    if builder.table.play:
        builder.set_play(halted="UFR-32")
    port = builder.boards[realm].ports[crossing.destination]
    builder.emit(ShipMet(port), f"{builder.company.name}'s train meets its ship at {port}.", realm=realm)


def keep_waiting(builder: StateBuilder, action: KeepWaiting, plan: Plan) -> None:
    builder.done()


def dismiss(builder: StateBuilder, action: DismissShip, plan: Plan) -> None:
    """UFR-37."""
    sail_away(builder, "dismissed")
    builder.done()


def sail_away(builder: StateBuilder, cause: str) -> None:
    """UFR-34. Whatever is still aboard is lost."""
    crossing = crossing_of(builder)
    builder.credit(builder.me, Purse.ECU_SHIP, -builder.company.purses[Purse.ECU_SHIP], "dismissed")
    if crossing.cargo:
        builder.return_chips(crossing.cargo)
    ships.discard(builder, crossing.ship)
    builder.set_company(crossing=None)
    text = f"{builder.company.name}'s ship, the {crossing.ship}, sails away."
    builder.emit(ShipLeft(cause), text, realm=crossing.lies_in or LANE)


def _cast_off(builder: StateBuilder) -> None:
    """UFR-24."""
    crossing, ecu = crossing_of(builder), builder.company.purses[Purse.ECU_SHIP]
    if crossing.outbound:
        builder.set_crossing(stage=CrossingStage.SAILING, at=crossing.port, cast_off=builder.table.round)
    else:
        builder.set_crossing(stage=CrossingStage.LANE, cast_off=builder.table.round)
    builder.emit(
        ShipCastOff(load=crossing.load.good if crossing.load else None, ecu=ecu, spells=crossing.spells),
        f"{builder.company.name}'s ship casts off with {describe(ecu, crossing.spells, crossing.load)}.",
    )


def _charge_waiting(builder: StateBuilder) -> None:
    """UFR-35, UFR-36."""
    name, crossing = builder.company.name, crossing_of(builder)
    if builder.cash >= WAITING_CHARGE:
        builder.pay(WAITING_CHARGE, "waiting")
        builder.emit(ShipWaited(), f"{name} pays {builder.money(WAITING_CHARGE)} to keep its ship waiting.")
        return
    if crossing.load:
        builder.return_chips(crossing.load)
    builder.set_crossing(load=None, spells=0)
    lost = ""
    if crossing.load or crossing.spells:
        lost = f" and forfeits {describe(0, crossing.spells, crossing.load)}"
    builder.emit(ShipForfeited(), f"{name} cannot pay the waiting charge{lost}.")
    if not builder.company.purses[Purse.ECU_SHIP]:
        sail_away(builder, "forfeit")
