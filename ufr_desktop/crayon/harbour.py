"""A cross-over ship in port, at either end: the manifest, loading, meeting, unloading and waiting."""

from ufr_desktop.core.errors import Refusal
from ufr_desktop.core.realm import Realm
from ufr_desktop.core.text import counted, listed
from ufr_desktop.crayon import losses, seafaring, ships
from ufr_desktop.crayon.actions import DismissShip, KeepWaiting, Manifest
from ufr_desktop.crayon.lane import WAITING_CHARGE
from ufr_desktop.crayon.state import ECU, Crossing, Load, Purse, Stage, Task
from ufr_desktop.crayon.step import LANE, Step, without
from ufr_desktop.crayon.view import FREE, Plan, View


def crossing_of(view: View) -> Crossing:
    assert view.company.crossing is not None
    return view.company.crossing


def in_port(view: View, *stages: Stage) -> Crossing | None:
    """The company's ship, if it lies in this realm at one of these stages."""
    crossing = view.company.crossing
    return crossing if crossing and crossing.stage in stages and crossing.lies_in is view.realm else None


def handling_cargo(view: View) -> str:
    """The rule that makes this a loading or an unloading turn, or ""."""
    crossing = in_port(view, Stage.LOADING, Stage.UNLOADING)
    if crossing is None or crossing.since == view.table.round:
        return ""
    return "UFR-23" if crossing.stage is Stage.LOADING else "UFR-33"


def describe(ecu: int, spells: int, load: Load | None) -> str:
    parts = [f"{ecu}M"] * bool(ecu) + [counted(spells, "cross-over spell")] * bool(spells)
    return listed([*parts, load.good] if load else parts) or "only the Representative"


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


def fix_manifest(step: Step, action: Manifest, plan: Plan) -> None:
    step.transfer(ECU[step.realm], Purse.ECU_SHIP, action.ecu, "transfer")
    step.set_train(spells=step.train.spells - action.spells)
    step.set_crossing(stage=Stage.LOADING, load=action.load, spells=action.spells)
    if action.load:
        step.tell("ship_loading", f"{step.company.name} will spend a turn loading {action.load.good}.")
    step.done()


def close_play(step: Step) -> list[Task]:
    """What happens in port when a play ends, a lost one too."""
    worked = bool(handling_cargo(step)) and not step.play.lost
    if crossing := in_port(step, Stage.LOADING):  # UFR-23
        load = crossing.load if crossing.load in step.train.loads else None
        if load and worked:
            step.set_train(loads=without(step.train.loads, load))
        if worked or not load:
            step.set_crossing(stage=Stage.READY, load=load, ready=step.table.round)
    if in_port(step, Stage.READY) and not (step.realm is Realm.IRON_DRAGON and seafaring.storm(step)):
        _cast_off(step)
    if (crossing := in_port(step, Stage.LANDED)) and crossing.since < step.table.round:
        _charge_waiting(step)
    if worked and (crossing := in_port(step, Stage.UNLOADING)) and crossing.load:  # UFR-33
        step.set_train(loads=(*step.train.loads, crossing.load))
        step.set_crossing(stage=Stage.MET, load=None)
        step.tell(
            "ship_unloaded", f"{step.company.name} unloads {crossing.load.good}.", load=crossing.load.good
        )
        return losses.shed_surplus(step)
    return []


def stands_by_ship(view: View) -> bool:
    """UFR-32: the train stands on the very milepost where its ship has landed, and has yet to meet it."""
    crossing, play = view.company.crossing, view.table.play
    if crossing is None or crossing.stage is not Stage.LANDED:
        return False
    railway = view.company.railways.get(crossing.bound_for)
    in_turn = play is None or play.realm is crossing.bound_for
    return in_turn and railway is not None and railway.train.at == crossing.destination


def meet_if_there(step: Step) -> None:
    """UFR-32."""
    if not stands_by_ship(step):
        return
    crossing = crossing_of(step)
    assert crossing.destination is not None
    realm = crossing.bound_for
    step.transfer(Purse.ECU_SHIP, ECU[realm], step.company.purses[Purse.ECU_SHIP], "transfer")
    spells = step.company.railways[realm].train.spells + crossing.spells
    step.set_train(realm=realm, spells=spells, slow_start=realm is Realm.EURORAILS)  # UFR-25
    step.set_crossing(stage=Stage.UNLOADING if crossing.load else Stage.MET, spells=0)
    if step.table.play:
        step.set_play(halted="UFR-32")
    port = step.boards[realm].ports[crossing.destination]
    step.tell("ship_met", f"{step.company.name}'s train meets its ship at {port}.", realm=realm, port=port)


def keep_waiting(step: Step, action: KeepWaiting, plan: Plan) -> None:
    step.done()


def dismiss(step: Step, action: DismissShip, plan: Plan) -> None:
    """UFR-37."""
    sail_away(step, "dismissed")
    step.done()


def sail_away(step: Step, cause: str) -> None:
    """UFR-34. Whatever is still aboard is lost."""
    crossing = crossing_of(step)
    step.credit(step.me, Purse.ECU_SHIP, -step.company.purses[Purse.ECU_SHIP], "dismissed")
    if crossing.cargo:
        step.return_chips(crossing.cargo)
    ships.discard(step, crossing.ship)
    step.set_company(crossing=None)
    text = f"{step.company.name}'s ship, the {crossing.ship}, sails away."
    step.tell("ship_left", text, realm=crossing.lies_in or LANE, cause=cause)


def _cast_off(step: Step) -> None:
    """UFR-24."""
    crossing, ecu = crossing_of(step), step.company.purses[Purse.ECU_SHIP]
    if crossing.outbound:
        step.set_crossing(stage=Stage.SAILING, at=crossing.port, cast_off=step.table.round)
    else:
        step.set_crossing(stage=Stage.LANE, cast_off=step.table.round)
    step.tell(
        "ship_cast_off",
        f"{step.company.name}'s ship casts off with {describe(ecu, crossing.spells, crossing.load)}.",
        load=crossing.load.good if crossing.load else None,
        ecu=ecu,
        spells=crossing.spells,
    )


def _charge_waiting(step: Step) -> None:
    """UFR-35, UFR-36."""
    name, crossing = step.company.name, crossing_of(step)
    if step.cash >= WAITING_CHARGE:
        step.pay(WAITING_CHARGE, "waiting")
        step.tell("ship_waited", f"{name} pays {step.money(WAITING_CHARGE)} to keep its ship waiting.")
        return
    if crossing.load:
        step.return_chips(crossing.load)
    step.set_crossing(load=None, spells=0)
    lost = f" and forfeits {describe(0, crossing.spells, crossing.load)}" * bool(
        crossing.load or crossing.spells
    )
    step.tell("ship_forfeited", f"{name} cannot pay the waiting charge{lost}.")
    if not step.company.purses[Purse.ECU_SHIP]:
        sail_away(step, "forfeit")
