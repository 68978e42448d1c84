"""Ways out for a company that is stuck: backtracking, a restart, and resigning."""

from ufr_desktop.boards.model import section
from ufr_desktop.core.errors import Refusal
from ufr_desktop.core.realm import Realm
from ufr_desktop.crayon import events, foremen, hands, harbour, losses, money, movement, ships
from ufr_desktop.crayon.actions import Backtrack, Resign, Restart
from ufr_desktop.crayon.options import Options
from ufr_desktop.crayon.pieces import FIRST_TRAIN
from ufr_desktop.crayon.state import ECU, NOBODY, SPENDING, Kind, Phase, Purse, Railway, Task, Train
from ufr_desktop.crayon.step import Step
from ufr_desktop.crayon.view import FREE, Plan, View


def check_backtrack(view: View, action: Backtrack) -> Plan:
    """ER-76."""
    if view.realm is not Realm.EURORAILS or not view.options.backtracking:
        raise Refusal(view.cite("ID-27", "ER-36"), "There is no backtracking here.")
    train, rails = view.train, movement.Rails(view, view.me, view.realm)
    if train.at is None or train.came_from is None or rails.may_reverse(train.at):
        raise Refusal("ER-76", "The train can turn round here without losing a turn.")
    cost = money.TRACK_FEE if rails.charges(_track_behind(view)) else 0
    money.require_cash(view, cost, "Turning on a rival's track", action.borrow, "ER-76")
    return Plan(cost)


def backtrack(step: Step, action: Backtrack, plan: Plan) -> None:
    if plan.cost:
        money.borrow_for(step, plan.cost)
        movement.pay_fee(step, _track_behind(step))
    step.set_train(came_from=None)
    step.tell("backtracked", f"{step.company.name} spends the turn turning its train round.")
    losses.end_play(step)


def restart_barred(options: Options, realm: Realm) -> Refusal | None:
    """ER-75, UFR-44."""
    if not options.restart:
        return Refusal("ER-75", "This table plays without restarts.")
    if options.cross_over and realm is Realm.EURORAILS:
        return Refusal("UFR-44", "With two realms, a restart is open in Iron Dragon only.")
    return None


def check_restart(view: View, action: Restart) -> Plan:
    if refusal := restart_barred(view.options, view.realm):
        raise refusal
    if view.opening:
        raise Refusal("ER-75", "There is no restart in the opening rounds.")
    return FREE


def ecu_repaid(view: View) -> int:
    """UFR-48: ECU in EuroRails pay for a new start in Iron Dragon, as far as they go."""
    if not view.options.cross_over:
        return 0
    return min(view.company.purses[Purse.ECU_EURORAILS], view.options.start_cash(view.realm))


def restart(step: Step, action: Restart, plan: Plan) -> None:
    """ER-75, UFR-48. The track goes once the rivals have chosen what stays, and then the cards are drawn."""
    realm, me, old = step.realm, step.me, step.railway
    sections = sum(owner == me for owner in step.land.track.values())
    step.tell("restarted", f"{step.company.name} gives up everything and starts again.", erased=sections)
    step.credit(me, Purse.ECU_EURORAILS, -ecu_repaid(step), "restart")
    for purse in (SPENDING[realm], ECU[realm], Purse.ECU_SHIP):
        step.credit(me, purse, -step.company.purses[purse], "restart")
    step.credit(me, SPENDING[realm], step.options.start_cash(realm), "restart")
    if step.company.crossing:
        harbour.sail_away(step, "dismissed")
    if Realm.EURORAILS not in step.company.railways:
        step.set_company(duty=None)
    _return_pieces(step, realm)
    fresh = Railway(Train(FIRST_TRAIN[realm]), ferries=old.ferries)  # the ferries go with the track
    step.set_company(railways={**step.company.railways, realm: fresh})
    step.set_play(phase=Phase.BUILD)
    hands.replace_cards(step)
    seat = step.active.index(me)
    rivals = step.active[seat + 1 :] + step.active[:seat]
    step.ask_first(
        *(Task(Kind.OFFER_TRACK, rival, realm) for rival in rivals), Task(Kind.CLEAR_TRACK, me, realm)
    )


def resign(step: Step, action: Resign, plan: Plan) -> None:
    """UFR-44: its chips, cards and ship are returned, and its track stays."""
    step.tell("resigned", f"{step.company.name} resigns.")
    if step.company.crossing:
        harbour.sail_away(step, "resigned")
    for realm in step.options.realms:
        if realm not in step.company.railways:
            continue
        _return_pieces(step, realm)
        step.set_railway(realm=realm, train=Train(FIRST_TRAIN[realm]), lost_turns=0)
        events.expire(step, realm, everything=True)
    foremen.discharge(step)
    step.set_company(resigned=True, duty=None)
    step.set_table(play=None, agenda=step.table.agenda[-1:])


def _track_behind(view: View) -> int:
    train = view.train
    assert train.at is not None and train.came_from is not None
    return view.land.track.get(section(train.at, train.came_from), NOBODY)


def _return_pieces(step: Step, realm: Realm) -> None:
    railway = step.company.railways[realm]
    step.return_chips(*railway.train.loads)
    hands.discard(step, realm, *railway.hand)
    if railway.train.aboard:
        ships.discard(step, railway.train.aboard)
